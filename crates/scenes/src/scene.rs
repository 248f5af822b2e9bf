//! A picture, and the truth about it.

use minefinder_board::{Cell, Position, Size, Tile};
use minefinder_pixels::{Homography, Image};
use tiny_skia::Transform;

use crate::draw::canvas::Canvas;
use crate::draw::colour::Colour;
use crate::draw::wear::{rescale, wear};
use crate::page::Page;
use crate::plan::{Edges, grown, holds};
use crate::theme::{Family, Theme};
use crate::{Dice, Fonts, Plan, Subject, camera, decoy, field, marks, play};

pub struct Scene {
    pub image: Image,
    /// From the window's cells to the picture's pixels.
    pub to_picture: Homography,
    /// The whole game, with its mine total.
    pub game: Option<Position>,
    /// Whether it shows blank squares that are no game.
    is_squared: bool,
    board: Edges,
    shown: Edges,
    cover: Option<Edges>,
}

impl Scene {
    pub fn new(plan: &Plan, fonts: &Fonts, dice: &mut Dice) -> Self {
        let board = plan.edges(|end| end.board as f32);
        let size = Size::new((board[2] - board[0]) as usize, (board[3] - board[1]) as usize).expect("a board's size");
        let game = match plan.subject {
            Subject::Game => Some(play::game(size, dice)),
            Subject::Jumble => Some(play::jumble(size, dice)),
            Subject::Decoy | Subject::Nothing => None,
        };
        // A slab with hardly a cell open shows nothing of its grid.
        let opened = game.iter().flat_map(Position::tiles).filter(|tile| tile.number().is_some()).count();
        Self::drawn(game, |theme| opened >= 12 || theme.family != Family::Slab, plan, fonts, dice)
    }

    /// A clean window that shows `game`. Each `skin` is one invented program's, whatever the position, and shows its
    /// grid from the start.
    pub fn showing(game: &Position, pitch: f32, skin: u64) -> Self {
        let plan = Plan::whole([game.size().width(), game.size().height()], 3, pitch);
        let has_grid = |theme: &Theme| !matches!(theme.family, Family::Slab | Family::Terminal);
        Self::drawn(Some(game.clone()), has_grid, &plan, &Fonts::default(), &mut Dice::new(skin))
    }

    fn drawn(
        game: Option<Position>,
        suits: impl Fn(&Theme) -> bool,
        plan: &Plan,
        fonts: &Fonts,
        dice: &mut Dice,
    ) -> Self {
        let (board, shown) = (plan.edges(|end| end.board as f32), plan.edges(|end| end.shown));
        let theme = std::iter::repeat_with(|| Theme::new(dice)).find(suits).expect("themes without end");
        let view = View::new(plan, &theme, dice);
        let mut canvas = view.canvas(if dice.chance(0.4) { theme.page } else { Colour::ground(dice) }, theme.smooth);
        let [left, top, right, bottom] = plan.edges(|end| end.shown.max(end.picture));
        let seen = [left, top, right, bottom];

        let page = &mut Page::new(&mut canvas, fonts, dice);
        page.desktop(theme.page);
        let counts = game
            .as_ref()
            .map(|game| (game.mines().unwrap_or(40), game.count(Tile::Flag) + game.count(Tile::WrongFlag)));
        if let Some((mines, flags)) = counts.or_else(|| page.dice.chance(0.4).then_some((10, 0))) {
            page.window(shown, &theme, mines, flags);
        }
        if shown != board && page.dice.chance(0.4) {
            page.scrolling_box(shown, board, theme.page);
        }
        let (mut cover, mut is_squared) = (None, false);
        if let Some(game) = &game {
            field::draw(page.canvas, game, [board[0], board[1]], shown, &theme, fonts, page.dice);
            let corners =
                game.iter().map(|(cell, tile)| ([board[0] + f32::from(cell.x), board[1] + f32::from(cell.y)], tile));
            let cells: Vec<_> = corners.filter(|&([x, y], _)| holds(seen, [x + 0.5, y + 0.5])).collect();
            if plan.marked && !cells.is_empty() {
                marks::scribble(page, &cells);
            }
            cover = plan.covered.then(|| marks::cover(page, seen, [theme.hidden.colour, theme.open.colour]));
        } else if plan.subject == Subject::Decoy {
            is_squared = decoy::draw(page, shown);
        } else if page.dice.chance(0.5) {
            page.paragraph(seen, theme.page);
        }
        let (image, to_picture) = view.develop(canvas, plan, dice);
        Self { image, to_picture, game, is_squared, board, shown, cover }
    }

    /// What the window's cell shows: nothing off the board, and `Unseen` if too little of it is in sight.
    /// Blank squares that are no game are all zeros, which no game is. So the eye learns their extent, and their odds
    /// of being a game, apart.
    pub fn tile(&self, [x, y]: [i32; 2]) -> Option<Tile> {
        let (x, y) = (x as f32, y as f32);
        let cell =
            holds(self.board, [x, y]).then(|| Cell::new((x - self.board[0]) as u16, (y - self.board[1]) as u16))?;
        let tile = self.game.as_ref().map(|game| game[cell]).or(self.is_squared.then_some(Tile::Open(0)))?;
        let around = |reach: f32| {
            [-reach, 0.0, reach]
                .into_iter()
                .flat_map(move |dx| [-reach, 0.0, reach].map(|dy| [x + 0.5 + dx, y + 0.5 + dy]))
        };
        let covered = around(0.22).filter(|&point| self.cover.is_some_and(|cover| holds(cover, point))).count();
        Some(if covered < 4 && around(0.04).all(|point| self.is_drawn(point)) { tile } else { Tile::Unseen })
    }

