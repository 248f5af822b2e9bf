//! Runs a screen without a terminal or a clock.

use std::path::Path;
use std::time::{Duration, Instant};

use crossterm::event::{KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

use crate::Theme;
use crate::screen::{Input, Program};

pub const PLAIN: Theme = Theme { unicode: false, colour: false };
pub const RICH: Theme = Theme { unicode: true, colour: true };

pub struct Rig<P> {
    pub program: P,
    pub now: Instant,
    pub buffer: Buffer,
}

impl<P: Program> Rig<P> {
    pub fn new(program: P, width: u16, height: u16) -> Self {
        let mut rig = Self { program, now: Instant::now(), buffer: Buffer::default() };
        rig.resize(width, height);
        rig
    }

    pub fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.buffer = Buffer::empty(Rect::new(0, 0, width, height));
        self.pass(Duration::ZERO)
    }

    pub fn pass(&mut self, time: Duration) -> &mut Self {
        self.now += time;
        self.program.update(self.now);
        self.buffer.reset();
        self.program.draw(&mut self.buffer, self.now);
        self
    }

    /// Lets other threads work until the screen shows `text`.
    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        let deadline = Instant::now() + Duration::from_secs(120);
        while !self.text().contains(text) {
            assert!(Instant::now() < deadline, "no {text:?} in\n{}", self.text());
            std::thread::sleep(Duration::from_micros(200));
            self.pass(Duration::ZERO);
        }
        self
    }

    pub fn input(&mut self, input: Input) -> &mut Self {
        self.program.input(input, self.now);
        self.pass(Duration::ZERO)
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        keys.chars().fold(self, |rig, key| {
            rig.input(Input::Key(match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\u{1b}' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            }))
        })
    }

    pub fn mouse(&mut self, kind: MouseEventKind, (column, row): (u16, u16)) -> &mut Self {
        self.input(Input::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
    }

    pub fn click(&mut self, button: MouseButton, place: (u16, u16)) -> &mut Self {
        self.mouse(MouseEventKind::Down(button), place).mouse(MouseEventKind::Up(button), place)
    }

    pub fn click_on(&mut self, text: &str) -> &mut Self {
        self.click(MouseButton::Left, self.find(text))
    }

    /// The column and row at which `text` first shows.
    pub fn find(&self, text: &str) -> (u16, u16) {
        let screen = self.text();
        let in_row = |(row, line): (u16, &str)| Some((line[..line.find(text)?].chars().count() as u16, row));
        (0..).zip(screen.lines()).find_map(in_row).unwrap_or_else(|| panic!("no {text:?} in\n{screen}"))
    }

    pub fn text(&self) -> String {
        let row = |row: Rect| row.positions().map(|place| self.buffer[place].symbol()).collect::<String>();
        self.buffer.area.rows().map(|line| row(line).trim_end().to_owned() + "\n").collect()
    }

    pub fn draw_at_every_size(&mut self) {
        let Rect { width, height, .. } = self.buffer.area;
        for columns in (1..26).chain([31, 32, 33, 63, 80, 200]) {
            for rows in (1..13).chain([15, 16, 23, 24, 60]) {
                self.resize(columns, rows);
            }
        }
        self.resize(width, height);
    }
}

/// Compares a screen with `snapshots/NAME.txt`, or writes that file if `UPDATE_SNAPSHOTS` is set.
pub fn assert_snapshot(name: &str, screen: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("snapshots/{name}.txt"));
    if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
        std::fs::write(&path, screen).unwrap();
    }
    let expected = std::fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
    assert!(screen == expected, "{name} was\n{expected}\nbut is now\n{screen}\nSet UPDATE_SNAPSHOTS=1 to accept that.");
}
