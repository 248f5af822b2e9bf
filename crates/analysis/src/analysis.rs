//! Settles what to assume about a subject, then asks what follows.

use minefinder_board::{BoardError, Level, Position, Sides, Tile};
use minefinder_solver::{SolveError, Solver};

use crate::basis::Basis;
use crate::margin::Margin;
use crate::subject::Sight;
use crate::{Doubt, Findings, Impossible, Loss, Note, Options, Subject, Total};

/// A position as it was understood, and what follows from it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// What the player sees, with the mine total that was used.
    pub position: Position,
    /// The cells that may be misread, in reading order.
    pub doubts: Vec<Doubt>,
    /// What was assumed or left out.
    pub notes: Vec<Note>,
    /// Whether flags were taken for mines.
    pub trusts_flags: bool,
    /// The advice, or why no layout of mines fits.
    pub outcome: Result<Findings, Impossible>,
    /// Where the subject's first cell lies in `position`: 0 or, if [`Options::cut`] changed the left or top, 1 or -1.
    pub shift: [i16; 2],
}

/// Says all that can be said of `subject`. It fails only if an option does not fit the board.
pub fn analyze(subject: &Subject, options: &Options) -> Result<Analysis, BoardError> {
    let (sight, shift) = corrected(subject, options)?;
    let Sight { position, doubts, unframed, exploded, notes } = sight;
    let mut notes = [subject.notes.clone(), notes].concat();
    let mut solver = Solver::new(options.strength);
    // Whoever gives the total has the whole board in mind.
    let unframed = if matches!(options.mines, Total::Given(_)) { Sides::NONE } else { unframed };
    let trusts_flags = options.trust_flags;
    let mut basis = Basis { shown: position, doubts: doubts.clone(), unframed, total_in_doubt: false, trusts_flags };
    settle_total(&mut basis, subject.photo().is_some(), options, &mut solver, &mut notes);
    if let Some(cell) = options.exploded.filter(|&cell| !basis.shown.size().contains(cell)) {
        return Err(BoardError::OffBoard { cell, size: basis.shown.size() });
    }

    basis.rule_out_rivals(&mut solver);
    let outcome = match Findings::new(&basis, &mut solver) {
        Ok(findings) => {
            Ok(Findings { loss: Loss::shown(&basis, options.exploded.or(exploded), &mut solver), ..findings })
        }
        Err(error) => Err(Impossible::new(&basis, &doubts, &error, &mut solver)),
    };
    Ok(Analysis { position: basis.shown, doubts, notes, trusts_flags, outcome, shift })
}

/// The subject with the user's cut and corrections, and how far the cut moved its cells.
fn corrected(subject: &Subject, options: &Options) -> Result<(Sight, [i16; 2]), BoardError> {
    let margin_of = |position: &Position| match options.cut {
        Some(wanted) => Margin::new(position.size(), wanted, position.cut_sides()),
        None => Ok(Margin::none(position.size())),
    };
    let margin = margin_of(subject.position())?;
    let fixed = options.set.iter().filter(|(_, tile)| !matches!(tile, Tile::Open(9..)));
    let fixed: Vec<_> = fixed.filter_map(|&(cell, tile)| Some((margin.inward(cell)?, tile))).collect();
    let mut sight = subject.reread(&fixed);
    let margin = margin_of(&sight.position)?;
    if options.cut.is_some() {
        let moved = |doubt: Doubt| Some(Doubt { cell: margin.outward(doubt.cell)?, ..doubt });
        sight.position = margin.around(&sight.position);
        sight.doubts = sight.doubts.into_iter().filter_map(moved).collect();
        sight.exploded = sight.exploded.and_then(|cell| margin.outward(cell));
        sight.unframed = Sides::NONE;
    }
    options.set.iter().try_for_each(|&(cell, tile)| sight.set(cell, tile))?;
    Ok((sight, margin.shift))
}

fn settle_total(basis: &mut Basis, is_picture: bool, options: &Options, solver: &mut Solver, notes: &mut Vec<Note>) {
    let (size, cut) = (basis.shown.size(), basis.shown.cut_sides());
    let usual = if is_picture { Level::usual_on_screen(size) } else { Level::usual_for(size) };
    let is_crop = !cut.is_empty() && (is_picture || options.cut.is_some());
    notes.extend((is_crop && options.cut.is_none()).then_some(Note::Cut(cut)));
    notes.extend((!basis.unframed.is_empty()).then_some(Note::Unframed(basis.unframed)));
    match (options.mines, basis.shown.mines(), usual) {
        (Total::Given(mines), ..) => basis.shown.set_mines(Some(mines)),
        (Total::Unknown, ..) => basis.shown.set_mines(None),
        (Total::AsShown, Some(mines), _) if is_picture && !is_crop && usual.map(Level::mines) != Some(mines) => {
            // The counter shows the total less the flags, so a doubtful flag is a doubtful total.
            let may_be_flag = |tile: &Tile| matches!(tile, Tile::Flag | Tile::WrongFlag | Tile::Unseen);
            let sways = |doubt: &Doubt| doubt.rivals.iter().chain([&basis.shown[doubt.cell]]).any(may_be_flag);
            basis.total_in_doubt = basis.doubts.iter().any(sways);
            notes.push(Note::TotalFromCounter);
        }
        (Total::AsShown, None, Some(level)) if cut.is_empty() && basis.unframed.is_empty() => {
            basis.shown.set_mines(Some(level.mines()));
            if let Err(SolveError::MineTotal { .. }) = solver.check(&basis.shown) {
                basis.shown.set_mines(None);
                notes.push(Note::UsualTotalMisfits(level));
            } else {
                // Whoever types a grid would give an unusual total, but a picture may be of any game.
                basis.total_in_doubt = is_picture;
                notes.push(Note::TotalAssumed(level));
            }
        }
        _ => {}
    }
    match basis.shown.mines() {
        Some(_) if is_crop => {
            basis.shown.set_mines(None);
            notes.push(Note::TotalLeftOut);
        }
        Some(_) if !cut.is_empty() => notes.push(Note::TotalEndsWithUnseen),
        None if !is_picture && options.cut.is_none() && cut.is_empty() && basis.unframed.is_empty() => {
            notes.push(Note::TakenAsWhole);
        }
        _ => {}
    }
}
