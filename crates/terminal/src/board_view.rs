//! Draws a board, two columns to a cell, scrolling if it does not fit.

use minefinder_analysis::words::short_percent;
use minefinder_board::{Cell, Position, Side, Sides, Size, Tile};
use ratatui::buffer::Buffer;
use ratatui::layout::{self, Rect};
use ratatui::style::{Color, Modifier, Style};

use crate::theme::{Theme, ink};

/// A terminal's characters are about twice as tall as wide.
const CELL_WIDTH: u16 = 2;
/// How many cells beyond the cursor stay in view.
const LOOK_AHEAD: u16 = 2;

const DIGITS: [u8; 9] = [ink::BLACK, 21, ink::GREEN, ink::LED, 18, 88, 30, ink::BLACK, 242];
/// Neighbouring cells alternate between two shades, in place of grid lines.
const OPEN: [u8; 2] = [255, 254];
const CLOSED: [u8; 2] = [250, 248];
const CLOSED_DOT: u8 = 244;
const MINE: u8 = 217;
const SAFE: u8 = 84;
const CLUE: u8 = 117;
/// The backgrounds of odds below each bound.
const HEAT: [(f32, u8); 6] = [(0.1, 157), (0.2, 193), (0.3, 229), (0.45, 223), (0.7, 216), (1.0, 210)];

/// What is pointed out about a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mark {
    Safe,
    Mined,
    /// A mine too, drawn quietly for where there are many.
    Noted,
    /// A number that a reason cites.
    Clue,
    /// The chance of a mine, short of certainty.
    Odds(f32),
    Exploded,
}

/// The part of a board that is on screen.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Viewport {
    /// The top left cell shown.
    origin: Cell,
    /// Where the cells were last placed.
    area: Rect,
}

impl Viewport {
    /// The columns and rows that a whole board takes.
    pub fn room_for(size: Size) -> (u16, u16) {
        (size.width() as u16 * CELL_WIDTH, size.height() as u16)
    }

    /// Puts the cells in `area`, which is no larger than the board, and scrolls to `follow`.
    pub fn place(&mut self, area: Rect, size: Size, follow: Option<Cell>) {
        self.area = Rect { width: area.width / CELL_WIDTH * CELL_WIDTH, ..area };
        let scroll = |origin: u16, shown: u16, all: usize, target: Option<u16>| {
            let margin = LOOK_AHEAD.min(shown.saturating_sub(1) / 2);
            let origin = match target {
                // After a jump, the middle shows the most of the new surroundings.
                Some(at) if at + 1 < origin || at > origin + shown => at.saturating_sub(shown / 2),
                Some(at) => origin.max((at + margin + 1).saturating_sub(shown)).min(at.saturating_sub(margin)),
                None => origin,
            };
            origin.min((all as u16).saturating_sub(shown))
        };
        self.origin.x = scroll(self.origin.x, self.columns(), size.width(), follow.map(|cell| cell.x));
        self.origin.y = scroll(self.origin.y, area.height, size.height(), follow.map(|cell| cell.y));
    }

    pub fn columns(&self) -> u16 {
        self.area.width / CELL_WIDTH
    }

    pub fn rows(&self) -> u16 {
        self.area.height
    }

    /// Scrolls by whole cells, as far as the board goes.
    pub fn scroll(&mut self, size: Size, dx: i16, dy: i16) {
        self.origin = Cell::new(self.origin.x.saturating_add_signed(dx), self.origin.y.saturating_add_signed(dy));
        self.place(self.area, size, None);
    }

    /// The cell in view that is nearest to `cell`, or `cell` if none is in view.
    pub fn nearest_in_view(&self, cell: Cell) -> Cell {
        if self.area.is_empty() {
            return cell;
        }
        let clamp = |at: u16, origin: u16, shown: u16| at.clamp(origin, origin + shown - 1);
        Cell::new(clamp(cell.x, self.origin.x, self.columns()), clamp(cell.y, self.origin.y, self.rows()))
    }

