//! A cell shrunk to a few blocks of colour, so that cells of any size and sub-pixel place can be compared.

use minefinder_pixels::{Image, channels};

use crate::grid::Area;

const SIDE: usize = 12;
const BLOCKS: usize = SIDE * SIDE;
/// The two outermost rings of blocks, where a cell has its bevel, lines or gap, and seldom its glyph.
const RIM: usize = BLOCKS - (SIDE - 4) * (SIDE - 4);
/// The middle half, which every glyph crosses.
const CORE: usize = (SIDE / 2) * (SIDE / 2);

/// Where each block is kept: outermost ring first, so that the rim and the core are slices.
const PLACES: [usize; BLOCKS] = {
    let (mut places, mut next, mut ring) = ([0; BLOCKS], 0, 0);
    while ring < SIDE / 2 {
        let mut block = 0;
        while block < BLOCKS {
            let (x, y, last) = (block % SIDE, block / SIDE, SIDE - 1 - ring);
            let inside = x >= ring && y >= ring && x <= last && y <= last;
            if inside && (x == ring || y == ring || x == last || y == last) {
                places[block] = next;
                next += 1;
            }
            block += 1;
        }
        ring += 1;
    }
    places
};

#[derive(Clone)]
pub(crate) struct Thumb {
    blocks: [[u8; 3]; BLOCKS],
    /// The colour under the glyph.
    pub ground: [u8; 3],
    /// The widest range of a colour channel in the core.
    contrast: u8,
    /// Whether the core is even or a smooth gradient, and so holds no glyph.
    flat: bool,
    /// The mean distance of the blocks from the ground.
    texture: f32,
}

impl Thumb {
    /// Averages the pixels of `area`. Past the picture's edge, the last pixel stands in.
    pub fn of(image: &Image, area: Area) -> Self {
        let [across, down] = area.0;
        let first = (across.0.floor().max(0.0) as usize).min(image.width() - 1);
        let last = (across.1.ceil() as usize).clamp(first + 1, image.width());
        let mut sums = vec![[0.0f32; 4]; last - first];
        let mut blocks = [[0; 3]; BLOCKS];
        for y in 0..SIDE {
            sums.fill([0.0; 4]);
            for (row, weight) in shares(down, y, 0, image.height()) {
                for (sum, pixel) in sums.iter_mut().zip(&image.row(row)[first..last]) {
                    let bytes = pixel.to_le_bytes();
                    *sum = std::array::from_fn(|channel| sum[channel] + weight * f32::from(bytes[channel]));
                }
            }
            for x in 0..SIDE {
                let mut block = [0.5; 4];
                for (column, weight) in shares(across, x, first, last) {
                    block = std::array::from_fn(|channel| block[channel] + weight * sums[column - first][channel]);
                }
                blocks[PLACES[y * SIDE + x]] = channels(u32::from_le_bytes(block.map(|value| value as u8)));
            }
        }
        Self::from_blocks(blocks)
    }

    fn from_blocks(blocks: [[u8; 3]; BLOCKS]) -> Self {
        // The second and third rings lie between the bevel and the glyph.
        let between = &blocks[4 * (SIDE - 1)..BLOCKS - CORE];
        let ground = [0, 1, 2].map(|channel| {
            let mut values: [u8; BLOCKS - CORE - 4 * (SIDE - 1)] = std::array::from_fn(|i| between[i][channel]);
            *values.select_nth_unstable(between.len() / 2).1
        });
        let range = |channel: usize| {
            let values = blocks[BLOCKS - CORE..].iter().map(|block| block[channel]);
            values.clone().max().unwrap_or(0) - values.min().unwrap_or(0)
        };
        let texture = mean_difference(&blocks, &[ground; BLOCKS]);
        let contrast = range(0).max(range(1)).max(range(2));
        Self { blocks, ground, contrast, flat: contrast < 12 || is_smooth(&blocks), texture }
    }

    /// Whether it is too even to hold a glyph.
    pub fn is_flat(&self) -> bool {
        self.flat
    }

    /// The mean difference, in levels of 255.
    pub fn distance(&self, other: &Self) -> f32 {
        mean_difference(&self.blocks, &other.blocks)
    }

