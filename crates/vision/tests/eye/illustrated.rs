//! Themes whose every tile is a doodle, so that only the rules can name them.

use minefinder_board::{Level, Position, Rng, Tile};
use minefinder_pixels::{Image, Rect};
use minefinder_vision::{Reading, Tracker, read};

use crate::support::Dice;
use crate::support::draw::{points, shade};
use crate::support::live::course;

const PITCH: i32 = 30;
const LAWN: u32 = 0x70_b0_50;

fn doodled(position: &Position, theme: u64) -> Image {
    let size = position.size();
    let board = Rect::new(40, 40, size.width() as i32 * PITCH, size.height() as i32 * PITCH);
    let mut image = Image::new(board.width as usize + 80, board.height as usize + 80, 0x20_30_70);
    image.fill(board, LAWN);
    for (cell, tile) in position.iter() {
        let rng = &mut Rng::new(theme << 8 | tile.symbol() as u64);
        let colour = match tile {
            Tile::Hidden => shade(LAWN, -30),
            Tile::Open(_) => 0x50_28_10,
            _ => 0xff_20_20,
        };
        for (x, y) in points(Rect::new(0, 0, 6, 6)).filter(|_| rng.chance(0.55)) {
            let corner = [(cell.x, x), (cell.y, y)].map(|(cell, dot)| 46 + i32::from(cell) * PITCH + 3 * dot);
            image.fill(Rect::new(corner[0], corner[1], 3, 3), colour);
        }
    }
    image
}

/// Asserts that every cell is right or doubtful, but for the kind of a mark, and returns how many are doubtful.
fn doubts(reading: &Reading, truth: &Position) -> usize {
    assert_eq!(reading.position.size(), truth.size());
    for (cell, tile) in truth.iter().filter(|(cell, _)| !reading.doubtful.contains(cell)) {
        assert_eq!(reading.position[cell].number(), tile.number(), "{cell} of\n{}", reading.position);
    }
    reading.doubtful.iter().filter(|&&cell| truth[cell].number().is_some()).count()
}

#[test]
fn doodles_are_named_by_the_rules() {
    for theme in 0..3 {
        let positions = course(Level::INTERMEDIATE, &mut Rng::new(theme));
        let truth = &positions[positions.len() * 2 / 3];
        assert!(doubts(&read(&doodled(truth, theme)).unwrap(), truth) <= 12, "theme {theme}");
    }
}

#[test]
fn a_game_of_doodles_is_followed_from_its_new_board() {
    let (positions, mut tracker) = (course(Level::INTERMEDIATE, &mut Rng::new(1)), Tracker::new());
    let opened = positions.iter().filter(|position| position.count(Tile::Open(0)) >= 10);
    for truth in positions[..1].iter().chain(opened).chain(&positions[..1]) {
        let frame = doodled(truth, 1);
        let _ = tracker.update(&frame);
        doubts(tracker.update(&frame).unwrap(), truth);
    }
}
