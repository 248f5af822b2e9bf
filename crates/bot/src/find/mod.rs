//! Chooses the window to play.

mod unplaced;

use std::sync::atomic::AtomicBool;

use minefinder_board::Position;
use minefinder_desktop::{Desktop, DesktopError, Window, WindowId};
use minefinder_pixels::Image;
use minefinder_vision::Tracker;

pub(crate) use self::unplaced::{OtherBoard, claim, is_kin, is_monitor, is_plainly_dialog};
use crate::error::Result;
use crate::host::{GLANCE, Host, ms};
use crate::profile::contains_in_any_case;
use crate::restart::is_blank;
use crate::{BotError, Profile, Target, browser};

/// The game's name in the languages of most players.
const NAMES: &str = "minesweeper|mines|winemine|지뢰 찾기|지뢰찾기|сапер|сапёр|扫雷|掃雷|踩地雷|マインスイーパ|démineur|\
    buscaminas|prato fiorito|campo minato|campo minado|mijnenveger|saper|hledání min|aknakereső|mayın tarlası|\
    miinaharava|minröj|minesveiper|minestryger|ναρκαλιευτής|שולה המוקשים|كانسة الألغام|dò mìn";

/// No smaller window holds a board.
const LEAST_SIDE: i32 = 48;

/// A smaller grid of plain squares is likelier a calendar or a chessboard.
const LEAST_BARE_SIDE: usize = 9;

pub(crate) const NO_BOARD_ADVICE: &str = "start a game in it, and zoom out if its board does not all fit";

const UNLISTED_ADVICE: &str = "this desktop does not name every window, so bring the game into sight and name none";

/// The window to play.
pub(crate) struct Found {
    pub window: Window,
    /// Nothing but a grid of squares says that it is a game.
    pub is_bare_grid: bool,
    /// The boards of other windows that its frames show too.
    pub other_boards: Vec<OtherBoard>,
}

/// A window, and what the bot makes of it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sighting {
    /// The window.
    pub window: Window,
    /// The name of the profile that fits it.
    pub profile: Option<String>,
    /// The board that it shows.
    pub board: Option<Position>,
    /// Why it cannot be seen whole, if it cannot.
    pub obstacle: Option<DesktopError>,
}

/// Looks into every window as it is, the topmost first, without touching any.
///
/// Where the desktop does not say where windows are, it looks at the monitors, and gives a board to no other window
/// but a game that has the keyboard.
pub fn survey(desktop: &mut dyn Desktop, profiles: &[Profile]) -> std::result::Result<Vec<Sighting>, BotError> {
    let mut frame = Image::default();
    let has_places = desktop.capabilities().window_places;
    let windows = desktop.windows()?.into_iter().filter(|window| !has_places || is_large_enough(window));
    let sight = |window: Window| {
        let is_in_sight = has_places
            || is_monitor(&window)
            || is_game_by_class(&window, profiles) && desktop.has_focus(window.id) == Ok(Some(true));
        let board = if is_in_sight { read_board(desktop, window.id, &mut frame) } else { Ok(None) };
        let profile = Profile::of(&window, profiles).map(|profile| profile.name().to_owned());
        Sighting { window, profile, obstacle: board.as_ref().err().cloned(), board: board.ok().flatten() }
    };
    Ok(windows.map(sight).collect())
}

/// The window that the bot would play. It may raise a covered window to see whether it shows a board.
pub fn find_window(desktop: &mut dyn Desktop, target: &Target) -> std::result::Result<Window, BotError> {
    let host = &mut Host { desktop, stop: &AtomicBool::new(false), listener: &mut |_| {}, lends_mouse: false };
    let window = find(host, target, &[])?.window;
    if !host.desktop.capabilities().window_places {
        unplaced::bring_into_sight(host, &window)?;
    }
    Ok(window)
}

/// Unlike a title, which a terminal or a browser may borrow, a class is proof of a game.
pub(crate) fn is_game_by_class(window: &Window, profiles: &[Profile]) -> bool {
    Profile::all(profiles).any(|profile| profile.has_class(window))
        || NAMES.split('|').any(|name| window.class.to_lowercase() == name)
}

fn is_named(window: &Window, name: &str) -> bool {
    [&window.title, &window.class].iter().any(|text| contains_in_any_case(text, name))
}

fn is_large_enough(window: &Window) -> bool {
    window.minimised || window.area.width.min(window.area.height) >= LEAST_SIDE
}

fn read_board(
    desktop: &mut dyn Desktop,
    window: WindowId,
    frame: &mut Image,
) -> std::result::Result<Option<Position>, DesktopError> {
    desktop.capture(window, frame)?;
    let reading = minefinder_vision::read(frame).ok();
    // What another window draws over this one is not this one's board.
    if desktop.capabilities().cover_test {
        let all = frame.bounds();
        desktop.check_clear(window, reading.as_ref().map_or(all, |reading| reading.grid.bounds_within(all)))?;
    }
    Ok(reading.map(|reading| reading.position))
}

