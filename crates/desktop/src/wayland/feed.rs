//! The newest frame of each monitor. Compositors send one only when the screen changes, so a thread takes each as
//! it comes, and the last stays current until the next.

use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use minefinder_pixels::{Image, Point, Rect};

use super::{Place, Result};
use crate::DesktopError;

/// In seconds, from one request to the next.
const FIRST_FRAME_TIMES: [u64; 7] = [1, 1, 1, 2, 2, 4, 4];

#[derive(Default)]
pub(super) struct Feed {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    frames: Vec<Option<Arc<Image>>>,
    /// Earlier frames, whose memory is used again once nobody looks at them.
    spares: Vec<Arc<Image>>,
    pointer: Option<(usize, Point)>,
    /// Why no more frames will come.
    end: Option<DesktopError>,
}

/// How a pixel is laid out, as a little-endian number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Xrgb,
    Xbgr,
    /// Ten bits to a channel.
    Xrgb30,
    Xbgr30,
    /// Three bytes to a pixel.
    Rgb24,
    Bgr24,
}

/// The shape of a frame in a compositor's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Layout {
    pub format: Format,
    pub width: usize,
    pub height: usize,
    pub stride: usize,
}

impl Layout {
    /// Fills `image` from `bytes`, unless they are too few.
    pub fn decode(self, bytes: &[u8], image: &mut Image) -> Option<()> {
        fn convert<const N: usize>(row: &mut [u32], bytes: &[u8], colour: impl Fn([u8; N]) -> u32) -> Option<()> {
            let pixels = bytes.as_chunks().0.get(..row.len())?;
            row.iter_mut().zip(pixels).for_each(|(pixel, &bytes)| *pixel = colour(bytes));
            Some(())
        }
        let swapped = |pixel: u32| pixel.swap_bytes() >> 8;
        let narrowed = |pixel: u32| (pixel >> 6 & 0xff_0000) | (pixel >> 4 & 0xff00) | (pixel >> 2 & 0xff);
        (self.stride >= self.width && bytes.len() / self.stride.max(1) + 1 >= self.height).then_some(())?;
        image.reshape(self.width, self.height);
        (0..self.height).try_for_each(|y| {
            let (row, bytes) = (image.row_mut(y), bytes.get(y * self.stride..)?);
            match self.format {
                Format::Xrgb => convert(row, bytes, |it| u32::from_le_bytes(it) & 0xff_ffff),
                Format::Xbgr => convert(row, bytes, |it| swapped(u32::from_le_bytes(it))),
                Format::Xrgb30 => convert(row, bytes, |it| narrowed(u32::from_le_bytes(it))),
                Format::Xbgr30 => convert(row, bytes, |it| swapped(narrowed(u32::from_le_bytes(it)))),
                Format::Rgb24 => convert(row, bytes, |[b, g, r]| u32::from_le_bytes([b, g, r, 0])),
                Format::Bgr24 => convert(row, bytes, |[r, g, b]| u32::from_le_bytes([b, g, r, 0])),
            }
        })
    }
}

impl State {
    fn shot(&self, monitors: impl Iterator<Item = usize>) -> Result<Shot> {
        self.end.clone().map_or(Ok(()), Err)?;
        let frames = monitors.map(|index| Some((index, self.frames.get(index)?.clone()?)));
        frames.collect::<Option<_>>().map(Shot).ok_or(DesktopError::OffScreen)
    }
}

impl Feed {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Makes what `draw` draws the monitor's newest frame, unless it fails.
    pub fn publish(&self, monitor: usize, draw: impl FnOnce(&mut Image) -> Option<()>) {
        let spare = self.lock().spares.extract_if(.., |spare| Arc::strong_count(spare) == 1).next();
        let mut frame = spare.and_then(Arc::into_inner).unwrap_or_default();
        if draw(&mut frame).is_some() {
            let mut state = self.lock();
            let count = state.frames.len().max(monitor + 1);
            state.frames.resize(count, None);
            let earlier = state.frames[monitor].replace(Arc::new(frame));
            state.spares.extend(earlier);
            self.changed.notify_all();
        }
    }

    pub fn publish_pointer(&self, monitor: usize, at: Point) {
        self.lock().pointer = Some((monitor, at));
    }

    pub fn end(&self, why: DesktopError) {
        self.lock().end.get_or_insert(why);
        self.changed.notify_all();
    }

    /// Where the pointer was last reported, if the desktop reports it.
    pub fn pointer(&self) -> Option<Place> {
        let state = self.lock();
        let (monitor, at) = state.pointer?;
        Some(Place { monitor, at, frame: state.frames.get(monitor)?.as_ref()?.bounds() })
    }

    pub fn shot(&self, monitors: &[usize]) -> Result<Shot> {
        self.lock().shot(monitors.iter().copied())
    }

    /// Waits until each of the first `count` monitors has a frame, and has `ask_again` called for those that are late.
    /// One that sends none stays empty, unless all do.
    pub fn await_first(&self, count: usize, ask_again: impl Fn(usize)) -> Result<()> {
        let late =
            |state: &State| Vec::from_iter((0..count).filter(|&it| state.frames.get(it).is_none_or(Option::is_none)));
        for patience in FIRST_FRAME_TIMES.map(Duration::from_secs) {
            let is_due = |state: &mut State| state.end.is_none() && !late(state).is_empty();
            drop(self.changed.wait_timeout_while(self.lock(), patience, is_due));
            self.shot(&[])?;
            let late = late(&self.lock());
            late.into_iter().for_each(&ask_again);
        }
        let mut state = self.lock();
        if late(&state).len() == count {
            return Err(DesktopError::Failed("the desktop sends no picture of the screen".into()));
        }
        state.frames.resize(count, None);
        state.frames.iter_mut().for_each(|frame| _ = frame.get_or_insert_default());
        Ok(())
    }

