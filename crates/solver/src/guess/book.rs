//! The first click, and the replies to common openings that did best in rollouts.

use std::collections::HashMap;
use std::sync::LazyLock;

use minefinder_board::{Cell, Level, Rules, Size};

use crate::field::{Field, Spot, State};

/// The book holds no position with more decided cells than this.
const MOST_DECIDED: usize = 24;

/// Where to start a game.
pub fn first_click(size: Size, rules: Rules) -> Cell {
    let inset = match rules {
        Rules::Classic => 0,
        Rules::Modern if size.area() <= 16 * 16 => 2,
        Rules::Modern => 3,
    };
    let along = |side: usize| inset.min((side - 1) / 2) as u16;
    Cell::new(along(size.width()), along(size.height()))
}

/// A position's name in the book, such as `30x16x99 0,0=1 29,0=2`, if it is early enough to be there.
pub(crate) fn name(field: &Field) -> Option<String> {
    use std::fmt::Write;
    if field.size.area() - field.undecided > MOST_DECIDED {
        return None;
    }
    let mut name = Level::new(field.size, field.total?).ok()?.to_string();
    for spot in field.spots(State::Open) {
        let cell = field.cell(spot);
        write!(name, " {},{}={}", cell.x, cell.y, field.number(spot)).ok()?;
    }
    Some(name)
}

pub(crate) fn reply(field: &Field) -> Option<Spot> {
    static BOOK: LazyLock<HashMap<&str, Cell>> = LazyLock::new(|| {
        let entry = |line: &'static str| {
            let (name, reply) = line.split_once(" -> ")?;
            let (x, y) = reply.split(' ').next()?.split_once(',')?;
            Some((name, Cell::new(x.parse().ok()?, y.parse().ok()?)))
        };
        let lines = include_str!("../../data/book.txt").lines().filter(|line| !line.starts_with('#'));
        lines.map(|line| entry(line).expect("a line of the book is a position and its reply")).collect()
    });
    let spot = field.spot(*BOOK.get(name(field)?.as_str())?);
    (field.state[spot] == State::Undecided).then_some(spot)
}
