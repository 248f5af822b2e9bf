//! Names the digits, marks and counters of any Minesweeper by their shape.
