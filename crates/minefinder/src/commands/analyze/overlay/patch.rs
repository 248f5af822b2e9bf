//! The marks of one cell, however it lies in the picture.

use minefinder_board::Tile;
use minefinder_paint::pen::{self, Spot, Writing};
use minefinder_pixels::{Image, mix};

use crate::commands::analyze::marks::{Look, Mark};
use crate::words::short_percent;

// Okabe and Ito's colours for colour-blind readers. Each mark has its own shape or text too.
const BLUE: u32 = 0x00_72_b2;
const SKY: u32 = 0x56_b4_e9;
const ORANGE: u32 = 0xe6_9f_00;
const VERMILION: u32 = 0xd5_5e_00;
const YELLOW: u32 = 0xf0_e4_42;
const PURPLE: u32 = 0xcc_79_a7;
const GREEN: u32 = 0x00_9e_73;
pub const GREY: u32 = 0x50_50_50;
pub const WHITE: u32 = 0xff_ff_ff;
pub const BLACK: u32 = 0;

const TICK: &[&[Spot]] = &[&[[0.25, 0.53], [0.43, 0.71], [0.76, 0.31]]];
const CROSS: &[&[Spot]] = &[&[[0.22, 0.22], [0.78, 0.78]], &[[0.22, 0.78], [0.78, 0.22]]];
const SPIKES: &[&[Spot]] =
    &[&[[0.5, 0.2], [0.5, 0.8]], &[[0.2, 0.5], [0.8, 0.5]], &[[0.3, 0.3], [0.7, 0.7]], &[[0.3, 0.7], [0.7, 0.3]]];
const DOT: &[&[Spot]] = &[&[[0.5, 0.5], [0.5, 0.5]]];
/// The share of a cell that stays bare around its face, so that neighbours stay apart.
const RIM: f32 = 0.07;

pub struct Patch<'a> {
    point: &'a dyn Fn(Spot) -> Spot,
    corner: Spot,
}

impl<'a> Patch<'a> {
    /// The cell whose top left on the board is `corner`.
    pub fn new(point: &'a dyn Fn(Spot) -> Spot, corner: Spot) -> Self {
        Self { point, corner }
    }

    /// The place in the picture of a place in the cell, which runs from 0 to 1 each way.
    pub fn at(&self, [x, y]: Spot) -> Spot {
        (self.point)([self.corner[0] + x, self.corner[1] + y])
    }

    pub fn corners(&self, [x, y]: Spot) -> [Spot; 4] {
        [[x, y], [1.0 - x, y], [1.0 - x, 1.0 - y], [x, 1.0 - y]].map(|place| self.at(place))
    }

    /// The length of its shorter side.
    pub fn side(&self) -> f32 {
        let [[x, y], across, _, down] = self.corners([0.0; 2]);
        (across[0] - x).hypot(across[1] - y).min((down[0] - x).hypot(down[1] - y))
    }

    pub fn draw_face(&self, image: &mut Image, look: Look) {
        match (look.mark, look.letter) {
            (Some(Mark::Start | Mark::Safe), Some(letter)) => self.sign(image, letter, BLUE, WHITE),
            (Some(Mark::Mine), Some(letter)) => self.sign(image, letter, ORANGE, BLACK),
            (Some(Mark::Start | Mark::Safe), None) => {
                self.fill(image, BLUE, 1.0);
                self.draw(image, TICK, 0.07, WHITE);
            }
            (Some(Mark::Mine), None) => {
                self.fill(image, ORANGE, 1.0);
                self.draw(image, SPIKES, 0.035, BLACK);
                self.draw(image, DOT, 0.19, BLACK);
            }
            (Some(Mark::WrongFlag), _) => {
                self.fill(image, BLUE, 0.55);
                self.draw(image, CROSS, 0.05, WHITE);
            }
            (Some(Mark::MaybeSafe), letter) => self.in_doubt(image, letter, SKY, TICK),
            (Some(Mark::MaybeMine), letter) => self.in_doubt(image, letter, mix(ORANGE, WHITE, 0.5), SPIKES),
            (_, Some(letter)) if look.tile == Tile::Hidden => self.sign(image, letter, WHITE, BLACK),
            (Some(Mark::Best), _) => self.odds(image, look, YELLOW, BLACK),
            (Some(Mark::FiftyFifty), _) => self.odds(image, look, PURPLE, BLACK),
            (Some(Mark::Dead), _) => self.odds(image, look, GREY, WHITE),
            (Some(Mark::Risk), _) => self.odds(image, look, mix(WHITE, VERMILION, 0.7 * look.risk as f32), BLACK),
            _ => {}
        }
    }

