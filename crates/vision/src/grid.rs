use minefinder_board::{Cell, Size};
use minefinder_pixels::{Homography, Point, Rect};

/// Where a board's cells lie in a picture. The pitch may be fractional or uneven, and the board turned or tilted.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    /// The lines between columns, then those between rows, the outer ones included. They are in pixels on an upright
    /// board, and otherwise in cells.
    lines: [Vec<f32>; 2],
    /// From cells to pixels, unless the board is upright.
    slant: Option<Homography>,
}

/// The even grid of `size` cells that `to_picture` maps from the origin. It is upright if that is nearly so.
pub fn window_grid(to_picture: &Homography, size: Size) -> Grid {
    /// The part of a cell by which a corner may be out of true.
    const SLACK: f32 = 0.05;
    let lengths = [size.width(), size.height()];
    let lines = lengths.map(|length| (0..=length).map(|line| line as f32).collect());
    let slanted = Grid { lines, slant: Some(*to_picture) };
    let corners = slanted.corners();
    // The two corners on each side.
    let sides = [0, 1, 2, 3].map(|side| [corners[(side + 3) % 4][side % 2], corners[side][side % 2]]);
    if !sides.iter().all(|[first, second]| (first - second).abs() <= 2.0 * SLACK * slanted.pitch()) {
        return slanted;
    }
    let middles = sides.map(|[first, second]| (first + second) / 2.0);
    let lines = [0, 1].map(|axis| {
        let pitch = (middles[axis + 2] - middles[axis]) / lengths[axis] as f32;
        (0..=lengths[axis]).map(|line| middles[axis] + line as f32 * pitch).collect()
    });
    Grid { lines, slant: None }
}

