//! Which mine of a lost game was clicked.

use minefinder_board::{Cell, Tile};
use minefinder_pixels::{Image, channels};
use minefinder_vision::{Grid, Reading};

/// Games colour the mine that went off, so it is the one that looks unlike the others, if just one does.
pub(crate) fn exploded(image: &Image, reading: &Reading) -> Option<Cell> {
    /// In levels, summed over red, green and blue.
    const VISIBLE: f32 = 30.0;
    const STANDS_OUT: f32 = 2.5;

    let mines = reading.position.iter().filter(|&(_, tile)| tile == Tile::Mine);
    let looks: Vec<(Cell, [f32; 3])> = mines.map(|(cell, _)| (cell, mean_colour(image, &reading.grid, cell))).collect();
    if looks.len() < 3 {
        return None;
    }
    let usual = [0, 1, 2].map(|channel| {
        let mut levels: Vec<f32> = looks.iter().map(|(_, colour)| colour[channel]).collect();
        *levels.select_nth_unstable_by(looks.len() / 2, f32::total_cmp).1
    });
    let oddness = |colour: [f32; 3]| colour.iter().zip(usual).map(|(level, usual)| (level - usual).abs()).sum::<f32>();
    let mut odd: Vec<(f32, Cell)> = looks.into_iter().map(|(cell, colour)| (oddness(colour), cell)).collect();
    odd.sort_by(|a, b| b.0.total_cmp(&a.0));
    (odd[0].0 > VISIBLE.max(STANDS_OUT * odd[1].0)).then_some(odd[0].1)
}

fn mean_colour(image: &Image, grid: &Grid, cell: Cell) -> [f32; 3] {
    const SIDE: u8 = 12;
    let mut sum = [0.0; 3];
    for (column, row) in (0..SIDE).flat_map(|column| (0..SIDE).map(move |row| (column, row))) {
        let inside = |start: u16, step: u8| f32::from(start) + 0.1 + 0.8 * (f32::from(step) + 0.5) / f32::from(SIDE);
        let [x, y] = grid.point([inside(cell.x, column), inside(cell.y, row)]);
        let levels = channels(image.get(x as i32, y as i32).unwrap_or(0));
        sum.iter_mut().zip(levels).for_each(|(sum, level)| *sum += f32::from(level));
    }
    sum.map(|sum| sum / f32::from(SIDE * SIDE))
}
