//! Minesweeper Clone's replays, which sample the mouse instead of listing its events.

use minefinder_board::Status;

use super::bytes::{Reader, Result, text};
use super::{Action, Event, Format, Replay};
use crate::mouse;

pub(super) const SIGNATURE: &[u8] = b"\x11M";

const PROGRAM: &str = "Minesweeper Clone";

#[derive(Clone, Copy, Default)]
struct Sample {
    /// Left, right and middle.
    held: [bool; 3],
    millis: u32,
    x: i32,
    y: i32,
}

pub(super) fn read(file: &mut Reader) -> Result<Replay> {
    let (start, is_2006) = match file.array()? {
        [0x11, b'M'] => {
            file.take(25)?;
            match file.byte()? {
                b'5' | b'8' => (74, false),
                b'6' | b'7' => (71, true),
                version => return Err(file.unknown("version", version)),
            }
        }
        [0, 0] => (7, false),
        _ => return read_headerless(file),
    };
    file.at = start;
    file.take(9)?;
    let stated = file.number(3)?;
    file.take(if is_2006 { 0 } else { 10 })?;
    let question_marks = file.byte()? != 0;
    let mut replay = Replay { question_marks, ..Replay::new(Format::Mvf, file.board(1)?, PROGRAM) };
    file.part = "the player's name";
    replay.player = text(file.counted(1)?);

    file.part = "the mouse events";
    let width = if is_2006 { 6 } else { 5 };
    let order = bit_order(file.number(2)?, width);
    let mut samples = Vec::new();
    for _ in 0..file.number(3)? {
        let record = file.take(width)?;
        let bit = |&place: &usize| u32::from(record[place / 8] >> (place % 8) & 1);
        let field = |from: usize, to: usize| order[from..to].iter().rev().fold(0, |high, place| high << 1 | bit(place));
        let (y, x, millis) = match is_2006 {
            true => (field(3, 14) as i32 - 32, field(14, 25) as i32 - 32, field(25, 47)),
            false => (field(3, 12) as i32, field(12, 21) as i32, field(21, 28) * 10 + field(28, 38) * 1000),
        };
        samples.push(Sample { held: [2, 0, 1].map(|button| bit(&order[button]) == 1), millis, x, y });
    }
    replay.events = changes(&samples);
    replay.millis = if is_2006 && stated > 0 { stated } else { replay.span() };
    Ok(replay)
}

/// Where each bit of a record is stored. The file's key shuffles them.
fn bit_order(key: u32, width: usize) -> Vec<usize> {
    let (a, b) = (f64::from(key).sqrt(), f64::from(key + 1000).sqrt());
    let (c, d) = ((a + 1000.0).sqrt(), (b + 1000.0).sqrt());
    let values = [(c + 1000.0).cos(), b.sqrt().sin(), c.cos(), (a.sqrt() + 1000.0).sin(), d.cos(), d.sin()];
    let digits = values.map(|value| format!("{:08}", (value.abs() * 1e8).round() as u32));
    let mut order: Vec<usize> = (0..8 * width).collect();
    order.sort_by_key(|place| digits[place / 8].as_bytes()[place % 8]);
    order
}

/// Version 0.96 and older. The score is near the end, at a distance that depends on a version which is not stored.
fn read_headerless(file: &mut Reader) -> Result<Replay> {
    const NAME: usize = 100;
    /// A record's seconds are one byte.
    const LATEST: u32 = 255_000;
    file.at = 0;
    let mut replay = Replay::new(Format::Mvf, file.board(0)?, PROGRAM);
    replay.question_marks = file.take(2)?[0] != 0;
    file.part = "the mouse events, before the score";
    for distance in [125, 113, 13] {
        let Some((records, trailer)) = file.rest().split_at_checked(file.rest().len().wrapping_sub(distance)) else {
            continue;
        };
        let word = |bytes: &[u8]| u16::from_be_bytes([bytes[0], bytes[1]]);
        let score = u32::from(word(trailer)) * 1000 + u32::from(trailer[2]) * 10;
        let mut samples: Vec<Sample> = Vec::new();
        for record in records.chunks_exact(8) {
            let millis = u32::from(record[0]) * 1000 + u32::from(record[1]) * 10;
            if millis > score || samples.last().is_some_and(|last| millis < last.millis) {
                break;
            }
            let held = [1, 4, 2].map(|button| record[2] & button != 0);
            samples.push(Sample { held, millis, x: word(&record[3..]).into(), y: word(&record[5..]).into() });
        }
        let ends_game = |last: &Sample| last.millis + 1000 > score.min(LATEST) && score < 1_000_000;
        if trailer[2] < 100 && samples.len() > 1 && samples.last().is_some_and(ends_game) {
            let player = trailer.get(3..3 + NAME).map(text).unwrap_or_default();
            let whole = Replay { player, millis: score, events: changes(&samples), ..replay.clone() };
            // A cut through the records can pass for a trailer, but not for a finished game too.
            if mouse::presses(&whole).1.status() != Status::Playing {
                return Ok(whole);
            }
        }
    }
    Err(file.cut())
}

fn changes(samples: &[Sample]) -> Vec<Event> {
    const DOWN: [Action; 3] = [Action::LeftDown, Action::RightDown, Action::MiddleDown];
    const UP: [Action; 3] = [Action::LeftUp, Action::RightUp, Action::MiddleUp];
    let (mut events, mut before) = (Vec::new(), Sample::default());
    for &sample in samples {
        let Sample { held, millis, x, y } = sample;
        let moved = ((x, y) != (before.x, before.y)).then_some(Action::Move);
        let pressed = (0..3).filter(|&button| held[button] && !before.held[button]).map(|button| DOWN[button]);
        let released = (0..3).filter(|&button| !held[button] && before.held[button]).map(|button| UP[button]);
        events.extend(moved.into_iter().chain(pressed).chain(released).map(|action| Event { action, millis, x, y }));
        before = sample;
    }
    events
}
