//! `--record`: a log of a run, what the judge was told at each turn, and the frames that led up to each trouble.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::thread::{self, JoinHandle};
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
    turns: File,
    began: Instant,
    frames: usize,
    /// Saving every frame would slow the bot enough to hide a fault of timing.
    unsaved: VecDeque<(usize, Image)>,
    saving: Option<JoinHandle<anyhow::Result<()>>>,
}

impl Recorder {
    pub fn create(folder: &Path) -> anyhow::Result<Self> {
        let create = |name| {
            let file = fs::create_dir_all(folder).and_then(|()| File::create(folder.join(name)));
            file.with_context(|| format!("cannot record in {}", file_name(folder)))
        };
        let (log, turns) = (create("log.txt")?, create("turns.jsonl")?);
        Ok(Self {
            folder: folder.to_owned(),
            log,
            turns,
            began: Instant::now(),
            frames: 0,
            unsaved: VecDeque::new(),
            saving: None,
        })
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
            Event::Judged(ruling) => {
                let line = serde_json::to_string(ruling)? + "\n";
                return self.turns.write_all(line.as_bytes()).context("cannot write the record");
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
            Event::Finished(_) | Event::Notice(_) => {
                self.save_frames();
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// Saves the last frames, and waits until all are written.
    pub fn finish(mut self) -> anyhow::Result<()> {
        self.save_frames();
        wait_for(self.saving)
    }

    /// On a thread, since the game does not stand still for it.
    fn save_frames(&mut self) {
        let (earlier, frames, folder) = (self.saving.take(), std::mem::take(&mut self.unsaved), self.folder.clone());
        self.saving = Some(thread::spawn(move || {
            wait_for(earlier)?;
            frames
                .iter()
                .try_for_each(|(number, frame)| picture::save_png(frame, &folder.join(format!("{number}.png"))))
        }));
    }
}

fn wait_for(saving: Option<JoinHandle<anyhow::Result<()>>>) -> anyhow::Result<()> {
    saving.map_or(Ok(()), |thread| thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
}
