//! What games, and the programs around them, write.

use minefinder_glyphs::training::{CLOCK, FLAG, MINE, UNREADABLE};
use minefinder_scenes::Dice;

const LABELS: &str = "Mines Mines Mines Mine Minen Minas Bombs Bomb Flags Flag Marked Marks UXB UXB Left left Remaining \
    Time Time Timer Seconds sec Score Level Best Moves Deaths Width Height Zeit Temps";
const WORDS: &str = "Game Help New Pause Settings Easy Medium Hard Expert Beginner Custom Restart Quit Type Hint Start \
    Over Play Again Options File View Scores Solve Undo Intermediate OK Minesweeper Difficulty Sound Info Stop";

fn one_of(words: &str, dice: &mut Dice) -> String {
    let word = *dice.pick(&words.split(' ').collect::<Vec<_>>());
    match dice.below(10) {
        0..2 => word.to_uppercase(),
        2 => word.to_lowercase(),
        _ => word.to_owned(),
    }
}

fn digits(count: usize, dice: &mut Dice) -> String {
    (0..count).map(|_| char::from(*dice.pick(b"001123456789"))).collect()
}

fn number(dice: &mut Dice) -> String {
    let sign = if dice.chance(0.08) { "-" } else { "" };
    sign.to_owned() + &digits(dice.weighted(&[(3, 1), (6, 2), (3, 3)]), dice)
}

fn value(dice: &mut Dice) -> String {
    match dice.below(20) {
        0..9 => number(dice),
        9..15 => number(dice) + *dice.pick(&["/", "/", "/", " / ", " / ", " of "]) + &digits(2, dice),
        15..18 => digits(1 + dice.below(2), dice) + ":" + &digits(2, dice),
        18 => number(dice) + "." + &digits(1 + dice.below(3), dice),
        _ => number(dice) + *dice.pick(&["s", " s", "S", "M", "m", "%", "x9", "x16"]),
    }
}

/// A phrase in which icons are written as their symbols.
pub fn text(dice: &mut Dice) -> String {
    let icon = dice.weighted(&[(3, FLAG), (3, MINE), (3, CLOCK), (2, UNREADABLE)]);
    match dice.below(20) {
        0..3 => value(dice),
        3 => "0".to_owned() + &digits(2, dice),
        4..10 => one_of(LABELS, dice) + *dice.pick(&[": ", ": ", ": ", " : ", ":", " ", " :  "]) + &value(dice),
        10 => value(dice) + " " + &one_of(LABELS, dice),
        11..15 => format!("{icon}{}{}", dice.pick(&["", " ", " ", "  ", ": "]), value(dice)),
        15 => format!("{}{}{icon}", number(dice), dice.pick(&[" ", "  "])),
        16..18 => one_of(WORDS, dice),
        18 => format!("({})", value(dice)),
        _ => (0..2 + dice.below(6)).map(|_| char::from(b'!' + dice.below(94) as u8)).collect(),
    }
}

/// What a seven-segment display shows; a space is a digit that is all off.
pub fn display(dice: &mut Dice) -> String {
    let lead = *dice.pick(&["", "", "", "", "0", "0", "00", "-", "-0", " ", " -"]);
    let length: usize = dice.weighted(&[(1, 2), (7, 3), (1, 4)]);
    lead.to_owned() + &digits(length.saturating_sub(lead.len()).max(1), dice)
}
