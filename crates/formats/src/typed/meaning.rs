//! Lets the rules decide which characters are hidden cells and which are zeros.

use minefinder_board::{Position, Size, Tile};

use super::BLANK;
use super::symbols::{EXPLOSION, Meaning, Symbols, ZERO, is_usually_hidden};
use super::total::is_met;
use crate::{FormatError, Parsed};

/// Each doubtful character doubles the readings to try, and no real grid has more.
const MOST_DOUBTS: usize = 4;

/// What speaks against a reading, gravest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Objections {
    /// It hides blanks or a lost game's wrong flags beside another hidden character, and so fits any slip.
    excuses_any_slip: bool,
    number_cannot_be_met: bool,
    zero_touches_closed_cell: bool,
    /// A lost game shows all its mines, and would have more wrong flags than those.
    wrong_flags_abound: bool,
    /// An `X` is hidden although it can be what position text says it is.
    hides_wrong_flags: bool,
    nothing_is_hidden: bool,
    /// How many characters repeat the meaning of another.
    synonyms: usize,
    /// It is not the custom of dots for hidden cells and blanks for zeros.
    hides_blanks: bool,
    /// How many characters it takes for zeros that most games use for hidden cells.
    opens_usually_hidden: usize,
}

pub(super) fn choose(
    size: Size,
    mines: Option<usize>,
    cells: &[char],
    symbols: &Symbols,
) -> Result<Parsed, FormatError> {
    let mut used = cells.to_vec();
    used.sort_unstable();
    used.dedup();
    let (mut sure, mut doubts) = (Vec::new(), Vec::new());
    for symbol in used {
        match symbols.meaning(symbol) {
            Some(Meaning::Sure(tile)) => sure.push((symbol, tile)),
            Some(Meaning::OrHidden(tile)) => doubts.push((symbol, tile)),
            None => unreachable!("{symbol:?} was checked when its line was split"),
        }
    }
    if doubts.len() > MOST_DOUBTS {
        return Err(FormatError::Ambiguous(doubts[MOST_DOUBTS].0));
    }

    let mut readings = Vec::new();
    for hidden in 0..1_u32 << doubts.len() {
        let read =
            |(bit, &(symbol, tile)): (usize, _)| (symbol, if hidden >> bit & 1 == 1 { Tile::Hidden } else { tile });
        let assumed: Vec<(char, Tile)> = doubts.iter().enumerate().map(read).collect();
        let key = [&sure[..], &assumed[..]].concat();
        let tiles = cells.iter().filter_map(|cell| key.iter().find(|(symbol, _)| symbol == cell)).map(|entry| entry.1);
        let position = Position::from_tiles(size, mines, tiles.collect())?;
        readings.push((objections(&position, cells, &key, &assumed), Parsed { position, assumed, exploded: None }));
    }
    readings.sort_by_key(|(objections, _)| *objections);
    if let [(least, best), (next, rival), ..] = &readings[..]
        && least == next
        && !least.number_cannot_be_met
        && let Some((&(symbol, _), _)) = best.assumed.iter().zip(&rival.assumed).find(|(one, other)| one != other)
    {
        return Err(FormatError::Ambiguous(symbol));
    }
    let (_, mut best) = readings.swap_remove(0);
    best.assumed.retain(|&(_, tile)| tile != Tile::WrongFlag);
    let mut blasts = size.cells().zip(cells).filter(|&(_, &symbol)| symbol == EXPLOSION).map(|(cell, _)| cell);
    best.exploded = blasts.next().filter(|_| blasts.next().is_none());
    Ok(best)
}

fn objections(position: &Position, cells: &[char], key: &[(char, Tile)], assumed: &[(char, Tile)]) -> Objections {
    let size = position.size();
    let may_hold_mine = |tile: Tile| !matches!(tile, Tile::Open(_) | Tile::WrongFlag);
    let spellings = |tiles: &[Tile]| key.iter().filter(|(_, tile)| tiles.contains(tile)).count();
    let (hidden, zeros) = (spellings(&[Tile::Hidden, Tile::Question]), spellings(&[ZERO]));
    let hides_blanks = assumed.contains(&(BLANK, Tile::Hidden));
    let hides_wrong_flags = ['X', 'x', '❌'].iter().any(|&cross| assumed.contains(&(cross, Tile::Hidden)));
    let is_lost_game = position.count(Tile::Mine) > 0;
    Objections {
        excuses_any_slip: (hides_blanks || hides_wrong_flags && is_lost_game) && spellings(&[Tile::Hidden]) > 1,
        number_cannot_be_met: !is_met(position)
            || position.mines() > Some(position.tiles().iter().filter(|&&tile| may_hold_mine(tile)).count()),
        zero_touches_closed_cell: size.cells().zip(cells).any(|(cell, &symbol)| {
            assumed.contains(&(symbol, ZERO)) && size.neighbours(cell).any(|near| position[near].is_closed())
        }),
        wrong_flags_abound: is_lost_game
            && assumed.iter().any(|&(_, tile)| tile == Tile::Hidden)
            && position.count(Tile::WrongFlag) > position.count(Tile::Mine) + position.count(Tile::Flag),
        hides_wrong_flags,
        nothing_is_hidden: hidden == 0,
        synonyms: hidden.saturating_sub(1) + zeros.saturating_sub(1),
        hides_blanks,
        opens_usually_hidden: assumed
            .iter()
            .filter(|&&(symbol, tile)| tile == ZERO && is_usually_hidden(symbol))
            .count(),
    }
}
