//! The built-in art: a penguin, its fish and its igloo.
//!
//! `sprites.txt` has, for each sprite, its name and then its frames side by side, a letter for each dot.

use image::{Rgba, RgbaImage};

/// A sprite is this many dots each way.
pub const DOTS: usize = 16;
pub const OUTLINE: u32 = 0x1b_1f_33;
pub const FROST: u32 = 0xa5_dc_f5;

/// The frames of the sprite called `name`.
pub fn frames(name: &str) -> Vec<RgbaImage> {
    let lines = include_str!("sprites.txt").lines().skip_while(|&line| line != name);
    let rows: Vec<&[u8]> = lines.skip(1).take(DOTS).map(str::as_bytes).collect();
    let frame =
        |left: usize| RgbaImage::from_fn(DOTS as u32, DOTS as u32, |x, y| colour(rows[y as usize][left + x as usize]));
    (0..rows[0].len()).step_by(DOTS + 1).map(frame).collect()
}

/// A capital is mostly the darker shade of its small letter.
fn colour(letter: u8) -> Rgba<u8> {
    let opaque: u32 = match letter {
        b'.' => return Rgba([0; 4]),
        b'~' => return Rgba([0x2a, 0x4a, 0x80, 0x40]),
        b'n' => 0x30_3a_60,
        b'N' => 0x52_62_98,
        b'w' => 0xff_ff_ff,
        b'g' => 0xc4_d6_e8,
        b'G' => 0x8f_a6_c4,
        b's' => 0xe6_f0_f8,
        b'S' => 0xcc_de_ee,
        b'i' => 0x4c_94_d0,
        b'I' => 0x3e_7e_bc,
        b'j' => 0x6c_b2_e2,
        b'J' => FROST,
        b'd' => 0x2f_5e_a0,
        b'D' => 0x25_46_80,
        b'y' => 0xff_d2_4a,
        b'c' => 0xff_f0_c0,
        b'o' => 0xf7_9b_2e,
        b'O' => 0xd0_68_1c,
        b'p' => 0xff_a8_a8,
        b'r' => 0xe4_44_50,
        b'R' => 0xa4_28_44,
        b'b' => 0x9c_64_3c,
        b'B' => 0x6c_40_2c,
        b'e' => 0x6c_e0_78,
        b'E' => 0x2c_a8_58,
        _ => OUTLINE,
    };
    Rgba((opaque << 8 | 0xff).to_be_bytes())
}
