//! The Windows back end against windows of the test's own. They use the real screen, mouse and keyboard.

#![cfg(windows)]
#![allow(unsafe_code)]

mod fixture;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use fixture::{FREEZE, Fixture, Got, Kind, MARK, Printing};
use minefinder_desktop::{Button, Desktop, DesktopError, Input, Takeover, connect};
use minefinder_pixels::{Image, Point, Rect};
use minefinder_testing::handles;
use windows_sys::Win32::Graphics::Gdi::{CreateSolidBrush, DeleteObject};
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{EnableWindow, KEYEVENTF_KEYUP, VK_ESCAPE, keybd_event};
use windows_sys::Win32::UI::WindowsAndMessaging as ui;

const AREA: Rect = Rect::new(100, 120, 200, 150);
const SPOT: Point = Point::new(150, 99);

/// The tests share one screen, so they take turns.
fn desktop(input: Input) -> (MutexGuard<'static, ()>, Box<dyn Desktop + Send>) {
    static SCREEN: Mutex<()> = Mutex::new(());
    let turn = SCREEN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut desktop = connect().unwrap();
    desktop.set_input(input).unwrap();
    (turn, desktop)
}

fn eventually(mut holds: impl FnMut() -> bool) {
    let mut tries = (0..400).map(|_| thread::sleep(Duration::from_millis(25)));
    assert!(tries.any(|()| holds()), "it never happened");
}

fn shows_its_mark(desktop: &mut dyn Desktop, window: &Fixture) -> bool {
    let (mut frame, mut drawn) = (Image::new(0, 0, 0), Image::new(AREA.width as usize, AREA.height as usize, 0xffffff));
    drawn.fill(MARK, 0);
    desktop.capture(window.id, &mut frame).is_ok() && frame.pixels() == drawn.pixels()
}

fn resize(window: &Fixture, width: i32) {
    // SAFETY: it takes only values.
    unsafe { ui::MoveWindow(window.raw(), AREA.x, AREA.y, width, AREA.height, 1) };
}

#[test]
#[ignore = "needs a display"]
fn live_windows_are_listed_topmost_first_with_titles_in_any_language() {
    let (_turn, mut desktop) = desktop(Input::Pointer);
    let titles = ["지뢰 찾기", "Сапер", "扫雷"];
    let _windows = titles.map(|title| Fixture::open(title, AREA, Printing::Black));
    let listed = desktop.windows().unwrap().into_iter().filter(|window| window.class == "Fixture").rev();
    let listed: Vec<_> = listed.map(|window| (window.title, window.area, window.process)).collect();
    assert_eq!(listed, titles.map(|title| (title.to_owned(), AREA, Some(std::process::id()))));
}

#[test]
#[ignore = "needs a display"]
fn live_a_window_that_prints_black_is_captured_another_way() {
    let (_turn, mut desktop) = desktop(Input::Pointer);
    let window = Fixture::open("game", AREA, Printing::Black);
    eventually(|| shows_its_mark(&mut *desktop, &window));
}

#[test]
#[ignore = "needs a display"]
fn live_a_covered_window_is_played_by_messages_and_never_by_the_pointer() {
    let (_turn, mut desktop) = desktop(Input::Messages);
    let window = Fixture::open("game", AREA, Printing::Works);
    let _cover = Fixture::open("cover", AREA.shifted(5, 5), Printing::Black);
    assert!(shows_its_mark(&mut *desktop, &window));
    assert_eq!(desktop.check_clear(window.id, MARK), Ok(()));
    desktop.click(window.id, SPOT, Button::Left).unwrap();
    assert_eq!(window.next(), Got::Left(SPOT));

    desktop.set_input(Input::Pointer).unwrap();
    assert_eq!(desktop.check_clear(window.id, MARK), Err(DesktopError::Covered));
    assert_eq!(desktop.click(window.id, SPOT, Button::Left), Err(DesktopError::Covered));
}

#[test]
#[ignore = "needs a display"]
fn live_a_covered_browser_is_not_believed() {
    let (_turn, mut desktop) = desktop(Input::Messages);
    let kind = Kind { class: Some("Chrome_WidgetWin_1"), ..Kind::default() };
    let browser = Fixture::open_as(kind, "game", AREA, Printing::Works);
    let _cover = Fixture::open("cover", AREA, Printing::Black);
    assert!(shows_its_mark(&mut *desktop, &browser));
    eventually(|| desktop.check_clear(browser.id, MARK) == Err(DesktopError::Covered));
}

#[test]
#[ignore = "needs a display"]
fn live_tooltips_overlays_and_palettes_are_no_dialogs() {
    let (_turn, mut desktop) = desktop(Input::Messages);
    let game = Fixture::open("game", AREA, Printing::Black);
    for extended_style in [0, ui::WS_EX_TOOLWINDOW, ui::WS_EX_NOACTIVATE, ui::WS_EX_TRANSPARENT] {
        let kind = Kind { extended_style, owner: Some(game.id), ..Kind::default() };
        let owned = Fixture::open_as(kind, "owned", AREA, Printing::Black);
        let listed = desktop.windows().unwrap().into_iter().find(|window| window.id == owned.id).unwrap();
        assert_eq!(listed.owner, (extended_style == 0).then_some(game.id), "{extended_style:#x}");
    }
}

