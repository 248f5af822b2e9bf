//! The bot's game profiles.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(error) = text.parse::<minefinder_bot::Profile>() {
        assert!(!error.to_string().is_empty());
    }
});
