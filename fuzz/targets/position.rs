//! Position text in any form. What is read must read back the same, and its proofs must match the solver.
#![no_main]

use minefinder_board::{Cell, Position};
use minefinder_explain::{conflict, proofs};
use minefinder_formats::{Options, parse_position};
use minefinder_solver::{SolveError, Solver};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let strict = str::from_utf8(bytes).ok().and_then(|text| text.parse::<Position>().ok());
    let typed = parse_position(bytes, &Options::default()).ok().map(|parsed| parsed.position);
    for position in strict.into_iter().chain(typed) {
        let text = position.to_string();
        assert_eq!(text.parse().as_ref(), Ok(&position));
        assert_eq!(parse_position(text.as_bytes(), &Options::default()), Ok(position.clone().into()));
        if position.size().area() <= 100 {
            explain(&position);
        }
    }
});

fn explain(position: &Position) {
    let certain = Solver::default().certain(position);
    assert_eq!(conflict(position).is_some(), matches!(certain, Err(SolveError::Conflict { .. })));
    let mut safe: Vec<Cell> = proofs(position).into_iter().flat_map(|proof| proof.safe).collect();
    safe.sort();
    assert_eq!(safe, certain.unwrap_or_default().safe);
}
