//! JSMinesweeper links. A board must hold as many mines as its level says.
#![no_main]

use minefinder_formats::{Options, parse_board, parse_position};

libfuzzer_sys::fuzz_target!(|code: &str| {
    let _ = parse_position(format!("?analysis={code}").as_bytes(), &Options::default());
    if let Ok(board) = parse_board(format!("?b={code}").as_bytes()) {
        assert_eq!(board.layout.mines().count(), board.layout.level().mines());
    }
});
