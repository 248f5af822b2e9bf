//! Picks from a line's text the numbers that may count mines.

use std::ops::Range;

use super::Role;
use super::line::{BREAK, CLOCK, FLAG, MINE, UNREADABLE};

/// How the words for mines, or for what is left, begin.
const MINE_WORDS: [&str; 8] = ["mine", "mina", "mijn", "miny", "bomb", "uxb", "left", "remain"];
/// These may label the flags placed or the flags left.
const FLAG_WORDS: [&str; 2] = ["flag", "mark"];
const TIME_WORDS: [&str; 5] = ["tim", "sec", "zeit", "temp", "tiem"];
/// These name the game, and a number after them is a year or a version.
const TITLES: [&str; 2] = ["minesw", "minefi"];
const MAX_DIGITS: usize = 4;

#[derive(Debug, PartialEq)]
pub struct Number {
    /// Its characters in the text, the sign and the total included.
    pub span: Range<usize>,
    pub value: i32,
    pub total: Option<u32>,
    pub role: Role,
}

#[derive(Clone, Copy, PartialEq)]
enum Label {
    Mines,
    Flags,
    Time,
    /// A word that we do not know.
    Other,
    None,
}

/// The numbers in `text`, without times, decimals, parts of words, and those labelled as something else.
pub fn numbers(text: &[char]) -> Vec<Number> {
    let (mut numbers, mut next) = (Vec::new(), 0);
    while let Some(skipped) = text[next..].iter().position(char::is_ascii_digit) {
        let start = next + skipped;
        let (value, end) = digits(text, start);
        let total = total_after(text, end);
        next = total.map_or(end, |(_, end)| end);
        let negative = text[..start].ends_with(&['-']);
        let span = start - usize::from(negative)..next;
        let (before, after) = (&text[..span.start], &text[span.end..]);
        let Some(value) = value.filter(|_| stands_alone(before, after)) else { continue };
        let total = match total {
            Some((Some(total), _)) if total > 0 => Some(total),
            Some(_) => continue,
            None => None,
        };
        let role = match (label_before(before), label_after(after)) {
            (Label::Time, _) | (Label::None, Label::Time) => continue,
            _ if total.is_some() => Role::Mines,
            (Label::Other, Label::Mines) | (Label::Mines, _) | (Label::None, Label::Mines) => Role::Mines,
            (Label::Other, _) | (Label::None, Label::Other) => continue,
            _ if negative => Role::Mines,
            _ => Role::Unknown,
        };
        numbers.push(Number { span, value: if negative { -(value as i32) } else { value as i32 }, total, role });
    }
    numbers
}

/// A word that may stand over or under a number.
#[derive(Debug, PartialEq)]
pub struct Caption {
    /// Its characters in the text.
    pub span: Range<usize>,
    /// Whether it speaks of mines, rather than of time.
    pub of_mines: bool,
}

/// The words for mines and time in the parts of `text` that have no number of their own.
pub fn captions(text: &[char]) -> Vec<Caption> {
    let (mut captions, mut start) = (Vec::new(), 0);
    for part in text.split(|&character| character == BREAK) {
        let has_number = part.iter().any(char::is_ascii_digit);
        for word in part.split(is_separator) {
            let label = if has_number || word == ['s'] { Label::None } else { label(word) };
            if matches!(label, Label::Mines | Label::Time) {
                captions.push(Caption { span: start..start + word.len(), of_mines: label == Label::Mines });
            }
            start += word.len() + 1;
        }
    }
    captions
}

/// The value of the digits from `start`, unless they are none or too many, and where they end.
fn digits(text: &[char], start: usize) -> (Option<u32>, usize) {
    let digits: String = text[start..].iter().take_while(|character| character.is_ascii_digit()).collect();
    (digits.parse().ok().filter(|_| digits.len() <= MAX_DIGITS), start + digits.len())
}

/// If a slash or "of" comes at `start`: the number after it, and where that ends.
fn total_after(text: &[char], start: usize) -> Option<(Option<u32>, usize)> {
    let past_spaces = |start: usize| start + text[start..].iter().take_while(|&&character| character == ' ').count();
    let start = past_spaces(start);
    let sign = [&['/'][..], &['o', 'f']].into_iter().find(|sign| text[start..].starts_with(sign))?;
    Some(digits(text, past_spaces(start + sign.len())))
}

/// Whether the number between two texts is whole. In tight print, a known label may touch it.
fn stands_alone(before: &[char], after: &[char]) -> bool {
    let word_before = before.rsplit(|character| !character.is_ascii_alphabetic()).next().unwrap_or_default();
    let word_after = after.split(|character| !character.is_ascii_alphabetic()).next().unwrap_or_default();
    let is_label = |word: &[char]| label(word) == Label::Mines && word.ends_with(&['s']);
    (is_label(word_before) || !joined(before.iter().rev())) && (is_label(word_after) || !joined(after.iter()))
}

