//! The moves that bring the pointer to a pixel of a scaled monitor.

use crate::wayland::Place;

/// What the compositor takes an absolute position to be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Units {
    /// Those of the stream's size, as the specification says.
    Logical,
    /// The frame's, as GNOME has it. The portal still refuses any position beyond the stream's size.
    Pixels,
}

impl Units {
    /// Going by the desktop's name.
    pub fn usual() -> Self {
        let is_gnome = std::env::var("XDG_CURRENT_DESKTOP").is_ok_and(|names| names.contains("GNOME"));
        if is_gnome { Self::Pixels } else { Self::Logical }
    }
}

#[derive(Debug, PartialEq)]
pub(super) struct Route {
    pub absolute: [f64; 2],
    /// The rest of the way, in logical units.
    pub relative: Option<[f64; 2]>,
}

impl Route {
    /// To `place`, on a stream of this logical `size`.
    pub fn to(Place { at, frame, .. }: Place, size: Option<[i32; 2]>, units: Units) -> Self {
        let (at, pixels) = ([at.x, at.y], [frame.width, frame.height]);
        let size = size.unwrap_or(pixels);
        let logical = |length: [i32; 2]| {
            [0, 1].map(|axis| f64::from(length[axis]) * f64::from(size[axis]) / f64::from(pixels[axis]))
        };
        let allowed = [0, 1].map(|axis| at[axis].min(size[axis] - 1));
        match units {
            Units::Logical => Self { absolute: logical(at), relative: None },
            Units::Pixels => Self {
                absolute: allowed.map(f64::from),
                relative: (allowed != at).then(|| logical([at[0] - allowed[0], at[1] - allowed[1]])),
            },
        }
    }
}

#[cfg(test)]
mod tests {
    use minefinder_pixels::{Point, Rect};

    use super::*;

    #[test]
    fn at_150_percent_both_kinds_of_compositor_reach_the_far_side() {
        let place = Place { monitor: 0, at: Point::new(1259, 300), frame: Rect::new(0, 0, 1440, 900) };
        let route = |units| Route::to(place, Some([960, 600]), units);
        assert_eq!(route(Units::Logical), Route { absolute: [1259.0 / 1.5, 200.0], relative: None });
        assert_eq!(route(Units::Pixels), Route { absolute: [959.0, 300.0], relative: Some([200.0, 0.0]) });
    }
}