    /// The same over the rim alone, which compares a blank cell with one that has a glyph.
    pub fn rim_distance(&self, other: &Self) -> f32 {
        mean_difference(&self.blocks[..RIM], &other.blocks[..RIM])
    }

    /// Whether the two are so alike in every block that they must show the same thing.
    pub fn matches(&self, other: &Self) -> bool {
        let allowed = (5 + self.contrast.min(other.contrast) / 6).min(30);
        colour_distance(self.ground, other.ground) <= allowed
            && differences(&self.blocks, &other.blocks).fold(0, u8::max) <= allowed
    }

    /// Whether the two could be one look after rescaling or compression.
    pub fn resembles(&self, other: &Self) -> bool {
        self.distance(other) <= 3.0 + 0.4 * self.texture.min(other.texture)
    }

    /// The share of blocks that are alike, which stays high when a pointer lies over part of one cell.
    pub fn agreement(&self, other: &Self) -> f32 {
        let alike = self.blocks.iter().zip(&other.blocks).filter(|&(&a, &b)| colour_distance(a, b) <= 24).count();
        alike as f32 / BLOCKS as f32
    }
}

/// Whether no block of the core stands out from those on either side of it.
fn is_smooth(blocks: &[[u8; 3]; BLOCKS]) -> bool {
    let level = |block: usize, channel: usize| i32::from(blocks[PLACES[block]][channel]);
    let is_between = |block: usize, step: usize| {
        (0..3).all(|c| (2 * level(block, c) - level(block - step, c) - level(block + step, c)).abs() < 9)
    };
    let mut core = (SIDE..BLOCKS - SIDE).filter(|&block| PLACES[block] >= BLOCKS - CORE);
    core.all(|block| is_between(block, 1) && is_between(block, SIDE))
}

/// The largest difference in a channel.
pub(crate) fn colour_distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

fn differences<'a>(a: &'a [[u8; 3]], b: &'a [[u8; 3]]) -> impl Iterator<Item = u8> + 'a {
    a.as_flattened().iter().zip(b.as_flattened()).map(|(a, b)| a.abs_diff(*b))
}

fn mean_difference(a: &[[u8; 3]], b: &[[u8; 3]]) -> f32 {
    f32::from(u16::try_from(differences(a, b).map(u32::from).sum::<u32>() / 3).unwrap_or(u16::MAX)) / a.len() as f32
}

/// The pixels under one block of `span`, kept within `first..last`, each with its share of the block.
fn shares(span: (f32, f32), block: usize, first: usize, last: usize) -> impl Iterator<Item = (usize, f32)> {
    // The shift makes every coordinate positive, where a cast rounds down.
    const SHIFT: usize = 512;
    let length = (span.1 - span.0) / SIDE as f32;
    let start = span.0 + length * block as f32 + SHIFT as f32;
    let (end, scale) = (start + length, length.recip());
    (start as i32..=(end - 0.01) as i32).map(move |pixel| {
        let share = (end.min(pixel as f32 + 1.0) - start.max(pixel as f32)) * scale;
        ((pixel as usize).saturating_sub(SHIFT).clamp(first, last - 1), share)
    })
}

#[cfg(test)]
mod tests {
    use minefinder_pixels::Rect;

    use super::*;

    fn dotted(scale: i32, dot: u32) -> Thumb {
        let mut image = Image::new(16 * scale as usize, 16 * scale as usize, 0xc0_a0_80);
        image.fill(Rect::new(6 * scale, 5 * scale, 3 * scale, 6 * scale), dot);
        Thumb::of(&image, Area([(0.0, 16.0 * scale as f32); 2]))
    }

    #[test]
    fn a_cell_matches_itself_at_another_size_but_not_with_a_faint_glyph() {
        assert!(dotted(1, 0).matches(&dotted(5, 0)));
        assert_eq!(dotted(1, 0).ground, [0xc0, 0xa0, 0x80]);
        assert!(dotted(1, 0xc0_a0_80).is_flat() && !dotted(1, 0xc0_a0_98).is_flat());
        assert!(!dotted(1, 0xc0_a0_80).matches(&dotted(1, 0xc0_a0_98)));
        assert_eq!(dotted(1, 0).rim_distance(&dotted(1, 0xff_ff_ff)), 0.0);
    }
}
