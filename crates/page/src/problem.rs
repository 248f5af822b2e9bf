//! Why a request got no answer.

use std::fmt::Display;

use minefinder_analysis::SubjectError;
use minefinder_formats::FormatError;
use minefinder_picture::PictureError;
use minefinder_review::ReplayError;
use serde::Serialize;

#[derive(Debug, Serialize)]
pub struct Problem {
    kind: Kind,
    text: String,
}

/// Decides the way forward that the page offers.
#[derive(Debug, Serialize)]
#[serde(rename_all = "camelCase")]
enum Kind {
    /// A file, text or link is of no use.
    Input,
    /// A picture is sound, so its corners can be marked.
    NoBoard,
    /// A setting is out of range, or a replay is of no use.
    Refusal,
}

impl Problem {
    pub fn input(text: String) -> Self {
        Self { kind: Kind::Input, text }
    }

    pub fn no_board(text: &str) -> Self {
        Self { kind: Kind::NoBoard, text: text.to_owned() }
    }

    pub fn refusal(reason: &dyn Display) -> Self {
        Self { kind: Kind::Refusal, text: format!("That is not possible: {reason}.") }
    }

    pub fn of_text(error: &FormatError) -> Self {
        Self::input(format!("That text holds no position: {error}."))
    }

    pub fn of_replay(error: &ReplayError) -> Self {
        Self { kind: Kind::Refusal, text: format!("This file cannot be reviewed: {error}.") }
    }

    pub fn of_file(error: SubjectError) -> Self {
        Self::input(match error {
            SubjectError::Eye(_) => return Self::no_board("No Minesweeper board was found in this picture."),
            SubjectError::Picture(PictureError::Unknown) => {
                "This file is neither a position nor a PNG, JPEG, BMP, GIF or WebP picture.".to_owned()
            }
            SubjectError::Picture(error @ PictureError::TooLarge { .. }) => {
                format!("This picture is too large: {error}. Crop it to the board first.")
            }
            SubjectError::Picture(error @ PictureError::Damaged { .. }) => {
                format!("This picture {error}: it is damaged.")
            }
            SubjectError::Picture(error) => format!("This file is {error}."),
            other => format!("This file is no picture, and holds no position: {other}."),
        })
    }
}
