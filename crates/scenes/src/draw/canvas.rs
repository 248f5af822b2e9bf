//! A picture to draw on, in units of the caller's choice.

use minefinder_pixels::{Image, rgb};
use tiny_skia::{
    Color, FillRule, FilterQuality, GradientStop, LineJoin, LinearGradient, Paint, Path, PathBuilder, PathSegment,
    Pixmap, PixmapPaint, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::colour::Colour;
use crate::dice::Dice;
use crate::plan::Edges;

pub type Point = (f32, f32);

pub struct Canvas {
    pixmap: Pixmap,
    /// From the caller's units to pixels.
    pub transform: Transform,
    /// Whether edges are anti-aliased; pixel art's are not.
    pub smooth: bool,
}

impl Canvas {
    pub fn new(width: f32, height: f32, ground: Colour, smooth: bool) -> Self {
        let mut canvas = Self::clear(width, height, smooth);
        canvas.pixmap.fill(skia(ground));
        canvas
    }

    /// A canvas that can be seen through.
    pub fn clear(width: f32, height: f32, smooth: bool) -> Self {
        let pixmap = Pixmap::new(width.ceil() as u32, height.ceil() as u32).expect("a positive size");
        Self { pixmap, transform: Transform::identity(), smooth }
    }

    /// Runs `draw` with `transform` applied first.
    pub fn within<T>(&mut self, transform: Transform, draw: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.transform;
        self.transform = self.transform.pre_concat(transform);
        let result = draw(self);
        self.transform = outer;
        result
    }

    /// The length of a pixel in the caller's units.
    pub fn pixel(&self) -> f32 {
        1.0 / self.transform.get_scale().1
    }

    fn paint(&self, colour: Colour) -> Paint<'static> {
        Paint { shader: Shader::SolidColor(skia(colour)), anti_alias: self.smooth, ..Paint::default() }
    }

    pub fn fill(&mut self, path: &Path, colour: Colour) {
        self.pixmap.fill_path(path, &self.paint(colour), FillRule::Winding, self.transform, None);
    }

    /// Fills with a gradient between two points.
    pub fn shade(&mut self, path: &Path, from: (Point, Colour), to: (Point, Colour)) {
        let stops = vec![GradientStop::new(0.0, skia(from.1)), GradientStop::new(1.0, skia(to.1))];
        let gradient = LinearGradient::new(from.0.into(), to.0.into(), stops, SpreadMode::Pad, Transform::identity());
        if let Some(shader) = gradient {
            let paint = Paint { shader, ..self.paint(from.1) };
            self.pixmap.fill_path(path, &paint, FillRule::Winding, self.transform, None);
        }
    }

    pub fn stroke(&mut self, path: &Path, width: f32, colour: Colour) {
        let stroke = Stroke { width, line_join: LineJoin::Miter, miter_limit: 1.5, ..Stroke::default() };
        if let Some(outline) = path.stroke(&stroke, 1.0 / self.pixel()) {
            self.fill(&outline, colour);
        }
    }

    /// A line that is at least a pixel wide.
    pub fn line(&mut self, from: Point, to: Point, width: f32, colour: Colour) {
        let half = width.max(self.pixel()) / 2.0 / (to.0 - from.0).hypot(to.1 - from.1).max(1e-4);
        let (dx, dy) = ((to.1 - from.1) * half, (from.0 - to.0) * half);
        let beside = |point: Point, side: f32| (point.0 + side * dx, point.1 + side * dy);
        self.fill(&polygon(&[beside(from, 1.0), beside(to, 1.0), beside(to, -1.0), beside(from, -1.0)]), colour);
    }

    pub fn rect(&mut self, left: f32, top: f32, right: f32, bottom: f32, colour: Colour) {
        if let Some(rect) = Rect::from_ltrb(left, top, right, bottom).filter(|_| left < right && top < bottom) {
            self.fill(&PathBuilder::from_rect(rect), colour);
        }
    }

    /// Draws a picture over the square from -0.5 to 0.5.
    pub fn picture(&mut self, picture: &Pixmap) {
        let scale = 1.0 / picture.width() as f32;
        let transform = self.transform.pre_translate(-0.5, -0.5).pre_scale(scale, scale);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        self.pixmap.draw_pixmap(0, 0, picture.as_ref(), &paint, transform, None);
    }

    /// Recolours each pixel between two corners, given its place and its colour.
    pub fn recolour(&mut self, from: Point, to: Point, mut change: impl FnMut(usize, usize, Colour) -> Colour) {
        let mut corners = [from.into(), to.into()];
        self.transform.map_points(&mut corners);
        let (width, height) = (self.pixmap.width() as usize, self.pixmap.height() as usize);
        let [(left, top), (right, bottom)] = corners.map(|at| ((at.x + 0.5) as usize, (at.y + 0.5) as usize));
        let bytes = self.pixmap.data_mut();
        for y in top..bottom.min(height) {
            for x in left..right.min(width) {
                let pixel = &mut bytes[4 * (y * width + x)..][..3];
                let colour = change(x, y, Colour([0, 1, 2].map(|i| f32::from(pixel[i]))));
                pixel.copy_from_slice(&colour.0.map(|level| level as u8));
            }
        }
    }

    /// Gives edges the coloured fringes of subpixel text.
    pub fn fringe(&mut self) {
        let plain = self.pixmap.data().to_vec();
        for (pixel, three) in self.pixmap.data_mut()[4..].chunks_mut(4).zip(plain.windows(12).step_by(4)) {
            let third = |own: usize, other: usize| ((2 * u16::from(three[own]) + u16::from(three[other])) / 3) as u8;
            (pixel[0], pixel[2]) = (third(4, 0), third(6, 10));
        }
    }

    pub fn width(&self) -> u32 {
        self.pixmap.width()
    }

    /// The part of the plane that is on the canvas. This and the next four are for a transform that does not turn.
    pub fn sight(&self) -> Edges {
        let Transform { sx, sy, tx, ty, .. } = self.transform;
        [-tx / sx, -ty / sy, (self.pixmap.width() as f32 - tx) / sx, (self.pixmap.height() as f32 - ty) / sy]
    }

    /// The nearest whole pixels to these edges.
    pub fn pixels(&self, [left, top, right, bottom]: Edges) -> [i32; 4] {
        let Transform { sx, sy, tx, ty, .. } = self.transform;
        [left * sx + tx, top * sy + ty, right * sx + tx, bottom * sy + ty].map(|at| at.round() as i32)
    }

    /// Fills whole pixels.
    pub fn fill_edges(&mut self, edges: Edges, colour: Colour) {
        self.block(edges, [0, 0, i32::MAX, i32::MAX], colour, 1.0);
    }

    /// Tints the whole pixels that are within both `edges` and `clip`.
    pub fn block(&mut self, edges: Edges, clip: [i32; 4], colour: Colour, opacity: f32) {
        let share = (opacity.min(1.0) * 256.0) as u16;
        let over = colour.0.map(|level| u16::from(level as u8) * share);
        self.each_row(self.pixels(edges), clip, |_, row| {
            for pixel in row {
                (0..3).for_each(|i| pixel[i] = ((u16::from(pixel[i]) * (256 - share) + over[i]) >> 8) as u8);
            }
        });
    }

    /// Lays another canvas over this one.
    pub fn stamp(&mut self, sprite: &Self, Stamp { at: [x, y], clip, opacity, shade }: Stamp) {
        let (width, source) = (sprite.pixmap.width() as i32, sprite.pixmap.data().as_chunks::<4>().0);
        let (opacity, tint) = ((opacity * 256.0) as u32, (shade.abs().min(1.0) * 256.0) as u32);
        let light = if shade > 0.0 { tint } else { 0 };
        self.each_row([x, y, x + width, y + sprite.pixmap.height() as i32], clip, |[left, top], row| {
            for (pixel, over) in row.iter_mut().zip(&source[((top - y) * width + left - x) as usize..]) {
                let alpha = u32::from(over[3]);
                if alpha > 0 {
                    let kept = 256 - (((alpha + (alpha >> 7)) * opacity) >> 8);
                    for i in 0..3 {
                        let level = (u32::from(over[i]) * (256 - tint) + alpha * light) >> 8;
                        pixel[i] = ((u32::from(pixel[i]) * kept + level * opacity) >> 8).min(255) as u8;
                    }
                }
            }
        });
    }

    /// Calls `change` with the first pixel's place and the pixels of each row within both rectangles.
    fn each_row(&mut self, a: [i32; 4], b: [i32; 4], mut change: impl FnMut([i32; 2], &mut [[u8; 4]])) {
        let (width, height) = (self.pixmap.width() as i32, self.pixmap.height() as i32);
        let (left, right) = (a[0].max(b[0]).max(0), a[2].min(b[2]).min(width));
        let pixels = self.pixmap.data_mut().as_chunks_mut().0;
        for y in (a[1].max(b[1]).max(0)..a[3].min(b[3]).min(height)).filter(|_| left < right) {
            change([left, y], &mut pixels[(y * width + left) as usize..(y * width + right) as usize]);
        }
    }

    pub fn finish(self) -> Image {
        let pixels = self.pixmap.pixels().iter().map(|pixel| rgb(pixel.red(), pixel.green(), pixel.blue()));
        Image::from_pixels(self.pixmap.width() as usize, self.pixmap.height() as usize, pixels.collect())
            .expect("every pixel")
    }
}

