//! Reads and writes Minesweeper positions and boards as people and other programs save them.
