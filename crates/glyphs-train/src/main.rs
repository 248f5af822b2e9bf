//! Trains the networks of `minefinder-glyphs` on pictures that it draws itself.

mod cell;
mod dice;
mod draw;
mod learn;
mod line;

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::{Parser, ValueEnum};
use image::{Rgb, RgbImage};
use minefinder_glyphs::training::{DEPTH, Network, Tensor};

use crate::dice::Dice;
use crate::draw::fonts::Fonts;
use crate::learn::Example;

#[derive(Clone, Copy, ValueEnum)]
enum Subject {
    /// The network that names a cell
    Cells,
    /// The same network, with more of the cells that are hard to learn
    HardCells,
    /// The network that reads counters
    Lines,
}

/// Trains a network on generated pictures and writes its weights.
#[derive(Parser)]
#[command(after_help = "Example:\n  minefinder-glyphs-train cells crates/glyphs/weights/cells.bin")]
struct Options {
    subject: Subject,
    /// The file to write
    output: PathBuf,
    /// How many pictures to learn from
    #[arg(long, default_value_t = 2_000_000)]
    examples: usize,
    /// The seed of the pictures and of the first weights
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Go on from these weights, not from random ones
    #[arg(long)]
    from: Option<PathBuf>,
    /// The folder that holds the fonts
    #[arg(long, default_value = "/usr/share/fonts")]
    fonts: PathBuf,
    /// Do not train: write a PNG of some pictures as the network sees them
    #[arg(long)]
    sheet: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let fonts = Fonts::load(&options.fonts)?;
    let mut dice = Dice::new(options.seed);
    let (plan, heads, example): (&[_], &[_], fn(&Fonts, &mut Dice) -> Example) = match options.subject {
        Subject::Cells => (&cell::PLAN, &cell::HEADS, |fonts, dice| cell::Cell::any(fonts, dice).example()),
        Subject::HardCells => (&cell::PLAN, &cell::HEADS, |fonts, dice| cell::Cell::hard(fonts, dice).example()),
        Subject::Lines => (&line::PLAN, &line::HEADS, line::example),
    };
    let cannot_write = || format!("cannot write {}", options.output.display());
    if options.sheet {
        return sheet(|| example(&fonts, &mut dice).input).save(&options.output).with_context(cannot_write);
    }
    let mut network = learn::untrained(DEPTH, plan, &mut dice);
    if let Some(path) = &options.from {
        network = load(path, &network).with_context(|| format!("cannot go on from {}", path.display()))?;
    }
    learn::train(&mut network, heads, options.examples, || example(&fonts, &mut dice));
    fs::write(&options.output, network.to_bytes()).with_context(cannot_write)
}

/// Reads weights for a network of the same shape as `like`.
fn load(path: &Path, like: &Network) -> Result<Network> {
    let shape = |network: &Network| -> Vec<_> {
        network.0.iter().map(|layer| (layer.down, layer.across, layer.weights.len())).collect()
    };
    let network = Network::from_bytes(&fs::read(path)?).filter(|network| shape(network) == shape(like));
    network.context("these are not weights of this network")
}

/// Fills a picture with inputs, each showing its difference from its ground.
fn sheet(mut input: impl FnMut() -> Tensor) -> RgbImage {
    const SIDE: usize = 600;
    let mut sheet = RgbImage::new(SIDE as u32, SIDE as u32);
    let Tensor { width, height, .. } = input();
    for top in (0..SIDE - height).step_by(height + 2) {
        for left in (0..SIDE - width).step_by(width + 2) {
            for (index, pixel) in input().values.chunks(DEPTH).enumerate() {
                let colour = Rgb([0, 1, 2].map(|channel| (128.0 + 90.0 * pixel[channel]) as u8));
                sheet.put_pixel((left + index % width) as u32, (top + index / width) as u32, colour);
            }
        }
    }
    sheet
}
