//! Viennasweeper's replays, versions 1 and 2.

use super::bytes::{Reader, Result, text};
use super::{Action, Event, Format, Replay};

pub(super) const SIGNATURE: &[u8] = b"*rmv";

/// Where version 1, which records places in the window, has the board's corner.
const CORNER: (i32, i32) = (12, 56);

pub(super) fn read(file: &mut Reader) -> Result<Replay> {
    if file.take(4)? != SIGNATURE {
        return Err(file.damaged("it does not start with *rmv"));
    }
    let second = match file.number(2)? {
        1 => false,
        2 => true,
        version => return Err(file.unknown("version", version)),
    };
    let (only_first, only_second) = if second { (0, 2) } else { (2, 0) };
    let is_vienna = !second || file.take(2)?[0] == 1;
    file.take(4)?;
    let mut sizes = [only_first, 2, 2, 2, 2, 2, only_second, 4, 2];
    for size in &mut sizes {
        *size = file.length(*size)?;
    }
    let [result, version, player, board, preflags, properties, extensions, _, checksum] = sizes;

    section(file, "the result", result)?;
    section(file, "the program's version", version)?;
    let mut names = section(file, "the player's name", player)?;
    let name = if names.number(2)? > 0 { text(names.counted(1)?) } else { String::new() };
    let mut board = section(file, "the board", board)?;
    board.take(4)?;
    let program = if is_vienna { "Viennasweeper" } else { "a program that writes RMV" };
    let mut replay = Replay { player: name, ..Replay::new(Format::Rmv, board.board(0)?, program) };

    let mut flags = section(file, "the flags set before the start", preflags)?;
    let mut properties = section(file, "the properties", properties)?;
    replay.question_marks = properties.take(4)?[0] == 1;
    if second {
        properties.take(2)?;
        replay.cell_pixels = properties.cell_pixels()?;
    }
    for _ in 0..if preflags > 0 { flags.number(2)? } else { 0 } {
        let cell = flags.cell(replay.layout.size(), |cell| cell)?;
        replay.events.push(Event::on(cell, replay.cell_pixels, Action::Preflag, 0));
    }
    section(file, "the extensions", extensions)?;

    file.part = "the mouse events";
    read_events(file, second, &mut replay.events)?;
    replay.millis = replay.events.last().map_or(0, |last| last.millis);
    section(file, "the checksum", checksum)?;
    Ok(replay)
}

/// A reader at the start of the next section, which `file` passes over.
fn section<'a>(file: &mut Reader<'a>, part: &'static str, size: usize) -> Result<Reader<'a>> {
    file.part = part;
    let section = file.clone();
    file.take(size)?;
    Ok(section)
}

fn read_events(file: &mut Reader, second: bool, events: &mut Vec<Event>) -> Result<()> {
    let mut last: Option<Event> = None;
    loop {
        let code = file.byte()?;
        let event = match (code, Action::of_code(code), last) {
            (1..=7, Some(action), _) => {
                let (left, top) = if second { (0, 0) } else { CORNER };
                Event { action, millis: file.number(4)? >> 8, x: file.signed()? - left, y: file.signed()? - top }
            }
            (28, _, Some(Event { millis, x, y, .. })) if second => {
                let [delay, step] = file.array()?;
                let (dx, dy) = (i32::from(step as i8 >> 4), i32::from((step << 4) as i8 >> 4));
                Event { action: Action::Move, millis: millis + u32::from(delay), x: x + dx, y: y + dy }
            }
            (0, ..) if !second => {
                file.take(4)?;
                continue;
            }
            // A cell's new look, which the clicks imply.
            (9..=14 | 18..=27, ..) => {
                file.take(2)?;
                continue;
            }
            (15..=17, ..) => return file.take(3).map(drop),
            _ => return Err(file.unknown("event", code)),
        };
        // The recording starts with the button already down.
        if last.replace(event).is_none() {
            events.push(Event { action: Action::LeftDown, ..event });
        }
        events.push(event);
    }
}
