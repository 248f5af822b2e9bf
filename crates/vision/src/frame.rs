//! Decides where a board ends within a window of cells, and on which sides it goes on out of sight.
//!
//! Costs are negative natural logarithms of probabilities.

use minefinder_board::{Cell, Side, Sides, Size, Tile};
use minefinder_pixels::Rect;

use crate::clues::deduce;
use crate::context::{Belief, OUTSIDE, TILES, UNSEEN};

const USUAL_SIZES: [[i32; 2]; 10] =
    [[8, 8], [9, 9], [10, 8], [10, 10], [16, 16], [18, 14], [24, 20], [30, 16], [16, 30], [30, 24]];
/// What a board gains by being of a usual size.
const USUAL: f32 = 3.0;
/// The cost of each row or column by which a whole board is narrower than any usual one.
const NARROW: f32 = 1.4;
/// The cost of a crop that falls just between cells.
const NEATLY_CROPPED: f32 = 1.5;
/// A crop cuts wherever it falls, so it seldom ends with the board on one side and inside it on another.
const HALF_CROPPED: f32 = 2.5;
/// The cost of a cut at the left or top that the picture did not make: few boards are scrolled away from there.
const SCROLLED: f32 = 3.0;
/// A side is called unframed if the chance that the board goes on there is more than this.
const UNFRAMED: f32 = 0.1;

/// Where a board lies in a window, in cells.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    /// The rows and columns of which something can be seen.
    pub seen: Rect,
    pub cut: Sides,
    /// The sides that are taken for whole, but may not be.
    pub unframed: Sides,
}

impl Frame {
    /// The position's cells: those seen, and one more row or column on each side that is cut.
    pub fn padded(&self) -> Rect {
        moved(self.seen, Side::ALL.map(|side| i32::from(self.cut.contains(side))))
    }

    pub fn size(&self) -> Option<Size> {
        Size::new(self.padded().width as usize, self.padded().height as usize).ok()
    }

    /// Where a cell of the position is in a window of this width, if it is seen.
    pub fn index(&self, cell: Cell, width: usize) -> Option<usize> {
        let (x, y) = (self.padded().x + i32::from(cell.x), self.padded().y + i32::from(cell.y));
        self.seen.contains(minefinder_pixels::Point::new(x, y)).then(|| y as usize * width + x as usize)
    }
}

/// The rectangle with each side moved outwards by its step.
pub(crate) fn moved(rect: Rect, [left, top, right, bottom]: [i32; 4]) -> Rect {
    Rect::from_edges(rect.x - left, rect.y - top, rect.right() + right, rect.bottom() + bottom)
}

/// What the context network makes of a window of cells.
pub(crate) struct Beliefs {
    pub width: usize,
    pub cells: Vec<Belief>,
}

impl Beliefs {
    pub fn bounds(&self) -> Rect {
        Rect::new(0, 0, self.width as i32, (self.cells.len() / self.width) as i32)
    }

    /// The rectangle with the most evidence of being board. Covered cells count neither way.
    pub fn extent(&self) -> Option<Rect> {
        let evidence: Vec<f32> = (self.cells.iter())
            .map(|belief| {
                let [outside, unseen] = [belief[OUTSIDE], belief[UNSEEN]];
                ((1.02 - outside - unseen / 2.0) / (0.02 + outside + unseen / 2.0)).ln() - 0.1 * unseen
            })
            .collect();
        let (mut best, mut most) = (None, 0.0);
        for top in 0..self.bounds().height {
            let mut columns = vec![0.0; self.width];
            for (bottom, row) in (top + 1..).zip(evidence.chunks(self.width).skip(top as usize)) {
                let (mut left, mut sum) = (0, 0.0);
                for (right, (column, cell)) in (1..).zip(columns.iter_mut().zip(row)) {
                    *column += cell;
                    sum += *column;
                    if sum > most {
                        (best, most) = (Some(Rect::from_edges(left, top, right, bottom)), sum);
                    } else if sum <= 0.0 {
                        (left, sum) = (right, 0.0);
                    }
                }
            }
        }
        best
    }

    pub fn within(&self, rect: Rect) -> impl Iterator<Item = &Belief> + Clone {
        let rect = rect.intersection(self.bounds()).unwrap_or_default();
        (rect.y..rect.bottom())
            .flat_map(move |y| &self.cells[y as usize * self.width + rect.x as usize..][..rect.width as usize])
    }

    /// The likeliest frame near `extent`, by the network, the usual sizes and the rules. `rooms` are the cells from
    /// each of its sides to the picture's. `cropping` is added to the cost of a crop that falls between cells.
    pub fn frame(&self, extent: Rect, rooms: [f32; 4], cropping: f32) -> Option<Frame> {
        let flush = Sides::matching(|side| rooms[side as usize].abs() < 0.2);
        let mut choices = vec![(0.0, [0; 4], Sides::NONE)];
        for side in Side::ALL {
            let endings = self.endings(extent, side, rooms[side as usize]);
            let choose = |&(sum, mut steps, cut): &(f32, [i32; 4], Sides), &(cost, step, is_cut): &(f32, i32, bool)| {
                steps[side as usize] = step;
                (sum + cost, steps, cut.iter().chain(is_cut.then_some(side)).collect())
            };
            choices = choices.iter().flat_map(|choice| endings.iter().map(|ending| choose(choice, ending))).collect();
            choices.sort_by(|a, b| a.0.total_cmp(&b.0));
            choices.truncate((200_000 / self.cells.len()).clamp(16, 100));
        }
        let likeliest: Vec<Tile> = self.cells.iter().map(|belief| likeliest(belief)).collect();
        let frames = choices.into_iter().filter_map(|(cost, steps, cut)| {
            let frame = Frame { seen: moved(extent, steps), cut, unframed: Sides::NONE };
            let cropped = flush.iter().filter(|&side| cut.contains(side)).count();
            let is_half_cropped = !cut.is_empty() && cropped < flush.iter().count();
            Some((
                cost + self.oddness(&frame, &likeliest)?
                    + HALF_CROPPED * f32::from(is_half_cropped)
                    + (NEATLY_CROPPED + cropping) * f32::from(cropped > 0),
                frame,
            ))
        });
        let frames: Vec<(f32, Frame)> = frames.collect();
        let &(least, best) = frames.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
        let chance = |test: &dyn Fn(&Frame) -> bool| -> f32 {
            frames.iter().filter(|(_, frame)| test(frame)).map(|(cost, _)| (least - cost).exp()).sum()
        };
        let reach = |frame: &Frame, side: Side| {
            let rect = frame.padded();
            [-rect.x, -rect.y, rect.right(), rect.bottom()][side as usize]
        };
        let goes_on = |side: Side| chance(&|frame| reach(frame, side) > reach(&best, side)) / chance(&|_| true);
        Some(Frame { unframed: Sides::matching(|side| !best.cut.contains(side) && goes_on(side) > UNFRAMED), ..best })
    }

