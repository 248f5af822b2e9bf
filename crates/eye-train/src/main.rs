//! Turns generated pictures into examples for the eye's networks, which `learn/` trains on them.

mod board;
mod line;
mod pictures;
mod score;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::{fs, iter, thread};

use anyhow::{Context, Result};
use clap::{Parser, Subcommand};
use minefinder_glyphs::training::{Network, Tensor};
use minefinder_scenes::{Dice, Fonts};

/// A network's input, and what it should learn from it.
struct Example {
    input: Tensor,
    target: Tensor,
}

/// Writes examples to standard output until that is closed. An example is its input and then its target, each as four
/// 32-bit lengths (count, height, width, depth) and that many 32-bit floats, all little-endian.
#[derive(Parser)]
struct Options {
    #[command(subcommand)]
    subject: Subject,
    /// The seed of the pictures
    #[arg(long, default_value_t = 1, global = true)]
    seed: u64,
    /// The folder that holds the fonts
    #[arg(long, default_value = "/usr/share/fonts", global = true)]
    fonts: PathBuf,
}

#[derive(Subcommand)]
enum Subject {
    /// Examples for the network that finds a board's lattice
    Locate,
    /// Examples for the network that describes a cell
    Cells,
    /// Examples for the network that weighs each cell against the rest of its board
    Context {
        /// The cell network's weights
        cells: PathBuf,
    },
    /// Examples for the network that reads counters
    Lines,
    /// Write no examples, but whole pictures with their positions, to look at or to score
    Pictures(pictures::Options),
    /// Write no examples, but score the eye on labelled pictures
    Score(score::Options),
}

fn main() -> Result<()> {
    let options = Options::parse();
    let fonts =
        if matches!(options.subject, Subject::Score(_)) { Fonts::default() } else { Fonts::load(&options.fonts)? };
    let (fonts, dice) = (&fonts, &mut Dice::new(options.seed));
    match options.subject {
        Subject::Locate => stream(|| board::locate(fonts, dice)),
        Subject::Cells => stream(|| board::cells(fonts, dice)),
        Subject::Context { cells } => {
            let bytes = fs::read(&cells).with_context(|| format!("cannot read {}", cells.display()))?;
            let network = Network::from_bytes(&bytes).with_context(|| format!("{} is no network", cells.display()))?;
            stream(|| board::context(fonts, &network, dice))
        }
        Subject::Lines => stream(|| line::example(fonts, dice)),
        Subject::Pictures(pictures) => pictures::write(&pictures, fonts, dice),
        Subject::Score(score) => score::score(&score, options.seed),
    }
}

fn stream(example: impl FnMut() -> Example) -> Result<()> {
    // A pipe holds less than a batch, so without a queue the drawing and the learning would take turns.
    let (queue, examples) = mpsc::sync_channel(128);
    let writer = thread::spawn(move || write(examples));
    iter::repeat_with(example).try_for_each(|example| queue.send(example)).ok();
    match writer.join().expect("the writer does not panic") {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

fn write(examples: mpsc::Receiver<Example>) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    for Tensor { count, height, width, depth, values } in examples.iter().flat_map(|it| [it.input, it.target]) {
        let lengths = [count, height, width, depth].map(|length| (length as u32).to_le_bytes());
        let words: Vec<[u8; 4]> = lengths.into_iter().chain(values.into_iter().map(f32::to_le_bytes)).collect();
        output.write_all(words.as_flattened())?;
    }
    Ok(())
}
