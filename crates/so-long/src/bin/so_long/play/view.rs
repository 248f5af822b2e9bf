//! Draws a session: the score above, the map, and the keys below.

use std::time::{Duration, Instant};

use so_long::{Cell, Map, State};

use super::session::{Command, STRIDE, Scene, Session};
use crate::art::{Canvas, Look, Point, Tileset, font};

/// Sizes are in pixels at a display scale of 1.
const TILE: i32 = 32;
const TOP_BAR: i32 = 36;
const BOTTOM_BAR: i32 = 28;
const NARROWEST: i32 = 13 * TILE;

/// The time between frames of what moves by itself.
pub const BEAT: Duration = Duration::from_millis(250);
const SPARKLE: Duration = Duration::from_millis(360);

const NIGHT: u32 = 0x14_18_2b;
const BAR: u32 = 0x1f_26_42;
const DIM: u32 = 0x8f_a6_c4;
const WHITE: u32 = 0xff_ff_ff;
const GOLD: u32 = 0xff_d2_4a;
const GREEN: u32 = 0x6c_e0_78;
const RED: u32 = 0xff_70_78;

/// The window that shows all of `map`, and the smallest that is of use.
pub fn window_sizes(map: &Map) -> [Point; 2] {
    let size = |columns: usize, rows: usize| {
        ((columns as i32 * TILE).max(NARROWEST), rows as i32 * TILE + TOP_BAR + BOTTOM_BAR)
    };
    [size(map.width(), map.height()), size(0, 3)]
}

/// Whether something on screen is between two cells or otherwise needs every frame.
pub fn is_moving(session: &Session, now: Instant) -> bool {
    session.is_showing_route() || now < session.scene().changed + SPARKLE + STRIDE
}

pub struct View {
    art: Tileset,
    tiles: Tileset,
    icons: Tileset,
    opened: Instant,
}

impl View {
    pub fn new(art: Tileset) -> View {
        View { tiles: art.scaled(TILE), icons: art.scaled(TILE), art, opened: Instant::now() }
    }

    pub fn draw(&mut self, canvas: &mut Canvas, session: &Session, scale: f64, now: Instant) {
        let scaled = |pixels: i32| ((f64::from(pixels) * scale).round() as i32).max(1);
        let (width, height) = canvas.size();
        let (top, bottom) = (scaled(TOP_BAR), height - scaled(BOTTOM_BAR));
        // Tiles grow by halves when the whole map still fits.
        let fitting = (width / session.start.width() as i32).min((bottom - top) / session.start.height() as i32);
        let half = scaled(TILE / 2);
        let size = (fitting / half).clamp(2, 8) * half;
        for (tiles, size) in [(&mut self.tiles, size), (&mut self.icons, 2 * half)] {
            if tiles.size() != size {
                *tiles = self.art.scaled(size);
            }
        }
        let dot = (2.0 * scale + 0.25).max(1.0) as i32;
        let mut field = canvas.band(top..bottom);
        self.draw_field(&mut field, session, now);
        draw_banner(&mut field, session, dot, now);
        self.draw_score(&mut canvas.band(0..top), session, dot);
        draw_footer(&mut canvas.band(bottom..height), session, dot);
    }

    fn draw_field(&self, canvas: &mut Canvas, session: &Session, now: Instant) {
        let (tiles, size) = (&self.tiles, self.tiles.size());
        let Scene { game, facing, changed, before, collected } = session.scene();
        let (map, elapsed) = (game.map(), now - *changed);
        let beat = (now - self.opened).div_duration_f32(BEAT) as usize;
        let progress = elapsed.div_duration_f32(STRIDE).min(1.0);
        let between = |from: Cell, to: Cell| {
            let along = |from: usize, to: usize| {
                from as i32 * size + ((to as i32 - from as i32) as f32 * progress * size as f32) as i32
            };
            (along(from.x, to.x), along(from.y, to.y))
        };
        let player = between(before.0, map.player());
        let (width, height) = canvas.size();
        let origin = (
            scroll(player.0 + size / 2, map.width() as i32 * size, width),
            scroll(player.1 + size / 2, map.height() as i32 * size, height),
        );
        let on_screen = |(x, y): Point| (origin.0 + x, origin.1 + y);

        canvas.fill((0, 0), (width, height), NIGHT);
        tiles.draw_ground(canvas, map, origin);
        tiles.draw_things(canvas, map, origin, beat);
        let is_walking = progress < 1.0 && before.0 != map.player();
        if *collected && is_walking {
            canvas.draw(tiles.get(Look::Collectible, 0), on_screen(between(map.player(), map.player())));
        }
        if is_walking {
            canvas.draw(tiles.get(Look::Walking(*facing), game.moves()), on_screen(player));
        } else if game.state() != State::Won {
            let blink = usize::from(beat % 12 == 11);
            canvas.draw(tiles.get(Look::Standing(*facing), blink), on_screen(player));
        }
        for (from, to) in game.patrols_after(before.1).zip(game.patrols_after(game.moves())) {
            canvas.draw(tiles.get(Look::Patrol, beat), on_screen(between(from, to)));
        }
        if *collected && (STRIDE / 2..SPARKLE).contains(&elapsed) {
            let (x, y) = on_screen(between(map.player(), map.player()));
            draw_sparks(canvas, (x + size / 2, y + size / 2), size, elapsed.div_duration_f32(SPARKLE));
        }
        if let Some((step, _)) = session.hint() {
            let next = map.player().toward(step);
            canvas.draw(tiles.get(Look::Hint(step), 0), on_screen(between(next, next)));
        }
    }

