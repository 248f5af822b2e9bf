//! A student's own tiles, from a folder of XPM or PNG files.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use image::codecs::png::PngDecoder;
use image::{DynamicImage, ImageDecoder, RgbaImage, imageops};
use so_long::Direction;
use so_long::xpm::{self, LONGEST_SIDE};

use super::{Look, Tileset};
use crate::output::{file_name, harmless};

const LARGEST_FILE: u64 = 64_000_000;

/// The names that each tile's file may have, the usual one first.
const REQUIRED: [&[&str]; 5] = [
    &["wall"],
    &["floor", "ground", "background", "grass", "empty"],
    &["collectible", "collectable", "coin", "item"],
    &["exit", "exit_closed", "door", "door_closed"],
    &["player", "player_down", "player_front"],
];

struct Folder {
    path: PathBuf,
    /// Each picture's name without its extension, in small letters and with `_` for `-`, and its path.
    pictures: Vec<(String, PathBuf)>,
    problems: Vec<String>,
}

impl Tileset {
    /// The tiles in `folder`, or with none the built-in ones. The error names every one that is missing or broken.
    pub fn load(folder: Option<&Path>) -> anyhow::Result<Tileset> {
        let Some(folder) = folder else { return Ok(Tileset::built_in()) };
        let mut folder =
            Folder::open(folder).with_context(|| format!("cannot read the textures in {}", file_name(folder)))?;
        let [wall, floor, collectible, exit, player] = REQUIRED.map(|names| folder.required(names));
        let open_exit = folder.optional(&["exit_open", "open_exit", "door_open"]).unwrap_or_else(|| exit.clone());
        let mut tiles = vec![
            (Look::Wall, wall),
            (Look::Floor, floor),
            (Look::Collectible, collectible),
            (Look::ShutExit, exit),
            (Look::OpenExit, open_exit),
        ];
        tiles.extend(folder.optional(&["patrol", "enemy"]).map(|patrol| (Look::Patrol, patrol)));
        let facings: [&[&str]; 4] =
            [&["player_up", "player_back"], &["player_down", "player_front"], &["player_left"], &["player_right"]];
        for (way, names) in Direction::ALL.into_iter().zip(facings) {
            let plain = || if way == Direction::Left { imageops::flip_horizontal(&player) } else { player.clone() };
            let picture = folder.optional(names).unwrap_or_else(plain);
            tiles.extend([(Look::Standing(way), picture.clone()), (Look::Walking(way), picture)]);
        }
        ensure!(folder.problems.is_empty(), "{}", folder.problems.join("\n"));

        let mut frames = Tileset::built_in().frames;
        frames.extend(tiles.into_iter().map(|(look, picture)| (look, vec![picture])));
        Ok(Tileset { frames, has_relief: false })
    }
}

impl Folder {
    fn open(path: &Path) -> std::io::Result<Folder> {
        let mut pictures = Vec::new();
        for entry in path.read_dir()? {
            let entry = entry?;
            let file = entry.file_name().to_string_lossy().to_lowercase().replace('-', "_");
            if let Some((stem, "xpm" | "png")) = file.rsplit_once('.') {
                pictures.push((stem.to_owned(), entry.path()));
            }
        }
        // So that an XPM, which is what the student's own game reads, comes before the PNG it was made from.
        pictures.sort_by(|a, b| b.cmp(a));
        Ok(Folder { path: path.to_owned(), pictures, problems: Vec::new() })
    }

    /// An empty picture if it is missing or broken, which is noted.
    fn required(&mut self, names: &[&str]) -> RgbaImage {
        self.optional(names).unwrap_or_else(|| {
            let wanted = file_name(&self.path.join(names[0]));
            self.problems.push(format!("missing texture: {wanted}.xpm or {}.png", names[0]));
            RgbaImage::default()
        })
    }

    fn optional(&mut self, names: &[&str]) -> Option<RgbaImage> {
        let (_, path) = names.iter().find_map(|name| self.pictures.iter().find(|(stem, _)| stem == name))?;
        Some(read(path).unwrap_or_else(|error| {
            let problem = format!("broken texture: {}: {}", file_name(path), harmless(&error.to_string()));
            if !self.problems.contains(&problem) {
                self.problems.push(problem);
            }
            RgbaImage::default()
        }))
    }
}

fn read(path: &Path) -> anyhow::Result<RgbaImage> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "the file is larger than 64 MB");
    // By content, since a picture is often only renamed to .xpm.
    if !bytes.starts_with(b"\x89PNG") {
        let picture = xpm::decode(&bytes)?;
        return RgbaImage::from_raw(picture.width, picture.height, picture.rgba).context("it has too few pixels");
    }
    let decoder = PngDecoder::new(Cursor::new(&bytes))?;
    let (width, height) = decoder.dimensions();
    let fits = |side| (1..=LONGEST_SIDE).contains(&side);
    ensure!(fits(width) && fits(height), "it is {width}x{height}, and a side must be from 1 to {LONGEST_SIDE} pixels");
    Ok(DynamicImage::from_decoder(decoder)?.into_rgba8())
}
