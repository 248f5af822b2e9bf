//! A monitor's name, and how its pixels are turned.

use minefinder_pixels::{Image, Point, Rect};
use wayland_client::protocol::wl_output::{self, WlOutput};
use wayland_client::{Connection, Dispatch, QueueHandle};

use super::State;

#[derive(Clone, Default)]
pub(super) struct Monitor {
    pub name: String,
    /// A `wl_output.transform`: quarter turns, plus 4 if it is flipped first.
    transform: u32,
}

impl Monitor {
    pub fn note(&mut self, event: wl_output::Event) {
        match event {
            wl_output::Event::Geometry { model, transform, .. } => {
                self.transform = transform.into();
                if self.name.is_empty() {
                    self.name = model;
                }
            }
            wl_output::Event::Name { name } => self.name = name,
            _ => {}
        }
    }

    /// Where a pixel of the `upright` picture is in the monitor's own memory, and the bounds of that.
    pub fn turn(&self, at: Point, upright: Rect) -> (Point, Rect) {
        let flipped = Point::new(if self.transform >= 4 { upright.width - 1 - at.x } else { at.x }, at.y);
        (0..self.transform % 4).fold((flipped, upright), |(at, bounds), _| {
            (Point::new(at.y, bounds.width - 1 - at.x), Rect::new(0, 0, bounds.height, bounds.width))
        })
    }

    /// Makes a frame of the monitor's memory look as the user sees it.
    pub fn set_upright(&self, frame: &mut Image) {
        if self.transform != 0 {
            let (_, upright) = self.turn(Point::new(0, 0), frame.bounds());
            let turned = std::mem::replace(frame, Image::new(upright.width as usize, upright.height as usize, 0));
            for (x, y) in (0..upright.height).flat_map(|y| (0..upright.width).map(move |x| (x, y))) {
                let (at, _) = self.turn(Point::new(x, y), upright);
                frame.set(x, y, turned.get(at.x, at.y).unwrap_or(0));
            }
        }
    }
}

impl Dispatch<WlOutput, usize> for State {
    fn event(
        state: &mut Self,
        _: &WlOutput,
        event: wl_output::Event,
        &at: &usize,
        _: &Connection,
        _: &QueueHandle<Self>,
    ) {
        state.monitors[at].note(event);
    }
}
