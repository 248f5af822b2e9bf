//! Live play: what the tracker makes of one frame after another.

use minefinder_board::{Cell, Game, Level, Move, Rng, Rules, Tile};
use minefinder_paint::{Press, Scene, Target, text};
use minefinder_pixels::{Image, Point, Rect};
use minefinder_vision::Tracker;

use crate::generated::classic;
use crate::support::live::{follow, settled};
use crate::support::screenshot::played;

/// A game in progress, and a tracker that has followed it from the start.
fn followed() -> (Game, Tracker) {
    let (mut game, mut tracker) = (Game::new(Level::INTERMEDIATE, Rules::Modern, 5), Tracker::new());
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).as_ref(), Some(game.position()));
    game.play(Move::Open(Cell::new(3, 3)));
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).as_ref(), Some(game.position()));
    (game, tracker)
}

#[test]
fn whole_games_are_followed_in_every_family_of_skins() {
    let faults: Vec<String> = (0..16).filter_map(|seed| Some(follow(seed).err()?.0)).collect();
    assert!(faults.len() <= 1, "{faults:?}");
}

#[test]
fn a_pressed_cell_stays_hidden_and_unsettles_the_frame() {
    let (game, mut tracker) = followed();
    let (cell, _) = game.position().iter().filter(|&(_, tile)| tile == Tile::Hidden).last().unwrap();
    let mut frame = Image::default();
    Scene::new(game.level().size(), 1).draw(&mut frame, &game, 57, Some(Press::On(Target::Cell(cell))));
    assert_eq!(settled(&mut tracker, &frame).as_ref(), Some(game.position()));
    assert!(!tracker.is_settled());
}

#[test]
fn a_dialog_hides_cells_until_it_goes() {
    let (game, mut tracker) = followed();
    let mut covered = classic(&game, 1);
    covered.fill(Rect::new(70, 130, 150, 70), 0xff_ff_e0);
    text::draw(&mut covered, "ENTER YOUR NAME", Point::new(90, 150), 1, 0);
    assert!(settled(&mut tracker, &covered).is_none_or(|position| position.count(Tile::Unseen) >= 36));
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).as_ref(), Some(game.position()));
}

#[test]
fn a_board_that_moves_or_changes_level_is_found_again() {
    let (game, mut tracker) = followed();
    let others = [Level::BEGINNER, Level::EXPERT].map(|level| Game::new(level, Rules::Classic, 1));
    let late = played(Level::INTERMEDIATE, &mut Rng::new(2));
    for (game, x) in [(&game, 0), (&game, 37), (&others[0], 37), (&others[1], 37), (&late, 5)] {
        let mut frame = Image::new(600, 400, 0x30_60_80);
        frame.paste(&classic(game, 1), x, 10);
        assert_eq!(settled(&mut tracker, &frame).as_ref(), Some(game.position()), "{} at {x}", game.level());
    }
}

#[test]
fn mines_that_it_is_told_of_change_no_cell_even_if_they_are_wrong() {
    let (mut game, mut tracker) = followed();
    let hidden: Vec<Cell> = game.position().iter().filter(|&(_, tile)| tile == Tile::Hidden).map(|it| it.0).collect();
    tracker.know_mines(&hidden[1..]);
    for &cell in &hidden[..4] {
        game.play(Move::Question(cell));
    }
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).as_ref(), Some(game.position()));
}

#[test]
fn a_given_total_overrides_the_counter() {
    let (game, mut tracker) = followed();
    tracker.set_mines(Some(41));
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).unwrap().mines(), Some(41));
}
