//! One board followed from frame to frame.

use std::cmp::Reverse;

use minefinder_board::{Cell, Position, Tile};
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use super::legend::{Frame, Legend};
use super::pixels::cell_print;
use super::skin::{FAIRLY_SURE, Kind, Skin};
use crate::looks::{LookId, distinct};
use crate::name::clues::deduce;
use crate::name::correct::{Corrector, Group};
use crate::name::regions::{Shore, regions};
use crate::name::{groups, is_blank};
use crate::read::Sight;
use crate::reading::status_of;
use crate::{Reading, Warning};

/// A new look that the classifier is less sure of than this may be half drawn, so it must last two frames.
const SURE: f32 = 0.98;

#[derive(Clone)]
pub(super) struct Board {
    pub reading: Reading,
    pub skin: Skin,
    /// Whether every cell shows something final.
    pub settled: bool,
    /// How many cells of the last frame that changed suggest that the board is gone or has moved.
    pub oddities: usize,
    /// Whether to name the cells again even if no pixel changes.
    pub stale: bool,
    pub known_mines: Vec<Cell>,
    /// Whether it has just seen its first area open, which is when a game may turn out to be illustrated.
    pub just_opened: bool,
    /// Takes the place of `skin` in an illustrated game.
    legend: Option<Legend>,
    prints: Vec<u64>,
    cells: Vec<LookId>,
    /// The look that each cell had when it was last named.
    named: Vec<LookId>,
}

impl Board {
    /// Goes on from a first reading with no cut side.
    pub fn new(image: &Image, sight: Sight) -> Self {
        let Sight { reading, found, illustrated, .. } = sight;
        let (size, tiles) = (reading.grid.size(), reading.position.tiles());
        let mut skin = Skin::new(found.looks);
        let mut counts = vec![0; skin.looks.len()];
        found.cells.iter().for_each(|&look| counts[look] += 1);
        let mut order: Vec<usize> = (0..tiles.len()).filter(|&i| !reading.doubtful.contains(&size.cell(i))).collect();
        order.sort_by_key(|&cell| Reverse(counts[found.cells[cell]]));
        let mut legend = illustrated.then(Legend::default);
        for cell in order {
            skin.learn(found.cells[cell], tiles[cell]);
            legend.iter_mut().for_each(|legend| legend.learn(found.cells[cell], tiles[cell]));
        }
        let prints = size.cells().map(|cell| cell_print(image, reading.grid.cell_rect(cell))).collect();
        let (cells, named) = (found.cells.clone(), found.cells);
        Self {
            reading,
            skin,
            settled: true,
            oddities: 0,
            stale: false,
            known_mines: Vec::new(),
            just_opened: false,
            legend,
            prints,
            cells,
            named,
        }
    }

    /// Reads the cells that changed, and says whether there were any. When the game is `idle`, empty cells are zeros.
    pub fn update(&mut self, image: &Image, idle: bool) -> bool {
        let (grid, first_new) = (&self.reading.grid, self.skin.looks.len());
        let mut changed = std::mem::take(&mut self.stale);
        for (index, cell) in grid.size().cells().enumerate() {
            let area = grid.area(cell);
            let print = cell_print(image, area.rect());
            if print != self.prints[index] {
                (self.prints[index], self.cells[index], changed) = (print, self.skin.look(image, area, print), true);
            }
        }
        let size = grid.size();
        match self
            .legend
            .as_mut()
            .filter(|_| changed)
            .map(|legend| legend.name(image, &self.skin.looks, size, &self.cells))
        {
            Some(Some(Frame { tiles, doubtful, settled })) => {
                (self.settled, self.oddities) = (settled, 0);
                self.named.clone_from(&self.cells);
                self.publish(tiles, doubtful);
            }
            Some(None) => {
                self.oddities = self.cells.iter().zip(&self.named).filter(|(now, then)| now != then).count();
                self.settled = false;
            }
            None if changed => self.name(image, first_new, idle),
            None => {}
        }
        changed
    }

