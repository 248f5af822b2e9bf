//! What the solver has to say to a player. It sees positions only, never the mines.

use minefinder_board::{Cell, Position, Tile};
use minefinder_solver::{Analysis, Reason, SolveError, Solver};

use crate::board_view::Mark;
use crate::widgets::percent;

pub(super) struct Advice {
    pub text: String,
    pub marks: Vec<(Cell, Mark)>,
    /// Where the cursor should go.
    pub focus: Option<Cell>,
}

pub(super) fn nearest(cells: &[Cell], to: Cell) -> Option<Cell> {
    cells
        .iter()
        .copied()
        .min_by_key(|cell| u32::from(cell.x.abs_diff(to.x)).pow(2) + u32::from(cell.y.abs_diff(to.y)).pow(2))
}

fn marked(cells: &[Cell], mark: Mark) -> impl Iterator<Item = (Cell, Mark)> {
    cells.iter().map(move |&cell| (cell, mark))
}

fn risk(analysis: &Analysis, cell: Cell) -> f64 {
    analysis.probabilities.get(cell).unwrap_or(0.0)
}

/// The easiest certain move with its reason, or else the best guess.
///
/// It builds on the `shown_mines` of the hints before it, so that a player who sets no flags gets further too.
pub(super) fn hint(mut position: Position, shown_mines: &[Cell], cursor: Cell) -> Result<Advice, SolveError> {
    shown_mines.iter().for_each(|&mine| position.set(mine, Tile::Flag));
    let mut advice = next_step(&position, cursor)?;
    advice.marks.extend(marked(shown_mines, Mark::Mined));
    Ok(advice)
}

fn next_step(position: &Position, cursor: Cell) -> Result<Advice, SolveError> {
    if let Some(proof) = minefinder_explain::hint(position) {
        let settled = marked(&proof.safe, Mark::Safe).chain(marked(&proof.mined, Mark::Mined));
        let marks = marked(&proof.clues, Mark::Clue).chain(settled).collect();
        let unflagged: Vec<Cell> = proof.mined.iter().copied().filter(|&cell| position[cell] != Tile::Flag).collect();
        let focus = nearest(&proof.safe, cursor).or(nearest(&unflagged, cursor));
        let more = if proof.safe.is_empty() { " Press i again." } else { "" };
        return Ok(Advice { text: format!("{proof}{more}"), marks, focus });
    }
    let analysis = Solver::default().analyze(position)?;
    if let Some(cell) = nearest(&analysis.safe, cursor) {
        let text = "The marked cell is safe: no layout that fits the numbers has a mine there.".to_owned();
        return Ok(Advice { text, marks: vec![(cell, Mark::Safe)], focus: Some(cell) });
    }
    let certainty = if analysis.exact { "No cell is certainly safe." } else { "The solver found no safe cell." };
    let risk = analysis.best.map_or(1.0, |best| risk(&analysis, best));
    let why = match analysis.reason {
        Some(Reason::Unavoidable) => "no later clue can spare you this guess",
        Some(Reason::Endgame) => "it wins the most of the layouts that are left",
        Some(Reason::Safest) => "it is the least likely to be a mine",
        _ => "it best combines safety with what it may reveal",
    };
    let chance = analysis.win_chance.map(|chance| format!(" Perfect play wins {} from here.", percent(chance)));
    let text =
        format!("{certainty} Guess at the cursor (risk {}): {why}.{}", percent(risk), chance.unwrap_or_default());
    Ok(Advice { text, marks: Vec::new(), focus: analysis.best })
}

/// Whether opening the mine `exploded` in `position` was bad luck.
pub(super) fn verdict(position: &Position, exploded: Cell) -> Result<Advice, SolveError> {
    let analysis = Solver::default().analyze(position)?;
    let yours = risk(&analysis, exploded);
    let lowest = analysis.safest.map_or(yours, |safest| risk(&analysis, safest));
    let choice = match yours {
        1.0.. => "yours was certainly a mine".to_owned(),
        _ => format!("yours had a risk of {}", percent(yours)),
    };
    let text = match analysis.safe.len() {
        1 => format!("A safe cell was there (marked); {choice}."),
        2.. => format!("{} safe cells were there (marked); {choice}.", analysis.safe.len()),
        0 => {
            let luck = if yours < 1.0 { "Bad luck: no" } else { "No" };
            let safe = if analysis.exact { "cell was safe" } else { "safe cell was found" };
            match percent(lowest) {
                lowest if lowest == percent(yours) => format!("{luck} {safe}, and {choice}, the lowest there was."),
                _ if analysis.best == Some(exploded) => {
                    format!("{luck} {safe}, and {choice}; the solver would have chosen it too.")
                }
                lowest => format!("{luck} {safe}, but {choice}; the lowest risk was {lowest}."),
            }
        }
    };
    Ok(Advice { text, marks: marked(&analysis.safe, Mark::Safe).collect(), focus: nearest(&analysis.safe, exploded) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict_on(position: &str, x: u16) -> (String, usize) {
        let advice = verdict(&position.parse().unwrap(), Cell::new(x, 0)).unwrap();
        (advice.text, advice.marks.len())
    }

    #[test]
    fn a_hint_with_nothing_certain_names_a_guess_and_its_risk() {
        let advice = hint("2x2x1\nHH\n11".parse().unwrap(), &[], Cell::new(0, 1)).unwrap();
        assert!(
            advice.text.starts_with("No cell is certainly safe. Guess at the cursor (risk 50%): "),
            "{}",
            advice.text
        );
        assert!(advice.marks.is_empty() && advice.focus.is_some_and(|cell| cell.y == 0));
    }

    #[test]
    fn tells_bad_luck_from_a_mistake() {
        let (text, marks) = verdict_on("2x2x1\nHH\n11", 0);
        assert_eq!(text, "Bad luck: no cell was safe, and yours had a risk of 50%, the lowest there was.");
        assert_eq!(marks, 0);
        let (text, marks) = verdict_on("6x2x3\nHHHHHH\n121111", 0);
        assert_eq!(text, "3 safe cells were there (marked); yours was certainly a mine.");
        assert_eq!(marks, 3);
        let (text, _) = verdict_on("7x1x2\nH1HHHHH", 0);
        assert_eq!(text, "Bad luck: no cell was safe, but yours had a risk of 50%; the lowest risk was 25%.");
    }
}
