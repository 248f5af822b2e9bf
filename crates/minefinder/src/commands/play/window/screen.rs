//! The window itself: its size, and the game scaled and centred in it.

use std::num::NonZeroU32;
use std::rc::Rc;

use anyhow::{Context, anyhow, ensure};
use minefinder_board::Size;
use minefinder_paint::{BACKGROUND, Scene, Target};
use minefinder_pixels::{Image, Point};
use softbuffer::Surface;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::monitor::MonitorHandle;
use winit::window::Window;

use super::annotate;
use super::table::Table;

/// Screen height left for a title bar and a task bar.
const SPARE_HEIGHT: i32 = 80;

pub struct Screen {
    window: Rc<Window>,
    surface: Surface<Rc<Window>, Rc<Window>>,
    board: Size,
    scene: Scene,
    /// The scene's top left in the window.
    corner: Point,
    frame: Image,
    /// The height kept for the notes. It only grows while they are open, so that the board stays put.
    notes_height: i32,
    /// The height of the window when they were opened.
    bare_height: i32,
    title: String,
}

impl Screen {
    pub fn open(events: &ActiveEventLoop, board: Size) -> anyhow::Result<Self> {
        let monitor = events.primary_monitor().or_else(|| events.available_monitors().next());
        let scene = comfortable_scene(board, monitor)?;
        let attributes = Window::default_attributes().with_title("MineFinder").with_inner_size(window_size(&scene));
        #[cfg(all(unix, not(target_os = "macos")))]
        let attributes =
            winit::platform::x11::WindowAttributesExtX11::with_name(attributes, "minefinder", "minefinder");
        #[cfg(windows)]
        let attributes =
            winit::platform::windows::WindowAttributesExtWindows::with_class_name(attributes, "minefinder");
        let window = Rc::new(events.create_window(attributes).context("cannot open a window")?);
        let context = softbuffer::Context::new(window.clone()).map_err(cannot_draw)?;
        let surface = Surface::new(&context, window.clone()).map_err(cannot_draw)?;
        let (corner, frame, title) = (Point::new(0, 0), Image::new(0, 0, 0), window.title());
        let mut screen = Self { window, surface, board, scene, corner, frame, notes_height: 0, bare_height: 0, title };
        screen.fit();
        Ok(screen)
    }

    /// Resizes the window if the board has another size than before.
    pub fn follow(&mut self, board: Size) -> anyhow::Result<()> {
        if board != self.board {
            let size = window_size(&comfortable_scene(board, self.window.current_monitor())?);
            (self.board, self.bare_height) = (board, size.height);
            // A window manager may refuse; `fit` works with whatever size there is.
            let _ = self.window.request_inner_size(PhysicalSize::new(size.width, size.height + self.notes_height));
            self.fit();
        }
        Ok(())
    }

    /// Scales and centres the game in the window as it now is.
    pub fn fit(&mut self) {
        let mut room = self.window.inner_size().cast::<i32>();
        room.height -= self.notes_height;
        self.window.set_min_inner_size(Some(window_size(&Scene::new(self.board, 1))));
        self.scene = Scene::new(self.board, Scene::largest_scale(self.board, room.width, room.height));
        let used = self.scene.bounds();
        self.corner = Point::new((room.width - used.width).max(0) / 2, (room.height - used.height).max(0) / 2);
    }

    pub fn target_at(&self, at: PhysicalPosition<f64>) -> Option<Target> {
        self.scene.target_at(Point::new(at.x.floor() as i32 - self.corner.x, at.y.floor() as i32 - self.corner.y))
    }

    pub fn request_redraw(&self) {
        self.window.request_redraw();
    }

    pub fn draw(&mut self, table: &Table) -> anyhow::Result<()> {
        let room = self.window.inner_size();
        // A minimised window has no size.
        let (Some(width), Some(height)) = (NonZeroU32::new(room.width), NonZeroU32::new(room.height)) else {
            return Ok(());
        };
        let scaling = self.window.scale_factor() as f32;
        let sheet = |text| annotate::sheet(text, room.width as usize, self.notes_height as usize, scaling);
        let sheet = table.notes.text().map_or(Image::new(0, 0, 0), sheet);
        self.make_room_for_notes(sheet.height() as i32);
        if self.title != table.title() {
            self.title = table.title();
            self.window.set_title(&self.title);
        }
        self.scene.draw(&mut self.frame, table.game(), table.seconds(), table.press());
        annotate::mark(&mut self.frame, &self.scene, table.notes.advice());
        self.surface.resize(width, height).map_err(cannot_draw)?;
        let mut buffer = self.surface.buffer_mut().map_err(cannot_draw)?;
        buffer.fill(BACKGROUND);
        let rows = buffer.chunks_exact_mut(room.width as usize).skip(self.corner.y as usize);
        for (row, drawn) in rows.zip(self.frame.rows(self.frame.bounds())) {
            row.iter_mut().skip(self.corner.x as usize).zip(drawn).for_each(|(pixel, colour)| *pixel = *colour);
        }
        buffer.iter_mut().rev().zip(sheet.pixels().iter().rev()).for_each(|(pixel, colour)| *pixel = *colour);
        buffer.present().map_err(cannot_draw)
    }

    fn make_room_for_notes(&mut self, height: i32) {
        if height != self.notes_height {
            let room = self.window.inner_size().cast::<i32>();
            // A resize takes a while, so the size that the window has now may not yet include the notes.
            if std::mem::replace(&mut self.notes_height, height) == 0 {
                self.bare_height = room.height;
            }
            let _ = self.window.request_inner_size(PhysicalSize::new(room.width, self.bare_height + height));
            self.fit();
            self.window.request_redraw();
        }
    }
}

/// Cells of 32 pixels at the monitor's scaling, or smaller ones if those would not fit on it.
fn comfortable_scene(board: Size, monitor: Option<MonitorHandle>) -> anyhow::Result<Scene> {
    let Some(monitor) = monitor.filter(|monitor| monitor.size().width > 1) else { return Ok(Scene::new(board, 2)) };
    let PhysicalSize { width, height } = monitor.size().cast::<i32>();
    ensure!(
        Scene::largest_scale(board, width, height) > 0,
        "a {board} board does not fit on a {width}x{height} screen; without --window, the terminal game scrolls"
    );
    let largest = Scene::largest_scale(board, width, height - SPARE_HEIGHT);
    Ok(Scene::new(board, largest.min((2.0 * monitor.scale_factor()).round() as i32)))
}

fn window_size(scene: &Scene) -> PhysicalSize<i32> {
    PhysicalSize::new(scene.bounds().width, scene.bounds().height)
}

fn cannot_draw(error: softbuffer::SoftBufferError) -> anyhow::Error {
    anyhow!("cannot draw in the window: {error}")
}
