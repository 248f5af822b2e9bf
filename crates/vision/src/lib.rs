//! Finds and reads a Minesweeper board in a picture.
