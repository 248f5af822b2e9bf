//! What the solver has to say to a player. It sees positions only, never the mines.

use minefinder_analysis::words::percent;
use minefinder_analysis::{Findings, Lettering, Loss, Step};
use minefinder_board::{Cell, Position, Tile};
use minefinder_solver::SolveError;

/// What advice says of a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// It has no mine.
    Safe,
    /// It has one.
    Mined,
    /// It is a number that the reason cites.
    Clue,
}

/// A hint, or the verdict on a loss.
#[derive(Clone, Debug, Default)]
pub struct Advice {
    /// What to say.
    pub text: String,
    /// What to show on the board.
    pub marks: Vec<(Cell, Mark)>,
    /// The letters by which `text` calls cells.
    pub lettering: Lettering,
    /// Where the cursor should go.
    pub focus: Option<Cell>,
}

/// The one of `cells` that is closest `to` a cell.
pub fn nearest(cells: &[Cell], to: Cell) -> Option<Cell> {
    cells
        .iter()
        .copied()
        .min_by_key(|cell| u32::from(cell.x.abs_diff(to.x)).pow(2) + u32::from(cell.y.abs_diff(to.y)).pow(2))
}

fn marked(cells: &[Cell], mark: Mark) -> impl Iterator<Item = (Cell, Mark)> {
    cells.iter().map(move |&cell| (cell, mark))
}

/// The easiest certain move with its reason, or else the best guess.
///
/// It builds on the `shown_mines` of the hints before it, so that a player who sets no flags gets further too.
pub fn hint(mut position: Position, shown_mines: &[Cell], cursor: Cell) -> Result<Advice, SolveError> {
    shown_mines.iter().for_each(|&mine| position.set(mine, Tile::Flag));
    let mut advice = next_step(&Findings::of(&position)?, &position, cursor);
    advice.marks.extend(marked(shown_mines, Mark::Mined));
    Ok(advice)
}

/// The move that should leave the fewest clicks to make, or else the best guess.
pub fn efficient_hint(position: &Position, cursor: Cell) -> Result<Advice, SolveError> {
    let findings = Findings::of(position)?;
    let Some(shortcut) = findings.shortcut(position) else { return Ok(best_guess(&findings)) };
    let flags = shortcut.flags();
    let marks = marked(shortcut.opens(), Mark::Safe).chain(marked(&flags, Mark::Mined));
    let marks = marks.chain(shortcut.chord().map(|number| (number, Mark::Clue))).collect();
    let focus = nearest(&flags, cursor).or(Some(shortcut.cell()));
    Ok(Advice { text: shortcut.to_string(), marks, focus, ..Advice::default() })
}

fn next_step(findings: &Findings, position: &Position, cursor: Cell) -> Advice {
    if let Some(&place) = findings.news().first() {
        let step = &findings.steps[place];
        let unflagged: Vec<Cell> = step.mined.iter().copied().filter(|&cell| position[cell] != Tile::Flag).collect();
        let mut advice = explained(step);
        advice.text += if step.safe.is_empty() { " Press i again." } else { "" };
        return Advice { focus: nearest(&step.safe, cursor).or(nearest(&unflagged, cursor)), ..advice };
    }
    best_guess(findings)
}

fn best_guess(findings: &Findings) -> Advice {
    let Some(guess) = findings.guess else { return Advice::default() };
    let certainty = if findings.exact { "No cell is certainly safe." } else { "The solver found no safe cell." };
    let why = guess.why().unwrap_or_else(|| "No later clue can spare you this guess.".to_owned());
    let chance = findings.win_chance.map(|chance| format!(" Perfect play wins {} from here.", percent(chance)));
    let text =
        format!("{certainty} Guess at the cursor (risk {}). {why}{}", percent(guess.risk), chance.unwrap_or_default());
    Advice { text, focus: Some(guess.cell), ..Advice::default() }
}

fn explained(step: &Step) -> Advice {
    let lettering = Lettering::of([step]);
    let settled = marked(&step.safe, Mark::Safe).chain(marked(&step.mined, Mark::Mined));
    let marks = marked(&step.clues, Mark::Clue).chain(settled).collect();
    Advice { text: step.told(&lettering), marks, lettering, focus: None }
}

/// Whether opening the mine `exploded` in `position` was bad luck, and why a cell was safe if it was not.
pub fn verdict(position: &Position, exploded: Cell) -> Result<Advice, SolveError> {
    let loss = Loss::judge(position, exploded)?;
    let (before, yours) = (&loss.before, loss.risk().unwrap_or(0.0));
    let choice = match yours {
        1.0.. => "yours was certainly a mine".to_owned(),
        _ => format!("yours had a risk of {}", percent(yours)),
    };
    if let Some(step) = before.first_chain().last() {
        let safe = match before.safe.len() {
            1 => "A safe cell was".to_owned(),
            count => format!("{count} safe cells were"),
        };
        let Advice { text, mut marks, lettering, .. } = explained(step);
        marks.extend(marked(&before.safe, Mark::Safe));
        let text = format!("{safe} there (marked); {choice}. {text}");
        return Ok(Advice { text, marks, lettering, focus: loss.safe_cell() });
    }
    let luck = if yours < 1.0 { "Bad luck: no" } else { "No" };
    let safe = if before.exact { "cell was safe" } else { "safe cell was found" };
    let text = match percent(before.safest.and_then(|safest| before.risk(safest)).unwrap_or(yours)) {
        lowest if lowest == percent(yours) => format!("{luck} {safe}, and {choice}, the lowest there was."),
        _ if before.best == Some(exploded) => {
            format!("{luck} {safe}, and {choice}; the solver would have chosen it too.")
        }
        lowest => format!("{luck} {safe}, but {choice}; the lowest risk was {lowest}."),
    };
    Ok(Advice { text, ..Advice::default() })
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn verdict_on(position: &str, x: u16) -> (String, usize) {
        let advice = verdict(&position.parse().unwrap(), Cell::new(x, 0)).unwrap();
        let safe: BTreeSet<_> =
            advice.marks.iter().filter(|(_, mark)| *mark == Mark::Safe).map(|(cell, _)| cell).collect();
        (advice.text, safe.len())
    }

    #[test]
    fn a_hint_with_nothing_certain_names_a_guess_and_its_risk() {
        let advice = hint("2x2x1\nHH\n11".parse().unwrap(), &[], Cell::new(0, 1)).unwrap();
        assert!(
            advice.text.starts_with("No cell is certainly safe. Guess at the cursor (risk 50%). No later clue"),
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
        assert!(
            text.starts_with("3 safe cells were there (marked); yours was certainly a mine. 1-2-1 pattern. "),
            "{text}"
        );
        assert_eq!(marks, 3);
        let (text, _) = verdict_on("7x1x2\nH1HHHHH", 0);
        assert_eq!(text, "Bad luck: no cell was safe, but yours had a risk of 50%; the lowest risk was 25%.");
    }
}
