//! What is safe in a Minesweeper position or screenshot, and why.
//!
//! A [`Subject`] and some [`Options`] go into [`analyze`], and an [`Analysis`] comes out. Both ends are plain data: this
//! crate uses no file, clock or thread. Notes and verdicts are enums whose `Display` is a sentence that names no flag or
//! button, and [`Report`] is the same answer for programs.
//!
//! ```
//! use minefinder_analysis::{Lettering, Options, Subject, analyze};
//!
//! let analysis = analyze(&Subject::new("3x2\nHHH\n121".parse()?), &Options::default())?;
//! let step = &analysis.outcome?.steps[0];
//! assert_eq!(
//!     step.told(&Lettering::of([step])),
//!     "1-2-1 pattern. B is safe, and A and C are mines: \
//!      the 2 needs 2 mines among A, B and C, and the left 1 and the right 1 allow only one each."
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A picture may be misread. [`Findings::safe`] and [`Findings::mined`] hold whichever of its rivals each [`Doubt`] turns
//! out to be, wherever the board really ends and whatever total was merely assumed; the rest is [`Conditional`].

mod analysis;
mod assumption;
mod basis;
mod exploded;
mod fifty_fifty;
mod findings;
mod guess;
mod impossible;
mod lettering;
mod loss;
mod margin;
mod note;
mod options;
mod report;
mod shortcut;
mod step;
mod subject;
pub mod words;

pub use analysis::{Analysis, analyze};
pub use assumption::{Assumption, Conditional, Doubt};
pub use findings::Findings;
pub use guess::{Case, Drawback, Guess};
pub use impossible::{Clash, Fault, Impossible};
pub use lettering::Lettering;
pub use loss::{Loss, Verdict};
pub use minefinder_explain::{Coordinates, Names, Pattern, ProofKind};
pub use minefinder_generate::three_bv;
pub use note::Note;
pub use options::{Options, Total};
pub use report::{ConditionalReport, DoubtReport, LossReport, Report, StepReport};
pub use shortcut::Shortcut;
pub use step::Step;
pub use subject::{Subject, SubjectError};
