//! Glyphs and colours.
//!
//! Every glyph is one column wide in every terminal: none is of "ambiguous" East Asian width, as box lines, arrows and
//! circles are. Frames are therefore painted as backgrounds.

use std::env;

use ratatui::style::{Color, Modifier, Style};

/// Which glyphs and colours the screens may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Theme {
    pub(crate) unicode: bool,
    pub(crate) colour: bool,
}

pub(crate) struct Glyphs {
    pub hidden: char,
    pub flag: char,
    pub mine: char,
    pub wrong_flag: char,
    pub safe: char,
    pub cursor: char,
    pub pip: char,
    /// Left, right, up and down.
    pub arrows: [char; 4],
}

const UNICODE: Glyphs = Glyphs {
    hidden: '∙',
    flag: '⚑',
    mine: '✹',
    wrong_flag: '✗',
    safe: '✓',
    cursor: '◂',
    pip: '◉',
    arrows: ['◂', '▸', '▴', '▾'],
};
const ASCII: Glyphs = Glyphs {
    hidden: '.',
    flag: 'F',
    mine: '*',
    wrong_flag: 'X',
    safe: '+',
    cursor: '<',
    pip: 'O',
    arrows: ['<', '>', '^', 'v'],
};

/// Places in the 256-colour palette, past the first 16, which users redefine.
pub(crate) mod ink {
    pub const BLACK: u8 = 16;
    pub const WHITE: u8 = 231;
    pub const RED: u8 = 160;
    pub const GREEN: u8 = 28;
    pub const BLUE: u8 = 32;
    pub const YELLOW: u8 = 220;
    pub const LED: u8 = 196;
    pub const FRAME: u8 = 238;
}

impl Theme {
    /// What the terminal is likely to show well: colour unless `NO_COLOR` is set, and Unicode unless `ascii` is asked
    /// for, the locale is not UTF-8, or it is a console whose fonts lack the symbols.
    pub fn detect(ascii: bool) -> Self {
        Self::for_environment(ascii, |name| env::var(name).ok().filter(|value| !value.is_empty()))
    }

    fn for_environment(ascii: bool, variable: impl Fn(&str) -> Option<String>) -> Self {
        let term = variable("TERM").unwrap_or_default();
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(&variable).unwrap_or_default();
        let utf8 = locale.to_ascii_lowercase().replace('-', "").contains("utf8") || variable("WT_SESSION").is_some();
        let antique = term.starts_with("vt1") || term.starts_with("vt2");
        Self {
            unicode: utf8 && !ascii && !antique && term != "linux",
            colour: variable("NO_COLOR").is_none() && !antique,
        }
    }

    pub(crate) fn glyphs(self) -> &'static Glyphs {
        if self.unicode { &UNICODE } else { &ASCII }
    }

    /// Text in `ink` on the terminal's own background.
    pub(crate) fn text(self, ink: u8) -> Style {
        if self.colour { Style::new().fg(Color::Indexed(ink)) } else { Style::new() }
    }

    /// Text in `ink` on `paper`.
    pub(crate) fn paint(self, ink: u8, paper: u8) -> Style {
        if self.colour { self.text(ink).bg(Color::Indexed(paper)) } else { Style::new() }
    }

    /// The cursor's cell, or the chosen line of a list.
    pub(crate) fn selected(self) -> Style {
        if self.colour { self.paint(ink::BLACK, ink::YELLOW) } else { Style::new().add_modifier(Modifier::REVERSED) }
    }

    /// The name of a key.
    pub(crate) fn key(self) -> Style {
        self.text(ink::BLUE).add_modifier(Modifier::BOLD)
    }
}

#[cfg(test)]
mod tests {
    use unicode_width::UnicodeWidthChar;

    use super::*;

    #[test]
    fn glyphs_are_one_column_in_east_asian_terminals_too() {
        let Glyphs { hidden, flag, mine, wrong_flag, safe, cursor, pip, arrows } = UNICODE;
        for glyph in [hidden, flag, mine, wrong_flag, safe, cursor, pip].into_iter().chain(arrows) {
            assert_eq!((glyph.width(), glyph.width_cjk()), (Some(1), Some(1)), "{glyph}");
        }
    }

    #[test]
    fn follows_the_environment() {
        let theme = |ascii, set: &[(&str, &str)]| {
            let variable = |name: &str| set.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
            let Theme { unicode, colour } = Theme::for_environment(ascii, variable);
            (unicode, colour)
        };
        assert_eq!(theme(false, &[("LANG", "ko_KR.UTF-8")]), (true, true));
        assert_eq!(theme(true, &[("LANG", "ko_KR.UTF-8")]), (false, true));
        assert_eq!(theme(false, &[("LANG", "en_US.utf8"), ("LC_ALL", "ko_KR.eucKR")]), (false, true));
        assert_eq!(theme(false, &[("LANG", "C.UTF-8"), ("TERM", "linux")]), (false, true));
        assert_eq!(theme(false, &[("WT_SESSION", "1"), ("NO_COLOR", "1")]), (true, false));
    }
}
