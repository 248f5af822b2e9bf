//! The rules of play.

use crate::map::{Cell, Direction, Map, Tile};
use crate::patrol::Patrol;

/// How a game stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// The player may move.
    Playing,
    /// The player left by the exit with every collectible.
    Won,
    /// A patrol touched the player.
    Caught,
}

/// A game in progress, with every move kept so that it can be taken back.
#[derive(Clone, Debug)]
pub struct Game {
    map: Map,
    patrols: Vec<Patrol>,
    /// Each move, and whether it took a collectible.
    history: Vec<(Direction, bool)>,
    state: State,
}

impl Game {
    /// A new game on `map`.
    pub fn new(map: Map) -> Game {
        Game { patrols: Patrol::all(&map), map, history: Vec::new(), state: State::Playing }
    }

    /// The map as it is now: the player has moved and what was collected is gone. A [`Search`](crate::Search) on it
    /// gives the best way on from here.
    pub fn map(&self) -> &Map {
        &self.map
    }

    /// How the game stands.
    pub fn state(&self) -> State {
        self.state
    }

    /// The moves made so far.
    pub fn moves(&self) -> usize {
        self.history.len()
    }

    /// Where the patrols stand once the player has made `moves` moves.
    pub fn patrols_after(&self, moves: usize) -> impl Iterator<Item = Cell> {
        self.patrols.iter().map(move |patrol| patrol.after(moves))
    }

    /// Moves the player, then the patrols. Returns false, and counts nothing, if the way is blocked or the game over.
    pub fn step(&mut self, direction: Direction) -> bool {
        let from = self.map.player;
        let to = from.toward(direction);
        let tile = self.map.tile(to);
        let shut = tile == Tile::Exit && self.map.collectibles > 0;
        if self.state != State::Playing || tile == Tile::Wall || (shut && !self.map.exit_passable) {
            return false;
        }
        self.map.player = to;
        if tile == Tile::Collectible {
            let index = self.map.index(to);
            self.map.tiles[index] = Tile::Floor;
            self.map.collectibles -= 1;
        }
        self.history.push((direction, tile == Tile::Collectible));

        let moves = self.moves();
        let touches = |patrol: &Patrol| {
            let now = patrol.after(moves);
            now == to || (now == from && patrol.after(moves - 1) == to)
        };
        if tile == Tile::Exit && !shut {
            self.state = State::Won;
        } else if self.patrols.iter().any(touches) {
            self.state = State::Caught;
        }
        true
    }

    /// Takes the latest move back, even one that ended the game. Returns false if there is none.
    pub fn undo(&mut self) -> bool {
        let Some((direction, collected)) = self.history.pop() else { return false };
        if collected {
            let index = self.map.index(self.map.player);
            self.map.tiles[index] = Tile::Collectible;
            self.map.collectibles += 1;
        }
        self.map.player = self.map.player.toward(direction.opposite());
        self.state = State::Playing;
        true
    }
}
