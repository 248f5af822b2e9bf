use std::fmt;
use std::str::FromStr;

/// A key with the modifiers held for it, written like `F2`, `n` or `Ctrl+R`.
///
/// ```
/// use minefinder_desktop::{Key, KeyCode};
///
/// let key: Key = "ctrl+R".parse()?;
/// assert_eq!((key.ctrl, key.shift, key.code), (true, false, KeyCode::Char('r')));
/// # Ok::<(), minefinder_desktop::UnknownKey>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    /// The key itself.
    pub code: KeyCode,
    /// Whether Ctrl is held.
    pub ctrl: bool,
    /// Whether Alt is held.
    pub alt: bool,
    /// Whether Shift is held.
    pub shift: bool,
}

/// A key on the keyboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyCode {
    /// The key of a lower-case ASCII letter, a digit or, for `' '`, the space bar.
    Char(char),
    /// F1 to F12.
    Function(u8),
    /// Return.
    Enter,
    /// Escape.
    Escape,
    /// Tab.
    Tab,
    /// Home.
    Home,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
}

const NAMES: [(&str, KeyCode); 11] = [
    ("Enter", KeyCode::Enter),
    ("Return", KeyCode::Enter),
    ("Escape", KeyCode::Escape),
    ("Esc", KeyCode::Escape),
    ("Space", KeyCode::Char(' ')),
    ("Tab", KeyCode::Tab),
    ("Home", KeyCode::Home),
    ("Up", KeyCode::Up),
    ("Down", KeyCode::Down),
    ("Left", KeyCode::Left),
    ("Right", KeyCode::Right),
];

/// Text that names no [`Key`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not a key: write a letter, a digit, F1 to F12, Enter, Escape, Space, Tab, Home, Up, Down, Left or \
     Right, after any of Ctrl+, Alt+ and Shift+"
)]
pub struct UnknownKey(String);

impl Key {
    /// The key with no modifier.
    pub const fn plain(code: KeyCode) -> Self {
        Self { code, ctrl: false, alt: false, shift: false }
    }
}

impl KeyCode {
    fn named(name: &str) -> Option<Self> {
        match *name.as_bytes() {
            [single] if single.is_ascii_alphanumeric() => Some(Self::Char(single.to_ascii_lowercase().into())),
            [b'f' | b'F', b'1'..=b'9', ..] => name[1..].parse().ok().filter(|&number| number <= 12).map(Self::Function),
            _ => NAMES.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, code)| code),
        }
    }
}

impl FromStr for Key {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        let unknown = || UnknownKey(text.to_owned());
        let mut parts = text.rsplit('+').map(str::trim);
        let mut key = Self::plain(parts.next().and_then(KeyCode::named).ok_or_else(unknown)?);
        for modifier in parts {
            match modifier.to_ascii_lowercase().as_str() {
                "ctrl" | "control" => key.ctrl = true,
                "alt" => key.alt = true,
                "shift" => key.shift = true,
                _ => return Err(unknown()),
            }
        }
        Ok(key)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (held, name) in [(self.ctrl, "Ctrl+"), (self.alt, "Alt+"), (self.shift, "Shift+")] {
            if held {
                f.write_str(name)?;
            }
        }
        match (self.code, NAMES.iter().find(|(_, code)| *code == self.code)) {
            (_, Some((name, _))) => f.write_str(name),
            (KeyCode::Char(letter), _) => write!(f, "{}", letter.to_ascii_uppercase()),
            (KeyCode::Function(number), _) => write!(f, "F{number}"),
            (other, _) => write!(f, "{other:?}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_read_in_any_case_and_written_in_one() {
        for (text, written) in [("f2", "F2"), ("f", "F"), ("shift + CTRL+n", "Ctrl+Shift+N"), ("return", "Enter")] {
            assert_eq!(text.parse::<Key>().unwrap().to_string(), written);
        }
    }

    #[test]
    fn what_is_no_key_is_refused() {
        for text in ["", "F0", "F13", "F1é", "Ctrl+", "Meta+n", "é", "nn"] {
            assert!(text.parse::<Key>().is_err(), "{text}");
        }
    }
}
