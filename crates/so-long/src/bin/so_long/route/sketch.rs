//! A route drawn in text, two columns to a cell.

use std::fmt::Write;

use anstyle::{AnsiColor, Style};
use so_long::{Cell, Direction, Map, Route, Tile};

const WIDEST: usize = 100;
const TALLEST: usize = 200;
/// Indexed by the sides that the route crosses: 1 up, 2 down, 4 left, 8 right.
const LINES: [char; 16] = [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

const WALL: Style = AnsiColor::BrightBlack.on_default();
const LINE: Style = AnsiColor::Cyan.on_default();
const COLLECTIBLE: Style = AnsiColor::Yellow.on_default().bold();
const END: Style = AnsiColor::Green.on_default().bold();

/// `None` if the map is too large for a terminal.
pub fn draw(map: &Map, route: &Route) -> Option<String> {
    if map.width() > WIDEST || map.height() > TALLEST {
        return None;
    }
    let mut sides = vec![vec![0; map.width()]; map.height()];
    for (from, step) in super::moves(map, route) {
        let to = from.toward(step);
        sides[from.y][from.x] |= 1 << step as usize;
        sides[to.y][to.x] |= 1 << step.opposite() as usize;
    }
    let mut text = String::new();
    for (y, row) in sides.iter().enumerate() {
        for (x, &crossed) in row.iter().enumerate() {
            let cell = Cell { x, y };
            let (style, mark) = match map.tile(cell) {
                Tile::Wall => (WALL, '█'),
                Tile::Collectible => (COLLECTIBLE, 'C'),
                Tile::Exit => (END, 'E'),
                _ if cell == map.player() => (END, 'P'),
                _ => (LINE, LINES[crossed]),
            };
            let _ = write!(text, "{style}{mark}{style:#}");
            let joins_walls =
                mark == '█' && x + 1 < map.width() && map.tile(cell.toward(Direction::Right)) == Tile::Wall;
            let _ = match crossed & 1 << Direction::Right as usize {
                0 if joins_walls => write!(text, "{WALL}█{WALL:#}"),
                0 if x + 1 == map.width() => writeln!(text),
                0 => write!(text, " "),
                _ => write!(text, "{LINE}─{LINE:#}"),
            };
        }
    }
    Some(text)
}
