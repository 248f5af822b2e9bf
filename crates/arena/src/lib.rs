//! Plays seeded Minesweeper games to measure and compare solvers.
