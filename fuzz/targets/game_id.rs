//! Tatham game IDs. The first cell must be safe.
#![no_main]

use minefinder_formats::{parse_board, parse_game_id};

libfuzzer_sys::fuzz_target!(|id: &str| {
    for board in [parse_game_id(id), parse_board(id.as_bytes())].into_iter().flatten() {
        assert!(board.start.is_none_or(|start| !board.layout.is_mine(start)));
    }
});
