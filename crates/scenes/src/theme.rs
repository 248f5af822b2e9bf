//! One invented game's way of drawing each tile.

use minefinder_board::Tile;

use crate::cell::content::{Artist, Lettering};
use crate::cell::skin::{self, Relief, Skin};
use crate::draw::canvas::{Canvas, disc, place};
use crate::draw::colour::Colour;
use crate::{Dice, Fonts};

/// A glyph's sprite is this many cells wide, since some glyphs overflow their cell.
pub const GLYPH_ROOM: f32 = 1.3;

const CLASSIC_INKS: [u32; 9] = [0x808080, 0x0000ff, 0x008000, 0xff0000, 0x000080, 0x800000, 0x008080, 0, 0x808080];

#[derive(Clone, Copy, PartialEq)]
pub enum Family {
    /// Grey bevels and blocky digits.
    Classic,
    /// Hidden and open cells are tiles of one shape, in two colours.
    Tiles,
    /// Hidden and open cells have nothing in common.
    Mixed,
    /// Two chequered grounds with no lines.
    Lawn,
    /// Hidden cells merge into one slab.
    Slab,
    /// Glossy cells, lit unevenly, that cast shadows.
    Glass,
    /// Each cell is a small scene.
    Illustrated,
    /// Characters on one ground.
    Terminal,
}

/// How a flag or a mine is shown.
#[derive(Clone, Copy, PartialEq)]
enum Sign {
    Picture,
    Mascot,
    /// By the cell's colour alone.
    Colour,
}

