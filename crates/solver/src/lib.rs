//! Exact Minesweeper probabilities, certain moves and strong guesses.