    fn draw_score(&self, canvas: &mut Canvas, session: &Session, dot: i32) {
        let (width, height) = canvas.size();
        let (game, line) = (&session.scene().game, (height - font::HEIGHT * dot) / 2);
        canvas.fill((0, 0), (width, height), BAR);
        let par = match &session.par {
            Some(par) => format!("{}{}", par.steps.len(), if par.is_optimal() { "" } else { "?" }),
            None => "...".into(),
        };
        let is_over_par = session.par.as_ref().is_some_and(|par| game.moves() > par.steps.len());
        let moves = (&*game.moves().to_string(), if is_over_par { RED } else { WHITE });
        write_all(canvas, &[("moves ", DIM), moves, ("   par ", DIM), (&par, GOLD)], (5 * dot, line), dot);

        let (left, all) = (game.map().collectibles(), session.start.collectibles());
        let count = format!("{}/{all}", all - left);
        let start = width - font::width(&count, dot) - 4 * dot;
        font::write(canvas, &count, (start, line), dot, if left == 0 { GREEN } else { WHITE });
        let icon = self.icons.get(if left == 0 { Look::OpenExit } else { Look::Collectible }, 0);
        canvas.draw(icon, (start - self.icons.size() - 3 * dot, (height - self.icons.size()) / 2));
    }
}

/// Where the map starts along one axis: centred if it fits, or else following the player up to its edges.
fn scroll(player: i32, map: i32, window: i32) -> i32 {
    if map <= window { (window - map) / 2 } else { (window / 2 - player).clamp(window - map, 0) }
}

fn draw_sparks(canvas: &mut Canvas, (x, y): Point, tile: i32, progress: f32) {
    let (reach, size) = (tile as f32 * (0.3 + 0.5 * progress), ((1.2 - progress) * tile as f32 / 6.0) as i32);
    for spark in 0..8u8 {
        let (sine, cosine) = (f32::from(spark) * std::f32::consts::FRAC_PI_4).sin_cos();
        let corner = (x + (reach * cosine) as i32 - size / 2, y + (reach * sine) as i32 - size / 2);
        canvas.fill(corner, (size, size), if spark % 2 == 0 { GOLD } else { 0xf7_9b_2e });
    }
}

fn draw_banner(canvas: &mut Canvas, session: &Session, dot: i32, now: Instant) {
    let Scene { game, changed, .. } = &session.played;
    if session.is_showing_route() || now < *changed + 2 * STRIDE {
        return;
    }
    let (title, colour, detail) = match game.state() {
        State::Playing => return,
        State::Won => ("So long!", GOLD, verdict(session)),
        State::Caught => ("Caught!", RED, "U takes the move back".into()),
    };
    let (width, height) = canvas.size();
    let top = height / 2 - 18 * dot;
    canvas.tint((0, top), (width, 36 * dot), NIGHT, 225);
    for (text, line, dot, colour) in [(title, top + 6 * dot, 2 * dot, colour), (&detail, top + 24 * dot, dot, WHITE)] {
        font::write(canvas, text, ((width - font::width(text, dot)) / 2, line), dot, colour);
    }
}

/// How a win compares with par.
pub fn verdict(session: &Session) -> String {
    let moves = session.played.game.moves();
    match &session.par {
        Some(par) if moves == par.lower_bound => format!("{moves} moves, a perfect route"),
        Some(par) if moves > par.steps.len() => format!("{moves} moves, {} over par", moves - par.steps.len()),
        _ => format!("{moves} moves"),
    }
}

fn draw_footer(canvas: &mut Canvas, session: &Session, dot: i32) {
    let (width, height) = canvas.size();
    canvas.fill((0, 0), (width, height), BAR);
    let start = (5 * dot, (height - font::HEIGHT * dot) / 2);
    let has_patrols = !session.start.patrols().is_empty();
    let notice = match (session.hint(), session.wish) {
        _ if session.is_showing_route() => "Best route. B goes back to your game".into(),
        (Some((step, left)), _) => {
            format!("{step:?}. {left} to go{}", if has_patrols { ", ignoring patrols" } else { "" })
        }
        (None, Some(Command::Hint | Command::Watch)) => "Thinking...".into(),
        _ if session.closes_at.is_some() => "Closing. R plays again, B shows the best".into(),
        _ => String::new(),
    };
    if !notice.is_empty() {
        font::write(canvas, &notice, start, dot, GREEN);
        return;
    }
    let keys = [("U", " undo   "), ("R", " restart   "), ("H", " hint   "), ("B", " best route")];
    let end =
        keys.into_iter().fold(start, |at, (key, action)| write_all(canvas, &[(key, GOLD), (action, DIM)], at, dot));
    let remark = "par ignores patrols";
    let left = width - font::width(remark, dot) - 4 * dot;
    if has_patrols && left > end.0 + 8 * dot {
        font::write(canvas, remark, (left, start.1), dot, RED);
    } else if has_patrols && session.played.game.moves() == 0 {
        canvas.fill((0, 0), (width, height), BAR);
        font::write(canvas, remark, start, dot, RED);
    }
}

fn write_all(canvas: &mut Canvas, pieces: &[(&str, u32)], start: Point, dot: i32) -> Point {
    pieces.iter().fold(start, |at, &(text, colour)| font::write(canvas, text, at, dot, colour))
}
