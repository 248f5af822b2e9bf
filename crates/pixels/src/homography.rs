use crate::Image;

/// A projective map of the plane, such as a camera makes of a flat screen. Pixel (x, y) spans x to x + 1, y to y + 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Homography([[f64; 3]; 3]);

impl Homography {
    /// The map that moves nothing.
    pub const IDENTITY: Self = Self([[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]);

    /// The map of this matrix, which multiplies the column (x, y, 1).
    pub const fn new(rows: [[f64; 3]; 3]) -> Self {
        Self(rows)
    }

    /// The map that scales each axis and then adds `offset`.
    pub fn upright(scale: [f32; 2], offset: [f32; 2]) -> Self {
        let ([across, down], [x, y]) = (scale.map(f64::from), offset.map(f64::from));
        Self([[across, 0.0, x], [0.0, down, y], [0.0, 0.0, 1.0]])
    }

    /// The map that takes the unit square's corners, clockwise from the origin, to these, if they are those of a
    /// convex figure and clockwise too.
    pub fn onto(corners: [[f32; 2]; 4]) -> Option<Self> {
        let corners = corners.map(|corner| corner.map(f64::from));
        let turn = |at: usize| {
            let [before, here, after] = [3, 0, 1].map(|step| corners[(at + step) % 4]);
            (here[0] - before[0]) * (after[1] - here[1]) - (here[1] - before[1]) * (after[0] - here[0])
        };
        let turns = [0, 1, 2, 3].map(turn);
        turns.iter().all(|&turn| turn > 0.0 && turn.is_finite()).then(|| {
            let (g, h) = (turns[3] / turns[2] - 1.0, turns[1] / turns[2] - 1.0);
            let [origin, across, _, down] = corners;
            let row = |i: usize| [across[i] * (1.0 + g) - origin[i], down[i] * (1.0 + h) - origin[i], origin[i]];
            Self([row(0), row(1), [g, h, 1.0]])
        })
    }

    /// Where it takes `point`.
    #[inline]
    pub fn map(&self, [x, y]: [f32; 2]) -> [f32; 2] {
        let [x, y, depth] = self.0.map(|row| row[0] * f64::from(x) + row[1] * f64::from(y) + row[2]);
        [(x / depth) as f32, (y / depth) as f32]
    }

    /// The map that undoes it.
    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor = |r: usize, c: usize| at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
        let determinant: f64 = (0..3).map(|column| at(0, column) * cofactor(0, column)).sum();
        Self([0, 1, 2].map(|row| [0, 1, 2].map(|column| cofactor(column, row) / determinant)))
    }

    /// This map, followed by `next`.
    pub fn then(&self, next: &Self) -> Self {
        Self(next.0.map(|row| [0, 1, 2].map(|column| (0..3).map(|k| row[k] * self.0[k][column]).sum())))
    }

    /// A picture in which each pixel shows the place of `source` that this map takes it to. The source's edges repeat
    /// outwards. It does not smooth, so it should shrink by less than a half.
    pub fn resample(&self, source: &Image, width: usize, height: usize) -> Image {
        let mut image = Image::new(width, height, 0);
        if source.pixels().is_empty() {
            return image;
        }
        let (rows, pixels) = (self.0.map(|row| row.map(|term| term as f32)), source.pixels());
        // The pixels on both sides of a place, and the second's share in 256ths.
        let between = |at: f32, length: usize| {
            let fine = (((at - 0.5) * 256.0) as usize).min((length - 1) << 8);
            (fine >> 8, ((fine >> 8) + 1).min(length - 1), (fine & 0xff) as u32)
        };
        let mix = |first: u32, second: u32, share: u32| {
            let part =
                |mask: u32| ((first & mask) * (256 - share) + (second & mask) * share + (mask & 0x80_8080)) >> 8 & mask;
            part(0xff00ff) | part(0xff00)
        };
        for y in 0..height {
            let start = rows.map(|row| 0.5 * row[0] + (y as f32 + 0.5) * row[1] + row[2]);
            for (x, pixel) in image.row_mut(y).iter_mut().enumerate() {
                let [across, down, depth] = [0, 1, 2].map(|i| start[i] + x as f32 * rows[i][0]);
                let (left, right, rightward) = between(across / depth, source.width());
                let (top, bottom, downward) = between(down / depth, source.height());
                let along =
                    |y: usize| mix(pixels[y * source.width() + left], pixels[y * source.width() + right], rightward);
                *pixel = mix(along(top), along(bottom), downward);
            }
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SQUARE: [[f32; 2]; 4] = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0]];

    #[test]
    fn the_square_goes_to_the_corners_and_back() {
        let corners = [[10.0, 20.0], [300.0, 5.0], [250.0, 180.0], [40.0, 260.0]];
        let map = Homography::onto(corners).unwrap();
        let is_near = |a: [f32; 2], b: [f32; 2]| (a[0] - b[0]).hypot(a[1] - b[1]) < 1e-3;
        for (from, to) in SQUARE.into_iter().zip(corners) {
            assert!(is_near(map.map(from), to) && is_near(map.inverse().map(to), from));
            assert!(is_near(
                map.then(&Homography::upright([2.0, 3.0], [1.0, 0.0])).map(from),
                [2.0 * to[0] + 1.0, 3.0 * to[1]]
            ));
        }
    }

    #[test]
    fn crossed_mirrored_and_flat_corners_have_no_map() {
        for order in [[0, 2, 1, 3], [0, 3, 2, 1], [0, 0, 2, 3]] {
            assert_eq!(Homography::onto(order.map(|at| SQUARE[at])), None);
        }
        assert_eq!(Homography::onto([[f32::NAN; 2]; 4]), None);
    }

    #[test]
    fn resampling_mixes_neighbours_and_repeats_edges() {
        let source = Image::from_pixels(2, 1, vec![0x000000, 0xff8040]).unwrap();
        let shifted = Homography::upright([1.0; 2], [-0.5, 0.0]).resample(&source, 3, 1);
        assert_eq!(shifted.pixels(), [0x000000, 0x804020, 0xff8040]);
    }
}