    pub fn teach(&mut self, cell: Cell, tile: Tile) {
        if self.reading.grid.size().contains(cell) {
            let look = self.cells[self.reading.grid.size().index(cell)];
            self.skin.learn(look, tile);
            self.legend.iter_mut().for_each(|legend| legend.learn(look, tile));
            self.stale = true;
        }
    }

    fn name(&mut self, image: &Image, first_new: LookId, idle: bool) {
        let size = self.reading.grid.size();
        let before = self.reading.position.tiles().to_vec();
        let kinds = self.kinds(image);
        let (mut tiles, mut empty) = (before.clone(), Vec::new());
        (self.settled, self.oddities) = (true, 0);
        for (cell, tile) in tiles.iter_mut().enumerate() {
            let look = self.cells[cell];
            let unchanged = look == self.named[cell];
            *tile = match kinds[look] {
                Kind::Marked(_) if look >= first_new && self.skin.looks[look].glyph(image).1 < SURE => {
                    (self.settled, self.stale) = (false, true);
                    if tile.is_closed() { *tile } else { Tile::Hidden }
                }
                Kind::Marked(mark) => mark,
                Kind::Hidden => Tile::Hidden,
                Kind::Empty | Kind::Unfamiliar if unchanged && *tile == Tile::Open(0) => Tile::Open(0),
                Kind::Empty | Kind::Unfamiliar => {
                    empty.push(cell);
                    Tile::Hidden
                }
                Kind::Strange => Tile::Unseen,
            };
        }
        for region in regions(size, &empty, |_| true) {
            let shore = Shore::of(size, &tiles, [false; 4], &region);
            let is_mined = region.iter().any(|&cell| self.known_mines.contains(&size.cell(cell)));
            // An area may open around a wrong flag, but a chord presses no more than nine cells.
            let stray_marks = shore.marks == 0 || region.len() > 9;
            let is_zeros = shore.hidden == 0 && stray_marks && shore.digits > 0 && !is_mined;
            let is_familiar = region.iter().all(|&cell| kinds[self.cells[cell]] == Kind::Empty);
            if shore.starved == 0 && is_zeros || idle && is_familiar && shore.starved == 0 {
                region.iter().for_each(|&cell| tiles[cell] = Tile::Open(0));
            } else {
                self.settled &= idle;
            }
        }
        for (cell, (&tile, &was)) in tiles.iter().zip(&before).enumerate() {
            let (look, kind) = (self.cells[cell], kinds[self.cells[cell]]);
            let undone = was.number().is_some() && tile != was;
            let odd = kind == Kind::Strange || kind == Kind::Unfamiliar && tile == Tile::Hidden;
            self.oddities += usize::from(odd || undone && !self.skin.is_learnt(look));
            if undone {
                self.known_mines.clear();
            }
        }
        let knew_zeros = self.skin.knows_zeros();
        let doubtful = self.apply_rules(image, &mut tiles);
        let changes = self.cells.iter().zip(&self.named).filter(|(now, then)| now != then).count();
        self.just_opened = !knew_zeros && changes >= 4 && before.iter().all(|&tile| tile == Tile::Hidden);
        self.named.clone_from(&self.cells);
        self.publish(tiles, doubtful);
    }

    /// The kind of each look that the board now shows, by its number.
    fn kinds(&mut self, image: &Image) -> Vec<Kind> {
        let mut kinds = vec![Kind::Strange; self.skin.looks.len()];
        let mut blanks = Vec::new();
        for look in distinct(self.cells.iter().copied()) {
            match self.skin.mark(image, look) {
                Some(Tile::Unseen) => {}
                Some(mark) => {
                    if mark.number().is_some() && self.skin.looks[look].glyph(image).1 >= SURE {
                        self.skin.notice_digit(look);
                    }
                    kinds[look] = Kind::Marked(mark);
                }
                None => blanks.push(look),
            }
        }
        blanks.into_iter().for_each(|look| kinds[look] = self.skin.blank(look));
        kinds
    }

