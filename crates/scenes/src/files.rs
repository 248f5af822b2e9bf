//! Picture files with their true positions beside them, and what other programs do to such pictures.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use image::imageops::{FilterType, resize};
use image::{ImageFormat, RgbImage};
use minefinder_board::Position;
use minefinder_pixels::{Image, Rect, channels, rgb};

use crate::draw::wear::{compress, grey};
use crate::{Dice, camera};

/// Every picture under `folder`, in order of name.
pub fn pictures(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))? {
        let path = entry?.path();
        if path.is_dir() {
            paths.extend(pictures(&path)?);
        } else if ImageFormat::from_path(&path).is_ok() {
            paths.push(path);
        }
    }
    paths.sort();
    Ok(paths)
}

pub fn load(path: &Path) -> Result<Image> {
    let named = || format!("cannot read {}", path.display());
    minefinder_picture::decode(&fs::read(path).with_context(named)?).with_context(named)
}

/// The position in the text file that has a picture's name, if there is one.
pub fn label(picture: &Path) -> Result<Option<Position>> {
    let path = picture.with_extension("txt");
    let parsed = || anyhow::Ok(fs::read_to_string(&path)?.parse()?);
    path.exists().then(parsed).transpose().with_context(|| format!("cannot read {}", path.display()))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Variant {
    AsIs,
    /// Resized to this percentage.
    Scaled(u32),
    /// Saved as a JPEG of this quality.
    Jpeg(u8),
    Grey,
    /// Shown on a monitor and photographed, in the way of this seed.
    Photographed(u64),
}

impl Variant {
    /// What a screenshot may meet on its way to us.
    pub const WORN: [Self; 6] =
        [Self::Scaled(75), Self::Scaled(125), Self::Scaled(150), Self::Scaled(200), Self::Jpeg(75), Self::Grey];

    pub fn of(self, image: &Image) -> Image {
        let mut image = image.clone();
        match self {
            Self::AsIs => {}
            Self::Scaled(percent) => image = scaled(&image, percent),
            Self::Jpeg(quality) => compress(&mut image, quality),
            Self::Grey => grey(&mut image),
            Self::Photographed(seed) => image = camera::photograph(&image, &mut Dice::new(seed)),
        }
        image
    }

    /// Where `rect` ends up, in any variant but a photograph.
    pub fn rect(self, rect: Rect) -> Rect {
        let Self::Scaled(percent) = self else { return rect };
        let scaled = |edge: i32| (edge * percent as i32 + 50) / 100;
        Rect::from_edges(scaled(rect.x), scaled(rect.y), scaled(rect.right()), scaled(rect.bottom()))
    }
}

/// By filters that the training pictures never pass through.
fn scaled(image: &Image, percent: u32) -> Image {
    let sides = [image.width(), image.height()].map(|side| side as u32);
    let levels = image.pixels().iter().flat_map(|&pixel| channels(pixel)).collect();
    let source = RgbImage::from_raw(sides[0], sides[1], levels).expect("every pixel");
    let [width, height] = sides.map(|side| (side * percent + 50) / 100);
    let filter = if percent.is_multiple_of(3) { FilterType::Lanczos3 } else { FilterType::CatmullRom };
    let pixels =
        resize(&source, width, height, filter).pixels().map(|pixel| rgb(pixel[0], pixel[1], pixel[2])).collect();
    Image::from_pixels(width as usize, height as usize, pixels).expect("every pixel")
}