    /// The cell under a place on the screen.
    pub fn cell_at(&self, column: u16, row: u16) -> Option<Cell> {
        let Self { origin, area } = *self;
        let inside = area.contains(layout::Position::new(column, row));
        inside.then(|| Cell::new(origin.x + (column - area.x) / CELL_WIDTH, origin.y + row - area.y))
    }

    /// The sides on which the board goes on.
    pub fn cut_sides(&self, size: Size) -> Sides {
        let Cell { x, y } = self.origin;
        Sides::matching(|side| match side {
            Side::Left => x > 0,
            Side::Top => y > 0,
            Side::Right => usize::from(x + self.columns()) < size.width(),
            Side::Bottom => usize::from(y + self.rows()) < size.height(),
        })
    }

    /// Numbers the rows in the `side` columns to the left of the cells, and every other column in the row below.
    pub fn draw_rulers(&self, buffer: &mut Buffer, theme: Theme, side: u16) {
        let (area, style) = (self.area, theme.text(OPEN[0]));
        if area.is_empty() {
            return;
        }
        // Without colours, only a gap tells a row's number from the first cell's.
        let left = area.x.saturating_sub(if theme.colour { 2 } else { 3 });
        for (y, row) in (area.top()..area.bottom()).zip(self.origin.y..).filter(|_| side >= 2) {
            buffer.set_string(left, y, format!("{:2}", row % 100), style);
        }
        for (x, column) in (area.left()..area.right()).step_by(CELL_WIDTH.into()).zip(self.origin.x..).step_by(2) {
            buffer.set_string(x, area.bottom(), column.to_string(), style);
        }
    }

    /// Writes a letter beside the sign of each of these cells.
    pub fn draw_letters(&self, buffer: &mut Buffer, letters: impl Iterator<Item = (Cell, char)>) {
        for (cell, letter) in letters.filter(|&(cell, _)| !self.area.is_empty() && self.nearest_in_view(cell) == cell) {
            let (x, y) = ((cell.x - self.origin.x) * CELL_WIDTH + 1, cell.y - self.origin.y);
            let place = &mut buffer[(self.area.x + x, self.area.y + y)];
            place.set_char(letter).set_style(Modifier::BOLD);
            if place.fg == Color::Indexed(CLOSED_DOT) {
                place.set_fg(Color::Indexed(ink::BLACK));
            }
        }
    }

    pub fn draw(
        &self,
        buffer: &mut Buffer,
        theme: Theme,
        position: &Position,
        cursor: Option<Cell>,
        mark: impl Fn(Cell) -> Option<Mark>,
    ) {
        for y in self.area.top()..self.area.bottom() {
            for x in (self.area.left()..self.area.right()).step_by(CELL_WIDTH.into()) {
                let Some(cell) = self.cell_at(x, y) else { continue };
                // The shades belong to the screen, or each step of scrolling would flash and rewrite every cell.
                let shade = usize::from((x - self.area.x) / CELL_WIDTH + y - self.area.y) % 2;
                let (mut text, style) = look(theme, position[cell], mark(cell), shade);
                let mut styles = [style; 2];
                if cursor == Some(cell) {
                    text[1] = if text[1] == ' ' { theme.glyphs().cursor } else { text[1] };
                    styles[1] = style.patch(theme.selected());
                    // What the solver says of the cell stays in sight beside the cursor.
                    if !(theme.colour && matches!(mark(cell), Some(Mark::Safe | Mark::Mined | Mark::Exploded))) {
                        styles[0] = style.patch(Style { fg: None, ..theme.selected() });
                    }
                }
                buffer[(x, y)].set_char(text[0]).set_style(styles[0]);
                buffer[(x + 1, y)].set_char(text[1]).set_style(styles[1]);
            }
        }
    }
}

