//! A sitting at one map: the game, par, hints and the showing of the best route. It knows of no window.

use std::time::{Duration, Instant};

use so_long::{Cell, Direction, Game, Map, Route, State};

use super::adviser::Adviser;

/// How long a step takes on screen.
pub const STRIDE: Duration = Duration::from_millis(120);
/// How long the window stays after a win if no key is pressed.
const FAREWELL: Duration = Duration::from_secs(3);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Command {
    Move(Direction),
    Undo,
    Restart,
    Hint,
    Watch,
    Quit,
}

/// A game, and what is needed to animate its latest change.
pub struct Scene {
    pub game: Game,
    pub facing: Direction,
    pub changed: Instant,
    /// The player's cell and the move count before the change.
    pub before: (Cell, usize),
    /// Whether the change took a collectible.
    pub collected: bool,
}

impl Scene {
    fn new(map: Map, now: Instant) -> Scene {
        Scene {
            before: (map.player(), 0),
            game: Game::new(map),
            facing: Direction::Down,
            changed: now,
            collected: false,
        }
    }

    fn change(&mut self, now: Instant, action: impl FnOnce(&mut Game) -> bool) -> bool {
        let (before, left) = ((self.game.map().player(), self.game.moves()), self.game.map().collectibles());
        let changed = action(&mut self.game);
        if changed {
            (self.before, self.changed, self.collected) = (before, now, self.game.map().collectibles() < left);
        }
        changed
    }

    fn step(&mut self, direction: Direction, now: Instant) -> bool {
        if self.game.state() == State::Playing {
            self.facing = direction;
        }
        self.change(now, |game| game.step(direction))
    }
}

pub struct Session {
    pub start: Map,
    pub played: Scene,
    /// The best route being shown, and its steps still to come, the next one last.
    showing: Option<(Scene, Vec<Direction>)>,
    pub par: Option<Route>,
    par_search: Adviser,
    /// The best way on from where the player stands, the next step last; empty if unknown.
    plan: Vec<Direction>,
    plan_search: Option<Adviser>,
    /// What the player has asked for, and gets as soon as it is known.
    pub wish: Option<Command>,
    pub closes_at: Option<Instant>,
}

impl Session {
    pub fn new(map: Map, now: Instant) -> Session {
        Session {
            played: Scene::new(map.clone(), now),
            par_search: Adviser::ask(map.clone(), &[1, 30]),
            start: map,
            showing: None,
            par: None,
            plan: Vec::new(),
            plan_search: None,
            wish: None,
            closes_at: None,
        }
    }

    /// What is on screen.
    pub fn scene(&self) -> &Scene {
        self.showing.as_ref().map_or(&self.played, |(scene, _)| scene)
    }

    pub fn is_showing_route(&self) -> bool {
        self.showing.is_some()
    }

    /// The next step of the best way on, and that way's length, if a hint was asked for and is known.
    pub fn hint(&self) -> Option<(Direction, usize)> {
        self.plan.last().filter(|_| self.wish == Some(Command::Hint)).map(|&step| (step, self.plan.len()))
    }

    /// Returns whether the player made a move.
    pub fn apply(&mut self, command: Command, now: Instant) -> bool {
        // A key still held down from the winning move does not keep the window open.
        if !matches!(command, Command::Move(_)) {
            self.closes_at = None;
        }
        if self.showing.take().is_some() && command != Command::Restart {
            return false;
        }
        match command {
            Command::Move(direction) => return self.step(direction, now),
            Command::Undo if self.played.change(now, Game::undo) => self.forget_plan(),
            Command::Restart => {
                self.played = Scene::new(self.start.clone(), now);
                self.forget_plan();
            }
            Command::Hint if self.played.game.state() == State::Playing => {
                if self.plan.is_empty() && self.plan_search.is_none() {
                    self.plan_search = Some(Adviser::ask(self.played.game.map().clone(), &[2]));
                }
                self.wish = Some(command);
            }
            Command::Watch => self.wish = Some(command),
            _ => {}
        }
        false
    }

    fn step(&mut self, direction: Direction, now: Instant) -> bool {
        if !self.played.step(direction, now) {
            return false;
        }
        if self.plan.pop() != Some(direction) || self.played.game.state() != State::Playing {
            self.forget_plan();
        }
        self.wish = None;
        self.closes_at = (self.played.game.state() == State::Won).then(|| now + FAREWELL);
        true
    }

    fn forget_plan(&mut self) {
        (self.plan, self.plan_search, self.wish) = (Vec::new(), None, None);
    }

    /// Takes in what the searches have found, and moves the showing of the best route on.
    pub fn tick(&mut self, now: Instant) {
        let backward = |route: &Route| route.steps.iter().rev().copied().collect();
        if let Some(route) = self.par_search.answer() {
            self.par = [Some(route), self.par.take()].into_iter().flatten().min_by_key(|route| route.steps.len());
        }
        if let Some(route) = self.plan_search.as_ref().and_then(Adviser::answer) {
            (self.plan, self.plan_search) = (backward(&route), None);
        }
        if let (Some(Command::Watch), Some(par)) = (self.wish, &self.par) {
            self.showing = Some((Scene::new(self.start.without_patrols(), now), backward(par)));
            self.wish = None;
        }
        if let Some((scene, steps)) = &mut self.showing {
            let pause = if steps.is_empty() || scene.game.moves() == 0 { 6 * STRIDE } else { STRIDE };
            if now >= scene.changed + pause {
                match steps.pop() {
                    Some(step) => _ = scene.step(step, now),
                    None => self.showing = None,
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use Direction::{Left, Right};

    use super::*;

    fn session() -> Session {
        Session::new(so_long::check(b"1111111\n1C0P0E1\n1111111", Default::default()).map.unwrap(), Instant::now())
    }

    fn wait_until(session: &mut Session, done: impl Fn(&Session) -> bool) {
        let started = Instant::now();
        while !done(session) {
            assert!(started.elapsed() < Duration::from_secs(60));
            std::thread::sleep(Duration::from_millis(1));
            session.tick(Instant::now());
        }
    }

    #[test]
    fn hints_lead_to_the_exit_from_wherever_the_player_is() {
        let mut session = session();
        assert!(session.apply(Command::Move(Right), Instant::now()));
        for left in (1..=7).rev() {
            session.apply(Command::Hint, Instant::now());
            wait_until(&mut session, |session| session.hint().is_some());
            let step = if left > 4 { Left } else { Right };
            assert_eq!(session.hint(), Some((step, left)));
            assert!(session.apply(Command::Move(step), Instant::now()));
        }
        assert_eq!(session.played.game.state(), State::Won);
        assert!(session.closes_at.is_some());
        session.apply(Command::Undo, Instant::now());
        assert_eq!((session.closes_at, session.played.game.moves()), (None, 7));
    }

    #[test]
    fn watching_the_best_route_leaves_the_game_as_it_was() {
        let mut session = session();
        session.apply(Command::Move(Left), Instant::now());
        session.apply(Command::Watch, Instant::now());
        wait_until(&mut session, Session::is_showing_route);
        let later = |seconds| Instant::now() + Duration::from_secs(seconds);
        (1..=6).for_each(|second| session.tick(later(second)));
        assert_eq!(session.scene().game.state(), State::Won);
        session.tick(later(7));
        assert_eq!((session.is_showing_route(), session.scene().game.moves()), (false, 1));
    }
}