/// Whether what comes next, going outwards from a number, makes it part of a time, a decimal, a date or a word.
fn joined<'a>(mut outwards: impl Iterator<Item = &'a char>) -> bool {
    let (first, mut rest) = (outwards.next(), outwards.filter(|&&character| character != ' '));
    match (first, rest.next()) {
        (Some('x'), Some(&(FLAG | MINE))) => false,
        (Some(':' | '.' | '-'), second) => second.is_some_and(char::is_ascii_digit),
        (Some(' '), Some(':' | '.' | '/')) => rest.next().is_some_and(char::is_ascii_digit),
        (Some(&first), _) => first.is_ascii_alphanumeric() || first == '/' || first == UNREADABLE,
        (None, _) => false,
    }
}

/// Whether `word` starts with `stem`, perhaps with a letter read twice or a stroke taken for one.
fn begins_like(word: &str, stem: &str) -> bool {
    let without = |skipped: usize| word.chars().enumerate().filter(move |&(index, _)| index != skipped).map(|it| it.1);
    let matches = |skipped: usize| without(skipped).take(stem.len()).eq(stem.chars());
    word.starts_with(stem) || stem.len() > 3 && (1..stem.len()).any(matches)
}

fn label(word: &[char]) -> Label {
    let word: String = word.iter().collect();
    let has = |stems: &[&str]| stems.iter().any(|stem| begins_like(&word, stem));
    match () {
        () if has(&TITLES) => Label::Other,
        () if word.contains([FLAG, MINE]) || has(&MINE_WORDS) => Label::Mines,
        () if word.contains(CLOCK) || has(&TIME_WORDS) || word == "s" => Label::Time,
        () if has(&FLAG_WORDS) => Label::Flags,
        () if word.chars().filter(char::is_ascii_alphabetic).count() >= 3 => Label::Other,
        () => Label::None,
    }
}

fn is_separator(character: &char) -> bool {
    " :.".contains(*character)
}

fn label_before(before: &[char]) -> Label {
    let near = before.rsplit(|&character| character == BREAK).next().unwrap_or_default();
    let mut words = near.rsplit(is_separator).filter(|word| !word.is_empty() && *word != ['x']);
    match (words.next().map_or(Label::None, label), words.next().map(label)) {
        // As in "time left".
        (Label::Mines, Some(Label::Time)) if near.iter().all(|character| !character.is_ascii_digit()) => Label::Time,
        (label, _) => label,
    }
}

/// A word or icon after a number labels it only if no number of its own follows. A time is no mine icon's own.
fn label_after(after: &[char]) -> Label {
    let near = after.split(|&character| character == BREAK).next().unwrap_or_default();
    let has_time = near.windows(3).any(|it| it[0].is_ascii_digit() && it[1] == ':' && it[2].is_ascii_digit());
    let mut words = near.split(is_separator).filter(|word| !word.is_empty());
    match (words.next(), words.next()) {
        (Some([.., FLAG | MINE]), Some(_)) if has_time && numbers(near).is_empty() => Label::Mines,
        (Some(word), next) if !word.iter().chain(next.unwrap_or_default()).any(char::is_ascii_digit) => label(word),
        _ => Label::None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Vec<(i32, Option<u32>, Role)> {
        let numbers = numbers(&text.chars().collect::<Vec<_>>());
        numbers.into_iter().map(|number| (number.value, number.total, number.role)).collect()
    }

    #[test]
    fn totals_are_read() {
        for text in ["3/40", "mines: 3/40 time: 00:01", "□0:12□ marked: 3 / 40", "3 of 40", "мины: 3/40"] {
            assert_eq!(read(text), [(3, Some(40), Role::Mines)], "{text}");
        }
    }

    #[test]
    fn a_word_or_an_icon_tells_mines_from_time() {
        for text in [
            "time : 7 uxb : 10",
            "⚑ 10 ⏱ 011",
            "⏱ 7 ✹10",
            "10 ✹",
            "10 ✹ 09:43",
            "10 mines left",
            "✹x10",
            "mines:10 time:3",
            "miines 10",
            "10mines",
        ] {
            assert_eq!(read(text), [(10, None, Role::Mines)], "{text}");
        }
    }

    #[test]
    fn a_bare_number_is_unknown_unless_negative() {
        assert_eq!(read("010 -02"), [(10, None, Role::Unknown), (-2, None, Role::Mines)]);
        assert_eq!(read("✹\n4"), [(4, None, Role::Unknown)]);
        assert_eq!(read("flags: 4"), [(4, None, Role::Unknown)]);
    }

    #[test]
    fn captions_are_words_with_no_number() {
        let found = captions(&"help\nmines: time\nbombs: 3\n⏱".chars().collect::<Vec<_>>());
        let found: Vec<_> = found.into_iter().map(|caption| (caption.span, caption.of_mines)).collect();
        assert_eq!(found, [(5..10, true), (12..16, false), (26..27, false)]);
    }

    #[test]
    fn other_numbers_are_dropped() {
        let others = [
            "00:01",
            "949. 83",
            "7m 12s",
            "9x9",
            "score: 40",
            "12 sec",
            "1/2/2024",
            "4/",
            "3/0",
            "1□",
            "123456",
            "time left: 30",
            "minesweeper 2",
        ];
        for text in others {
            assert_eq!(read(text), [], "{text}");
        }
    }
}
