//! Lets the server say when a window is redrawn, so that waiting for a game costs no captures.

use std::io::IoSlice;

use minefinder_pixels::Rect;
use x11rb::connection::{Connection, RequestConnection, SequenceNumber};
use x11rb::protocol::{Event, xproto};
use x11rb::rust_connection::RustConnection;

use super::Result;

const QUERY_VERSION: u8 = 0;
const CREATE: u8 = 1;
const DESTROY: u8 = 2;
const SUBTRACT: u8 = 3;
/// Each pixel is reported once between two resets.
const REPORT_DELTA_RECTANGLES: u32 = 1;
/// Past this many, the whole window counts as redrawn.
const MOST_RECTANGLES: usize = 512;

pub(super) struct Damage {
    opcode: u8,
    event: u8,
    /// The window watched, and the server's record of its damage.
    watched: Option<(xproto::Window, u32)>,
    /// Where it has been drawn on since the last `reset`, and that request's number.
    drawn: Vec<Rect>,
    since: SequenceNumber,
}

impl Damage {
    pub(super) fn new(connection: &RustConnection) -> Result<Option<Self>> {
        let Some(extension) = connection.extension_information("DAMAGE")? else { return Ok(None) };
        let damage = Self {
            opcode: extension.major_opcode,
            event: extension.first_event,
            watched: None,
            drawn: Vec::new(),
            since: 0,
        };
        let request = damage.request(QUERY_VERSION, &[1, 1]);
        connection.send_request_with_reply::<u8>(&[IoSlice::new(&request)], Vec::new())?.reply()?;
        Ok(Some(damage))
    }

    fn request(&self, minor: u8, words: &[u32]) -> Vec<u8> {
        let mut bytes = vec![self.opcode, minor];
        bytes.extend((words.len() as u16 + 1).to_ne_bytes());
        bytes.extend(words.iter().flat_map(|word| word.to_ne_bytes()));
        bytes
    }

    fn send(&self, connection: &RustConnection, minor: u8, words: &[u32]) -> Result<SequenceNumber> {
        let cookie = connection.send_request_without_reply(&[IoSlice::new(&self.request(minor, words))], Vec::new())?;
        let sequence = cookie.sequence_number();
        cookie.ignore_error();
        Ok(sequence)
    }

    pub(super) fn watches(&self, window: xproto::Window) -> bool {
        self.watched.is_some_and(|(watched, _)| watched == window)
    }

    /// Watches `window`, and forgets what was drawn on it so far.
    pub(super) fn reset(&mut self, connection: &RustConnection, window: xproto::Window) -> Result<()> {
        let record = match self.watched {
            Some((watched, record)) if watched == window => record,
            previous => {
                if let Some((_, record)) = previous {
                    self.send(connection, DESTROY, &[record])?;
                }
                let record = connection.generate_id()?;
                self.send(connection, CREATE, &[record, window, REPORT_DELTA_RECTANGLES])?;
                self.watched = Some((window, record));
                record
            }
        };
        self.drawn.clear();
        self.since = self.send(connection, SUBTRACT, &[record, x11rb::NONE, x11rb::NONE])?;
        Ok(())
    }

    pub(super) fn notice(&mut self, event: &Event, sequence: SequenceNumber) {
        if event.response_type() != self.event || sequence < self.since || self.drawn.len() > MOST_RECTANGLES {
            return;
        }
        self.drawn.push(match event {
            Event::Unknown(bytes) if self.drawn.len() < MOST_RECTANGLES => {
                let [x, y, width, height] = [16, 18, 20, 22].map(|at| i16::from_ne_bytes([bytes[at], bytes[at + 1]]));
                Rect::new(x.into(), y.into(), width.into(), height.into())
            }
            _ => Rect::new(0, 0, i16::MAX.into(), i16::MAX.into()),
        });
    }

    /// Whether anything has been drawn, and something within each of `parts`.
    pub(super) fn reaches(&self, parts: &[Rect]) -> bool {
        let is_reached = |&part: &Rect| self.drawn.iter().any(|drawn| drawn.intersection(part).is_some());
        !self.drawn.is_empty() && parts.iter().rev().all(is_reached)
    }
}
