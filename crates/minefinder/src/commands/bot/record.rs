//! `--record`: a log of a run, and the frames that led up to each trouble.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Context;
use minefinder_board::printable;
use minefinder_bot::{Event, Outcome};
use minefinder_pixels::Image;

use crate::escape::file_name;
use crate::picture;

const FRAMES_KEPT: usize = 12;

pub struct Recorder {
    folder: PathBuf,
    log: File,
    began: Instant,
    frames: usize,
    /// Saving every frame would slow the bot enough to hide a fault of timing.
    unsaved: VecDeque<(usize, Image)>,
}

impl Recorder {
    pub fn create(folder: &Path) -> anyhow::Result<Self> {
        let log = fs::create_dir_all(folder).and_then(|()| File::create(folder.join("log.txt")));
        let log = log.with_context(|| format!("cannot record in {}", file_name(folder)))?;
        Ok(Self { folder: folder.to_owned(), log, began: Instant::now(), frames: 0, unsaved: VecDeque::new() })
    }

    pub fn note(&mut self, event: &Event) -> anyhow::Result<()> {
        let entry = match event {
            Event::Looked { frame, reading } => {
                self.frames += 1;
                if self.unsaved.len() == FRAMES_KEPT {
                    self.unsaved.pop_front();
                }
                self.unsaved.push_back((self.frames, frame.clone()));
                let reading = reading.as_ref().map_or_else(Clone::clone, ToString::to_string);
                format!("frame {}: {}", self.frames, reading.trim_end())
            }
            Event::Started(_) => "a game begins".to_owned(),
            Event::Decided { open, risk, .. } => {
                let cells: Vec<String> = open.iter().map(ToString::to_string).collect();
                format!("{} {}", if risk.is_some() { "guesses" } else { "opens" }, cells.join(" "))
            }
            Event::Notice(text) => printable(text),
            Event::Finished(game) => format!("{}: {}", game.board(), game.outcome),
            _ => return Ok(()),
        };
        let line = format!("{:.3} {entry}\n", self.began.elapsed().as_secs_f64());
        self.log.write_all(line.as_bytes()).context("cannot write the record")?;
        match event {
            Event::Finished(game) if matches!(game.outcome, Outcome::Won | Outcome::LostOnGuess) => Ok(()),
            Event::Finished(_) | Event::Notice(_) => self.save_frames(),
            _ => Ok(()),
        }
    }

    pub fn save_frames(&mut self) -> anyhow::Result<()> {
        let mut frames = self.unsaved.drain(..);
        frames.try_for_each(|(number, frame)| picture::save_png(&frame, &self.folder.join(format!("{number}.png"))))
    }
}
