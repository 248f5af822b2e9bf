//! Plays a Minesweeper window by its pixels.
