//! Gets a new board on the table, by the safest way that there is evidence for.

mod ask;
mod wait;

use std::time::Duration;

use minefinder_board::{Level, Position, Size, Tile};
use minefinder_desktop::{Key, KeyCode};
use minefinder_pixels::{Image, Point};

use self::wait::{Dealt, Wanted, try_steps};
use crate::error::Result;
use crate::face::Face;
use crate::host::ms;
use crate::profile::{Profile, Step, TaughtButton};
use crate::table::{Attempt, Obstacle, Table, Veil, View};
use crate::{BotError, Event, browser};

/// How long a way of restarting is given, round after round. One that may not work has only the first two.
const ROUNDS: [Duration; 4] = [ms(700), ms(1500), ms(3000), ms(12_000)];
const TRIAL_ROUNDS: usize = 2;
const RELOAD_TIME: Duration = ms(2500);
/// How long a game is given to bring up its box, its prompt or a new board by itself, and a taught button to fade in.
const AFTERMATH: Duration = ms(600);
const FADE_TIME: Duration = ms(2500);
/// A blank board that nobody asked for may be a moment in the animation of a win.
const UNASKED_STILL: Duration = ms(1500);

const F2: Key = Key::plain(KeyCode::Function(2));

/// Whether a board of this size is what a game means by `level`.
pub(crate) fn is_level(size: Size, level: Level) -> bool {
    size == level.size()
        || level.name().is_some() && Level::usual_for(size).is_some_and(|usual| usual.mines() == level.mines())
}

pub(crate) fn is_blank(position: &Position) -> bool {
    position.tiles().iter().all(|&tile| tile == Tile::Hidden)
}

/// A way to restart a game that nobody has described.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Way {
    Taught,
    Face,
    Reload,
    F2,
}

impl Way {
    fn name(self) -> &'static str {
        match self {
            Self::Taught => "the button that was shown to the bot",
            Self::Face => "the face",
            Self::Reload => "reloading the page",
            Self::F2 => "F2",
        }
    }
}

/// What has been learnt about how this game restarts.
pub(crate) struct Dealer {
    worked: Option<Way>,
    buttons: Vec<TaughtButton>,
    /// New boards have been blank so far, so the game makes no first move of its own.
    pub deals_blank: bool,
}

impl Dealer {
    pub fn new(table: &Table) -> Self {
        let profiles = if table.options.no_profile { &[] } else { &table.options.profiles[..] };
        Self { worked: None, buttons: Profile::buttons(&table.window, profiles), deals_blank: false }
    }

    /// Replaces the game that shows `old`.
    pub fn new_game(&mut self, table: &mut Table, old: Option<&Position>) -> Result<View> {
        table.tracker.set_mines(None);
        table.clear_dialogs()?;
        if !table.behaviour.is_familiar && old.is_some_and(|old| !is_blank(old)) {
            let unasked = Wanted { blank: true, blank_still: UNASKED_STILL, ..Wanted::after(old, table) };
            if let Ok(view) = try_steps(table, &[], &unasked, AFTERMATH)? {
                return Ok(view);
            }
        }
        let mut wanted = Wanted { blank: self.deals_blank, ..Wanted::after(old, table) };
        let options = table.options;
        let told = options.restart_at.map(Step::Click).or(options.restart_key.map(Step::Press));
        let steps = told.map_or_else(|| table.behaviour.new_game.clone(), |step| vec![step]);
        let dealt = match steps.is_empty() {
            true => self.find_a_way(table, &mut wanted)?,
            false => self.insist(table, &steps, &mut wanted)?,
        };
        let seen = match dealt {
            Ok(view) => return Ok(view),
            Err(seen) => seen,
        };
        table.check_page()?;
        let is_cut = matches!(seen, Err(Obstacle::Cut));
        if options.may_ask
            && steps.is_empty()
            && !is_cut
            && let Some((view, shown)) = ask::ask(table, &Wanted::after(old, table))?
        {
            shown.into_iter().for_each(|shown| self.learn(table, &shown.frame, shown.at));
            return Ok(view);
        }
        let how = match table.capabilities.window_places {
            true => {
                "give its button with --restart-at X,Y (pixels from the window's top left) or its key with \
                     --restart-key KEY, or run the bot in a terminal, where it asks for the button"
            }
            false => {
                "give its key with --restart-key KEY, or its button with --restart-at X,Y (pixels from the \
                      screen's top left)"
            }
        };
        Err(BotError::Unplayable(match seen {
            Err(obstacle) if is_cut || table.behaviour.is_familiar => obstacle.advice(),
            _ if !steps.is_empty() => "cannot start a new game: the key or button that was given brings none".into(),
            Err(obstacle) => format!("cannot start a new game, and {obstacle}: {how}"),
            Ok(()) => format!("cannot start a new game: {how}"),
        }))
    }

