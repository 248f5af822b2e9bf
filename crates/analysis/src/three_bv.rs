use minefinder_board::{Game, Layout, Move};

/// Bechtel's Board Benchmark Value: a click for each opening, and one for each number that no opening uncovers.
pub fn three_bv(layout: &Layout) -> u32 {
    let mut game = Game::from_layout(layout.clone());
    let safe = || layout.size().cells().filter(|&cell| !layout.is_mine(cell));
    let openings_first = safe().filter(|&cell| layout.number(cell) == 0).chain(safe());
    openings_first.filter(|&cell| game.play(Move::Open(cell))).count() as u32
}

#[cfg(test)]
mod tests {
    use minefinder_board::Size;

    use super::*;

    #[test]
    fn counts_openings_and_lone_numbers() {
        let of = |width, height, mines: &[[u16; 2]]| {
            three_bv(&Layout::new(Size::new(width, height).unwrap(), mines.iter().map(|&mine| mine.into())).unwrap())
        };
        assert_eq!(of(3, 3, &[[1, 1]]), 8);
        assert_eq!(of(3, 3, &[[0, 0]]), 1);
        // 0 1 * 2 * 1 0
        assert_eq!(of(7, 1, &[[2, 0], [4, 0]]), 3);
    }
}
