//! Types keys through XTEST.

use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConnectionExt as _, InputFocus, Keycode, Keysym};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::pointer::Exclusive;
use super::{Result, X11};
use crate::{DesktopError, Key, KeyCode};

pub(super) const ESCAPE: Keysym = 0xff1b;
const SHIFT: Keysym = 0xffe1;
const CONTROL: Keysym = 0xffe3;
const ALT: Keysym = 0xffe9;

/// How long a window manager and a program get to agree on the focus.
const FOCUS_WAIT: Duration = Duration::from_millis(40);

fn keysym(code: KeyCode) -> Keysym {
    match code {
        KeyCode::Char(letter) => letter.into(),
        KeyCode::Function(number) => 0xffbd + Keysym::from(number),
        KeyCode::Enter => 0xff0d,
        KeyCode::Escape => ESCAPE,
        KeyCode::Tab => 0xff09,
        KeyCode::Home => 0xff50,
        KeyCode::Left => 0xff51,
        KeyCode::Up => 0xff52,
        KeyCode::Right => 0xff53,
        KeyCode::Down => 0xff54,
    }
}

impl X11 {
    /// The key that gives `symbol`, and whether it needs Shift, as digits do on a French keyboard.
    pub(super) fn key_of(&self, symbol: Keysym) -> Result<(Keycode, bool)> {
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let map = self.connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        let columns = usize::from(map.keysyms_per_keycode);
        let places = map.keysyms.iter().enumerate().filter(|&(_, &other)| other == symbol).map(|(index, _)| index);
        let index = places.min_by_key(|index| index % columns);
        let index = index.ok_or_else(|| DesktopError::Failed(format!("the keyboard layout has no key {symbol:#x}")))?;
        Ok((first + (index / columns) as u8, index % columns % 2 == 1))
    }

    fn has_focus(&self, window: xproto::Window) -> Result<bool> {
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        let nobody = [x11rb::NONE, InputFocus::POINTER_ROOT.into()].contains(&focus);
        Ok(!nobody && self.top_level(focus).ok() == Some(self.top_level(window)?))
    }

    pub(super) fn type_key(&mut self, window: xproto::Window, key: Key) -> Result<()> {
        self.place(window)?;
        let (main, shifted) = self.key_of(keysym(key.code))?;
        let mut keys = Vec::new();
        for (held, modifier) in [(key.ctrl, CONTROL), (key.alt, ALT), (key.shift || shifted, SHIFT)] {
            if held {
                keys.push(self.key_of(modifier)?.0);
            }
        }
        keys.push(main);
        if !self.has_focus(window)? {
            self.activate(window)?;
            std::thread::sleep(FOCUS_WAIT);
        }
        let _exclusive = Exclusive::new(&self.connection)?;
        if !self.has_focus(window)? {
            return Err(DesktopError::NoFocus);
        }
        self.watch.key_was_typed(main);
        let presses = keys.iter().map(|&key| (xproto::KEY_PRESS_EVENT, key));
        for (kind, key) in presses.chain(keys.iter().rev().map(|&key| (xproto::KEY_RELEASE_EVENT, key))) {
            self.connection.xtest_fake_input(kind, key, 0, self.root, 0, 0, 0)?;
        }
        Ok(())
    }
}
