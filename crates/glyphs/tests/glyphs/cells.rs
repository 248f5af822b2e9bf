//! The classifier against MineFinder's own skin and font, on which it was not trained.

use minefinder_board::{Cell, Position, Tile};
use minefinder_glyphs::{Glyph, classify};
use minefinder_paint::{Tiles, text};
use minefinder_pixels::{Image, Point, Rect};
use minefinder_scenes::files::Variant;

fn glyph_of(tile: Tile) -> Glyph {
    match tile {
        Tile::Hidden | Tile::Open(0) => Glyph::Blank,
        Tile::Open(digit) => Glyph::Digit(digit),
        Tile::Flag => Glyph::Flag,
        Tile::Question => Glyph::Question,
        Tile::Mine => Glyph::Mine,
        Tile::WrongFlag => Glyph::WrongFlag,
        Tile::Unseen => Glyph::Other,
    }
}

/// A board with every tile, and each one's glyph and place.
fn every_tile(scale: i32) -> (Image, Vec<(Glyph, Rect)>) {
    let position: Position = "7x2x10\nH012345\n678F?*X\n".parse().unwrap();
    let (tiles, corner) = (Tiles::new(scale), Point::default());
    let mut image = Image::new(7 * tiles.pitch() as usize, 2 * tiles.pitch() as usize, 0);
    tiles.draw_board(&mut image, corner, &position);
    (image, position.iter().map(|(cell, tile)| (glyph_of(tile), tiles.cell_rect(corner, cell))).collect())
}

fn assert_named(image: &Image, rect: Rect, glyph: Glyph, case: impl std::fmt::Debug) {
    let (best, probability) = classify(image, rect).best();
    assert_eq!(best, glyph, "{case:?}, at {probability}");
}

#[test]
fn every_tile_is_named_at_every_size_and_after_wear() {
    for scale in [1, 2, 8] {
        let (image, cells) = every_tile(scale);
        for wear in [Variant::AsIs].into_iter().chain(Variant::WORN) {
            let worn = wear.of(&image);
            cells.iter().for_each(|&(glyph, rect)| assert_named(&worn, wear.rect(rect), glyph, (scale, wear)));
        }
    }
}

#[test]
fn a_misplaced_rectangle_does_no_harm() {
    let (image, cells) = every_tile(2);
    for (glyph, rect) in cells {
        for wrong in [rect.shifted(3, 2), rect.shifted(-3, -3), rect.inset(2), rect.inset(-2)] {
            assert_named(&image, wrong, glyph, wrong);
        }
    }
}

#[test]
fn digits_are_named_in_any_colours_down_to_a_fifth_of_the_cell() {
    for (ground, ink) in [(0xffffff, 0x90ee90), (0x000000, 0x0000ff), (0x303030, 0x707070), (0xe5c29f, 0x1976d2)] {
        for (side, scale) in [(12, 1), (32, 1), (50, 5), (250, 8)] {
            for digit in 1..=8 {
                let mut image = Image::new(side, side, ground);
                let rect = image.bounds();
                text::draw_centred(&mut image, &digit.to_string(), rect, scale, ink);
                assert_named(&image, rect, Glyph::Digit(digit), (ink, side));
            }
        }
    }
}

#[test]
fn words_and_parts_of_cells_are_not_cells() {
    let mut dialog = Image::new(120, 24, 0xf0f0f0);
    text::draw(&mut dialog, "GAME OVER TRY AGAIN", Point::new(2, 8), 1, 0);
    for x in [0, 30, 60, 90] {
        assert_named(&dialog, Rect::new(x, 0, 24, 24), Glyph::Other, x);
    }
    let (image, cells) = every_tile(2);
    let corners = cells[3].1.shifted(cells[3].1.width / 2, cells[3].1.height / 2);
    assert_named(&image, corners, Glyph::Other, "four corners");
}

#[test]
fn a_bevel_looks_raised() {
    let (image, _) = every_tile(1);
    let raised = |x| classify(&image, Tiles::new(1).cell_rect(Point::default(), Cell::new(x, 0))).raised();
    assert!(raised(0) > 0.7 && raised(1) < 0.4, "hidden {}, open {}", raised(0), raised(1));
}

#[test]
fn any_rectangle_gets_probabilities() {
    let sides = [-3, 0, 1, 2, 17, 100_000];
    for image in [Image::default(), Image::new(1, 1, 0xff0000), every_tile(1).0] {
        for (x, width) in [-50_000, -8, 0, 111].into_iter().flat_map(|x| sides.map(|side| (x, side))) {
            for height in sides {
                let rect = Rect::new(x, x / 4, width, height);
                let scores = classify(&image, rect);
                assert!((scores.iter().map(|(_, probability)| probability).sum::<f32>() - 1.0).abs() < 1e-4);
                if rect.intersection(image.bounds()).is_none() {
                    assert_eq!(scores.probability(Glyph::Other), 1.0);
                }
            }
        }
    }
}
