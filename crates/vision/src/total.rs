//! Works out the mine total, from the numbers near a board and from what the board itself allows.

use std::collections::BTreeMap;

use minefinder_board::{Level, Position, Status, Tile};
use minefinder_glyphs::{Counter, Role, read_counters};
use minefinder_pixels::{Image, Rect, channels};
use minefinder_solver::{SolveError, Solver, Strength};

use crate::clues::deduce;
use crate::describe::flatten_with_margin;
use crate::pyramid::Pyramid;
use crate::{Doubt, Grid, Reading};

/// A total is given if it is at least this likely.
const SURE: f32 = 0.9;

pub(crate) enum Total {
    /// The total, where it was read unless the board alone gave it, and whether that number was marked as counting
    /// mines or was an LED.
    Read {
        mines: usize,
        rect: Option<Rect>,
        marked: bool,
    },
    Unclear,
    NoCounter,
}

/// `reading` must be of a whole board.
pub(crate) fn read(pyramid: &Pyramid, reading: &Reading) -> Total {
    /// How many cells from a photographed board its counter is looked for.
    const REACH: f32 = 5.0;
    let (image, flat) = flatten_with_margin(pyramid, &reading.grid, REACH);
    let (counters, chances) = (own_counters(&image, flat.bounds()), chances_by_board(reading));
    let flags = reading.position.count(Tile::Flag) + reading.position.count(Tile::WrongFlag);
    // Each way in which a number may give a total, with its odds against there being no counter.
    let (mut ways, mut odds): (Vec<(f32, usize, &Counter)>, _) = (Vec::new(), chances.clone());
    for counter in &counters {
        let counting =
            odds_of_counting(&image, counter, &counters, reading.status) / chance_by_accident(counter, flags);
        let mut factors = BTreeMap::<usize, f32>::new();
        for (mines, share) in meanings(counter, flags, reading).into_iter().filter(|way| way.0 < chances.len()) {
            ways.push((counting * share * chances[mines], mines, counter));
            *factors.entry(mines).or_insert(1.0) += counting * share;
        }
        // Two numbers that agree, such as the total and the mines left, bear each other out.
        factors.into_iter().for_each(|(mines, factor)| odds[mines] *= factor.min(1e7));
    }
    let mines = (0..odds.len()).max_by(|&a, &b| odds[a].total_cmp(&odds[b])).unwrap_or(0);
    let is_sure = odds[mines] > SURE * odds.iter().sum::<f32>();
    let support = ways.iter().filter(|way| way.1 == mines && way.0 > chances[mines]).max_by(|a, b| a.0.total_cmp(&b.0));
    let is_over =
        (reading.position.count(Tile::Mine) > 1 || reading.status == Status::Won) && reading.warnings.is_empty();
    match support {
        Some((_, _, counter)) if is_sure => Total::Read {
            mines,
            rect: Some(in_picture(counter.rect, &flat, &reading.grid)),
            marked: counter.role == Role::Mines || counter.led,
        },
        None if is_sure && is_over => Total::Read { mines, rect: None, marked: false },
        _ if counters.iter().any(|counter| counter.role == Role::Mines) || ways.iter().any(|way| way.0 > 0.0) => {
            Total::Unclear
        }
        _ => Total::NoCounter,
    }
}

/// The numbers near a board. If it has displays over or under it, those further aside are another window's.
fn own_counters(image: &Image, board: Rect) -> Vec<Counter> {
    let mut counters = read_counters(image, board);
    let is_in_line = |counter: &Counter| counter.rect.right() > board.x && counter.rect.x < board.right();
    if counters.iter().filter(|counter| counter.led && is_in_line(counter)).count() >= 2 {
        counters.retain(is_in_line);
    }
    counters
}

/// The odds that a number counts mines and was read rightly, by its form and its place.
fn odds_of_counting(image: &Image, counter: &Counter, all: &[Counter], status: Status) -> f32 {
    let is_twin = |other: &&Counter| {
        other.role == Role::Unknown && (other.rect.center().y - counter.rect.center().y).abs() < counter.rect.height / 2
    };
    let is_second = all.iter().filter(is_twin).any(|other| other.rect.right() < counter.rect.x);
    let is_first = all.iter().filter(is_twin).any(|other| other.rect.x > counter.rect.right());
    let is_red = is_red(image, counter.rect);
    // A game that is over may have reset its counter or taken its flags away.
    let trust = if status == Status::Playing { 4.0 } else { 1.0 };
    let odds = match (counter.role, counter.led || is_red) {
        (Role::Mines, _) => 60.0 * trust,
        // Of two numbers the left usually counts the mines and the right the seconds; of two red displays, always.
        (_, true) if is_second && is_red => 0.1,
        (_, true) if is_second => 1.0,
        (_, true) if is_first => 15.0 * trust,
        (_, true) => 15.0,
        _ if is_second => 0.25,
        _ if is_first => 4.0,
        _ => 0.6,
    };
    1.0 / (1.0 / odds + 2.0 * (1.0 - counter.confidence).powi(2) / counter.confidence.powi(3))
}

