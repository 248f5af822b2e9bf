//! AVF, RMV, MVF and EVF: a file that one parser refuses goes to the other three. What is read can be reviewed.
#![no_main]

use minefinder_review::{Replay, Review};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(replay) = Replay::read(bytes, "") else { return };
    let review = Review::of(&replay);
    let figures = &review.figures;
    assert!(figures.solved <= figures.three_bv && figures.zini <= figures.three_bv);
    assert_eq!(figures.left + figures.right + figures.chords, review.clicks.len());
    assert!(review.to_json().is_object());
    if let Ok(file) = replay.to_evf() {
        assert_eq!(Replay::read(&file, "a.evf").unwrap().millis, replay.millis);
    }
});
