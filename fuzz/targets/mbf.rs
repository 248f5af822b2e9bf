//! MBF files. What is read must be written back to the same board.
#![no_main]

use minefinder_formats::{parse_board, read_mbf, write_mbf};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let any = parse_board(bytes);
    if let Ok(layout) = read_mbf(bytes) {
        assert_eq!(any.unwrap().layout, layout);
        assert_eq!(read_mbf(&write_mbf(&layout).unwrap()), Ok(layout));
    }
});
