//! Lets the server say when a window is redrawn, so that waiting for a game costs no captures.

use std::io::IoSlice;

use x11rb::connection::{Connection, RequestConnection};
use x11rb::protocol::{Event, xproto};
use x11rb::rust_connection::RustConnection;

use super::Result;

const QUERY_VERSION: u8 = 0;
const CREATE: u8 = 1;
const DESTROY: u8 = 2;
const SUBTRACT: u8 = 3;
const REPORT_NON_EMPTY: u32 = 3;

pub(super) struct Damage {
    opcode: u8,
    event: u8,
    /// The window watched, and the server's record of its damage.
    watched: Option<(xproto::Window, u32)>,
    /// Whether it has been drawn on since the last `reset`.
    pub(super) redrawn: bool,
}

impl Damage {
    pub(super) fn new(connection: &RustConnection) -> Result<Option<Self>> {
        let Some(extension) = connection.extension_information("DAMAGE")? else { return Ok(None) };
        let damage =
            Self { opcode: extension.major_opcode, event: extension.first_event, watched: None, redrawn: true };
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

    fn send(&self, connection: &RustConnection, minor: u8, words: &[u32]) -> Result<()> {
        connection.send_request_without_reply(&[IoSlice::new(&self.request(minor, words))], Vec::new())?.ignore_error();
        Ok(())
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
                self.send(connection, CREATE, &[record, window, REPORT_NON_EMPTY])?;
                self.watched = Some((window, record));
                record
            }
        };
        self.redrawn = false;
        self.send(connection, SUBTRACT, &[record, x11rb::NONE, x11rb::NONE])
    }

    pub(super) fn notice(&mut self, event: &Event) {
        self.redrawn |= event.response_type() == self.event;
    }
}
