//! What the player asks about, and with which corrections.

use minefinder_analysis::{Options, Subject, Total, analyze};
use minefinder_board::{Cell, Side, Sides, Size, Tile};
use serde::Deserialize;

use crate::answer::Answer;
use crate::link;
use crate::problem::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Question {
    source: Source,
    #[serde(default)]
    set: Vec<(Cell, char)>,
    /// A number, or `unknown`.
    mines: Option<String>,
    #[serde(default)]
    trust_flags: bool,
    /// Left, top, right and bottom.
    cut: Option<[bool; 4]>,
    exploded: Option<Cell>,
}

#[derive(PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
enum Source {
    Link { text: String },
    Text { text: String },
    File { id: String, board: Option<usize>, frame: Option<Frame> },
}

/// Where the player says that the board is.
#[derive(PartialEq, Deserialize)]
struct Frame {
    corners: [[f32; 2]; 4],
    size: Option<[usize; 2]>,
}

/// Keeps the last subject, so that a correction does not search the picture again.
#[derive(Default)]
pub struct Reader(Option<(Source, Subject)>);

impl Reader {
    pub fn answer(&mut self, question: Question, file: &[u8]) -> Result<Answer, Problem> {
        let mut options = question.options()?;
        let subject = match self.0.take().filter(|(source, _)| *source == question.source) {
            Some((_, subject)) => subject,
            None => question.source.read(file)?,
        };
        let (source, subject) = self.0.insert((question.source, subject));
        if source.link().is_some() && subject.position().mines().is_none() && options.mines == Total::AsShown {
            // A link holds the total that was used, so one without a total shows none.
            options.mines = Total::Unknown;
        }
        let analysis = analyze(subject, &options).map_err(|error| Problem::refusal(&error))?;
        Ok(Answer::new(subject, &analysis))
    }
}

impl Question {
    fn options(&self) -> Result<Options, Problem> {
        let mut options = Options::default();
        for &(cell, symbol) in &self.set {
            options
                .set
                .push((cell, Tile::from_symbol(symbol).ok_or_else(|| Problem::refusal(&"there is no such tile"))?));
        }
        if let Some(mines) = &self.mines {
            options.mines = mines.parse().map_err(|reason| Problem::refusal(&reason))?;
        }
        options.cut = self.cut.map(|cut| Sides::matching(|side: Side| cut[side as usize]));
        (options.trust_flags, options.exploded) = (self.trust_flags, self.exploded);
        Ok(options)
    }
}

impl Source {
    fn link(&self) -> Option<&str> {
        match self {
            Self::Link { text } => Some(text),
            Self::Text { text } => link::find(text),
            Self::File { .. } => None,
        }
    }

    fn read(&self, file: &[u8]) -> Result<Subject, Problem> {
        let picture = || minefinder_picture::decode(file).map_err(|error| Problem::of_file(error.into()));
        match self {
            Self::Link { text } | Self::Text { text } => match self.link() {
                Some(link) => link::read(link).map(Subject::new),
                None => {
                    Subject::from_text(text.as_bytes(), &Default::default()).map_err(|error| Problem::of_text(&error))
                }
            },
            Self::File { frame: Some(Frame { corners, size }), .. } => {
                let size = size.map(|[width, height]| Size::new(width, height)).transpose();
                let (size, image) = (size.map_err(|error| Problem::refusal(&error))?, picture()?);
                let reading = minefinder_vision::read_within(&image, *corners, size).map_err(|_| {
                    Problem::no_board(match size {
                        Some(_) => "No cells could be read between those corners.",
                        None => "The cells between those corners could not be counted: give the columns and rows.",
                    })
                })?;
                Ok(Subject::from_reading(image, reading))
            }
            Self::File { board: board @ Some(_), .. } => {
                Subject::from_picture(picture()?, *board).map_err(Problem::of_file)
            }
            Self::File { .. } => Subject::from_bytes(file).map_err(Problem::of_file),
        }
    }
}
