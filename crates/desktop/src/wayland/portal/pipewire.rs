//! Takes the portal's streams into the [`Feed`]. The library is loaded only now, so the program needs it neither to
//! be built nor to start.
#![allow(unsafe_code, reason = "PipeWire is a C library")]

use std::ffi::{CStr, c_char, c_int, c_void};
use std::os::fd::{IntoRawFd, OwnedFd};
use std::ptr::{null, null_mut};
use std::slice;
use std::sync::{Arc, LazyLock};

use libloading::Library;
use minefinder_pixels::Point;

use super::pod::{self, Pod};
use crate::DesktopError;
use crate::wayland::Result;
use crate::wayland::feed::{Feed, Format, Layout};

type Opaque = *mut c_void;

macro_rules! functions {
    ($($name:ident($($argument:ty),*) $(-> $result:ty)?;)*) => {
        struct Functions {
            $($name: unsafe extern "C" fn($($argument),*) $(-> $result)?,)*
            _library: Library,
        }

        impl Functions {
            fn load() -> Option<Self> {
                // SAFETY: these are the signatures of PipeWire 0.3's stable interface, and the library stays loaded.
                unsafe {
                    let library = Library::new("libpipewire-0.3.so.0").ok()?;
                    Some(Self { $($name: *library.get(stringify!($name).as_bytes()).ok()?,)* _library: library })
                }
            }
        }
    };
}

functions! {
    pw_init(Opaque, Opaque);
    pw_thread_loop_new(*const c_char, Opaque) -> Opaque;
    pw_thread_loop_get_loop(Opaque) -> Opaque;
    pw_thread_loop_start(Opaque) -> c_int;
    pw_thread_loop_lock(Opaque);
    pw_thread_loop_unlock(Opaque);
    pw_thread_loop_stop(Opaque);
    pw_thread_loop_destroy(Opaque);
    pw_context_new(Opaque, Opaque, usize) -> Opaque;
    pw_context_connect_fd(Opaque, c_int, Opaque, usize) -> Opaque;
    pw_context_destroy(Opaque);
    pw_properties_new_string(*const c_char) -> Opaque;
    pw_stream_new(Opaque, *const c_char, Opaque) -> Opaque;
    pw_stream_add_listener(Opaque, Opaque, *const Events, Opaque);
    pw_stream_connect(Opaque, c_int, u32, c_int, *const *const Pod, u32) -> c_int;
    pw_stream_update_params(Opaque, *const *const Pod, u32) -> c_int;
    pw_stream_dequeue_buffer(Opaque) -> *mut *const Buffer;
    pw_stream_queue_buffer(Opaque, *mut *const Buffer) -> c_int;
    pw_stream_set_active(Opaque, bool) -> c_int;
    pw_stream_destroy(Opaque);
}

static FUNCTIONS: LazyLock<Option<Functions>> = LazyLock::new(Functions::load);

const INPUT: c_int = 0;
const AUTOCONNECT: c_int = 1;
const MAP_BUFFERS: c_int = 1 << 2;
const DONT_RECONNECT: c_int = 1 << 7;
const STATE_ERROR: c_int = -1;
const STATE_UNCONNECTED: c_int = 0;
const CHUNK_CORRUPTED: i32 = 1;

/// `pw_stream_events`, version 0.
#[repr(C)]
struct Events {
    version: u32,
    destroy: usize,
    state_changed: unsafe extern "C" fn(*mut Stream, c_int, c_int, *const c_char),
    control_info_and_io_changed: [usize; 2],
    param_changed: unsafe extern "C" fn(*mut Stream, u32, *const u32),
    add_and_remove_buffer: [usize; 2],
    process: unsafe extern "C" fn(*mut Stream),
    drained: usize,
}

static EVENTS: Events = Events {
    version: 0,
    destroy: 0,
    state_changed,
    control_info_and_io_changed: [0; 2],
    param_changed,
    add_and_remove_buffer: [0; 2],
    process,
    drained: 0,
};

/// `spa_buffer`, a pointer to which begins a `pw_buffer`.
#[repr(C)]
struct Buffer {
    meta_count: u32,
    data_count: u32,
    metas: *const Meta,
    datas: *const Data,
}

