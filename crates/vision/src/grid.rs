use minefinder_board::{Cell, Size};
use minefinder_pixels::{Point, Rect};

/// Where a board's cells lie in a picture. The pitch may be fractional or uneven.
#[derive(Clone, Debug, PartialEq)]
pub struct Grid {
    size: Size,
    /// The lines between columns, then those between rows, the outer ones included.
    lines: [Vec<f32>; 2],
}

impl Grid {
    /// The grid between these lines, unless it is empty or past the limit of a board's size.
    pub(crate) fn new(lines: [Vec<f32>; 2]) -> Option<Self> {
        let size = Size::new(lines[0].len().checked_sub(1)?, lines[1].len().checked_sub(1)?).ok()?;
        Some(Self { size, lines })
    }

    /// The number of columns and rows.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The pixels of one cell, with its share of any gap. An unseen cell may lie outside the picture.
    ///
    /// # Panics
    /// If `cell` is off the board.
    pub fn cell_rect(&self, cell: Cell) -> Rect {
        self.area(cell).rect()
    }

    /// The pixels of the whole board.
    pub fn bounds(&self) -> Rect {
        Area(self.lines.each_ref().map(|lines| (lines[0], lines[lines.len() - 1]))).rect()
    }

    /// The place in the picture of a place on the board, where cell (x, y) spans x to x + 1 and y to y + 1.
    pub fn point(&self, place: [f32; 2]) -> [f32; 2] {
        [0, 1].map(|axis| {
            let lines = &self.lines[axis];
            let index = (place[axis].max(0.0) as usize).min(lines.len() - 2);
            lines[index] + (place[axis] - index as f32) * (lines[index + 1] - lines[index])
        })
    }

    /// The board's corners in the picture, clockwise from the top left.
    pub fn corners(&self) -> [[f32; 2]; 4] {
        let (width, height) = (self.size.width() as f32, self.size.height() as f32);
        [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|place| self.point(place))
    }

    /// The mean distance from one cell to the next, in pixels.
    pub fn pitch(&self) -> f32 {
        (self.pitch_along(0) + self.pitch_along(1)) / 2.0
    }

    /// The cell that holds `point`, if any.
    pub fn cell_at(&self, point: Point) -> Option<Cell> {
        let place = |axis: usize, at: i32| self.lines[axis].partition_point(|line| line.round() as i32 <= at) as u16;
        self.bounds().contains(point).then(|| Cell::new(place(0, point.x) - 1, place(1, point.y) - 1))
    }

    pub(crate) fn pitch_along(&self, axis: usize) -> f32 {
        let lines = &self.lines[axis];
        (lines[lines.len() - 1] - lines[0]) / (lines.len() - 1) as f32
    }

    pub(crate) fn area(&self, cell: Cell) -> Area {
        Area::between(&self.lines, [cell.x.into(), cell.y.into()])
    }

    /// The same grid without its outermost row or column on `side`.
    pub(crate) fn trimmed(&self, side: Side) -> Option<Self> {
        let mut lines = self.lines.clone();
        let along = &mut lines[side.axis()];
        along.remove(if side.is_far() { along.len() - 1 } else { 0 });
        Self::new(lines)
    }

    /// The same grid with one more row or column on each marked side.
    pub(crate) fn padded(&self, sides: [bool; 4]) -> Option<Self> {
        let mut lines = self.lines.clone();
        for side in Side::ALL.into_iter().filter(|&side| sides[side as usize]) {
            let (lines, pitch) = (&mut lines[side.axis()], self.pitch_along(side.axis()));
            if side.is_far() {
                lines.push(lines[lines.len() - 1] + pitch);
            } else {
                lines.insert(0, lines[0] - pitch);
            }
        }
        Self::new(lines)
    }
}

/// One side of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// Before the first column.
    Left,
    /// Before the first row.
    Top,
    /// After the last column.
    Right,
    /// After the last row.
    Bottom,
}

impl Side {
    pub(crate) const ALL: [Self; 4] = [Self::Left, Self::Top, Self::Right, Self::Bottom];

    /// The axis along which one leaves the board by this side: 0 for x, 1 for y.
    pub(crate) fn axis(self) -> usize {
        self as usize % 2
    }

    pub(crate) fn is_far(self) -> bool {
        matches!(self, Self::Right | Self::Bottom)
    }

    /// Whether `cell` is in the outermost row or column on this side.
    pub(crate) fn holds(self, size: Size, cell: Cell) -> bool {
        let (at, length) = [(cell.x, size.width()), (cell.y, size.height())][self.axis()];
        usize::from(at) == if self.is_far() { length - 1 } else { 0 }
    }

    pub(crate) fn name(self) -> &'static str {
        ["left", "top", "right", "bottom"][self as usize]
    }
}

/// A rectangle to a fraction of a pixel: its start and end along x, then along y.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Area(pub [(f32, f32); 2]);

impl Area {
    pub fn between(lines: &[Vec<f32>; 2], place: [usize; 2]) -> Self {
        Self([0, 1].map(|axis| (lines[axis][place[axis]], lines[axis][place[axis] + 1])))
    }

    pub fn rect(self) -> Rect {
        let [(left, right), (top, bottom)] = self.0.map(|(start, end)| (start.round() as i32, end.round() as i32));
        Rect::from_edges(left, top, right, bottom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pixel_of_an_uneven_grid_belongs_to_the_cell_that_claims_it() {
        let grid = Grid::new([vec![3.0, 15.6, 27.2], vec![-2.0, 10.5, 22.0, 34.4]]).unwrap();
        assert_eq!(grid.bounds(), Rect::from_edges(3, -2, 27, 34));
        for (x, y) in (-5..40).flat_map(|x| (-5..40).map(move |y| (x, y))) {
            let point = Point::new(x, y);
            let holder = grid.size().cells().find(|&cell| grid.cell_rect(cell).contains(point));
            assert_eq!(grid.cell_at(point), holder);
        }
    }
}
