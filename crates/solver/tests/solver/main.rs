//! The solver against brute force, exhaustive play and other solvers' answers.

mod brute;
mod counting;
mod guessing;
mod shared;
mod small;
mod tangles;
