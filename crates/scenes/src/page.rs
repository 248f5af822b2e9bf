//! What lies around a board: the desktop, the window, the frame, counters and buttons.

use crate::draw::canvas::{Canvas, disc, place, polygon, rounded};
use crate::draw::colour::Colour;
use crate::draw::fonts::{Typeface, centred};
use crate::draw::led::Display;
use crate::draw::{flag, mine};
use crate::plan::{Edges, grown, overlap};
use crate::theme::{Family, Theme};
use crate::{Dice, Fonts};

const WORDS: &str = "Game Help New Pause Settings Easy Medium Hard Expert Beginner Custom Restart Quit Hint Play Again \
    Options File View Scores Undo OK Cancel Minesweeper Level Over You Win Lose Reset the of and click best";

/// Draws in units of one cell.
pub struct Page<'a> {
    pub canvas: &'a mut Canvas,
    pub fonts: &'a Fonts,
    pub dice: &'a mut Dice,
    /// The height of ordinary text.
    pub em: f32,
    face: Typeface<'a>,
}

impl<'a> Page<'a> {
    pub fn new(canvas: &'a mut Canvas, fonts: &'a Fonts, dice: &'a mut Dice) -> Self {
        let em = dice.scale(0.2, 0.75).max(7.0 * canvas.pixel());
        Self { face: fonts.text(dice), canvas, fonts, dice, em }
    }

    /// A wallpaper, and other programs' windows.
    pub fn desktop(&mut self, colour: Colour) {
        let sight = self.canvas.sight();
        self.backdrop(sight, colour);
        let area = (sight[2] - sight[0]) * (sight[3] - sight[1]);
        for _ in 0..self.dice.below(2 + area as usize / 50) {
            let ([x, y], [width, height]) = (self.anywhere(sight), [(); 2].map(|()| self.dice.scale(0.8, 9.0)));
            let (edges, ground) = ([x - width, y - height, x + width, y + height], Colour::ground(self.dice));
            self.panel(edges, ground, 0.2);
            if self.dice.chance(0.6) {
                self.paragraph(edges, ground);
            }
        }
    }

    /// The game's window around a board that shows in `shown`, with counters for `mines` of which `flags` are marked.
    pub fn window(&mut self, shown: Edges, theme: &Theme, mines: usize, flags: usize) {
        let frame = self.dice.weighted(&[(3, 0.0), (4, 0.2), (3, 0.8)]) * self.dice.range(0.2, 1.0);
        let (framed, bar) = (grown(shown, frame), (self.em * self.dice.range(1.8, 4.0)).max(self.dice.range(0.0, 2.0)));
        let (margin, space) = (
            self.dice.weighted(&[(3, 0.0), (4, 1.0), (4, 8.0)]) * self.dice.range(0.1, 1.0),
            self.dice.range(-0.3, 0.8).max(0.0),
        );
        let mut window = grown(framed, margin);
        let [has_header, has_footer, has_side] = [0.75, 0.35, 0.2].map(|rate| self.dice.chance(rate));
        window[1] -= f32::from(has_header) * (bar + space);
        window[3] += f32::from(has_footer) * (bar + space);
        window[2] += f32::from(has_side) * 9.0 * self.em;
        if self.dice.chance(0.5) {
            let (title, colour) =
                ([window[0], window[1] - 2.5 * self.em, window[2], window[1]], Colour::ground(self.dice));
            self.panel(title, colour, 0.0);
            self.toolbar(title, colour);
        }
        self.backdrop(window, theme.page);
        if theme.clearness > 0.0 || theme.family == Family::Illustrated {
            self.wallpaper(window, theme.page);
        }

        let above = [framed[0], framed[1] - space - bar, framed[2], framed[1] - space];
        let below = [framed[0], framed[3] + space, framed[2], framed[3] + space + bar];
        let counted = self.dice.chance(0.8);
        for (edges, present, counts) in [(above, has_header, counted), (below, has_footer, !counted)] {
            let mut ground = theme.page;
            if present && self.dice.chance(0.5) {
                ground = *self.dice.pick(&[theme.page, theme.hidden.colour, Colour::ground(&mut self.dice.clone())]);
                self.panel(edges, ground, 0.1);
            }
            match (present, counts) {
                (true, true) => self.counters(edges, ground, mines, flags),
                (true, false) => self.toolbar(edges, ground),
                _ => {}
            }
        }
        for row in 0..if has_side { 1 + self.dice.below(5) } else { 0 } {
            let (left, top) = (framed[2] + space + 0.1, framed[1] + row as f32 * (bar + space));
            let word = self.words(1);
            self.button([left, top, left + 7.0 * self.em, top + bar], &word, theme.page);
        }

        if self.dice.chance(0.05) {
            // Tall buttons on both sides, as wide as a cell.
            let colour = *self.dice.pick(&[theme.open.colour, theme.hidden.colour]);
            let (gap, width) = (self.dice.range(0.15, 0.5), self.dice.range(0.6, 1.2));
            for left in [framed[0] - gap - width, framed[2] + gap] {
                self.panel([left, framed[1], left + width, framed[3]], colour, 0.4);
                self.paragraph([left, framed[1], left + width, framed[3]], colour);
            }
        }

        match self.dice.below(10) {
            _ if frame == 0.0 => {}
            0..3 => self.bevel(framed, frame * self.dice.clone().range(0.3, 1.0), theme.page, -1.0),
            3..6 => self.panel(framed, theme.between, frame),
            6..9 => self.panel(framed, Colour::ground(&mut self.dice.clone()), frame),
            _ => self.canvas.stroke(
                &rounded(framed[0], framed[1], framed[2], framed[3], 0.0),
                self.canvas.pixel(),
                theme.page.ink(self.dice),
            ),
        }
        if self.dice.chance(if theme.family == Family::Terminal { 0.7 } else { 0.04 }) {
            self.axes(shown, theme.page);
        }
    }