pub(crate) fn find(host: &mut Host, target: &Target, profiles: &[Profile]) -> Result<Found> {
    let target = if *target == Target::Pick { Target::Window(pick(host)?) } else { target.clone() };
    // A game that a script has just started needs a moment to open its window.
    let patience = ms(if matches!(target, Target::Process(_) | Target::Class(_)) { 20_000 } else { 2000 });
    let (began, capabilities) = (host.now(), host.desktop.capabilities());
    let search = if capabilities.window_places { search } else { unplaced::search };
    loop {
        if let Some(window) = search(host, &target, profiles)? {
            return Ok(Found { window, is_bare_grid: false, other_boards: Vec::new() });
        }
        if host.since(began) > patience {
            let windows = host.desktop.windows()?;
            if let Some(window) = windows.iter().find(|window| target == Target::Any && shows_bare_grid(host, window)) {
                return Ok(Found { window: window.clone(), is_bare_grid: true, other_boards: Vec::new() });
            }
            let is_likely =
                |window: &&Window| browser::is_browser(window) && NAMES.split('|').any(|it| is_named(window, it));
            let hint = windows
                .iter()
                .find(is_likely)
                .map(|it| format!("; \"{}\" shows no board: {NO_BOARD_ADVICE}", it.title));
            let is_unlisted = !capabilities.window_list && matches!(target, Target::Named(_));
            let hint = hint.or(is_unlisted.then(|| format!("; {UNLISTED_ADVICE}")));
            return Err(BotError::NoGame(describe(&target, profiles) + &hint.unwrap_or_default()));
        }
        host.pause(ms(100))?;
    }
}

/// Whether `window` is a browser whose page has a large grid of blank squares, as a game with no name or counter has.
fn shows_bare_grid(host: &mut Host, window: &Window) -> bool {
    let (mut frame, mut tracker) = (Image::default(), Tracker::new());
    browser::is_browser(window)
        && host.desktop.capture(window.id, &mut frame).is_ok()
        && tracker.update(&frame).is_ok_and(|reading| {
            let size = reading.position.size();
            is_blank(&reading.position)
                && size.width().min(size.height()) >= LEAST_BARE_SIDE
                && host.desktop.check_clear(window.id, reading.grid.bounds_within(frame.bounds())).is_ok()
        })
}

fn pick(host: &mut Host) -> Result<WindowId> {
    // The first call takes the pointer, so a click that follows the notice cannot reach the game.
    let mut picked = host.desktop.pick(GLANCE)?;
    host.notice("click on the game, then let go of the mouse");
    loop {
        if let Some(window) = picked {
            // A hand that is still on the mouse would stop the bot at once.
            host.pause(ms(700))?;
            return Ok(window);
        }
        host.check()?;
        picked = host.desktop.pick(GLANCE)?;
    }
}

fn fits(window: &Window, target: &Target, profiles: &[Profile]) -> bool {
    match target {
        Target::Named(name) => is_named(window, name),
        Target::Process(process) => window.process == Some(*process),
        Target::Window(id) => window.id == *id,
        Target::Class(class) => window.class == *class,
        Target::Any | Target::Pick => {
            Profile::of(window, profiles).is_some() || NAMES.split('|').any(|name| is_named(window, name))
        }
    }
}

fn search(host: &mut Host, target: &Target, profiles: &[Profile]) -> Result<Option<Window>> {
    let all = host.desktop.windows()?;
    let owner = |window: &Window| all.iter().find(|other| Some(other.id) == window.owner && is_large_enough(other));
    // A dialog stands for its game.
    let mut likely: Vec<&Window> = Vec::new();
    for window in all.iter().filter(|window| is_large_enough(window) && fits(window, target, profiles)) {
        let game = std::iter::successors(Some(window), |window| owner(window)).take(all.len()).last().unwrap_or(window);
        if !likely.contains(&game) {
            likely.push(game);
        }
    }
    likely.sort_by_key(|window| window.minimised);

    let is_known = |window: &Window| {
        !browser::is_browser(window) && Profile::all(profiles).any(|profile| profile.has_class(window))
    };
    let mut frame = Image::default();
    if *target != Target::Any && likely.len() == 1 {
        return Ok(Some(likely[0].clone()));
    }
    if let Some(&window) = likely.iter().find(|window| is_known(window) && !window.minimised) {
        return Ok(Some(window.clone()));
    }
    // A name proves nothing (a terminal may show ours in its title), so the others must show a board.
    let mut hidden = Vec::new();
    for &window in &likely {
        host.check()?;
        match read_board(host.desktop, window.id, &mut frame) {
            Ok(Some(_)) => return Ok(Some(window.clone())),
            // Plain squares with no counter are no board to a stranger, but are to one who knows the name.
            Ok(None) if Tracker::new().update(&frame).is_ok() => return Ok(Some(window.clone())),
            Ok(None) => {}
            Err(_) => hidden.push(window),
        }
    }
    for window in hidden {
        if host.desktop.raise(window.id).is_ok() {
            host.pause(ms(400))?;
            if is_known(window) || matches!(read_board(host.desktop, window.id, &mut frame), Ok(Some(_))) {
                return Ok(Some(window.clone()));
            }
        }
    }
    for window in all.iter().filter(|window| *target == Target::Any && is_large_enough(window)) {
        host.check()?;
        if !likely.contains(&window) && matches!(read_board(host.desktop, window.id, &mut frame), Ok(Some(_))) {
            return Ok(Some(window.clone()));
        }
    }
    // No other program borrows a class, so this is a game whose board is over or behind a message.
    let is_game = |window: &&Window| !browser::is_browser(window) && is_game_by_class(window, profiles);
    Ok(likely.into_iter().find(is_game).cloned())
}

fn describe(target: &Target, profiles: &[Profile]) -> String {
    match target {
        Target::Named(name) => format!("a board in a window whose title or class contains \"{name}\""),
        Target::Process(process) => format!("a window of process {process}"),
        Target::Window(id) => format!("window {id}"),
        Target::Class(class) => format!("a window of class {class}"),
        Target::Any | Target::Pick => {
            let known: Vec<&str> = Profile::all(profiles).map(Profile::name).collect();
            format!("{}, a window named Minesweeper in any language, and a board in any other window", known.join(", "))
        }
    }
}