#[test]
#[ignore = "needs a display"]
fn live_clicks_keys_and_commands_arrive_either_way() {
    for input in [Input::Messages, Input::Pointer] {
        let (_turn, mut desktop) = desktop(input);
        let window = Fixture::open("game", AREA, Printing::Black);
        eventually(|| shows_its_mark(&mut *desktop, &window));
        desktop.click(window.id, SPOT, Button::Right).unwrap();
        assert_eq!(window.next(), Got::Right(SPOT));
        desktop.click(window.id, Point::new(0, 0), Button::Left).unwrap();
        assert_eq!(window.next(), Got::Left(Point::new(0, 0)));
        // The chord goes last: a posted key would overtake the release of its Ctrl.
        for (key, code, ctrl) in [("F2", 0x71, false), ("Escape", 0x1b, false), ("Ctrl+N", 0x4e, true)] {
            desktop.press(window.id, key.parse().unwrap()).unwrap();
            assert_eq!(window.next(), Got::Key { code, ctrl });
        }
        desktop.menu_command(window.id, 523).unwrap();
        assert_eq!(window.next(), Got::Command(523));
        assert_eq!(desktop.check_user(), Ok(()), "our own input is not the user's");
    }
}

#[test]
#[ignore = "needs a display"]
fn live_nothing_is_clicked_outside_behind_a_dialog_or_after_a_resize() {
    for input in [Input::Messages, Input::Pointer] {
        let (_turn, mut desktop) = desktop(input);
        let window = Fixture::open("game", AREA, Printing::Works);
        assert!(shows_its_mark(&mut *desktop, &window));
        let mut click = |at| desktop.click(window.id, at, Button::Left);
        assert_eq!(click(Point::new(AREA.width, 5)), Err(DesktopError::OffScreen));
        // SAFETY: it takes only values.
        unsafe { EnableWindow(window.raw(), 0) };
        assert_eq!(click(SPOT), Err(DesktopError::Covered));
        resize(&window, 300);
        assert_eq!(click(SPOT), Err(DesktopError::Resized));
        // SAFETY: it takes only values.
        unsafe { ui::ShowWindow(window.raw(), ui::SW_MINIMIZE) };
        assert_eq!(click(SPOT), Err(DesktopError::Minimised));
        desktop.close(window.id).unwrap();
        eventually(|| desktop.click(window.id, SPOT, Button::Left) == Err(DesktopError::Closed));
    }
}

#[test]
#[ignore = "needs a display"]
fn live_a_hung_window_is_reported_and_played_again_when_it_wakes() {
    let (_turn, mut desktop) = desktop(Input::Messages);
    let window = Fixture::open("game", AREA, Printing::Works);
    desktop.menu_command(window.id, FREEZE).unwrap();
    assert_eq!(window.next(), Got::Command(FREEZE));
    assert_eq!(desktop.capture(window.id, &mut Image::new(0, 0, 0)), Err(DesktopError::Hung));
    assert!(desktop.windows().unwrap().iter().any(|listed| listed.id == window.id));
    eventually(|| shows_its_mark(&mut *desktop, &window));
}

#[test]
#[ignore = "needs a display"]
fn live_the_user_takes_over_with_the_mouse_or_escape() {
    let (_turn, mut desktop) = desktop(Input::Pointer);
    let window = Fixture::open("game", AREA, Printing::Black);
    desktop.click(window.id, SPOT, Button::Left).unwrap();
    assert_eq!(window.next(), Got::Left(SPOT));
    // Under Wine, a late X event about our own click can put the pointer back.
    eventually(|| {
        // SAFETY: it takes only values.
        unsafe { ui::SetCursorPos(AREA.x + 10, AREA.y + 10) };
        desktop.park(window.id, SPOT) == Err(DesktopError::Takeover(Takeover::Mouse))
    });

    desktop.set_input(Input::Messages).unwrap();
    assert_eq!(desktop.check_user(), Ok(()), "messages leave the mouse to the user");
    for action in [0, KEYEVENTF_KEYUP] {
        // SAFETY: it takes only values.
        unsafe { keybd_event(VK_ESCAPE as u8, 0, action, 0) };
    }
    eventually(|| desktop.check_user() == Err(DesktopError::Takeover(Takeover::Escape)));
}

#[test]
#[ignore = "needs a display"]
fn live_capturing_at_many_sizes_leaks_no_handle() {
    let (_turn, mut desktop) = desktop(Input::Messages);
    let window = Fixture::open("game", AREA, Printing::Black);
    let mut count_after_captures = || {
        for width in 200..300 {
            resize(&window, width);
            desktop.capture(window.id, &mut Image::new(0, 0, 0)).unwrap();
        }
        handles::count()
    };
    // A leak would add a handle for each capture; the window's own painting holds one or two for a moment.
    let (before, slack) = (count_after_captures(), 10);
    let after = count_after_captures();
    assert!(after.0 < before.0 + slack && after.1 < before.1 + slack, "{before:?} grew to {after:?}");
    // SAFETY: the brushes are ours.
    unsafe {
        let brushes: Vec<_> = (0..100).map(|colour| CreateSolidBrush(colour)).collect();
        assert!(handles::count().0 >= before.0 + slack, "the count would miss a leak");
        for brush in brushes {
            DeleteObject(brush);
        }
    }
}