    /// The ways in which a side may end: each one's cost, its step outwards from `extent`, and whether it is cut.
    fn endings(&self, extent: Rect, side: Side, room: f32) -> Vec<(f32, i32, bool)> {
        // The costs that each line of cells, from the extent's last outwards, is seen, unseen and outside.
        let lines = [0, 1, 2].map(|step| {
            let outer = moved(extent, Side::ALL.map(|each| if each == side { step } else { 0 }));
            let line = match side {
                Side::Left => Rect { width: 1, ..outer },
                Side::Top => Rect { height: 1, ..outer },
                Side::Right => Rect { x: outer.right() - 1, width: 1, ..outer },
                Side::Bottom => Rect { y: outer.bottom() - 1, height: 1, ..outer },
            };
            let (cells, count) = (self.within(line), self.within(line).count() as f32);
            if count == 0.0 {
                return [6.0, 0.0, 0.0];
            }
            let [unseen, outside] =
                [UNSEEN, OUTSIDE].map(|class| cells.clone().map(|belief| belief[class]).sum::<f32>() / count);
            // A line is seen if any of it is, however much else is covered.
            let clearest = cells.map(|belief| 1.0 - belief[UNSEEN] - belief[OUTSIDE]).fold(0.0, f32::max).powi(4);
            [1.0 - outside - unseen * (1.0 - clearest), unseen * (1.0 - clearest), outside]
                .map(|chance| -(chance + 2e-4).ln())
        });
        // Neighbouring lines are judged on much the same evidence, so only the two at the edge count.
        let ending = |step: i32, is_cut: bool| {
            let (inner, outer) =
                (lines[step.max(0) as usize][0], lines[(step + 1) as usize][if is_cut { 1 } else { 2 }]);
            (if step < 0 { outer } else { inner + outer }, step, is_cut)
        };
        let both = |step: i32| {
            let (mut whole, mut cut) = (ending(step, false), ending(step, true));
            // Where the picture ends with the cells, it shows next to nothing of what follows them.
            let limit = (20.0 * (room - step as f32).abs() - 0.8).clamp(0.2, 4.0);
            let (least, excess) = (whole.0.min(cut.0), (cut.0 - whole.0).clamp(-limit, limit));
            let excess = excess + SCROLLED * f32::from(matches!(side, Side::Left | Side::Top) && room > 1.0);
            (whole.0, cut.0) = (least + (-excess).max(0.0), least + excess.max(0.0));
            [whole, cut]
        };
        [-1, 0, 1].into_iter().flat_map(both).collect()
    }

    /// The cost of a frame by its size and by the rules, unless it is no board's.
    fn oddness(&self, frame: &Frame, likeliest: &[Tile]) -> Option<f32> {
        let (size, seen) = (frame.size()?, [frame.seen.width, frame.seen.height]);
        frame.seen.intersection(self.bounds()).filter(|part| *part == frame.seen)?;
        let tile = |cell| frame.index(cell, self.width).map_or(Tile::Unseen, |at| likeliest[at]);
        let tiles: Vec<Tile> = size.cells().map(tile).collect();
        // A clue that cannot be met is as unlikely as a misreading near it.
        let clash = |at: usize| {
            let near =
                size.neighbours(size.cell(at)).chain([size.cell(at)]).filter_map(|cell| frame.index(cell, self.width));
            -(1.003 - near.map(|at| self.cells[at].into_iter().fold(0.0, f32::max)).product::<f32>()).ln() + 1.0
        };
        let is_whole = [0, 1].map(|axis| !frame.cut.iter().any(|side| side.axis() == axis));
        let fits = |usual: &[i32; 2]| {
            (0..2).all(|axis| if is_whole[axis] { seen[axis] == usual[axis] } else { seen[axis] < usual[axis] })
        };
        let by_axis = |axis: usize| {
            NARROW * (8 - seen[axis]).clamp(0, 2) as f32 - USUAL / 2.0 * f32::from(USUAL_SIZES.iter().any(fits))
        };
        Some(
            deduce(size, &tiles)
                .clashes
                .into_iter()
                .map(clash)
                .chain((0..2).filter(|&axis| is_whole[axis]).map(by_axis))
                .sum(),
        )
    }
}

pub(crate) fn likeliest(belief: &[f32]) -> Tile {
    let class = (0..=OUTSIDE).max_by(|&a, &b| belief[a].total_cmp(&belief[b]));
    TILES[class.unwrap_or(UNSEEN).min(UNSEEN)]
}
