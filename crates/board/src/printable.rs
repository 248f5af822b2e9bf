/// Text from outside (a window title, a file name) made safe for a terminal: control characters, and those that
/// reverse the direction of writing, become visible escapes.
///
/// ```
/// assert_eq!(minefinder_board::printable("Сапер\u{1b}[2J"), r"Сапер\u{1b}[2J");
/// ```
pub fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}') {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe
}
