//! Seven-segment counters.

use minefinder_pixels::{Image, Rect};

use crate::sprite::{BLACK, RED, sink};

pub(crate) const DIGIT_WIDTH: i32 = 13;
pub(crate) const HEIGHT: i32 = 23;
const UNLIT: u32 = 0x300000;

/// Within one digit at scale 1: the top, then clockwise, then the middle.
const SEGMENTS: [Rect; 7] = [
    Rect::new(3, 1, 7, 2),
    Rect::new(9, 3, 2, 8),
    Rect::new(9, 12, 2, 8),
    Rect::new(3, 20, 7, 2),
    Rect::new(2, 12, 2, 8),
    Rect::new(2, 3, 2, 8),
    Rect::new(3, 10, 7, 2),
];
/// A bit per segment, for 0 to 9.
const LIT: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
const MINUS: u8 = 0x40;

/// Fills `rect` with as many digits as it holds; a value that needs more shows the nearest that fits.
pub(crate) fn draw(image: &mut Image, rect: Rect, scale: i32, value: i32) {
    let digits = rect.width / (DIGIT_WIDTH * scale);
    let limit = 10_i32.pow(digits as u32);
    let shown = format!("{:01$}", value.clamp(1 - limit / 10, limit - 1), digits as usize);
    sink(image, rect, scale);
    image.fill(rect, BLACK);
    for (place, sign) in (0..).zip(shown.chars()) {
        let lit = sign.to_digit(10).map_or(MINUS, |digit| LIT[digit as usize]);
        // The lit segments go last, since they share their ends with unlit ones.
        for (bits, colour) in [(!lit, UNLIT), (lit, RED)] {
            for (_, part) in SEGMENTS.iter().enumerate().filter(|(bit, _)| bits >> bit & 1 == 1) {
                let (x, y) = (rect.x + (place * DIGIT_WIDTH + part.x) * scale, rect.y + part.y * scale);
                image.fill(Rect::new(x, y, part.width * scale, part.height * scale), colour);
            }
        }
    }
}
