//! Live play: what the tracker makes of one frame after another.

use minefinder_board::{Cell, Game, Level, Move, Position, Rules, Side, Tile};
use minefinder_paint::{Press, Scene, Target, text};
use minefinder_pixels::{Image, Point, Rect};
use minefinder_scenes::verdict::{Grade, Verdict};
use minefinder_scenes::{Dice, course};
use minefinder_vision::{Reading, Tracker};

use crate::support::{classic, played};

/// What the tracker makes of a frame that stays. It may need to see a new look twice.
fn settled(tracker: &mut Tracker, frame: &Image) -> Option<Position> {
    let _ = tracker.update(frame);
    tracker.update(frame).ok().map(|reading| reading.position.clone())
}

/// A game in progress, and a tracker that has followed it from the start.
fn followed() -> (Game, Tracker) {
    let (mut game, mut tracker) = (Game::new(Level::INTERMEDIATE, Rules::Modern, 5), Tracker::new());
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).as_ref(), Some(game.position()));
    game.play(Move::Open(Cell::new(3, 3)));
    assert_eq!(settled(&mut tracker, &classic(&game, 1)).as_ref(), Some(game.position()));
    (game, tracker)
}

/// In a hard skin it may miss a flag or an opening, which only delays the bot. A false number would lose the game.
#[test]
fn whole_games_in_invented_skins_are_followed_with_no_false_number() {
    let is_followed = |&skin: &u64| {
        let (dice, mut tracker) = (&mut Dice::new(skin), Tracker::new());
        let (level, pitch) = (*dice.pick(&[Level::BEGINNER, Level::INTERMEDIATE]), dice.range(18.0, 36.0).round());
        [course(level, dice), course(level, dice)].concat().into_iter().all(|game| {
            let frame = minefinder_scenes::Scene::showing(game.position(), pitch, skin).image;
            let _ = tracker.update(&frame);
            // Nothing but the player's word tells a flag that is only a colour.
            let flag = game.position().iter().find(|&(_, tile)| tile == Tile::Flag);
            flag.into_iter().for_each(|(cell, tile)| tracker.teach(cell, tile));
            let Ok(Reading { position, doubtful, .. }) = tracker.update(&frame) else { return false };
            let verdict = Verdict::new(position, doubtful, game.position());
            for (cell, tile) in verdict.faults.iter().filter(|fault| !doubtful.contains(&fault.0)) {
                assert_eq!(position[*cell].number(), None, "skin {skin}: {cell} is {tile:?}");
            }
            verdict.grade <= Grade::Warned
        })
    };
    let lost: Vec<u64> = (0..20).filter(|skin| !is_followed(skin)).collect();
    assert!(lost.len() <= 2, "{lost:?}");
}

#[test]
fn a_new_board_is_cut_wherever_a_scrolling_box_ends_inside_its_last_cells() {
    let cut_sides = |shown: Rect| {
        let (mut page, mut board) = (Image::new(760, 700, 0xd3_d3_d3), Image::new(480, 480, 0xd3_d3_d3));
        for (x, y) in (0..12).flat_map(|x| (0..12).map(move |y| (x, y))) {
            board.fill(Rect::new(40 * x + 2, 40 * y + 2, 36, 36), 0xe8_e8_e8);
        }
        page.paste(&board.crop(shown), 60, 80);
        Tracker::new().update(&page).unwrap().position.cut_sides().iter().collect::<Vec<_>>()
    };
    assert_eq!(cut_sides(Rect::new(0, 0, 480, 480)), []);
    for length in [464, 468, 472] {
        assert_eq!(cut_sides(Rect::new(0, 0, 480, length)), [Side::Bottom], "{length}");
        assert_eq!(cut_sides(Rect::new(0, 0, length, 480)), [Side::Right], "{length}");
    }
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
fn a_lone_zero_that_was_believed_stays_one_when_its_look_changes() {
    let (game, mut tracker) = followed();
    let position = game.position();
    let is_inland = |cell: &Cell| position.count_around(*cell, Tile::Hidden) == 8 && position[*cell] == Tile::Hidden;
    let cell = position.size().cells().filter(is_inland).last().unwrap();
    let mut frame = Image::default();
    Scene::new(game.level().size(), 1).draw(&mut frame, &game, 57, Some(Press::On(Target::Cell(cell))));
    tracker.settle();
    let rect = tracker.update(&frame).unwrap().grid.cell_rect(cell);
    frame.fill(rect.inset(1), 0xc8_c8_c8);
    assert_eq!(tracker.update(&frame).unwrap().position[cell], Tile::Open(0));
}

#[test]
fn a_new_board_is_found_on_a_patterned_page() {
    let game = Game::new(Level::BEGINNER, Rules::Classic, 1);
    for (dot, pitch) in [([4, 4], 22), ([22, 1], 22), ([1, 14], 14)] {
        let mut page = Image::new(900, 700, 0xe0_f4_f8);
        for (x, y) in (0..900).step_by(pitch).flat_map(|x| (0..700).step_by(pitch).map(move |y| (x, y))) {
            [dot, [dot[1], dot[0]]].into_iter().for_each(|[w, h]| page.fill(Rect::new(x, y, w, h), 0xb0_d0_dc));
        }
        page.paste(&classic(&game, 2), 260, 120);
        assert_eq!(Tracker::new().update(&page).unwrap().position.tiles(), game.position().tiles(), "{dot:?}");
    }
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
    let late = played(Level::INTERMEDIATE, 2);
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
