//! The eye against pictures whose right reading is known.

mod generated;
mod illustrated;
mod shared;
#[allow(dead_code, reason = "shared with the scoring program and the benchmark")]
mod support;
mod tracker;
