//! The window game's state: mouse buttons become moves. It knows nothing of windows or pixels.

use std::time::{Duration, Instant};

use minefinder_board::{Game, Level, Move, Status, fresh_seed};
use minefinder_paint::{Press, Target};
use minefinder_play::{Category, Records, Round, advice};
use minefinder_store::Keeper;
use winit::event::MouseButton;

use super::notes::Notes;
use crate::output::tell;

/// How soon to look again for a hint that is being worked out.
const POLL: Duration = Duration::from_millis(10);

/// What the buttons that are down will do when one comes up.
#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Nothing,
    Click,
    Chord,
}

pub struct Table {
    round: Round,
    /// A loaded board, which every new game plays again.
    loaded: Option<Round>,
    /// Without one, nothing is kept.
    keeper: Option<Keeper>,
    victory: Option<String>,
    pub notes: Notes,
    question_marks: bool,
    pointer: Option<Target>,
    gesture: Gesture,
    right_down: bool,
    is_paused: bool,
}

impl Table {
    pub fn new(round: Round, mut keeper: Option<Keeper>) -> Self {
        Self {
            loaded: round.game().layout().is_some().then(|| round.clone()),
            round,
            question_marks: keeper.as_mut().is_some_and(|keeper| keeper.settings().question_marks),
            keeper,
            victory: None,
            notes: Notes::default(),
            pointer: None,
            gesture: Gesture::Nothing,
            right_down: false,
            is_paused: false,
        }
    }

    pub fn game(&self) -> &Game {
        self.round.game()
    }

    pub fn seconds(&self) -> u32 {
        self.round.clock.read(Instant::now()).as_secs() as u32
    }

    /// The window's title, which is where a game's end is told while the notes are closed.
    pub fn title(&self) -> String {
        let footnote = self.round.footnote().unwrap_or_default();
        match (&self.victory, self.game().status()) {
            (Some(victory), _) => format!("MineFinder: {victory} {footnote} g reviews it"),
            (_, Status::Lost) => format!("MineFinder: i tells why, u takes it back, g reviews it. {footnote}"),
            _ if self.is_paused => "MineFinder: paused".to_owned(),
            _ => "MineFinder".to_owned(),
        }
    }

    /// When there will next be something new to draw.
    pub fn next_tick(&self) -> Option<Instant> {
        let now = Instant::now();
        Some(now + if self.notes.is_thinking() { POLL } else { self.round.clock.next_tick(now)? })
    }

    pub fn press(&self) -> Option<Press> {
        match (self.gesture, self.pointer?) {
            (Gesture::Click, target) => Some(Press::On(target)),
            (Gesture::Chord, Target::Cell(cell)) => Some(Press::Around(cell)),
            _ => None,
        }
    }

    /// Starts a game at `level`; a loaded board keeps its own.
    pub fn choose(&mut self, level: Level) -> anyhow::Result<()> {
        match &self.loaded {
            Some(loaded) if loaded.deal.level == level => self.begin(loaded.clone()),
            Some(_) => {}
            None => self.begin(self.round.next(Category { level, ..self.round.deal.category() }, fresh_seed())?),
        }
        Ok(())
    }

    pub fn new_game(&mut self) -> anyhow::Result<()> {
        self.choose(self.round.deal.level)
    }

    /// Plays the same board again. The window has no cursor to point out a safe first click, so it makes that click.
    pub fn restart(&mut self) {
        if let Some(layout) = self.game().layout() {
            self.begin(Round::loaded(self.round.deal, layout.clone(), Some(self.round.start)));
        }
    }

    fn begin(&mut self, round: Round) {
        if self.round.is_underway() {
            self.keep(Keeper::record);
        }
        (self.round, self.victory, self.is_paused) = (round, None, false);
        self.notes.clear();
    }

    /// Uses the stored files, if there are to be any, and tells of trouble with them.
    fn keep<T>(&mut self, work: impl FnOnce(&mut Keeper, &Round) -> T) -> Option<T> {
        let keeper = self.keeper.as_mut()?;
        let outcome = work(keeper, &self.round);
        keeper.new_warnings().iter().for_each(tell);
        Some(outcome)
    }

