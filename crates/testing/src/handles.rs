//! Counts this process's open handles.

use windows_sys::Win32::Foundation::{GetHandleInformation, HANDLE};
use windows_sys::Win32::Graphics::Gdi::GetObjectType;
use windows_sys::Win32::System::Threading::{GR_GDIOBJECTS, GetCurrentProcess, GetGuiResources};

/// GDI objects and kernel handles.
pub fn count() -> (usize, usize) {
    let slots = || 1..1_usize << 14;
    // SAFETY: each call checks the handle that it is given, and writes only to a local.
    unsafe {
        // Wine's count is always 0, but its handles are small numbers that can be tried one by one.
        let gdi = match GetGuiResources(GetCurrentProcess(), GR_GDIOBJECTS) {
            0 => slots().filter(|&slot| GetObjectType(slot as HANDLE) != 0).count(),
            counted => counted as usize,
        };
        (gdi, slots().take(2048).filter(|&slot| GetHandleInformation((slot * 4) as HANDLE, &mut 0) != 0).count())
    }
}
