//! The engine's lines. Each must get exactly one line of JSON.
#![no_main]

#[allow(dead_code)]
#[path = "../../crates/minefinder/src/commands/engine.rs"]
mod engine;

use minefinder_efficient::Planner;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let mut output = Vec::new();
    engine::serve(&mut Planner::default(), input, &mut output).unwrap();
    let replies = String::from_utf8(output).unwrap();
    assert_eq!(replies.lines().count(), input.split_inclusive(|&byte| byte == b'\n').count());
    for reply in replies.lines() {
        let reply: serde_json::Value = serde_json::from_str(reply).unwrap();
        let has_move = reply["open"].is_array() || reply["clicks"].is_array();
        assert!(reply["error"].is_string() || (has_move && reply["risk"].is_f64()), "{reply}");
    }
});
