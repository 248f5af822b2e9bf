//! Steps carry the names that players use, however the board is turned.

use minefinder_analysis::{Findings, Lettering};
use minefinder_board::{Cell, Position, Size};

use crate::{cells, findings, position};

/// The eight ways to turn and mirror a position.
fn turns(position: &Position) -> Vec<Position> {
    let turned = |way: u8| {
        let (width, height) = (position.size().width(), position.size().height());
        let size = if way & 4 == 0 { position.size() } else { Size::new(height, width).unwrap() };
        let tile = |cell: Cell| {
            let (x, y) = if way & 4 == 0 { (cell.x, cell.y) } else { (cell.y, cell.x) };
            let flip = |at: u16, length: usize, bit: u8| if way & bit == 0 { at } else { length as u16 - 1 - at };
            position[Cell::new(flip(x, width, 1), flip(y, height, 2))]
        };
        Position::from_tiles(size, position.mines(), size.cells().map(tile).collect()).unwrap()
    };
    (0..8).map(turned).collect()
}

#[test]
fn the_first_safe_cell_comes_from_the_pattern_that_a_player_would_name() {
    for (text, title) in [
        ("HHH/111", "1-1 pattern"),
        ("HHHH/X12X", "1-2 pattern"),
        ("HHH/121", "1-2-1 pattern"),
        ("HHHHH/11211", "1-2-1 pattern"),
        ("HHHH/1221", "1-2-2-1 pattern"),
        ("HHHHHH/X1221X", "1-2-2-1 pattern"),
        ("HHH/232/X*X", "Reduced 1-2-1 pattern"),
        ("HHHH/2332/*XX*", "Reduced 1-2-2-1 pattern"),
        ("HHHH/2221/1F10/1110", "Reduced 1-1 pattern"),
        ("HHH/H1H/X1X/XXX", "1-1 hole pattern"),
        ("HHHH/H31X/H1XX/HXXX", "1-3-1 corner pattern"),
        ("HHHH/H22X/H2XX/HXXX", "2-2-2 corner pattern"),
        ("5x1x1/H1H1H", "Mine counting"),
    ] {
        for turned in turns(&position(text)) {
            let findings = Findings::of(&turned).unwrap();
            let step = findings.first_chain().last().unwrap();
            assert_eq!(step.title().as_deref(), Some(title), "{step}\n{turned}");
        }
    }
}

#[test]
fn a_whole_pattern_is_one_step() {
    for text in ["HHH/121", "HHHH/1221", "HHHHH/11211"] {
        assert_eq!(findings(text).steps.len(), 1, "{text}");
    }
}

#[test]
fn numbers_that_are_alike_are_told_apart_by_place_and_then_by_letter() {
    let told = |text: &str| {
        let findings = findings(text);
        findings.steps[0].told(&Lettering::of([&findings.steps[0]]))
    };
    assert_eq!(
        told("H1/H1/H1"),
        "1-1 pattern. C is safe: the upper 1 has a mine in A or B, and that fills the lower 1."
    );
    let reduced = told("XHHHX/X222X/*XXX*");
    assert!(reduced.contains("the middle 2 needs") && reduced.contains("the left 2 and the right 2"), "{reduced}");
    assert!(told("HHHH/H22X/H2XX/HXXX").contains("the 2 at K"), "{}", told("HHHH/H22X/H2XX/HXXX"));
}

#[test]
fn two_mines_on_either_diagonal_are_a_fifty_fifty_only_if_nothing_can_see_them() {
    assert_eq!(findings("4x4x3/HH10/HH21/12F1/0111").fifty_fifties, [cells(&[[0, 0], [1, 0], [0, 1], [1, 1]])]);
    // Each closed cell is at 50%, but the count leaves each pair to be settled by the next.
    assert_eq!(findings("4x1x2/HHHH").fifty_fifties, Vec::<Vec<Cell>>::new());
    assert_eq!(findings("5x1x2/H1HHH").fifty_fifties, Vec::<Vec<Cell>>::new());
}
