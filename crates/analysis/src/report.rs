//! The answer for programs: the shape of `minefinder analyze --json`.

use minefinder_board::{Cell, Status};
use minefinder_explain::ProofKind;
use serde::{Deserialize, Serialize};

use crate::{Analysis, Conditional, Doubt, Impossible, Lettering, Loss, Step, Verdict};

/// An analysis as lists, numbers and sentences. A field with no comment here is that of [`Findings`](crate::Findings).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields of `Findings` are documented there")]
pub struct Report {
    pub exact: bool,
    pub status: Status,
    /// The position, as rows of position text.
    pub rows: Vec<String>,
    /// The mine total that was used.
    pub mines: Option<usize>,
    /// The cells that may be misread.
    pub doubtful: Vec<Cell>,
    /// What else each of them may be.
    pub doubts: Vec<DoubtReport>,
    /// A list for each row: the chance of a mine, or `None` for an open cell.
    pub probability: Vec<Vec<Option<f64>>>,
    pub safe: Vec<Cell>,
    pub mined: Vec<Cell>,
    pub conditional: Vec<ConditionalReport>,
    pub best: Option<Cell>,
    pub safest: Option<Cell>,
    /// The case for a guess, as a sentence.
    pub why_best: Option<String>,
    pub win_chance: Option<f64>,
    pub fifty_fifties: Vec<Vec<Cell>>,
    pub dead: Vec<Cell>,
    pub wrong_flags: Vec<Cell>,
    /// The steps.
    pub proofs: Vec<StepReport>,
    /// The verdict on a lost game.
    pub loss: Option<Verdict>,
    /// What that verdict rests on.
    pub before_loss: Option<LossReport>,
    /// What was assumed, as sentences.
    pub notes: Vec<String>,
}

/// A [`Doubt`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct DoubtReport {
    /// Which cell.
    pub cell: Cell,
    /// The chance that it is misread, to three places.
    pub chance: f64,
    /// The other tiles that it may be, as characters of position text; `~` stands for any.
    pub rivals: Vec<char>,
}

/// A [`Conditional`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct ConditionalReport {
    /// The cells that are safe if the condition holds.
    pub safe: Vec<Cell>,
    /// The cells that are then mines.
    pub mined: Vec<Cell>,
    /// The doubtful cells that must be as they were read.
    pub cells: Vec<Cell>,
    /// The condition in words, with any edge or total that it assumes.
    #[serde(rename = "if")]
    pub condition: String,
}

/// A [`Step`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct StepReport {
    /// `one_number`, `two_numbers`, `several_numbers` or `mine_count`.
    pub kind: String,
    /// The name that players know it by.
    pub pattern: Option<String>,
    /// Whether the pattern shows only once known mines are subtracted.
    pub reduced: bool,
    /// The cells that it proves safe.
    pub safe: Vec<Cell>,
    /// The cells that it proves mined.
    pub mined: Vec<Cell>,
    /// The numbers that it reads.
    pub clues: Vec<Cell>,
    /// The indices of the steps that it builds on.
    pub after: Vec<usize>,
    /// Its sentence, with coordinates.
    pub text: String,
    /// Its pattern and sentence, for a board that highlights `clues` and shows `letters`.
    pub lettered: String,
    /// Each letter in `lettered`, after its cell.
    pub letters: Vec<(Cell, char)>,
}

/// A [`Loss`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct LossReport {
    /// The verdict in words.
    pub text: String,
    /// The mine that was opened, if that is known.
    pub exploded: Option<Cell>,
    /// The risk of that click.
    pub risk: Option<f64>,
    /// The cells that were certainly safe.
    pub safe: Vec<Cell>,
    /// The easiest of them, or else the best guess.
    pub best: Option<Cell>,
    /// The risk of `best`.
    pub best_risk: Option<f64>,
    /// The steps to the easiest safe cell.
    pub proofs: Vec<StepReport>,
}

impl Analysis {
    /// The answer for programs, unless the position is impossible.
    pub fn report(&self) -> Result<Report, &Impossible> {
        let (position, findings) = (&self.position, self.outcome.as_ref()?);
        Ok(Report {
            status: findings.status,
            rows: position.rows().collect(),
            mines: position.mines(),
            doubtful: self.doubts.iter().map(|doubt| doubt.cell).collect(),
            doubts: self.doubts.iter().map(Into::into).collect(),
            exact: findings.exact,
            probability: findings.risks.chunks(position.size().width()).map(<[_]>::to_vec).collect(),
            safe: findings.safe.clone(),
            mined: findings.mined.clone(),
            conditional: findings.conditional.iter().map(Into::into).collect(),
            best: findings.best,
            safest: findings.safest,
            why_best: findings.guess.and_then(|guess| guess.why()),
            win_chance: findings.win_chance,
            fifty_fifties: findings.fifty_fifties.clone(),
            dead: findings.dead.clone(),
            wrong_flags: findings.wrong_flags.clone(),
            proofs: findings.steps.iter().map(Into::into).collect(),
            loss: findings.loss.as_ref().map(|loss| loss.verdict),
            before_loss: findings.loss.as_ref().map(Into::into),
            notes: self.notes.iter().map(ToString::to_string).collect(),
        })
    }
}

impl From<&Doubt> for DoubtReport {
    fn from(doubt: &Doubt) -> Self {
        let chance = (f64::from(doubt.chance) * 1000.0).round() / 1000.0;
        Self { cell: doubt.cell, chance, rivals: doubt.rivals.iter().map(|rival| rival.symbol()).collect() }
    }
}

impl From<&Conditional> for ConditionalReport {
    fn from(conditional: &Conditional) -> Self {
        let (safe, mined) = (conditional.safe.clone(), conditional.mined.clone());
        Self { safe, mined, cells: conditional.doubtful().collect(), condition: conditional.condition() }
    }
}

impl From<&Step> for StepReport {
    fn from(step: &Step) -> Self {
        let kind = match step.kind {
            ProofKind::OneNumber => "one_number",
            ProofKind::TwoNumbers => "two_numbers",
            ProofKind::MineCount => "mine_count",
            _ => "several_numbers",
        };
        let lettering = Lettering::of([step]);
        Self {
            kind: kind.to_owned(),
            pattern: step.pattern.as_ref().map(|pattern| pattern.name.clone()),
            reduced: step.pattern.as_ref().is_some_and(|pattern| pattern.reduced),
            safe: step.safe.clone(),
            mined: step.mined.clone(),
            clues: step.clues.clone(),
            after: step.after.clone(),
            text: step.to_string(),
            lettered: step.told(&lettering),
            letters: lettering.letters().collect(),
        }
    }
}

impl From<&Loss> for LossReport {
    fn from(loss: &Loss) -> Self {
        let best = loss.safe_cell().or(loss.before.best);
        Self {
            text: loss.to_string(),
            exploded: loss.exploded,
            risk: loss.risk(),
            safe: loss.before.safe.clone(),
            best,
            best_risk: best.and_then(|cell| loss.before.risk(cell)),
            proofs: loss.before.first_chain().iter().map(Into::into).collect(),
        }
    }
}
