//! One window, and what Windows says about it. No call here waits for the window's program.

use std::{io, ptr};

use minefinder_pixels::{Point, Rect};
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_INVALID_WINDOW_HANDLE, ERROR_NOT_ENOUGH_QUOTA, HWND, LPARAM, POINT, RECT, WPARAM,
};
use windows_sys::Win32::Graphics::Dwm::{DWMWA_CLOAKED, DwmGetWindowAttribute};
use windows_sys::Win32::Graphics::Gdi::MapWindowPoints;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::IsWindowEnabled;
use windows_sys::Win32::UI::WindowsAndMessaging as ui;
use windows_sys::core::BOOL;

use super::dpi::Scaling;
use crate::{DesktopError, Window, WindowId};

/// A window handle. Windows checks it on every call, so a stale one gives an error and nothing worse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Handle(usize);

impl From<WindowId> for Handle {
    fn from(id: WindowId) -> Self {
        Self(id.0 as usize)
    }
}

impl Handle {
    fn new(raw: HWND) -> Option<Self> {
        (!raw.is_null()).then(|| Self(raw.addr()))
    }

    pub fn raw(self) -> HWND {
        ptr::without_provenance_mut(self.0)
    }

    pub fn id(self) -> WindowId {
        WindowId(self.0 as u64)
    }

    /// Every visible top-level window, the topmost first.
    pub fn visible() -> Vec<Self> {
        unsafe extern "system" fn collect(window: HWND, found: LPARAM) -> BOOL {
            // SAFETY: `found` is the vector below, which nothing else touches while EnumWindows runs.
            unsafe { &mut *(found as *mut Vec<Handle>) }.extend(Handle::new(window));
            1
        }
        let mut found: Vec<Self> = Vec::new();
        // SAFETY: the callback is called only before EnumWindows returns.
        unsafe { ui::EnumWindows(Some(collect), &raw mut found as LPARAM) };
        // SAFETY: it takes only a handle.
        found.retain(|window| unsafe { ui::IsWindowVisible(window.raw()) } != 0);
        found
    }

    /// The top-level window that a click at this place on the screen would reach.
    pub fn at(place: Point) -> Option<Self> {
        let _physical = Scaling::physical();
        // SAFETY: they take only values; GetAncestor gives null for null.
        Self::new(unsafe { ui::GetAncestor(ui::WindowFromPoint(POINT { x: place.x, y: place.y }), ui::GA_ROOT) })
    }

    /// The window as listed; nothing for one that has no client area or has just closed.
    pub fn describe(self) -> Option<Window> {
        let minimised = self.is_out_of_sight();
        let area = self.client_on_screen().ok().filter(|area| minimised || !area.is_empty())?;
        let mut process = 0;
        // SAFETY: the pointer is to a local.
        unsafe { ui::GetWindowThreadProcessId(self.raw(), &mut process) };
        Some(Window {
            id: self.id(),
            title: self.text(ui::InternalGetWindowText),
            class: self.class(),
            process: (process != 0).then_some(process),
            owner: self.owner().filter(|owner| is_dialog(self.extended_style(), owner.is_disabled())).map(Self::id),
            area,
            minimised,
        })
    }

    fn class(self) -> String {
        self.text(ui::GetClassNameW)
    }

    fn owner(self) -> Option<Self> {
        // SAFETY: it takes only values.
        Self::new(unsafe { ui::GetWindow(self.raw(), ui::GW_OWNER) })
    }

    fn extended_style(self) -> u32 {
        // SAFETY: it takes only values.
        unsafe { ui::GetWindowLongW(self.raw(), ui::GWL_EXSTYLE) as u32 }
    }

    /// Whether its program stops drawing while other windows hide it, as browsers do to save power.
    pub fn sleeps_when_covered(self) -> bool {
        let class = self.class();
        class.starts_with("Chrome_WidgetWin") || class == "MozillaWindowClass"
    }

    /// Whether it is a menu: the system's, or one that a browser draws, which never takes the focus or lets clicks by.
    pub fn is_menu(self) -> bool {
        let style = self.extended_style();
        let class = self.class();
        class == "#32768"
            || class == "MozillaDropShadowWindowClass"
            || class.starts_with("Chrome_WidgetWin")
                && style & ui::WS_EX_NOACTIVATE != 0
                && style & ui::WS_EX_TRANSPARENT == 0
    }

