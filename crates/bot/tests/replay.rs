//! Puts recorded turns before today's judge. `MINEFINDER_RECORD=DIR` adds a folder that `--record` wrote.

use std::path::{Path, PathBuf};
use std::{env, fs};

use minefinder_bot::Ruling;

#[test]
fn recorded_turns_get_their_verdicts() {
    let kept = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/records")).unwrap();
    let given = env::var_os("MINEFINDER_RECORD").map(|folder| PathBuf::from(folder).join("turns.jsonl"));
    let mut turns = 0;
    for path in kept.map(|entry| entry.unwrap().path()).chain(given) {
        for (line, text) in (1..).zip(fs::read_to_string(&path).unwrap().lines()) {
            let place = format!("{}:{line}", path.display());
            let ruling: Ruling = serde_json::from_str(text).expect(&place);
            assert_eq!(ruling.replay(), Some(ruling.verdict()), "{place}");
            turns += 1;
        }
    }
    assert!(turns > 0);
}
