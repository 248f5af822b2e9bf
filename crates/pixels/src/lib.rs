//! The picture and rectangle types that MineFinder's crates share.
//!
//! A colour is `0x00RRGGBB`, which is how X11, Windows and `softbuffer` hold one, so frames pass unconverted.

mod homography;
mod image;
mod rect;

pub use homography::Homography;
pub use image::{Image, channels, mix, rgb};
pub use rect::{Point, Rect};