    pub fn toggle_question_marks(&mut self) {
        self.question_marks ^= true;
        let wanted = self.question_marks;
        self.keep(|keeper, _| keeper.change_settings(|settings| settings.question_marks = wanted));
    }

    pub fn hint(&mut self) {
        let near = if let Some(Target::Cell(cell)) = self.pointer { cell } else { self.round.start };
        match &self.victory {
            Some(victory) => self.notes.say(victory),
            None if !self.round.has_open_cells() => self.notes.say("Open any cell first: it is safe."),
            None if self.notes.is_thinking() => {}
            None => {
                self.round.assist();
                self.notes.advise(&self.round, near);
            }
        }
    }

    pub fn efficient_hint(&mut self) {
        if self.round.is_over() || !self.round.has_open_cells() || self.notes.is_thinking() {
            return self.hint();
        }
        self.round.assist();
        let (position, near) = (self.round.position().clone(), self.round.start);
        self.notes.think(move || advice::efficient_hint(&position, near));
    }

    pub fn review(&mut self) {
        match self.round.replay() {
            Some(replay) => self.notes.review(replay),
            None => self.notes.say(self.round.why_no_replay()),
        }
    }

    pub fn export(&mut self) {
        let receipt = self.keep(|keeper, round| keeper.export(round));
        self.notes.say(receipt.as_deref().unwrap_or("With --no-records, nothing is written."));
    }

    /// Without the focus the clock stops. The board stays in sight, for `analyze --window` and for screenshots.
    pub fn set_focused(&mut self, focused: bool) {
        self.is_paused = !focused && self.round.is_underway();
        self.round.set_paused(!focused, Instant::now());
    }

    pub fn undo_loss(&mut self) {
        if self.game().status() == Status::Lost {
            self.round.undo();
            self.round.set_paused(false, Instant::now());
            self.notes.clear();
        }
    }

    pub fn show_records(&mut self) {
        let mut records: Records = self.keep(|keeper, _| keeper.records()).unwrap_or_default();
        self.notes.list(records.of(self.round.deal.category()));
    }

    pub fn point_at(&mut self, target: Option<Target>) {
        self.pointer = target;
    }

    pub fn button_down(&mut self, button: MouseButton) -> anyhow::Result<()> {
        self.right_down |= button == MouseButton::Right;
        match (button, self.gesture, self.pointer) {
            (MouseButton::Left, Gesture::Nothing, _) if !self.right_down => self.gesture = Gesture::Click,
            (MouseButton::Right, Gesture::Nothing, Some(Target::Cell(cell))) => {
                self.round.marks(cell, self.question_marks).into_iter().try_for_each(|mark| self.play(mark))?;
            }
            (MouseButton::Left | MouseButton::Middle, ..) | (MouseButton::Right, Gesture::Click, _) => {
                self.gesture = Gesture::Chord;
            }
            _ => {}
        }
        Ok(())
    }

    pub fn button_up(&mut self, button: MouseButton) -> anyhow::Result<()> {
        self.right_down &= button != MouseButton::Right;
        let press = self.press();
        self.gesture = Gesture::Nothing;
        match press {
            Some(Press::On(Target::Face)) => self.new_game()?,
            Some(Press::On(Target::Level(level))) => self.choose(level)?,
            Some(Press::On(Target::Cell(cell))) => self.play(self.round.click(cell))?,
            Some(Press::Around(cell)) => self.play(Move::Chord(cell))?,
            None => {}
        }
        Ok(())
    }

