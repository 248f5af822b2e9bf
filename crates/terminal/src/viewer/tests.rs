use minefinder_board::{Cell, Layout, Move, Size};
use minefinder_review::Replay;

use super::*;
use crate::testing::{PLAIN, Rig};

/// An opening, a wasted chord, a certain click, and then a mine.
fn rig() -> Rig<Viewer> {
    let layout = Layout::new(Size::new(6, 3).unwrap(), [[0, 0], [2, 0], [5, 0]].map(Cell::from)).unwrap();
    let open = |x, y| Move::Open(Cell::new(x, y));
    let moves = [(0, open(0, 2)), (1000, Move::Chord(Cell::new(0, 1))), (2000, open(1, 0)), (4000, open(5, 0))];
    let mut replay = Replay::of_moves(layout, moves);
    replay.player = "A\u{1b}[2J".to_owned();
    Rig::new(Viewer::new(Review::of(&replay), PLAIN), 80, 24)
}

#[test]
fn steps_and_jumps_to_the_mistake() {
    let mut rig = rig();
    assert!(rig.text().contains(r"click 1 of 4, 1x   A\u{1b}[2J"), "{}", rig.text());
    assert!(rig.keys("l").text().contains("Wasted: it changed nothing."));
    let text = rig.keys("nn").text().replace('\n', " ");
    assert!(text.contains("It hit a mine. A needless guess on a certain mine: (4, 0) was safe"), "{text}");
    assert!(rig.keys("ll").text().contains("1 certain, 0 forced guesses, 1 needless guess, 1 wasted"));
    rig.draw_at_every_size();
    rig.keys("1").draw_at_every_size();
    assert_eq!(rig.program.made, 3);
    assert!(rig.keys("q").program.finished());
}

#[test]
fn plays_at_the_games_own_pace_or_faster() {
    let mut rig = rig();
    assert_eq!(rig.keys(" ").pass(Duration::from_millis(1500)).program.made, 2);
    assert_eq!(rig.keys("+").pass(Duration::from_millis(1000)).program.made, 3);
    assert_eq!(rig.keys(" ").pass(Duration::from_secs(60)).program.made, 3);
}

#[test]
fn scrubs_along_the_timeline() {
    let mut rig = rig();
    let (wasted, row) = rig.find("w....");
    assert_eq!(rig.mouse(MouseEventKind::Down(MouseButton::Left), (wasted, row)).program.made, 1);
    assert_eq!(rig.mouse(MouseEventKind::Drag(MouseButton::Left), (70, 0)).program.made, 3);
}
