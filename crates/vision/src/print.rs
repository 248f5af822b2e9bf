//! Fingerprints of parts of a frame, to notice change at the speed of memory.

use minefinder_pixels::{Image, Rect};

/// No glyph is so small that it slips between this many rows of its cell.
const ROWS_PER_CELL: i32 = 20;

/// A hash of the pixels of one cell.
pub(crate) fn cell_print(image: &Image, rect: Rect) -> u64 {
    print(image, rect, (rect.height / ROWS_PER_CELL).max(1) as usize)
}

/// A hash of the pixels that are in `outer` and not in `inner`, which must lie within it.
pub(crate) fn surround_print(image: &Image, outer: Rect, inner: Rect) -> u64 {
    let parts = [
        Rect::from_edges(outer.x, outer.y, outer.right(), inner.y),
        Rect::from_edges(outer.x, inner.bottom(), outer.right(), outer.bottom()),
        Rect::from_edges(outer.x, inner.y, inner.x, inner.bottom()),
        Rect::from_edges(inner.right(), inner.y, outer.right(), inner.bottom()),
    ];
    parts.into_iter().fold(0, |hash, part| mix(hash, print(image, part, 2)))
}

/// A hash of every `row_step`th row of `rect`.
pub(crate) fn print(image: &Image, rect: Rect, row_step: usize) -> u64 {
    // Four chains keep the multiplier busy.
    let mut lanes = [1, 2, 3, 4];
    for row in image.rows(rect).step_by(row_step) {
        let (chunks, rest) = row.as_chunks::<8>();
        for chunk in chunks {
            lanes = std::array::from_fn(|i| mix(lanes[i], u64::from(chunk[2 * i]) << 32 | u64::from(chunk[2 * i + 1])));
        }
        rest.iter().enumerate().for_each(|(i, &pixel)| lanes[i % 4] = mix(lanes[i % 4], pixel.into()));
    }
    lanes.into_iter().fold(0, mix)
}

fn mix(hash: u64, value: u64) -> u64 {
    (hash ^ value).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29)
}
