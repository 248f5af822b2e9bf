//! The answer in words.

use minefinder_board::{Cell, Level, Position, Tile};
use minefinder_explain::{Proof, ProofKind, list_cells};
use minefinder_solver::{Analysis, Reason};

use super::marks::{Detail, first_chain};
use super::page::Page;
use super::study::{Findings, Study};
use crate::words::{counted, percent};

/// More steps than this would push the board off a terminal's screen.
const STEPS_ON_SCREEN: usize = 8;
/// A hint spells out no more steps than this on the way to its safe cell.
const STEPS_IN_HINT: usize = 3;

/// What the board is, and what was assumed about it.
pub fn heading(study: &Study, columns: Option<usize>) -> String {
    let (position, mut page) = (&study.shown, Page::new(columns));
    let level = position.mines().and_then(|mines| Level::new(position.size(), mines).ok()).and_then(Level::name);
    let mines = position.mines().map_or("mine total unknown".to_owned(), |mines| counted(mines, "mine", "mines"));
    let flags = match position.count(Tile::Flag) {
        0 => String::new(),
        flags if study.trusts_flags => format!(", {} (trusted)", counted(flags, "flag", "flags")),
        flags => format!(", {}", counted(flags, "flag", "flags")),
    };
    let name = level.map(|name| format!(" ({name})")).unwrap_or_default();
    page.say(&format!("{}, {mines}{name}{flags}. A cell is (column, row).", position.size()));
    study.notes.iter().for_each(|note| page.say(note));
    page.gap();
    page.text
}

/// The verdict, then the reasons.
pub fn explain(study: &Study, findings: &Findings, detail: Detail, columns: Option<usize>) -> String {
    let (analysis, mut page) = (&findings.analysis, Page::new(columns));
    page.gap();
    if study.shown.count(Tile::Mine) + study.shown.count(Tile::WrongFlag) > 0 {
        page.say(match study.photo {
            Some(_) => "This game is over; the mines that it shows are taken as known.",
            None => "The mines that the board shows are taken as known.",
        });
    }
    match (analysis.best, &analysis.safe[..]) {
        (None, _) if study.shown.count(Tile::Unseen) > 0 => page.headline("No cell in sight is left to open."),
        (None, _) => page.headline("No cell is left to open: every safe cell is open."),
        (Some(best), []) => guess(&mut page, &study.shown, analysis, best),
        _ if detail == Detail::Hint => {}
        (_, safe) => {
            page.headline(&format!("{} safe: {}.", counted(safe.len(), "cell is", "cells are"), list_cells(safe)))
        }
    }
    findings.case_for_guess.iter().for_each(|case| page.say(case));
    if detail == Detail::Hint {
        hint(&mut page, study, findings);
        return page.text;
    }
    outlook(&mut page, study, analysis, detail);
    mines_and_flags(&mut page, study, findings);
    steps(&mut page, study, &findings.proofs, detail);
    page.text
}

fn guess(page: &mut Page, shown: &Position, analysis: &Analysis, best: Cell) {
    let risk = |cell: Cell| analysis.probabilities.get(cell).unwrap_or(0.0);
    if analysis.reason == Some(Reason::FirstClick) {
        return page.headline(&format!("Nothing is open yet. Start at {best}: most games make the first click safe."));
    }
    let verdict = match (analysis.exact, shown.mines()) {
        (true, _) => "No cell is certainly safe",
        (false, None) => "The numbers in sight prove no cell safe",
        (false, Some(_)) => "No cell was found to be certainly safe",
    };
    let about = if analysis.exact { "" } else { "an estimated " };
    page.headline(&format!("{verdict}. The best guess is {best}, with {about}{} risk.", percent(risk(best))));
}

fn mines_and_flags(page: &mut Page, study: &Study, findings: &Findings) {
    let (mined, wrong) = (&findings.analysis.mined, &findings.wrong_flags);
    let (flagged, unflagged): (Vec<Cell>, Vec<Cell>) = mined.iter().partition(|&&cell| study.shown[cell] == Tile::Flag);
    if !wrong.is_empty() {
        let (flags, are) = if wrong.len() == 1 { ("flag", "is") } else { ("flags", "are") };
        page.headline(&format!("The {flags} at {} {are} wrong.", list_cells(wrong)));
    }
    if let Some(clash) = &findings.flag_clash {
        page.headline(&format!("The flags cannot all be right: with them, {clash}."));
    }
    if !unflagged.is_empty() {
        let (one, several) = if flagged.is_empty() {
            ("cell is a mine", "cells are mines")
        } else {
            ("more cell is a mine", "more cells are mines")
        };
        page.say(&format!("{}: {}.", counted(unflagged.len(), one, several), list_cells(&unflagged)));
    }
    let flags = study.shown.iter().filter(|&(_, tile)| tile == Tile::Flag && !study.trusts_flags).map(|(cell, _)| cell);
    let unproved: Vec<Cell> = flags.filter(|cell| !flagged.contains(cell) && !wrong.contains(cell)).collect();
    if !unproved.is_empty() {
        page.say(&format!("Flagged, but not certain: {}.", list_cells(&unproved)));
    } else if wrong.is_empty() && !flagged.is_empty() {
        page.say("Every flag is right.");
    }
}