    /// Does the steps that the user or the profile gave until they work.
    fn insist(&mut self, table: &mut Table, steps: &[Step], wanted: &mut Wanted) -> Result<Dealt> {
        let rounds = if table.behaviour.is_familiar || self.worked.is_some() { ROUNDS.len() } else { ROUNDS.len() - 1 };
        let (before, mut last) = (table.options.restart_at.map(|at| (table.frame.clone(), at)), Ok(()));
        for patience in ROUNDS.into_iter().take(rounds) {
            match attempt_way(table, steps, wanted, patience)? {
                Ok(view) => {
                    if let (Some((frame, at)), None) = (before, self.worked.replace(Way::Taught)) {
                        self.learn(table, &frame, at);
                    }
                    return Ok(Ok(view));
                }
                Err(seen) => last = seen,
            }
            wanted.blank = false;
        }
        Ok(Err(last))
    }

    fn find_a_way(&mut self, table: &mut Table, wanted: &mut Wanted) -> Result<Dealt> {
        // The face comes before a reload because it keeps the level; a reloaded page may wait for its button.
        let all: &[Way] = match table.is_browser {
            true => &[Way::Taught, Way::Face, Way::Reload, Way::Taught],
            false => &[Way::Taught, Way::F2, Way::Face],
        };
        let mut last: Attempt<()> = Ok(());
        let rounds = if self.worked.is_some() { ROUNDS.len() - 1 } else { TRIAL_ROUNDS };
        for (round, patience) in ROUNDS.into_iter().take(rounds).enumerate() {
            // A game that is only slow must not have its other controls tried.
            let known = self.worked.filter(|&way| round + 1 < rounds && self.is_at_hand(table, way));
            let ways = known.map_or(all.to_vec(), |way| vec![way]);
            for (index, way) in ways.into_iter().enumerate() {
                // A reload that brought the same game back will do so again.
                let is_spent = round > 0 && self.worked != Some(Way::Reload) && (way == Way::Reload || index > 2);
                let Some(step) = (if is_spent { None } else { self.step(table, way)? }) else { continue };
                let patience = if way == Way::Reload { patience.max(RELOAD_TIME) } else { patience };
                match attempt_way(table, &[step], wanted, patience)? {
                    Ok(view) => {
                        // On a busy machine the board may be an earlier way's, late; that way is kept.
                        self.worked = self.worked.filter(|_| round + 1 < rounds).or(Some(way));
                        return Ok(Ok(view));
                    }
                    Err(seen) => last = seen,
                }
                if round + 1 == TRIAL_ROUNDS || way == Way::Reload {
                    table.host.notice(format!("{} brought no new game", way.name()));
                }
                if last.is_err() && way != Way::Reload && !table.is_browser && wanted.was_in_sight {
                    // The window has changed into something else, where the next control may mean anything.
                    return Ok(Err(last));
                }
            }
            wanted.blank = false;
        }
        Ok(Err(last))
    }

    fn is_at_hand(&self, table: &Table, way: Way) -> bool {
        way != Way::Face || self.face(table).is_some()
    }

    /// What `way` comes to in the window as it is now, if there is evidence for it.
    fn step(&self, table: &mut Table, way: Way) -> Result<Option<Step>> {
        Ok(match way {
            Way::Taught => self.await_button(table)?.map(Step::Click),
            Way::Face => self.face(table).map(|face| Step::Click(face.rect.center())),
            Way::Reload => Some(Step::Press(browser::RELOAD)),
            Way::F2 => Some(Step::Press(F2)),
        })
    }