#[repr(C)]
struct Meta {
    kind: u32,
    size: u32,
    data: *const Cursor,
}

/// The start of `spa_meta_cursor`.
#[repr(C)]
struct Cursor {
    id: u32,
    flags: u32,
    x: i32,
    y: i32,
}

#[repr(C)]
struct Data {
    kind: u32,
    flags: u32,
    fd: i64,
    map_offset: u32,
    size: u32,
    bytes: *const u8,
    chunk: *const Chunk,
}

#[repr(C)]
struct Chunk {
    offset: u32,
    size: u32,
    stride: i32,
    flags: i32,
}

/// One monitor's stream. While the loop runs, only its callbacks touch this.
struct Stream {
    pw: &'static Functions,
    handle: Opaque,
    feed: Arc<Feed>,
    monitor: usize,
    agreed: Option<(Format, usize, usize)>,
}

unsafe extern "C" fn state_changed(stream: *mut Stream, _old: c_int, state: c_int, error: *const c_char) {
    // SAFETY: `stream` is what was given with the listener, and `error` is null or a C string.
    let (stream, error) = unsafe { (&*stream, (!error.is_null()).then(|| CStr::from_ptr(error).to_string_lossy())) };
    if matches!(state, STATE_ERROR | STATE_UNCONNECTED) {
        let why = error.unwrap_or("it was closed".into());
        stream.feed.end(DesktopError::Disconnected(format!("the screen's stream has ended: {why}")));
    }
}

unsafe extern "C" fn param_changed(stream: *mut Stream, id: u32, param: *const u32) {
    if id == pod::FORMAT_PARAM && !param.is_null() {
        let params = [pod::buffers(), pod::cursor()];
        // SAFETY: a pod is the size of its body, its type and that body. PipeWire copies the params.
        unsafe {
            (*stream).agreed = pod::agreed(slice::from_raw_parts(param.add(2), *param as usize / 4));
            let pointers = params.each_ref().map(std::ptr::from_ref);
            ((*stream).pw.pw_stream_update_params)((*stream).handle, pointers.as_ptr(), pointers.len() as u32);
        }
    }
}

unsafe extern "C" fn process(stream: *mut Stream) {
    // SAFETY: a buffer is ours from its dequeuing until it is queued again.
    unsafe {
        let stream = &*stream;
        let next = || Some((stream.pw.pw_stream_dequeue_buffer)(stream.handle)).filter(|buffer| !buffer.is_null());
        for buffer in std::iter::from_fn(next) {
            stream.take(&**buffer);
            (stream.pw.pw_stream_queue_buffer)(stream.handle, buffer);
        }
    }
}

impl Stream {
    /// Publishes the frame and the pointer's position. A buffer may lack either.
    ///
    /// # Safety
    /// The buffer is as PipeWire gave it, and not yet given back.
    unsafe fn take(&self, buffer: &Buffer) -> Option<()> {
        // SAFETY: each pointer is null, or leads to as much as the count or size beside it says.
        unsafe {
            for meta in (0..buffer.meta_count as usize).map(|index| &*buffer.metas.add(index)) {
                if meta.kind == pod::CURSOR_META
                    && meta.size as usize >= size_of::<Cursor>()
                    && let Some(cursor) = meta.data.as_ref().filter(|cursor| cursor.id != 0)
                {
                    self.feed.publish_pointer(self.monitor, Point::new(cursor.x, cursor.y));
                }
            }
            let data = buffer.datas.as_ref().filter(|data| buffer.data_count > 0 && !data.bytes.is_null())?;
            let chunk = data.chunk.as_ref().filter(|chunk| chunk.size > 0 && chunk.flags & CHUNK_CORRUPTED == 0)?;
            let bytes = slice::from_raw_parts(data.bytes, data.size as usize).get(chunk.offset as usize..)?;
            let (format, width, height) = self.agreed?;
            let stride = usize::try_from(chunk.stride).ok().filter(|&stride| stride > 0).unwrap_or(4 * width);
            self.feed.publish(self.monitor, |image| Layout { format, width, height, stride }.decode(bytes, image));
        }
        Some(())
    }
}

/// The streams flow, on a thread of PipeWire's, until this is dropped.
pub(super) struct Receiver {
    pw: &'static Functions,
    thread_loop: Opaque,
    context: Opaque,
    /// Each with room for the `spa_hook` of its listener.
    streams: Vec<(*mut Stream, *mut [usize; 8])>,
}