    fn play(&mut self, action: Move) -> anyhow::Result<()> {
        self.is_paused = false;
        if !self.round.play(action, Instant::now())? {
            return Ok(());
        }
        self.notes.clear();
        crate::output::warn(self.round.warning());
        if self.round.is_over() {
            let place = self.keep(Keeper::record).flatten();
            self.victory = self.round.victory(place);
            if self.notes.text().is_some() {
                self.hint();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use MouseButton::{Left, Middle, Right};
    use minefinder_board::{Cell, Layout, Rules, Size};
    use minefinder_play::Deal;
    use minefinder_play::advice::Mark;
    use minefinder_store::Store;

    use super::*;

    /// A 3x2 board with its one mine at the top left.
    fn table() -> Table {
        let layout = Layout::new(Size::new(3, 2).unwrap(), [Cell::new(0, 0)]).unwrap();
        Table::new(Round::loaded(deal("3x2x1"), layout, None), None)
    }

    fn deal(level: &str) -> Deal {
        Deal { level: level.parse().unwrap(), rules: Rules::Modern, no_guess: false, seed: Some(5) }
    }

    fn click(table: &mut Table, buttons: &[MouseButton], x: u16, y: u16) -> String {
        table.point_at(Some(Target::Cell(Cell::new(x, y))));
        buttons.iter().for_each(|&button| table.button_down(button).unwrap());
        buttons.iter().for_each(|&button| table.button_up(button).unwrap());
        table.game().position().tiles().iter().map(|tile| tile.symbol()).collect()
    }

    #[test]
    fn every_usual_way_to_chord_works() {
        for buttons in [&[Left][..], &[Middle], &[Left, Right], &[Right, Left]] {
            let mut table = table();
            assert_eq!(click(&mut table, &[Left], 1, 1), "HHHH1H");
            assert_eq!(click(&mut table, &[Right], 0, 0), "FHHH1H");
            assert_eq!(click(&mut table, buttons, 1, 1), "F10110", "{buttons:?}");
            assert_eq!((table.game().status(), table.next_tick()), (Status::Won, None));
        }
    }

    #[test]
    fn a_press_dragged_off_the_board_opens_nothing() {
        let mut table = table();
        table.point_at(Some(Target::Cell(Cell::new(0, 0))));
        table.button_down(Left).unwrap();
        table.point_at(None);
        table.button_up(Left).unwrap();
        assert_eq!((table.game().status(), table.next_tick()), (Status::Playing, None));
    }

    #[test]
    fn the_clock_stops_without_the_focus() {
        let mut table = table();
        click(&mut table, &[Left], 1, 1);
        table.set_focused(false);
        assert_eq!((table.next_tick(), table.title().as_str()), (None, "MineFinder: paused"));
        table.set_focused(true);
        assert!(table.next_tick().is_some());
    }

    #[test]
    fn question_marks_come_only_when_asked_for() {
        let mut table = table();
        click(&mut table, &[Right], 0, 0);
        assert_eq!(click(&mut table, &[Right], 0, 0), "HHHHHH");
        table.toggle_question_marks();
        click(&mut table, &[Right], 0, 0);
        assert_eq!(click(&mut table, &[Right], 0, 0), "?HHHHH");
    }

    #[test]
    fn a_click_on_a_flag_does_not_spend_the_safe_first_click() {
        let mut table = Table::new(Round::new(deal("2x1x1"), 0), None);
        click(&mut table, &[Right], 0, 0);
        click(&mut table, &[Left], 0, 0);
        assert_eq!(click(&mut table, &[Left], 1, 0), "F1");
    }

    #[test]
    fn a_fair_win_sets_a_record_and_one_by_hints_does_not() {
        let folder = tempfile::tempdir().unwrap();
        let round = Round::new(Deal { no_guess: true, ..deal("beginner") }, 0);
        let mut table = Table::new(round, Some(Keeper::new(Store::at(folder.path()))));
        click(&mut table, &[Left], 4, 4);
        let layout = table.game().layout().unwrap().clone();
        for cell in layout.size().cells().filter(|&cell| !layout.is_mine(cell)) {
            click(&mut table, &[Left], cell.x, cell.y);
        }
        assert!(table.title().contains("A new best time!") && table.notes.text().is_none());

        table.new_game().unwrap();
        click(&mut table, &[Left], 4, 4);
        for _ in 0..500 {
            table.hint();
            while table.notes.is_thinking() {
                std::thread::sleep(Duration::from_millis(1));
                table.notes.update();
            }
            if let Some(&(cell, _)) = table.notes.advice().marks.iter().find(|(_, mark)| *mark == Mark::Safe) {
                click(&mut table, &[Left], cell.x, cell.y);
            }
        }
        assert!(table.notes.text().unwrap().ends_with("Assisted, so no record."));
        table.show_records();
        assert!(table.notes.text().unwrap().contains("Played 1, won 1"));
    }
}
