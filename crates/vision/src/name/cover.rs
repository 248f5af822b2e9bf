//! Finds what lies over the board: a dialog or a button, which hides cells, or a pointer, which only smudges them.

use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use super::regions::{around, regions};
use crate::Side;
use crate::find::{Ending, Found};
use crate::looks::{LookId, distinct};
use crate::thumb::colour_distance;

/// The most cells that a pointer or a highlight disturbs.
const MOST_SMUDGED: usize = 4;

pub(super) struct Cover {
    pub covered: Vec<bool>,
    /// The cells that a pointer or a highlight disturbs.
    pub smudged: Vec<usize>,
}

pub(super) fn find(image: &Image, found: &Found) -> Cover {
    let glyphs: &[(Glyph, f32)] = &found.cells.iter().map(|&look| found.looks[look].glyph(image)).collect::<Vec<_>>();
    let (size, all) = (found.grid.size(), 0..found.cells.len());
    let thumb = |cell: usize| &found.looks[found.cells[cell]].thumb;
    let looks_of = |test: &dyn Fn(usize) -> bool| distinct(all.clone().filter(|&c| test(c)).map(|c| found.cells[c]));
    let is_among = |cell, looks: &[LookId]| looks.iter().any(|&look| found.looks[look].thumb.resembles(thumb(cell)));
    let is_clear = |cell: usize| !matches!(glyphs[cell], (Glyph::Blank | Glyph::Other, _) | (_, ..0.9));

    let mut odd: Vec<bool> = all.clone().map(|cell| glyphs[cell].0 == Glyph::Other).collect();
    // The classifier may reject a mark that it has never met, but what comes again and again is no accident.
    let named = looks_of(&|cell| !odd[cell]);
    let lone: Vec<usize> = all.clone().filter(|&cell| odd[cell] && found.missing_borders[cell] == 0).collect();
    for &cell in &lone {
        let far_twins = lone.iter().filter(|&&other| {
            let (a, b) = (size.cell(cell), size.cell(other));
            a.x != b.x
                && a.y != b.y
                && a.x.abs_diff(b.x).max(a.y.abs_diff(b.y)) > 1
                && thumb(other).resembles(thumb(cell))
        });
        // There is only one pointer.
        let is_repeated = far_twins.clone().take(2).count() == 2
            || far_twins.clone().any(|&other| thumb(other).boldness() > 2.0 && thumb(other).is_near_kin(thumb(cell)));
        odd[cell] = !is_repeated && !is_among(cell, &named[..named.len().min(256)]);
    }

    // Whatever has no borders where cells like it have them is no cell.
    let boxed = looks_of(&|cell| found.missing_borders[cell] == 0 && !odd[cell]);
    let (digits, bare_digits) = all
        .clone()
        .filter(|&cell| is_clear(cell))
        .fold((0, 0), |(all, bare), cell| (all + 1, bare + usize::from(found.missing_borders[cell] > 0)));
    let bare = all.clone().filter(|&cell| found.missing_borders[cell] > 0).count();
    if 4 * bare_digits <= digits && 5 * bare <= 3 * all.len() {
        for cell in all.clone().filter(|&cell| found.missing_borders[cell] >= 2) {
            odd[cell] |= !is_among(cell, &boxed);
        }
    }
    spread_over_ground(found, &mut odd, &is_clear);

    let odd_cells: Vec<usize> = all.clone().filter(|&cell| odd[cell]).collect();
    let mut covered = vec![false; odd.len()];
    let mut smudged = Vec::new();
    for region in regions(size, &odd_cells, |_| true) {
        if region.len() > MOST_SMUDGED {
            region.into_iter().for_each(|cell| covered[cell] = true);
        } else {
            smudged.extend(region);
        }
    }
    // The cells along a dialog's edge are partly under it, unless they look like cells that are clear of it.
    let fringe: Vec<bool> = all.clone().map(|cell| around(size, cell).any(|near| covered[near])).collect();
    let clean = looks_of(&|cell| !fringe[cell] && !odd[cell]);
    for cell in all.clone().filter(|&cell| fringe[cell]) {
        covered[cell] |= !is_among(cell, &clean);
    }
    smudged.extend(all.clone().filter(|&cell| !odd[cell] && is_impostor(found, glyphs, cell)));
    smudged.extend(all.clone().filter(|&cell| !odd[cell] && is_cut_short(found, glyphs, cell)));
    smudged.sort_unstable();
    smudged.dedup();
    smudged.retain(|&cell| !covered[cell]);
    Cover { covered, smudged }
}

