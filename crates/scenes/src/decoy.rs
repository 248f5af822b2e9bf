//! Grids that are no Minesweeper.

use crate::draw::canvas::{disc, rounded};
use crate::draw::colour::Colour;
use crate::page::Page;
use crate::plan::{Edges, grown, overlap};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Sudoku,
    Spreadsheet,
    /// Also a sliding puzzle.
    Calendar,
    Chess,
    Crossword,
    Keyboard,
    Icons,
    /// Also a cutting mat, or a tiled wall.
    SquaredPaper,
}

/// Draws one, and says whether it is only blank squares, as a new game may be.
pub fn draw(page: &mut Page, board @ [left, top, right, bottom]: Edges) -> bool {
    use Kind::*;
    let kind = *page.dice.pick(&[
        Sudoku,
        Sudoku,
        Sudoku,
        Spreadsheet,
        Spreadsheet,
        Calendar,
        Calendar,
        Chess,
        Crossword,
        Keyboard,
        Icons,
        SquaredPaper,
    ]);
    let ground = if page.dice.chance(0.5) {
        Colour::WHITE.shade(-page.dice.range(0.0, 0.12))
    } else {
        Colour::ground(page.dice)
    };
    let inks = [ground.opposite(), ground.ink(page.dice)];
    let (line, other) =
        (ground.mix(inks[0], page.dice.range(0.15, 1.0)), ground.apart(page.dice.range(0.1, 0.9), page.dice));
    let (height, filled, pixel) = (page.dice.range(0.3, 0.65), page.dice.range(0.25, 1.1), page.canvas.pixel());
    let is_blank = kind == SquaredPaper || kind == Chess && page.dice.chance(0.3);
    let stretch = if kind == Spreadsheet { page.dice.scale(1.0, 4.0) } else { 1.0 };
    let tiled = matches!(kind, Keyboard) || kind == Calendar && page.dice.chance(0.5);
    let (columns, shuffled, largest) =
        (((right - left) / stretch).ceil() as usize, page.dice.chance(0.4), *page.dice.pick(&[10, 100, 1000]));
    page.canvas.fill_edges(grown(board, pixel), if tiled { other } else { ground });
    for (row, column) in (0..(bottom - top) as usize).flat_map(|row| (0..columns).map(move |column| (row, column))) {
        let (x, y) =
            (left + column as f32 * stretch + f32::from(kind == Keyboard) * (row % 4) as f32 * 0.25, top + row as f32);
        let (cell, middle) = ([x, y, x + stretch, y + 1.0], [x + stretch / 2.0, y + 0.5]);
        if !overlap(cell, page.canvas.sight()) {
            continue;
        }
        match kind {
            _ if tiled => page.canvas.fill(&rounded(x + 0.05, y + 0.05, x + 0.95, y + 0.95, 0.08), ground),
            Chess if (row + column) % 2 == 1 => page.canvas.fill_edges(cell, other),
            Chess | Icons => {}
            Crossword if page.dice.chance(0.2) => page.canvas.fill_edges(cell, inks[0]),
            _ => {
                let width = |at: usize| {
                    pixel * if kind == Sudoku && at.is_multiple_of(3) { 1.0 + (0.06 / pixel).ceil() } else { 1.0 }
                };
                page.canvas.fill_edges([x, y, x + width(column), y + 1.0], line);
                page.canvas.fill_edges([x, y, x + stretch, y + width(row)], line);
            }
        }
        let (ink, is_filled) = (inks[usize::from(page.dice.chance(0.2))], page.dice.chance(filled));
        let text = match kind {
            _ if is_blank => continue,
            Sudoku if page.dice.chance(filled * 0.6 + 0.15) => (1 + page.dice.below(9)).to_string(),
            Spreadsheet if is_filled => page.dice.below(largest).to_string(),
            Calendar => (1 + if shuffled { page.dice.below(40) } else { (row * columns + column) % 31 }).to_string(),
            Keyboard | Crossword if is_filled || kind == Keyboard => {
                char::from(b'A' + page.dice.below(26) as u8).into()
            }
            Chess if page.dice.chance(filled * 0.3) => {
                page.canvas.fill(&disc((middle[0], middle[1]), 0.38), ink);
                continue;
            }
            Chess | Icons if page.dice.chance(filled * if kind == Chess { 0.3 } else { 3.0 }) => {
                page.icon(middle, height + 0.2, ink);
                continue;
            }
            _ => continue,
        };
        page.label(&text, middle, height.min(1.2 * stretch / text.len() as f32), ink);
    }
    is_blank
}
