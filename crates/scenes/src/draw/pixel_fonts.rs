//! Our own blocky digits: bitmaps, and skeletons that are drawn with any pen and any corners.

use tiny_skia::{LineCap, LineJoin, Path, PathBuilder, Rect, Stroke};

use super::canvas::Point;
use crate::dice::Dice;

const CHARACTERS: &str = "0123456789?";

/// Each font has a row a line and a character a column.
const BITMAPS: [&str; 4] = [
    "### .#. ### ### #.# ### ### ### ### ### ###
     #.# ##. ..# ..# #.# #.. #.. ..# #.# #.# ..#
     #.# .#. ### .## ### ### ### ..# ### ### .##
     #.# .#. #.. ..# ..# ..# #.# ..# #.# ..# ...
     ### ### ### ### ..# ### ### ..# ### ### .#.",
    ".###. ..#.. .###. ##### ...#. ##### ..##. ##### .###. .###. .###.
     #...# .##.. #...# ...#. ..##. #.... .#... ....# #...# #...# #...#
     #..## ..#.. ....# ..#.. .#.#. ####. #.... ...#. #...# #...# ....#
     #.#.# ..#.. ...#. ...#. #..#. ....# ####. ..#.. .###. .#### ...#.
     ##..# ..#.. ..#.. ....# ##### ....# #...# .#... #...# ....# ..#..
     #...# ..#.. .#... #...# ...#. #...# #...# .#... #...# ...#. .....
     .###. .###. ##### .###. ...#. .###. .###. .#... .###. .##.. ..#..",
    "..#.. ..#.. .###. .###. ...#. ##### .###. ##### .###. .###. .###.
     .#.#. .##.. #...# #...# ...#. #.... #...# ....# #...# #...# #...#
     #...# #.#.. #...# ....# ..##. #.... #.... ...#. #...# #...# #...#
     #...# ..#.. ....# ....# .#.#. #.##. #.... ...#. #...# #...# ....#
     #...# ..#.. ...#. ..##. .#.#. ##..# ####. ..#.. .###. .#### ...#.
     #...# ..#.. ..#.. ....# #..#. ....# #...# ..#.. #...# ....# ..#..
     #...# ..#.. .#... ....# ##### ....# #...# .#... #...# ....# ..#..
     .#.#. ..#.. #.... #...# ...#. #...# #...# .#... #...# #...# .....
     ..#.. ##### ##### .###. ...#. .###. .###. .#... .###. .###. ..#..",
    ".####. ..##.. #####. #####. .##.## ###### .####. ###### .####. .####. .####.
     ##..## .###.. ....## ....## .##.## ##.... ##.... ....## ##..## ##..## ##..##
     ##..## ####.. ...### ....## ##..## ##.... ##.... ....## ##..## ##..## ....##
     ##..## ..##.. .####. ..###. ###### #####. #####. ...##. .####. .##### ...##.
     ##..## ..##.. ###... ....## ....## ....## ##..## ...##. ##..## ....## ..##..
     ##..## ..##.. ##.... ....## ....## ....## ##..## ..##.. ##..## ....## ......
     .####. ###### ###### #####. ....## #####. .####. ..##.. .####. .####. ..##..",
];

/// Each character's forms, as strokes through points from 00 (top left) to 88. A `!` keeps a corner sharp.
const SKELETONS: [&[&str]; 11] = [
    &["40 80 88 08 00 40", "40 80 88 08 00 40|26 62"],
    &["40 48", "22 40! 48", "13 40! 48|18 78", "12 40! 48|08 88", "20 40! 48|18 78", "30 50! 58", "23 50! 58"],
    &["02 00 80 83 07! 08! 88", "00 80 84 04 08! 88", "01 00 80 84! 05 08! 88", "02 00 80 83! 08! 88"],
    &["00 80 84 34|34 84 88 08", "01 00 80 84 34|34 84 88 08 07", "00 80! 43! 83 88 08 07", "00 80 88 08|24 84"],
    &["00 05 85|60 68", "20 04! 84|70 78", "68 60! 05! 06! 86", "00 04 84|80 88", "30 06! 86|63 68"],
    &["80 00! 04! 84 88 08", "80 00! 03! 83 88 08 07", "70 10! 04! 84 88 08 06"],
    &["70 00 08 88 84 04", "81 80 00 08 88 83 03", "60 30 03 08 88 84 04", "00 08 88 84 04"],
    &["00 80! 38", "00 80! 82 45 48", "00 80! 83! 48", "02 00! 80! 88", "00 80! 88", "01 00! 80! 28"],
    &["44 04 00 80 84 44|44 04 08 88 84 44", "40 80 88 08 00 40|04 84", "44 14 10 70 74 44|44 04 08 88 84 44"],
    &["18 88 80 00 04 84", "07 08 88 80 00 05 85", "88 80 00 04 84"],
    &["02 00 80 83 44 45|48", "00 80 84 44 45|48", "12 10 70 73! 45|48"],
];

