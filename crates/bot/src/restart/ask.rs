//! Asks the user to show the button that starts a new game.

use std::time::Duration;

use minefinder_desktop::DesktopError;
use minefinder_pixels::{Image, Point};

use super::wait::Wanted;
use crate::error::Result;
use crate::host::{GLANCE, ms};
use crate::table::{Table, View, attempt};

const PATIENCE: Duration = ms(120_000);
/// How long a click is given to bring a board, and how long the hand is given to leave the mouse.
const CLICK_TIME: Duration = ms(5000);
const LETTING_GO: Duration = ms(1000);

/// Where the user clicked, and the window before that.
pub(super) struct Shown {
    pub at: Point,
    pub frame: Image,
}

/// The new board, with the click that brought it if one did; `None` if nobody answers.
pub(super) fn ask(table: &mut Table, wanted: &Wanted) -> Result<Option<(View, Option<Shown>)>> {
    // The first call starts to listen, so no click that follows the question is missed.
    match table.host.desktop.await_click(table.window.id, Duration::ZERO) {
        Err(DesktopError::Unsupported(_)) => return Ok(None),
        listening => attempt(listening)?.ok(),
    };
    table.host.notice("Click the button that starts a new game, then let go of the mouse.");
    table.host.lends_mouse = true;
    let answer = await_answer(table, wanted);
    table.host.lends_mouse = false;
    answer
}

fn await_answer(table: &mut Table, wanted: &Wanted) -> Result<Option<(View, Option<Shown>)>> {
    let began = table.host.now();
    // From before the pointer came to light the button up.
    let mut unlit = table.frame.clone();
    let (mut shown, mut clicked, mut dealt) = (None, None, None);
    while table.host.since(began) < PATIENCE {
        table.host.check()?;
        if let Ok(Some(at)) = attempt(table.host.desktop.await_click(table.window.id, GLANCE))? {
            if dealt.is_none() {
                // A first click may only have closed a box that hid the button.
                let frame = if shown.is_some() { table.frame.clone() } else { std::mem::take(&mut unlit) };
                shown = Some(Shown { at, frame });
            }
            clicked = Some(table.host.now());
        }
        // A search for a board is slow, and the pointer would have moved on before its click was noticed.
        if table.last_view().is_none() && clicked.is_none_or(|then| table.host.since(then) > CLICK_TIME) {
            continue;
        }
        match table.look()? {
            Ok(view) if wanted.is(&view, table) => {
                let since = *dealt.get_or_insert(table.host.now());
                if table.host.since(since) >= LETTING_GO {
                    attempt(table.host.desktop.await_click(table.window.id, Duration::ZERO))?.ok();
                    return Ok(Some((view, shown)));
                }
            }
            _ => dealt = None,
        }
    }
    Ok(None)
}
