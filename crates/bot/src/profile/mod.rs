//! How one game behaves, as data. Nothing here says what a game looks like.

mod button;
mod step;

use std::str::FromStr;
use std::sync::LazyLock;

use minefinder_board::{Level, Rules};
use minefinder_desktop::{Button, Window};
use serde::{Deserialize, Serialize};
use toml::Spanned;

pub(crate) use button::TaughtButton;
pub(crate) use step::Step;

const VERSION: i64 = 1;

static BUILT_IN: LazyLock<Vec<Profile>> = LazyLock::new(|| {
    [
        include_str!("../../profiles/gnome-mines.toml"),
        include_str!("../../profiles/kmines.toml"),
        include_str!("../../profiles/minefinder.toml"),
        include_str!("../../profiles/sgt-mines.toml"),
        include_str!("../../profiles/winemine.toml"),
        include_str!("../../profiles/winemine-windows.toml"),
        include_str!("../../profiles/winmine.toml"),
        include_str!("../../profiles/xbomb.toml"),
    ]
    .map(|text| text.parse().expect("a test reads every built-in profile"))
    .map(|Profile(behaviour)| Profile(Behaviour { is_familiar: true, ..behaviour }))
    .into()
});

/// How to recognise one game's window, start a game in it, choose a level and close its dialogs.
///
/// ```
/// let profile: minefinder_bot::Profile = r#"
///     version = 1
///     name = "bombs"
///     titles = ["Bombs!"]
///     new_game = ["Ctrl+R"]
/// "#.parse()?;
/// assert_eq!(profile.name(), "bombs");
/// # Ok::<(), minefinder_bot::ProfileError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Profile(pub(crate) Behaviour);

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Behaviour {
    #[allow(dead_code, reason = "it is checked before the rest is read")]
    version: i64,
    name: String,
    platform: Option<Platform>,
    classes: Vec<String>,
    titles: Vec<String>,
    pub rules: Option<Rules>,
    pub new_game: Vec<Step>,
    levels: Levels,
    pub opens_on_menu: bool,
    chord: Option<Chord>,
    pub win_needs_flags: Option<bool>,
    pub dwell_ms: Option<u8>,
    pub deal_interval_ms: u16,
    dialogs: Vec<Dialog>,
    buttons: Vec<TaughtButton>,
    /// The profile is built in, so the bot has been tested on this game and need not feel its way.
    #[serde(skip)]
    pub is_familiar: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Platform {
    X11,
    Windows,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Levels {
    beginner: Vec<Step>,
    intermediate: Vec<Step>,
    expert: Vec<Step>,
}

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Chord {
    Left,
    Middle,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Dialog {
    /// Part of its title; empty, it fits every dialog.
    pub title: String,
    pub means: Option<Meaning>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Meaning {
    Won,
    Lost,
}

/// What is wrong with a profile's text, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct ProfileError {
    line: usize,
    message: String,
}

/// Accents do not count either, since a name is often typed without them.
pub(crate) fn contains_in_any_case(text: &str, part: &str) -> bool {
    const LETTERS: [&str; 8] = ["aàáâãäå", "cç", "eèéêë", "iìíîï", "nñ", "oòóôõöø", "uùúûü", "yýÿ"];
    let bare = |letter: char| LETTERS.iter().find(|kin| kin.contains(letter)).and_then(|kin| kin.chars().next());
    let plain = |text: &str| text.to_lowercase().chars().map(|it| bare(it).unwrap_or(it)).collect::<String>();
    plain(text).contains(&plain(part))
}

impl Profile {
    /// What it calls the game.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// The user's profiles, then those built in, without those for another platform.
    pub(crate) fn all(users: &[Profile]) -> impl Iterator<Item = &Profile> {
        let here = if cfg!(windows) { Platform::Windows } else { Platform::X11 };
        users.iter().chain(&*BUILT_IN).filter(move |profile| profile.0.platform.is_none_or(|only| only == here))
    }

    /// The first that fits `window`. Those with taught buttons come last, so as to hide no other.
    pub(crate) fn of<'a>(window: &Window, users: &'a [Profile]) -> Option<&'a Profile> {
        Self::all(users).filter(|profile| profile.fits(window)).min_by_key(|profile| !profile.0.buttons.is_empty())
    }

    /// The taught buttons of every profile that fits `window`.
    pub(crate) fn buttons(window: &Window, users: &[Profile]) -> Vec<TaughtButton> {
        Self::all(users).filter(|profile| profile.fits(window)).flat_map(|profile| profile.0.buttons.clone()).collect()
    }

    fn fits(&self, window: &Window) -> bool {
        let name = if window.title.trim().is_empty() { &window.class } else { &window.title };
        self.has_class(window) || self.0.titles.iter().any(|part| contains_in_any_case(name, part))
    }

    pub(crate) fn has_class(&self, window: &Window) -> bool {
        self.0.has_class(window)
    }
}

impl Behaviour {
    pub fn has_class(&self, window: &Window) -> bool {
        self.classes.iter().any(|class| class.to_lowercase() == window.class.to_lowercase())
    }

    /// Drops whatever needs a click at a place in a window, for a desktop that does not say where windows are.
    pub fn forget_places(&mut self) {
        let needs_place = |steps: &[Step]| steps.iter().any(|step| matches!(step, Step::Click(_)));
        self.dialogs.retain(|dialog| !dialog.title.is_empty() || !needs_place(&dialog.steps));
        let Levels { beginner, intermediate, expert } = &mut self.levels;
        let of_dialogs = self.dialogs.iter_mut().map(|dialog| &mut dialog.steps);
        let all = [&mut self.new_game, beginner, intermediate, expert].into_iter().chain(of_dialogs);
        all.filter(|steps| needs_place(steps)).for_each(Vec::clear);
    }

    /// The steps that choose `level`; none if it is not known how.
    pub fn choose(&self, level: Level) -> &[Step] {
        match level {
            Level::BEGINNER => &self.levels.beginner,
            Level::INTERMEDIATE => &self.levels.intermediate,
            Level::EXPERT => &self.levels.expert,
            _ => &[],
        }
    }

    pub fn chord_button(&self) -> Option<Button> {
        self.chord.map(|chord| match chord {
            Chord::Left => Button::Left,
            Chord::Middle => Button::Middle,
        })
    }

    pub fn dialog(&self, title: &str) -> Option<&Dialog> {
        self.dialogs.iter().find(|dialog| contains_in_any_case(title, &dialog.title))
    }
}

impl FromStr for Profile {
    type Err = ProfileError;

    fn from_str(text: &str) -> Result<Self, ProfileError> {
        /// Read alone first, so that a later format is refused for its version and not for a key that it adds.
        #[derive(Deserialize)]
        struct Header {
            version: Option<Spanned<i64>>,
        }
        let fault = |offset: usize, message: &str| ProfileError {
            line: 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count(),
            message: message.to_owned(),
        };
        let from_toml = |error: toml::de::Error| fault(error.span().map_or(0, |span| span.start), error.message());
        let version = toml::from_str::<Header>(text).map_err(from_toml)?.version;
        let version = version.ok_or_else(|| fault(0, &format!("a profile begins with `version = {VERSION}`")))?;
        if *version.get_ref() != VERSION {
            let message = format!("this release reads profiles of version {VERSION}, not {version}");
            return Err(fault(version.span().start, &message));
        }
        let mut behaviour: Behaviour = toml::from_str(text).map_err(from_toml)?;
        behaviour.classes.retain(|class| !class.trim().is_empty());
        behaviour.titles.retain(|title| !title.trim().is_empty());
        let Some(first_name) = behaviour.classes.iter().chain(&behaviour.titles).next() else {
            return Err(fault(0, "a profile needs `titles` or `classes` to recognise its window by"));
        };
        if behaviour.name.is_empty() {
            behaviour.name = first_name.clone();
        }
        Ok(Self(behaviour))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn microsofts_game_chooses_levels_by_menu_command() {
        let winmine = BUILT_IN.iter().find(|profile| profile.name() == "winmine").unwrap();
        let steps = Level::NAMED.map(|(_, level)| winmine.0.choose(level));
        assert_eq!(steps, [[Step::Menu(521)], [Step::Menu(522)], [Step::Menu(523)]]);
    }

    #[test]
    fn a_profile_of_version_1_is_read_whole() {
        let Profile(read) = include_str!("../../samples/1/every-key.toml").parse().unwrap();
        let press = |key: &str| Step::Press(key.parse().unwrap());
        assert_eq!((&*read.name, read.platform, read.rules), ("bombs", Some(Platform::X11), Some(Rules::Modern)));
        assert!(read.classes == ["Bombs", "org.example.Bombs"] && read.titles == ["Bombs!"] && read.opens_on_menu);
        assert_eq!((read.chord_button(), read.win_needs_flags), (Some(Button::Middle), Some(true)));
        assert_eq!((read.dwell_ms, read.deal_interval_ms), (Some(20), 1020));
        assert_eq!(read.new_game, [press("Ctrl+Shift+N"), Step::Face]);
        assert_eq!(read.choose(Level::BEGINNER), [Step::Menu(521)]);
        assert_eq!(read.choose(Level::INTERMEDIATE), [Step::Click(minefinder_pixels::Point::new(-60, 14))]);
        assert_eq!(read.choose(Level::EXPERT), [press("Alt+G"), press("Down"), press("F12")]);
        let [won, lost, other] = ["You win!", "Boom", "About"].map(|title| read.dialog(title).unwrap());
        assert_eq!([won.means, lost.means, other.means], [Some(Meaning::Won), Some(Meaning::Lost), None]);
        assert!(won.steps == [press("Escape")] && lost.steps.is_empty() && other.steps == [Step::Close]);
    }

    #[test]
    fn a_profile_saved_on_windows_is_read() {
        let profile: Profile =
            "\u{feff}version = 1\r\ntitles = ['Bombs']\r\nnew_game = ['Click -5, 7']".parse().unwrap();
        assert_eq!(profile.name(), "Bombs");
        assert_eq!(profile.0.new_game, [Step::Click(minefinder_pixels::Point::new(-5, 7))]);
    }

    #[test]
    fn each_fault_is_named_with_its_line() {
        for (text, expected) in [
            ("titles = ['a']", "line 1: a profile begins with `version = 1`"),
            ("\nversion = 2\nsound = true", "line 2: this release reads profiles of version 1, not 2"),
            ("version = 1\ntitles = ['']", "line 1: a profile needs `titles` or `classes`"),
            ("version = 1\ntitles = ['a']\nnewgame = ['F2']", "line 3: unknown field `newgame`"),
            ("version = 1\ntitles = ['a']\n\nnew_game = ['F22']", "line 4: \"F22\" is not a key"),
            ("version = 1\ntitles = ['a']\n[levels]\nexpert = ['click 4']", "line 4: \"click 4\" is not like"),
            ("version = 1\ntitles = ['a']\nchord = 'right'", "line 3: unknown variant `right`"),
            ("version = 1\ntitles = ['a\n", "line 2: "),
        ] {
            let message = text.parse::<Profile>().unwrap_err().to_string();
            assert!(message.starts_with(expected), "{message}");
        }
    }
}