    /// The border and bar of a box in which the `board` scrolls, so that only the part `shown` is in sight.
    pub fn scrolling_box(&mut self, shown: Edges, board: Edges, ground: Colour) {
        let [left, top, right, bottom] = std::array::from_fn(|side| {
            let room = if shown[side] == board[side] { self.dice.scale(0.2, 8.0) } else { 0.0 };
            shown[side] + if side < 2 { -room } else { room }
        });
        let (pixel, colour) = (self.canvas.pixel(), ground.apart(self.dice.range(0.1, 0.6), self.dice));
        if self.dice.chance(0.5) {
            let width = self.dice.range(6.0, 15.0) * pixel;
            self.canvas.fill_edges([right, top, right + width, bottom], colour);
        }
        let width = self.dice.range(1.0, 3.0).floor() * pixel;
        let [left, top, right, bottom] = grown([left, top, right, bottom], width / 2.0);
        self.canvas.stroke(&rounded(left, top, right, bottom, 0.0), width, colour);
    }

    /// The numbers of the columns and rows.
    fn axes(&mut self, [left, top, right, bottom]: Edges, ground: Colour) {
        let (ink, first, height) = (ground.ink(self.dice), self.dice.below(2), self.dice.range(0.35, 0.65));
        let lettered = self.dice.chance(0.3);
        for column in 0..(right - left) as usize {
            let name =
                if lettered { char::from(b'A' + column as u8 % 26).into() } else { (column + first).to_string() };
            self.label(&name, [left + column as f32 + 0.5, top - 0.5], height, ink);
        }
        for row in 0..(bottom - top) as usize {
            self.label(&(row + first).to_string(), [left - 0.5, top + row as f32 + 0.5], height, ink);
        }
    }

