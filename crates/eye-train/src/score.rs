//! Scores the eye on pictures whose true positions are known.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use minefinder_board::{Position, Tile};
use minefinder_scenes::files::{self, Variant};
use minefinder_scenes::verdict::{Grade, Verdict};
use minefinder_vision::{Reading, read};

/// The upper ends of the ranges of stated chance in the table of reliability. The first holds the cells not doubted.
const CHANCES: [f32; 5] = [0.0, 0.1, 0.2, 0.35, 1.0];

#[derive(Args)]
pub struct Options {
    /// Folders of pictures, each with its position in a .txt file, or with none if it shows no board
    #[arg(required = true)]
    folders: Vec<PathBuf>,
    /// Score each picture rescaled, compressed and in grey instead
    #[arg(long)]
    worn: bool,
    /// Score a simulated photograph of each picture instead
    #[arg(long, conflicts_with = "worn")]
    photographed: bool,
    /// List the faults of each picture that is not exact
    #[arg(long)]
    faults: bool,
}

#[derive(Default)]
struct Tally {
    grades: [usize; 4],
    doubting: usize,
    /// The totals that were right, wrong, and left out though the label has one.
    totals: [usize; 3],
    /// The pictures with no board, and those of them in which a whole one was read.
    decoys: [usize; 2],
}

/// The cells in one range of chances: how many, the sum of their chances, and how many were wrong.
#[derive(Clone, Copy, Default)]
struct Bin(usize, f32, usize);

pub fn score(options: &Options, seed: u64) -> Result<()> {
    let (mut rows, mut bins) = (BTreeMap::<String, Tally>::new(), [Bin::default(); CHANCES.len()]);
    for folder in &options.folders {
        for (path, seed) in files::pictures(folder)?.into_iter().zip(seed << 32..) {
            let (picture, label) = (files::load(&path)?, files::label(&path)?);
            let alone = [if options.photographed { Variant::Photographed(seed) } else { Variant::AsIs }];
            for &variant in if options.worn { &Variant::WORN[..] } else { &alone } {
                let (reading, name) = (
                    read(&variant.of(&picture)).ok(),
                    if options.worn { format!(" {variant:?}") } else { String::new() },
                );
                let tally = rows.entry(format!("{}{name}", folder.display())).or_default();
                let Some(truth) = &label else {
                    tally.decoys[0] += 1;
                    tally.decoys[1] += usize::from(reading.as_ref().is_some_and(Reading::is_whole));
                    continue;
                };
                let verdict =
                    reading.as_ref().map_or(Verdict::NO_BOARD, |it| Verdict::new(&it.position, &it.doubtful, truth));
                tally.add(&verdict, reading.as_ref(), truth);
                reading.iter().for_each(|reading| add_cells(&mut bins, reading, &verdict));
                let is_miscounted =
                    reading.as_ref().and_then(|it| it.position.mines().zip(truth.mines())).is_some_and(|(a, b)| a != b);
                if options.faults && (verdict.grade != Grade::Exact || is_miscounted) {
                    println!(
                        "{}{name}: {:?} {}",
                        path.display(),
                        verdict.grade,
                        faults(&verdict, reading.as_ref(), truth)
                    );
                }
            }
        }
    }
    println!("exact warned no-board misread | doubting | totals: right wrong none | decoys taken");
    for (
        name,
        Tally {
            grades: [exact, warned, missed, misread],
            doubting,
            totals: [right, wrong, none],
            decoys: [decoys, taken],
        },
    ) in rows
    {
        println!(
            "{exact:5} {warned:6} {missed:8} {misread:7} | {doubting:8} | {right:13} {wrong:5} {none:4} | {decoys:6} {taken:5} | {name}"
        );
    }
    println!("\nchance up to  cells  stated   wrong");
    for (limit, Bin(cells, stated, wrong)) in CHANCES.into_iter().zip(bins) {
        let [stated, wrong] = [stated, wrong as f32].map(|sum| 100.0 * sum / cells.max(1) as f32);
        println!("{limit:12.2} {cells:6} {stated:6.1}% {wrong:6.2}%");
    }
    Ok(())
}

impl Tally {
    fn add(&mut self, verdict: &Verdict, reading: Option<&Reading>, truth: &Position) {
        self.grades[verdict.grade as usize] += 1;
        self.doubting += usize::from(reading.is_some_and(|reading| !reading.doubtful.is_empty()));
        if let Some(mines) = truth.mines() {
            self.totals
                [reading.and_then(|reading| reading.position.mines()).map_or(2, |read| usize::from(read != mines))] +=
                1;
        }
    }
}

fn add_cells(bins: &mut [Bin], reading: &Reading, verdict: &Verdict) {
    for (cell, _) in reading.position.iter().filter(|&(_, tile)| tile != Tile::Unseen) {
        let chance = reading.doubts.iter().find(|doubt| doubt.cell == cell).map_or(0.0, |doubt| doubt.chance);
        let Bin(cells, stated, wrong) = &mut bins[CHANCES.partition_point(|&limit| limit < chance)];
        (*cells, *stated) = (*cells + 1, *stated + chance);
        *wrong += usize::from(verdict.faults.iter().any(|&(at, tile)| at == cell && tile != Some(Tile::Unseen)));
    }
}

/// The reading's size and total beside the true ones, and how often each tile was taken for each other.
fn faults(verdict: &Verdict, reading: Option<&Reading>, truth: &Position) -> String {
    let Some(Reading { position, doubtful, .. }) = reading else { return String::new() };
    let mut counts = BTreeMap::<String, (usize, String)>::new();
    for &(cell, tile) in &verdict.faults {
        let mark = if doubtful.contains(&cell) { " doubted" } else { "" };
        counts
            .entry(format!("{} as {}{mark}", tile.map_or('_', Tile::symbol), position[cell].symbol()))
            .or_insert((0, cell.to_string()))
            .0 += 1;
    }
    let counts: Vec<String> =
        counts.into_iter().map(|(fault, (count, first))| format!("{fault} x{count} {first}")).collect();
    let title = |position: &Position| {
        format!("{}{}", position.size(), position.mines().map_or(String::new(), |mines| format!("x{mines}")))
    };
    format!("{} for {}; {}", title(position), title(truth), counts.join(", "))
}
