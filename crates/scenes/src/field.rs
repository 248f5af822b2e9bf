//! Draws a whole board in a theme.

use std::collections::HashMap;

use minefinder_board::{Cell, Position, Tile};

use crate::cell::skin::Relief;
use crate::draw::canvas::{Canvas, Stamp};
use crate::draw::colour::Colour;
use crate::plan::{Edges, overlap};
use crate::theme::{Family, Theme};
use crate::{Dice, Fonts};

/// Draws the part within `shown` of a board whose top left is at `origin`.
pub fn draw(
    canvas: &mut Canvas,
    position: &Position,
    origin: [f32; 2],
    shown: Edges,
    theme: &Theme,
    fonts: &Fonts,
    dice: &mut Dice,
) {
    let size = position.size();
    let square = |cell: Cell| {
        let (x, y) = (origin[0] + f32::from(cell.x), origin[1] + f32::from(cell.y));
        [x, y, x + 1.0, y + 1.0]
    };
    let (sight, clip) = (canvas.sight(), canvas.pixels(shown));
    let cells: Vec<Cell> =
        size.cells().filter(|&cell| overlap(square(cell), sight) && overlap(square(cell), shown)).collect();
    let mines: Vec<Cell> = cells.iter().copied().filter(|&cell| position[cell] == Tile::Mine).collect();
    let hit = (!mines.is_empty() && dice.chance(0.6)).then(|| *dice.pick(&mines));
    let light = Light::new(theme, shown, dice);

    let mut grounds = HashMap::new();
    for &cell in &cells {
        let (tile, [left, top, right, bottom]) = (position[cell], canvas.pixels(square(cell)));
        let key = (tile, hit == Some(cell), right - left, bottom - top);
        let sprite = grounds.entry(key).or_insert_with(|| theme.ground(tile, key.1, [key.2 as f32, key.3 as f32]));
        let opacity = if tile.is_closed() { 1.0 } else { 1.0 - theme.clearness };
        let shade = light.on(square(cell), tile, dice)
            + f32::from((cell.x + cell.y) % 2) * theme.chequer[usize::from(!tile.is_closed())];
        canvas.stamp(sprite, Stamp { at: [left, top], clip, opacity, shade });
    }

    let neighbour = |cell: Cell, (dx, dy): (i16, i16)| {
        let near = Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?);
        size.contains(near).then(|| position[near])
    };
    let rim = Rim::new(theme, dice);
    let merges = |tile: Option<Tile>| tile.is_some_and(|tile| theme.skin(tile, false).relief == Relief::Merged);
    for &cell in &cells {
        let [left, top, right, bottom] = square(cell);
        let mut block = |edges: Edges, colour, opacity| canvas.block(edges, clip, colour, opacity);
        if theme.hidden.relief == Relief::Merged && merges(Some(position[cell])) {
            let ([across, down, both], gap) =
                ([(1, 0), (0, 1), (1, 1)].map(|step| merges(neighbour(cell, step))), theme.hidden.gap());
            let bridges = [
                (across, [left + 0.5, top + gap, right + 0.5, bottom - gap]),
                (down, [left + gap, top + 0.5, right - gap, bottom + 0.5]),
                (across && down && both, [left + 0.5, top + 0.5, right + 0.5, bottom + 0.5]),
            ];
            bridges.into_iter().filter(|bridge| bridge.0).for_each(|(_, edges)| block(edges, theme.hidden.colour, 1.0));
        } else if let Some(Rim { colour, opacity, width, sides }) = rim.filter(|_| !position[cell].is_closed()) {
            let strips = [
                ((-1, 0), [left, top, left + width, bottom]),
                ((0, -1), [left, top, right, top + width]),
                ((1, 0), [right - width, top, right, bottom]),
                ((0, 1), [left, bottom - width, right, bottom]),
            ];
            let beside =
                strips.into_iter().take(sides).filter(|strip| neighbour(cell, strip.0).is_some_and(Tile::is_closed));
            beside.for_each(|(_, edges)| block(edges, colour, opacity));
        }
    }

    let (mut glyphs, pitch) = (HashMap::new(), 1.0 / canvas.pixel());
    for &cell in &cells {
        let (tile, [left, top, right, bottom]) = (position[cell], canvas.pixels(square(cell)));
        let Some(sprite) = glyphs.entry(tile).or_insert_with(|| theme.glyph(tile, pitch, fonts)) else { continue };
        let flags = size.neighbours(cell).filter(|&near| position[near] == Tile::Flag).count();
        let opacity = if tile.number().is_some_and(|number| usize::from(number) <= flags) { theme.faded } else { 1.0 };
        let at = [left + right, top + bottom].map(|doubled| (doubled - sprite.width() as i32).div_euclid(2));
        canvas.stamp(sprite, Stamp { at, clip, opacity, shade: 0.0 });
    }
}

/// How the brightness of the grounds changes over the board.
struct Light {
    centre: [f32; 2],
    slopes: [f32; 2],
    /// How much cells differ by chance.
    scatter: f32,
    /// The part of all this that open cells get.
    on_open: f32,
}

impl Light {
    fn new(theme: &Theme, [left, top, right, bottom]: Edges, dice: &mut Dice) -> Self {
        let is_flat = matches!(theme.family, Family::Slab | Family::Classic | Family::Terminal);
        let swing = if theme.family == Family::Glass { 0.7 } else { f32::from(!is_flat && dice.chance(0.1)) * 0.4 };
        Self {
            centre: [(left + right) / 2.0, (top + bottom) / 2.0],
            slopes: [right - left, bottom - top].map(|length| dice.range(-swing, swing / 3.0) / length),
            scatter: if !is_flat && dice.chance(0.06) { dice.range(0.01, 0.12) } else { 0.0 },
            on_open: dice.range(0.0, 1.0),
        }
    }

    fn on(&self, [x, y, ..]: Edges, tile: Tile, dice: &mut Dice) -> f32 {
        let light = (x - self.centre[0]) * self.slopes[0] + (y - self.centre[1]) * self.slopes[1];
        (light + dice.jitter(self.scatter)) * if tile.is_closed() { 1.0 } else { self.on_open }
    }
}

/// The border or shadow that closed cells lay on their open neighbours.
#[derive(Clone, Copy)]
struct Rim {
    colour: Colour,
    opacity: f32,
    width: f32,
    sides: usize,
}

impl Rim {
    fn new(theme: &Theme, dice: &mut Dice) -> Option<Self> {
        let width = dice.range(0.04, 0.15);
        let border = Self { colour: theme.hidden.colour.shade(-dice.range(0.1, 0.35)), opacity: 1.0, width, sides: 4 };
        let shadow = Self { colour: Colour::BLACK, opacity: dice.range(0.15, 0.55), width, sides: 2 };
        match theme.family {
            Family::Lawn => dice.chance(0.75).then_some(border),
            Family::Glass => dice.chance(0.8).then_some(shadow),
            Family::Tiles | Family::Mixed => dice.weighted(&[(94, None), (3, Some(border)), (3, Some(shadow))]),
            _ => None,
        }
    }
}
