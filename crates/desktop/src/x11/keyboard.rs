//! Types keys through XTEST.

use std::ops::Range;
use std::time::Duration;

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{self, ConnectionExt as _, InputFocus, Keycode, Keysym};
use x11rb::protocol::xtest::ConnectionExt as _;

use super::pointer::Exclusive;
use super::{Result, X11};
use crate::keysym::{ALT, CONTROL, SHIFT, keysym};
use crate::{DesktopError, Key, KeyCode};

/// How long a window manager and a program get to agree on the focus.
const FOCUS_WAIT: Duration = Duration::from_millis(40);
/// How long programs get to fetch a changed keymap.
const KEYMAP_WAIT: Duration = Duration::from_millis(60);

fn find(keymap: &[(Keycode, Vec<Keysym>)], symbol: Keysym, columns: Range<usize>) -> Option<(Keycode, bool)> {
    let places = keymap.iter().filter_map(|(key, symbols)| {
        let mut wanted = columns.clone().take_while(|&column| column < symbols.len());
        Some((wanted.find(|&column| symbols[column] == symbol)?, *key))
    });
    places.min().map(|(column, key)| (key, column % 2 == 1))
}

fn no_key(symbol: Keysym) -> DesktopError {
    DesktopError::Failed(format!("the keyboard layout has no key {symbol:#x}"))
}

impl Drop for X11 {
    fn drop(&mut self) {
        // Not sooner, because a program looks a key up only when it comes to handle it.
        if let Some(key) = self.borrowed_key {
            let _ = self.connection.change_keyboard_mapping(1, key, 1, &[x11rb::NO_SYMBOL]).map(|sent| sent.check());
        }
    }
}

impl X11 {
    /// Each key's symbols: plain and shifted for the first layout, then for the second, then others.
    fn keymap(&self) -> Result<Vec<(Keycode, Vec<Keysym>)>> {
        let (first, last) = (self.connection.setup().min_keycode, self.connection.setup().max_keycode);
        let map = self.connection.get_keyboard_mapping(first, last - first + 1)?.reply()?;
        Ok((first..=last).zip(map.keysyms.chunks(map.keysyms_per_keycode.into()).map(<[_]>::to_vec)).collect())
    }

    /// The key that gives `symbol` in some layout, and whether it needs Shift.
    pub(super) fn key_of(&self, symbol: Keysym) -> Result<(Keycode, bool)> {
        find(&self.keymap()?, symbol, 0..usize::MAX).ok_or_else(|| no_key(symbol))
    }

    /// The key that gives a letter or digit now, and whether it needs Shift, as digits do on a French keyboard.
    /// A layout such as Russian has no Latin letters, so there an unused key is lent the symbol.
    fn key_of_character(&mut self, symbol: Keysym) -> Result<(Keycode, bool)> {
        let keymap = self.keymap()?;
        // XKB keeps the number of the layout in use in these two bits of the state.
        let layout = usize::from(u16::from(self.connection.query_pointer(self.root)?.reply()?.mask) >> 13 & 3);
        if let Some(key) = find(&keymap, symbol, 2 * layout..2 * layout + 2).filter(|_| layout < 2) {
            return Ok(key);
        }
        let unused = keymap.iter().rev().find(|(_, symbols)| symbols.iter().all(|&it| it == x11rb::NO_SYMBOL));
        let key = self.borrowed_key.or(unused.map(|&(key, _)| key)).ok_or_else(|| no_key(symbol))?;
        self.connection.change_keyboard_mapping(1, key, 1, &[symbol])?.check()?;
        self.borrowed_key = Some(key);
        std::thread::sleep(KEYMAP_WAIT);
        Ok((key, false))
    }

    fn has_focus(&self, window: xproto::Window) -> Result<bool> {
        let focus = self.connection.get_input_focus()?.reply()?.focus;
        let nobody = [x11rb::NONE, InputFocus::POINTER_ROOT.into()].contains(&focus);
        Ok(!nobody && self.top_level(focus).ok() == Some(self.top_level(window)?))
    }

    pub(super) fn type_key(&mut self, window: xproto::Window, key: Key) -> Result<()> {
        self.place(window)?;
        let (main, shifted) = match key.code {
            KeyCode::Char(_) => self.key_of_character(keysym(key.code))?,
            code => self.key_of(keysym(code))?,
        };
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
