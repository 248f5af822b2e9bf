//! First reads of generated pictures.

use minefinder_board::{Cell, Game, Level, Move, Position, Rng, Rules, Size, Status};
use minefinder_pixels::{Image, Rect};
use minefinder_scenes::files::Variant;
use minefinder_scenes::verdict::Grade;
use minefinder_scenes::{Dice, Fonts, Plan, Scene, Subject};
use minefinder_vision::{Reading, Side, Tracker, Warning, read, read_all};

use crate::support::{classic, played, verdict};

/// Some invented skins are all but illegible, so this pins the counts that the shipped weights reach.
#[test]
fn invented_games_are_read_in_screenshots_in_photographs_and_under_marks() {
    let plain = Plan::whole([12, 10], 3, 30.0);
    let (photo, marked) = (Plan { photo: true, ..plain.clone() }, Plan { marked: true, ..plain.clone() });
    let counts = [plain, photo, marked].map(|plan| {
        let scenes = (0..20).map(|seed| Scene::new(&plan, &Fonts::default(), &mut Dice::new(seed)));
        let grades: Vec<Grade> = scenes.map(|scene| verdict(&scene.image, &scene.position().unwrap()).grade).collect();
        [Grade::Exact, Grade::Misread].map(|wanted| grades.iter().filter(|&&grade| grade == wanted).count())
    });
    for ([exact, misread], [least, most]) in counts.into_iter().zip([[16, 2], [10, 3], [13, 1]]) {
        assert!(exact >= least && misread <= most, "exact and misread: {counts:?}");
    }
}

#[test]
fn plain_squares_are_a_board_only_to_a_caller_who_expects_one() {
    let mut page = Image::new(700, 700, 0xff_ff_ff);
    for (x, y) in (0..11).flat_map(|x| (0..11).map(move |y| (x, y))) {
        page.fill(Rect::new(70 + 50 * x, 90 + 50 * y, 50, 50), [0x76_96_56, 0xde_de_b2][(x + y) as usize % 2]);
    }
    assert!(read(&page).is_err());
    assert_eq!(Tracker::new().update(&page).unwrap().position, Position::hidden(Size::new(11, 11).unwrap(), None));
}

#[test]
fn the_classic_look_gives_its_total_and_status_at_any_scale() {
    for seed in 0..12 {
        let game = played("19x11x37".parse().unwrap(), seed);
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
fn cells_of_10_and_of_256_pixels_are_read() {
    for (scale, percent, level) in [(1, 63, Level::EXPERT), (16, 100, Level::BEGINNER)] {
        let game = played(level, 3);
        let reading = read(&Variant::Scaled(percent).of(&classic(&game, scale))).unwrap();
        assert_eq!(reading.position.tiles(), game.position().tiles(), "{level}");
    }
}

#[test]
fn of_two_boards_the_larger_comes_first() {
    let games = [Level::EXPERT, Level::BEGINNER].map(|level| played(level, 2));
    let mut desktop = Image::new(900, 500, 0x30_60_80);
    desktop.paste(&classic(&games[1], 1), 20, 30);
    desktop.paste(&classic(&games[0], 1), 300, 120);
    let positions: Vec<Position> = read_all(&desktop).into_iter().map(|reading| reading.position).collect();
    assert_eq!(positions, games.map(|game| game.position().clone()));
}

#[test]
fn a_cut_side_ends_in_unseen_cells_and_hides_the_total() {
    let game = played(Level::EXPERT, 2);
    let (image, board) = (classic(&game, 1), minefinder_paint::Scene::new(game.level().size(), 1).board_rect());
    let reading = read(&image.crop(Rect::from_edges(0, 0, board.x + 20 * 16 + 7, image.height() as i32))).unwrap();
    let rows: Vec<String> = game.position().rows().map(|row| format!("{}~", &row[..20])).collect();
    assert_eq!(reading.position.rows().collect::<Vec<_>>(), rows);
    assert_eq!((reading.position.mines(), reading.warnings), (None, vec![Warning::Cut(vec![Side::Right])]));
}

#[test]
fn a_crop_three_cells_wide_is_read() {
    let (game, window) = (played(Level::EXPERT, 2), minefinder_paint::Scene::new(Level::EXPERT.size(), 2));
    let corner = window.cell_rect(Cell::new(9, 4));
    let reading =
        read(&classic(&game, 2).crop(Rect::new(corner.x - 5, corner.y - 5, 3 * 32 + 10, 7 * 32 + 10))).unwrap();
    let inside = |rows: Vec<String>, x: usize, y: usize| {
        rows[y..y + 7].iter().map(|row| row[x..x + 3].to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(reading.position.size(), Size::new(5, 9).unwrap());
    assert_eq!(inside(reading.position.rows().collect(), 1, 1), inside(game.position().rows().collect(), 9, 4));
}

#[test]
fn sudokus_spreadsheets_and_other_grids_are_no_games_in_progress() {
    let mut new_games = Vec::new();
    for seed in 0..40 {
        let plan = Plan { subject: Subject::Decoy, ..Plan::whole([9, 9], 3, 20.0 + seed as f32) };
        let scene = Scene::new(&plan, &Fonts::default(), &mut Dice::new(seed));
        for Reading { position, .. } in read_all(&scene.image).into_iter().filter(Reading::is_whole) {
            assert_eq!(position, Position::hidden(position.size(), position.mines()), "seed {seed}");
            new_games.push(seed);
        }
    }
    // Nine by nine squares that are blank, or all hold one sign, may well be a new game.
    assert!(new_games.len() <= 5, "{new_games:?}");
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
    let game = played(level, 1);
    assert_eq!(read(&classic(&game, 1)).unwrap().position.tiles(), game.position().tiles());
}
