//! File names and JSON made safe for a terminal, as [`printable`] makes other text.

use std::path::Path;

use minefinder_board::printable;
use serde_json::Value;

/// A file's name for a message. `main` escapes every error too, but must keep its line breaks.
pub fn file_name(path: impl AsRef<Path>) -> String {
    printable(&path.as_ref().to_string_lossy())
}

/// One line of JSON. `serde_json` escapes only ASCII's first 32 control characters, and terminals obey others too.
pub fn json_line(value: &Value) -> String {
    let escaped = |c: char| match c.to_string() {
        plain if printable(&plain) == plain => plain,
        _ => format!("\\u{:04x}", u32::from(c)),
    };
    value.to_string().chars().map(escaped).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_keeps_its_meaning_and_holds_no_control_character() {
        let title = Value::from("Сапер\n\u{1b}\u{7f}\u{9b}\u{202e}");
        let line = json_line(&title);
        assert_eq!(line, r#""Сапер\n\u001b\u007f\u009b\u202e""#);
        assert_eq!(serde_json::from_str::<Value>(&line).unwrap(), title);
    }
}
