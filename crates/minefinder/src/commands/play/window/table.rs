//! The window game's state: mouse buttons become moves. It knows nothing of windows or pixels.

use std::time::{Duration, Instant};

use minefinder_board::{Cell, Game, Layout, Level, Move, Rules, Status, Tile};
use minefinder_paint::{Press, Target};
use winit::event::MouseButton;

/// Lays the mines of a level, given the first click.
pub type Deal = Box<dyn FnMut(Level, Cell) -> anyhow::Result<Layout>>;

/// Where the games come from.
pub enum Boards {
    /// A new board each game, starting at this level.
    Dealt(Level, Deal),
    /// One board again and again, with the cell that starts open if it has one.
    Fixed(Layout, Option<Cell>),
}

/// What the buttons that are down will do when one comes up.
#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Nothing,
    Click,
    Chord,
}

pub struct Table {
    boards: Boards,
    game: Game,
    started: Option<Instant>,
    final_time: Option<Duration>,
    question_marks: bool,
    pointer: Option<Target>,
    gesture: Gesture,
    right_down: bool,
}

impl Table {
    pub fn new(boards: Boards) -> Self {
        Self {
            game: fresh_game(&boards),
            boards,
            started: None,
            final_time: None,
            question_marks: false,
            pointer: None,
            gesture: Gesture::Nothing,
            right_down: false,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn seconds(&self) -> u32 {
        self.final_time.or(self.started.map(|start| start.elapsed())).unwrap_or_default().as_secs() as u32
    }

    /// When the clock next changes, if it is running.
    pub fn next_tick(&self) -> Option<Instant> {
        let start = self.started.filter(|_| self.final_time.is_none())?;
        Some(start + Duration::from_secs(u64::from(self.seconds()) + 1))
    }

    pub fn press(&self) -> Option<Press> {
        match (self.gesture, self.pointer?) {
            (Gesture::Click, target) => Some(Press::On(target)),
            (Gesture::Chord, Target::Cell(cell)) => Some(Press::Around(cell)),
            _ => None,
        }
    }

    pub fn restart(&mut self) {
        self.game = fresh_game(&self.boards);
        (self.started, self.final_time) = (None, None);
    }

    /// Starts a game at `level`; a fixed board keeps its own.
    pub fn choose(&mut self, level: Level) {
        if let Boards::Dealt(current, _) = &mut self.boards {
            *current = level;
            self.restart();
        }
    }

    pub fn toggle_question_marks(&mut self) {
        self.question_marks = !self.question_marks;
    }

    pub fn point_at(&mut self, target: Option<Target>) {
        self.pointer = target;
    }

    pub fn button_down(&mut self, button: MouseButton) -> anyhow::Result<()> {
        self.right_down |= button == MouseButton::Right;
        match (button, self.gesture, self.pointer) {
            (MouseButton::Left, Gesture::Nothing, _) if !self.right_down => self.gesture = Gesture::Click,
            (MouseButton::Right, Gesture::Nothing, Some(Target::Cell(cell))) => {
                if let Some(tile) = self.game.position().get(cell) {
                    self.play(Move::next_mark(cell, tile, self.question_marks))?;
                }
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
            Some(Press::On(Target::Face)) => self.restart(),
            Some(Press::On(Target::Level(level))) => self.choose(level),
            Some(Press::On(Target::Cell(cell))) if self.game.position().get(cell).is_some_and(Tile::is_closed) => {
                self.play(Move::Open(cell))?;
            }
            Some(Press::On(Target::Cell(cell)) | Press::Around(cell)) => self.play(Move::Chord(cell))?,
            None => {}
        }
        Ok(())
    }

    fn play(&mut self, action: Move) -> anyhow::Result<()> {
        if let (Move::Open(cell), Boards::Dealt(level, deal)) = (action, &mut self.boards)
            && self.game.layout().is_none()
            && self.game.position()[cell] != Tile::Flag
        {
            self.game.deal(deal(*level, cell)?);
        }
        if self.game.play(action) && matches!(action, Move::Open(_) | Move::Chord(_)) {
            let start = *self.started.get_or_insert_with(Instant::now);
            if self.game.status() != Status::Playing {
                self.final_time = Some(start.elapsed());
            }
        }
        Ok(())
    }
}

fn fresh_game(boards: &Boards) -> Game {
    match boards {
        // The rules and seed go unused: `Table::play` deals before the first cell opens.
        Boards::Dealt(level, _) => Game::new(*level, Rules::Classic, 0),
        Boards::Fixed(layout, start) => {
            let mut game = Game::from_layout(layout.clone());
            if let Some(cell) = *start {
                game.play(Move::Open(cell));
            }
            game
        }
    }
}

#[cfg(test)]
mod tests {
    use MouseButton::{Left, Middle, Right};
    use minefinder_board::Size;

    use super::*;

    /// A 3x2 board with its one mine at the top left.
    fn table() -> Table {
        Table::new(Boards::Fixed(Layout::new(Size::new(3, 2).unwrap(), [Cell::new(0, 0)]).unwrap(), None))
    }

    fn click(table: &mut Table, buttons: &[MouseButton], x: u16, y: u16) -> String {
        table.point_at(Some(Target::Cell(Cell::new(x, y))));
        buttons.iter().for_each(|&button| table.button_down(button).unwrap());
        buttons.iter().for_each(|&button| table.button_up(button).unwrap());
        table.game.position().tiles().iter().map(|tile| tile.symbol()).collect()
    }

    #[test]
    fn every_usual_way_to_chord_works() {
        for buttons in [&[Left][..], &[Middle], &[Left, Right], &[Right, Left]] {
            let mut table = table();
            assert_eq!(click(&mut table, &[Left], 1, 1), "HHHH1H");
            assert_eq!(click(&mut table, &[Right], 0, 0), "FHHH1H");
            assert_eq!(click(&mut table, buttons, 1, 1), "F10110", "{buttons:?}");
            assert_eq!((table.game.status(), table.next_tick()), (Status::Won, None));
        }
    }

    #[test]
    fn a_press_dragged_off_the_board_opens_nothing() {
        let mut table = table();
        table.point_at(Some(Target::Cell(Cell::new(0, 0))));
        table.button_down(Left).unwrap();
        table.point_at(None);
        table.button_up(Left).unwrap();
        assert_eq!((table.game.status(), table.next_tick()), (Status::Playing, None));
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
        let deal = |level: Level, first| Layout::new(level.size(), level.size().cells().filter(|&cell| cell != first));
        let mut table = Table::new(Boards::Dealt("2x1x1".parse().unwrap(), Box::new(move |l, c| Ok(deal(l, c)?))));
        click(&mut table, &[Right], 0, 0);
        click(&mut table, &[Left], 0, 0);
        assert_eq!(click(&mut table, &[Left], 1, 0), "F1");
    }
}