/// Where and how a sprite is laid down, in pixels.
pub struct Stamp {
    pub at: [i32; 2],
    pub clip: [i32; 4],
    pub opacity: f32,
    /// As in [`Colour::shade`].
    pub shade: f32,
}

fn skia(colour: Colour) -> Color {
    let [red, green, blue] = colour.0.map(|level| level as u8);
    Color::from_rgba8(red, green, blue, u8::MAX)
}

/// The transform that puts the origin at `x`, `y` and makes one unit `size` long.
pub fn place(x: f32, y: f32, size: f32) -> Transform {
    Transform::from_row(size, 0.0, 0.0, size, x, y)
}

pub fn polygon(points: &[Point]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.close();
    path.finish().expect("several points")
}

pub fn disc((x, y): Point, radius: f32) -> Path {
    PathBuilder::from_circle(x, y, radius).expect("a positive radius")
}

pub fn rounded(left: f32, top: f32, right: f32, bottom: f32, radius: f32) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.line_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.close();
    path.finish().expect("several points")
}

/// The point `radius` from the origin, a fraction `turn` of the way round.
pub fn polar(radius: f32, turn: f32) -> Point {
    let (sin, cos) = (turn * std::f32::consts::TAU).sin_cos();
    (radius * cos, radius * sin)
}

