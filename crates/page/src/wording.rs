//! The page's sentences. A cell in one is written `(4, 2)`, which the page makes a button that points at it.

use minefinder_analysis::words::{counted, fifty_fifty, list_cells, percent};
use minefinder_analysis::{Case, Fault, Findings, Guess, Impossible, Loss, Note, ProofKind, Step, Verdict};
use minefinder_board::{Position, Status, Tile};
use serde::Serialize;

/// More conditions or 50/50s than this are left to the marks on the board.
const MOST_NAMED: usize = 3;

#[derive(Serialize)]
pub struct Summary {
    tone: Tone,
    headline: String,
    details: Vec<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
enum Tone {
    Safe,
    Likely,
    Guess,
    Won,
    Lost,
    Impossible,
    Nothing,
}

fn summary(tone: Tone, headline: &str, details: impl IntoIterator<Item = String>) -> Summary {
    Summary { tone, headline: headline.to_owned(), details: details.into_iter().collect() }
}

pub fn findings(position: &Position, findings: &Findings) -> Summary {
    let mut told = match (findings.status, findings.guess, findings.safe.len()) {
        (Status::Won, ..) => return summary(Tone::Won, "This game is won", ["Every safe cell is open.".into()]),
        (Status::Lost, ..) => {
            let why = "No safe cell is left closed, so the board does not show what there was to know.";
            return summary(Tone::Lost, "This game is over", [why.into()]);
        }
        (_, Some(best), _) => guess(findings, best),
        (_, None, 0) if findings.best.is_some() => summary(Tone::Likely, "Safe, if the picture is read right", []),
        (_, None, 0) => summary(Tone::Nothing, "No cell in sight is left to open", []),
        (_, None, safe) => summary(Tone::Safe, &counted(safe, "cell is safe", "cells are safe"), []),
    };
    let details = &mut told.details;
    match findings.wrong_flags.as_slice() {
        [] => {}
        [flag] => details.push(format!("The flag at {flag} is wrong.")),
        flags => details.push(format!("The flags at {} are wrong.", list_cells(flags))),
    }
    details
        .extend(findings.flag_clash.iter().map(|clash| format!("The flags cannot all be right: with them, {clash}.")));
    let unflagged = findings.mined.iter().filter(|&&cell| position[cell] != Tile::Flag).count();
    if unflagged > 0 {
        let more = if unflagged < findings.mined.len() { "more " } else { "" };
        details.push(counted(unflagged, &format!("{more}cell is a mine."), &format!("{more}cells are mines.")));
    }
    details.extend(findings.conditional.iter().take(MOST_NAMED).map(ToString::to_string));
    details.extend(findings.fifty_fifties.iter().take(MOST_NAMED).map(|cells| fifty_fifty(cells)));
    told
}

fn guess(findings: &Findings, guess: Guess) -> Summary {
    let (cell, risk) = (guess.cell, percent(guess.risk));
    if guess.case == Case::FirstClick {
        let start = format!("Start at {cell}: most games make the first click safe.");
        return summary(Tone::Guess, "Nothing is open yet", [start]);
    }
    let (about, verdict) = match findings.exact {
        true => ("", "No cell is certainly safe."),
        false => ("about ", "No cell was found to be certainly safe, and the risks are estimates."),
    };
    let chance = findings.win_chance.map(|chance| format!("Perfect play wins {} from here.", percent(chance)));
    let details = [Some(format!("{verdict} Open {cell}, the star.")), guess.why(), chance];
    summary(Tone::Guess, &format!("Best guess: {about}{risk} risk"), details.into_iter().flatten())
}

pub fn loss(loss: &Loss) -> Summary {
    let headline = match loss.verdict {
        Verdict::Avoidable => "There was a safe cell",
        Verdict::Forced => "You had to guess",
    };
    summary(Tone::Lost, headline, [loss.to_string()])
}

pub fn impossible(impossible: &Impossible, is_picture: bool) -> Summary {
    let mut reason = impossible.fault.to_string();
    if let Some(first) = reason.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    let way = match (&impossible.wrong_flags, &impossible.fault) {
        (Some(_), _) => "Some flag is wrong: turn off “Take flags for mines”.",
        (_, Fault::Total { .. }) => "Change the mine total, or clear it.",
        _ if is_picture => "Some cell may be misread: select it to correct it, or adjust the board's corners.",
        _ => "Select a cell to correct it. If this is a part of a board, say on which sides it goes on.",
    };
    summary(Tone::Impossible, "This position is impossible", [reason + ".", way.to_owned()])
}

pub fn note(note: &Note) -> String {
    // The page hatches an unseen cell, where text has a sign.
    match note {
        Note::Covered(cells) => format!("In the picture, {} covered.", counted(*cells, "cell is", "cells are")),
        Note::Cut(sides) => {
            format!("The picture cuts the board ({sides}): the hatched cells stand for what lies beyond.")
        }
        Note::TotalEndsWithUnseen => "The total is taken to end with the hatched cells.".to_owned(),
        other => other.to_string(),
    }
}

pub fn title(step: &Step) -> String {
    let plain = match step.kind {
        ProofKind::OneNumber => "One number",
        ProofKind::TwoNumbers => "Two numbers",
        _ => "Several numbers",
    };
    step.title().unwrap_or_else(|| plain.to_owned())
}
