//! Scores the eye on labelled pictures, on generated screenshots and on generated decoys.
//!
//! ```text
//! cargo run --release -p minefinder-vision --example score -- pictures FOLDER --variants
//! cargo run --release -p minefinder-vision --example score -- generated 0 800
//! ```

#[path = "../tests/eye/support/mod.rs"]
mod support;

use std::collections::BTreeMap;
use std::path::PathBuf;

use clap::Parser;
use minefinder_board::{Position, Rng};
use minefinder_pixels::Image;
use minefinder_vision::{Reading, read};
use support::decoy::Decoy;
use support::files::{VARIANTS, labelled, to_rgb};
use support::live::follow;
use support::screenshot::{Screenshot, Setting};
use support::verdict::{Grade, Verdict};

#[derive(Parser)]
struct Args {
    #[command(subcommand)]
    source: Source,
    /// Saves each picture that is not read exactly in this folder.
    #[arg(long, global = true)]
    save: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Source {
    /// Every picture under a folder that has position text beside it.
    Pictures {
        folder: PathBuf,
        /// Also rescaled and compressed.
        #[arg(long)]
        variants: bool,
    },
    /// The labelled pictures under a folder that show a whole board, each in every setting of the generator.
    Staged { folder: PathBuf, seed: u64 },
    /// Generated screenshots, from seed FIRST.
    Generated { first: u64, count: u64 },
    /// Whole games in generated skins, through the tracker, from seed FIRST.
    Live { first: u64, count: u64 },
    /// Generated pictures with no board, from seed FIRST.
    Decoys { first: u64, count: u64 },
}

#[derive(Default)]
struct Tally {
    grades: [usize; 4],
    doubting: usize,
    totals_right: usize,
    totals_wrong: usize,
}

struct Report {
    rows: BTreeMap<String, Tally>,
    save: Option<PathBuf>,
}

impl Report {
    fn add(&mut self, rows: &[String], verdict: &Verdict, reading: Option<&Reading>, truth: &Position) {
        let mines = reading.and_then(|reading| reading.position.mines()).filter(|_| truth.mines().is_some());
        for row in rows {
            let tally = self.rows.entry(row.clone()).or_default();
            tally.grades[verdict.grade as usize] += 1;
            tally.doubting += usize::from(reading.is_some_and(|reading| !reading.doubtful.is_empty()));
            tally.totals_right += usize::from(mines.is_some() && mines == truth.mines());
            tally.totals_wrong += usize::from(mines.is_some() && mines != truth.mines());
        }
    }

    fn add_shot(&mut self, name: &str, shot: &Screenshot, rows: &[String]) {
        let reading = read(&shot.image).ok();
        let verdict = Verdict::by_place(reading.as_ref(), shot);
        self.show(name, &shot.image, &verdict);
        self.add(rows, &verdict, reading.as_ref(), &shot.truth);
    }

    fn show(&self, name: &str, image: &Image, verdict: &Verdict) {
        if verdict.grade == Grade::Exact {
            return;
        }
        let some = &verdict.faults[..verdict.faults.len().min(5)];
        println!("{name}: {:?} [{}] {}", verdict.grade, verdict.faults.len(), some.join(", "));
        if let Some(folder) = &self.save {
            let file = name.replace(|sign: char| !sign.is_alphanumeric(), "-") + ".png";
            to_rgb(image).save(folder.join(file)).unwrap();
        }
    }
}

fn main() {
    let Args { source, save } = Args::parse();
    let mut report = Report { rows: BTreeMap::new(), save };
    match source {
        Source::Pictures { folder, variants } => {
            for (name, original, label) in labelled(&folder) {
                for (variant, change) in &VARIANTS[..if variants { VARIANTS.len() } else { 1 }] {
                    let image = change(&original);
                    let reading = read(&image).ok();
                    let verdict = Verdict::by_label(reading.as_ref(), &label);
                    report.show(&format!("{name} {variant}"), &image, &verdict);
                    report.add(&[variant.to_string(), "all".into()], &verdict, reading.as_ref(), &label);
                }
            }
        }
        Source::Staged { folder, seed } => {
            let rng = &mut Rng::new(seed);
            for (name, image, truth) in labelled(&folder) {
                // The label says what the cells hold, but only a reading says where they are.
                let reading = read(&image).ok().filter(|reading| reading.grid.size() == truth.size());
                let Some(Reading { grid, .. }) = reading else { continue };
                let cells = truth.size().cells().map(|cell| grid.cell_rect(cell)).collect();
                let plain = Screenshot { image, truth, cells, covers: Vec::new() };
                for &setting in &Setting::ALL[1..] {
                    let shot = plain.clone().put_in(setting, rng.below(plain.cells.len()), rng);
                    report.add_shot(&format!("{name} {setting:?}"), &shot, &[format!("{setting:?}"), "all".into()]);
                }
            }
        }
        Source::Generated { first, count } => {
            for seed in first..first + count {
                let (family, setting) = Screenshot::kind(seed);
                let rows = [format!("skin {family:?}"), format!("setting {setting:?}"), "all".into()];
                report.add_shot(&format!("{seed} {family:?} {setting:?}"), &Screenshot::new(seed), &rows);
            }
        }
        Source::Live { first, count } => {
            let faults = (first..first + count).filter_map(|seed| follow(seed).err());
            let verdict = Verdict { grade: Grade::Misread, faults: Vec::new() };
            let failed = faults.map(|(fault, frame)| report.show(&fault, &frame, &verdict)).count();
            return println!("{failed} of {count} skins had a frame that was misread");
        }
        Source::Decoys { first, count } => {
            let mut taken = 0;
            for (seed, decoy) in (first..first + count).zip(Decoy::ALL.iter().cycle()) {
                let image = decoy.draw(&mut Rng::new(seed));
                if let Ok(reading) = read(&image) {
                    let verdict = Verdict { grade: Grade::Misread, faults: vec![reading.position.size().to_string()] };
                    report.show(&format!("{seed} {decoy:?}"), &image, &verdict);
                    taken += 1;
                }
            }
            return println!("{taken} of {count} decoys were taken for a board");
        }
    }
    println!("{:18} exact warned no-board misread | with-doubts | total-right total-wrong", "");
    for (row, Tally { grades: [exact, warned, missed, misread], doubting, totals_right, totals_wrong }) in report.rows {
        println!(
            "{row:18} {exact:5} {warned:6} {missed:8} {misread:7} | {doubting:11} | {totals_right:11} {totals_wrong:11}"
        );
    }
}
