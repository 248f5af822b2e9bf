//! The game in a window: events go to the table, and the screen draws it.

mod annotate;
mod notes;
mod screen;
mod table;

use anyhow::anyhow;
use minefinder_board::Level;
use minefinder_play::Round;
use minefinder_store::Keeper;
use notes::Notes;
use screen::Screen;
use table::Table;
use winit::application::ApplicationHandler;
use winit::event::{ElementState, KeyEvent, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{Key, KeyCode, NamedKey, PhysicalKey};
use winit::window::WindowId;

const LIBRARIES: &str = "a library is missing (Debian: libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)";

/// Plays until the window is closed.
pub fn run(round: Round, keeper: Option<Keeper>) -> anyhow::Result<()> {
    let events = connect()?;
    let mut app = App { table: Table::new(round, keeper), screen: None, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome
}

fn connect() -> anyhow::Result<EventLoop<()>> {
    #[cfg(all(unix, not(target_os = "macos")))]
    {
        let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
        if !is_set("WAYLAND_DISPLAY") {
            anyhow::ensure!(is_set("DISPLAY"), "cannot open a window: there is no display (DISPLAY is not set)");
            // winit panics without it.
            anyhow::ensure!(xkbcommon_dl::x11::xkbcommon_x11_option().is_some(), "cannot open a window: {LIBRARIES}");
        }
    }
    // winit's own message is a path into its source.
    EventLoop::new().map_err(|_| anyhow!("cannot open a window: the display does not answer, or {LIBRARIES}"))
}

struct App {
    table: Table,
    screen: Option<Screen>,
    outcome: anyhow::Result<()>,
}

impl App {
    fn handle(&mut self, events: &ActiveEventLoop, event: WindowEvent) -> anyhow::Result<()> {
        let (table, Some(screen)) = (&mut self.table, &mut self.screen) else { return Ok(()) };
        match event {
            WindowEvent::RedrawRequested => {
                table.notes.update();
                return screen.draw(table);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => events.exit(),
            WindowEvent::Resized(_) => screen.fit(),
            WindowEvent::Focused(focused) => table.set_focused(focused),
            WindowEvent::CursorMoved { position, .. } => {
                let before = table.press();
                table.point_at(screen.target_at(position));
                if table.press() == before {
                    return Ok(());
                }
            }
            WindowEvent::MouseInput { state: ElementState::Pressed, button, .. } => table.button_down(button)?,
            WindowEvent::MouseInput { state: ElementState::Released, button, .. } => table.button_up(button)?,
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                press_key(table, events, &event)?;
            }
            _ => return Ok(()),
        }
        screen.request_redraw();
        screen.follow(table.game().level().size())
    }

    fn stop_on_error(&mut self, events: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if outcome.is_err() {
            self.outcome = outcome;
            events.exit();
        }
    }
}

fn press_key(table: &mut Table, events: &ActiveEventLoop, key: &KeyEvent) -> anyhow::Result<()> {
    // Digits go by position, since some layouts need Shift for them.
    match (key.logical_key.as_ref(), key.physical_key) {
        (Key::Named(NamedKey::F2) | Key::Character("n"), _) => table.new_game()?,
        (Key::Named(NamedKey::Escape), _) => table.notes = Notes::default(),
        (Key::Character("r"), _) => table.restart(),
        (Key::Character("i"), _) => table.hint(),
        (Key::Character("y"), _) => table.efficient_hint(),
        (Key::Character("g"), _) => table.review(),
        (Key::Character("e"), _) => table.export(),
        (Key::Character("u"), _) => table.undo_loss(),
        (Key::Character("b"), _) => table.show_records(),
        (Key::Character("?"), _) => table.toggle_question_marks(),
        (Key::Character("q"), _) => events.exit(),
        (_, PhysicalKey::Code(KeyCode::Digit1 | KeyCode::Numpad1)) => table.choose(Level::BEGINNER)?,
        (_, PhysicalKey::Code(KeyCode::Digit2 | KeyCode::Numpad2)) => table.choose(Level::INTERMEDIATE)?,
        (_, PhysicalKey::Code(KeyCode::Digit3 | KeyCode::Numpad3)) => table.choose(Level::EXPERT)?,
        _ => {}
    }
    Ok(())
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let opened = Screen::open(events, self.table.game().level().size()).map(|screen| self.screen = Some(screen));
        self.stop_on_error(events, opened);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let outcome = self.handle(events, event);
        self.stop_on_error(events, outcome);
    }

    fn new_events(&mut self, _: &ActiveEventLoop, cause: StartCause) {
        if let (StartCause::ResumeTimeReached { .. }, Some(screen)) = (cause, &self.screen) {
            screen.request_redraw();
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        events.set_control_flow(self.table.next_tick().map_or(ControlFlow::Wait, ControlFlow::WaitUntil));
    }
}