    /// Waits for a later shot than `then` that `is_wanted`. False if `deadline` comes first.
    pub fn await_shot(&self, then: &Shot, deadline: Instant, is_wanted: impl Fn(&Shot) -> bool) -> bool {
        let mut state = self.lock();
        loop {
            // An end shows at the next capture.
            let Ok(now) = state.shot(then.0.iter().map(|&(monitor, _)| monitor)) else { return true };
            let is_later = now.0.iter().zip(&then.0).any(|((_, now), (_, then))| !Arc::ptr_eq(now, then));
            if is_later && (!now.is_shaped_like(then) || is_wanted(&now)) {
                return true;
            }
            let Some(left) = deadline.checked_duration_since(Instant::now()) else { return false };
            state = self.changed.wait_timeout(state, left).unwrap_or_else(PoisonError::into_inner).0;
        }
    }
}

/// Frames of some monitors, side by side from the left.
pub(super) struct Shot(Vec<(usize, Arc<Image>)>);

impl Shot {
    /// Each monitor, with its frame and the left edge of that.
    fn panes(&self) -> impl Iterator<Item = (usize, &Image, i32)> {
        self.0.iter().scan(0, |right, (monitor, frame)| {
            Some((*monitor, &**frame, std::mem::replace(right, *right + frame.width() as i32)))
        })
    }

    pub fn bounds(&self) -> Rect {
        let sizes = self.0.iter().map(|(_, frame)| frame.bounds());
        sizes.fold(Rect::default(), |all, one| Rect::new(0, 0, all.width + one.width, all.height.max(one.height)))
    }

    pub fn is_shaped_like(&self, other: &Self) -> bool {
        let shape = |(monitor, frame): &(usize, Arc<Image>)| (*monitor, frame.bounds());
        self.0.iter().map(shape).eq(other.0.iter().map(shape))
    }

    pub fn place(&self, at: Point) -> Option<Place> {
        self.panes()
            .map(|(monitor, frame, left)| Place { monitor, at: Point::new(at.x - left, at.y), frame: frame.bounds() })
            .find(|place| place.frame.contains(place.at))
    }

    /// Copies `part` into `picture`, which is black where there is no monitor.
    pub fn copy(&self, part: Rect, picture: &mut Image) {
        picture.reshape(part.width.max(0) as usize, part.height.max(0) as usize);
        if self.panes().all(|(_, frame, left)| frame.bounds().shifted(left, 0).intersection(part) != Some(part)) {
            picture.pixels_mut().fill(0);
        }
        self.panes().for_each(|(_, frame, left)| picture.paste(frame, left - part.x, -part.y));
    }

    /// Whether `part` is not as in `other`, which is shaped like this.
    pub fn differs_in(&self, other: &Self, part: Rect) -> bool {
        self.panes().zip(other.panes()).any(|((_, ours, left), (_, theirs, _))| {
            let part = part.shifted(-left, 0).intersection(ours.bounds());
            part.is_some_and(|part| ours.rows(part).ne(theirs.rows(part)))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_gives_the_same_colour_and_short_memory_gives_none() {
        let wide = |high: u32, low: u32| (3 << 30 | high << 22 | 0x34 << 12 | low << 2).to_le_bytes();
        for (format, bytes) in [
            (Format::Xrgb, [0x56, 0x34, 0x12, 0xff]),
            (Format::Xbgr, [0x12, 0x34, 0x56, 0xff]),
            (Format::Xrgb30, wide(0x12, 0x56)),
            (Format::Xbgr30, wide(0x56, 0x12)),
            (Format::Rgb24, [0x56, 0x34, 0x12, 0]),
            (Format::Bgr24, [0x12, 0x34, 0x56, 0]),
        ] {
            let (layout, mut image) = (Layout { format, width: 1, height: 2, stride: 8 }, Image::default());
            layout.decode(&[bytes, [9; 4], bytes].concat(), &mut image).unwrap();
            assert_eq!(image.pixels(), [0x123456; 2], "{format:?}");
            assert_eq!(layout.decode(&[0; 10], &mut image), None);
        }
    }

    #[test]
    fn monitors_lie_side_by_side_and_only_a_change_in_every_part_ends_a_wait() {
        let feed = Feed::default();
        let show = |monitor, image: Image| {
            feed.publish(monitor, |frame| {
                *frame = image;
                Some(())
            })
        };
        show(0, Image::new(3, 1, 7));
        show(1, Image::new(2, 2, 8));
        let (then, mut picture) = (feed.shot(&[0, 1]).unwrap(), Image::new(3, 2, 1));
        then.copy(Rect::new(2, 0, 3, 2), &mut picture);
        assert_eq!(picture.pixels(), [7, 8, 8, 0, 8, 8]);
        assert_eq!(then.place(Point::new(4, 1)).map(|place| (place.monitor, place.at)), Some((1, Point::new(1, 1))));
        assert_eq!(then.place(Point::new(0, 1)), None);

        let is_drawn = |x| feed.await_shot(&then, Instant::now(), |now| now.differs_in(&then, Rect::new(x, 0, 1, 1)));
        show(1, Image::new(2, 2, 9));
        assert_eq!([0, 3].map(is_drawn), [false, true]);
    }
}
