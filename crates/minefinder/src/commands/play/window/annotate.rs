//! Draws the notes: marks on the board, and text under it.

use minefinder_paint::Scene;
use minefinder_paint::pen::{self, Spot, Writing};
use minefinder_pixels::{Image, Rect};
use minefinder_play::advice::{Advice, Mark};

const INK: u32 = 0x10161d;
const PAPER: u32 = 0xfffcf5;
const SAFE: u32 = 0x35dc96;
const MINED: u32 = 0xff7a6b;
const CLUE: u32 = 0xffb300;
const CURSOR: u32 = 0x1660ff;

// In pixels, on a monitor with no scaling.
const CAPITALS: f32 = 11.0;
const LINE: f32 = 20.0;
const PADDING: f32 = 10.0;

/// A safe cell is a green square, a mine a red diamond, and a number that the reason cites is outlined.
pub fn mark(image: &mut Image, scene: &Scene, advice: &Advice) {
    let side = scene.cell_rect([0, 0].into()).width as f32;
    for &(cell, mark) in &advice.marks {
        let corners = corners(scene.cell_rect(cell), side / 12.0);
        let between =
            |one: usize, other: usize| [0, 1].map(|axis| f32::midpoint(corners[one][axis], corners[other][axis]));
        match mark {
            Mark::Safe => pen::fill(image, corners, SAFE, 0.9),
            Mark::Mined => pen::fill(image, [0, 1, 2, 3].map(|index| between(index, (index + 1) % 4)), MINED, 1.0),
            Mark::Clue => pen::outline(image, corners, side / 20.0, CLUE),
        }
    }
    for (cell, letter) in advice.lettering.letters() {
        let [[left, top], _, [right, bottom], _] = corners(scene.cell_rect(cell), 0.0);
        if advice.marks.iter().all(|&(marked, _)| marked != cell) {
            pen::fill(image, corners(scene.cell_rect(cell), side / 5.0), PAPER, 1.0);
        }
        // A number must stay in sight beside its letter.
        let (size, place) = match advice.marks.contains(&(cell, Mark::Clue)) {
            true => (0.26, [left + side / 5.0, top + side / 4.0]),
            false => (0.4, [left.midpoint(right), top.midpoint(bottom)]),
        };
        Writing::new(size * side, INK).bold().write_centred(image, &letter.to_string(), place);
    }
    if let Some(cell) = advice.focus {
        pen::outline(image, corners(scene.cell_rect(cell), 0.0), side / 20.0, CURSOR);
    }
}

fn corners(rect: Rect, inset: f32) -> [Spot; 4] {
    let (left, top) = (rect.x as f32 + inset, rect.y as f32 + inset);
    let (right, bottom) = (rect.right() as f32 - inset, rect.bottom() as f32 - inset);
    [[left, top], [right, top], [right, bottom], [left, bottom]]
}

/// `text` wrapped to `width` pixels, on a sheet that is at least `least_height` high.
pub fn sheet(text: &str, width: usize, least_height: usize, scaling: f32) -> Image {
    let (writing, padding) = (Writing::new(CAPITALS * scaling, INK), PADDING * scaling);
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        let first = lines.len();
        // A path is one long word, so it may break after each separator.
        let pieces = |word| str::split_inclusive(word, ['/', '\\']).zip([" "].into_iter().chain(std::iter::repeat("")));
        for (word, gap) in paragraph.split(' ').flat_map(pieces) {
            let fits =
                |line: &&mut String| writing.width(&format!("{line}{gap}{word}")) <= width as f32 - 2.0 * padding;
            match lines[first..].last_mut().filter(fits) {
                Some(line) => *line = format!("{line}{gap}{word}"),
                None => lines.push(word.to_owned()),
            }
        }
    }
    let top = |line: usize| padding + line as f32 * LINE * scaling;
    let mut image = Image::new(width, least_height.max(top(lines.len()) as usize), PAPER);
    for (index, line) in lines.iter().enumerate() {
        writing.write(&mut image, line, [padding, top(index)]);
    }
    image
}
