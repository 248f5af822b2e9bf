//! What the keys mean.

use crossterm::event::KeyCode;
use minefinder_board::Level;

use crate::screen::Input;
use crate::widgets::KeyHelp;

/// How many cells a leap covers.
const LEAP: i16 = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Move(i16, i16),
    /// Up or down by a screenful.
    Page(i16),
    /// To the next (or previous) closed cell beside a number.
    Seek(bool),
    Open,
    Flag,
    Chord,
    ToggleQuestionMarks,
    Hint,
    EfficientHint,
    ToggleOdds,
    PlayOne,
    PlayRest,
    Undo,
    Review,
    Export,
    New,
    Restart,
    Level(Level),
    ChooseLevel,
    Pause,
    Records,
    Help,
    Dismiss,
    Quit,
}

impl Command {
    pub fn of(input: Input) -> Option<Self> {
        let (key, step) = match input {
            Input::Key(KeyCode::Char(letter)) if letter.is_ascii_uppercase() => {
                (KeyCode::Char(letter.to_ascii_lowercase()), LEAP)
            }
            Input::Key(key) => (key, 1),
            Input::Leap(key) => (key, LEAP),
            Input::Mouse(_) => return None,
        };
        Some(match key {
            KeyCode::Left | KeyCode::Char('h' | 'a') => Self::Move(-step, 0),
            KeyCode::Right | KeyCode::Char('l' | 'd') => Self::Move(step, 0),
            KeyCode::Up | KeyCode::Char('k' | 'w') => Self::Move(0, -step),
            KeyCode::Down | KeyCode::Char('j' | 's') => Self::Move(0, step),
            KeyCode::Home => Self::Move(i16::MIN, 0),
            KeyCode::End => Self::Move(i16::MAX, 0),
            KeyCode::PageUp => Self::Page(-1),
            KeyCode::PageDown => Self::Page(1),
            KeyCode::Tab => Self::Seek(true),
            KeyCode::BackTab => Self::Seek(false),
            KeyCode::Enter | KeyCode::Char(' ') => Self::Open,
            KeyCode::Char('f') => Self::Flag,
            KeyCode::Char('c') => Self::Chord,
            KeyCode::Char('m') => Self::ToggleQuestionMarks,
            KeyCode::Char('i') => Self::Hint,
            KeyCode::Char('y') => Self::EfficientHint,
            KeyCode::Char('g') => Self::Review,
            KeyCode::Char('e') => Self::Export,
            KeyCode::Char('o') => Self::ToggleOdds,
            KeyCode::Char('x') => Self::PlayOne,
            KeyCode::Char('z') => Self::PlayRest,
            KeyCode::Char('u') => Self::Undo,
            KeyCode::Char('n') | KeyCode::F(2) => Self::New,
            KeyCode::Char('r') => Self::Restart,
            KeyCode::Char(digit @ '1'..='3') => Self::Level(Level::NAMED[digit as usize - '1' as usize].1),
            KeyCode::Char('v') => Self::ChooseLevel,
            KeyCode::Char('p') => Self::Pause,
            KeyCode::Char('b') => Self::Records,
            KeyCode::Char('?') | KeyCode::F(1) => Self::Help,
            KeyCode::Esc => Self::Dismiss,
            KeyCode::Char('q') => Self::Quit,
            _ => return None,
        })
    }
}

const fn key(letter: char, action: &'static str) -> KeyHelp {
    (KeyCode::Char(letter), action)
}

pub(super) const KEYS_IN_PLAY: &[KeyHelp] = &[
    (KeyCode::Null, "move"),
    key(' ', "open"),
    key('f', "flag"),
    key('c', "chord"),
    key('i', "hint"),
    key('o', "odds"),
    key('x', "step"),
    key('z', "autoplay"),
    key('p', "pause"),
    key('n', "new"),
    key('r', "restart"),
    key('v', "level"),
    key('b', "best times"),
    key('?', "help"),
    key('q', "quit"),
];

/// After a win, the first of these is left out.
pub(super) const KEYS_AT_END: &[KeyHelp] = &[
    key('u', "undo"),
    key('g', "review"),
    key('e', "export"),
    key('n', "new"),
    key('r', "restart"),
    key('v', "level"),
    key('b', "best times"),
    key('?', "help"),
    key('q', "quit"),
];

pub(super) const HELP: &[(&str, &str)] = &[
    ("Arrows", "move; so do hjkl and wasd, and with Shift by five"),
    ("Tab", "go to the next closed cell beside a number"),
    ("Space", "open; on a number, chord (also Enter, left click)"),
    ("f", "flag (right click); on a number, flag its sure mines"),
    ("c", "chord: open all round a number that has its flags"),
    ("m", "question marks on or off"),
    ("i  y", "hint, with its reason; hint for the fewest clicks"),
    ("o", "odds of a mine, in percent"),
    ("x  z", "let the solver play one move, or the rest"),
    ("u  g", "undo the move that lost; review the finished game"),
    ("e", "export the position, and a finished game's replay"),
    ("n  r", "new game; restart this board"),
    ("1 2 3", "beginner, intermediate, expert"),
    ("v", "choose a level, a custom size, or no-guess boards"),
    ("p  b", "pause; best times and statistics"),
    ("q", "quit; the game is resumed next time"),
    ("", ""),
    (
        "",
        "Open every cell that has no mine. A number counts the mines around it. Games with i, y, o, x, z, u or r set no records.",
    ),
];
