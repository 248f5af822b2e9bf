use std::time::{Duration, Instant};

use minefinder_pixels::{Image, Point, Rect};

use crate::{Button, Capabilities, DesktopError, Input, Key, Popup, Window, WindowId};

/// Windows on a screen, a mouse, a keyboard and a clock.
///
/// Points and rectangles are in the pixels of the window's own [capture](Self::capture) unless said otherwise.
/// A method that is given a window fails with [`DesktopError::Closed`] if it is gone, and, except for
/// [`raise`](Self::raise) and [`close`](Self::close), with [`DesktopError::Minimised`] if it is not on show.
/// No method leaves a button or a key down, or waits long for a program that has hung.
pub trait Desktop {
    /// What it can tell. The other methods keep their promises only as far as that goes.
    fn capabilities(&self) -> Capabilities {
        Capabilities::ALL
    }

    /// Every program's top-level windows and dialogs that are on show or minimised, the topmost first.
    fn windows(&mut self) -> Result<Vec<Window>, DesktopError>;

    /// The menus and frameless prompts that the window's program shows over it, the topmost first. Tooltips are
    /// left out. A back end that cannot tell gives none.
    fn popups(&mut self, _window: WindowId) -> Result<Vec<Popup>, DesktopError> {
        Ok(Vec::new())
    }

    /// Copies the window's whole client area into `frame`, reshaping it. Parts that cannot be seen hold anything.
    fn capture(&mut self, window: WindowId, frame: &mut Image) -> Result<(), DesktopError>;

    /// Copies `part` of the window as it is now into `picture`. To [`click`](Self::click) and
    /// [`await_drawing`](Self::await_drawing) it need not count as a capture.
    fn peek(&mut self, window: WindowId, part: Rect, picture: &mut Image) -> Result<(), DesktopError> {
        self.capture(window, picture)?;
        *picture = picture.crop(part);
        Ok(())
    }

    /// Whether the window has the keyboard, if the back end can tell. Only one with no
    /// [cover test](Capabilities::cover_test) need tell, since there it is the best sign of what is in front.
    fn has_focus(&mut self, _window: WindowId) -> Result<Option<bool>, DesktopError> {
        Ok(None)
    }

    /// Gives the keyboard to whichever window shows at `at`, by clicking a button to which programs give no meaning.
    /// Where [places](Capabilities::window_places) are unknown, that is how to learn whose a place is.
    fn touch(&mut self, _window: WindowId, _at: Point) -> Result<(), DesktopError> {
        Err(DesktopError::Unsupported("spare mouse button"))
    }

    /// Succeeds if all of `part` can be captured and clicked; else [`DesktopError::Covered`] or
    /// [`DesktopError::OffScreen`]. A back end that sees and clicks through other windows need not mind them.
    fn check_clear(&mut self, window: WindowId, part: Rect) -> Result<(), DesktopError>;

    /// Asks for the window to be restored, brought to the front and given the keyboard. It may be refused silently.
    fn raise(&mut self, window: WindowId) -> Result<(), DesktopError>;

    /// Asks for the window to be made half as large again, as far as the screen allows. It may be refused silently.
    fn enlarge(&mut self, _window: WindowId) -> Result<(), DesktopError> {
        Ok(())
    }

    /// Presses and releases `button` at `at`, and returns when the next click may follow.
    ///
    /// It clicks nothing, and says why, if the click would not reach this window ([`DesktopError::Covered`],
    /// [`DesktopError::OffScreen`]), if the window's size is not that of its last capture
    /// ([`DesktopError::Resized`]), or if the user has taken over ([`DesktopError::Takeover`]).
    fn click(&mut self, window: WindowId, at: Point, button: Button) -> Result<(), DesktopError>;

    /// From now on each click rests on its place for `dwell`, then holds the button for as long again. Games that
    /// look at the mouse once a frame need it. It is at most 40 ms, and at first zero.
    fn set_dwell(&mut self, _dwell: Duration) {}

    /// Rests the pointer at `at`, so that it lights up no cell. Under [`Input::Messages`] it does nothing.
    fn park(&mut self, window: WindowId, at: Point) -> Result<(), DesktopError>;

    /// Gives the window the keyboard and types `key` into it; if the window cannot have it, types nothing and fails.
    fn press(&mut self, window: WindowId, key: Key) -> Result<(), DesktopError>;

    /// Asks a dialog to close, as its close button would, without waiting for it to go.
    fn close(&mut self, window: WindowId) -> Result<(), DesktopError>;

    /// Sends a menu command (`WM_COMMAND`), where the platform has them.
    fn menu_command(&mut self, _window: WindowId, _command: u16) -> Result<(), DesktopError> {
        Err(DesktopError::Unsupported("menu commands"))
    }

    /// Chooses how clicks and keys are sent from now on. A new connection uses [`Input::Pointer`].
    fn set_input(&mut self, input: Input) -> Result<(), DesktopError> {
        match input {
            Input::Pointer => Ok(()),
            Input::Messages => Err(DesktopError::Unsupported("clicks by window message")),
        }
    }

    /// Fails with [`DesktopError::Takeover`] if the user has pressed Escape, or under [`Input::Pointer`] has moved
    /// the mouse, since the first call. Our own keys and moves do not count. It is called every few milliseconds.
    fn check_user(&mut self) -> Result<(), DesktopError>;

    /// Waits up to `timeout` for the user to click on a window, and names it. The caller repeats it until one is.
    fn pick(&mut self, timeout: Duration) -> Result<Option<WindowId>, DesktopError>;

    /// Waits up to `timeout` for the user to click in the window, which gets the click, and says where. The caller
    /// repeats it until there is one. Each call forgives the mouse's moves so far; see [`check_user`](Self::check_user).
    fn await_click(&mut self, _window: WindowId, _timeout: Duration) -> Result<Option<Point>, DesktopError> {
        Err(DesktopError::Unsupported("way to see the user's clicks"))
    }

    /// Sleeps until, since its last capture, the window may have been drawn on, and within each of `parts` too.
    /// It returns false if `timeout` comes first.
    fn await_drawing(&mut self, _window: WindowId, _parts: &[Rect], timeout: Duration) -> bool {
        self.sleep(timeout.min(Duration::from_millis(1)));
        true
    }

    /// Lets time pass. With [`now`](Self::now), it lets a simulated desktop keep its own time.
    fn sleep(&mut self, duration: Duration) {
        std::thread::sleep(duration);
    }

    /// The time.
    fn now(&self) -> Instant {
        Instant::now()
    }
}