/// A character of the `font`th bitmap font, `height` high, and its width. A bold one is smeared sideways.
pub fn bitmap(font: usize, bold: bool, character: char, height: f32) -> Option<(Path, f32)> {
    let (rows, index) = (BITMAPS[font % BITMAPS.len()].lines(), CHARACTERS.find(character)?);
    let dot = height / rows.clone().count() as f32;
    let (mut path, mut width) = (PathBuilder::new(), 0.0);
    for (y, row) in rows.enumerate() {
        let row = row.split_whitespace().nth(index)?;
        let dot_width = if bold && row.len() == 5 { 2.0 * dot } else { dot };
        width = (row.len() - 1) as f32 * dot + dot_width;
        for (x, _) in row.match_indices('#') {
            path.push_rect(Rect::from_xywh(x as f32 * dot, y as f32 * dot, dot_width, dot)?);
        }
    }
    Some((path.finish()?, width))
}

/// A character drawn with the pen and corners that `style` chooses, `height` high, and its width.
pub fn skeleton(mut style: Dice, character: char, height: f32) -> Option<(Path, f32)> {
    let index = CHARACTERS.find(character)?;
    let pen = (height * style.range(0.06, 0.22)).round().max(1.0);
    let smear = if style.chance(0.4) { (pen * style.range(0.3, 0.8)).round() } else { 0.0 };
    let width = (height * style.range(0.5, 1.0)).round().max(2.0 * (pen + smear) + (height / 6.0).ceil());
    let (corner, round) = (height * style.range(-0.05, 0.25).max(0.0), style.chance(0.4));
    let forms = SKELETONS[index];
    let point = |word: &str| {
        let along = |i: usize, length: f32| (f32::from(word.as_bytes()[i] - b'0') / 8.0 * length).round() + pen / 2.0;
        (along(0, width - pen - smear), along(1, height - pen))
    };
    let mut path = PathBuilder::new();
    for stroke in forms[(style.below(60) + index) % forms.len()].split('|') {
        let words: Vec<&str> = stroke.split(' ').collect();
        let (first, last) = (point(words[0]), point(words[words.len() - 1]));
        path.move_to(first.0, first.1);
        for three in words.windows(3) {
            let (at, cut) = (point(three[1]), if three[1].ends_with('!') { 0.0 } else { corner });
            let [before, after] = [three[0], three[2]].map(|word| towards(at, point(word), cut));
            path.line_to(before.0, before.1);
            if round { path.quad_to(at.0, at.1, after.0, after.1) } else { path.line_to(after.0, after.1) }
        }
        path.line_to(last.0 + 0.01, last.1);
    }
    let pen =
        Stroke { width: pen, line_cap: LineCap::Square, line_join: LineJoin::Miter, miter_limit: 1.5, dash: None };
    let outline = path.finish()?.stroke(&pen, 1.0)?;
    let mut smeared = PathBuilder::new();
    smeared.push_path(&outline);
    if smear > 0.0 {
        smeared.push_path(&outline.transform(tiny_skia::Transform::from_translate(smear, 0.0))?);
    }
    Some((smeared.finish()?, width))
}

/// The point `distance` from `from` on the way to `to`, but not past half way.
fn towards(from: Point, to: Point, distance: f32) -> Point {
    let share = (distance / (to.0 - from.0).hypot(to.1 - from.1).max(1e-3)).min(0.5);
    (from.0 + (to.0 - from.0) * share, from.1 + (to.1 - from.1) * share)
}
