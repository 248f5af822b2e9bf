//! Settles what to assume about a position, then asks the solver and the prover about it.

use std::fmt;

use minefinder_board::{Cell, Level, Position, Size, Tile};
use minefinder_explain::{Conflict, Proof, conflict, list_cells, proofs};
use minefinder_solver::{Analysis, SolveError, Solver};

use super::cut::{self, Sides};
use super::guess::case_for_best;
use super::source::{Photo, Subject};
use super::{Args, Total};
use crate::words::counted;

pub struct Study {
    /// The position as the player sees it, with the mine total that was used.
    pub shown: Position,
    pub photo: Option<Photo>,
    /// What was assumed, as sentences.
    pub notes: Vec<String>,
    pub trusts_flags: bool,
    pub outcome: Result<Findings, Impossible>,
}

pub struct Findings {
    pub analysis: Analysis,
    pub proofs: Vec<Proof>,
    /// Why the best guess is the best, as a sentence.
    pub case_for_guess: Option<String>,
    /// The flags that lie on safe cells.
    pub wrong_flags: Vec<Cell>,
    /// Why the other flags cannot all be right, though none is surely wrong.
    pub flag_clash: Option<Conflict>,
}

#[derive(Clone, Debug)]
pub struct Impossible {
    message: String,
    /// The numbers that conflict, if the fault is not in the total.
    pub clues: Vec<Cell>,
}

