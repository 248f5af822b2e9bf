//! A turn of the bot's `--record`, put before the judge.
#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(ruling) = serde_json::from_str::<minefinder_bot::Ruling>(text) {
        assert_eq!(ruling.replay(), ruling.replay());
    }
});
