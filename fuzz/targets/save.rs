//! The terminal game's saves, records and settings.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| minefinder_terminal::game::fuzz_stored(bytes));
