//! Whole generated pictures, each with its true position beside it.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use minefinder_picture::encode_png;
use minefinder_scenes::{Dice, Fonts, Plan, Scene, Subject};

#[derive(Args)]
pub struct Options {
    kind: Kind,
    /// The folder to write them in
    folder: PathBuf,
    /// How many to write
    #[arg(long, default_value_t = 100)]
    count: usize,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Screenshots of whole boards
    Screenshots,
    /// Photographs of whole boards
    Photos,
    /// Whole boards under pens, pointers and dialogs
    Marked,
    /// Grids that are no Minesweeper, which have no position
    Decoys,
    /// The mixture that the networks learn from, crops included
    Any,
}

pub fn write(options: &Options, fonts: &Fonts, dice: &mut Dice) -> Result<()> {
    let Options { kind, folder, count } = options;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
    for index in 0..*count {
        let size = *dice.pick(&[[9, 9], [9, 9], [16, 16], [30, 16], [10, 8], [12, 18]]);
        let pitch = dice.scale(if *kind == Kind::Photos { 24.0 } else { 14.0 }, 48.0).round();
        let whole = Plan { worn: true, ..Plan::whole(size, 4, pitch) };
        let plan = match kind {
            Kind::Screenshots => whole,
            Kind::Photos => Plan { photo: true, ..whole },
            Kind::Marked => Plan { marked: true, covered: dice.chance(0.3), ..whole },
            Kind::Decoys => Plan { subject: Subject::Decoy, ..whole },
            Kind::Any => Plan::any(size.map(|length| length + 4), pitch, 0.0, dice),
        };
        let (scene, path) = (Scene::new(&plan, fonts, dice), folder.join(format!("{index:04}.png")));
        fs::write(&path, encode_png(&scene.image)?).with_context(|| format!("cannot write {}", path.display()))?;
        if let Some(mut position) = scene.position() {
            // The counter may be out of sight, but a total that is read must be this one.
            position.set_mines(
                scene.game.as_ref().filter(|game| game.size() == position.size()).and_then(|game| game.mines()),
            );
            fs::write(path.with_extension("txt"), format!("{position}\n"))?;
        }
    }
    Ok(())
}
