//! Letters, digits and icons from Debian's font packages.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path as FilePath;

use anyhow::{Context, Result};
use image::imageops::FilterType;
use tiny_skia::{ColorU8, Path, PathBuilder, Pixmap, Rect, Transform};
use ttf_parser::{Face, GlyphId, OutlineBuilder, RasterImageFormat};

use super::canvas::{Canvas, polygon};
use super::colour::Colour;
use super::pixel_fonts;
use crate::dice::Dice;

/// A family a line: a file name, then the words that take the place of its `%`.
const TEXT_FONTS: &str = include_str!("text_fonts.txt");
const SEGMENT_FONTS: &str = "truetype/dseg/DSEG7%.ttf Classic-Regular Classic-Bold Modern-Bold ClassicMini-BoldItalic";
const BITMAP_FONTS: &str = "opentype/terminus/terminus-%.otb normal bold
../wine/fonts/%.ttf courier fixedsys ms_sans_serif system tahoma tahomabd";
const FONT_AWESOME: &str = "truetype/font-awesome/fontawesome-webfont.ttf";
const MATERIAL: &str = "truetype/materialdesignicons-webfont/materialdesignicons-webfont.ttf";
const SYMBOLA: &str = "truetype/ancient-scripts/Symbola_hint.ttf";
const EMOJI: &str = "truetype/noto/NotoColorEmoji.ttf";

/// Outlines with their advances, scaled so that digits reach from 0 down to 1.
type Outlines = BTreeMap<char, (Path, f32)>;

/// A picture from a font, which fills the square from -0.5 to 0.5.
pub enum Icon {
    Outline(Path),
    Emoji(Pixmap),
}

impl Icon {
    pub fn draw(&self, canvas: &mut Canvas, ink: Colour) {
        match self {
            Self::Outline(path) => canvas.fill(path, ink),
            Self::Emoji(picture) => canvas.picture(picture),
        }
    }
}

/// The default has only our own blocky digits, and needs no files.
#[derive(Default)]
pub struct Fonts {
    text: Vec<Outlines>,
    segments: Vec<Outlines>,
    /// Fonts drawn dot by dot, by the height of their digits.
    bitmaps: BTreeMap<u16, Vec<Outlines>>,
    pub flags: Vec<Icon>,
    pub mines: Vec<Icon>,
    pub clocks: Vec<Icon>,
    /// Faces, animals, food, tools and the like.
    others: Vec<Icon>,
}

impl Fonts {
    pub fn load(folder: &FilePath) -> Result<Self> {
        let read = |name: &str| {
            let path = folder.join(name);
            fs::read(&path)
                .with_context(|| format!("cannot read {} (scripts/train-eye installs the fonts)", path.display()))
        };
        let family = |list: &str| -> Result<Vec<Outlines>> {
            file_names(list).map(|name| outlines(&Face::parse(&read(&name)?, 0)?).context(name)).collect()
        };
        let mut bitmaps = BTreeMap::<u16, Vec<Outlines>>::new();
        for name in file_names(BITMAP_FONTS) {
            let file = read(&name)?;
            let face = Face::parse(&file, 0)?;
            for (height, font) in (8..=24).filter_map(|size| strike(&face, size)) {
                bitmaps.entry(height).or_default().push(font);
            }
        }
        let files = [read(FONT_AWESOME)?, read(MATERIAL)?, read(SYMBOLA)?, read(EMOJI)?];
        let [awesome, material, symbola, emoji] = [0, 1, 2, 3].map(|index| Face::parse(&files[index], 0));
        let (material, faces) = (material?, [awesome?, symbola?, emoji?]);
        let icons = |characters: &str, names: &str| -> Vec<Icon> {
            let coded = faces.iter().flat_map(|face| characters.chars().map(move |c| (face, face.glyph_index(c))));
            let named = names.split(' ').map(|name| (&material, material.glyph_index_by_name(name)));
            coded.chain(named).filter_map(|(face, glyph)| icon(face, glyph?)).collect()
        };
        let others: String =
            ('🍄'..='🍓').chain('🐌'..='🐢').chain('😀'..='😐').chain('\u{f000}'..='\u{f004}').collect();
        Ok(Self {
            text: family(TEXT_FONTS)?,
            segments: family(SEGMENT_FONTS)?,
            bitmaps,
            flags: icons(
                "🚩🚩🚩⚑⚐🏴🏳\u{f024}\u{f11d}",
                "flag flag flag-variant flag-triangle flag-outline flag-variant-outline",
            ),
            mines: icons("💣💣💣💥✹✸✺\u{f1e2}\u{f013}\u{f069}", "mine mine bomb"),
            clocks: icons("⏱⏱⏰⌛🕒🕓⏲\u{f017}\u{f252}", "timer clock clock-outline alarm timer-sand"),
            others: icons(
                &(others + "🎃🎄👻💀🌲🌸🌼🌻⭐💎🔥🏆🔊🔒🏠🎨💡🔍⚠⛔✔"),
                "menu close arrow-left share-variant pause play refresh undo",
            ),
        })
    }