// SAFETY: after `start` the pointers are used only with the loop locked or stopped.
unsafe impl Send for Receiver {}

pub(super) fn check_installed() -> Result<()> {
    functions().map(drop)
}

fn functions() -> Result<&'static Functions> {
    let advice =
        "this desktop shares its screen through PipeWire, whose library is missing (Debian: libpipewire-0.3-0)";
    FUNCTIONS.as_ref().ok_or_else(|| DesktopError::NoDisplay(advice.into()))
}

impl Receiver {
    /// Connects through `remote` to each of `nodes`, which become the feed's monitors in that order.
    pub fn start(remote: OwnedFd, nodes: &[u32], feed: &Arc<Feed>) -> Result<Self> {
        let pw = functions()?;
        let failed = || DesktopError::Failed(format!("cannot use PipeWire: {}", std::io::Error::last_os_error()));
        let made = |object: Opaque| if object.is_null() { Err(failed()) } else { Ok(object) };
        let done = |status: c_int| if status < 0 { Err(failed()) } else { Ok(()) };
        // SAFETY: each object is checked before it is used, and the loop's thread starts last. The context takes over
        // the file descriptor, and a stream its properties. What the listeners point to lives until `drop`.
        unsafe {
            (pw.pw_init)(null_mut(), null_mut());
            let thread_loop = made((pw.pw_thread_loop_new)(null(), null_mut()))?;
            let mut receiver = Self { pw, thread_loop, context: null_mut(), streams: Vec::new() };
            receiver.context = made((pw.pw_context_new)((pw.pw_thread_loop_get_loop)(thread_loop), null_mut(), 0))?;
            let core = made((pw.pw_context_connect_fd)(receiver.context, remote.into_raw_fd(), null_mut(), 0))?;
            for (monitor, &node) in nodes.iter().enumerate() {
                let properties = c"media.type=Video media.category=Capture media.role=Screen".as_ptr();
                let properties = made((pw.pw_properties_new_string)(properties))?;
                let handle = made((pw.pw_stream_new)(core, c"MineFinder".as_ptr(), properties))?;
                let stream = Stream { pw, handle, feed: Arc::clone(feed), monitor, agreed: None };
                let (stream, hook) = (Box::into_raw(Box::new(stream)), Box::into_raw(Box::new([0; 8])));
                receiver.streams.push((stream, hook));
                (pw.pw_stream_add_listener)(handle, hook.cast(), &EVENTS, stream.cast());
                let (formats, flags) = (pod::formats(), AUTOCONNECT | MAP_BUFFERS | DONT_RECONNECT);
                done((pw.pw_stream_connect)(handle, INPUT, node, flags, &std::ptr::from_ref(&formats), 1))?;
            }
            done((pw.pw_thread_loop_start)(thread_loop)).map(|()| receiver)
        }
    }

    /// Pauses a monitor's stream for a moment, so that it begins with a frame again. The first frame is lost if it
    /// comes before our end is running, and a still screen sends no second.
    pub fn restart(&self, monitor: usize) {
        for is_active in [false, true] {
            // SAFETY: the loop is locked, so no callback runs.
            unsafe {
                (self.pw.pw_thread_loop_lock)(self.thread_loop);
                (self.pw.pw_stream_set_active)((*self.streams[monitor].0).handle, is_active);
                (self.pw.pw_thread_loop_unlock)(self.thread_loop);
            }
            std::thread::sleep(std::time::Duration::from_millis(100));
        }
    }
}

impl Drop for Receiver {
    fn drop(&mut self) {
        // SAFETY: with the loop stopped nothing else uses these, and each goes before what it depends on.
        unsafe {
            (self.pw.pw_thread_loop_stop)(self.thread_loop);
            for &(stream, hook) in &self.streams {
                (self.pw.pw_stream_destroy)((*stream).handle);
                drop((Box::from_raw(stream), Box::from_raw(hook)));
            }
            if !self.context.is_null() {
                (self.pw.pw_context_destroy)(self.context);
            }
            (self.pw.pw_thread_loop_destroy)(self.thread_loop);
        }
    }
}