    fn counters(&mut self, [left, top, right, bottom]: Edges, ground: Colour, mines: usize, flags: usize) {
        let (y, left_over, seconds) = ((top + bottom) / 2.0, mines as i32 - flags as i32, self.dice.below(300));
        let (height, ink) = ((bottom - top) * 0.55, ground.ink(self.dice));
        if self.dice.chance(0.45) {
            let pixel = self.canvas.pixel();
            let display = Display::new((height / pixel).round().max(13.0), self.dice);
            let (width, tall) = (3.0 * display.pitch * pixel, display.height * pixel);
            for (x, text) in [(left + 0.3, format!("{left_over:03}")), (right - 0.3 - width, format!("{seconds:03}"))] {
                self.canvas
                    .fill_edges(grown([x, y - tall / 2.0, x + width, y + tall / 2.0], 2.0 * pixel), display.ground);
                for (index, digit) in text.chars().enumerate() {
                    let at = place(x + index as f32 * display.pitch * pixel, y - tall / 2.0, pixel);
                    self.canvas.within(at, |canvas| display.draw(canvas, digit));
                }
            }
        } else {
            let inset = (right - left) * self.dice.range(0.15, 0.3);
            let texts = [format!("Mines: {left_over}"), format!("{flags}/{mines}"), format!("{left_over}")];
            let style = self.dice.below(3);
            self.label(&texts[style], [left + inset, y], self.em, ink);
            self.label(&format!("{}:{:02}", seconds / 60, seconds % 60), [right - inset, y], self.em, ink);
            if style == 2 {
                let (draw, Self { canvas, fonts, dice, em, .. }) =
                    (*self.dice.pick(&[flag::draw, mine::draw]), &mut *self);
                canvas
                    .within(place(left + inset - 2.2 * *em, y, 1.5 * *em), |canvas| draw(canvas, fonts, ground, dice));
            }
        }
        if self.dice.chance(0.5) && right - left > 12.0 * height {
            let x = (left + right) / 2.0;
            self.button(grown([x, y, x, y], 0.7 * height), "", ground);
            self.canvas.fill(&disc((x, y), height / 2.0), Colour([255.0, self.dice.range(190.0, 255.0), 0.0]));
            [-0.18, 0.18].into_iter().for_each(|eye| {
                self.canvas.fill(&disc((x + eye * height, y - 0.1 * height), 0.06 * height), Colour::BLACK)
            });
        }
    }

    /// A row of buttons, words or icons.
    pub fn toolbar(&mut self, [left, top, right, bottom]: Edges, ground: Colour) {
        let (kind, gap, style) = (self.dice.below(4), self.dice.range(0.0, 0.6), self.dice.fork());
        let (mut x, y, ink) = (left + self.dice.jitter(1.0).abs(), (top + bottom) / 2.0, ground.ink(self.dice));
        for _ in 0..1 + self.dice.below(6) {
            let width = if kind == 0 { bottom - top } else { self.em * self.dice.range(4.0, 8.0) };
            let word = self.words(1);
            match kind {
                _ if x + width > right => return,
                0 => self.icon([x + width / 2.0, y], width * 0.6, ink),
                1 => _ = self.label(&word, [x + width / 2.0, y], self.em, ink),
                _ => {
                    let own = std::mem::replace(self.dice, style.clone());
                    self.button([x, top + gap / 4.0, x + width, bottom - gap / 4.0], &word, ground);
                    *self.dice = own;
                }
            }
            x += width + gap;
        }
    }

    pub fn icon(&mut self, [x, y]: [f32; 2], size: f32, ink: Colour) {
        let Self { canvas, fonts, dice, .. } = self;
        canvas.within(place(x, y, size), |canvas| fonts.other(canvas, ink, dice));
    }

    pub fn button(&mut self, edges: Edges, text: &str, ground: Colour) {
        let colour = if self.dice.chance(0.5) { ground.apart(0.2, self.dice) } else { Colour::ground(self.dice) };
        self.panel(edges, colour, 0.3);
        let ink = colour.ink(self.dice);
        self.label(text, [(edges[0] + edges[2]) / 2.0, (edges[1] + edges[3]) / 2.0], self.em, ink);
    }

    /// A box, perhaps with round corners, a border or a bevel.
    pub fn panel(&mut self, edges @ [left, top, right, bottom]: Edges, colour: Colour, roundest: f32) {
        let radius = (roundest * self.dice.range(-1.0, 1.0)).min((right - left).min(bottom - top) / 2.0);
        let (shape, kind) = (rounded(left, top, right, bottom, radius.max(0.0)), self.dice.below(10));
        if radius > 0.0 {
            self.canvas.fill(&shape, colour)
        } else {
            self.canvas.fill_edges(edges, colour)
        }
        let width = self.canvas.pixel() * self.dice.range(1.0, 3.0).floor();
        match kind {
            0..3 => self.canvas.stroke(&shape, width, colour.ink(self.dice)),
            3..5 if radius <= 0.0 => self.bevel(edges, width, colour, *self.dice.clone().pick(&[-1.0, 1.0])),
            _ => {}
        }
    }