    /// A typeface with letters.
    pub fn text(&self, dice: &mut Dice) -> Typeface<'_> {
        if self.text.is_empty() { Typeface::Skeleton(dice.fork()) } else { Typeface::Outlines(dice.pick(&self.text)) }
    }

    /// Draws an icon that is no flag, mine or clock.
    pub fn other(&self, canvas: &mut Canvas, ink: Colour, dice: &mut Dice) {
        if self.others.is_empty() {
            return canvas.fill(&polygon(&[(0.0, -0.5), (0.5, 0.0), (0.0, 0.5), (-0.5, 0.0)]), ink);
        }
        dice.pick(&self.others).draw(canvas, ink);
    }

    /// A bitmap typeface with letters, if there is one whose digits are `height` high.
    pub fn bitmap(&self, height: f32, dice: &mut Dice) -> Option<Typeface<'_>> {
        self.bitmaps.get(&(height as u16)).map(|fonts| Typeface::Outlines(dice.pick(fonts)))
    }

    /// A typeface that has digits, at least.
    pub fn digits(&self, dice: &mut Dice, blocky: f32) -> Typeface<'_> {
        match dice.below(10) {
            _ if !dice.chance(blocky) => self.text(dice),
            0..6 => Typeface::Skeleton(dice.fork()),
            9 if !self.segments.is_empty() => Typeface::Outlines(dice.pick(&self.segments)),
            _ => Typeface::Bitmap(dice.below(60), dice.chance(0.4)),
        }
    }
}

pub enum Typeface<'a> {
    Outlines(&'a Outlines),
    Skeleton(Dice),
    Bitmap(usize, bool),
}

impl Typeface<'_> {
    /// A character's outline and advance, where digits reach from 0 down to `height` pixels.
    pub fn glyph(&self, character: char, height: f32) -> Option<(Path, f32)> {
        let (path, width) = match self {
            Self::Outlines(outlines) => {
                let (path, advance) = outlines.get(&character)?;
                return Some((path.clone().transform(Transform::from_scale(height, height))?, advance * height));
            }
            Self::Skeleton(style) => pixel_fonts::skeleton(style.clone(), character, height)?,
            Self::Bitmap(font, bold) => pixel_fonts::bitmap(*font, *bold, character, height)?,
        };
        let gap = (height / 12.0).round().max(1.0);
        Some((path.transform(Transform::from_translate(gap, 0.0))?, width + 2.0 * gap))
    }

    /// The outline of `text`, without the characters that the typeface lacks.
    pub fn line(&self, text: &str, height: f32) -> Option<Path> {
        let (mut line, mut x) = (PathBuilder::new(), 0.0);
        for character in text.chars() {
            let Some((path, advance)) = self.glyph(character, height) else {
                x += 0.4 * height;
                continue;
            };
            line.push_path(&path.transform(Transform::from_translate(x, 0.0))?);
            x += advance;
        }
        line.finish()
    }
}

