use minefinder_board::Layout;

/// Bechtel's Board Benchmark Value: a click for each opening, and one for each number that no opening uncovers.
pub fn three_bv(layout: &Layout) -> u32 {
    let size = layout.size();
    let is_zero = |cell| !layout.is_mine(cell) && layout.number(cell) == 0;
    let (mut is_open, mut zeros) = (vec![false; size.area()], Vec::new());
    let mut clicks = size.area() - layout.level().mines();
    let mut open = |cell| !std::mem::replace(&mut is_open[size.index(cell)], true);
    for first in size.cells().filter(|&cell| is_zero(cell)) {
        zeros.extend(open(first).then_some(first));
        while let Some(zero) = zeros.pop() {
            for near in size.neighbours(zero).filter(|&near| open(near)) {
                clicks -= 1;
                zeros.extend(is_zero(near).then_some(near));
            }
        }
    }
    clicks as u32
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
