//! The module's functions. The worker fills the buffer that `page_input` gives, calls `page_respond`, and reads the reply.

#![expect(unsafe_code, reason = "an export needs a fixed name; no pointer is followed on this side")]

use std::cell::RefCell;

use crate::Engine;

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
    static BUFFER: RefCell<Vec<u8>> = RefCell::default();
}

/// The largest file worth copying in.
#[unsafe(no_mangle)]
extern "C" fn page_most_bytes() -> usize {
    minefinder_picture::MAX_BYTES as usize
}

/// Room for a request and the file after it.
#[unsafe(no_mangle)]
extern "C" fn page_input(length: usize) -> *mut u8 {
    BUFFER.set(vec![0; length]);
    BUFFER.with_borrow_mut(Vec::as_mut_ptr)
}

/// Returns the length of the reply.
#[unsafe(no_mangle)]
extern "C" fn page_respond(request_length: usize) -> usize {
    let input = BUFFER.take();
    let (request, file) = input.split_at(request_length);
    BUFFER.set(ENGINE.with_borrow_mut(|engine| engine.respond(request, file)).into_bytes());
    BUFFER.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn page_output() -> *const u8 {
    BUFFER.with_borrow(Vec::as_ptr)
}
