//! A thread that copies each monitor whenever it changes, by `zwlr_screencopy_manager_v1`.

use std::fs::File;
use std::os::fd::AsFd;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;
use std::time::Duration;

use memmap2::Mmap;
use rustix::fs::{MemfdFlags, memfd_create};
use wayland_client::protocol::wl_buffer::WlBuffer;
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::protocol::wl_shm::{self, WlShm};
use wayland_client::protocol::wl_shm_pool::WlShmPool;
use wayland_client::{Connection, Dispatch, QueueHandle, WEnum, delegate_noop};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_frame_v1::{
    Event, Flags, ZwlrScreencopyFrameV1 as Frame,
};
use wayland_protocols_wlr::screencopy::v1::client::zwlr_screencopy_manager_v1::ZwlrScreencopyManagerV1 as Manager;

use super::monitor::Monitor;
use crate::DesktopError;
use crate::wayland::Result;
use crate::wayland::feed::{Feed, Format, Layout};
use crate::wayland::registry::{Registry, dispatch_until, gone};

/// How often the thread looks whether it is still wanted, and asks again for a monitor that gave no frame.
const ROUND: Duration = Duration::from_millis(200);

/// The thread ends soon after this is dropped.
pub(super) struct Camera(Arc<AtomicBool>);

impl Drop for Camera {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

struct Copier {
    feed: Arc<Feed>,
    manager: Manager,
    shm: WlShm,
    sources: Vec<Source>,
}

struct Source {
    output: WlOutput,
    monitor: Monitor,
    memory: Option<Memory>,
    is_requested: bool,
    /// The feed has this monitor's last frame, so that the next is wanted only when it differs.
    is_shown: bool,
    is_upside_down: bool,
}

struct Memory {
    layout: Layout,
    buffer: WlBuffer,
    bytes: Mmap,
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.buffer.destroy();
    }
}

delegate_noop!(Copier: Manager);
delegate_noop!(Copier: WlShmPool);
delegate_noop!(Copier: ignore WlShm);
delegate_noop!(Copier: ignore WlBuffer);

impl Camera {
    /// It has a connection of its own, so that frames and clicks never wait for each other.
    pub fn start(feed: Arc<Feed>) -> Result<Self> {
        let registry = Registry::connect()?;
        let mut queue = registry.connection.new_event_queue();
        let handle = queue.handle();
        let sources = registry.bind_all(&handle, 2).into_iter().map(|output| Source {
            output,
            monitor: Monitor::default(),
            memory: None,
            is_requested: false,
            is_shown: false,
            is_upside_down: false,
        });
        let (manager, shm) = (registry.bind(&handle, 2..=2)?, registry.bind(&handle, 1..=1)?);
        let mut copier = Copier { feed, manager, shm, sources: sources.collect() };
        let is_dropped = Arc::new(AtomicBool::new(false));
        let camera = Self(Arc::clone(&is_dropped));
        thread::spawn(move || {
            let _connection = registry;
            while !is_dropped.load(Ordering::Relaxed) {
                (0..copier.sources.len()).for_each(|index| copier.request(index, &handle));
                if let Err(error) = dispatch_until(&mut queue, &mut copier, ROUND, |_| false) {
                    return copier.feed.end(error);
                }
            }
        });
        Ok(camera)
    }
}

fn format_of(format: wl_shm::Format) -> Option<Format> {
    use wl_shm::Format::*;
    Some(match format {
        Xrgb8888 | Argb8888 => Format::Xrgb,
        Xbgr8888 | Abgr8888 => Format::Xbgr,
        Xrgb2101010 | Argb2101010 => Format::Xrgb30,
        Xbgr2101010 | Abgr2101010 => Format::Xbgr30,
        Rgb888 => Format::Rgb24,
        Bgr888 => Format::Bgr24,
        _ => return None,
    })
}

impl Copier {
    fn request(&mut self, index: usize, queue: &QueueHandle<Self>) {
        let source = &mut self.sources[index];
        if !std::mem::replace(&mut source.is_requested, true) {
            self.manager.capture_output(0, &source.output, queue, index);
        }
    }

    #[allow(unsafe_code, reason = "frames come in shared memory")]
    fn allocate(&self, layout: Layout, format: wl_shm::Format, queue: &QueueHandle<Self>) -> std::io::Result<Memory> {
        let Layout { width, height, stride, .. } = layout;
        let file = File::from(memfd_create("frame", MemfdFlags::CLOEXEC)?);
        file.set_len((stride * height) as u64)?;
        // SAFETY: only the compositor shares the file, and it writes between a request and its answer, when we do
        // not read.
        let bytes = unsafe { Mmap::map(&file)? };
        let pool = self.shm.create_pool(file.as_fd(), bytes.len() as i32, queue, ());
        let buffer = pool.create_buffer(0, width as i32, height as i32, stride as i32, format, queue, ());
        pool.destroy();
        Ok(Memory { layout, buffer, bytes })
    }

    fn follow(&mut self, frame: &Frame, event: Event, index: usize, queue: &QueueHandle<Self>) -> Result<()> {
        match event {
            Event::Buffer { format, width, height, stride } => {
                let known = format.into_result().ok().and_then(|it| Some((it, format_of(it)?)));
                let (code, format) = known.ok_or(DesktopError::Unsupported("pixel format that is known here"))?;
                let [width, height, stride] = [width, height, stride].map(|it| it as usize);
                let layout = Layout { format, width, height, stride };
                let kept = self.sources[index].memory.take().filter(|memory| memory.layout == layout);
                let memory = kept.map_or_else(|| self.allocate(layout, code, queue), Ok).map_err(gone)?;
                match self.sources[index].is_shown {
                    true => frame.copy_with_damage(&memory.buffer),
                    false => frame.copy(&memory.buffer),
                }
                self.sources[index].memory = Some(memory);
            }
            Event::Flags { flags: WEnum::Value(flags) } => {
                self.sources[index].is_upside_down = flags.contains(Flags::YInvert);
            }
            Event::Ready { .. } => {
                frame.destroy();
                let source = &mut self.sources[index];
                (source.is_requested, source.is_shown) = (false, true);
                source.publish(&self.feed, index);
                self.request(index, queue);
            }
            Event::Failed => {
                frame.destroy();
                let source = &mut self.sources[index];
                (source.is_requested, source.is_shown) = (false, false);
                // The monitor is off, gone or changing its mode, and its last frame is no longer true.
                self.feed.publish(index, |image| {
                    image.reshape(0, 0);
                    Some(())
                });
            }
            _ => {}
        }
        Ok(())
    }
}

impl Source {
    fn publish(&self, feed: &Feed, index: usize) {
        feed.publish(index, |image| {
            let memory = self.memory.as_ref()?;
            memory.layout.decode(&memory.bytes, image)?;
            if self.is_upside_down {
                image.pixels_mut().reverse();
                (0..image.height()).for_each(|y| image.row_mut(y).reverse());
            }
            self.monitor.set_upright(image);
            Some(())
        });
    }
}

impl Dispatch<Frame, usize> for Copier {
    fn event(copier: &mut Self, frame: &Frame, event: Event, &at: &usize, _: &Connection, queue: &QueueHandle<Self>) {
        if let Err(error) = copier.follow(frame, event, at, queue) {
            copier.feed.end(error);
        }
    }
}

impl Dispatch<WlOutput, usize> for Copier {
    fn event(it: &mut Self, _: &WlOutput, event: wl_output::Event, &at: &usize, _: &Connection, _: &QueueHandle<Self>) {
        it.sources[at].monitor.note(event);
    }
}