impl Grid {
    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        let [width, height] = self.lengths();
        Size::new(width, height).expect("only a window is larger than a board")
    }

    /// The pixels of one cell, with its share of any gap. An unseen cell may lie outside the picture. On a slanted
    /// board, it is the rectangle through the middles of the cell's sides.
    ///
    /// # Panics
    /// If `cell` is off the board.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        let [left, right, top, bottom] =
            [self.lines[0][x], self.lines[0][x + 1], self.lines[1][y], self.lines[1][y + 1]];
        let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
        rounded([self.map([left, y])[0], self.map([x, top])[1], self.map([right, y])[0], self.map([x, bottom])[1]])
    }

    /// The pixels of the whole board: the least rectangle that holds its corners.
    pub fn bounds(&self) -> Rect {
        let corners = self.corners();
        let extreme = |axis: usize, pick: fn(f32, f32) -> f32| {
            corners.iter().fold(corners[0][axis], |most, corner| pick(most, corner[axis]))
        };
        rounded([extreme(0, f32::min), extreme(1, f32::min), extreme(0, f32::max), extreme(1, f32::max)])
    }

    /// The part of [`bounds`](Self::bounds) that is in a `picture` of these bounds. A board that is cut, or flush with
    /// a side, reaches past it.
    pub fn bounds_within(&self, picture: Rect) -> Rect {
        self.bounds().intersection(picture).unwrap_or_default()
    }

    /// The place in the picture of a place on the board, where cell (x, y) spans x to x + 1 and y to y + 1.
    pub fn point(&self, place: [f32; 2]) -> [f32; 2] {
        self.map([0, 1].map(|axis| self.line_at(axis, place[axis])))
    }

    /// The board's corners in the picture, clockwise from the top left.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let [width, height] = self.lengths().map(|length| length as f32);
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|place| self.point(place))
    }

    /// The mean distance from one cell to the next, in pixels.
    pub fn pitch(&self) -> f32 {
        let (corners, lengths) = (self.corners(), self.lengths());
        let along = |side: usize| {
            let (from, to) = (corners[side], corners[(side + 1) % 4]);
            (to[0] - from[0]).hypot(to[1] - from[1]) / lengths[side % 2] as f32
        };
        (0..4).map(along).sum::<f32>() / 4.0
    }

    /// The cell that holds `point`, if any.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let middle = [point.x, point.y].map(|at| at as f32 + 0.5);
        let place = self.slant.map_or(middle, |slant| slant.inverse().map(middle));
        let [x, y] = [0, 1].map(|axis| self.lines[axis].partition_point(|&line| line < place[axis]).checked_sub(1));
        Some(Cell::new(x? as u16, y? as u16)).filter(|&cell| self.size().contains(cell))
    }

    pub(crate) fn slant(&self) -> Option<&Homography> {
        self.slant.as_ref()
    }

    /// A slanted grid as it lies in a picture with `pitch` pixels to a cell, from `margin` pixels in.
    pub(crate) fn upright(&self, pitch: f32, margin: f32) -> Self {
        let lines = self.lines.each_ref().map(|lines| lines.iter().map(|line| margin + line * pitch).collect());
        Self { lines, slant: None }
    }

    /// All its cells, as columns and rows.
    pub(crate) fn cells(&self) -> Rect {
        Rect::new(0, 0, self.lengths()[0] as i32, self.lengths()[1] as i32)
    }

    /// Its columns and rows. A window around the largest board has more than a [`Size`] can hold.
    pub(crate) fn lengths(&self) -> [usize; 2] {
        self.lines.each_ref().map(|lines| lines.len() - 1)
    }

    /// The map from cells to pixels that its corners give.
    pub(crate) fn homography(&self) -> Option<Homography> {
        let scale = self.lengths().map(|cells| 1.0 / cells as f32);
        Some(Homography::upright(scale, [0.0; 2]).then(&Homography::onto(self.corners())?))
    }

    /// The grid of these columns and rows, which may reach past its own, unless they are too few or too many.
    pub(crate) fn window(&self, cells: Rect) -> Option<Self> {
        let (starts, counts) = ([cells.x, cells.y], [cells.width, cells.height]);
        let origin = if self.slant.is_some() { starts.map(|start| start as f32) } else { [0.0; 2] };
        let line = |axis: usize, at: i32| self.line_at(axis, (starts[axis] + at) as f32) - origin[axis];
        counts.iter().all(|count| (1..=Size::MAX_SIDE as i32 + 40).contains(count)).then(|| Self {
            lines: [0, 1].map(|axis| (0..=counts[axis]).map(|at| line(axis, at)).collect()),
            slant: self.slant.map(|slant| Homography::upright([1.0; 2], origin).then(&slant)),
        })
    }

    /// The same grid with a whole number of pixels to a cell, if it is upright and that is nearly so. Equal cells then
    /// have equal pixels.
    pub(crate) fn snapped(mut self) -> Self {
        for lines in self.lines.iter_mut().filter(|_| self.slant.is_none()) {
            let (count, middle) = ((lines.len() - 1) as f32, (lines[0] + lines[lines.len() - 1]) / 2.0);
            let pitch = 2.0 * (middle - lines[0]) / count;
            if (pitch - pitch.round()).abs() * count < 0.12 * pitch {
                let start = (middle - pitch.round() * count / 2.0).round();
                lines.iter_mut().zip(0..).for_each(|(line, index)| *line = start + index as f32 * pitch.round());
            }
        }
        self
    }

    /// The same grid with each line moved by the part of a cell that `shift` gives for its axis and number.
    pub(crate) fn shifted(&self, shift: impl Fn(usize, usize) -> f32) -> Self {
        let line = |axis: usize, at: usize| self.line_at(axis, at as f32 + shift(axis, at));
        Self { lines: [0, 1].map(|axis| (0..self.lines[axis].len()).map(|at| line(axis, at)).collect()), ..*self }
    }

    /// Whether all its cells are of a size that a picture with these bounds could show. Near its horizon, a slanted
    /// grid's are not.
    pub(crate) fn is_legible(&self, picture: Rect) -> bool {
        let ([right, bottom], sides) =
            (self.lengths().map(|length| length as u16 - 1), 2..=picture.width.max(picture.height));
        let corners = [(0, 0), (right, 0), (right, bottom), (0, bottom)].map(|(x, y)| self.cell_rect(Cell::new(x, y)));
        self.homography().is_some()
            && corners.iter().all(|rect| sides.contains(&rect.width) && sides.contains(&rect.height))
    }

    /// How much of a cell's width or height, whichever is less, lies within `rect`.
    pub(crate) fn share_within(&self, cell: Cell, rect: Rect) -> f32 {
        let own = self.cell_rect(cell);
        own.intersection(rect)
            .map_or(0.0, |part| (part.width as f32 / own.width as f32).min(part.height as f32 / own.height as f32))
    }

    fn map(&self, point: [f32; 2]) -> [f32; 2] {
        self.slant.map_or(point, |slant| slant.map(point))
    }

    /// Past the outer lines, cells are of the mean pitch.
    fn line_at(&self, axis: usize, at: f32) -> f32 {
        let (lines, count) = (&self.lines[axis], self.lines[axis].len() - 1);
        let within = at.clamp(0.0, count as f32);
        let index = (within as usize).min(count - 1);
        let beyond = (at - within) * (lines[count] - lines[0]) / count as f32;
        lines[index] + (within - index as f32) * (lines[index + 1] - lines[index]) + beyond
    }
}

fn rounded(edges: [f32; 4]) -> Rect {
    /// Far past any picture, and near enough that widths and areas can be worked out.
    const FARTHEST: f32 = 1e8;
    let [left, top, right, bottom] = edges.map(|edge| (edge.clamp(-FARTHEST, FARTHEST) + 0.5).floor() as i32);
    Rect::from_edges(left, top, right, bottom)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_of_an_uneven_grid_belongs_to_the_cell_that_claims_it() {
        let grid = Grid { lines: [vec![3.0, 15.6, 27.2], vec![-2.0, 10.5, 22.0, 34.4]], slant: None };
        assert_eq!(grid.bounds(), Rect::from_edges(3, -2, 27, 34));
        for (x, y) in (-5..40).flat_map(|x| (-5..40).map(move |y| (x, y))) {
            let point = Point::new(x, y);
            let holder = grid.size().cells().find(|&cell| grid.cell_rect(cell).contains(point));
            assert_eq!(grid.cell_at(point), holder);
        }
    }
}