fn file_names(list: &str) -> impl Iterator<Item = String> {
    let families = list.lines().filter_map(|line| line.split_once(' '));
    families.flat_map(|(pattern, words)| words.split(' ').map(|word| pattern.replace('%', word)))
}

/// The font's bitmaps of one size, if it has them, and the height of their digits.
fn strike(face: &Face, size: u16) -> Option<(u16, Outlines)> {
    let dots = |character| {
        let glyph = face.glyph_index(character)?;
        let image = face.glyph_raster_image(glyph, size).filter(|image| image.pixels_per_em == size)?;
        let (width, height) = (usize::from(image.width), usize::from(image.height));
        let row = if image.format == RasterImageFormat::BitmapMono { width.next_multiple_of(8) } else { width };
        let mut path = PathBuilder::new();
        for bit in (0..row * height).filter(|bit| bit % row < width && image.data[bit / 8] << (bit % 8) >= 0x80) {
            let (x, y) = (f32::from(image.x) + (bit % row) as f32, (bit / row) as f32 - f32::from(image.y));
            path.push_rect(Rect::from_xywh(x, y - height as f32, 1.0, 1.0)?);
        }
        let path = path.finish()?;
        let advance = path.bounds().right() + path.bounds().left().clamp(1.0, 2.0);
        Some((path, advance))
    };
    let height = dots('7')?.0.bounds().height();
    Some((height as u16, normalised(dots)?))
}

fn outlines(face: &Face) -> Option<Outlines> {
    normalised(|character| {
        let glyph = face.glyph_index(character)?;
        Some((outline(face, glyph)?, f32::from(face.glyph_hor_advance(glyph)?)))
    })
}

fn normalised(glyph: impl Fn(char) -> Option<(Path, f32)>) -> Option<Outlines> {
    let bounds = glyph('7')?.0.bounds();
    let scale = 1.0 / bounds.height();
    let transform = Transform::from_scale(scale, scale).pre_translate(0.0, -bounds.top());
    let scaled = |character| {
        let (path, advance) = glyph(character)?;
        Some((character, (path.transform(transform)?, advance * scale)))
    };
    Some(('!'..='~').filter_map(scaled).collect())
}

fn icon(face: &Face, glyph: GlyphId) -> Option<Icon> {
    const SIDE: u32 = 32;
    if let Some(raster) = face.glyph_raster_image(glyph, u16::MAX) {
        let picture = image::load_from_memory(raster.data).ok()?.resize_exact(SIDE, SIDE, FilterType::Triangle);
        let mut pixmap = Pixmap::new(SIDE, SIDE)?;
        for (to, from) in pixmap.pixels_mut().iter_mut().zip(picture.to_rgba8().pixels()) {
            *to = ColorU8::from_rgba(from[0], from[1], from[2], from[3]).premultiply();
        }
        return Some(Icon::Emoji(pixmap));
    }
    let path = outline(face, glyph)?;
    let scale = 1.0 / path.bounds().width().max(path.bounds().height());
    Some(Icon::Outline(centred(path)?.transform(Transform::from_scale(scale, scale))?))
}

/// The path moved so that the middle of its bounds is the origin.
pub fn centred(path: Path) -> Option<Path> {
    let bounds = path.bounds();
    let (x, y) = (bounds.left() + bounds.width() / 2.0, bounds.top() + bounds.height() / 2.0);
    path.transform(Transform::from_translate(-x, -y))
}

fn outline(face: &Face, glyph: GlyphId) -> Option<Path> {
    let mut pen = Pen(PathBuilder::new());
    face.outline_glyph(glyph, &mut pen)?;
    pen.0.finish()?.transform(Transform::from_scale(1.0, -1.0))
}

struct Pen(PathBuilder);

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