impl fmt::Display for Impossible {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Impossible {}

impl Study {
    pub fn new(mut subject: Subject, args: &Args, solver: &mut Solver) -> anyhow::Result<Self> {
        if let Some(cuts) = &args.cut {
            cut::apply(&mut subject, Sides::named(cuts))?;
        }
        let Subject { position: mut shown, mut notes, photo } = subject;
        let is_crop = Sides::cut_in(&shown).any() && (photo.is_some() || args.cut.is_some());
        if is_crop && args.cut.is_none() {
            let sides = Sides::cut_in(&shown).names();
            notes.push(format!("The picture cuts the board ({sides}): ~ is what lies beyond (--cut says otherwise)."));
        }
        let usual = usual_total(shown.size(), photo.is_some());
        if photo.is_some() && args.mines.is_none() && shown.mines().is_some() && shown.mines() != usual {
            notes.push("The mine total is read from the game's counter (--mines says otherwise).".to_owned());
        }
        settle_total(&mut shown, args.mines, usual, is_crop, solver, &mut notes);

        let mut basis = shown.clone();
        if let Some(photo) = &photo {
            distrust_edges(&mut basis, photo.unframed, &mut notes);
            if !photo.doubtful.is_empty() {
                notes
                    .push(format!("Check {} against the picture: the reading is unsure.", list_cells(&photo.doubtful)));
            }
        }
        if shown.mines().is_none() && photo.is_none() && args.cut.is_none() && !Sides::cut_in(&shown).any() {
            notes.push("The grid is taken to be a whole board; if it is a part of one, give --cut.".to_owned());
        }
        if shown.mines().is_some() && Sides::cut_in(&shown).any() {
            notes.push("The total is taken to end with the ~ cells; for a crop, give --mines unknown.".to_owned());
        }
        let assumed = if args.trust_flags { flags_as_mines(&basis, &[]) } else { basis.clone() };
        let outcome = match solver.analyze(&assumed) {
            Ok(analysis) => Ok(Findings::new(&assumed, analysis, solver)),
            Err(error) => Err(Impossible::new(&basis, &assumed, &error, solver)),
        };
        if outcome.is_err() && photo.is_some() {
            notes.push(
                "If a cell is misread, save the output of `minefinder read`, correct it and analyze that.".into(),
            );
        }
        Ok(Self { shown, photo, notes, trusts_flags: args.trust_flags, outcome })
    }
}

fn usual_total(size: Size, is_picture: bool) -> Option<usize> {
    match (size.width(), size.height()) {
        // Google's medium and hard, whose pictures often lack the counter.
        (18, 14) if is_picture => Some(40),
        (24, 20) if is_picture => Some(99),
        _ => Level::usual_for(size).map(Level::mines),
    }
}

fn settle_total(
    shown: &mut Position,
    given: Option<Total>,
    usual: Option<usize>,
    is_crop: bool,
    solver: &mut Solver,
    notes: &mut Vec<String>,
) {
    if let Some(Total(mines)) = given {
        shown.set_mines(mines);
    }
    let size = shown.size();
    if is_crop && shown.mines().is_some() {
        shown.set_mines(None);
        notes.push("The mine total is left out, since any number of mines may lie beyond a cut side.".to_owned());
    } else if let (None, None, Some(mines)) = (given, shown.mines(), usual)
        && !Sides::cut_in(shown).any()
    {
        shown.set_mines(Some(mines));
        if let Err(SolveError::MineTotal { .. }) = solver.check(shown) {
            shown.set_mines(None);
            notes.push(format!(
                "The {mines} mines usual for {size} do not fit these numbers; give the total with --mines."
            ));
        } else {
            notes.push(format!(
                "Assuming {mines} mines on a whole board, as usual for {size} (or give --mines or --cut)."
            ));
        }
    }
}

/// Where nothing shows that the board ends with the picture, the numbers on that edge may count cells beyond it.
fn distrust_edges(basis: &mut Position, unframed: Sides, notes: &mut Vec<String>) {
    let size = basis.size();
    if !unframed.any() || basis.mines().is_some() {
        return;
    }
    for cell in size.cells().filter(|&cell| unframed.hold(size, cell)) {
        if basis[cell].number().is_some_and(|number| number > 0) {
            // The tile that is known to be safe and gives no clue.
            basis.set(cell, Tile::WrongFlag);
        }
    }
    notes.push(format!(
        "The picture does not show whether the board ends at its edge ({}), so the numbers there are not used; \
         if it is the whole board, give --mines or --cut none.",
        unframed.names()
    ));
}

fn flags_as_mines(position: &Position, except: &[Cell]) -> Position {
    let mut trusting = position.clone();
    let flags = position.iter().filter(|(cell, tile)| *tile == Tile::Flag && except.binary_search(cell).is_err());
    flags.for_each(|(cell, _)| trusting.set(cell, Tile::Mine));
    trusting
}

fn wrong_flags(position: &Position, safe: &[Cell]) -> Vec<Cell> {
    safe.iter().copied().filter(|&cell| position[cell] == Tile::Flag).collect()
}

impl Findings {
    fn new(position: &Position, analysis: Analysis, solver: &mut Solver) -> Self {
        let wrong_flags = wrong_flags(position, &analysis.safe);
        let has_flags = position.count(Tile::Flag) > wrong_flags.len();
        let flag_clash = has_flags.then(|| conflict(&flags_as_mines(position, &wrong_flags))).flatten();
        let case_for_guess = case_for_best(position, &analysis, solver);
        Self { proofs: proofs(position), case_for_guess, wrong_flags, flag_clash, analysis }
    }
}

impl Impossible {
    /// `assumed` is `basis`, perhaps with its flags taken for mines.
    fn new(basis: &Position, assumed: &Position, error: &SolveError, solver: &mut Solver) -> Self {
        let (fault, clues) = match (error, conflict(assumed)) {
            (_, Some(conflict)) => (conflict.to_string(), conflict.clues),
            (&SolveError::MineTotal { mines, fewest, most }, _) => (misfit(mines, fewest, most), Vec::new()),
            _ => (error.to_string(), Vec::new()),
        };
        let on_edge = |&cell: &Cell| Sides([true; 4]).hold(basis.size(), cell);
        let message = match solver.certain(basis).map(|certain| wrong_flags(basis, &certain.safe)) {
            Ok(wrong) if wrong.is_empty() => format!("the flags cannot all be right: {fault}; leave out --trust-flags"),
            Ok(wrong) => format!("the flags cannot all be right: {fault}; there is no mine at {}", list_cells(&wrong)),
            Err(_) if clues.iter().any(on_edge) => {
                format!("impossible position: {fault}; if the board goes on past that edge, give --cut")
            }
            Err(_) => format!("impossible position: {fault}"),
        };
        Self { message, clues }
    }
}

fn misfit(mines: usize, fewest: usize, most: usize) -> String {
    let range = match most - fewest {
        0 => format!("only {}", counted(most, "mine", "mines")),
        1 => format!("{fewest} or {most} mines"),
        _ => format!("{fewest} to {most} mines"),
    };
    let some = if (fewest..=most).contains(&mines) { "some totals of " } else { "" };
    format!("{some}{range} would fit, but not {mines} (--mines sets the total)")
}
