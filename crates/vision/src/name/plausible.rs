//! Tells a Minesweeper from the other grids of the world: Sudokus, spreadsheets, calendars, chessboards, tiles.

use minefinder_board::{Level, Tile};
use minefinder_pixels::Image;

use super::Named;
use super::blanks::spread;
use crate::find::Found;

const LEAST_SIDE: usize = 4;

/// How much a grid shows of being a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Evidence {
    /// Equal blank squares, and nothing more.
    Squares,
    /// A new game, by its usual size or its raised tiles.
    NewGame,
    /// Numbers that obey the rules.
    Numbers,
}

pub(crate) fn evidence(image: &Image, found: &Found, named: &Named) -> Option<Evidence> {
    let (size, tiles) = (found.grid.size(), &named.tiles);
    let cells = |test: &dyn Fn(Tile) -> bool| (0..tiles.len()).filter(|&cell| test(tiles[cell])).collect::<Vec<_>>();
    let thumb = |cell: usize| &found.looks[found.cells[cell]].thumb;
    let (digits, hidden) = (cells(&|tile| matches!(tile, Tile::Open(1..))), cells(&|tile| tile == Tile::Hidden));
    let unseen = cells(&|tile| tile == Tile::Unseen).len();
    if size.width().min(size.height()) < LEAST_SIDE {
        return None;
    }
    if digits.is_empty() {
        // A grid whose numbers the rules struck out is no new game.
        if named.renamed > 2 + size.area() / 100 {
            return None;
        }
        return new_game(image, found, named, &hidden);
    }

    if tiles.iter().filter(|&&tile| tile == Tile::Question).count() > 2 + digits.len()
        && Level::usual_for(size).is_none()
    {
        return None;
    }
    let faults = named.clashes.len() + named.renamed / 3;
    let high = cells(&|tile| matches!(tile, Tile::Open(5..))).len();
    let too_high =
        high >= 3 && 4 * high > digits.len() && 20 * (faults + unseen.min(2) + named.doubtful.len()) > digits.len();
    // No player could tell hidden cells from zeros if they looked like the ground under the digits.
    let like_digits = |&&cell: &&usize| {
        let alike = spread(&digits, 32).into_iter().filter(|&digit| thumb(cell).rim_distance(thumb(digit)) < 2.0);
        thumb(cell).is_flat() && 4 * alike.count() > digits.len().min(32)
    };
    let samples = spread(&hidden, 32);
    let no_hidden_look = !tiles.contains(&Tile::Mine) && 2 * samples.iter().filter(like_digits).count() > samples.len();
    let glyphs = tiles.len() - unseen - cells(&super::is_blank).len();
    let doubts = named.doubtful.iter().filter(|&&cell| !super::is_blank(tiles[cell])).count();
    let too_unsure =
        5 * doubts > 2 * glyphs + if glyphs < 8 { 0 } else { 5 } || glyphs < 8 && tiles.len() - unseen < 25;
    (8 * faults <= digits.len() && !too_high && !no_hidden_look && !too_unsure).then_some(Evidence::Numbers)
}

fn new_game(image: &Image, found: &Found, named: &Named, hidden: &[usize]) -> Option<Evidence> {
    let size = found.grid.size();
    let look = |cell: usize| &found.looks[found.cells[cell]];
    let aspect = found.grid.pitch_along(0) / found.grid.pitch_along(1);
    let steps = hidden.windows(2).filter(|pair| pair[1] == pair[0] + 1 && pair[1] % size.width() > 0);
    let jumps = steps.filter(|pair| look(pair[0]).thumb.distance(&look(pair[1]).thumb) > 30.0).count();
    if size.width().min(size.height()) <= LEAST_SIDE || 2 * hidden.len() < size.area() || 4 * jumps > hidden.len() {
        return None;
    }
    let unboxed = hidden.iter().filter(|&&cell| found.missing_borders[cell] >= 2).count();
    if !named.illustrated && 10 * unboxed > hidden.len() && look(hidden[0]).thumb.is_flat() {
        return None;
    }
    let samples = spread(hidden, 5);
    let raised = samples.iter().map(|&cell| look(cell).scores(image).raised()).sum::<f32>() / samples.len() as f32;
    let is_paper = samples.iter().all(|&cell| look(cell).thumb.ground.iter().all(|&level| level > 240));
    let is_usual = Level::usual_for(size).is_some() && !named.cut.contains(&true) && !is_paper;
    let is_endless = named.cut.iter().filter(|&&cut| cut).count() >= 3;
    let is_square = (0.9..1.1).contains(&aspect);
    Some(if is_square && !is_endless && (is_usual || raised > 0.7 && !named.illustrated) {
        Evidence::NewGame
    } else {
        Evidence::Squares
    })
}
