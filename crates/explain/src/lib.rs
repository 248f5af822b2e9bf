//! Why a Minesweeper cell is safe or mined, in plain words.
//!
//! [`proofs`] settles every certain cell by the simplest argument found, [`hint`] gives the next step alone, and
//! [`conflict`] names a few numbers that make a position impossible. Flags are the player's opinion: no proof rests on
//! one, but a proof is counted as easier if the mines that it builds on are already flagged. A step that players
//! know by name carries its [`Pattern`], and a [`Sentence`] can call its cells by letters as well as by coordinates.
//!
//! ```
//! use minefinder_board::Position;
//!
//! let position: Position = "3x2\nHHH\n111".parse()?;
//! let step = minefinder_explain::hint(&position).unwrap();
//! assert_eq!(
//!     step.to_string(),
//!     "(2, 0) is safe: the 1 at (0, 1) has a mine in (0, 0) or (1, 0), and that fills the 1 at (1, 1)."
//! );
//! # Ok::<(), minefinder_board::BoardError>(())
//! ```

mod conflict;
mod knowledge;
mod oracle;
mod order;
mod pattern;
mod proof;
mod prover;
mod rules;
mod sentence;
mod words;

pub use conflict::{Conflict, conflict};
pub use pattern::Pattern;
pub use proof::{Proof, ProofKind};
pub use prover::{hint, proofs};
pub use sentence::{Coordinates, Names, Sentence};
pub use words::list_cells;
