//! Matrix products, where nearly all of the networks' time goes.
//!
//! Sums are taken in a fixed order, so results repeat. Only their last bits depend on whether the processor has AVX2.

/// A product's rows are worked out this many at a time, so their number must be a multiple of it.
pub const TILE_ROWS: usize = 4;
/// The same for its columns.
pub const TILE_COLUMNS: usize = 16;

/// Adds `left` times `right` to `sum`. Both `right` and `sum` have `columns` columns.
pub fn add_product(left: &[f32], right: &[f32], columns: usize, sum: &mut [f32]) {
    assert!(columns.is_multiple_of(TILE_COLUMNS) && sum.len().is_multiple_of(columns * TILE_ROWS));
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        #[expect(unsafe_code, reason = "registers of twice the width are nearly twice as fast")]
        // SAFETY: the processor has AVX-512, as checked above.
        return unsafe { add_tiles_avx512(left, right, columns, sum) };
    }
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("fma") {
        #[expect(unsafe_code, reason = "wider registers and fused products are several times as fast")]
        // SAFETY: the processor has AVX2 and FMA, as checked above.
        return unsafe { add_tiles_avx2(left, right, columns, sum) };
    }
    // Sixteen registers of four numbers hold only half a tile.
    add_tiles::<false, { TILE_COLUMNS / 2 }>(left, right, columns, sum);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,fma")]
fn add_tiles_avx2(left: &[f32], right: &[f32], columns: usize, sum: &mut [f32]) {
    add_tiles::<true, TILE_COLUMNS>(left, right, columns, sum);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f")]
fn add_tiles_avx512(left: &[f32], right: &[f32], columns: usize, sum: &mut [f32]) {
    // Only a tile of eight registers or more keeps the multipliers busy.
    match columns {
        _ if columns.is_multiple_of(32) => add_tiles::<true, 32>(left, right, columns, sum),
        48 => add_tiles::<true, 48>(left, right, columns, sum),
        80 => add_tiles::<true, 80>(left, right, columns, sum),
        _ => add_tiles_avx2(left, right, columns, sum),
    }
}

#[inline(always)]
fn add_tiles<const FUSED: bool, const COLUMNS: usize>(left: &[f32], right: &[f32], columns: usize, sum: &mut [f32]) {
    let (rows, depth) = (sum.len() / columns, right.len() / columns);
    for column in (0..columns).step_by(COLUMNS) {
        for row in (0..rows).step_by(TILE_ROWS) {
            let right = right.chunks_exact(columns).map(|line| line[column..].first_chunk().expect("a whole tile"));
            let line = |i: usize| &left[(row + i) * depth..][..depth];
            let lines = line(0).iter().zip(line(1)).zip(line(2)).zip(line(3));
            let tile = tile::<FUSED, COLUMNS>(lines.map(|(((a, b), c), d)| [*a, *b, *c, *d]), right);
            for (i, line) in tile.iter().enumerate() {
                let sum = &mut sum[(row + i) * columns + column..][..COLUMNS];
                sum.iter_mut().zip(line).for_each(|(sum, term)| *sum += term);
            }
        }
    }
}

#[inline(always)]
fn tile<'a, const FUSED: bool, const COLUMNS: usize>(
    left: impl Iterator<Item = [f32; TILE_ROWS]>,
    right: impl Iterator<Item = &'a [f32; COLUMNS]>,
) -> [[f32; COLUMNS]; TILE_ROWS] {
    let mut tile = [[0.0; COLUMNS]; TILE_ROWS];
    for (left, right) in left.zip(right) {
        for row in 0..TILE_ROWS {
            for column in 0..COLUMNS {
                let sum = &mut tile[row][column];
                *sum = if FUSED { left[row].mul_add(right[column], *sum) } else { *sum + left[row] * right[column] };
            }
        }
    }
    tile
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn products_match_the_definition() {
        [16, 32, 48, 80].into_iter().for_each(|columns| check_product(8, 5, columns));
    }

    fn check_product(rows: usize, depth: usize, columns: usize) {
        let left = |row: usize, k: usize| ((row * 7 + k * 3) % 11) as f32 - 5.0;
        let right: Vec<f32> = (0..depth * columns).map(|i| (i % 13) as f32 - 6.0).collect();
        let expected: Vec<f32> = (0..rows * columns)
            .map(|i| 1.0 + (0..depth).map(|k| left(i / columns, k) * right[k * columns + i % columns]).sum::<f32>())
            .collect();
        let plain: Vec<f32> = (0..rows * depth).map(|i| left(i / depth, i % depth)).collect();
        for multiply in [add_product, add_tiles::<false, 8>] {
            let mut sum = vec![1.0; rows * columns];
            multiply(&plain, &right, columns, &mut sum);
            assert_eq!(sum, expected);
        }
    }
}
