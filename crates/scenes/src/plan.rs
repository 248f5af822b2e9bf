//! What a scene is to show. Lengths are in cells, from the top left of a window of whole cells.

use crate::Dice;

/// Left, top, right and bottom.
pub type Edges = [f32; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    /// A game, as it is at some moment of play.
    Game,
    /// Tiles that obey no rule, with the rare ones as often as the rest.
    Jumble,
    /// A grid that is no Minesweeper.
    Decoy,
    /// No grid at all.
    Nothing,
}

/// How one side ends, as distances inwards from that side of the window.
#[derive(Clone, Copy, Debug)]
pub struct End {
    /// Where the board ends.
    pub board: i32,
    /// Where the game stops drawing it, as in a box that scrolls.
    pub shown: f32,
    /// Where the picture ends.
    pub picture: f32,
}

impl End {
    /// The board goes on past the window.
    pub const THROUGH: Self = Self { board: -3, shown: -3.0, picture: -0.3 };

    /// The board ends `margin` cells inside the picture.
    pub fn framed(margin: usize) -> Self {
        Self { board: margin as i32, shown: margin as f32, picture: -0.3 }
    }

    /// The picture ends `margin` cells inside the window, and the board goes on.
    pub fn cut(margin: f32) -> Self {
        Self { picture: margin, ..Self::THROUGH }
    }
}

#[derive(Clone, Debug)]
pub struct Plan {
    pub subject: Subject,
    /// The window's columns and rows.
    pub window: [usize; 2],
    /// The pixels from one cell to the next.
    pub pitch: f32,
    /// Left, top, right and bottom.
    pub ends: [End; 4],
    /// Whether a camera took it.
    pub photo: bool,
    /// Whether it may be rescaled, blurred and compressed.
    pub worn: bool,
    /// Whether a dialog or a button lies over the board.
    pub covered: bool,
    /// Whether a pen, a pointer or a solver has left marks on it.
    pub marked: bool,
}

impl Plan {
    /// A clean screenshot of a whole game of this size.
    pub fn whole(size: [usize; 2], margin: usize, pitch: f32) -> Self {
        Self {
            subject: Subject::Game,
            window: size.map(|length| length + 2 * margin),
            pitch,
            ends: [End::framed(margin); 4],
            photo: false,
            worn: false,
            covered: false,
            marked: false,
        }
    }

    /// Any picture that people post. `through` is the chance that the board runs past a side of the window.
    pub fn any(window: [usize; 2], pitch: f32, through: f32, dice: &mut Dice) -> Self {
        let subject = dice.weighted(&[(87, Subject::Game), (9, Subject::Decoy), (4, Subject::Nothing)]);
        let photo = dice.chance(0.2);
        // The chances that a side is cut by the picture, is clipped by the game, or ends just where the picture does.
        let kinds: [(usize, [f32; 3]); 6] = [
            (52, [0.0; 3]),
            (8, [0.0, 0.0, 1.0]),
            (10, [0.0, 0.0, 0.6]),
            (22, [0.55, 0.02, 0.08]),
            (9, [0.2, 0.45, 0.0]),
            (5, [0.0, 0.3, 0.0]),
        ];
        let [cut, clipped, flush] = dice.weighted(&kinds);
        let (is_neat, border) = (dice.chance(0.15), dice.range(-0.1, 0.15).max(0.0));
        let (close, is_sliver) = (dice.range(0.0, 0.8), dice.chance(0.3));
        let ends = [0, 1, 2, 3].map(|side| {
            let most = (window[side % 2].saturating_sub(3) / 2).clamp(1, 4);
            let margin = dice.weighted(&[(1, 1), (6, 2), (3, 3), (1, 4)]).min(most);
            let line = margin as f32;
            let anywhere = if is_neat { line + dice.jitter(0.08) } else { line + dice.range(-0.5, 0.5) };
            if dice.chance(through) {
                End::THROUGH
            } else if dice.chance(cut) {
                End::cut(anywhere)
            } else if dice.chance(clipped) {
                End {
                    shown: line + if is_sliver { -dice.range(0.08, 0.25) } else { dice.range(-0.4, 0.4) },
                    ..End::THROUGH
                }
            } else if dice.chance(flush) && !photo {
                End { picture: line - border + dice.jitter(0.05), ..End::framed(margin) }
            } else if dice.chance(close) {
                End { picture: (line - dice.scale(0.15, 2.5)).max(-0.3), ..End::framed(margin) }
            } else {
                End::framed(margin)
            }
        });
        Self { subject, window, pitch, ends, photo, worn: true, covered: dice.chance(0.1), marked: dice.chance(0.3) }
    }

    /// The rectangle that lies `inset` inside each side of the window.
    pub(crate) fn edges(&self, inset: impl Fn(&End) -> f32) -> Edges {
        let ([left, top, right, bottom], [width, height]) = (self.ends.each_ref().map(inset), self.window);
        [left, top, width as f32 - right, height as f32 - bottom]
    }
}

pub fn grown([left, top, right, bottom]: Edges, by: f32) -> Edges {
    [left - by, top - by, right + by, bottom + by]
}

pub fn holds([left, top, right, bottom]: Edges, [x, y]: [f32; 2]) -> bool {
    (left..right).contains(&x) && (top..bottom).contains(&y)
}

pub fn overlap(a: Edges, b: Edges) -> bool {
    a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3]
}
