//! Minesweeper Arbiter's replays.

use super::bytes::{Reader, Result, text};
use super::{Action, Event, Format, Replay};

pub(super) fn read(file: &mut Reader) -> Result<Replay> {
    file.take(5)?;
    let (width, height, mines) = match file.byte()? {
        3 => (8, 8, 10),
        4 => (16, 16, 40),
        5 => (30, 16, 99),
        6 => (file.length(1)? + 1, file.length(1)? + 1, file.length(2)?),
        level => return Err(file.unknown("level", level)),
    };
    let layout = file.mines(file.size(width, height)?, mines, |[row, column]| [column - 1, row - 1])?;
    let mut replay = Replay::new(Format::Avf, layout, "Minesweeper Arbiter");

    file.part = "the summary";
    file.seek(5, |bytes| matches!(bytes, [_, _, b'[', b'0'..=b'3', b'|']))?;
    replay.question_marks = file.take(2)?[0] == 17;
    let stated = stated_millis(file.until(b']')?).ok_or_else(|| file.damaged("it does not end in a time"))?;

    file.part = "the mouse events";
    file.seek(3, |bytes| matches!(bytes, [_, 0 | 1, 1]))?;
    loop {
        let [code, x_high, seconds_low, x_low, hundredths, y_high, seconds_high, y_low] = file.array()?;
        let word = |high, low| u16::from_be_bytes([high, low]);
        // The clock starts at one second, and a record without one ends the list.
        let Some(seconds) = word(seconds_high, seconds_low).checked_sub(1) else { break };
        let action = match code {
            1 => Action::Move,
            3 => Action::LeftDown,
            5 | 21 => Action::LeftUp,
            9 => Action::RightDown,
            17 | 145 => Action::RightUp,
            33 => Action::MiddleDown,
            65 | 193 => Action::MiddleUp,
            11 => Action::BothDown,
            _ => return Err(file.unknown("event", code)),
        };
        let millis = u32::from(seconds) * 1000 + u32::from(hundredths) * 10;
        replay.events.push(Event { action, millis, x: word(x_high, x_low).into(), y: word(y_high, y_low).into() });
    }
    let outlasts_summary = replay.events.last().is_some_and(|last| last.millis > stated);
    replay.millis = if outlasts_summary { replay.span() } else { stated };

    file.part = "the player's name";
    replay.player = text(player(file.rest()).ok_or_else(|| file.cut())?);
    Ok(replay)
}

/// The time in a summary such as `[0|...|B28T4.07`, which counts from one second.
fn stated_millis(summary: &[u8]) -> Option<u32> {
    let digits = summary.rsplit(|&byte| byte == b'T').next()?;
    let seconds: f64 = str::from_utf8(digits).ok()?.replace(',', ".").parse().ok()?;
    Some(((seconds - 1.0) * 1000.0).round() as u32)
}

/// The line after the skin's or, in versions without skins, the one before the program's.
fn player(trailer: &[u8]) -> Option<&[u8]> {
    let lines: Vec<&[u8]> = trailer.split(|&byte| byte == b'\r').collect();
    let has = |line: &[u8], word: &[u8]| line.windows(word.len()).any(|part| part == word);
    let after_skin = lines.windows(3).find(|lines| has(lines[0], b"Skin:")).map(|lines| lines[1]);
    after_skin.or_else(|| lines.windows(2).find(|lines| has(lines[1], b"weeper")).map(|lines| lines[0]))
}