/// The chance that a number which is no count of mines would have this value.
fn chance_by_accident(counter: &Counter, flags: usize) -> f32 {
    let of_any = |value: f32| 0.25 / (value.abs() + 8.0);
    match counter.total {
        Some(total) => of_any(total as f32) / 4.0,
        None => of_any(counter.value as f32) + if [0, flags as i32].contains(&counter.value) { 0.15 } else { 0.0 },
    }
}

/// The totals that a count of mines may stand for, each with its chance.
fn meanings(counter: &Counter, flags: usize, reading: &Reading) -> Vec<(usize, f32)> {
    if let Some(total) = counter.total {
        let agrees = [flags as i64, i64::from(total) - flags as i64].contains(&counter.value.into());
        return vec![(total as usize, if agrees { 10.0 } else { 0.5 })];
    }
    // The chances that the flags were overcounted and undercounted.
    let (is_mark, mut slips) = (|tile: &Tile| matches!(tile, Tile::Flag | Tile::WrongFlag), [0.002; 2]);
    // In a game that shows no mine, flags that may be mines are so all together, which is no slip of one.
    let is_slip = |doubt: &&Doubt| reading.status == Status::Lost || doubt.rivals.first() != Some(&Tile::Mine);
    for doubt in reading.doubts.iter().filter(is_slip) {
        let was_counted = is_mark(&reading.position[doubt.cell]);
        let share = doubt
            .rivals
            .iter()
            .position(|rival| is_mark(rival) != was_counted)
            .map_or(0.0, |rank| 0.3f32.powi(rank as i32));
        slips[usize::from(!was_counted)] += share * doubt.chance;
    }
    // Mostly it counts the mines left; a few games show the total throughout.
    let left = |slip: isize| flags.checked_add_signed(counter.value as isize + slip);
    let meanings =
        [(left(0), 1.0), (left(-1), slips[0]), (left(1), slips[1]), (usize::try_from(counter.value).ok(), 0.02)];
    meanings.into_iter().filter_map(|(mines, share)| Some((mines?, share))).collect()
}

/// The chance of each total, from 0 to the number of cells, by the board alone.
fn chances_by_board(reading: &Reading) -> Vec<f32> {
    let position = &reading.position;
    let (size, area) = (position.size(), position.size().area());
    let (deduction, possible) = (deduce(size, position.tiles()), possible_totals(position));
    // The share of mines among the decided cells says something of the rest, though the emptiest parts open first.
    let density = (deduction.mines as f32 + 0.165 * 60.0) / ((area - deduction.unknown) as f32 + 60.0);
    let expected = deduction.mines as f32 + density.max(0.16) * deduction.unknown as f32;
    let spread = 0.05 * deduction.unknown as f32 + 2.0;
    let habit = |mines: usize| {
        let roundness = [(10, 5.0), (5, 1.5), (1, 0.45)]
            .into_iter()
            .find(|&(step, _)| mines.is_multiple_of(step))
            .map_or(0.0, |it| it.1);
        // The tails are heavy, since custom boards are of any density.
        roundness / spread / (1.0 + ((mines as f32 - expected) / spread).powi(2)).powf(1.5) / 2.0
    };
    let (shown, flags, usual) =
        (position.count(Tile::Mine), position.count(Tile::Flag), Level::usual_for(size).map(Level::mines));
    // Most games show all their mines at the end, though they may leave a wrong flag uncrossed.
    let showing = |mines: usize| match () {
        () if shown < 2 => 1.0,
        () if mines == shown + flags => 300.0,
        () if (shown..shown + flags).contains(&mines) => 30.0,
        () => 1.0,
    };
    let weight = |mines: usize| {
        let is_possible = (1..area).contains(&mines) && possible.contains(&mines);
        f32::from(is_possible) * (habit(mines) + if usual == Some(mines) { 3.0 } else { 0.0 }) * showing(mines)
    };
    let sum = (0..=area).map(weight).sum::<f32>().max(f32::MIN_POSITIVE);
    (0..=area).map(|mines| weight(mines) / sum).collect()
}

fn possible_totals(position: &Position) -> std::ops::RangeInclusive<usize> {
    // A total that cannot fit makes the solver name those that can.
    let mut overfull = position.clone();
    overfull.set_mines(Some(position.size().area()));
    match Solver::new(Strength::Fast).check(&overfull) {
        Err(SolveError::MineTotal { fewest, most, .. }) => fewest..=most,
        _ => 0..=position.size().area(),
    }
}

fn is_red(image: &Image, rect: Rect) -> bool {
    let colours = image.rows(rect).flatten().map(|&pixel| channels(pixel).map(i64::from));
    colours.map(|[red, green, blue]| red - green.max(blue) - 10).sum::<i64>() > 0
}

/// Where a part of the upright copy of a picture, whose grid is `flat`, is in the picture.
fn in_picture(rect: Rect, flat: &Grid, grid: &Grid) -> Rect {
    let Some(to_cells) = flat.homography().filter(|_| flat != grid).map(|to_flat| to_flat.inverse()) else {
        return rect;
    };
    let place = |corner: [i32; 2]| grid.point(to_cells.map(corner.map(|at| at as f32))).map(|at| at as i32);
    let [[left, top], [right, bottom]] = [[rect.x, rect.y], [rect.right(), rect.bottom()]].map(place);
    Rect::from_edges(left, top, right, bottom)
}