    fn text(self, read: unsafe extern "system" fn(HWND, *mut u16, i32) -> i32) -> String {
        let mut buffer = [0; 512];
        // SAFETY: both readers write at most the given number of characters, the closing null included.
        let length = unsafe { read(self.raw(), buffer.as_mut_ptr(), buffer.len() as i32) };
        String::from_utf16_lossy(&buffer[..(length.max(0) as usize).min(buffer.len())])
    }

    /// Minimised, or cloaked as on another virtual desktop.
    fn is_out_of_sight(self) -> bool {
        let mut cloaked = 0_u32;
        // SAFETY: the pointer is to a local of the stated size, which a failure leaves as it is.
        unsafe {
            DwmGetWindowAttribute(self.raw(), DWMWA_CLOAKED as u32, (&raw mut cloaked).cast(), 4);
            cloaked != 0 || ui::IsIconic(self.raw()) != 0
        }
    }

    /// Fails unless the window exists, is on show and has answered in the last five seconds.
    pub fn check_usable(self) -> Result<(), DesktopError> {
        // SAFETY: they take only a handle.
        unsafe {
            if ui::IsWindow(self.raw()) == 0 {
                Err(DesktopError::Closed)
            } else if ui::IsHungAppWindow(self.raw()) != 0 {
                Err(DesktopError::Hung)
            } else if ui::IsWindowVisible(self.raw()) == 0 || self.is_out_of_sight() {
                Err(DesktopError::Minimised)
            } else {
                Ok(())
            }
        }
    }

    /// Whether a modal dialog has shut it off from the mouse and keyboard.
    pub fn is_disabled(self) -> bool {
        // SAFETY: it takes only a handle.
        unsafe { IsWindowEnabled(self.raw()) == 0 }
    }

    /// The client area in the pixels that the window draws in, which Windows may stretch on the screen.
    pub fn client(self) -> Result<Rect, DesktopError> {
        let _own = Scaling::of(self);
        self.rectangle(ui::GetClientRect)
    }

    /// The client area in the screen's true pixels.
    pub fn client_on_screen(self) -> Result<Rect, DesktopError> {
        let _physical = Scaling::physical();
        let client = self.rectangle(ui::GetClientRect)?;
        let mut corners = [POINT { x: 0, y: 0 }, POINT { x: client.width, y: client.height }];
        // SAFETY: the pointer is to two points. Given two, Windows keeps left before right in a mirrored window.
        unsafe { MapWindowPoints(self.raw(), ptr::null_mut(), corners.as_mut_ptr(), 2) };
        Ok(Rect::from_edges(corners[0].x, corners[0].y, corners[1].x, corners[1].y))
    }

    fn rectangle(self, read: unsafe extern "system" fn(HWND, *mut RECT) -> BOOL) -> Result<Rect, DesktopError> {
        let mut rect = RECT::default();
        // SAFETY: the pointer is to a local.
        match unsafe { read(self.raw(), &mut rect) } {
            0 => Err(DesktopError::Closed),
            _ => Ok(Rect::from_edges(rect.left, rect.top, rect.right, rect.bottom)),
        }
    }

    /// Whether another window lies over this part of the screen.
    pub fn is_covered(self, part: Rect) -> bool {
        let _physical = Scaling::physical();
        // A rectangle alone proves nothing: overlays and cloaked windows have one, and let clicks through.
        Self::visible()
            .into_iter()
            .take_while(|&above| above != self)
            .filter_map(|above| above.rectangle(ui::GetWindowRect).ok()?.intersection(part))
            .any(|overlap| Self::at(overlap.center()) != Some(self))
    }

    /// The innermost control under a point of [`client`](Self::client), and the point in that control.
    pub fn control_at(self, at: Point) -> (Self, Point) {
        const SKIP: u32 = ui::CWP_SKIPINVISIBLE | ui::CWP_SKIPDISABLED | ui::CWP_SKIPTRANSPARENT;
        let _own = Scaling::of(self);
        let (mut control, mut point) = (self, POINT { x: at.x, y: at.y });
        // SAFETY: it takes only values.
        while let Some(child) = Self::new(unsafe { ui::ChildWindowFromPointEx(control.raw(), point, SKIP) })
            && child != control
        {
            // SAFETY: the pointer is to one point.
            unsafe { MapWindowPoints(control.raw(), child.raw(), &mut point, 1) };
            control = child;
        }
        (control, Point::new(point.x, point.y))
    }

