//! What a program is tried on, and what it should do.

use so_long::{Kind, Rules, Terrain, generate};

/// The tiles of most students' games are no larger.
const TILE: usize = 64;
const PLAIN: &str = "1111111/1P000C1/1001001/1C000E1/1111111/";
/// Its shortest route starts upwards, goes all four ways and takes more than nine moves.
const COURSE: &str = "111111111/1000C1001/1P11010E1/111C01011/111100011/111111111/";

pub struct Case {
    pub name: &'static str,
    /// What is special about it, as a noun phrase.
    pub about: &'static str,
    pub input: Input,
    pub expected: Expected,
}

pub enum Input {
    /// A file of this name and text, or of the case's name.
    Map(Option<&'static str>, String),
    /// The arguments, of which `MAP` stands for a valid map.
    Arguments(&'static [&'static str]),
    Missing,
    Directory,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Expected {
    /// With the fault that our own check finds, where there is a map to check.
    Refusal(Option<Kind>),
    Game,
    /// With the reason why both are right.
    Either(&'static str),
    Play(Script),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Script {
    Route,
    Wall,
    ShutExit,
    Escape,
    Close,
}

impl Case {
    pub fn map(&self) -> Option<&str> {
        if let Input::Map(_, text) = &self.input { Some(text) } else { None }
    }
}

pub fn plain_map() -> String {
    lines(PLAIN)
}

fn lines(rows: &str) -> String {
    rows.replace('/', "\n")
}

fn case(name: &'static str, about: &'static str, rows: &str, expected: Expected) -> Case {
    Case { name, about, input: Input::Map(None, lines(rows)), expected }
}

/// Every case, for a screen of this size in pixels. Those that are played come last.
pub fn all(rules: Rules, screen: (usize, usize)) -> Vec<Case> {
    [files(), bad_maps(rules), valid_maps(screen), disputed_maps(rules), games()].into_iter().flatten().collect()
}

fn files() -> Vec<Case> {
    let named = |file| Input::Map(Some(file), plain_map());
    let (name, unreadable) = (Some(Kind::Name), Some(Kind::Unreadable));
    [
        ("no-argument", "no argument", Input::Arguments(&[]), None),
        ("two-arguments", "two maps at once", Input::Arguments(&["MAP", "MAP"]), None),
        ("empty-argument", "an empty argument", Input::Arguments(&[""]), None),
        ("short-argument", "an argument shorter than .ber", Input::Arguments(&["z"]), None),
        ("missing-file", "a file that does not exist", Input::Missing, unreadable),
        ("directory", "a directory named like a map", Input::Directory, unreadable),
        ("unreadable-file", "a file that cannot be opened", Input::Unreadable, unreadable),
        ("wrong-extension", "a name that ends in .txt", named("map.txt"), name),
        ("no-extension", "a name that ends in ber, without the dot", named("mapber"), name),
        ("longer-extension", "a name that ends in .berr", named("map.berr"), name),
        ("shorter-extension", "a name that ends in .be", named("map.be"), name),
        ("extension-inside", "a name with .ber in its middle", named("map.ber.txt"), name),
    ]
    .map(|(name, about, input, kind)| Case { name, about, input, expected: Expected::Refusal(kind) })
    .into()
}

#[rustfmt::skip]
fn bad_maps(rules: Rules) -> Vec<Case> {
    use Kind::{BlankLine, Character, Count, Empty, Path, Shape, Wall};
    let far = format!("{0}/1PE{1}1C1/{0}/", "1".repeat(300), "0".repeat(294));
    let mut cases = Vec::from([
        ("empty-file", "an empty file", Empty, ""),
        ("only-newlines", "a file of blank lines", Empty, "///"),
        ("blank-line-inside", "a blank line between rows", BlankLine, "1111111/1P000C1//1C000E1/1111111/"),
        ("second-map", "more rows after a blank line", BlankLine, "111111/1PC0E1/111111//111111/"),
        ("unknown-character", "a character that is no tile", Character, "1111111/1P000C1/100?001/1C000E1/1111111/"),
        ("small-letter", "a small c", Character, "1111111/1P000C1/1001001/1c000E1/1111111/"),
        ("space-inside", "a space in place of floor", Character, "1111111/1P000C1/100 001/1C000E1/1111111/"),
        ("zero-byte", "a zero byte in place of floor", Character, "1111111/1P000C1/100\x00001/1C000E1/1111111/"),
        ("accented-letter", "a character outside ASCII", Character, "1111111/1P000C1/100é001/1C000E1/1111111/"),
        ("short-row", "a row that is too short", Shape, "1111111/1P000C1/100001/1C000E1/1111111/"),
        ("long-row", "a row that is too long", Shape, "1111111/1P000C1/10010011/1C000E1/1111111/"),
        ("short-first-row", "a first row that is too short", Shape, "111111/1P000C1/1001001/1C000E1/1111111/"),
        ("short-last-row", "a last row that is too short", Shape, "1111111/1P000C1/1001001/1C000E1/111111/"),
        ("long-last-row", "a last row that is too long", Shape, "1111111/1P000C1/1001001/1C000E1/11111111"),
        ("gap-top", "a gap in the top wall", Wall, "1110111/1P000C1/1001001/1C000E1/1111111/"),
        ("gap-bottom", "a gap in the bottom wall", Wall, "1111111/1P000C1/1001001/1C000E1/1110111/"),
        ("gap-left", "a gap in the left wall", Wall, "1111111/1P000C1/0001001/1C000E1/1111111/"),
        ("gap-right", "a gap in the right wall", Wall, "1111111/1P000C1/1001000/1C000E1/1111111/"),
        ("gap-corner", "a corner that is no wall", Wall, "1111111/1P000C1/1001001/1C000E1/1111110/"),
        ("exit-in-wall", "an exit in the outer wall", Wall, "1111111/1P000C1/100100E/1C00001/1111111/"),
        ("one-row", "a single row", Wall, "1PCE1/"),
        ("one-column", "a single column", Wall, "1/P/C/E/1/"),
        ("only-walls", "nothing but walls", Count, "11111/11111/11111/"),
        ("no-player", "no player", Count, "1111111/10000C1/1001001/1C000E1/1111111/"),
        ("no-exit", "no exit", Count, "1111111/1P000C1/1001001/1C00001/1111111/"),
        ("no-collectible", "no collectible", Count, "1111111/1P00001/1001001/10000E1/1111111/"),
        ("two-players", "two players", Count, "1111111/1P000C1/1001P01/1C000E1/1111111/"),
        ("two-exits", "two exits", Count, "1111111/1P0E0C1/1001001/1C000E1/1111111/"),
        ("walled-in-exit", "an exit that cannot be reached", Path, "1111111/1P000C1/1000111/1C001E1/1111111/"),
        ("walled-in-collectible", "a collectible that cannot be reached", Path, "1111111/1P001C1/1000111/1C000E1/1111111/"),
        ("walled-in-player", "a player who cannot move", Path, "1111111/1P100C1/1110001/1C000E1/1111111/"),
        ("diagonal-path", "a collectible that only a diagonal step reaches", Path, "1111111/1P001C1/1000011/1C000E1/1111111/"),
        ("far-collectible", "a collectible out of reach, in a row of 300 cells", Path, far.as_str()),
    ].map(|(name, about, kind, rows)| case(name, about, rows, Expected::Refusal(Some(kind)))));

    let letter = if rules.bonus { Expected::Either("the bonus part may add letters") } else { Expected::Refusal(Some(Character)) };
    cases.push(case("unknown-letter", "a letter that is no tile", "1111111/1P000C1/100Z001/1C000E1/1111111/", letter));
    cases
}

#[rustfmt::skip]
fn valid_maps(screen: (usize, usize)) -> Vec<Case> {
    let mut cases = Vec::from([
        ("plain", "a small map", lines(PLAIN)),
        ("smallest", "the smallest map", lines("11111/1PCE1/11111/")),
        ("upright", "a map that is taller than wide", lines("111/1E1/1C1/1P1/111/")),
        ("closed-room", "floor that cannot be reached, with nothing on it", lines("1111111/1P00101/1000111/1C000E1/1111111/")),
        ("all-collectibles", "a collectible on every free cell", generate(Terrain::Room, (10, 6), 100, 1)),
        ("maze", "a maze", generate(Terrain::Maze, (15, 7), 5, 1)),
        ("cave", "a cave of 20x11", generate(Terrain::Cave, (20, 11), 12, 1)),
        ("large", "an open room of 29x15", generate(Terrain::Room, (29, 15), 30, 1)),
        ("very-large", "a house of 65x33", generate(Terrain::House, (65, 33), 60, 1)),
        ("huge", "a maze of 121x81", generate(Terrain::Maze, (121, 81), 300, 1)),
    ].map(|(name, about, text)| {
        let (width, height) = (text.lines().next().map_or(0, str::len), text.lines().count());
        let fits = width * TILE <= screen.0 && height * TILE <= screen.1;
        case(name, about, &text, if fits { Expected::Game } else { Expected::Either("a map that may not fit the screen can be refused") })
    }));
    let input = Input::Map(Some("level.1.ber"), plain_map());
    cases.push(Case { name: "dots-in-name", about: "a name with a dot before .ber", input, expected: Expected::Game });
    cases
}

#[rustfmt::skip]
fn disputed_maps(rules: Rules) -> Vec<Case> {
    use Expected::{Either, Game, Refusal};
    let blank = if rules.strict { Refusal(Some(Kind::Whitespace)) } else { Either("the subject does not say whether blanks around a map count") };
    let crossing = if rules.exit_passable { Game } else { Either("the subject does not say whether a path may cross the exit") };
    let saved = Either("the subject does not say how the file is saved");
    let hidden = Input::Map(Some(".ber"), plain_map());
    vec![
        case("exit-in-the-way", "a collectible behind the exit", "111111/1P0EC1/111111/", crossing),
        case("square", "a square map", "11111/1P0C1/10001/1C0E1/11111/", Either("some take \"rectangular\" to rule out squares")),
        case("blank-line-before", "a blank line before the map", &format!("/{PLAIN}"), blank),
        case("blank-line-after", "a blank line after the map", &format!("{PLAIN}/"), blank),
        case("spaces-at-line-ends", "a space at the end of each row", &PLAIN.replace('/', " /"), blank),
        case("no-final-newline", "no newline after the last row", PLAIN.trim_end_matches('/'), saved),
        case("crlf", "Windows line ends", &PLAIN.replace('/', "\r/"), saved),
        case("byte-order-mark", "a byte-order mark", &format!("\u{feff}{PLAIN}"), saved),
        Case { name: "only-extension", about: "a file named just .ber", input: hidden, expected: Either("the subject does not say whether a name is needed") },
    ]
}

fn games() -> Vec<Case> {
    [
        ("play-route", "the shortest route", COURSE, Script::Route),
        ("play-wall", "a step into a wall, on the shortest route", COURSE, Script::Wall),
        (
            "play-shut-exit",
            "a step to the exit with a collectible left",
            "111111/10E0C1/1P0001/111111/",
            Script::ShutExit,
        ),
        ("play-escape", "the Escape key", PLAIN, Script::Escape),
        ("play-close", "the window's cross", PLAIN, Script::Close),
    ]
    .map(|(name, about, rows, script)| case(name, about, rows, Expected::Play(script)))
    .into()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::test::files::Files;

    #[test]
    fn each_case_has_the_fault_that_it_claims_and_no_other() {
        let mut strict = Rules::default();
        (strict.strict, strict.exit_passable) = (true, true);
        for rules in [Rules::default(), strict] {
            let (files, cases) = (Files::new().unwrap(), all(rules, (9000, 9000)));
            assert_eq!(cases.iter().map(|case| case.name).collect::<HashSet<_>>().len(), cases.len());
            for case in cases {
                let claimed = match case.expected {
                    Expected::Refusal(None) | Expected::Either(_) => continue,
                    Expected::Refusal(kind) => kind,
                    Expected::Game | Expected::Play(_) => None,
                };
                let report = so_long::check_file(files.arguments(&case).unwrap()[0].as_ref(), rules);
                let found: HashSet<_> = report.errors.iter().map(|fault| fault.kind.name()).collect();
                assert_eq!(found, claimed.map(Kind::name).into_iter().collect(), "{}", case.name);
            }
        }
    }
}