/// Whether a cell on a cut side may have lost part of its glyph. The top of a 2 makes a fine question mark.
fn is_cut_short(found: &Found, glyphs: &[(Glyph, f32)], cell: usize) -> bool {
    let size = found.grid.size();
    let is_at_cut = |cell| {
        Side::ALL
            .into_iter()
            .any(|side| found.endings[side as usize] == Ending::Cut && side.holds(size, size.cell(cell)))
    };
    let is_met_inside = || (0..glyphs.len()).any(|other| glyphs[other].0 == glyphs[cell].0 && !is_at_cut(other));
    match glyphs[cell] {
        (Glyph::Blank, _) => false,
        (Glyph::Question | Glyph::Mine | Glyph::WrongFlag, _) => is_at_cut(cell) && !is_met_inside(),
        (_, probability) => probability < 0.7 && is_at_cut(cell),
    }
}

/// Whether a cell is named as others are, yet is much nearer to cells of another name. A pointer can pass for a glyph.
fn is_impostor(found: &Found, glyphs: &[(Glyph, f32)], cell: usize) -> bool {
    let (glyph, thumb) = (glyphs[cell].0, |cell: usize| &found.looks[found.cells[cell]].thumb);
    let others = || (0..glyphs.len()).filter(move |&other| other != cell && glyphs[other].0 != Glyph::Mine);
    if matches!(glyph, Glyph::Blank | Glyph::Mine)
        || others().any(|other| glyphs[other].0 == glyph && thumb(other).resembles(thumb(cell)))
    {
        return false;
    }
    let best = |same: bool| {
        let kind = others().filter(|&other| (glyphs[other].0 == glyph) == same);
        kind.map(|other| thumb(other).agreement(thumb(cell))).reduce(f32::max)
    };
    matches!((best(true), best(false)), (Some(own), Some(other)) if other > own.max(0.5))
}

/// Spreads `odd` from a dialog's text over its empty parts, which a board without lines gives no other way to find.
fn spread_over_ground(found: &Found, odd: &mut [bool], is_clear: &dyn Fn(usize) -> bool) {
    let size = found.grid.size();
    let ground = |cell: usize| found.looks[found.cells[cell]].thumb.ground;
    let cells: Vec<usize> = (0..odd.len()).collect();
    let mut tried: Vec<[u8; 3]> = Vec::new();
    for colour in cells.iter().filter(|&&cell| odd[cell]).map(|&cell| ground(cell)).collect::<Vec<_>>() {
        if tried.len() >= 16 || tried.iter().any(|&other| colour_distance(other, colour) <= 4) {
            continue;
        }
        tried.push(colour);
        let alike: Vec<usize> = cells.iter().copied().filter(|&c| colour_distance(ground(c), colour) <= 6).collect();
        let patches = regions(size, &alike, |_| true);
        let count = |test: &dyn Fn(usize) -> bool| alike.iter().filter(|&&cell| test(cell)).count();
        let (text, glyphs) = (count(&|cell| odd[cell]), count(is_clear));
        let bare = count(&|cell| found.missing_borders[cell] > 0);
        if let [patch] = &patches[..]
            && text > MOST_SMUDGED.max(glyphs)
            && 2 * bare > patch.len()
        {
            patch.iter().for_each(|&cell| odd[cell] = true);
        }
    }
}
