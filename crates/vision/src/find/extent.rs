//! How far a board reaches: it grows from a few sure cells, a row or a column at a time, while they look like board.

use minefinder_board::Size;
use minefinder_glyphs::Glyph;

use super::lattice::{Block, LEAST_STEP, Lattice, Place};
use crate::grid::Side;
use crate::looks::LookId;
use crate::thumb::{Thumb, colour_distance};

/// The three by three cells within `block` that are likeliest to be on a board, if any could be.
pub(super) fn core(lattice: &mut Lattice, block: &Block) -> Option<Block> {
    let middle = block.0.each_ref().map(|range| (range.start + range.end) as i32 - 3);
    let corners = Block(block.0.each_ref().map(|range| range.start..range.end.saturating_sub(2)));
    let mut best = None;
    for corner in corners.places() {
        let core = Block(corner.map(|start| start..start + 3));
        if lattice.shows(&core) {
            let off_centre: i32 = (0..2).map(|axis| (2 * corner[axis] as i32 - middle[axis]).abs()).sum();
            best = best.max(Some((lattice.inner_borders(&core).0, -off_centre, corner)));
        }
    }
    let (borders, _, corner) = best?;
    let core = Block(corner.map(|start| start..start + 3));
    let ids: Vec<LookId> = core.places().map(|place| lattice.look(place)).collect();
    let thumb = |i: usize| &lattice.looks[ids[i]].thumb;
    let twins = |test: &dyn Fn(&Thumb, &Thumb) -> bool| {
        (0..9).filter(|&i| (0..9).any(|other| other != i && test(thumb(i), thumb(other)))).count()
    };
    // A board has few looks, so the classifier need not be asked about cells that all differ.
    if twins(&Thumb::resembles) < if borders >= 10 { 2 } else { 4 } {
        return None;
    }
    if twins(&|a, b| a.is_patterned() && a.is_kin(b)) >= 7 {
        return Some(core);
    }
    let (mut strange, mut glyphs) = (0, 0);
    for id in ids {
        strange += usize::from(lattice.looks[id].glyph(lattice.image).0 == Glyph::Other);
        glyphs += usize::from(lattice.looks[id].has_clear_glyph(lattice.image));
        if strange > 2 {
            return None;
        }
    }
    (borders >= 8 || glyphs >= 3).then_some(core)
}

/// The whole board that `core` is part of.
pub(super) fn grow(lattice: &mut Lattice, core: Block) -> Block {
    let mut board = Board { block: core.clone(), looks: Vec::new(), bare_grounds: Vec::new() };
    board.take(lattice, &core);
    // Rows with nothing drawn on them are the weakest evidence, so they wait until nothing else is left.
    for plain_too in [false, true] {
        loop {
            let before = board.block.clone();
            Side::ALL.into_iter().for_each(|side| board.advance(lattice, side, plain_too));
            if board.block == before {
                break;
            }
        }
    }
    board.block
}

struct Board {
    block: Block,
    looks: Vec<LookId>,
    /// The colours of cells that have no border with a neighbour.
    bare_grounds: Vec<[u8; 3]>,
}

#[derive(PartialEq)]
enum Verdict {
    Board,
    /// Empty, in a colour that the board's cells have: it is board only if the colour ends on a line.
    Plain,
    Outside,
}

impl Board {
    fn advance(&mut self, lattice: &mut Lattice, side: Side, plain_too: bool) {
        let mut reach = self.block.clone();
        let mut added: Option<Block> = None;
        while let Some(row) = reach.beyond(side).filter(|row| lattice.shows(row)) {
            let verdict = self.judge(lattice, &row, side);
            if verdict == Verdict::Outside || reach.0[side.axis()].len() >= Size::MAX_SIDE {
                break;
            }
            if verdict == Verdict::Plain && !plain_too {
                return;
            }
            reach = reach.union(&row);
            let rows = added.take().map_or(row.clone(), |added| added.union(&row));
            if verdict == Verdict::Board || ends_on_line(lattice, &row, side) {
                return self.take(lattice, &rows);
            }
            added = Some(rows);
        }
    }

    fn take(&mut self, lattice: &mut Lattice, cells: &Block) {
        self.block = self.block.union(cells);
        for place in cells.places() {
            let id = lattice.look(place);
            if !self.looks.contains(&id) {
                self.looks.push(id);
            }
            let ground = lattice.looks[id].thumb.ground;
            let bare = (0..2).any(|axis| place[axis] > cells.0[axis].start && !lattice.has_border(axis, place));
            if bare && !self.has_bare_ground(ground, 3) {
                self.bare_grounds.push(ground);
            }
        }
    }

