//! Prints how often, and how honestly, the cells and counters of labelled pictures are read.
//!
//! Usage: `accuracy FOLDER [--misses]`, where the folder has an `index.tsv` as docs/glyphs.md describes.

#[path = "../tests/glyphs/support.rs"]
mod support;

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};
use std::path::Path;

use minefinder_glyphs::{Counter, classify, read_counters};
use support::{Labelled, Wear};

/// The lower ends of the bands of stated probability.
const BANDS: [f32; 5] = [0.0, 0.5, 0.8, 0.95, 0.99];

#[derive(Clone, Copy, Default)]
struct Tally {
    right: usize,
    all: usize,
}

impl Tally {
    fn add(&mut self, right: bool) {
        self.right += usize::from(right);
        self.all += 1;
    }

    fn text(self) -> String {
        format!("{:.2}% of {}", 100.0 * self.right as f64 / self.all.max(1) as f64, self.all)
    }
}

#[derive(Default)]
struct Game {
    /// As taken, and worn.
    cells: [Tally; 2],
    /// Pictures in which a counter gives the total, in which none does and none is sure, and in which others are.
    counters: [usize; 3],
}

fn main() -> io::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let folder = arguments.first().ok_or_else(|| io::Error::other("usage: accuracy FOLDER [--misses]"))?;
    let (mut games, mut bands) = (BTreeMap::<String, Game>::new(), [Tally::default(); BANDS.len()]);
    let mut misses = BTreeMap::<String, (usize, f32)>::new();
    let mut miss = |what: String, probability: f32| {
        let (count, surest) = misses.entry(what).or_default();
        (*count, *surest) = (*count + 1, surest.max(probability));
    };
    for picture in Labelled::all_in(Path::new(folder)) {
        let name = picture.name.split('/').next().unwrap_or_default();
        let game = games.entry(name.to_owned()).or_default();
        for wear in Wear::ALL {
            let (image, mut looks) = (wear.image(&picture.image), HashMap::new());
            for (glyph, rect) in picture.cells().map(|(glyph, rect)| (glyph, wear.rect(rect))) {
                let look = looks.entry(image.crop(rect).pixels().to_vec());
                let (best, probability) = *look.or_insert_with(|| classify(&image, rect).best());
                game.cells[usize::from(wear != Wear::NONE)].add(best == glyph);
                bands[BANDS.partition_point(|&low| low <= probability) - 1].add(best == glyph);
                if best != glyph {
                    miss(format!("{name}: {glyph:?} as {best:?}"), probability);
                }
            }
            let counters = read_counters(&image, wear.rect(picture.board));
            let found = counters.iter().any(|counter| picture.agrees_with(counter));
            game.counters
                [if found { 0 } else { 1 + usize::from(counters.iter().any(|it| it.confidence >= Counter::SURE)) }] +=
                1;
            if !found {
                let read: Vec<_> = counters.iter().map(|counter| (counter.value, counter.total)).collect();
                let surest = counters.iter().map(|counter| counter.confidence).fold(0.0, f32::max);
                miss(format!("{}: counters {read:?}", picture.name), surest);
            }
        }
    }
    let mut out = io::stdout().lock();
    writeln!(out, "{:<20}{:<18}{:<18}counter right, unread, sure of another number", "", "cells as taken", "worn")?;
    for (name, Game { cells: [plain, worn], counters }) in games {
        writeln!(out, "{name:<20}{:<18}{:<18}{counters:?}", plain.text(), worn.text())?;
    }
    writeln!(out, "\n{:<20}cells right", "stated probability")?;
    BANDS.iter().zip(bands).try_for_each(|(low, tally)| writeln!(out, "from {low:<15}{}", tally.text()))?;
    if arguments.iter().any(|argument| argument == "--misses") {
        misses.iter().try_for_each(|(what, (count, surest))| writeln!(out, "{what}, {count}x, up to {surest:.2}"))?;
    }
    Ok(())
}
