//! The rules of play and of dealing.

use minefinder_board::{BoardError, Cell, Game, Layout, Level, Move, Rng, Rules, Size, Status, Tile};

const fn at(x: u16, y: u16) -> Cell {
    Cell::new(x, y)
}

/// A 4x3 game with mines at both right-hand corners.
fn small_game() -> Game {
    Game::from_layout(Layout::new(Size::new(4, 3).unwrap(), [at(3, 0), at(3, 2)]).unwrap())
}

fn shown(game: &Game) -> String {
    game.position().rows().collect::<Vec<_>>().join("/")
}

#[test]
fn a_zero_opens_its_area_but_not_a_flag() {
    let mut game = small_game();
    game.play(Move::Flag(at(0, 2)));
    game.play(Move::Question(at(0, 1)));
    game.play(Move::Open(at(0, 0)));
    assert_eq!(shown(&game), "001H/002H/F01H");
    assert!(!game.play(Move::Open(at(0, 2))));
}

#[test]
fn a_win_needs_no_flags_and_flags_the_rest() {
    let mut game = small_game();
    game.play(Move::Open(at(0, 0)));
    game.play(Move::Open(at(3, 1)));
    assert_eq!((game.status(), game.mines_left(), shown(&game).as_str()), (Status::Won, 0, "001F/0022/001F"));
    assert!(!game.play(Move::Unmark(at(3, 0))));
}

#[test]
fn a_chord_needs_exactly_its_number_of_flags() {
    let mut game = small_game();
    game.play(Move::Open(at(0, 0)));
    assert!(!game.play(Move::Chord(at(2, 0))));
    game.play(Move::Flag(at(3, 0)));
    assert!(game.play(Move::Chord(at(2, 0))));
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn a_chord_on_a_wrong_flag_loses_and_shows_why() {
    let mut game = small_game();
    game.play(Move::Open(at(0, 0)));
    game.play(Move::Flag(at(3, 1)));
    game.play(Move::Chord(at(2, 0)));
    assert_eq!((game.status(), game.exploded()), (Status::Lost, Some(at(3, 0))));
    assert_eq!(shown(&game), "001*/002X/001*");
}

#[test]
fn right_clicks_cycle_the_marks_and_the_counter() {
    let mut game = small_game();
    let seen = [(); 3].map(|()| {
        game.play(Move::next_mark(at(1, 1), game.position()[at(1, 1)], true));
        (game.position()[at(1, 1)], game.mines_left())
    });
    assert_eq!(seen, [(Tile::Flag, 1), (Tile::Question, 2), (Tile::Hidden, 2)]);
}

#[test]
fn a_move_off_the_board_changes_nothing() {
    assert!(!small_game().play(Move::Open(at(4, 0))));
}

#[test]
fn dealing_keeps_its_promise_to_the_first_click() {
    let mut rng = Rng::new(1);
    for _ in 0..2000 {
        let size = Size::new(1 + rng.below(7), 1 + rng.below(7)).unwrap();
        let level = Level::new(size, rng.below(size.area())).unwrap();
        let first = size.cell(rng.below(size.area()));
        for rules in [Rules::Classic, Rules::Modern] {
            let layout = Layout::deal(level, rules, first, &mut rng);
            assert_eq!(layout.mines().count(), level.mines());
            assert!(!layout.is_mine(first));
            let far_cells = size.cells().filter(|&cell| cell != first && !cell.touches(first)).count();
            assert!(rules == Rules::Classic || far_cells < level.mines() || layout.number(first) == 0);
            for cell in size.cells() {
                assert_eq!(usize::from(layout.number(cell)), layout.mines().filter(|mine| mine.touches(cell)).count());
            }
        }
    }
}

#[test]
fn dealing_favours_no_cell() {
    let level: Level = "4x4x3".parse().unwrap();
    let mut hits = [0u32; 16];
    for game in 0..50_000 {
        let layout = Layout::deal(level, Rules::Classic, at(0, 0), &mut Rng::stream(9, game));
        layout.mines().for_each(|mine| hits[level.size().index(mine)] += 1);
    }
    // Each of the 15 cells expects 10,000 mines, with a standard deviation of 89.
    assert!(hits[1..].iter().all(|count| count.abs_diff(10_000) < 400), "{hits:?}");
}

#[test]
fn a_bad_layout_is_refused() {
    let size = Size::new(2, 1).unwrap();
    assert_eq!(Layout::new(size, [at(0, 0), at(0, 0)]), Err(BoardError::RepeatedMine(at(0, 0))));
    assert_eq!(Layout::new(size, [at(2, 0)]), Err(BoardError::OffBoard { cell: at(2, 0), size }));
    assert_eq!(Layout::new(size, size.cells()), Err(BoardError::TooManyMines { size, mines: 2, most: 1 }));
}
