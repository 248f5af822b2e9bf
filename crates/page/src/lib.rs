//! MineFinder's libraries as the WebAssembly module of its web page.
//!
//! The page sends a request as JSON, with a file's bytes if it is about one, and gets JSON back: all that it has to draw
//! and say, so that no rule of the game is written twice. `page/src/engine/protocol.ts` has the same shapes in
//! TypeScript. This crate serves that page alone: nothing in it is a stable interface.

mod answer;
mod exports;
mod game;
mod link;
mod problem;
mod question;
mod review;
mod shelf;
mod wording;

use minefinder_board::Cell;
use serde::{Deserialize, Serialize};

use crate::answer::Answer;
use crate::problem::Problem;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Ask(question::Question),
    /// About the page's own game. It holds the position only, so that a hint cannot see the mines.
    Advise {
        link: String,
        exploded: Option<Cell>,
    },
    Play(game::Request),
    /// The page's finished game, as the bytes of an EVF file.
    Replay(()),
    /// About the replay that comes with it.
    Review {
        name: String,
    },
}

/// What lasts from one request to the next: the last picture read, and the game.
#[derive(Default)]
pub struct Engine {
    reader: question::Reader,
    table: game::Table,
}

impl Engine {
    /// Answers with `{"Ok": ...}`, or with `{"Err": ...}` and a sentence.
    pub fn respond(&mut self, request: &[u8], file: &[u8]) -> String {
        match serde_json::from_slice(request) {
            Ok(Request::Ask(question)) => reply(self.reader.answer(question, file)),
            Ok(Request::Advise { link, exploded }) => reply(Answer::advising(&link, exploded)),
            Ok(Request::Play(request)) => reply(self.table.respond(request)),
            Ok(Request::Replay(())) => reply(self.table.replay()),
            Ok(Request::Review { name }) => reply(review::Reviewed::of(file, &name)),
            Err(error) => reply::<()>(Err(Problem::refusal(&error))),
        }
    }
}

fn reply<T: Serialize>(outcome: Result<T, Problem>) -> String {
    serde_json::to_string(&outcome).expect("a reply is plain data")
}