fn fifty_fifty(page: &mut Page, cells: &[Cell]) {
    page.say(&format!("{} are a forced 50/50: no other cell can ever settle them.", list_cells(cells)));
}

fn outlook(page: &mut Page, study: &Study, analysis: &Analysis, detail: Detail) {
    const MOST_NAMED: usize = 4;
    for cells in analysis.fifty_fifties.iter().take(MOST_NAMED) {
        fifty_fifty(page, cells);
    }
    if let more @ 1.. = analysis.fifty_fifties.len().saturating_sub(MOST_NAMED) {
        page.say(&format!("{}.", counted(more, "more 50/50 is marked", "more 50/50s are marked")));
    }
    if !analysis.safe.is_empty() && detail != Detail::All {
        return;
    }
    let tossed = analysis.fifty_fifties.concat();
    let dead: Vec<Cell> = analysis.dead.iter().copied().filter(|cell| !tossed.contains(cell)).collect();
    if !dead.is_empty() {
        let (are, it) = if dead.len() == 1 { ("is", "it") } else { ("are", "each") };
        page.say(&format!("{} {are} dead: {it} can show only one number, so it tells nothing.", list_cells(&dead)));
    }
    if let (Some(chance), Some(_)) = (analysis.win_chance, analysis.best) {
        page.say(&format!("With perfect play, the chance of winning is {}.", percent(chance)));
    }
    if !analysis.exact && analysis.best.is_some() {
        page.say(match study.shown.mines() {
            None => "Without the mine total the risks are estimates; the certain cells are exact.",
            Some(_) => {
                "The position is too tangled to count in full: the risks are estimates, the certain cells exact."
            }
        });
    }
}

fn hint(page: &mut Page, study: &Study, findings: &Findings) {
    let chain = first_chain(&findings.proofs);
    let chain: Vec<&Proof> = news(chain, &study.shown).into_iter().map(|place| &chain[place]).collect();
    let Some((last, earlier)) = chain.split_last() else {
        let tosses = findings.analysis.fifty_fifties.iter();
        let at_best = tosses.filter(|cells| findings.analysis.best.is_some_and(|best| cells.contains(&best)));
        return at_best.for_each(|cells| fifty_fifty(page, cells));
    };
    if chain.len() > STEPS_IN_HINT {
        page.say("First find the mines that the board marks.");
    } else {
        earlier.iter().for_each(|step| page.say(&step.to_string()));
    }
    page.headline(&last.to_string());
    if last.safe.iter().any(|cell| findings.wrong_flags.contains(cell)) {
        page.say("So the flag there is wrong.");
    }
}

/// The places of the steps worth reading: not those that confirm flags, nor those out of sight that only they need.
fn news(proofs: &[Proof], shown: &Position) -> Vec<usize> {
    let mut is_premise = vec![false; proofs.len()];
    let mut places = Vec::new();
    for (place, step) in proofs.iter().enumerate().rev() {
        let is_out_of_sight = step.safe.is_empty() && step.mined.is_empty();
        if !step.only_confirms_flags(shown) && (!is_out_of_sight || is_premise[place]) {
            step.after.iter().for_each(|&earlier| is_premise[earlier] = true);
            places.push(place);
        }
    }
    places.reverse();
    places
}

fn steps(page: &mut Page, study: &Study, proofs: &[Proof], detail: Detail) {
    let listed = if detail == Detail::All { (0..proofs.len()).collect() } else { news(proofs, &study.shown) };
    if listed.is_empty() {
        return;
    }
    let to_first_safe = listed.partition_point(|&place| place < first_chain(proofs).len());
    let room = match (page.columns, detail) {
        (Some(_), Detail::Usual) if listed.len() > STEPS_ON_SCREEN + 1 => STEPS_ON_SCREEN.max(to_first_safe),
        _ => listed.len(),
    };
    page.gap();
    let finds_safe = proofs.iter().any(|step| !step.safe.is_empty());
    page.say(if finds_safe { "Why, easiest first:" } else { "Why those are mines:" });
    let digits = room.to_string().len();
    for (number, &place) in (1..).zip(&listed[..room]) {
        let step = &proofs[place];
        let after = step.after.iter().filter_map(|earlier| listed.binary_search(earlier).ok());
        let after: Vec<String> = after.map(|index| (index + 1).to_string()).collect();
        let source = match (step.kind, after.len()) {
            (_, 0) => String::new(),
            (ProofKind::MineCount, 4..) => " [from the steps above]".to_owned(),
            (_, 1) => format!(" [from step {}]", after[0]),
            _ => format!(" [from steps {}]", after.join(", ")),
        };
        page.item(&format!("{number:>digits$}. "), &format!("{step}{source}"));
    }
    if room < listed.len() {
        page.say(&format!("--all gives the other {}.", counted(listed.len() - room, "step", "steps")));
    }
}
