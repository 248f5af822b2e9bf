//! The sprites.

use crate::sprite::Sprite;

/// The digits 1 to 8, each with its usual colour.
#[rustfmt::skip]
pub(crate) const DIGITS: [(u32, Sprite); 8] = [
    (0x0000ff, &[
        "...###..",
        "..####..",
        ".#####..",
        "...###..",
        "...###..",
        "...###..",
        "...###..",
        "...###..",
        ".#######",
        ".#######",
    ]),
    (0x008000, &[
        ".######.",
        "########",
        "##...###",
        ".....###",
        "...####.",
        "..####..",
        ".###....",
        "###.....",
        "########",
        "########",
    ]),
    (0xff0000, &[
        ".######.",
        "########",
        ".....###",
        ".....###",
        "..#####.",
        "..#####.",
        ".....###",
        ".....###",
        "########",
        ".######.",
    ]),
    (0x000080, &[
        "....###.",
        "...####.",
        "..#####.",
        ".##.###.",
        "##..###.",
        "########",
        "########",
        "....###.",
        "....###.",
        "....###.",
    ]),
    (0x800000, &[
        "########",
        "########",
        "###.....",
        "###.....",
        "#######.",
        "########",
        ".....###",
        ".....###",
        "########",
        ".######.",
    ]),
    (0x008080, &[
        "..#####.",
        ".######.",
        "###.....",
        "###.....",
        "#######.",
        "########",
        "###..###",
        "###..###",
        "########",
        ".######.",
    ]),
    (0x000000, &[
        "########",
        "########",
        ".....###",
        "....###.",
        "....###.",
        "...###..",
        "...###..",
        "..###...",
        "..###...",
        "..###...",
    ]),
    (0x808080, &[
        ".######.",
        "########",
        "###..###",
        "###..###",
        ".######.",
        ".######.",
        "###..###",
        "###..###",
        "########",
        ".######.",
    ]),
];

#[rustfmt::skip]
pub(crate) const FLAG: Sprite = &[
    "..krr.....",
    "..krrrr...",
    "..krrrrrr.",
    "..krrrrrr.",
    "..krrrr...",
    "..krr.....",
    "..k.......",
    "..k.......",
    ".kkkk.....",
    "kkkkkkk...",
];

#[rustfmt::skip]
pub(crate) const QUESTION: Sprite = &[
    ".######.",
    "###..###",
    "##....##",
    ".....###",
    "....###.",
    "...###..",
    "...##...",
    "........",
    "...##...",
    "...##...",
];

#[rustfmt::skip]
pub(crate) const MINE: Sprite = &[
    ".....k.....",
    ".k..kkk..k.",
    "..kkkkkkk..",
    "..kwwkkkk..",
    ".kkwkkkkkk.",
    "kkkkkkkkkkk",
    ".kkkkkkkkk.",
    "..kkkkkkk..",
    "..kkkkkkk..",
    ".k..kkk..k.",
    ".....k.....",
];

#[rustfmt::skip]
pub(crate) const CROSS: Sprite = &[
    "rr.........rr",
    ".rr.......rr.",
    "..rr.....rr..",
    "...rr...rr...",
    "....rr.rr....",
    ".....rrr.....",
    "....rr.rr....",
    "...rr...rr...",
    "..rr.....rr..",
    ".rr.......rr.",
    "rr.........rr",
];

#[rustfmt::skip]
pub(crate) const HEAD: Sprite = &[
    "......kkkkkk......",
    "....kkyyyyyykk....",
    "...kyyyyyyyyyyk...",
    "..kyyyyyyyyyyyyk..",
    ".kyyyyyyyyyyyyyyk.",
    ".kyyyyyyyyyyyyyyk.",
    "kyyyyyyyyyyyyyyyyk",
    "kyyyyyyyyyyyyyyyyk",
    "kyyyyyyyyyyyyyyyyk",
    "kyyyyyyyyyyyyyyyyk",
    "kyyyyyyyyyyyyyyyyk",
    "kyyyyyyyyyyyyyyyyk",
    ".kyyyyyyyyyyyyyyk.",
    ".kyyyyyyyyyyyyyyk.",
    "..kyyyyyyyyyyyyk..",
    "...kyyyyyyyyyyk...",
    "....kkyyyyyykk....",
    "......kkkkkk......",
];

#[rustfmt::skip]
pub(crate) const SMILE: Sprite = &[
    "............",
    "...k....k...",
    "...k....k...",
    "...k....k...",
    "............",
    "............",
    ".k........k.",
    "..k......k..",
    "...kkkkkk...",
    "............",
];

#[rustfmt::skip]
pub(crate) const GASP: Sprite = &[
    "............",
    "..kk....kk..",
    "..kk....kk..",
    "............",
    "............",
    ".....kk.....",
    "....k..k....",
    "....k..k....",
    "....k..k....",
    ".....kk.....",
];

#[rustfmt::skip]
pub(crate) const GRIN: Sprite = &[
    "............",
    "kkkkkkkkkkkk",
    ".kwkk..kwkk.",
    ".kkkk..kkkk.",
    "..kk....kk..",
    "............",
    ".kkkkkkkkkk.",
    "..kwwwwwwk..",
    "...kwwwwk...",
    "....kkkk....",
];

#[rustfmt::skip]
pub(crate) const DAZE: Sprite = &[
    "............",
    ".k.k....k.k.",
    "..k......k..",
    ".k.k....k.k.",
    "............",
    "............",
    "............",
    "....kkkk....",
    "...k....k...",
    "..k......k..",
];
