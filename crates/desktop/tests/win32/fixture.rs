//! A window on its own thread that reports what it receives.

#![allow(clippy::missing_const_for_thread_local, reason = "it overlooks the `const` where MinGW is the target")]

use std::cell::RefCell;
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use minefinder_desktop::WindowId;
use minefinder_pixels::{Point, Rect};
use windows_sys::Win32::Foundation::{HWND, LPARAM, LRESULT, RECT, WPARAM};
use windows_sys::Win32::Graphics::Gdi as gdi;
use windows_sys::Win32::UI::Input::KeyboardAndMouse::{GetKeyState, VK_CONTROL};
use windows_sys::Win32::UI::WindowsAndMessaging as ui;

/// The window is white, with this part black.
pub const MARK: Rect = Rect::new(20, 10, 30, 40);
/// A menu command that makes the window stop answering for [`HANG`].
pub const FREEZE: u16 = 999;
pub const HANG: Duration = Duration::from_secs(4);

#[derive(Debug, PartialEq)]
pub enum Got {
    Left(Point),
    Right(Point),
    Key { code: usize, ctrl: bool },
    Command(u16),
}

/// Whether the window draws for PrintWindow.
#[derive(Clone, Copy, PartialEq)]
pub enum Printing {
    Works,
    Black,
}

#[derive(Clone, Copy, Default)]
pub struct Kind {
    pub class: Option<&'static str>,
    pub extended_style: u32,
    pub owner: Option<WindowId>,
}

thread_local! {
    static STATE: RefCell<Option<(Sender<Got>, Printing)>> = const { RefCell::new(None) };
}

pub struct Fixture {
    pub id: WindowId,
    got: Receiver<Got>,
    thread: Option<JoinHandle<()>>,
}

impl Fixture {
    pub fn open(title: &str, area: Rect, printing: Printing) -> Self {
        Self::open_as(Kind::default(), title, area, printing)
    }

    pub fn open_as(kind: Kind, title: &str, area: Rect, printing: Printing) -> Self {
        let wide = |text: &str| text.encode_utf16().chain([0]).collect::<Vec<_>>();
        let (title, class) = (wide(title), wide(kind.class.unwrap_or("Fixture")));
        let ((report, got), (opened, handle)) = (mpsc::channel(), mpsc::channel());
        // SAFETY: the strings outlive the calls, and the window is used on the thread that made it.
        let thread = thread::spawn(move || unsafe {
            STATE.set(Some((report, printing)));
            let (class, style) = (class.as_ptr(), ui::WS_POPUP | ui::WS_VISIBLE);
            ui::RegisterClassW(&ui::WNDCLASSW {
                lpfnWndProc: Some(receive),
                lpszClassName: class,
                ..Default::default()
            });
            let Rect { x, y, width, height } = area;
            let none = null_mut();
            let (extended, owner, title) =
                (kind.extended_style, kind.owner.map_or(none, |id| id.0 as HWND), title.as_ptr());
            let window =
                ui::CreateWindowExW(extended, class, title, style, x, y, width, height, owner, none, none, null());
            gdi::UpdateWindow(window);
            opened.send(WindowId(window.addr() as u64)).unwrap();
            let mut message = ui::MSG::default();
            while ui::GetMessageW(&mut message, none, 0, 0) > 0 {
                ui::DispatchMessageW(&message);
            }
        });
        Self { id: handle.recv().unwrap(), got, thread: Some(thread) }
    }

    pub fn raw(&self) -> HWND {
        self.id.0 as HWND
    }

    pub fn next(&self) -> Got {
        self.got.recv_timeout(Duration::from_secs(20)).expect("the window got nothing")
    }
}

impl Drop for Fixture {
    fn drop(&mut self) {
        // SAFETY: it takes only values.
        unsafe { ui::PostMessageW(self.raw(), ui::WM_CLOSE, 0, 0) };
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

unsafe extern "system" fn receive(window: HWND, message: u32, first: WPARAM, second: LPARAM) -> LRESULT {
    let (report, printing) = STATE.with_borrow(Clone::clone).unwrap();
    let report = |got| drop(report.send(got));
    let at = Point::new((second as i16).into(), ((second >> 16) as i16).into());
    // SAFETY: the arguments are those that Windows gave for this message.
    unsafe {
        match message {
            ui::WM_PAINT => {
                let mut paint = gdi::PAINTSTRUCT::default();
                draw(window, gdi::BeginPaint(window, &mut paint));
                gdi::EndPaint(window, &paint);
            }
            ui::WM_PRINTCLIENT if printing == Printing::Works => draw(window, first as gdi::HDC),
            ui::WM_LBUTTONUP => report(Got::Left(at)),
            ui::WM_RBUTTONUP => report(Got::Right(at)),
            ui::WM_KEYDOWN if first != usize::from(VK_CONTROL) => {
                report(Got::Key { code: first, ctrl: GetKeyState(VK_CONTROL.into()) < 0 });
            }
            ui::WM_COMMAND => {
                report(Got::Command(first as u16));
                if first as u16 == FREEZE {
                    thread::sleep(HANG);
                }
            }
            ui::WM_DESTROY => ui::PostQuitMessage(0),
            _ => return ui::DefWindowProcW(window, message, first, second),
        }
    }
    0
}

fn draw(window: HWND, context: gdi::HDC) {
    let mut client = RECT::default();
    // SAFETY: the pointer is to a local, and GDI checks the context.
    unsafe {
        ui::GetClientRect(window, &mut client);
        gdi::PatBlt(context, 0, 0, client.right, client.bottom, gdi::WHITENESS);
        gdi::PatBlt(context, MARK.x, MARK.y, MARK.width, MARK.height, gdi::BLACKNESS);
    }
}
