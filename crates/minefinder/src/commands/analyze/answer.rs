//! The answer in words.

use minefinder_analysis::{Analysis, Case, Coordinates, Findings, Guess, Loss, Names, ProofKind, Step};
use minefinder_board::{Cell, Position, Status, Tile};

use super::focus::{Detail, Focus};
use super::page::{Need, Page};
use crate::words::{counted, fifty_fifty, list_cells, percent};

/// More conditions or 50/50s than this are left to the board's marks, or to `--all`.
const MOST_NAMED: usize = 3;

/// The verdict, then the reasons.
pub fn explain(page: &mut Page, analysis: &Analysis, focus: &Focus, is_picture: bool) {
    let findings = focus.findings;
    page.gap();
    if let Detail::Step(place) = focus.detail {
        return one_step(page, focus, place);
    }
    if let Some(shortcut) = &focus.shortcut {
        return page.headline(Need::Must, shortcut.to_string());
    }
    match (focus.loss, findings.status) {
        (Some(loss), _) => lost(page, analysis, focus, loss, is_picture),
        (_, Status::Won) => page.headline(Need::Must, "The game is won: every safe cell is open."),
        (_, Status::Lost) => page.headline(
            Need::Must,
            "The game is over. No safe cell is left closed, so the board does not show what there was to know.",
        ),
        (_, Status::Playing) => playing(page, analysis, focus),
    }
    if focus.detail == Detail::All {
        every_step(page, focus);
    } else if focus.detail == Detail::Usual && focus.findings.status == Status::Playing {
        way_on(page, focus);
    }
}

fn playing(page: &mut Page, analysis: &Analysis, focus: &Focus) {
    let (shown, findings) = (&analysis.position, focus.findings);
    match (findings.guess, &findings.safe[..]) {
        (Some(guess), _) => best_guess(page, shown, findings, guess),
        (None, []) if findings.best.is_some() => {
            page.headline(Need::Must, "No cell is safe whatever the picture shows.")
        }
        (None, []) => page.headline(Need::Must, "No cell in sight is left to open."),
        _ if focus.detail == Detail::Hint => {}
        (None, safe) => page.headline(Need::Useful, safe_cells(safe) + "."),
    }
    reason(page, focus);
    conditions(page, focus);
    let is_hint = focus.detail == Detail::Hint;
    let matters = |cells: &&Vec<Cell>| findings.best.is_some_and(|best| cells.contains(&best));
    for cells in findings.fifty_fifties.iter().filter(matters) {
        page.say(Need::Key, fifty_fifty(cells));
    }
    if is_hint {
        if focus.steps().flat_map(|step| &step.safe).any(|cell| findings.wrong_flags.contains(cell)) {
            page.say(Need::Must, "So the flag there is wrong.");
        }
        return;
    }
    page.gap();
    let others = findings.fifty_fifties.iter().filter(|cells| !matters(cells));
    others.take(most_named(focus)).for_each(|cells| page.aside(Need::Spare, fifty_fifty(cells)));
    if findings.guess.is_some() || focus.detail == Detail::All {
        outlook(page, shown, findings);
    }
    mines_and_flags(page, analysis, findings);
}

fn most_named(focus: &Focus) -> usize {
    if focus.detail == Detail::All { usize::MAX } else { MOST_NAMED }
}

fn safe_cells(safe: &[Cell]) -> String {
    format!("{} safe: {}", counted(safe.len(), "cell is", "cells are"), list_cells(safe))
}

/// The steps to the easiest safe cell, with letters.
fn reason(page: &mut Page, focus: &Focus) {
    if focus.skips_premises {
        page.say(Need::Useful, "Earlier steps find the cells that this one builds on.");
    }
    focus.steps().for_each(|step| page.say(Need::Must, step.told(&focus.lettering)));
}

fn conditions(page: &mut Page, focus: &Focus) {
    let findings = focus.findings;
    for (place, conditional) in findings.conditional.iter().take(most_named(focus)).enumerate() {
        let is_the_move = place == 0 && findings.safe.is_empty() && !conditional.safe.is_empty();
        if is_the_move {
            page.say(Need::Must, conditional.to_string());
        } else if focus.detail != Detail::Hint {
            page.say(if conditional.safe.is_empty() { Need::Spare } else { Need::Useful }, conditional.to_string());
        }
    }
}

fn best_guess(page: &mut Page, shown: &Position, findings: &Findings, guess: Guess) {
    let best = guess.cell;
    if guess.case == Case::FirstClick {
        let text = format!("Nothing is open yet. Start at {best}: most games make the first click safe.");
        return page.headline(Need::Must, text);
    }
    let verdict = match (findings.exact, shown.mines()) {
        (true, _) => "No cell is certainly safe",
        (false, None) => "The numbers in sight prove no cell safe",
        (false, Some(_)) => "No cell was found to be certainly safe",
    };
    let about = if findings.exact { "" } else { "an estimated " };
    page.headline(
        Need::Must,
        format!("{verdict}. The best guess is {best}, with {about}{} risk.", percent(guess.risk)),
    );
    guess.why().into_iter().for_each(|why| page.say(Need::Key, why));
}

