//! The counter reader against MineFinder's own window and font, on which it was not trained.

use minefinder_board::{Cell, Game, Level, Move, Rng, Rules};
use minefinder_glyphs::{Counter, Role, read_counters};
use minefinder_paint::{Scene, text};
use minefinder_pixels::{Image, Point, Rect};
use minefinder_scenes::files::Variant;

const BOARD: Rect = Rect::new(20, 40, 260, 200);

/// What is read of one line written under a board, or over it.
fn read(line: &str, y: i32, scale: i32) -> Vec<(i32, Option<u32>, Role)> {
    let mut image = Image::new(400, 280, 0x202830);
    image.fill(BOARD, 0x808080);
    text::draw(&mut image, line, Point::new(24, y), scale, 0xe0e0d0);
    read_counters(&image, BOARD).iter().map(|counter| (counter.value, counter.total, counter.role)).collect()
}

#[test]
fn both_displays_are_read_and_the_left_comes_first() {
    for (flags, seconds, scale) in [(0, 0, 1), (3, 468, 1), (9, 111, 2), (12, 925, 3)] {
        let mut game = Game::new(Level::BEGINNER, Rules::Classic, 1);
        (0..flags).for_each(|index| _ = game.play(Move::Flag(Cell::new(index % 9, index / 9))));
        let (scene, mut image) = (Scene::new(game.level().size(), scale), Image::default());
        scene.draw(&mut image, &game, seconds, None);
        for wear in [Variant::AsIs].into_iter().chain(Variant::WORN) {
            let counters = read_counters(&wear.of(&image), wear.rect(scene.board_rect()));
            let read: Vec<_> = counters.iter().map(|counter| (counter.value, counter.led)).collect();
            assert_eq!(read, [(10 - flags as i32, true), (seconds as i32, true)], "{wear:?}");
        }
    }
}

#[test]
fn text_is_read_with_its_label() {
    for (y, scale) in [(12, 2), (250, 2), (250, 1)] {
        assert_eq!(read("MINES: 3/40", y, scale), [(3, Some(40), Role::Mines)]);
        assert_eq!(read("TIME: 25  MINES: 67", y, scale), [(67, None, Role::Mines)]);
        assert_eq!(read("58", y, scale), [(58, None, Role::Unknown)]);
    }
}

#[test]
fn a_caption_over_a_number_tells_mines_from_time() {
    let mut image = Image::new(400, 280, 0xffffff);
    image.fill(BOARD, 0x808080);
    for (x, caption, number) in [(30, "TIME", "25"), (200, "MINES", "67")] {
        text::draw(&mut image, caption, Point::new(x, 244), 2, 0);
        text::draw(&mut image, number, Point::new(x + 10, 264), 2, 0);
    }
    let read: Vec<_> = read_counters(&image, BOARD).iter().map(|counter| (counter.value, counter.role)).collect();
    assert_eq!(read, [(67, Role::Mines)]);
}

#[test]
fn a_spoilt_counter_is_never_sure_and_wrong() {
    let game = Game::new(Level::EXPERT, Rules::Classic, 1);
    let (scene, mut image) = (Scene::new(game.level().size(), 1), Image::default());
    scene.draw(&mut image, &game, 42, None);
    for percent in (25..75).step_by(5) {
        let wear = Variant::Scaled(percent);
        for counter in read_counters(&Variant::Jpeg(30).of(&wear.of(&image)), wear.rect(scene.board_rect())) {
            assert!([99, 42].contains(&counter.value) || counter.confidence < Counter::SURE, "{percent}%: {counter:?}");
        }
    }
}

#[test]
fn clocks_scores_and_words_are_not_counters() {
    for line in ["02:45", "TIME: 17", "SCORE: 120", "NEW GAME", ""] {
        assert_eq!(read(line, 12, 2), [], "{line}");
    }
}

#[test]
fn noise_and_odd_boards_give_nothing() {
    let mut rng = Rng::new(1);
    let noise = Image::from_pixels(400, 280, (0..400 * 280).map(|_| rng.below(1 << 24) as u32).collect()).unwrap();
    for image in [noise, Image::default(), Image::new(1, 1, 0)] {
        for board in [BOARD, image.bounds(), Rect::default(), BOARD.shifted(-100, 200), BOARD.inset(-9000)] {
            assert_eq!(read_counters(&image, board), []);
        }
    }
}
