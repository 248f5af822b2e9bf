//! A cell shrunk to a few blocks of colour, so that cells of any size and sub-pixel place can be compared.

use minefinder_pixels::Image;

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
    pub texture: f32,
}

impl Thumb {
    /// Averages the pixels of `area`. Past the picture's edge, the last pixel stands in.
    pub fn of(image: &Image, area: Area) -> Self {
        let [across, down] = area.0;
        let first = (across.0.floor().max(0.0) as usize).min(image.width() - 1);
        let last = (across.1.ceil() as usize).clamp(first + 1, image.width());
        let columns: Vec<(usize, usize, u64)> = (0..SIDE)
            .flat_map(|x| shares(across, x, first, last).map(move |(at, share)| (x, at - first, share)))
            .collect();
        // Each channel has 16 bits of one number, so that all three are weighed at once.
        const HALVES: u64 = 0x0080_0080_0080;
        const LEVELS: u64 = 0x00ff_00ff_00ff;
        let mut sums = vec![0; last - first];
        let mut blocks = [[0; 3]; BLOCKS];
        for y in 0..SIDE {
            sums.fill(HALVES);
            for (row, share) in shares(down, y, 0, image.height()) {
                for (sum, &pixel) in sums.iter_mut().zip(&image.row(row)[first..last]) {
                    *sum += u64::from((pixel & 0xff_00ff) * share as u32)
                        | u64::from((pixel >> 8 & 0xff) * share as u32) << 32;
                }
            }
            let mut row = [HALVES; SIDE];
            columns.iter().for_each(|&(x, at, share)| row[x] += (sums[at] >> 8 & LEVELS) * share);
            for (x, sum) in row.into_iter().enumerate() {
                blocks[PLACES[y * SIDE + x]] = [24, 40, 8].map(|shift| (sum >> shift) as u8);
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

    /// Whether its middle holds anything, if only a faint texture.
    pub fn is_patterned(&self) -> bool {
        self.contrast >= 10
    }

    /// Whether its quarters are all alike, as when it holds four cells.
    pub fn is_fourfold(&self) -> bool {
        let shifted = |by: usize| {
            let mut blocks = self.blocks;
            for block in 0..BLOCKS {
                blocks[PLACES[block]] = self.blocks[PLACES[(block / SIDE + by) % SIDE * SIDE + (block + by) % SIDE]];
            }
            mean_difference(&blocks, &self.blocks)
        };
        2.5 * shifted(SIDE / 2) + 1.0 < shifted(SIDE / 4)
    }

    /// The way from the ground's colour to the glyph's, with a length of 1.
    pub fn ink(&self) -> [f32; 3] {
        let ink = [0, 1, 2].map(|channel| {
            let step = |block: &[u8; 3]| f32::from(block[channel]) - f32::from(self.ground[channel]);
            let core = self.blocks[BLOCKS - CORE..].iter();
            core.map(|block| step(block) * f32::from(colour_distance(*block, self.ground))).sum::<f32>()
        });
        let length = ink.iter().map(|part| part * part).sum::<f32>().sqrt().max(1.0);
        ink.map(|part| part / length)
    }

    /// How much its middle stands out, from 0 to about 8.
    pub fn boldness(&self) -> f32 {
        f32::from(self.contrast) / 32.0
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
        let allowed = (5 + self.contrast.min(other.contrast) / 6).min(24);
        colour_distance(self.ground, other.ground) <= allowed
            && differences(&self.blocks[BLOCKS - 16..], &other.blocks[BLOCKS - 16..]).fold(0, u8::max) <= allowed
            && differences(&self.blocks, &other.blocks).fold(0, u8::max) <= allowed
    }

    /// Whether the two could be one look after rescaling or compression.
    pub fn resembles(&self, other: &Self) -> bool {
        self.distance(other) <= 3.0 + 0.4 * self.texture.min(other.texture)
    }

    /// Whether the two show one picture, perhaps on grounds that differ a little.
    pub fn is_kin(&self, other: &Self) -> bool {
        self.is_kin_within(other, 1.0)
    }

    /// The same, with room for noise.
    pub fn is_near_kin(&self, other: &Self) -> bool {
        self.is_kin_within(other, 1.7)
    }

    fn is_kin_within(&self, other: &Self, slack: f32) -> bool {
        if self.flat || other.flat {
            return self.distance(other) <= 3.0 * slack;
        }
        if colour_distance(self.ground, other.ground) > 40 {
            return false;
        }
        let (mean, peak) = self.relief_distance(other);
        mean <= 4.6 * slack && peak <= 22.0 * slack
    }

    /// The mean difference inside the rim and the largest in the core, but for a change of colour all over.
    pub fn relief_distance(&self, other: &Self) -> (f32, f32) {
        let (mut sum, mut peak) = (0, 0);
        for channel in 0..3 {
            let step = |i: usize| i32::from(self.blocks[RIM + i][channel]) - i32::from(other.blocks[RIM + i][channel]);
            let steps: [i32; BLOCKS - RIM] = std::array::from_fn(step);
            let mean = steps.iter().sum::<i32>() / steps.len() as i32;
            let steps = steps.map(|step| (step - mean).abs());
            sum += steps.iter().sum::<i32>();
            peak = steps[steps.len() - CORE..].iter().fold(peak, |peak, &step| peak.max(step));
        }
        (sum as f32 / (3 * (BLOCKS - RIM)) as f32, peak as f32)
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
    let pairs = a.as_flattened().iter().zip(b.as_flattened());
    pairs.map(|(&a, &b)| (i32::from(a) - i32::from(b)).unsigned_abs()).sum::<u32>() as f32 / (3 * a.len()) as f32
}

/// The pixels under one block of `span`, kept within `first..last`, each with its share of the block, of 256 in all.
fn shares(span: (f32, f32), block: usize, first: usize, last: usize) -> impl Iterator<Item = (usize, u64)> {
    let place = |block: usize| (256.0 * (span.0 + (span.1 - span.0) * block as f32 / SIDE as f32)) as i32;
    let (start, end) = (place(block), place(block + 1).max(place(block) + 1));
    let before = move |pixel: i32| ((pixel << 8).clamp(start, end) - start) * 256 / (end - start);
    (start >> 8..(end + 255) >> 8)
        .map(move |pixel| ((pixel.max(0) as usize).clamp(first, last - 1), (before(pixel + 1) - before(pixel)) as u64))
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
