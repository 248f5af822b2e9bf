//! What a user can tell the eye: a cell's tile, and the board's corners.

use minefinder_board::{Level, Size, Tile};
use minefinder_paint::Scene;
use minefinder_pixels::{Image, Rect};
use minefinder_scenes::files::Variant;
use minefinder_vision::{ReadError, read, read_within, reread};

use crate::support::{classic, played};

fn corners(rect: Rect) -> [[f32; 2]; 4] {
    [[rect.x, rect.y], [rect.right(), rect.y], [rect.right(), rect.bottom()], [rect.x, rect.bottom()]]
        .map(|corner| corner.map(|at| at as f32))
}

#[test]
fn a_fixed_cell_is_as_given_and_leaves_the_rest_alone() {
    let game = played(Level::INTERMEDIATE, 1);
    let (image, mut expected) = (classic(&game, 1), game.position().clone());
    let reading = read(&image).unwrap();
    assert_eq!(reread(&image, &reading, &[]).position, expected);
    let (cell, _) = expected.iter().find(|&(_, tile)| tile == Tile::Hidden).unwrap();
    expected.set(cell, Tile::Question);
    assert_eq!(reread(&image, &reading, &[(cell, Tile::Question)]).position, expected);
}

#[test]
fn corners_that_are_a_little_out_give_the_board_with_or_without_its_size() {
    let game = played("19x11x37".parse().unwrap(), 2);
    let (image, size) = (classic(&game, 2), game.level().size());
    let mut given = corners(Scene::new(size, 2).board_rect());
    given
        .as_flattened_mut()
        .iter_mut()
        .zip([6.0, -5.0, 7.0, 4.0, -6.0, 3.0, -2.0, -8.0])
        .for_each(|(at, slip)| *at += slip);
    for size in [None, Some(size)] {
        assert_eq!(read_within(&image, given, size).unwrap().position.tiles(), game.position().tiles(), "{size:?}");
    }
}

#[test]
fn the_corners_of_a_photograph_are_the_boards_and_give_it_again() {
    let game = played(Level::INTERMEDIATE, 3);
    let photograph = Variant::Photographed(1).of(&classic(&game, 1));
    let reading = read(&photograph).unwrap();
    assert_eq!(reading.position.tiles(), game.position().tiles());
    assert_eq!(
        read_within(&photograph, reading.grid.corners(), None).unwrap().position.tiles(),
        game.position().tiles()
    );
}

#[test]
fn corners_that_hold_no_board_are_refused() {
    let image = classic(&played(Level::BEGINNER, 1), 1);
    let square = corners(image.bounds());
    let crossed = [0, 2, 1, 3].map(|at| square[at]);
    for given in [
        crossed,
        [[f32::NAN; 2]; 4],
        [[5.0; 2]; 4],
        square.map(|[x, y]| [x + 1e7, y]),
        square.map(|corner| corner.map(|at| at * 1e30)),
    ] {
        for size in [None, Size::new(9, 9).ok()] {
            assert_eq!(read_within(&image, given, size).err(), Some(ReadError::NoBoard), "{given:?} {size:?}");
        }
    }
    assert_eq!(read_within(&Image::default(), square, None).err(), Some(ReadError::NoBoard));
}
