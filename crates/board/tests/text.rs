//! Position text and level names.

use minefinder_board::{Level, Position};

fn error(text: &str) -> String {
    text.parse::<Position>().unwrap_err().to_string()
}

#[test]
fn every_symbol_survives_a_round_trip() {
    for text in ["5x3x4\n01234\n5678H\nF?*X~\n", "2x1\nH1\n"] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
    }
}

#[test]
fn saving_habits_change_nothing() {
    let clean: Position = "2x2x1\nHF\n11".parse().unwrap();
    assert_eq!("\u{feff}\r\n2X2X1\r\n  hf \r\n\r\n11\r\n".parse(), Ok(clean));
}

#[test]
fn a_first_row_with_a_wrong_flag_is_not_a_size() {
    assert_eq!("1X1\n*2*".parse::<Position>().unwrap().to_string(), "3x2\n1X1\n*2*\n");
}

#[test]
fn errors_name_the_place() {
    assert!(error("2x2x1\nHH\n19").starts_with("line 3, column 2: '9'"));
    assert!(error("HH\n\nH").starts_with("line 3: this row has 1 cells"));
    assert!(error("2x3x1\nHH").contains("promises 3 rows, but there are 1"));
    assert!(error("2x1xa\nHH").starts_with("line 1: \"2x1xa\" is not a size"));
    assert!(error("H\u{1b}").contains(r"'\u{1b}'"));
    assert_eq!(error(" \n"), "there are no rows");
}

#[test]
fn the_size_limit_holds_from_both_sides() {
    assert!("H".repeat(256).parse::<Position>().is_ok());
    assert!(error(&"H".repeat(257)).contains("256x256"));
    assert!("256x256x65535".parse::<Level>().is_ok());
    for level in ["257x1x0", "0x5x0", "256x256x65536", "9x9", "9x9x9x9", "hard", "99999999999999999999x1x1"] {
        assert!(level.parse::<Level>().is_err(), "{level}");
    }
}

#[test]
fn levels_read_by_name_or_size() {
    assert_eq!("Expert".parse(), Ok(Level::EXPERT));
    assert_eq!("16x16x40".parse::<Level>().unwrap().name(), Some("intermediate"));
}
