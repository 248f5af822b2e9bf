//! Draws Minesweeper games into pixels.