    pub fn draw_ring(&self, image: &mut Image, look: Look) {
        match look.mark {
            Some(Mark::Start | Mark::Best) => self.ring(image, -0.03, 0.06, YELLOW, BLACK),
            Some(Mark::Conflict | Mark::Exploded) => self.ring(image, -0.03, 0.06, VERMILION, BLACK),
            Some(Mark::Clue | Mark::Chord) => self.ring(image, 0.07, 0.04, GREEN, WHITE),
            Some(Mark::Unsure) => {
                self.ring(image, 0.07, 0.035, PURPLE, BLACK);
                self.tag(image, look.letter.unwrap_or('?'), PURPLE);
            }
            _ => {}
        }
        // What the cell shows stays in sight beside its letter.
        let is_covered = matches!(look.mark, Some(Mark::Start | Mark::Safe | Mark::Mine | Mark::Unsure));
        if let Some(letter) = look.letter.filter(|_| look.tile != Tile::Hidden && !is_covered) {
            self.tag(image, letter, WHITE);
        }
    }

    fn fill(&self, image: &mut Image, colour: u32, opacity: f32) {
        pen::fill(image, self.corners([RIM; 2]), colour, opacity);
    }

    fn draw(&self, image: &mut Image, paths: &[&[Spot]], radius: f32, colour: u32) {
        let paths: Vec<Vec<Spot>> = paths.iter().map(|path| path.iter().map(|&at| self.at(at)).collect()).collect();
        pen::lines(image, &paths, radius * self.side(), colour);
    }

    fn sign(&self, image: &mut Image, sign: char, back: u32, front: u32) {
        self.fill(image, back, 1.0);
        Writing::new(0.5 * self.side(), front).bold().write_centred(image, &sign.to_string(), self.at([0.5, 0.5]));
    }

    /// A pale form of a certain cell's mark, with a question mark.
    fn in_doubt(&self, image: &mut Image, letter: Option<char>, back: u32, shape: &[&[Spot]]) {
        match letter {
            Some(letter) => self.sign(image, letter, back, BLACK),
            None => {
                self.fill(image, back, 1.0);
                self.draw(image, shape, 0.035, BLACK);
            }
        }
        self.tag(image, '?', PURPLE);
    }

    /// A small sign on the top left corner.
    fn tag(&self, image: &mut Image, sign: char, back: u32) {
        let (centre, radius) = (self.at([0.16, 0.16]), (0.24 * self.side()).max(5.0));
        pen::lines(image, &[[centre; 2]], radius + 0.8, BLACK);
        pen::lines(image, &[[centre; 2]], radius, back);
        Writing::new(1.15 * radius, BLACK).bold().write_centred(image, &sign.to_string(), centre);
    }

    /// A risk in a box of its own. A doubtful flag stays in sight above it.
    fn odds(&self, image: &mut Image, look: Look, back: u32, front: u32) {
        let top = if look.tile == Tile::Hidden { RIM } else { 0.45 };
        let face = [[RIM, top], [1.0 - RIM, top], [1.0 - RIM, 1.0 - RIM], [RIM, 1.0 - RIM]].map(|at| self.at(at));
        pen::fill(image, face, back, 1.0);
        pen::outline(image, face, (0.018 * self.side()).max(0.45), GREY);
        let digits = short_percent(look.risk);
        // One bare digit would pass for an open cell's number.
        let digits = digits.strip_prefix('0').map_or(digits.clone(), |digit| format!("{digit}%"));
        let writing = Writing::new((0.38 * self.side()).max(6.0), front);
        writing.write_centred(image, &digits, self.at([0.5, (top + 1.0 - RIM) / 2.0]));
    }

    fn ring(&self, image: &mut Image, inset: f32, radius: f32, colour: u32, edge: u32) {
        let (corners, radius) = (self.corners([inset; 2]), (radius * self.side()).max(0.9));
        pen::outline(image, corners, radius + (0.025 * self.side()).max(0.7), edge);
        pen::outline(image, corners, radius, colour);
    }
}
