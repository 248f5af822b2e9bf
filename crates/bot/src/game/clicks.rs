//! The clicks that carry out a decision.

use std::cmp::Reverse;

use minefinder_board::{Cell, Position, Tile};
use minefinder_desktop::Button;
use minefinder_solver::Decision;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Click {
    pub cell: Cell,
    pub button: Button,
    /// The cells that will show it to have worked.
    pub changes: Vec<Cell>,
}

fn on(cell: Cell, button: Button) -> Click {
    Click { cell, button, changes: vec![cell] }
}

/// One right click on each mine that has no flag. A question mark takes two turns.
pub(super) fn flag(position: &Position, mines: &[Cell]) -> Vec<Click> {
    mines.iter().filter(|&&mine| position[mine] != Tile::Flag).map(|&mine| on(mine, Button::Right)).collect()
}

/// One right click on each flag that is not proven, and on each question mark that is to be opened.
pub(super) fn unmark(position: &Position, decision: &Decision) -> Vec<Click> {
    let is_in_the_way = |&(cell, tile): &(Cell, Tile)| match tile {
        Tile::Flag => decision.mines.binary_search(&cell).is_err(),
        Tile::Question => decision.open.binary_search(&cell).is_ok(),
        _ => false,
    };
    position.iter().filter(is_in_the_way).map(|(cell, _)| on(cell, Button::Right)).collect()
}

/// Opens the decision's cells; given a button that chords, with a chord wherever one opens two or more.
pub(super) fn open(position: &Position, decision: &Decision, chord: Option<Button>) -> Vec<Click> {
    let size = position.size();
    let mut left = decision.open.clone();
    let mut clicks = Vec::new();
    while let Some(button) = chord {
        let is_satisfied =
            |&cell: &Cell| position[cell].number() == Some(position.count_around(cell, Tile::Flag) as u8);
        let reach = |number: Cell| left.iter().filter(|cell| cell.touches(number)).count();
        let numbers = left.iter().flat_map(|&cell| size.neighbours(cell)).filter(is_satisfied);
        let Some(number) = numbers.min_by_key(|&cell| Reverse(reach(cell))).filter(|&cell| reach(cell) > 1) else {
            break;
        };
        let changes = left.extract_if(.., |cell| cell.touches(number)).collect();
        clicks.push(Click { cell: number, button, changes });
    }
    // A cell beside a mine opens no area. With those first, no click is likely to follow the one that wins.
    left.sort_by_key(|&cell| may_open_area(position, decision, cell));
    clicks.extend(left.into_iter().map(|cell| on(cell, Button::Left)));
    clicks
}

/// The part of `clicks` that cannot win the game before its last one, after which a box may lie over the board.
pub(super) fn until_a_win(position: &Position, decision: &Decision, mut clicks: Vec<Click>) -> Vec<Click> {
    let may_be_zero = |cell: Cell| {
        position[cell].is_closed()
            && decision.mines.binary_search(&cell).is_err()
            && may_open_area(position, decision, cell)
    };
    // A cell that no area can reach stays closed until its own click.
    let is_out_of_reach =
        |click: &Click| click.changes.iter().any(|&cell| !position.size().neighbours(cell).any(may_be_zero));
    match clicks.iter().rposition(is_out_of_reach) {
        Some(index) => clicks[index..].rotate_left(1),
        None => {
            let first_area = clicks.iter().position(|click| click.changes.iter().any(|&cell| may_be_zero(cell)));
            clicks.truncate(first_area.map_or(usize::MAX, |index| index + 1));
        }
    }
    clicks
}

fn may_open_area(position: &Position, decision: &Decision, cell: Cell) -> bool {
    position.size().neighbours(cell).all(|near| decision.mines.binary_search(&near).is_err())
}

#[cfg(test)]
mod tests {
    use minefinder_board::{Game, Level, Move, Rules, Status};
    use minefinder_solver::{Solver, Strength};

    use super::*;

    fn decided(text: &str) -> (Position, Decision) {
        let position: Position = text.parse().unwrap();
        let decision = Solver::default().decide(&position, Rules::Classic).unwrap();
        (position, decision)
    }

    #[test]
    fn only_marks_in_the_way_are_cleared() {
        let (position, decision) = decided("6x2x3\nFF??HH\n121111");
        let cells: Vec<Cell> = unmark(&position, &decision).iter().map(|click| click.cell).collect();
        assert_eq!(cells, [Cell::new(1, 0), Cell::new(3, 0)]);
    }

    #[test]
    fn no_click_of_a_cautious_batch_follows_the_one_that_wins() {
        let mut wins = 0;
        for seed in 0..300 {
            let mut game = Game::new(Level::BEGINNER, Rules::Classic, seed);
            while game.status() == Status::Playing {
                let position = game.position().clone();
                let decision = Solver::new(Strength::Fast).decide(&position, Rules::Classic).unwrap();
                for click in until_a_win(&position, &decision, open(&position, &decision, None)) {
                    assert_eq!(game.status(), Status::Playing, "seed {seed}");
                    game.play(Move::Open(click.cell));
                }
            }
            wins += usize::from(game.status() == Status::Won);
        }
        assert!(wins > 200);
    }

    #[test]
    fn a_chord_is_used_only_where_it_saves_a_click() {
        let (position, decision) = decided("6x2x3\nFHFHHF\n121111");
        let chord =
            Click { cell: Cell::new(2, 1), button: Button::Middle, changes: vec![Cell::new(1, 0), Cell::new(3, 0)] };
        assert_eq!(open(&position, &decision, Some(Button::Middle)), [chord, on(Cell::new(4, 0), Button::Left)]);
        assert_eq!(open(&position, &decision, None).len(), 3);
    }
}
