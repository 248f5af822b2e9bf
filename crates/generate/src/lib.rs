//! Deals Minesweeper boards that need no guess.
