use std::fmt;

use crate::Rect;

/// Packs a colour.
#[inline]
pub const fn rgb(red: u8, green: u8, blue: u8) -> u32 {
    u32::from_be_bytes([0, red, green, blue])
}

/// A colour's red, green and blue.
#[inline]
pub const fn channels(colour: u32) -> [u8; 3] {
    let [_, red, green, blue] = colour.to_be_bytes();
    [red, green, blue]
}

/// The colour `over` laid on `under`: none of it at an `opacity` of 0, only it at 1.
#[inline]
pub fn mix(under: u32, over: u32, opacity: f32) -> u32 {
    let (under, over) = (channels(under), channels(over));
    let level = |i: usize| (f32::from(under[i]) * (1.0 - opacity) + f32::from(over[i]) * opacity + 0.5) as u8;
    rgb(level(0), level(1), level(2))
}

/// A picture: `0x00RRGGBB` colours, row after row with no padding.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Image {
    width: usize,
    height: usize,
    pixels: Vec<u32>,
}

impl Image {
    /// A picture of one colour.
    pub fn new(width: usize, height: usize, colour: u32) -> Self {
        Self { width, height, pixels: vec![colour; width * height] }
    }

    /// A picture of these pixels, if they number `width` times `height`.
    pub fn from_pixels(width: usize, height: usize, pixels: Vec<u32>) -> Option<Self> {
        (width.checked_mul(height) == Some(pixels.len())).then_some(Self { width, height, pixels })
    }

    /// Changes the size, reusing the memory, for a caller who will write every pixel.
    pub fn reshape(&mut self, width: usize, height: usize) {
        (self.width, self.height) = (width, height);
        self.pixels.resize(width * height, 0);
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.height
    }

    /// The whole picture as a rectangle.
    #[inline]
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, self.height as i32)
    }

    /// Every pixel.
    #[inline]
    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// Every pixel, to write.
    #[inline]
    pub fn pixels_mut(&mut self) -> &mut [u32] {
        &mut self.pixels
    }

    /// Row `y`, which must exist.
    #[inline]
    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[y * self.width..][..self.width]
    }

    /// Row `y`, which must exist, to write.
    #[inline]
    pub fn row_mut(&mut self, y: usize) -> &mut [u32] {
        &mut self.pixels[y * self.width..][..self.width]
    }

    /// The colour at `x`, `y`, unless that is outside.
    #[inline]
    pub fn get(&self, x: i32, y: i32) -> Option<u32> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        (x < self.width && y < self.height).then(|| self.pixels[y * self.width + x])
    }

    /// Colours one pixel; outside the picture it does nothing.
    #[inline]
    pub fn set(&mut self, x: i32, y: i32, colour: u32) {
        if self.get(x, y).is_some() {
            self.pixels[y as usize * self.width + x as usize] = colour;
        }
    }

    /// The part of each row of `rect` that lies inside the picture.
    pub fn rows(&self, rect: Rect) -> impl Iterator<Item = &[u32]> {
        let rect = rect.intersection(self.bounds()).unwrap_or_default();
        (rect.y..rect.bottom()).map(move |y| &self.row(y as usize)[rect.x as usize..rect.right() as usize])
    }

    /// Colours the part of `rect` that lies inside the picture.
    pub fn fill(&mut self, rect: Rect, colour: u32) {
        let rect = rect.intersection(self.bounds()).unwrap_or_default();
        for y in rect.y..rect.bottom() {
            self.row_mut(y as usize)[rect.x as usize..rect.right() as usize].fill(colour);
        }
    }

    /// Mixes `colour` into one pixel: none of it at an `opacity` of 0, only it at 1.
    #[inline]
    pub fn blend(&mut self, x: i32, y: i32, colour: u32, opacity: f32) {
        let Some(under) = self.get(x, y) else { return };
        self.set(x, y, mix(under, colour, opacity));
    }

    /// A copy of the part of `rect` that lies inside the picture.
    pub fn crop(&self, rect: Rect) -> Self {
        let rect = rect.intersection(self.bounds()).unwrap_or_default();
        let pixels = self.rows(rect).flatten().copied().collect();
        Self { width: rect.width as usize, height: rect.height as usize, pixels }
    }

    /// Copies `source` in with its top left at `x`, `y`, dropping what falls outside.
    pub fn paste(&mut self, source: &Image, x: i32, y: i32) {
        let Some(target) = source.bounds().shifted(x, y).intersection(self.bounds()) else { return };
        for (row_y, row) in (target.y..).zip(source.rows(target.shifted(-x, -y))) {
            self.row_mut(row_y as usize)[target.x as usize..target.right() as usize].copy_from_slice(row);
        }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Image({}x{})", self.width, self.height)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn numbered() -> Image {
        Image::from_pixels(3, 2, vec![1, 2, 3, 4, 5, 6]).unwrap()
    }

    #[test]
    fn crop_keeps_only_what_is_inside() {
        assert_eq!(numbered().crop(Rect::new(1, -5, 9, 9)).pixels(), [2, 3, 5, 6]);
        assert_eq!(numbered().crop(Rect::new(3, 0, 1, 1)), Image::default());
    }

    #[test]
    fn drawing_past_an_edge_is_clipped() {
        let mut image = Image::new(3, 2, 0);
        image.paste(&numbered(), -1, 1);
        image.fill(Rect::new(2, -1, 5, 2), 9);
        image.set(3, 0, 7);
        assert_eq!(image.pixels(), [0, 0, 9, 2, 3, 0]);
    }

    #[test]
    fn blend_mixes_each_channel() {
        let mut image = Image::new(1, 1, 0x00_80_ff);
        image.blend(0, 0, 0xff_80_00, 0.5);
        assert_eq!(image.pixels(), [0x80_80_80]);
    }
}
