//! A bitmap that GDI draws into and we read. Every GDI handle of the back end is owned here.

use std::{ptr, slice};

use minefinder_pixels::{Image, Rect};
use windows_sys::Win32::Foundation::HWND;
use windows_sys::Win32::Graphics::Gdi as gdi;
use windows_sys::Win32::Storage::Xps::{PW_CLIENTONLY, PrintWindow};
use windows_sys::Win32::UI::WindowsAndMessaging::PW_RENDERFULLCONTENT;

pub struct Canvas {
    context: gdi::HDC,
    bitmap: gdi::HBITMAP,
    bits: *mut u32,
    width: i32,
    height: i32,
}

impl Canvas {
    /// A black canvas the size of `area`, unless GDI has no room for it.
    pub fn new(area: Rect) -> Option<Self> {
        let header = gdi::BITMAPINFOHEADER {
            biSize: size_of::<gdi::BITMAPINFOHEADER>() as u32,
            biWidth: area.width,
            // A negative height puts the top row first.
            biHeight: -area.height,
            biPlanes: 1,
            biBitCount: 32,
            biCompression: gdi::BI_RGB,
            ..Default::default()
        };
        let info = gdi::BITMAPINFO { bmiHeader: header, ..Default::default() };
        let mut bits = ptr::null_mut();
        // SAFETY: the pointers are to locals, and `Drop` frees whichever handles were made.
        unsafe {
            let context = gdi::CreateCompatibleDC(ptr::null_mut());
            let bitmap = gdi::CreateDIBSection(context, &info, gdi::DIB_RGB_COLORS, &mut bits, ptr::null_mut(), 0);
            let canvas = Self { context, bitmap, bits: bits.cast(), width: area.width, height: area.height };
            (!area.is_empty() && !bits.is_null() && !gdi::SelectObject(context, bitmap).is_null()).then_some(canvas)
        }
    }

    pub fn fits(&self, area: Rect) -> bool {
        (self.width, self.height) == (area.width, area.height)
    }

    /// Has the window draw its client area here. It blocks for as long as the window's program does.
    pub fn print(&mut self, window: HWND) -> bool {
        // SAFETY: the context is ours. Blackening first keeps an old picture from passing for a new one.
        unsafe {
            gdi::PatBlt(self.context, 0, 0, self.width, self.height, gdi::BLACKNESS);
            PrintWindow(window, self.context, PW_CLIENTONLY | PW_RENDERFULLCONTENT) != 0
        }
    }

    /// Copies `area` of a window's client area, or of the screen for a null window.
    pub fn copy(&mut self, window: HWND, area: Rect) -> bool {
        // SAFETY: the borrowed context is released by the thread that got it, before returning.
        unsafe {
            let source = gdi::GetDC(window);
            if source.is_null() {
                return false;
            }
            let copied = gdi::BitBlt(self.context, 0, 0, self.width, self.height, source, area.x, area.y, gdi::SRCCOPY);
            gdi::ReleaseDC(window, source);
            copied != 0
        }
    }

    pub fn read(&self, frame: &mut Image) {
        frame.reshape(self.width as usize, self.height as usize);
        // SAFETY: at 32 bits a pixel the rows have no padding, and GdiFlush ends GDI's writing to them.
        let drawn = unsafe {
            gdi::GdiFlush();
            slice::from_raw_parts(self.bits, frame.pixels().len())
        };
        frame.pixels_mut().iter_mut().zip(drawn).for_each(|(pixel, colour)| *pixel = colour & 0xff_ffff);
    }
}

impl Drop for Canvas {
    fn drop(&mut self) {
        // SAFETY: both are ours or null. The context goes first, as a bitmap cannot be deleted while selected.
        unsafe {
            gdi::DeleteDC(self.context);
            gdi::DeleteObject(self.bitmap);
        }
    }
}
