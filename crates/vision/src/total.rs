//! Picks the mine counter among the numbers near a board, and works out the mine total from it.

use minefinder_board::{Level, Position, Tile};
use minefinder_glyphs::{Counter, Role, read_counters};
use minefinder_pixels::{Image, Rect, channels};
use minefinder_solver::{SolveError, Solver, Strength};

use crate::name::clues::deduce;

pub(crate) enum Total {
    /// The total, where it was read, and whether that number was marked as counting mines or was an LED.
    Read {
        mines: usize,
        rect: Rect,
        marked: bool,
    },
    Unclear,
    NoCounter,
}

/// `position` must be whole, with no total. `unsure` says that a flag may be misread.
pub(crate) fn read(image: &Image, board: Rect, position: &Position, unsure: bool) -> Total {
    let counters = read_counters(image, board);
    let judge = Judge::new(position);
    let mut choices: Vec<(f32, usize, &Counter)> = Vec::new();
    for (rank, counter) in counters.iter().enumerate() {
        let trust = counter.confidence.max(1e-3).ln() * 3.0 - 0.3 * rank as f32
            + match (counter.role, counter.led) {
                (Role::Mines, _) => 3.0,
                // Of two red displays, the left counts the mines and the right the seconds.
                (_, true)
                    if is_red(image, counter.rect) && counters.iter().any(|other| is_left_twin(other, counter)) =>
                {
                    -0.5
                }
                (_, true) => 1.5,
                _ => 0.0,
            };
        for (mines, odds) in judge.totals(counter, unsure) {
            choices.extend(judge.odds(mines).map(|fit| (trust + odds + fit, mines, counter)));
        }
    }
    choices.sort_by(|a, b| b.0.total_cmp(&a.0));
    let Some(&(best, mines, counter)) = choices.first() else {
        return if counters.iter().any(|c| c.role == Role::Mines) { Total::Unclear } else { Total::NoCounter };
    };
    let rival = choices.iter().find(|choice| choice.1 != mines).map_or(f32::MIN, |choice| choice.0);
    if best < 0.0 || best - rival < 1.0 {
        return Total::Unclear;
    }
    Total::Read { mines, rect: counter.rect, marked: counter.role == Role::Mines || counter.led }
}

fn is_left_twin(twin: &Counter, of: &Counter) -> bool {
    twin.led && twin.rect.right() < of.rect.x && (twin.rect.center().y - of.rect.center().y).abs() < of.rect.height / 3
}

fn is_red(image: &Image, rect: Rect) -> bool {
    let colours = image.rows(rect).flatten().map(|&pixel| channels(pixel).map(i64::from));
    colours.map(|[red, green, blue]| red - green.max(blue) - 10).sum::<i64>() > 0
}

/// What the board itself says of its total.
struct Judge {
    area: usize,
    flags: usize,
    usual: Option<usize>,
    possible: std::ops::RangeInclusive<usize>,
    /// The share of mines among the decided cells, and how far the whole board's may be from it.
    density: (f32, f32),
}

impl Judge {
    fn new(position: &Position) -> Self {
        let (size, area) = (position.size(), position.size().area());
        let deduction = deduce(size, position.tiles(), [false; 4]);
        // A total that cannot fit makes the solver name those that can.
        let mut overfull = position.clone();
        overfull.set_mines(Some(area));
        let possible = match Solver::new(Strength::Fast).check(&overfull) {
            Err(SolveError::MineTotal { fewest, most, .. }) => fewest..=most,
            _ => deduction.mines..=deduction.mines + deduction.unknown,
        };
        let decided = (area - deduction.unknown) as f32;
        Self {
            area,
            flags: position.count(Tile::Flag) + position.count(Tile::WrongFlag),
            usual: Level::usual_for(size).map(Level::mines),
            possible,
            density: ((deduction.mines as f32 + 0.17 * 40.0) / (decided + 40.0), 0.08),
        }
    }

    /// The totals that `counter` may stand for, each with the log odds of its meaning that.
    fn totals(&self, counter: &Counter, unsure: bool) -> Vec<(usize, f32)> {
        if let Some(total) = counter.total {
            let left = i64::from(total) - self.flags as i64;
            let agrees = [self.flags as i64, left].contains(&counter.value.into());
            return vec![(total as usize, if agrees { 5.0 } else { 1.0 })];
        }
        let value = counter.value as isize;
        // Mostly it counts the mines left; a few games show the total throughout.
        let meanings = [(self.flags.checked_add_signed(value), 0.0), (usize::try_from(value).ok(), -3.5)];
        let slips = [-1, 1].map(|slip| (self.flags.checked_add_signed(value + slip).filter(|_| unsure), -1.5));
        meanings.into_iter().chain(slips).filter_map(|(mines, odds)| Some((mines?, odds))).collect()
    }

    /// The log odds of a total, unless it is impossible.
    fn odds(&self, mines: usize) -> Option<f32> {
        if mines == 0 || mines >= self.area || !self.possible.contains(&mines) {
            return None;
        }
        let off = (mines as f32 / self.area as f32 - self.density.0) / self.density.1;
        let is_forced = self.possible.start() == self.possible.end();
        // The tails are heavy, since custom boards are of any density.
        let density = if is_forced { 3.0 } else { 1.0 - 1.2 * (1.0 + off * off).ln() };
        Some(density + if self.usual == Some(mines) { 3.0 } else { 0.0 })
    }
}
