//! From a `.ber` file to a [`Map`], or to everything that is wrong with it, in linear time.

mod layout;
mod reach;
mod report;
mod text;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::map::{Cell, Map, Rules, Tile};
use report::Faults;
pub use report::{Fault, Kind, Place, Report};
use text::Text;

/// The most cells that a map may have.
pub const MAX_CELLS: usize = 16_000_000;
/// Room for the narrowest map of that size in UTF-16 with CRLF.
const MAX_BYTES: usize = 4 * MAX_CELLS;

/// Checks the contents of a map file.
pub fn check(bytes: &[u8], rules: Rules) -> Report {
    check_reader(bytes, rules)
}

/// Checks a map file: its name, then its contents.
pub fn check_file(path: &Path, rules: Rules) -> Report {
    let mut faults = Faults::default();
    if path.extension().is_none_or(|extension| extension != "ber") {
        faults.add(Kind::Name, || ("wrong name: a map file is named SOMETHING.ber".into(), None));
    }
    examine(File::open(path).and_then(read_within_limit), rules, faults)
}

/// Checks a map from a stream, which it stops reading once it is past the size limit.
pub fn check_reader(reader: impl Read, rules: Rules) -> Report {
    examine(read_within_limit(reader), rules, Faults::default())
}

fn read_within_limit(mut reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut cells = 0;
    loop {
        let start = bytes.len();
        if reader.by_ref().take(1 << 16).read_to_end(&mut bytes)? == 0 {
            return Ok(bytes);
        }
        // Counting visible ASCII gives the same number in every encoding.
        cells += bytes[start..].iter().filter(|byte| byte.is_ascii_graphic()).count();
        if cells > MAX_CELLS || bytes.len() > MAX_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
    }
}

fn examine(bytes: io::Result<Vec<u8>>, rules: Rules, mut faults: Faults) -> Report {
    let text = match bytes {
        Ok(bytes) => Text::new(&bytes, &mut faults),
        Err(error) => {
            let (kind, message) = match error.kind() {
                io::ErrorKind::FileTooLarge => {
                    (Kind::TooLarge, "too large: the limit is 16 million cells, in a file of up to 64 MB".into())
                }
                _ => (Kind::Unreadable, format!("cannot be read: {error}")),
            };
            faults.add(kind, || (message, None));
            return faults.into_report(rules.strict);
        }
    };
    if text.rows.is_empty() {
        let message = if text.chars.is_empty() { "the file is empty" } else { "the file is empty but for blank lines" };
        faults.add(Kind::Empty, || (message.into(), None));
        return faults.into_report(rules.strict);
    }
    layout::characters(&text, rules.bonus, &mut faults);
    layout::shape(&text, &mut faults);
    layout::walls(&text, &mut faults);
    layout::counts(&text, &mut faults);
    let well_formed = !faults.has_errors(rules.strict);
    let only_exit_in_the_way = reach::paths(&text, rules.exit_passable, &mut faults);

    Report {
        map: (!faults.has_errors(rules.strict)).then(|| build(&text, rules)),
        valid_if_exit_passable: well_formed && only_exit_in_the_way,
        ..faults.into_report(rules.strict)
    }
}

fn build(text: &Text, rules: Rules) -> Map {
    let width = text.row(0).len();
    let corner = Cell { x: 0, y: 0 };
    let mut map = Map {
        width,
        tiles: vec![Tile::Floor; width * text.rows.len()],
        player: corner,
        exit: corner,
        collectibles: 0,
        patrols: Vec::new(),
        exit_passable: rules.exit_passable,
    };
    for (y, (row, tiles)) in text.lines().zip(map.tiles.chunks_mut(width)).enumerate() {
        for (x, (c, tile)) in row.iter().zip(tiles).enumerate() {
            match c {
                '0' => {}
                '1' => *tile = Tile::Wall,
                'C' => (*tile, map.collectibles) = (Tile::Collectible, map.collectibles + 1),
                'E' => (*tile, map.exit) = (Tile::Exit, Cell { x, y }),
                'P' => map.player = Cell { x, y },
                _ => map.patrols.push(Cell { x, y }),
            }
        }
    }
    map
}