    fn has_bare_ground(&self, ground: [u8; 3], tolerance: u8) -> bool {
        self.bare_grounds.iter().any(|&bare| colour_distance(bare, ground) <= tolerance)
    }

    fn judge(&self, lattice: &mut Lattice, row: &Block, side: Side) -> Verdict {
        let along = 1 - side.axis();
        let places: Vec<Place> = row.places().collect();
        let ids: Vec<LookId> = places.iter().map(|&place| lattice.look(place)).collect();
        let inner_ids: Vec<LookId> = (places.iter().copied())
            .map(|mut place| {
                place[side.axis()] = if side.is_far() { place[side.axis()] - 1 } else { place[side.axis()] + 1 };
                lattice.look(place)
            })
            .collect();
        let borders: Vec<bool> = places[1..].iter().map(|&place| lattice.has_border(along, place)).collect();
        let (image, looks, cells) = (lattice.image, &*lattice.looks, ids.len());
        // Whether this share of the cells pass, asked of no more than it takes, since a test may run the classifier.
        let enough = |share: f32, test: &dyn Fn(usize) -> bool| {
            let needed = (share * cells as f32).ceil() as usize;
            let (mut passed, mut failed) = (0, 0);
            while passed < needed && failed + needed <= cells {
                *(if test(passed + failed) { &mut passed } else { &mut failed }) += 1;
            }
            passed >= needed
        };
        let some = |count: f32| (count - 0.5) / cells as f32;
        let thumb = |i: usize| &looks[ids[i]].thumb;
        let boxed = |i: usize| borders[i.saturating_sub(1)] && borders[i.min(cells - 2)];
        let bare = |i: usize| self.has_bare_ground(thumb(i).ground, 8);
        let known =
            |i: usize| self.looks.iter().take(512).any(|&id| id == ids[i] || looks[id].thumb.resembles(thumb(i)));
        let glyph = |i: usize| looks[ids[i]].has_clear_glyph(image);

        // Part of a row is enough, since a dialog may lie over the rest.
        let is_known_picture = |i: usize| {
            thumb(i).is_patterned() && self.looks.iter().take(32).any(|&id| looks[id].thumb.is_kin(thumb(i)))
        };
        let familiar = |i: usize| (boxed(i) || bare(i) && !thumb(i).is_flat()) && known(i);
        if enough(some(2.0).max(0.15), &familiar) || enough(0.5, &is_known_picture) {
            return Verdict::Board;
        }
        let bordered = borders.iter().filter(|&&border| border).count() as f32 / borders.len() as f32;
        if bordered >= 0.75 {
            let repeats = |i: usize| thumb(i).resembles(thumb((i + 2) % cells));
            if enough(0.65, &|i| repeats(i) && thumb(i).is_flat() || glyph(i)) {
                return Verdict::Board;
            }
        }
        // Zeros never touch hidden cells, so two blanks of different colours cannot both be on the board.
        let clashes = |i: usize| {
            let inner = &looks[inner_ids[i]];
            let is_closed_or_blank = inner.thumb.is_flat() || inner.glyph(image).0 == Glyph::Flag && !boxed(i);
            thumb(i).is_flat() && is_closed_or_blank && colour_distance(thumb(i).ground, inner.thumb.ground) > 16
        };
        let fits = |i: usize| bare(i) && (thumb(i).is_flat() || glyph(i)) || boxed(i) && known(i);
        if !enough(0.08, &clashes) && enough(0.85, &fits) {
            return if enough(some(1.0), &glyph) { Verdict::Board } else { Verdict::Plain };
        }
        // The first open cells of a board without lines. Labels that count the columns soon pass 4.
        let small_digit = |i: usize| matches!(looks[ids[i]].glyph(image), (Glyph::Digit(..=4), 0.8..));
        if (0..cells).step_by(cells.div_ceil(2)).any(small_digit) && enough(0.7, &small_digit) {
            return Verdict::Board;
        }
        Verdict::Outside
    }
}

/// Whether the colour of `row` stops at its outer line, or the picture is trimmed to it.
fn ends_on_line(lattice: &Lattice, row: &Block, side: Side) -> bool {
    let mut sides = Side::ALL.into_iter().filter(|&other| other == side || other.axis() != side.axis());
    sides.all(|side| lattice.margin(row, side).abs() < 0.06) || share_with_step(lattice, row, side) >= 0.8
}

/// The share of the cells of `row` at whose line on `side` the colour changes.
pub(super) fn share_with_step(lattice: &Lattice, row: &Block, side: Side) -> f32 {
    let steps = row.places().filter(|&(mut place)| {
        place[side.axis()] = row.line(side);
        lattice.step_near(side.axis(), place, 0.12) >= LEAST_STEP
    });
    steps.count() as f32 / row.0[1 - side.axis()].len() as f32
}
