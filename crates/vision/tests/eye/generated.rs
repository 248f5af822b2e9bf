//! First reads of generated screenshots.

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Size, Status};
use minefinder_paint::Scene;
use minefinder_pixels::{Image, Rect};
use minefinder_vision::{ReadError, Side, Warning, read, read_all};

use crate::support::decoy::Decoy;
use crate::support::screenshot::{Screenshot, played, window};
use crate::support::style::{Family, Style};
use crate::support::verdict::{Grade, Verdict};

pub fn classic(game: &Game, scale: i32) -> Image {
    let mut image = Image::default();
    Scene::new(game.level().size(), scale).draw(&mut image, game, 57, None);
    image
}

#[test]
fn nearly_every_skin_is_read_exactly_in_every_setting() {
    let grades: Vec<Grade> = (0..80)
        .map(Screenshot::new)
        .map(|shot| Verdict::by_place(read(&shot.image).ok().as_ref(), &shot).grade)
        .collect();
    let count = |grade| grades.iter().filter(|&&other| other == grade).count();
    assert!(count(Grade::Exact) >= 68 && count(Grade::Misread) <= 2, "{grades:?}");
}

#[test]
fn the_classic_look_gives_its_total_and_status_at_any_scale() {
    for seed in 0..12 {
        let game = played("19x11x37".parse().unwrap(), &mut Rng::new(seed));
        let reading = read(&classic(&game, [1, 2, 5][seed as usize % 3])).unwrap();
        assert_eq!((&reading.position, reading.status), (game.position(), game.status()), "seed {seed}");
        assert_eq!(reading.warnings, [], "seed {seed}");
    }
}

#[test]
fn an_area_that_opened_around_wrong_flags_is_zeros() {
    for seed in 0..6 {
        let mut game = Game::new(Level::INTERMEDIATE, Rules::Modern, seed);
        for cell in game.level().size().cells().step_by(7).skip(1) {
            game.play(Move::Flag(cell));
        }
        game.play(Move::Open(Cell::new(4, 2)));
        assert_eq!(read(&classic(&game, 1)).unwrap().position.tiles(), game.position().tiles(), "seed {seed}");
    }
}

#[test]
fn a_new_game_is_all_hidden() {
    let game = Game::new("13x7x20".parse().unwrap(), Rules::Classic, 1);
    let reading = read(&classic(&game, 1)).unwrap();
    assert_eq!((&reading.position, reading.status), (game.position(), Status::Playing));
}

#[test]
fn cells_of_12_and_of_250_pixels_are_read() {
    for (pitch, level) in [(12, Level::EXPERT), (250, Level::BEGINNER)] {
        let rng = &mut Rng::new(3);
        let (style, game) = (Style::random(Family::Bevelled, pitch, rng), played(level, rng));
        let reading = read(&window(&style, game.position(), pitch).0).unwrap();
        assert_eq!(reading.position.tiles(), game.position().tiles(), "{pitch} pixels");
    }
}

#[test]
fn of_two_boards_the_larger_comes_first() {
    let games = [Level::EXPERT, Level::BEGINNER].map(|level| played(level, &mut Rng::new(2)));
    let mut desktop = Image::new(900, 500, 0x30_60_80);
    desktop.paste(&classic(&games[1], 1), 20, 30);
    desktop.paste(&classic(&games[0], 1), 300, 120);
    let positions: Vec<Position> = read_all(&desktop).into_iter().map(|reading| reading.position).collect();
    assert_eq!(positions, games.map(|game| game.position().clone()));
}

#[test]
fn a_cut_side_ends_in_unseen_cells_and_hides_the_total() {
    let game = played(Level::EXPERT, &mut Rng::new(2));
    let (image, board) = (classic(&game, 1), Scene::new(game.level().size(), 1).board_rect());
    let reading = read(&image.crop(Rect::from_edges(0, 0, board.x + 20 * 16 + 7, image.height() as i32))).unwrap();
    let rows: Vec<String> = game.position().rows().map(|row| format!("{}~", &row[..20])).collect();
    assert_eq!(reading.position.rows().collect::<Vec<_>>(), rows);
    assert_eq!((reading.position.mines(), reading.warnings), (None, vec![Warning::Cut(vec![Side::Right])]));
}

#[test]
fn photos_sudokus_spreadsheets_and_other_grids_are_no_boards() {
    for (seed, decoy) in (0..42).zip(Decoy::ALL.iter().cycle()) {
        assert_eq!(read(&decoy.draw(&mut Rng::new(seed))).err(), Some(ReadError::NoBoard), "{decoy:?} {seed}");
    }
}

#[test]
fn tiny_thin_and_noisy_pictures_are_no_boards() {
    let rng = &mut Rng::new(1);
    for (width, height) in [(0, 0), (1, 1), (0, 40), (7, 9), (31, 30), (3000, 1), (2, 3000), (33, 900), (300, 300)] {
        let noise = (0..width * height).map(|_| rng.next_u64() as u32 & 0xff_ff_ff).collect();
        assert!(read(&Image::from_pixels(width, height, noise).unwrap()).is_err(), "{width}x{height}");
    }
}

#[test]
fn the_widest_board_is_read() {
    let level = Level::new(Size::new(Size::MAX_SIDE, 9).unwrap(), 300).unwrap();
    let game = played(level, &mut Rng::new(1));
    assert_eq!(read(&classic(&game, 1)).unwrap().position.tiles(), game.position().tiles());
}
