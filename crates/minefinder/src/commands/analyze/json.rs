//! The answer for programs.

use minefinder_board::{Cell, Tile};
use minefinder_explain::{Proof, ProofKind};
use serde::Serialize;

use super::marks::{Detail, first_chain};
use super::study::{Findings, Study};

#[derive(Serialize)]
struct Answer<'a> {
    exact: bool,
    probability: Vec<Vec<Option<f64>>>,
    safe: &'a [Cell],
    mined: Vec<Cell>,
    best: Option<Cell>,
    safest: Option<Cell>,
    why_best: Option<&'a str>,
    win_chance: Option<f64>,
    fifty_fifties: &'a [Vec<Cell>],
    dead: &'a [Cell],
    wrong_flags: &'a [Cell],
    proofs: Vec<Step<'a>>,
    mines: Option<usize>,
    rows: Vec<String>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct Step<'a> {
    kind: &'static str,
    safe: &'a [Cell],
    mined: &'a [Cell],
    clues: &'a [Cell],
    after: &'a [usize],
    text: String,
}

impl<'a> Step<'a> {
    fn new(proof: &'a Proof) -> Self {
        let kind = match proof.kind {
            ProofKind::OneNumber => "one_number",
            ProofKind::TwoNumbers => "two_numbers",
            ProofKind::MineCount => "mine_count",
            _ => "several_numbers",
        };
        let Proof { safe, mined, clues, after, .. } = proof;
        Self { kind, safe, mined, clues, after, text: proof.to_string() }
    }
}

pub fn line(study: &Study, findings: &Findings, detail: Detail) -> serde_json::Result<String> {
    let (shown, analysis) = (&study.shown, &findings.analysis);
    let risk = |(cell, tile): (Cell, Tile)| analysis.probabilities.get(cell).filter(|_| tile.number().is_none());
    let risks: Vec<Option<f64>> = shown.iter().map(risk).collect();
    // Trusted flags are mines too, though the solver took them as shown.
    let is_mined = |&cell: &Cell| shown[cell].is_closed() && analysis.probabilities.get(cell) == Some(1.0);
    let proofs = if detail == Detail::Hint { first_chain(&findings.proofs) } else { &findings.proofs };
    let answer = Answer {
        exact: analysis.exact,
        probability: risks.chunks(shown.size().width()).map(<[_]>::to_vec).collect(),
        safe: &analysis.safe,
        mined: shown.size().cells().filter(is_mined).collect(),
        best: analysis.best,
        safest: analysis.safest,
        why_best: findings.case_for_guess.as_deref(),
        win_chance: analysis.win_chance,
        fifty_fifties: &analysis.fifty_fifties,
        dead: &analysis.dead,
        wrong_flags: &findings.wrong_flags,
        proofs: proofs.iter().map(Step::new).collect(),
        mines: shown.mines(),
        rows: shown.rows().collect(),
        notes: &study.notes,
    };
    Ok(serde_json::to_string(&answer)? + "\n")
}
