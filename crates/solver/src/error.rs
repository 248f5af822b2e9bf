use minefinder_board::Cell;

/// Why no layout of mines fits a position.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The numbers contradict each other, whatever the mine total.
    #[error("no layout of mines fits the numbers around {cell}")]
    Conflict {
        /// An open cell that takes part in the contradiction.
        cell: Cell,
    },
    /// The numbers agree with each other, but not with the mine total.
    #[error("a total of {mines} does not fit: {}", totals_that_fit(*.mines, *.fewest, *.most))]
    MineTotal {
        /// The total that was given.
        mines: usize,
        /// No smaller total fits.
        fewest: usize,
        /// No larger total fits.
        most: usize,
    },
}

fn totals_that_fit(mines: usize, fewest: usize, most: usize) -> String {
    if fewest == most {
        format!("the position holds exactly {most} mine{}", if most == 1 { "" } else { "s" })
    } else if (fewest..=most).contains(&mines) {
        format!("the position holds from {fewest} to {most} mines, but never {mines}")
    } else {
        format!("the position holds from {fewest} to {most} mines")
    }
}