pub struct Theme {
    pub family: Family,
    /// Whether edges are anti-aliased.
    pub smooth: bool,
    /// The colour around the board.
    pub page: Colour,
    /// The colour between cells.
    pub between: Colour,
    pub hidden: Skin,
    pub open: Skin,
    /// How much of the page shows through an open cell.
    pub clearness: f32,
    /// How much lighter every other hidden cell is, and every other open one.
    pub chequer: [f32; 2],
    /// How much of a number's ink is left once its mines are flagged.
    pub faded: f32,
    numbered: [Skin; 9],
    flagged: Skin,
    mined: Skin,
    crossed: Skin,
    inks: [Colour; 9],
    lettering: Lettering,
    signs: [Sign; 2],
    /// What is written on a zero and on a hidden cell.
    fillers: [&'static str; 2],
    textured: [bool; 2],
    style: Dice,
}

impl Theme {
    pub fn new(dice: &mut Dice) -> Self {
        use Family::*;
        let weights = [
            (20, Classic),
            (28, Tiles),
            (25, Mixed),
            (6, Lawn),
            (11, Slab),
            (5, Glass),
            (9, Illustrated),
            (4, Terminal),
        ];
        let family = dice.weighted(&weights);
        let smooth = dice.chance(match family {
            Classic => 0.35,
            Mixed => 0.65,
            Tiles | Terminal => 0.88,
            _ => 1.0,
        });
        let (hidden, open) = skins(family, dice);
        let page = match (family, dice.below(10)) {
            (Terminal, _) | (Slab, 0..6) | (_, 0) => open.colour,
            (Classic, 1..8) | (_, 1) if family != Slab => hidden.colour,
            (_, 2..5) => Colour::grey(dice, 235.0, 270.0),
            _ => Colour::ground(dice),
        };
        let page = if family == Slab { page.on(hidden.colour, dice) } else { page };
        let between = match dice.below(10) {
            _ if family == Terminal || family == Slab && page == open.colour => page,
            0..4 if page.distance(hidden.colour) > 12.0 => page,
            0..8 => hidden.colour.mix(open.colour, dice.range(0.0, 1.0)).apart(dice.range(0.1, 0.9), dice),
            _ => Colour::ground(dice),
        };

        let is_plain = matches!(family, Classic | Lawn | Glass | Illustrated | Terminal);
        let tinting = if is_plain { 9 } else { dice.below(10) };
        let tint = open.colour.mix(Colour::any(dice), dice.range(0.05, 0.6));
        let numbered: [Skin; 9] = std::array::from_fn(|number| match (tinting, number) {
            (0 | 1, 1..) => open.in_colour(open.colour.mix(Colour::any(dice), dice.range(0.15, 0.9))),
            (2, 1..) => open.in_colour(tint),
            (2, 0) if family == Slab || dice.chance(0.4) => Skin::new(Relief::Plain, between, dice),
            _ => open.clone(),
        });
        let (inking, one_ink) = (if family == Classic { dice.below(7) } else { dice.below(14) }, open.colour.ink(dice));
        let (paleness, stray) = (dice.range(0.2, 0.6), dice.range(-0.2, 0.4).max(0.0));
        let inks = std::array::from_fn(|number| {
            let ground = numbered[number].colour;
            let classic = Colour::of(CLASSIC_INKS[number]).mix(Colour::any(dice), stray);
            match inking {
                _ if number >= 5 && dice.chance(0.12) => {
                    ground.apart(dice.range(0.25, 0.5), dice).mix(Colour::any(dice), 0.2)
                }
                _ if number == 0 => ground.mix(one_ink, dice.range(0.15, 1.3).min(1.0)),
                0..6 => classic.shade(if ground.luma() < 100.0 { paleness } else { 0.0 }).on(ground, dice),
                6..10 => ground.ink(dice),
                _ => one_ink.on(ground, dice),
            }
        });

        let sign = |dice: &mut Dice| dice.weighted(&[(91, Sign::Picture), (4, Sign::Mascot), (5, Sign::Colour)]);
        let signs = if is_plain { [Sign::Picture; 2] } else { [sign(dice), sign(dice)] };
        let flagged = match dice.below(10) {
            _ if signs[0] == Sign::Colour => hidden.in_colour(Colour::pure(dice).on(hidden.colour, dice)),
            0..6 if family == Slab => {
                Skin::new(Relief::Tile, hidden.colour.mix(open.colour, dice.range(-0.3, 0.8)), dice)
            }
            0..2 if !is_plain => hidden.in_colour(Colour::ground(dice)),
            2 if !is_plain && dice.chance(0.4) => open.clone(),
            _ => hidden.clone(),
        };
        let mined = match dice.below(10) {
            _ if signs[1] == Sign::Colour => open.in_colour(Colour::red(dice).shade(-dice.range(-1.0, 1.2).max(0.0))),
            0..2 => hidden.clone(),
            2 => open.in_colour(Colour::red(dice).shade(dice.range(0.0, 0.6))),
            3 if family != Classic => open.in_colour(Colour::ground(dice)),
            _ => open.clone(),
        };
        let crossed = match dice.below(10) {
            0..2 if !hidden.colour.is_red() => hidden.in_colour(Colour::red(dice)),
            0..5 => hidden.clone(),
            _ => open.clone(),
        };
        let fillers = match family {
            Terminal => [*dice.pick(&["0", "0", "", "."]), *dice.pick(&["#", "#", "#", "-", "X", "@", "=", "+", "_"])],
            Tiles | Mixed => {
                [dice.weighted(&[(88, ""), (10, "0"), (2, ".")]), dice.weighted(&[(97, ""), (2, "."), (1, "o")])]
            }
            _ => ["", ""],
        };
        let chequer = match family {
            Lawn => [dice.scale(0.03, 0.3); 2],
            Slab if dice.chance(0.6) => [0.0, dice.range(0.015, 0.1)],
            Tiles | Mixed if dice.chance(0.1) => [dice.range(0.02, 0.3), dice.range(-0.1, 0.2).max(0.0)],
            _ => [0.0; 2],
        };
        let texture = if family == Illustrated {
            0.7
        } else if is_plain {
            0.0
        } else {
            0.08
        };
        Self {
            clearness: if !is_plain && dice.chance(0.07) { dice.range(0.3, 1.3).min(1.0) } else { 0.0 },
            faded: if dice.chance(if family == Slab { 0.6 } else { 0.04 }) { dice.range(0.15, 0.6) } else { 1.0 },
            lettering: Lettering::new(family == Classic, smooth, dice),
            textured: [dice.chance(texture), dice.chance(texture)],
            style: dice.fork(),
            family,
            smooth,
            page,
            between,
            hidden,
            open,
            chequer,
            numbered,
            flagged,
            mined,
            crossed,
            inks,
            signs,
            fillers,
        }
    }

