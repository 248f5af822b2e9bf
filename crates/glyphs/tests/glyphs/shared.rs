//! Both networks against screenshots of real games, in the folder that `MINEFINDER_SHARED` names.

use std::path::PathBuf;

use crate::support::{Labelled, Wear};
use minefinder_glyphs::{classify, read_counters};

fn games() -> Vec<Labelled> {
    let shared = PathBuf::from(std::env::var_os("MINEFINDER_SHARED").expect("MINEFINDER_SHARED is set"));
    Labelled::all_in(&shared.join("data/screenshots/games"))
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_cells_are_named() {
    // In this theme an empty cell holds a broken signpost, which only the rules of the game tell from a digit.
    for picture in games().iter().filter(|picture| !picture.name.contains("green")) {
        let scored = picture.cells().map(|(glyph, rect)| (glyph, classify(&picture.image, rect).best()));
        let wrong: Vec<_> = scored.filter(|&(glyph, (best, _))| best != glyph).collect();
        assert!(wrong.len() * 50 <= picture.cells().count(), "{}: {wrong:?}", picture.name);
        assert!(wrong.iter().all(|&(_, (_, probability))| probability < 0.95), "{}: {wrong:?}", picture.name);
    }
}

#[test]
#[ignore = "needs the shared folder"]
fn shared_counters_are_read() {
    let mut missed = Vec::new();
    // These two lost games have overwritten their counters.
    let overwritten = ["sgt-mines/intermediate-lost.png", "xbomb/intermediate-lost.png"];
    for picture in games().iter().filter(|picture| !overwritten.contains(&&*picture.name)) {
        for wear in Wear::ALL {
            let counters = read_counters(&wear.image(&picture.image), wear.rect(picture.board));
            // Wine's timer is on the left, and looks just like its counter.
            let places = 1 + usize::from(picture.name.starts_with("winemine"));
            if !counters.iter().take(places).any(|counter| picture.agrees_with(counter)) {
                missed.push(format!("{}, {wear:?}: {counters:?}", picture.name));
            }
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}
