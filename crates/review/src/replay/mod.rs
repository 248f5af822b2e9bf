//! A recorded game, and the four formats that hold one.

mod avf;
mod bytes;
mod evf;
mod moves;
mod mvf;
mod rmv;

use std::fmt;

use minefinder_board::{Cell, Layout, Level};

/// The longest file that is read: over an hour of a moving mouse.
pub const MAX_REPLAY_BYTES: usize = 8 << 20;

/// The side of a cell in the classic game, in pixels.
pub(crate) const CLASSIC_CELL: u8 = 16;

/// A kind of replay file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Minesweeper Arbiter's.
    Avf,
    /// Viennasweeper's.
    Rmv,
    /// Minesweeper Clone's.
    Mvf,
    /// Metasweeper's, and ours.
    Evf,
}

impl Format {
    const ALL: [Self; 4] = [Self::Rmv, Self::Avf, Self::Evf, Self::Mvf];

    /// The format that a file's name claims.
    pub fn of_name(name: &str) -> Option<Self> {
        let (_, extension) = name.rsplit_once('.')?;
        Self::ALL.into_iter().find(|format| format.to_string().eq_ignore_ascii_case(extension))
    }

    fn of_signature(bytes: &[u8]) -> Option<Self> {
        let signatures = [(rmv::SIGNATURE, Self::Rmv), (mvf::SIGNATURE, Self::Mvf)];
        signatures.into_iter().find(|(signature, _)| bytes.starts_with(signature)).map(|(_, format)| format)
    }

    fn read(self, bytes: &[u8]) -> Result<Replay, ReplayError> {
        let file = &mut bytes::Reader::new(self, bytes);
        match self {
            Self::Avf => avf::read(file),
            Self::Rmv => rmv::read(file),
            Self::Mvf => mvf::read(file),
            Self::Evf => evf::read(file),
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Avf => "AVF",
            Self::Rmv => "RMV",
            Self::Mvf => "MVF",
            Self::Evf => "EVF",
        })
    }
}

/// Why a replay could not be read or written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum ReplayError {
    #[error("the file is empty")]
    Empty,
    #[error("a replay is at most {} MiB", MAX_REPLAY_BYTES >> 20)]
    TooLong,
    #[error("this is no AVF, RMV, MVF or EVF replay")]
    Unknown,
    #[error("the {format} replay is cut short: it ends at byte {length}, in {part}")]
    Cut { format: Format, part: &'static str, length: usize },
    #[error("the {format} replay is damaged at byte {offset}, in {part}: {fault}")]
    Damaged { format: Format, part: &'static str, offset: usize, fault: String },
    #[error("EVF holds boards up to 255x255, and this one is {0}")]
    TooLargeForEvf(Level),
}

/// What the mouse did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Move,
    LeftDown,
    LeftUp,
    RightDown,
    RightUp,
    MiddleDown,
    MiddleUp,
    /// A flag that stood before the recording began.
    Preflag,
    BothDown,
    LeftToggle,
    RightToggle,
    MiddleToggle,
}

impl Action {
    /// In the order of their codes in EVF, from 1. RMV shares the first seven.
    const CODED: [Self; 12] = {
        use Action::*;
        [
            Move,
            LeftDown,
            LeftUp,
            RightDown,
            RightUp,
            MiddleDown,
            MiddleUp,
            Preflag,
            BothDown,
            LeftToggle,
            RightToggle,
            MiddleToggle,
        ]
    };

    fn of_code(code: u8) -> Option<Self> {
        Self::CODED.get(usize::from(code).checked_sub(1)?).copied()
    }

    fn code(self) -> u8 {
        self as u8 + 1
    }
}

/// An action, when it came, and where: in pixels from the board's top left corner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Event {
    pub action: Action,
    pub millis: u32,
    pub x: i32,
    pub y: i32,
}

impl Event {
    /// An action in the middle of `cell`.
    fn on(cell: Cell, cell_pixels: u8, action: Action, millis: u32) -> Self {
        let middle = |at: u16| i32::from(at) * i32::from(cell_pixels) + i32::from(cell_pixels / 2);
        Self { action, millis, x: middle(cell.x), y: middle(cell.y) }
    }
}

/// A recorded game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    /// The player's name, which may hold any character.
    pub player: String,
    /// The program that recorded it, as the file says.
    pub program: String,
    /// The game's time.
    pub millis: u32,
    pub(crate) format: Format,
    pub(crate) layout: Layout,
    pub(crate) question_marks: bool,
    /// Never 0.
    pub(crate) cell_pixels: u8,
    pub(crate) events: Vec<Event>,
}

impl Replay {
    /// Reads a file. Most formats have no signature, so its `name` says which fault to report if none fits.
    pub fn read(bytes: &[u8], name: &str) -> Result<Self, ReplayError> {
        match bytes.len() {
            0 => return Err(ReplayError::Empty),
            length if length > MAX_REPLAY_BYTES => return Err(ReplayError::TooLong),
            _ => {}
        }
        let claimed = Format::of_signature(bytes).or_else(|| Format::of_name(name));
        claimed.map_or(Err(ReplayError::Unknown), |format| format.read(bytes)).or_else(|error| {
            let mut others = Format::ALL.into_iter().filter(|&format| Some(format) != claimed);
            others.find_map(|format| format.read(bytes).ok()).ok_or(error)
        })
    }

    /// The game as an EVF 4 file. It names MineFinder, claims to be neither official nor fair, and has no checksum.
    pub fn to_evf(&self) -> Result<Vec<u8>, ReplayError> {
        evf::write(self)
    }

    fn new(format: Format, layout: Layout, program: &str) -> Self {
        Self {
            player: String::new(),
            program: program.to_owned(),
            millis: 0,
            format,
            layout,
            question_marks: false,
            cell_pixels: CLASSIC_CELL,
            events: Vec::new(),
        }
    }

    /// The cell under the pointer.
    pub(crate) fn cell(&self, event: Event) -> Option<Cell> {
        let index = |pixels: i32| u16::try_from(pixels.div_euclid(self.cell_pixels.into())).ok();
        Some(Cell::new(index(event.x)?, index(event.y)?)).filter(|&cell| self.layout.size().contains(cell))
    }

    /// The time from the first release of the left button to the last event.
    fn span(&self) -> u32 {
        let start = self.events.iter().find(|event| event.action == Action::LeftUp).map_or(0, |event| event.millis);
        self.events.last().map_or(0, |last| last.millis.saturating_sub(start))
    }
}