    fn bevel(&mut self, [left, top, right, bottom]: Edges, width: f32, colour: Colour, height: f32) {
        let (lit, dark) = (colour.shade(0.6 * height), colour.shade(-0.6 * height));
        self.canvas.fill_edges([left, top, right, top + width], lit);
        self.canvas.fill_edges([left, top, left + width, bottom], lit);
        self.canvas.fill_edges([left + width, bottom - width, right, bottom], dark);
        self.canvas.fill_edges([right - width, top + width, right, bottom], dark);
    }

    pub fn paragraph(&mut self, [left, top, right, bottom]: Edges, ground: Colour) {
        let (ink, spacing) = (ground.ink(self.dice), self.em * self.dice.range(1.5, 3.0));
        for row in 1..(((bottom - top) / spacing) as usize).min(9) {
            let count = 1 + self.dice.below(1 + ((right - left) / self.em / 6.0) as usize).min(4);
            let text = self.words(count);
            self.label(&text, [(left + right) / 2.0, top + row as f32 * spacing], self.em, ink);
        }
    }

    /// Writes `text` with its middle at a point, and returns the room that it takes.
    pub fn label(&mut self, text: &str, [x, y]: [f32; 2], height: f32, ink: Colour) -> Edges {
        let reach = text.len() as f32 * height * 0.38;
        let room = [x - reach, y - height / 2.0, x + reach, y + height / 2.0];
        let path = overlap(room, self.canvas.sight()).then(|| self.face.line(text, height).and_then(centred));
        if let Some(path) = path.flatten() {
            let smooth = std::mem::replace(&mut self.canvas.smooth, true);
            self.canvas.within(place(x, y, 1.0), |canvas| canvas.fill(&path, ink));
            self.canvas.smooth = smooth;
        }
        room
    }

    pub fn words(&mut self, count: usize) -> String {
        let words: Vec<&str> = WORDS.split(' ').collect();
        let word =
            |dice: &mut Dice| if dice.chance(0.15) { dice.below(100).to_string() } else { (*dice.pick(&words)).into() };
        (0..count).map(|_| word(self.dice)).collect::<Vec<_>>().join(" ")
    }

    pub fn anywhere(&mut self, [left, top, right, bottom]: Edges) -> [f32; 2] {
        [self.dice.range(left, right), self.dice.range(top, bottom)]
    }

    fn backdrop(&mut self, edges @ [left, top, right, bottom]: Edges, colour: Colour) {
        self.canvas.fill_edges(edges, colour);
        match self.dice.below(16) {
            0 => self.wallpaper(edges, colour),
            1 => {
                let far = ((right, self.dice.range(top, bottom)), colour.mix(Colour::any(self.dice), 0.4));
                self.canvas.shade(&rounded(left, top, right, bottom, 0.0), ((left, top), colour), far);
            }
            _ => {}
        }
    }

    /// Shapes of all sizes, as in a photograph or an illustration.
    fn wallpaper(&mut self, edges: Edges, colour: Colour) {
        let (boldness, sight) = (self.dice.range(0.05, 0.6), self.canvas.sight());
        let room = [edges[0].max(sight[0]), edges[1].max(sight[1]), edges[2].min(sight[2]), edges[3].min(sight[3])];
        for size in (0..5 + self.dice.below(30)).map(|index| 6.0 / (index + 1) as f32) {
            let ([x, y], colour) = (self.anywhere(room), colour.mix(Colour::any(self.dice), boldness));
            let corners = [(); 5].map(|()| (x + self.dice.range(-size, size), y + self.dice.range(-size, size)));
            self.canvas.fill(&if self.dice.chance(0.5) { disc((x, y), size / 2.0) } else { polygon(&corners) }, colour);
        }
    }
}
