//! What is drawn is what is clicked, and every state looks different.

use std::collections::HashSet;

use minefinder_board::{Cell, Game, Level, Move, Position, Rules, Size};
use minefinder_paint::{Press, Scene, Target, Tiles, text};
use minefinder_pixels::{Image, Point};

fn frame(scene: &Scene, game: &Game, seconds: u32, press: Option<Press>) -> Image {
    let mut image = Image::new(0, 0, 0);
    scene.draw(&mut image, game, seconds, press);
    image
}

#[test]
fn a_flag_appears_only_where_a_click_reaches_its_cell() {
    for (level, scale) in [("1x2x1", 1), ("9x9x10", 3), ("30x16x99", 2)] {
        let mut game = Game::new(level.parse().unwrap(), Rules::Classic, 0);
        let size = game.level().size();
        let (scene, cell) = (Scene::new(size, scale), size.cell(size.area() - 1));
        let before = frame(&scene, &game, 0, None);
        game.play(Move::Flag(cell));
        let after = frame(&scene, &game, 0, None);
        let board = scene.board_rect();
        let reached: HashSet<_> = (board.y..board.bottom())
            .flat_map(|y| (board.x..board.right()).map(move |x| Point::new(x, y)))
            .filter(|at| before.get(at.x, at.y) != after.get(at.x, at.y))
            .map(|at| scene.target_at(at) == Some(Target::Cell(cell)))
            .collect();
        assert_eq!(reached, HashSet::from([true]), "{level}");
    }
}

#[test]
fn the_face_and_every_level_can_be_clicked_on_the_smallest_board() {
    let scene = Scene::new(Size::new(1, 1).unwrap(), 1);
    let mut menu: Vec<_> = (0..scene.bounds().width).filter_map(|x| scene.target_at(Point::new(x, 5))).collect();
    menu.dedup();
    assert_eq!(menu, Level::NAMED.map(|(_, level)| Target::Level(level)));
    assert_eq!(scene.target_at(scene.face_rect().center()), Some(Target::Face));
    assert_eq!(scene.target_at(Point::new(-1, 40)), None);
}

#[test]
fn no_two_tiles_look_alike() {
    let position: Position = "012345678HF?*X~".parse().unwrap();
    let (tiles, corner) = (Tiles::new(1), Point::new(0, 0));
    let mut image = Image::new(15 * 16, 16, 0);
    tiles.draw_board(&mut image, corner, &position);
    let looks: HashSet<_> =
        position.size().cells().map(|cell| image.crop(tiles.cell_rect(corner, cell)).pixels().to_vec()).collect();
    assert_eq!(looks.len(), 15);
}

#[test]
fn the_clock_shows_each_second_and_stops_at_999() {
    let game = Game::new(Level::BEGINNER, Rules::Classic, 0);
    let scene = Scene::new(game.level().size(), 1);
    let shown = |seconds| frame(&scene, &game, seconds, None).pixels().to_vec();
    assert_eq!((0..=11).chain([999]).map(shown).collect::<HashSet<_>>().len(), 13);
    assert_eq!(shown(999), shown(u32::MAX));
}

#[test]
fn a_chord_in_the_corner_presses_four_cells() {
    let game = Game::new(Level::BEGINNER, Rules::Classic, 0);
    let size = game.level().size();
    let scene = Scene::new(size, 1);
    let (idle, held) = (frame(&scene, &game, 0, None), frame(&scene, &game, 0, Some(Press::Around(Cell::new(0, 0)))));
    let changed = |&cell: &Cell| idle.crop(scene.cell_rect(cell)).pixels() != held.crop(scene.cell_rect(cell)).pixels();
    assert_eq!(size.cells().filter(changed).count(), 4);
}

#[test]
fn text_fills_exactly_its_stated_width() {
    let mut image = Image::new(100, 20, 0);
    text::draw(&mut image, "Ma", Point::new(0, 0), 2, 1);
    let last_inked = (0..100).rfind(|&x| (0..20).any(|y| image.get(x, y) == Some(1)));
    assert_eq!(last_inked, Some(text::width("Ma", 2) - 1));
}
