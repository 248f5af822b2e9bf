//! The native half of the Python package. It speaks in bytes, tuples and JSON; `python/minefinder` makes arrays and
//! objects of those.
#![cfg(feature = "extension")]

mod error;
mod game;
mod solve;
mod source;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::error::{Error, ImpossiblePosition};
    #[pymodule_export]
    use crate::game::{Game, deal};
    #[pymodule_export]
    use crate::solve::{analyze, decide, odds};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MAX_FILE_BYTES: u64 = minefinder_picture::MAX_BYTES;
}