    /// The face, on two signs in a browser, where anything may be a link: it is yellow, and it changed as the game
    /// ended. Elsewhere one will do.
    fn face(&self, table: &Table) -> Option<Face> {
        let Some(start) = &table.start else {
            let area = table.area.filter(|_| !table.is_browser && table.last_view().is_some())?;
            return Face::find(&table.frame, area).filter(|face| face.is_yellow);
        };
        let face = Face::find(&start.frame, start.area)?;
        let signs = usize::from(face.is_yellow) + usize::from(face.has_changed_in(&table.frame, start));
        let is_proven = self.worked == Some(Way::Face) || signs > usize::from(table.is_browser);
        let is_in_place = table
            .area
            .is_some_and(|area| area.board.inset(-4).intersection(start.area.board) == Some(start.area.board));
        (is_proven && is_in_place && table.veil == Veil::None && face.is_clear_in(&table.frame, start)).then_some(face)
    }

    /// A button that was taught for this board, once it shows.
    fn await_button(&self, table: &mut Table) -> Result<Option<Point>> {
        let board = table.area.map(|area| area.board);
        let buttons: Vec<_> =
            self.buttons.iter().filter(|it| board.is_some_and(|board| it.belongs_to(board))).collect();
        let began = table.host.now();
        while !buttons.is_empty() && table.host.since(began) < FADE_TIME {
            if let Some(button) = buttons.iter().find(|button| button.shows_in(&table.frame)) {
                return Ok(Some(button.at()));
            }
            table.await_frame();
            table.look()?.ok();
        }
        Ok(None)
    }

    /// Keeps the button at `at` in `frame`, for this run and for later ones.
    fn learn(&mut self, table: &mut Table, frame: &Image, at: Point) {
        let Some(board) = table.area.map(|area| area.board) else { return };
        self.worked = Some(Way::Taught);
        if !self.buttons.iter().any(|it| it.at() == at && it.belongs_to(board) && it.shows_in(frame)) {
            let button = TaughtButton::new(frame, board, at);
            self.buttons.push(button);
            let title = if table.window.title.trim().is_empty() { &table.window.class } else { &table.window.title };
            // A profile could not tell a nameless window again.
            if !title.trim().is_empty() {
                table.host.report(Event::Learnt { profile: button.profile(title) });
            }
        }
    }

    /// Does the profile's steps for a new game, in a window that shows no board and may have none to restart.
    pub fn try_once(&self, table: &mut Table) -> Result<Option<View>> {
        let (wanted, steps) = (Wanted::after(None, table), table.behaviour.new_game.clone());
        Ok(try_steps(table, &steps, &wanted, ROUNDS[1])?.ok())
    }

    /// Starts a game at `level`, by the profile's steps.
    pub fn choose_level(&mut self, table: &mut Table, level: Level, old: Option<&Position>) -> Result<View> {
        let steps = table.behaviour.choose(level).to_vec();
        let mut last = Ok(());
        for (patience, counted) in [(ROUNDS[1], true), (ROUNDS[2], true), (ROUNDS[2], false)] {
            // In the end it is likelier that the counter is misread.
            let wanted = Wanted { level: Some(level), counted, ..Wanted::after(old, table) };
            table.clear_dialogs()?;
            match try_steps(table, &steps, &wanted, patience)? {
                Ok(view) => return Ok(view),
                Err(seen) => last = seen,
            }
            match last {
                Err(Obstacle::PartOfBoard | Obstacle::Cut) => table.enlarge()?,
                _ => table.click_more_carefully()?,
            }
        }
        Err(BotError::Unplayable(match last {
            Err(obstacle) => format!("cannot play {level}: {obstacle}"),
            Ok(()) => format!("the game did not change to {level}: choose the level in the game"),
        }))
    }
}

fn attempt_way(table: &mut Table, steps: &[Step], wanted: &mut Wanted, patience: Duration) -> Result<Dealt> {
    wanted.was_in_sight = table.last_view().is_some_and(|view| view.is_whole());
    let dealt = try_steps(table, steps, wanted, patience)?;
    if let Err(seen) = &dealt {
        // That attempt may yet work, late, and deal again under the next one's board.
        wanted.still = ROUNDS[2];
        if !table.responds && seen.is_ok() && matches!(steps, [Step::Click(_)] | [Step::Face]) | table.uses_messages() {
            table.click_more_carefully()?;
        }
    }
    Ok(dealt)
}
