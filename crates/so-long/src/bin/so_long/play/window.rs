//! The window and its events.

use std::num::NonZeroU32;
use std::rc::Rc;
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow};
use so_long::{Direction, Map, State};
use softbuffer::Surface;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Icon, Window, WindowId};

use super::keys;
use super::session::{Command, Session};
use super::view::{self, View};
use crate::art::{Canvas, Look, Tileset};
use crate::output::{print, tell};

const FRAME: Duration = Duration::from_millis(16);
const LIBRARIES: &str = "a library is missing (Debian: libxkbcommon-x11-0 libxcursor1 libxi6 libx11-xcb1)";

struct App {
    session: Session,
    view: View,
    title: String,
    icon: Option<Icon>,
    surface: Option<Surface<Rc<Window>, Rc<Window>>>,
    is_hidden: bool,
    next_frame: Instant,
    failure: Option<anyhow::Error>,
}

pub fn run(map: Map, tiles: Tileset, title: String) -> anyhow::Result<()> {
    let events = connect()?;
    if !map.patrols().is_empty() {
        tell("note: par ignores the patrols");
    }
    let icon = tiles.scaled(64).get(Look::Standing(Direction::Down), 0).to_vec();
    let mut app = App {
        session: Session::new(map, Instant::now()),
        view: View::new(tiles),
        title,
        icon: Icon::from_rgba(icon, 64, 64).ok(),
        surface: None,
        is_hidden: false,
        next_frame: Instant::now(),
        failure: None,
    };
    events.run_app(&mut app).context("the connection to the display was lost")?;
    app.failure.map_or(Ok(()), Err)
}

fn connect() -> anyhow::Result<EventLoop<()>> {
    let refusal =
        |reason: &str| anyhow!("cannot open a window: {reason}\n`so_long check` and `so_long route` need none");
    #[cfg(all(unix, not(target_os = "macos")))]
    match ["WAYLAND_DISPLAY", "DISPLAY"].map(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty())) {
        [false, false] => return Err(refusal("there is no display (DISPLAY is not set)")),
        // winit panics without this library.
        [false, true] if xkbcommon_dl::x11::xkbcommon_x11_option().is_none() => return Err(refusal(LIBRARIES)),
        _ => {}
    }
    EventLoop::new().map_err(|_| refusal(&format!("the display does not answer, or {LIBRARIES}")))
}

impl App {
    fn open(&mut self, events: &ActiveEventLoop) -> anyhow::Result<()> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let screen = monitor.map(|monitor| monitor.size().to_logical::<i32>(monitor.scale_factor()));
        let screen = screen.filter(|screen| screen.width > 1).unwrap_or(LogicalSize::new(1280, 720));
        let [whole, least] = view::window_sizes(&self.session.start);
        let attributes = Window::default_attributes()
            .with_title(&self.title)
            .with_window_icon(self.icon.take())
            .with_min_inner_size(LogicalSize::new(least.0, least.1))
            .with_inner_size(LogicalSize::new(
                whole.0.min(screen.width * 9 / 10),
                whole.1.min(screen.height * 17 / 20),
            ));
        let window = Rc::new(events.create_window(attributes).context("cannot open a window")?);
        #[cfg(all(unix, not(target_os = "macos")))]
        super::focus::take_if_free(&window);
        let context = softbuffer::Context::new(Rc::clone(&window)).map_err(cannot_draw)?;
        self.surface = Some(Surface::new(&context, window).map_err(cannot_draw)?);
        Ok(())
    }

    fn draw(&mut self) -> Result<(), softbuffer::SoftBufferError> {
        let Some(surface) = &mut self.surface else { return Ok(()) };
        let (size, scale) = (surface.window().inner_size(), surface.window().scale_factor());
        // A minimised window has no size on Windows.
        let (Some(width), Some(height)) = (NonZeroU32::new(size.width), NonZeroU32::new(size.height)) else {
            return Ok(());
        };
        surface.resize(width, height)?;
        let mut buffer = surface.buffer_mut()?;
        self.view.draw(&mut Canvas::new(&mut buffer, size.width as usize), &self.session, scale, Instant::now());
        buffer.present()
    }

    fn obey(&mut self, command: Command) -> anyhow::Result<()> {
        self.next_frame = Instant::now();
        if self.session.apply(command, Instant::now()) {
            let game = &self.session.played.game;
            print(&format!("{}\n", game.moves()))?;
            match game.state() {
                State::Playing => {}
                State::Won => tell(&format!("You won in {}.", view::verdict(&self.session))),
                State::Caught => tell("A patrol caught you."),
            }
        }
        Ok(())
    }

    fn stop_on_failure(&mut self, events: &ActiveEventLoop, outcome: anyhow::Result<()>) {
        if let Err(error) = outcome {
            self.failure.get_or_insert(error);
            events.exit();
        }
    }
}

fn cannot_draw(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let outcome = self.open(events);
        self.stop_on_failure(events, outcome);
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let command = match event {
            _ if events.exiting() => None,
            WindowEvent::CloseRequested | WindowEvent::Destroyed => Some(Command::Quit),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } if event.state.is_pressed() => {
                keys::command(event.physical_key, &event.logical_key)
                    .filter(|&command| !event.repeat || command != Command::Watch)
            }
            WindowEvent::Occluded(is_hidden) => {
                self.is_hidden = is_hidden;
                None
            }
            WindowEvent::RedrawRequested => {
                let outcome = self.draw().map_err(cannot_draw);
                return self.stop_on_failure(events, outcome);
            }
            _ => None,
        };
        match command {
            Some(Command::Quit) => events.exit(),
            Some(command) => {
                let outcome = self.obey(command);
                self.stop_on_failure(events, outcome);
            }
            None => {}
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        let now = Instant::now();
        if self.session.closes_at.is_some_and(|time| now >= time) {
            return events.exit();
        }
        if now >= self.next_frame {
            self.session.tick(now);
            self.next_frame = now + if view::is_moving(&self.session, now) { FRAME } else { view::BEAT / 2 };
            if let Some(surface) = self.surface.as_ref().filter(|_| !self.is_hidden) {
                surface.window().request_redraw();
            }
        }
        events.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