fn outlook(page: &mut Page, shown: &Position, findings: &Findings) {
    let even = findings.fifty_fifties.concat();
    let dead: Vec<Cell> = findings.dead.iter().copied().filter(|cell| !even.contains(cell)).collect();
    if !dead.is_empty() {
        let (are, it) = if dead.len() == 1 { ("is", "it") } else { ("are", "each") };
        let text = format!("{} {are} dead: {it} can show only one number, so it tells nothing.", list_cells(&dead));
        page.aside(Need::Spare, text);
    }
    if let (Some(chance), Some(_)) = (findings.win_chance, findings.best) {
        page.say(Need::Useful, format!("With perfect play, the chance of winning is {}.", percent(chance)));
    }
    if !findings.exact && shown.mines().is_none() {
        page.aside(Need::Spare, "Without the mine total the risks are estimates; the certain cells are exact.");
    } else if !findings.exact {
        page.aside(
            Need::Spare,
            "The risks are estimates, since something is in doubt or too tangled to count in full.",
        );
    }
}

fn mines_and_flags(page: &mut Page, analysis: &Analysis, findings: &Findings) {
    let (shown, wrong) = (&analysis.position, &findings.wrong_flags);
    let (flagged, unflagged): (Vec<Cell>, Vec<Cell>) =
        findings.mined.iter().partition(|&&cell| shown[cell] == Tile::Flag);
    if !wrong.is_empty() {
        let (flags, are) = if wrong.len() == 1 { ("flag", "is") } else { ("flags", "are") };
        page.headline(Need::Key, format!("The {flags} at {} {are} wrong.", list_cells(wrong)));
    }
    if let Some(clash) = &findings.flag_clash {
        page.headline(Need::Wanted, format!("The flags cannot all be right: with them, {clash}."));
    }
    if !unflagged.is_empty() {
        let more = if flagged.is_empty() { "" } else { "more " };
        let mines = counted(unflagged.len(), &format!("{more}cell is a mine"), &format!("{more}cells are mines"));
        page.aside(Need::Spare, format!("{mines}: {}.", list_cells(&unflagged)));
    }
    if analysis.trusts_flags {
        return;
    }
    let flags = shown.iter().filter(|&(_, tile)| tile == Tile::Flag).map(|(cell, _)| cell);
    let is_unproved = |cell: &Cell| flagged.binary_search(cell).is_err() && wrong.binary_search(cell).is_err();
    let unproved: Vec<Cell> = flags.filter(is_unproved).collect();
    if !unproved.is_empty() {
        page.aside(Need::Spare, format!("Flagged, but not certain: {}.", list_cells(&unproved)));
    } else if wrong.is_empty() && !flagged.is_empty() {
        page.aside(Need::Spare, "Every flag is right.");
    }
}

fn lost(page: &mut Page, analysis: &Analysis, focus: &Focus, loss: &Loss, is_picture: bool) {
    page.headline(Need::Must, loss.to_string());
    reason(page, focus);
    if loss.exploded.is_none() {
        page.aside(Need::Spare, "To have the fatal click judged too, name it with --exploded X,Y.");
    }
    // People also type * for a mine that they have worked out.
    let shown = &analysis.position;
    let may_go_on = !is_picture && shown.mines() != Some(shown.count(Tile::Mine) + shown.count(Tile::Flag));
    if let Some(now) = analysis.outcome.as_ref().ok().filter(|now| may_go_on && !now.safe.is_empty()) {
        page.aside(Need::Wanted, format!("If the game goes on and * is a known mine, {}.", safe_cells(&now.safe)));
    }
}

/// How to get the rest of the answer.
fn way_on(page: &mut Page, focus: &Focus) {
    let next = focus.news.iter().position(|index| !focus.told.contains(index));
    let text = match (next, focus.start().and_then(|cell| focus.lettering.cell(cell))) {
        (None, _) => return,
        (Some(next), Some(start)) => {
            format!("Start at {start}. --step {} explains more, and --all everything.", next + 1)
        }
        (Some(next), None) => format!("--step {} explains more, and --all everything.", next + 1),
    };
    page.aside(Need::Wanted, text);
}

fn one_step(page: &mut Page, focus: &Focus, place: usize) {
    let (step, steps) = (&focus.findings.steps[focus.news[place]], focus.news.len());
    let when = if focus.loss.is_some() { ", before the loss" } else { "" };
    let text = format!("Step {} of {steps}{when}: {}", place + 1, step.told(&focus.lettering));
    page.say(Need::Must, text + &premises(focus, step));
    if place + 1 < steps {
        page.aside(Need::Wanted, format!("--step {} is next.", place + 2));
    }
}

fn every_step(page: &mut Page, focus: &Focus) {
    let steps = &focus.findings.steps;
    let (news, rest): (Vec<usize>, Vec<usize>) = (0..steps.len()).partition(|&index| focus.number(index).is_some());
    let digits = news.len().to_string().len();
    for (heading, indices) in [("Every step, easiest first:", news), ("Why the flags are right:", rest)] {
        if !indices.is_empty() {
            page.gap();
            page.aside(Need::Must, heading);
        }
        for index in indices {
            let label = focus.number(index).map_or("- ".to_owned(), |number| format!("{number:>digits$}. "));
            page.item(label, steps[index].told(&Coordinates) + &premises(focus, &steps[index]));
        }
    }
}

fn premises(focus: &Focus, step: &Step) -> String {
    let numbers: Vec<String> = step.after.iter().filter_map(|&index| Some(focus.number(index)?.to_string())).collect();
    match (step.kind, &numbers[..]) {
        (_, []) => String::new(),
        (ProofKind::MineCount, [_, _, _, _, ..]) => " [from earlier steps]".to_owned(),
        (_, [only]) => format!(" [from step {only}]"),
        _ => format!(" [from steps {}]", numbers.join(", ")),
    }
}
