//! A picture at its own size, at half of that, at a quarter, and so on.

use std::cell::OnceCell;

use minefinder_pixels::Image;

/// Each level is made when it is first asked for.
pub struct Pyramid<'a> {
    picture: &'a Image,
    halves: [OnceCell<Image>; 16],
}

impl<'a> Pyramid<'a> {
    /// The pyramid whose level 0 is `picture`.
    pub fn new(picture: &'a Image) -> Self {
        Self { picture, halves: Default::default() }
    }

    /// The picture, halved `level` times.
    pub fn level(&self, level: usize) -> &Image {
        match level.min(self.halves.len()).checked_sub(1) {
            None => self.picture,
            Some(finer) => self.halves[finer].get_or_init(|| halved(self.level(finer))),
        }
    }
}

fn halved(image: &Image) -> Image {
    let mut half = Image::new(image.width() / 2, image.height() / 2, 0);
    for y in 0..half.height() {
        let [upper, lower] = [2 * y, 2 * y + 1].map(|y| image.row(y).as_chunks::<2>().0);
        for (pixel, (upper, lower)) in half.row_mut(y).iter_mut().zip(upper.iter().zip(lower)) {
            let sum = |mask: u32| (upper[0] & mask) + (upper[1] & mask) + (lower[0] & mask) + (lower[1] & mask);
            *pixel = ((sum(0xff00ff) + 0x02_0002) >> 2 & 0xff00ff) | ((sum(0xff00) + 0x200) >> 2 & 0xff00);
        }
    }
    half
}
