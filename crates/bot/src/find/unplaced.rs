//! Finds the game on a desktop that names windows but does not say where they are. Its pixels say where a board is,
//! and a touch on that board says whose it is: the window's that then has the keyboard.

use std::time::Duration;

use minefinder_board::Tile;
use minefinder_desktop::Window;
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::{Reading, Tracker};

use super::{Found, fits, is_game_by_class};
use crate::error::Result;
use crate::host::{GLANCE, Host, ms};
use crate::profile::Behaviour;
use crate::shapes::{colour, points, share};
use crate::table::attempt;
use crate::{BotError, Profile, Target, browser};

/// How long a window gets to come forward, and the user to bring it there and let go of the mouse.
const RAISING_TIME: Duration = ms(400);
const PATIENCE: Duration = ms(30_000);
const LETTING_GO: Duration = ms(700);
/// How long a touch gets to move the keyboard; on a busy machine the game may take the longer time to say so.
const TOUCH_TIME: [Duration; 2] = [ms(200), ms(1500)];

/// A board that is not the game's, as it looked.
pub(crate) struct OtherBoard {
    place: Rect,
    picture: Image,
}

impl OtherBoard {
    /// Blanks it in `frame`, for as long as it shows there.
    pub fn hide_in(&self, frame: &mut Image) {
        let Rect { x, y, .. } = self.place;
        let is_kept = |at: Point| colour(frame, x + at.x, y + at.y) == colour(&self.picture, at.x, at.y);
        if share(points(self.picture.bounds(), 7).map(is_kept)).is_some_and(|part| part > 0.8) {
            frame.fill(self.place, 0);
        }
    }
}

/// Such a desktop gives an area to its monitors alone.
pub(crate) fn is_monitor(window: &Window) -> bool {
    !window.area.is_empty()
}

/// Whether both are one program's. A toolkit may give a dialog another class than its window.
pub(crate) fn is_kin(window: &Window, game: &Window, behaviour: &Behaviour) -> bool {
    match game.process {
        Some(_) => window.process == game.process,
        None => !is_monitor(window) && (window.class == game.class || behaviour.has_class(window)),
    }
}

/// Whether its name alone says that it is a dialog.
pub(crate) fn is_plainly_dialog(window: &Window, behaviour: &Behaviour) -> bool {
    let is_described = behaviour.dialog(&window.title).is_some_and(|dialog| !dialog.title.is_empty());
    window.owner.is_some() || window.title.is_empty() || is_described
}

fn behaviour_of(window: &Window, profiles: &[Profile]) -> Behaviour {
    Profile::of(window, profiles).map(|profile| profile.0.clone()).unwrap_or_default()
}

/// The boards in sight where `window` may be, the largest first.
fn boards(host: &mut Host, window: &Window, frame: &mut Image, even_bare: bool) -> Result<Vec<Reading>> {
    if attempt(host.desktop.capture(window.id, frame))?.is_err() {
        return Ok(Vec::new());
    }
    let mut boards = minefinder_vision::read_all(frame);
    if boards.is_empty() && even_bare {
        boards.extend(Tracker::new().update(frame).ok().cloned());
    }
    Ok(boards)
}

/// Brings `window` forward, if it can be and no board is in sight.
pub(super) fn bring_into_sight(host: &mut Host, window: &Window) -> Result<bool> {
    let mut frame = Image::default();
    if boards(host, window, &mut frame, true)?.is_empty() && attempt(host.desktop.raise(window.id))?.is_ok() {
        host.pause(RAISING_TIME)?;
        return Ok(!boards(host, window, &mut frame, true)?.is_empty());
    }
    Ok(true)
}

/// The likeliest window by its name, or else the monitor that shows a board.
pub(super) fn search(host: &mut Host, target: &Target, profiles: &[Profile]) -> Result<Option<Window>> {
    let (monitors, mut likely): (Vec<Window>, _) = host.desktop.windows()?.into_iter().partition(is_monitor);
    likely.retain(|window| fits(window, target, profiles));
    if !matches!(target, Target::Class(_)) {
        // A game is older than its dialogs.
        likely.reverse();
    }
    let is_dialog = |window: &Window| is_plainly_dialog(window, &behaviour_of(window, profiles));
    let is_game = |window: &Window| !browser::is_browser(window) && is_game_by_class(window, profiles);
    likely.sort_by_key(|window| (!is_game(window), is_dialog(window), window.minimised));
    if let Some(window) = likely.first().filter(|window| *target != Target::Any || is_game(window)) {
        return Ok(Some(window.clone()));
    }
    let mut frame = Image::default();
    for monitor in monitors {
        let class = match target {
            Target::Class(class) if !host.desktop.capabilities().window_list => class,
            _ if *target == Target::Any || fits(&monitor, target, profiles) => &monitor.class,
            _ => continue,
        };
        host.check()?;
        if !boards(host, &monitor, &mut frame, *target != Target::Any)?.is_empty() {
            return Ok(Some(Window { class: class.clone(), ..monitor }));
        }
    }
    // A name proves nothing (a terminal may show ours in its title), so only a browser is brought forward for it.
    for window in likely.into_iter().filter(browser::is_browser) {
        if bring_into_sight(host, &window)? {
            return Ok(Some(window));
        }
    }
    Ok(None)
}

