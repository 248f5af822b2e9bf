//! Minesweeper's cells, positions, rules and dealing.
/// x
pub fn printable(text: &str) -> String {
    text.into()
}
