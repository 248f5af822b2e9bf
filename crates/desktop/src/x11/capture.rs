//! Copies a window's pixels: through shared memory from a local server, else over the connection.

use std::fs::File;
use std::os::unix::fs::FileExt;

use minefinder_pixels::{Image, Rect, rgb};
use x11rb::connection::Connection;
use x11rb::protocol::shm::{self, ConnectionExt as _};
use x11rb::protocol::xproto::{self, ConnectionExt as _, ImageFormat, ImageOrder};
use x11rb::rust_connection::RustConnection;

use super::{Result, X11};
use crate::DesktopError;

/// Shared memory is read in pieces of about this many bytes, which stay in the cache while they are converted.
const PIECE: usize = 1 << 16;

pub(super) struct Camera {
    shares_memory: bool,
    segment: Option<Segment>,
    piece: Vec<u8>,
    /// The window last captured, and its width and height then.
    pub(super) last: Option<(xproto::Window, (i32, i32))>,
}

struct Segment {
    id: shm::Seg,
    memory: File,
    size: usize,
}

/// How the server packs a window's pixels.
struct Format {
    bytes: usize,
    row_padding: usize,
    big_endian: bool,
    masks: [u32; 3],
}

impl Camera {
    pub(super) fn new(connection: &RustConnection, display: &str) -> Self {
        // Only a local socket can carry the memory's file descriptor.
        let local = super::display::is_local(display);
        let version = connection.shm_query_version().ok().and_then(|cookie| cookie.reply().ok());
        let shares_memory = local && version.is_some_and(|v| (v.major_version, v.minor_version) >= (1, 2));
        Self { shares_memory, segment: None, piece: Vec::new(), last: None }
    }

    /// Gets at least `size` bytes of shared memory, or gives shared memory up.
    fn reserve(&mut self, connection: &RustConnection, size: usize) -> Result<()> {
        if !self.shares_memory || self.segment.as_ref().is_some_and(|segment| segment.size >= size) {
            return Ok(());
        }
        if let Some(old) = self.segment.take() {
            connection.shm_detach(old.id)?;
        }
        let id = connection.generate_id()?;
        let reply = connection.shm_create_segment(id, size as u32, false)?.reply();
        self.segment = reply.ok().map(|reply| Segment { id, memory: reply.shm_fd.into(), size });
        self.shares_memory = self.segment.is_some();
        Ok(())
    }
}

impl Format {
    fn of(setup: &xproto::Setup, visual: xproto::Visualid) -> Option<Self> {
        let (depth, visual) = setup.roots.iter().flat_map(|screen| &screen.allowed_depths).find_map(|depth| {
            Some((depth.depth, depth.visuals.iter().find(|candidate| candidate.visual_id == visual)?))
        })?;
        let packing = setup.pixmap_formats.iter().find(|format| format.depth == depth)?;
        let masks = [visual.red_mask, visual.green_mask, visual.blue_mask];
        (!masks.contains(&0) && packing.bits_per_pixel % 8 == 0).then(|| Self {
            bytes: usize::from(packing.bits_per_pixel / 8),
            row_padding: usize::from(packing.scanline_pad / 8),
            big_endian: setup.image_byte_order == ImageOrder::MSB_FIRST,
            masks,
        })
    }

    fn unpack(&self, packed: &[u8], row: &mut [u32]) {
        if self.bytes == 4 && !self.big_endian && self.masks == [0xff_0000, 0xff00, 0xff] {
            for (pixel, bytes) in row.iter_mut().zip(packed.as_chunks().0) {
                *pixel = u32::from_le_bytes(*bytes) & 0xff_ffff;
            }
            return;
        }
        for (pixel, bytes) in row.iter_mut().zip(packed.chunks_exact(self.bytes)) {
            let push = |value: u32, &byte: &u8| value << 8 | u32::from(byte);
            let value = if self.big_endian { bytes.iter().fold(0, push) } else { bytes.iter().rfold(0, push) };
            let [red, green, blue] = self.masks.map(|mask| (u64::from(value & mask) * 255 / u64::from(mask)) as u8);
            *pixel = rgb(red, green, blue);
        }
    }

    /// Unpacks rows of `stride` bytes into the top of `part`.
    fn unpack_rows(&self, packed: &[u8], stride: usize, frame: &mut Image, part: Rect) {
        for (y, packed) in (part.y..part.bottom()).zip(packed.chunks_exact(stride)) {
            self.unpack(packed, &mut frame.row_mut(y as usize)[part.x as usize..part.right() as usize]);
        }
    }
}

impl X11 {
    pub(super) fn copy_pixels(&mut self, window: xproto::Window, frame: &mut Image) -> Result<()> {
        let place = self.place(window)?;
        let format = Format::of(self.connection.setup(), place.visual)
            .ok_or(DesktopError::Unsupported("true colour, which capturing needs"))?;
        // The server refuses a request that reaches off the screen.
        let part = place.on_screen.ok_or(DesktopError::OffScreen)?;
        frame.reshape(place.area.width as usize, place.area.height as usize);
        if part != frame.bounds() {
            frame.pixels_mut().fill(0);
        }
        let stride = (part.width as usize * format.bytes).next_multiple_of(format.row_padding);
        let (x, y, width, height) = (part.x as i16, part.y as i16, part.width as u16, part.height as u16);
        self.camera.reserve(&self.connection, stride * usize::from(height))?;
        if let Some(damage) = &mut self.damage {
            damage.reset(&self.connection, window)?;
        }
        if let Some(segment) = &self.camera.segment {
            let layout = ImageFormat::Z_PIXMAP.into();
            self.connection.shm_get_image(window, x, y, width, height, !0, layout, segment.id, 0)?.reply()?;
            let rows_a_piece = PIECE.div_ceil(stride);
            for first in (0..usize::from(height)).step_by(rows_a_piece) {
                self.camera.piece.resize(rows_a_piece.min(usize::from(height) - first) * stride, 0);
                (segment.memory.read_exact_at(&mut self.camera.piece, (first * stride) as u64))
                    .map_err(|error| DesktopError::Failed(format!("cannot read the captured window: {error}")))?;
                let rest = Rect::from_edges(part.x, part.y + first as i32, part.right(), part.bottom());
                format.unpack_rows(&self.camera.piece, stride, frame, rest);
            }
        } else {
            let reply = self.connection.get_image(ImageFormat::Z_PIXMAP, window, x, y, width, height, !0)?.reply()?;
            format.unpack_rows(&reply.data, stride, frame, part);
        }
        self.camera.last = Some((window, (place.area.width, place.area.height)));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_packing_gives_the_same_colours() {
        let unpack = |bytes, big_endian, masks, packed: &[u8]| {
            let mut row = [0; 2];
            Format { bytes, row_padding: 4, big_endian, masks }.unpack(packed, &mut row);
            row
        };
        let (red_then_cyan, usual) = ([0xff_0000, 0x00_ffff], [0xff_0000, 0xff00, 0xff]);
        assert_eq!(unpack(4, false, usual, &[0, 0, 255, 9, 255, 255, 0, 9]), red_then_cyan);
        assert_eq!(unpack(4, true, usual, &[9, 255, 0, 0, 9, 0, 255, 255]), red_then_cyan);
        assert_eq!(unpack(2, false, [0xf800, 0x07e0, 0x1f], &[0x00, 0xf8, 0xff, 0x07]), red_then_cyan);
        let deep = [0x3ff0_0000, 0xf_fc00, 0x3ff];
        assert_eq!(unpack(4, false, deep, &[0, 0, 0xf0, 0x3f, 0xff, 0xff, 0x0f, 0]), red_then_cyan);
    }
}
