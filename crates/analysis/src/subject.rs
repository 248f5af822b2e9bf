//! What is asked about: a position, with its doubts and the picture that it came from.

use minefinder_board::{BoardError, Cell, Position, Side, Sides, Tile};
use minefinder_formats::{FormatError, parse_position};
use minefinder_picture::PictureError;
use minefinder_pixels::Image;
use minefinder_vision::{self as vision, ReadError, Reading, Warning};

use crate::assumption::with_those_between;
use crate::exploded::exploded;
use crate::{Doubt, Note};

/// A position as it was given.
#[derive(Clone, Debug)]
pub struct Subject {
    pub(crate) sight: Sight,
    photo: Option<(Image, Reading)>,
    /// How it came to be read so.
    pub(crate) notes: Vec<Note>,
}

/// All that reading a picture again may change.
#[derive(Clone, Debug)]
pub(crate) struct Sight {
    pub position: Position,
    pub doubts: Vec<Doubt>,
    pub unframed: Sides,
    pub exploded: Option<Cell>,
    pub notes: Vec<Note>,
}

/// Why there is no position to analyse.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum SubjectError {
    #[error(transparent)]
    Picture(#[from] PictureError),
    #[error(transparent)]
    Text(#[from] FormatError),
    #[error(transparent)]
    Eye(#[from] ReadError),
    #[error("there is no board {wanted}: the picture has {boards}")]
    NoSuchBoard { wanted: usize, boards: usize },
}

impl Subject {
    /// A position that is known to be right.
    pub fn new(position: Position) -> Self {
        let sight = Sight { position, doubts: Vec::new(), unframed: Sides::NONE, exploded: None, notes: Vec::new() };
        Self { sight, photo: None, notes: Vec::new() }
    }

    /// A position with some cells in doubt, which may go on past its `unframed` sides. Doubts off the board are ignored.
    pub fn with_doubts(position: Position, mut doubts: Vec<Doubt>, unframed: Sides) -> Self {
        doubts.retain(|doubt| position.size().contains(doubt.cell));
        doubts.sort_by_key(|doubt| doubt.cell);
        let mut subject = Self::new(position);
        (subject.sight.doubts, subject.sight.unframed) = (doubts, unframed);
        subject
    }

    /// The bytes of a picture file, or of text in any format.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, SubjectError> {
        if minefinder_picture::is_picture(bytes) {
            return Self::from_picture(minefinder_picture::decode(bytes)?, None);
        }
        match Self::from_text(bytes, &minefinder_formats::Options::default()) {
            Err(FormatError::NotText) => Self::from_picture(minefinder_picture::decode(bytes)?, None),
            text => Ok(text?),
        }
    }

    /// Position text, a typed grid, a link or another program's file.
    pub fn from_text(bytes: &[u8], options: &minefinder_formats::Options) -> Result<Self, FormatError> {
        let parsed = parse_position(bytes, options)?;
        let notes = Vec::from_iter((!parsed.assumed.is_empty()).then_some(Note::Symbols(parsed.assumed)));
        let mut subject = Self { notes, ..Self::new(parsed.position) };
        subject.sight.exploded = parsed.exploded;
        Ok(subject)
    }

    /// The largest board in a picture, or the one with this place from 1 among them.
    pub fn from_picture(image: Image, board: Option<usize>) -> Result<Self, SubjectError> {
        let readings = vision::read_all(&image);
        let (wanted, boards) = (board.unwrap_or(1), readings.len());
        if boards == 0 {
            return Err(ReadError::NoBoard.into());
        }
        let reading = readings.into_iter().nth(wanted.wrapping_sub(1));
        let mut subject = Self::from_reading(image, reading.ok_or(SubjectError::NoSuchBoard { wanted, boards })?);
        subject.notes.extend((board.is_none() && boards > 1).then_some(Note::LargestOf(boards)));
        Ok(subject)
    }

    /// A board that the eye has read in `image`.
    pub fn from_reading(image: Image, reading: Reading) -> Self {
        Self { sight: Sight::of(&image, &reading), photo: Some((image, reading)), notes: Vec::new() }
    }

    /// The position, before any option is applied.
    pub fn position(&self) -> &Position {
        &self.sight.position
    }

    /// The picture and its reading, if it came from one.
    pub fn photo(&self) -> Option<(&Image, &Reading)> {
        self.photo.as_ref().map(|(image, reading)| (image, reading))
    }

    /// The rest of a picture as it is read once some cells are `fixed`.
    pub(crate) fn reread(&self, fixed: &[(Cell, Tile)]) -> Sight {
        match self.photo().filter(|_| !fixed.is_empty()) {
            Some((image, reading)) => Sight::of(image, &vision::reread(image, reading, fixed)),
            None => self.sight.clone(),
        }
    }
}

impl Sight {
    fn of(image: &Image, reading: &Reading) -> Self {
        let (mut notes, mut unframed) = (Vec::new(), Sides::NONE);
        for warning in &reading.warnings {
            match warning {
                Warning::Unframed(sides) => unframed = sides.iter().map(|&side| Side::ALL[side as usize]).collect(),
                Warning::Covered(cells) => notes.push(Note::Covered(*cells)),
                // The analysis has more to say of these.
                Warning::Cut(_) | Warning::Doubtful(_) | Warning::Impossible | Warning::UnclearCounter => {}
                other => notes.push(Note::Eye(other.to_string())),
            }
        }
        let doubts = with_those_between(&reading.position, reading.doubts.iter().map(Doubt::from).collect());
        let exploded = exploded(image, reading);
        Self { position: reading.position.clone(), doubts, unframed, exploded, notes }
    }

    pub fn set(&mut self, cell: Cell, tile: Tile) -> Result<(), BoardError> {
        let size = self.position.size();
        match tile {
            _ if !size.contains(cell) => return Err(BoardError::OffBoard { cell, size }),
            Tile::Open(number @ 9..) => return Err(BoardError::Number { cell, number }),
            _ => self.position.set(cell, tile),
        }
        self.doubts.retain(|doubt| doubt.cell != cell);
        Ok(())
    }
}