    /// The control in this window that has its thread's keyboard focus, or else the window.
    pub fn focused_control(self) -> Self {
        let mut info = ui::GUITHREADINFO { cbSize: size_of::<ui::GUITHREADINFO>() as u32, ..Default::default() };
        // SAFETY: the pointer is to a local whose size is set; the process id is optional.
        let inside = unsafe {
            ui::GetGUIThreadInfo(ui::GetWindowThreadProcessId(self.raw(), ptr::null_mut()), &mut info) != 0
                && ui::IsChild(self.raw(), info.hwndFocus) != 0
        };
        Self::new(info.hwndFocus).filter(|_| inside).unwrap_or(self)
    }

    pub fn is_foreground(self) -> bool {
        // SAFETY: it takes nothing.
        unsafe { ui::GetForegroundWindow() == self.raw() }
    }

    pub fn raise(self) -> Result<(), DesktopError> {
        const ORDER_ONLY: u32 = ui::SWP_ASYNCWINDOWPOS | ui::SWP_NOMOVE | ui::SWP_NOSIZE | ui::SWP_NOACTIVATE;
        // SAFETY: they take only values. The asynchronous forms do not wait for a hung program.
        unsafe {
            if ui::IsWindow(self.raw()) == 0 {
                return Err(DesktopError::Closed);
            }
            if ui::IsIconic(self.raw()) != 0 {
                ui::ShowWindowAsync(self.raw(), ui::SW_RESTORE);
            }
            ui::SetForegroundWindow(self.raw());
            ui::SetWindowPos(self.raw(), ui::HWND_TOP, 0, 0, 0, 0, ORDER_ONLY);
        }
        Ok(())
    }

    /// Queues a message that holds no pointer. Sending it instead would block when the game answers with a dialog.
    pub fn post(self, message: u32, first: WPARAM, second: LPARAM) -> Result<(), DesktopError> {
        // Windows rescales the coordinates in messages between threads of different scaling.
        let _own = Scaling::of(self);
        // SAFETY: it takes only values.
        match unsafe { ui::PostMessageW(self.raw(), message, first, second) } {
            0 => Err(refusal(&io::Error::last_os_error())),
            _ => Ok(()),
        }
    }
}

/// Tooltips, overlays and palettes have an owner too. A tool window that has shut its owner off is a dialog after all.
fn is_dialog(extended_style: u32, is_modal: bool) -> bool {
    extended_style & (ui::WS_EX_NOACTIVATE | ui::WS_EX_TRANSPARENT) == 0
        && (is_modal || extended_style & ui::WS_EX_TOOLWINDOW == 0)
}

fn refusal(error: &io::Error) -> DesktopError {
    match error.raw_os_error().map(|code| code as u32) {
        Some(ERROR_INVALID_WINDOW_HANDLE) => DesktopError::Closed,
        Some(ERROR_NOT_ENOUGH_QUOTA) => DesktopError::Hung,
        Some(ERROR_ACCESS_DENIED) => DesktopError::Failed(
            "the game runs as administrator, so Windows drops our clicks: start it normally, or run minefinder as \
             administrator too"
                .into(),
        ),
        _ => DesktopError::Failed(format!("the game takes no messages: {error}")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_elevated_game_is_named_as_the_cause() {
        let denied = io::Error::from_raw_os_error(ERROR_ACCESS_DENIED as i32);
        assert!(refusal(&denied).to_string().contains("as administrator"));
    }

    #[test]
    fn a_stale_handle_is_a_closed_window() {
        let stale = Handle(0x7ffe_fffe);
        assert_eq!(stale.check_usable(), Err(DesktopError::Closed));
        assert_eq!(stale.post(ui::WM_NULL, 0, 0), Err(DesktopError::Closed));
        assert_eq!(stale.describe(), None);
    }
}
