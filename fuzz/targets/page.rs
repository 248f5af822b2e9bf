//! The web page's addresses. Whatever one shows has an address that shows the same.
#![no_main]

use minefinder_page::Engine;
use serde_json::{Value, json};

fn shown(link: &str) -> Option<String> {
    let request = json!({"ask": {"source": {"kind": "link", "text": link}}}).to_string();
    let reply: Value = serde_json::from_str(&Engine::default().respond(request.as_bytes(), &[])).unwrap();
    reply["Ok"]["link"].as_str().map(str::to_owned)
}

libfuzzer_sys::fuzz_target!(|link: &str| {
    if let Some(link) = shown(link) {
        assert_eq!(shown(&link), Some(link));
    }
});