    /// Corrects new looks by the rules, learns them if all is well, and returns the doubtful cells.
    fn apply_rules(&mut self, image: &Image, tiles: &mut [Tile]) -> Vec<usize> {
        let size = self.reading.grid.size();
        let new: Vec<usize> = (0..tiles.len())
            .filter(|&cell| !matches!(tiles[cell], Tile::Hidden | Tile::Unseen))
            .filter(|&cell| !self.skin.is_learnt(self.cells[cell]))
            .collect();
        let mut clashes = deduce(size, tiles, [false; 4]).clashes;
        let mut doubtful = Vec::new();
        if (!clashes.is_empty() || !new.is_empty()) && self.oddities == 0 && !self.stale {
            let mut trial = tiles.to_vec();
            let known_mines = self.known_mines.iter().map(|&cell| size.index(cell));
            known_mines.filter(|&cell| tiles[cell] == Tile::Hidden).for_each(|cell| trial[cell] = Tile::Mine);
            let mut groups = groups(image, &self.skin.looks, &self.cells, tiles);
            let is_new = |look| !self.skin.is_learnt(look) && self.skin.looks[look].glyph(image).0 != Glyph::Blank;
            groups.retain(|Group { cells, .. }| {
                !is_blank(tiles[cells[0]]) && (!clashes.is_empty() || is_new(self.cells[cells[0]]))
            });
            // Closing a digit would end any clash, and blind the tracker to that digit for good.
            let digits =
                groups.iter_mut().filter(|group| tiles[group.cells[0]].number().is_some() && group.cells.len() > 1);
            digits.for_each(|group| group.names.retain(|name| name.0.number().is_some()));
            for group in &mut groups {
                self.skin.weigh_by_examples(image, self.cells[group.cells[0]], &mut group.names);
            }
            let mut corrector = Corrector::new(size, [false; 4], &mut trial, &groups);
            corrector.correct();
            doubtful = corrector.doubtful();
            groups.iter().flat_map(|group| &group.cells).for_each(|&cell| tiles[cell] = trial[cell]);
            clashes = deduce(size, tiles, [false; 4]).clashes;
            if clashes.is_empty() && self.settled {
                let renamed = groups.iter().map(|group| group.cells[0]).filter(|&cell| tiles[cell] != Tile::Hidden);
                for cell in new.into_iter().chain(renamed).filter(|cell| !doubtful.contains(cell)) {
                    self.skin.learn(self.cells[cell], tiles[cell]);
                }
            }
        } else {
            // The rules have not checked these, so the classifier's word is all there is.
            let is_unsure = |&cell: &usize| self.skin.looks[self.cells[cell]].glyph(image).1 < FAIRLY_SURE;
            doubtful.extend(new.into_iter().filter(|&cell| matches!(tiles[cell], Tile::Open(1..))).filter(is_unsure));
        }
        doubtful.extend(clashes);
        doubtful.sort_unstable();
        doubtful.dedup();
        doubtful
    }

    fn publish(&mut self, tiles: Vec<Tile>, doubtful: Vec<usize>) {
        let reading = &mut self.reading;
        let size = reading.grid.size();
        if let Ok(position) = Position::from_tiles(size, reading.position.mines(), tiles) {
            reading.position = position;
        }
        reading.status = status_of(&reading.position);
        reading.doubtful = doubtful.into_iter().map(|cell| size.cell(cell)).collect();
        reading.warnings.retain(|warning| *warning == Warning::UnclearCounter);
        let covered = reading.position.count(Tile::Unseen);
        reading.warnings.extend((covered > 0).then_some(Warning::Covered(covered)));
        reading.warnings.extend((!reading.doubtful.is_empty()).then(|| Warning::Doubtful(reading.doubtful.clone())));
    }
}
