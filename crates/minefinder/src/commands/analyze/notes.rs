//! What the board is and what was assumed about it, with the flags that say otherwise.

use minefinder_analysis::{Analysis, Doubt, Fault, Impossible, Note};
use minefinder_board::{Level, Sides, Tile};

use super::page::{Need, Page};
use crate::correction;
use crate::words::{counted, list_cells};

pub fn heading(page: &mut Page, analysis: &Analysis, is_picture: bool) {
    let position = &analysis.position;
    let level = position.mines().and_then(|mines| Level::new(position.size(), mines).ok()).and_then(Level::name);
    let mines = position.mines().map_or("mine total unknown".to_owned(), |mines| counted(mines, "mine", "mines"));
    let is_assumed = analysis.notes.iter().any(|note| matches!(note, Note::TotalAssumed(_)));
    let name = if is_assumed { Some("assumed") } else { level }.map(|name| format!(" ({name})")).unwrap_or_default();
    let flags = match position.count(Tile::Flag) {
        0 => String::new(),
        flags if analysis.trusts_flags => format!(", {} (trusted)", counted(flags, "flag", "flags")),
        flags => format!(", {}", counted(flags, "flag", "flags")),
    };
    let unsure = if analysis.doubts.is_empty() { String::new() } else { format!(", {} unsure", analysis.doubts.len()) };
    page.aside(Need::Must, format!("{}, {mines}{name}{flags}{unsure}. A cell is (column, row).", position.size()));
    for note in &analysis.notes {
        let need = match note {
            Note::Symbols(_) | Note::LargestOf(_) | Note::Unframed(_) => Need::Useful,
            _ => Need::Spare,
        };
        page.aside(need, with_flags(note));
    }
    if is_picture && !analysis.doubts.is_empty() {
        page.aside(Need::Wanted, doubts(&analysis.doubts));
    }
    page.gap();
}

pub fn with_flags(note: &Note) -> String {
    let advice = match note {
        Note::Symbols(_) => " (--hidden and --zero say otherwise)",
        Note::LargestOf(_) => " (--board picks another)",
        Note::Cut(_) => " (--cut says otherwise)",
        Note::Unframed(_) => "; if it does, give --cut none",
        Note::TotalFromCounter => " (--mines says otherwise)",
        Note::TotalAssumed(_) => " (or give --mines or --cut)",
        Note::UsualTotalMisfits(_) => "; give the total with --mines",
        Note::TotalEndsWithUnseen => "; for a crop, give --mines unknown",
        Note::TakenAsWhole => "; if it is a part of one, give --cut",
        _ => "",
    };
    format!("{}{advice}.", note.to_string().trim_end_matches('.'))
}

fn doubts(doubts: &[Doubt]) -> String {
    let cells: Vec<_> = doubts.iter().map(|doubt| doubt.cell).collect();
    let named = match &cells[..] {
        [_] | [_, _] => list_cells(&cells),
        _ => "the cells marked ?".to_owned(),
    };
    let example = match doubts[0].rivals[0] {
        Tile::Unseen => "--set X,Y=TILE".to_owned(),
        rival => correction::flag(cells[0], rival),
    };
    format!("Check {named}: if misread, correct as in {example}.")
}

/// What to try, as the end of the message about an impossible position.
pub fn remedy(analysis: &Analysis, impossible: &Impossible, is_picture: bool) -> String {
    const MOST_FIXES: usize = 3;
    let on_edge = impossible.clues().iter().any(|&cell| Sides::ALL.hold(analysis.position.size(), cell));
    let fixes = impossible.fixes.iter().take(MOST_FIXES).map(|&(cell, tile)| correction::flag(cell, tile));
    let advice = match (impossible.wrong_flags.as_deref(), &impossible.fault) {
        (Some([]), _) => "; leave out --trust-flags",
        (Some(_), _) => "",
        _ if !impossible.fixes.is_empty() => {
            return format!("; it is possible with {}", fixes.collect::<Vec<_>>().join(" or "));
        }
        (_, Fault::Total { .. }) => " (--mines sets the total)",
        _ if on_edge => "; if the board goes on past that edge, give --cut",
        _ => "",
    };
    format!("{advice}{}", if is_picture { "; --set X,Y=TILE corrects a misread cell" } else { "" })
}