fn focused(host: &mut Host) -> Result<Option<Window>> {
    let all = host.desktop.windows()?;
    Ok(all.into_iter().find(|window| host.desktop.has_focus(window.id) == Ok(Some(true))))
}

/// Touches `board`, and gives the window that then has the keyboard, if it is listed. `None` if it cannot be touched.
fn owner(
    host: &mut Host,
    window: &Window,
    board: &Reading,
    is_expected: impl Fn(&Window) -> bool,
) -> Result<Option<Option<Window>>> {
    // Some games take any button on a number for a chord.
    let cells = board.position.iter().filter(|&(_, tile)| tile != Tile::Unseen);
    let Some((cell, _)) = cells.min_by_key(|(_, tile)| tile.number().is_some()) else { return Ok(None) };
    let spot = board.grid.cell_rect(cell).center();
    // A pointer's first click is sometimes lost.
    for _ in 0..2 {
        if attempt(host.desktop.touch(window.id, spot))?.is_err() {
            return Ok(None);
        }
        host.pause(TOUCH_TIME[0])?;
    }
    let touched = host.now();
    loop {
        let owner = focused(host)?;
        if is_monitor(window) || owner.as_ref().is_some_and(&is_expected) || host.since(touched) > TOUCH_TIME[1] {
            return Ok(Some(owner));
        }
        host.pause(2 * GLANCE)?;
    }
}

/// Gives the game the keyboard, and learns which of the boards in sight is its own. The game may turn out to be
/// another window than the one that was `found`.
pub(crate) fn claim(host: &mut Host, mut found: Found, target: &Target, profiles: &[Profile]) -> Result<Found> {
    let (began, mut frame, mut has_asked) = (host.now(), Image::default(), false);
    while host.since(began) < PATIENCE {
        let window = found.window.clone();
        let behaviour = behaviour_of(&window, profiles);
        let is_dialog = |other: &Window| {
            is_plainly_dialog(other, &behaviour)
                || other.title != window.title && behaviour.dialog(&other.title).is_some()
        };
        // A touch on a game with a modal dialog may give the keyboard to that.
        let is_own = |other: &Window| {
            other.id == window.id
                || is_kin(other, &window, &behaviour) && !browser::is_browser(&window) && is_dialog(other)
        };
        if !focused(host)?.is_some_and(|it| is_own(&it)) && !is_monitor(&window) {
            attempt(host.desktop.raise(window.id))?.ok();
            host.pause(RAISING_TIME)?;
        }
        let is_in_front = focused(host)?.is_some_and(|it| is_own(&it));
        if is_in_front && has_asked {
            host.pause(LETTING_GO)?;
        }
        let all = boards(host, &window, &mut frame, true)?;
        let set_aside = |board: &Reading| {
            let place = board.grid.bounds_within(frame.bounds());
            OtherBoard { place, picture: frame.crop(place) }
        };
        let is_known = |board: &&Reading| found.other_boards.iter().any(|it| it.place == set_aside(board).place);
        let Some(board) = all.iter().find(|board| !is_known(board)) else {
            if is_in_front {
                // It shows a menu or a message.
                return Ok(found);
            }
            if !std::mem::replace(&mut has_asked, true) {
                host.notice("Bring the game to the front and click on it, then let go of the mouse.");
            }
            host.pause(RAISING_TIME)?;
            continue;
        };
        let may_be_another = !is_in_front && *target == Target::Any;
        let is_game = match owner(host, &window, board, is_own)? {
            None => {
                host.pause(TOUCH_TIME[0])?;
                continue;
            }
            Some(Some(owner)) if is_own(&owner) => true,
            Some(None) if is_monitor(&window) => true,
            Some(Some(owner)) if may_be_another || !is_in_front && fits(&owner, target, profiles) => {
                (found.window, found.other_boards) = (owner, Vec::new());
                continue;
            }
            Some(None) if may_be_another => {
                let mut monitors = host.desktop.windows()?.into_iter().filter(is_monitor);
                let shown_on = monitors.find(|monitor| monitor.area.contains(board.grid.bounds().center()));
                (found.window, found.other_boards) = (shown_on.unwrap_or(window), Vec::new());
                continue;
            }
            Some(_) => false,
        };
        if is_game {
            found.other_boards = all.iter().filter(|other| other.grid != board.grid).map(set_aside).collect();
            return Ok(found);
        }
        found.other_boards.push(set_aside(board));
    }
    Err(BotError::Blocked(format!("\"{}\" is not in front: click on it, and run this again", found.window.title)))
}