    /// The ground under a tile. The mine that was `hit` has one of its own.
    pub fn skin(&self, tile: Tile, hit: bool) -> Skin {
        match tile {
            Tile::Open(number) => self.numbered[usize::from(number)].clone(),
            Tile::Flag | Tile::Question => self.flagged.clone(),
            Tile::Mine if hit => self.mined.in_colour(Colour::red(&mut self.style.clone())),
            Tile::Mine => self.mined.clone(),
            Tile::WrongFlag => self.crossed.clone(),
            Tile::Hidden | Tile::Unseen => self.hidden.clone(),
        }
    }

    /// A picture of a tile's ground, `size` pixels each way.
    pub fn ground(&self, tile: Tile, hit: bool, [width, height]: [f32; 2]) -> Canvas {
        let (skin, dice) = (self.skin(tile, hit), &mut self.style.clone());
        let mut canvas = Canvas::new(width, height, self.between, self.smooth);
        canvas.transform = place(width / 2.0, height / 2.0, height).pre_scale(width / height, 1.0);
        skin.draw(&mut canvas);
        if self.textured[usize::from(tile.is_closed())] {
            skin::texture(&mut canvas, skin.colour, dice);
        }
        canvas
    }

    /// A clear picture with what is drawn on a tile in its middle, if anything is.
    pub fn glyph(&self, tile: Tile, pitch: f32, fonts: &Fonts) -> Option<Canvas> {
        // A wrong flag may be the same flag on a ground of warning.
        let is_reddened =
            self.crossed.colour.is_red() && !self.flagged.colour.is_red() && self.signs[0] == Sign::Picture;
        let tile = if tile == Tile::WrongFlag && is_reddened { Tile::Flag } else { tile };
        let side = (pitch * GLYPH_ROOM / 2.0).ceil() * 2.0;
        let mut canvas = Canvas::clear(side, side, self.smooth);
        canvas.transform = place(side / 2.0, side / 2.0, pitch);
        let (ground, dice) = (self.skin(tile, false).colour, &mut self.style.clone());
        // Numbers share their choices, so that they are in one hand. Each other tile has its own.
        for _ in 0..if tile.number().is_some() { 0 } else { tile.symbol() as u8 % 7 + 1 } {
            *dice = dice.fork();
        }
        let ink = tile.number().map_or_else(|| ground.ink(dice), |number| self.inks[usize::from(number)]);
        let mut artist = Artist { canvas: &mut canvas, fonts, dice, ground, ink, lettering: &self.lettering };
        let (is_scene, is_text) = (self.family == Family::Illustrated, self.family == Family::Terminal);
        let choices = &mut self.style.clone().fork();
        let [is_steep, hides_in_grass] = [0.55, 0.7].map(|rate| is_scene && choices.chance(rate));
        match tile {
            Tile::Open(0) | Tile::Hidden if is_scene && (tile == Tile::Hidden) == hides_in_grass => artist.tufts(),
            Tile::Open(0) | Tile::Hidden if is_scene => artist.scene(""),
            Tile::Open(number) if is_steep => artist.steep(number),
            Tile::Open(_) | Tile::Question if is_scene => artist.scene(&tile.symbol().to_string()),
            Tile::Flag if is_scene => artist.marker(),
            Tile::Open(0) | Tile::Hidden => match self.fillers[usize::from(tile == Tile::Hidden)] {
                "" => return None,
                "." => artist.canvas.fill(&disc((0.0, 0.0), artist.dice.range(0.04, 0.1)), ink),
                filler => artist.write(filler),
            },
            Tile::Open(number) => artist.number(number),
            Tile::Flag if is_text => artist.one_of(&["F", "F", "P", "!"]),
            Tile::Mine if is_text => artist.one_of(&["*", "*", "B", "M"]),
            Tile::Flag | Tile::Mine => match self.signs[usize::from(tile == Tile::Mine)] {
                Sign::Picture => artist.mark(tile),
                Sign::Mascot => artist.mascot(),
                Sign::Colour => return None,
            },
            _ => artist.mark(tile),
        }
        Some(canvas)
    }
}

/// The grounds of a hidden cell and of an open one.
fn skins(family: Family, dice: &mut Dice) -> (Skin, Skin) {
    use Relief::*;
    let mut colour = Colour::ground(dice);
    let mut other = match dice.below(10) {
        0 => colour.apart(dice.range(0.03, 0.1), dice),
        1..5 => colour.apart(dice.range(0.1, 0.7), dice),
        _ => Colour::ground(dice),
    };
    if colour.distance(other) < 7.0 {
        other = colour.apart(0.15, dice);
    }
    // Open cells are more often the paler and the duller.
    if colour.luma() > 130.0 && colour.luma() > other.luma() && dice.chance(0.45) {
        (colour, other) = (other, colour);
    }
    let (hidden, open) = match family {
        Family::Classic => {
            let grey = if dice.chance(0.8) { Colour::grey(dice, 178.0, 205.0) } else { colour };
            (colour, other) = (grey, grey.shade(if dice.chance(0.6) { 0.0 } else { dice.jitter(0.35) }));
            (Button, Ruled)
        }
        Family::Tiles => {
            let relief =
                dice.weighted(&[(52, Tile), (32, Lined), (4, Glossy), (4, Bevelled), (4, Round), (4, Outlined)]);
            let hidden = Skin::new(relief, colour, dice);
            return (hidden.clone(), hidden.in_colour(other));
        }
        Family::Mixed => {
            let hidden =
                [(14, Lined), (20, Tile), (36, Bevelled), (16, Glossy), (8, Dithered), (3, Round), (3, Outlined)];
            let hidden = dice.weighted(&hidden);
            if matches!(hidden, Bevelled | Dithered) && dice.chance(0.3) {
                other = colour;
            }
            (hidden, dice.weighted(&[(18, Plain), (45, Lined), (22, Tile), (10, Sunken), (2, Glossy), (3, Outlined)]))
        }
        Family::Lawn => {
            if dice.chance(0.6) {
                [colour, other] =
                    [0xa4d34d, 0xdfbd9c].map(|usual| Colour::of(usual).mix(Colour::any(dice), dice.range(0.0, 0.2)));
            }
            (Plain, Plain)
        }
        Family::Slab => {
            other = if dice.chance(0.7) {
                dice.pick(&[Colour::WHITE, Colour::BLACK]).mix(other, dice.range(0.0, 0.3))
            } else {
                other
            };
            colour = colour.on(other, dice);
            (
                dice.weighted(&[(6, Merged), (3, Plain), (1, Button)]),
                dice.weighted(&[(5, Plain), (3, Tile), (2, Lined)]),
            )
        }
        Family::Glass => {
            colour =
                Colour::of(*dice.pick(&[0x3c58d8, 0x3c58d8, 0x48a040, 0x58b0f0])).mix(colour, dice.range(0.0, 0.4));
            other = colour.shade(dice.range(0.55, 0.9));
            (Glossy, *dice.pick(&[Lined, Sunken, Tile]))
        }
        Family::Illustrated => {
            other = colour.shade(dice.jitter(0.3));
            (dice.weighted(&[(4, Plain), (1, Tile)]), Plain)
        }
        Family::Terminal => {
            colour = dice.pick(&[Colour::WHITE, Colour::BLACK, Colour::BLACK]).mix(colour, dice.range(0.0, 0.25));
            other = colour;
            (Plain, Plain)
        }
    };
    (Skin::new(hidden, colour, dice), Skin::new(open, other, dice))
}