    /// Whether the picture shows the board at this place of the window.
    pub fn shows_board(&self, point: [f32; 2]) -> bool {
        (self.game.is_some() || self.is_squared)
            && self.is_drawn(point)
            && !self.cover.is_some_and(|cover| holds(cover, point))
    }

    fn is_drawn(&self, point: [f32; 2]) -> bool {
        let picture = [0.0, 0.0, self.image.width() as f32, self.image.height() as f32];
        holds(self.shown, point) && holds(picture, self.to_picture.map(point))
    }

    /// The position that a perfect eye would read, without the mine total. A cut side ends in unseen cells.
    pub fn position(&self) -> Option<Position> {
        let game = self.game.as_ref()?;
        let places = game
            .size()
            .cells()
            .map(|cell| [self.board[0] as i32 + i32::from(cell.x), self.board[1] as i32 + i32::from(cell.y)]);
        let seen: Vec<[i32; 2]> = places.filter(|&place| self.tile(place) != Some(Tile::Unseen)).collect();
        let span = |axis: usize| {
            let along = seen.iter().map(|place| place[axis]);
            Some(
                (along.clone().min()? - 1).max(self.board[axis] as i32)
                    ..(along.max()? + 2).min(self.board[axis + 2] as i32),
            )
        };
        let (across, down) = (span(0)?, span(1)?);
        let size = Size::new(across.len(), down.len()).ok()?;
        let tiles = down.flat_map(|y| across.clone().filter_map(move |x| self.tile([x, y])));
        Position::from_tiles(size, None, tiles.collect()).ok()
    }
}

/// How the window is drawn on the screen, and how the screen becomes the picture.
struct View {
    /// A cell's width and height on the screen.
    cell: [f32; 2],
    /// The part of the window that the screen must hold.
    screen: Edges,
    /// From the window to a photograph, and the photograph's size.
    lens: Option<(Homography, [usize; 2])>,
    zoom: f32,
}

impl View {
    fn new(plan: &Plan, theme: &Theme, dice: &mut Dice) -> Self {
        let mut pitch = plan.pitch;
        if plan.photo || plan.worn && dice.chance(0.35) {
            let native =
                if theme.family == Family::Classic && dice.chance(0.6) { 16.0 } else { pitch * dice.scale(0.55, 1.6) };
            pitch = native.max(12.0).min(pitch * 1.7).round();
        }
        let zoom = plan.pitch / pitch;
        let is_oblong = dice.chance(if theme.family == Family::Terminal { 0.8 } else { 0.13 });
        let stretch = if is_oblong { dice.scale(0.82, 1.28) } else { 1.0 };
        let cell = [pitch * stretch, pitch / stretch].map(|side| if is_oblong { side.round() } else { side });
        let mut screen @ [left, top, right, bottom] = plan.edges(|end| end.picture);
        let lens = plan.photo.then(|| {
            let (x, y) = ((left + right) / 2.0, (top + bottom) / 2.0);
            let pose = camera::pose((right - left).max(bottom - top).max(12.0) / 2.0, dice);
            let lens = Homography::upright([1.0; 2], [-x, -y])
                .then(&pose)
                .then(&Homography::upright(cell.map(|side| side * zoom), [0.0; 2]));
            // The photograph holds the corners of a board that is framed, and cuts through one that is not.
            let outline = [[left, top], [right, top], [right, bottom], [left, bottom]].map(|corner| lens.map(corner));
            let [left, top, right, bottom] = [0, 1, 2, 3].map(|side| {
                let ends = [outline[(side + 3) % 4][side % 2], outline[side][side % 2]];
                if (side < 2) == (plan.ends[side].board > 0) { ends[0].min(ends[1]) } else { ends[0].max(ends[1]) }
            });
            let (lens, [width, height]) = (
                lens.then(&Homography::upright([1.0; 2], [-left, -top])),
                [right - left, bottom - top].map(|side| side.max(8.0)),
            );
            for [x, y] in
                [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]].map(|corner| lens.inverse().map(corner))
            {
                screen = [screen[0].min(x), screen[1].min(y), screen[2].max(x), screen[3].max(y)];
            }
            screen = grown(screen, 0.1);
            (lens, [width as usize, height as usize])
        });
        Self { cell, screen, lens, zoom }
    }

    fn offset(&self) -> [f32; 2] {
        [0, 1].map(|axis| -(self.screen[axis] * self.cell[axis]).round())
    }

    fn canvas(&self, ground: Colour, smooth: bool) -> Canvas {
        let ([x, y], [across, down]) = (self.offset(), self.cell);
        let mut canvas =
            Canvas::new((self.screen[2] * across + x).round(), (self.screen[3] * down + y).round(), ground, smooth);
        canvas.transform = Transform::from_row(across, 0.0, 0.0, down, x, y);
        canvas
    }

    /// The finished picture, and the map from the window to it.
    fn develop(&self, mut canvas: Canvas, plan: &Plan, dice: &mut Dice) -> (Image, Homography) {
        if plan.worn && canvas.smooth && dice.chance(0.04) {
            canvas.fringe();
        }
        let (mut image, to_screen) = (canvas.finish(), Homography::upright(self.cell, self.offset()));
        if let Some((lens, [width, height])) = self.lens {
            image = lens.inverse().then(&to_screen).resample(&image, width, height);
            camera::expose(&mut image, plan.pitch, dice);
            return (image, lens);
        }
        if self.zoom != 1.0 {
            image = rescale(&image, self.zoom, dice);
        }
        if plan.worn {
            wear(&mut image, dice);
        }
        (image, to_screen.then(&Homography::upright([self.zoom; 2], [0.0; 2])))
    }
}