fn look(theme: Theme, tile: Tile, mark: Option<Mark>, shade: usize) -> ([char; 2], Style) {
    let glyphs = theme.glyphs();
    let (glyph, ink, paper) = match tile {
        Tile::Open(0) => (' ', ink::BLACK, OPEN[shade]),
        Tile::Open(number) => (tile.symbol(), DIGITS[usize::from(number)], OPEN[shade]),
        Tile::Hidden => (glyphs.hidden, CLOSED_DOT, CLOSED[shade]),
        Tile::Flag => (glyphs.flag, ink::RED, CLOSED[shade]),
        Tile::Question => ('?', ink::BLACK, CLOSED[shade]),
        Tile::Mine => (glyphs.mine, ink::BLACK, MINE),
        Tile::WrongFlag => (glyphs.wrong_flag, ink::RED, OPEN[shade]),
        Tile::Unseen => ('~', CLOSED_DOT, ink::FRAME),
    };
    let bold = |ink, paper| theme.paint(ink, paper).add_modifier(Modifier::BOLD);
    let blank = matches!(tile, Tile::Hidden | Tile::Question);
    let over =
        |sign, paper| if blank { ([sign, ' '], bold(ink::BLACK, paper)) } else { ([glyph, ' '], bold(ink, paper)) };
    let underline = if theme.colour { Modifier::empty() } else { Modifier::UNDERLINED };
    match mark {
        None if tile == Tile::Hidden => ([glyph, ' '], theme.paint(ink, paper)),
        None => ([glyph, ' '], bold(ink, paper)),
        Some(Mark::Safe) if !blank && !theme.colour => ([glyph, glyphs.safe], bold(ink, paper)),
        Some(Mark::Safe) => over(glyphs.safe, SAFE),
        Some(Mark::Mined) if blank => (['!', ' '], bold(ink::WHITE, ink::RED)),
        Some(Mark::Mined) => ([glyph, ' '], bold(ink, paper)),
        Some(Mark::Noted) => (['!', ' '], bold(ink::RED, paper)),
        Some(Mark::Clue) => ([glyph, ' '], bold(ink, CLUE).add_modifier(underline)),
        Some(Mark::Exploded) => ([glyph, if theme.colour { ' ' } else { '!' }], bold(ink::WHITE, ink::LED)),
        Some(Mark::Odds(chance)) => {
            let paper = HEAT.iter().find(|(bound, _)| chance < *bound).unwrap_or(&HEAT[HEAT.len() - 1]).1;
            if !blank {
                return ([glyph, ' '], bold(ink, paper));
            }
            let digits = short_percent(chance.into()).into_bytes();
            // Two digits fill the cell, so only the alternating look tells one number from the next.
            let style = match shade {
                0 => theme.paint(ink::BLACK, paper).add_modifier(underline),
                _ => theme.paint(240, paper),
            };
            ([digits[0].into(), digits[1].into()], style)
        }
    }
}

/// Paints the frame round `board`'s cells, with an arrow on each side where the board goes on.
pub(crate) fn draw_frame(buffer: &mut Buffer, frame: Rect, theme: Theme, cut_sides: Sides) {
    if frame.width < 2 || frame.height < 2 {
        return;
    }
    let style = theme.paint(ink::YELLOW, ink::FRAME);
    buffer.set_style(frame, style);
    let (left, right, top, bottom) = (frame.left(), frame.right() - 1, frame.top(), frame.bottom() - 1);
    if !theme.colour {
        for layout::Position { x, y } in frame.positions() {
            match (x == left || x == right, y == top || y == bottom) {
                (true, true) => buffer[(x, y)].set_char('+'),
                (true, false) => buffer[(x, y)].set_char('|'),
                (false, true) => buffer[(x, y)].set_char('-'),
                (false, false) => continue,
            };
        }
    }
    let middle = (top + bottom) / 2;
    let places = [(left, middle), (right, middle), (right, top + 1), (right, bottom - 1)];
    let sides = [Side::Left, Side::Right, Side::Top, Side::Bottom];
    for ((place, arrow), side) in places.into_iter().zip(theme.glyphs().arrows).zip(sides) {
        if cut_sides.contains(side) {
            buffer[place].set_char(arrow);
        }
    }
}
