//! What the check accepts, and how it describes the rest.

use std::io::{self, Read};

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use so_long::{Fault, Kind, MAX_CELLS, Rules, check, check_reader};

use crate::{brute, rules, valid};

const CLEAN: &str = "111111\n1PC0E1\n100001\n111111\n";

/// Each fault's kind, line and column; 0 where it has no place.
fn places(faults: &[Fault]) -> Vec<(Kind, usize, usize)> {
    let place = |fault: &Fault| fault.place.as_ref().map_or((0, 0), |place| (place.line, place.column));
    faults.iter().map(|fault| (fault.kind, place(fault).0, place(fault).1)).collect()
}

fn errors(text: &str) -> Vec<(Kind, usize, usize)> {
    places(&check(text.as_bytes(), Rules::default()).errors)
}

#[test]
fn every_fault_is_reported_with_its_place() {
    let expected = [
        (Kind::BlankLine, 3, 1),
        (Kind::Character, 2, 3),
        (Kind::Shape, 4, 7),
        (Kind::Wall, 1, 3),
        (Kind::Wall, 5, 1),
        (Kind::Count, 0, 0),
        (Kind::Count, 4, 2),
        (Kind::Path, 2, 6),
    ];
    assert_eq!(errors("1101111\n1Px01C1\n\n1P0011\n0000111\n1111111\n"), expected);
}

#[test]
fn an_empty_file_has_one_fault() {
    for text in ["", "\n\n", " \t\r\n", "\u{feff}"] {
        assert_eq!(errors(text), [(Kind::Empty, 0, 0)], "{text:?}");
    }
}

#[test]
fn a_short_first_row_is_blamed_alone() {
    assert_eq!(errors("11111\n1PC0E1\n111111\n"), [(Kind::Shape, 1, 6)]);
}

#[test]
fn files_as_editors_save_them_give_the_same_map() {
    let crlf = CLEAN.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    let variants: [Vec<u8>; 7] = [
        CLEAN.trim_end().into(),
        CLEAN.replace('\n', "\r").into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        crlf.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        crlf.into(),
        marked.into(),
    ];
    for bytes in variants {
        let report = check(&bytes, rules(|rules| rules.strict = true));
        assert_eq!(report.map, Some(valid(CLEAN, Rules::default())), "{bytes:?}");
    }
}

#[test]
fn stray_whitespace_is_a_warning_unless_the_rules_are_strict() {
    let text = format!("\n{}\n", CLEAN.replace("E1", "E1 \t"));
    let expected = [(Kind::Whitespace, 1, 1), (Kind::Whitespace, 3, 7), (Kind::Whitespace, 6, 1)];
    let lenient = check(text.as_bytes(), Rules::default());
    assert_eq!((lenient.map, places(&lenient.warnings)), (Some(valid(CLEAN, Rules::default())), expected.into()));
    let strict = check(text.as_bytes(), rules(|rules| rules.strict = true));
    assert_eq!((strict.map, places(&strict.errors)), (None, expected.into()));
}

#[test]
fn other_capitals_are_patrols_only_in_the_bonus() {
    let text = CLEAN.replace("100001", "1X00M1");
    assert_eq!(errors(&text), [(Kind::Character, 3, 2), (Kind::Character, 3, 5)]);
    assert_eq!(valid(&text, rules(|rules| rules.bonus = true)).patrols().len(), 2);
}

#[test]
fn a_map_is_valid_exactly_if_brute_force_can_win_it() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut verdicts = [0; 3];
    for _ in 0..3000 {
        let mut cells: Vec<char> = (0..20).map(|_| *['0', '0', '1'].choose(&mut random).unwrap()).collect();
        cells.splice(..4, "PECC".chars());
        cells.shuffle(&mut random);
        let rows: String = cells.chunks(5).map(|row| format!("1{}1\n", String::from_iter(row))).collect();
        let text = format!("1111111\n{rows}1111111\n");
        let [plain, passable] = [false, true].map(|passable| brute::shortest(&text, passable).is_some());
        let report = check(text.as_bytes(), Rules::default());
        assert_eq!((report.map.is_some(), report.valid_if_exit_passable), (plain, passable && !plain), "{text}");
        assert_eq!(check(text.as_bytes(), rules(|rules| rules.exit_passable = true)).map.is_some(), passable, "{text}");
        verdicts[usize::from(plain) + usize::from(passable)] += 1;
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn a_damaged_file_gives_a_map_or_errors() {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..20_000 {
        let mut bytes = CLEAN.as_bytes().to_vec();
        for _ in 0..random.random_range(1..6) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..3));
            bytes.splice(start..end, b"01CEPX \t\r\n\0\xff\xfe\xc3".choose(&mut random).copied());
        }
        let report = check(&bytes, rules(|rules| (rules.bonus, rules.strict) = random.random()));
        assert_eq!(report.map.is_some(), report.errors.is_empty(), "{bytes:?}");
    }
}

#[test]
fn the_size_limit_holds_from_both_sides() {
    let wall = "1".repeat(4000);
    let text = format!("{wall}\n1PCE{}\n{}", &wall[4..], format!("{wall}\n").repeat(3998));
    let map = valid(&text, Rules::default());
    assert_eq!(map.width() * map.height(), MAX_CELLS);
    assert_eq!(
        places(&check_reader(text.as_bytes().chain(&b"1"[..]), Rules::default()).errors),
        [(Kind::TooLarge, 0, 0)]
    );
}

#[test]
fn endless_input_is_refused() {
    for byte in [b'1', b'\n', 0] {
        assert_eq!(places(&check_reader(io::repeat(byte), Rules::default()).errors), [(Kind::TooLarge, 0, 0)]);
    }
}

#[test]
fn a_flood_of_faults_is_counted_and_long_rows_are_cut() {
    let report = check(format!("1{}1\n", "x1".repeat(15_000)).as_bytes(), Rules::default());
    assert_eq!((report.errors.len(), report.unlisted), (20_003, 10_000));
    assert!(report.errors.iter().filter_map(|fault| fault.place.as_ref()).all(|place| place.excerpt.len() <= 100));
}
