//! The analysis, from plain positions and from pictures.

mod doubts;
mod endings;
mod patterns;
mod pictures;

use minefinder_analysis::{Findings, Options, Subject, analyze};
use minefinder_board::{Cell, Position};

/// From position text with `/` for line breaks.
fn position(text: &str) -> Position {
    text.replace('/', "\n").parse().unwrap()
}

fn findings(text: &str) -> Findings {
    analyze(&Subject::new(position(text)), &Options::default()).unwrap().outcome.unwrap()
}

fn cells(list: &[[u16; 2]]) -> Vec<Cell> {
    list.iter().map(|&cell| cell.into()).collect()
}
