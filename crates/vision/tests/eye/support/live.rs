//! Whole games in a generated skin, shown to a tracker frame by frame.

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Status, Tile};
use minefinder_pixels::Image;
use minefinder_vision::Tracker;

use super::Dice;
use super::screenshot::window;
use super::style::{Family, Style};

/// What the tracker makes of a frame that stays. It may need to see a new look twice.
pub fn settled(tracker: &mut Tracker, frame: &Image) -> Option<Position> {
    let _ = tracker.update(frame);
    tracker.update(frame).ok().map(|reading| reading.position.clone())
}

/// Every position of a game that is won by someone who sees the mines, from the new board on.
pub fn course(level: Level, rng: &mut Rng) -> Vec<Position> {
    let (size, mut game) = (level.size(), Game::new(level, Rules::Classic, rng.next_u64()));
    let mut positions = vec![game.position().clone()];
    while game.status() == Status::Playing {
        for _ in 0..positions.len().min(8) {
            let hidden: Vec<Cell> = size.cells().filter(|&cell| game.position()[cell] == Tile::Hidden).collect();
            if let Some(&cell) = hidden.get(rng.below(hidden.len().max(1))) {
                let is_mine = game.layout().is_some_and(|layout| layout.is_mine(cell));
                game.play(if is_mine { Move::Flag(cell) } else { Move::Open(cell) });
            }
        }
        positions.push(game.position().clone());
    }
    positions
}

/// Follows two games in the skin of `seed`, and tells of the first frame that is misread.
pub fn follow(seed: u64) -> Result<(), (String, Image)> {
    let (family, rng) = (Family::ALL[seed as usize % Family::ALL.len()], &mut Rng::new(seed));
    let style = Style::random(family, rng.between(16, 36), rng);
    let (level, mut tracker) = (rng.pick(&[Level::BEGINNER, Level::INTERMEDIATE]), Tracker::new());
    for (step, truth) in [course(level, rng), course(level, rng)].concat().into_iter().enumerate() {
        let frame = window(&style, &truth, 12).0;
        let fault = match settled(&mut tracker, &frame) {
            // Cells that merge show no grid until some are open.
            None if truth.count(Tile::Hidden) * 10 > truth.size().area() * 8 && style.is_seamless() => continue,
            None => "no board".to_owned(),
            Some(seen) if seen.size() != truth.size() => format!("size {}", seen.size()),
            Some(seen) => match truth.iter().find(|&(cell, tile)| seen[cell] != tile) {
                Some((cell, tile)) => format!("{cell} {}>{}", tile.symbol(), seen[cell].symbol()),
                None => continue,
            },
        };
        return Err((format!("{seed} {family:?} frame {step}: {fault}"), frame));
    }
    Ok(())
}
