//! Positions as players leave them.

use minefinder_board::{Cell, Game, Level, Move, Position, Rules, Size, Status, Tile};

use crate::Dice;

/// A game at some moment, with its mine total.
pub fn game(size: Size, dice: &mut Dice) -> Position {
    let density = if dice.chance(0.1) { dice.range(0.04, 0.4) } else { dice.range(0.11, 0.23) };
    let mut mined: Vec<bool> = (0..size.area()).map(|_| dice.chance(density)).collect();
    // People post their rare high numbers.
    let prizes: Vec<Cell> =
        (0..if dice.chance(0.3) { 1 + dice.below(4) } else { 0 }).map(|_| size.cell(dice.below(size.area()))).collect();
    for &prize in &prizes {
        let fullness = dice.range(0.7, 1.1);
        size.neighbours(prize).for_each(|near| mined[size.index(near)] = dice.chance(fullness));
    }
    prizes.iter().for_each(|&prize| mined[size.index(prize)] = false);
    let is_mine = |cell: Cell| mined[size.index(cell)];
    let number = |cell: Cell| size.neighbours(cell).filter(|&near| is_mine(near)).count() as u8;
    let mines = mined.iter().filter(|&&mine| mine).count();
    let mut position = Position::hidden(size, Some(mines));
    let midway = dice.range(0.05, 0.98);
    let share = dice.weighted(&[(10, 0.0), (7, 1.0), (11, 0.02), (72, midway)]);
    let mut safe: Vec<Cell> = size.cells().filter(|&cell| !is_mine(cell)).collect();
    if share == 0.0 || safe.is_empty() {
        return position;
    }
    let (wanted, floods, roaming) = (share * safe.len() as f32, dice.chance(0.98), dice.range(-0.05, 0.08));
    let (mut opened, mut frontier) = (0.0, Vec::new());
    frontier.extend((0..dice.below(12)).map(|_| *dice.pick(&safe)).find(|&cell| number(cell) == 0));
    while opened < wanted {
        let pool = if frontier.is_empty() || dice.chance(roaming) { &mut safe } else { &mut frontier };
        let mut waiting = vec![pool.swap_remove(dice.below(pool.len()))];
        while let Some(cell) = waiting.pop() {
            if position[cell] == Tile::Hidden {
                position.set(cell, Tile::Open(number(cell)));
                opened += 1.0;
                let next = if number(cell) == 0 && floods { &mut waiting } else { &mut frontier };
                next.extend(size.neighbours(cell).filter(|&near| !is_mine(near)));
            }
        }
    }

    prizes.iter().for_each(|&prize| position.set(prize, Tile::Open(number(prize))));

    let (flagging, is_lost) = (dice.range(-0.5, 1.5), dice.chance(0.27));
    let [mistaken, unsure] = [if is_lost { 0.7 } else { 0.15 }, 0.25]
        .map(|rate| if dice.chance(rate) { dice.range(0.0, 0.18) } else { 0.0 });
    for cell in size.cells() {
        let clues = size.neighbours(cell).filter(|&near| position[near].number().is_some()).count();
        let attention = [0.02, 0.3, 0.4, 0.6, 0.9, 1.2, 1.2, 1.2, 1.2][clues];
        if position[cell] == Tile::Hidden && dice.chance(attention * if is_mine(cell) { flagging } else { mistaken }) {
            position.set(cell, Tile::Flag);
        } else if position[cell] == Tile::Hidden && dice.chance(attention * unsure) {
            position.set(cell, Tile::Question);
        }
    }

    if share == 1.0 {
        let mark = dice.weighted(&[(5, Some(Tile::Flag)), (4, None), (1, Some(Tile::Mine))]);
        size.cells().filter(|&cell| is_mine(cell)).for_each(|cell| position.set(cell, mark.unwrap_or(position[cell])));
    } else if is_lost {
        let (keeps_flags, crosses, opens_all) = (dice.chance(0.7), dice.chance(0.75), dice.chance(0.2));
        let revealed = dice.weighted(&[(8, 1.0), (1, 0.5), (1, 1.5 / (mines + 1) as f32)]);
        for cell in size.cells() {
            match position[cell] {
                Tile::Flag if is_mine(cell) && keeps_flags => {}
                _ if is_mine(cell) && dice.chance(revealed) => position.set(cell, Tile::Mine),
                Tile::Flag if !is_mine(cell) && crosses => position.set(cell, Tile::WrongFlag),
                _ if !is_mine(cell) && opens_all => position.set(cell, Tile::Open(number(cell))),
                _ => {}
            }
        }
    }
    position
}

/// The stages of a game that is won by someone who sees the mines, from the new board on.
pub fn course(level: Level, dice: &mut Dice) -> Vec<Game> {
    let mut game = Game::new(level, Rules::Classic, dice.below(1 << 30) as u64);
    let mut stages = vec![game.clone()];
    while game.status() == Status::Playing {
        for _ in 0..stages.len().min(8).max(level.size().area() / 200) {
            let hidden: Vec<Cell> =
                level.size().cells().filter(|&cell| game.position()[cell] == Tile::Hidden).collect();
            if let Some(&cell) = hidden.get(dice.below(hidden.len().max(1))) {
                let is_mine = game.layout().is_some_and(|layout| layout.is_mine(cell));
                game.play(if is_mine { Move::Flag(cell) } else { Move::Open(cell) });
            }
        }
        stages.push(game.clone());
    }
    stages
}

/// Tiles at random.
pub fn jumble(size: Size, dice: &mut Dice) -> Position {
    let marks = [(14, Tile::Hidden), (10, Tile::Flag), (3, Tile::Question), (7, Tile::Mine), (2, Tile::WrongFlag)];
    let numbers = [11, 9, 8, 7, 6, 5, 5, 4, 4].into_iter().zip((0..).map(Tile::Open));
    let tiles: Vec<(usize, Tile)> = numbers.chain(marks).collect();
    let mut position = Position::hidden(size, None);
    size.cells().for_each(|cell| position.set(cell, dice.weighted(&tiles)));
    position
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_number_of_a_game_can_be_met_by_its_closed_neighbours() {
        let size = Size::new(9, 7).unwrap();
        let games: Vec<Position> = (0..200).map(|seed| game(size, &mut Dice::new(seed))).collect();
        for position in &games {
            for (cell, number) in position.iter().filter_map(|(cell, tile)| Some((cell, tile.number()?))) {
                let around =
                    |test: fn(Tile) -> bool| size.neighbours(cell).filter(|&near| test(position[near])).count();
                let shown = around(|tile| tile == Tile::Mine);
                assert!((shown..=shown + around(Tile::is_closed)).contains(&number.into()), "{position}");
            }
        }
        assert!(games.iter().any(|position| position.count(Tile::WrongFlag) > 0));
    }
}
