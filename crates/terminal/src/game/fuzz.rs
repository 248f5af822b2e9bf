//! The entry point for fuzzing the stored files.

use std::time::Instant;

use minefinder_play::{Records, Saved, Settings, decode};
use minefinder_store::Store;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use super::Options;
use super::app::App;
use super::command::Command;
use super::dialog::Dialog;
use crate::Theme;

/// Reads `bytes` as each kind of stored file, and uses and draws whatever loads. It touches no file.
pub fn fuzz_stored(bytes: &[u8]) {
    let now = Instant::now();
    let level = decode::<Settings>(bytes).ok().and_then(|settings| settings.level);
    let theme = Theme { unicode: true, colour: true };
    let mut app = App::new(Options { level, ..Options::default() }, theme, Store::default(), now);
    if let Ok(Saved { round, cursor }) = decode(bytes) {
        (app.round, app.cursor) = (round, cursor);
        app.run(Command::Flag, now);
    }
    if let Ok(mut records) = decode::<Records>(bytes) {
        let category = records.levels.first().map_or(app.round.deal.category(), |first| first.category);
        records.add(category, records.levels.first().and_then(|first| first.best.first().copied()));
        app.set_dialog(Some(Dialog::records(records, category)), now);
    }
    app.draw_screen(&mut Buffer::empty(Rect::new(0, 0, 80, 24)), now);
}
