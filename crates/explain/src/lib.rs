//! Plain-word proofs of why a Minesweeper cell is safe or mined.
