//! Capital letters six dots high, each as wide as it needs.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Canvas, Point};

pub const HEIGHT: i32 = 6;

/// Each character's dots. `font.txt` has bands of a line of characters and their pictures, six columns apart.
static GLYPHS: LazyLock<HashMap<char, Vec<Point>>> = LazyLock::new(|| {
    let lines: Vec<&str> = include_str!("font.txt").lines().collect();
    let mut glyphs = HashMap::new();
    for band in lines.chunks(HEIGHT as usize + 1) {
        for (left, character) in band[0].char_indices().step_by(6) {
            let dots = (0..HEIGHT).flat_map(|y| (0..5).map(move |x| (x, y)));
            glyphs.insert(
                character,
                dots.filter(|&(x, y)| band[y as usize + 1].as_bytes()[left + x as usize] == b'#').collect(),
            );
        }
    }
    glyphs
});

fn glyph(character: char) -> (&'static [Point], i32) {
    let dots = GLYPHS.get(&character.to_ascii_uppercase()).map_or(&[][..], Vec::as_slice);
    (dots, dots.iter().map(|dot| dot.0 + 2).max().unwrap_or(3))
}

/// The width of `text` when a dot is `dot` pixels wide.
pub fn width(text: &str, dot: i32) -> i32 {
    text.chars().map(|character| glyph(character).1 * dot).sum()
}

/// Returns where the next text would start.
pub fn write(canvas: &mut Canvas, text: &str, (mut left, top): Point, dot: i32, colour: u32) -> Point {
    for (dots, advance) in text.chars().map(glyph) {
        dots.iter().for_each(|&(x, y)| canvas.fill((left + x * dot, top + y * dot), (dot, dot), colour));
        left += advance * dot;
    }
    (left, top)
}