/// The path with its waist moved, bent and tapered a little, which makes a new typeface of an old one.
pub fn warped(path: &Path, dice: &mut Dice) -> Option<Path> {
    let bounds = path.bounds();
    let [waist, middle, bend, taper] = [0.12, 0.1, 0.1, 0.3].map(|limit| dice.jitter(limit));
    let moved = |point: tiny_skia::Point| {
        let (x, y) = ((point.x - bounds.left()) / bounds.width(), (point.y - bounds.top()) / bounds.height());
        let hump = |along: f32| 4.0 * along * (1.0 - along);
        let dx = middle * hump(x) + bend * hump(y) + taper * (x - 0.5) * (y - 0.5);
        (point.x + dx * bounds.width(), point.y + waist * hump(y) * bounds.height())
    };
    mapped(path, moved)
}

/// The path with each of its points moved.
pub fn mapped(path: &Path, moved: impl Fn(tiny_skia::Point) -> Point + Copy) -> Option<Path> {
    let mut warped = PathBuilder::new();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => warped.move_to(moved(to).0, moved(to).1),
            PathSegment::LineTo(to) => warped.line_to(moved(to).0, moved(to).1),
            PathSegment::QuadTo(a, to) => warped.quad_to(moved(a).0, moved(a).1, moved(to).0, moved(to).1),
            PathSegment::CubicTo(a, b, to) => {
                let [a, b, to] = [a, b, to].map(moved);
                warped.cubic_to(a.0, a.1, b.0, b.1, to.0, to.1);
            }
            PathSegment::Close => warped.close(),
        }
    }
    warped.finish()
}
