//! Metasweeper's open format: versions 0 to 4 are read, and 4 is written.

use minefinder_analysis::three_bv;
use minefinder_board::{Layout, Size, Status};

use super::bytes::{Reader, Result, text};
use super::moves::PROGRAM;
use super::{Action, Event, Format, Replay, ReplayError};
use crate::mouse::{self, Button};

const WON: u8 = 0x80;
const NO_FLAGS: u8 = 0x10;
const TRANSCODED: u8 = 0x08;
const NO_QUESTION_MARKS: u8 = 0x80;
const PAUSE: u8 = 255;

pub(super) fn read(file: &mut Reader) -> Result<Replay> {
    let version = file.byte()?;
    if version > 4 {
        return Err(file.unknown("version", version));
    }
    let summary = file.take(if version >= 3 { 2 } else { 1 })?[0];
    let [height, width] = file.array()?;
    let (size, mines) = (file.size(width.into(), height.into())?, file.length(2)?);
    let cell_pixels = file.cell_pixels()?;
    file.take(4)?;
    let millis = file.number(if version == 4 { 4 } else { 3 })?;
    file.take(if version == 4 { 18 } else { 0 })?;

    file.part = "the names";
    let program = text(file.until(0)?);
    skip_strings(file, if version == 4 && summary & TRANSCODED != 0 { 2 } else { 0 })?;
    let player = text(file.until(0)?);
    skip_strings(file, [5, 5, 6, 6, 2][usize::from(version)])?;
    if version == 4 {
        file.counted(2)?;
    }
    let layout = read_bitmap(file, size, mines)?;
    let events = if version == 4 { read_steps(file)? } else { read_events(file)? };
    Ok(Replay { player, millis, cell_pixels, events, ..Replay::new(Format::Evf, layout, &program) })
}

fn skip_strings(file: &mut Reader, count: u32) -> Result<()> {
    (0..count).try_for_each(|_| file.until(0).map(drop))
}

fn read_bitmap(file: &mut Reader, size: Size, stated: usize) -> Result<Layout> {
    file.part = "the mines";
    let bitmap = file.take(size.area().div_ceil(8))?;
    let mines = (0..size.area()).filter(|index| bitmap[index / 8] << (index % 8) & 0x80 != 0);
    let layout = Layout::new(size, mines.map(|index| size.cell(index))).map_err(|error| file.damaged(error))?;
    match layout.level().mines() {
        found if found == stated => Ok(layout),
        found => Err(file.damaged(format_args!("there are {found}, and the header says {stated}"))),
    }
}

/// The events of versions 0 to 3, each with its whole time and place.
fn read_events(file: &mut Reader) -> Result<Vec<Event>> {
    file.part = "the mouse events";
    let mut events = Vec::new();
    loop {
        let action = match file.byte()? {
            0 => break,
            255 => return Ok(events),
            code => Action::of_code(code).ok_or_else(|| file.unknown("event", code))?,
        };
        events.push(Event { action, millis: file.number(3)?, x: file.signed()?, y: file.signed()? });
    }
    file.part = "the checksum";
    file.take(32).map(|_| events)
}

/// The events of version 4, each a step from the last.
fn read_steps(file: &mut Reader) -> Result<Vec<Event>> {
    file.part = "the names of the metrics";
    let metrics = file.number(2)?;
    skip_strings(file, metrics)?;
    file.part = "the mouse events";
    let (mut events, mut millis, mut x, mut y) = (Vec::new(), 0u32, 0i16, 0i16);
    loop {
        let code = file.byte()?;
        let delay = match code {
            0 => break,
            1..=12 | 81..=83 | 99 | 200 | 201 => file.number(1)?,
            PAUSE => file.number(2)?,
            _ => return Err(file.unknown("event", code)),
        };
        millis = millis.saturating_add(delay);
        if let Some(action) = Action::of_code(code) {
            (x, y) = (x.wrapping_add(file.signed()? as i16), y.wrapping_add(file.signed()? as i16));
            events.push(Event { action, millis, x: x.into(), y: y.into() });
        } else if matches!(code, 200 | 201) {
            file.take(2)?;
            if code == 200 { file.take(8) } else { file.until(0) }?;
        }
    }
    file.part = "the checksum";
    file.counted(2).map(|_| events)
}

pub(super) fn write(replay: &Replay) -> Result<Vec<u8>> {
    let (layout, size) = (&replay.layout, replay.layout.size());
    let side = |cells| u8::try_from(cells).map_err(|_| ReplayError::TooLargeForEvf(layout.level()));
    let (presses, game) = mouse::presses(replay);
    let won = if game.status() == Status::Won { WON } else { 0 };
    let flags = if presses.iter().any(|press| press.button == Button::Right) { 0 } else { NO_FLAGS };

    let mut file = vec![4, won | flags, NO_QUESTION_MARKS, side(size.height())?, side(size.width())?];
    file.extend((layout.level().mines() as u16).to_be_bytes());
    file.extend([replay.cell_pixels, 0, 0]);
    file.extend((three_bv(layout) as u16).to_be_bytes());
    file.extend(replay.millis.to_be_bytes());
    // No country, and no date: the game starts at time 0.
    file.extend(b"XX".iter().chain(&[0; 8]).chain(&(u64::from(replay.millis) * 1000).to_be_bytes()));
    for name in [PROGRAM, &replay.player, "", ""] {
        file.extend(name.bytes().filter(|&byte| byte != 0).chain([0]));
    }
    // No device.
    file.extend([0, 0]);
    let mut bitmap = vec![0; size.area().div_ceil(8)];
    layout.mines().map(|mine| size.index(mine)).for_each(|index| bitmap[index / 8] |= 0x80 >> (index % 8));
    file.extend(bitmap);
    // No metrics.
    file.extend([0, 0]);

    let (mut millis, mut x, mut y) = (0, 0, 0);
    for event in &replay.events {
        let mut delay = event.millis.saturating_sub(millis);
        while delay > u8::MAX.into() {
            let pause = delay.min(u16::MAX.into());
            file.extend([PAUSE].into_iter().chain((pause as u16).to_be_bytes()));
            delay -= pause;
        }
        file.extend([event.action.code(), delay as u8]);
        file.extend([event.x - x, event.y - y].into_iter().flat_map(|step| (step as i16).to_be_bytes()));
        (millis, x, y) = (event.millis.max(millis), event.x, event.y);
    }
    // The end, and no checksum.
    file.extend([0, 0, 0]);
    Ok(file)
}
