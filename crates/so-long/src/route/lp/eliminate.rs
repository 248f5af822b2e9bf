//! Gaussian elimination that keeps a matrix sparse: rows and columns with one entry first, then Markowitz's rule.

use super::sparse::Lists;

const UNUSED: u32 = u32::MAX;
/// A pivot must be at least this share of the largest entry in its row.
const THRESHOLD: f64 = 0.1;

/// A matrix as unit lower triangle, diagonal and unit upper triangle, each triangle stored both ways, in slots.
#[derive(Default)]
pub(super) struct Triangles {
    pub lower_columns: Lists,
    pub lower_rows: Lists,
    pub upper_columns: Lists,
    pub upper_rows: Lists,
    pub reciprocals: Vec<f64>,
    pub slot_of_row: Vec<u32>,
    pub row_in_slot: Vec<u32>,
    /// The number of entries.
    pub size: usize,
}

struct Elimination {
    done: Triangles,
    slot_of_column: Vec<u32>,
    column_in_slot: Vec<u32>,
}

/// The factors and the column in each slot, unless the matrix is singular.
pub(super) fn eliminate(columns: &Lists) -> Option<(Triangles, Vec<u32>)> {
    let count = columns.iter().count();
    let rows = Lists::transpose(columns.iter(), count);
    let done = Triangles { slot_of_row: vec![UNUSED; count], ..Triangles::default() };
    let mut elimination = Elimination { done, slot_of_column: vec![UNUSED; count], column_in_slot: Vec::new() };
    elimination.peel(&rows, columns);
    elimination.markowitz(&rows)?;

    let Elimination { mut done, slot_of_column, column_in_slot } = elimination;
    done.lower_columns.entries.iter_mut().for_each(|entry| entry.0 = done.slot_of_row[entry.0 as usize]);
    done.upper_rows.entries.iter_mut().for_each(|entry| entry.0 = slot_of_column[entry.0 as usize]);
    done.lower_rows = Lists::transpose(done.lower_columns.iter(), count);
    done.upper_columns = Lists::transpose(done.upper_rows.iter(), count);
    done.size = count + done.lower_rows.entries.len() + done.upper_rows.entries.len();
    Some((done, column_in_slot))
}

impl Elimination {
    /// Gives the next slot to a pivot. Of its row's and its column's entries, those still in play go to the triangles.
    fn record(&mut self, (row, column, pivot): (u32, u32, f64), in_row: &[(u32, f64)], in_column: &[(u32, f64)]) {
        let done = &mut self.done;
        done.slot_of_row[row as usize] = done.row_in_slot.len() as u32;
        self.slot_of_column[column as usize] = done.row_in_slot.len() as u32;
        done.row_in_slot.push(row);
        self.column_in_slot.push(column);
        done.reciprocals.push(1.0 / pivot);
        let scaled = |(index, value): (u32, f64)| (index, value / pivot);
        done.upper_rows.entries.extend(in_play(in_row, &self.slot_of_column).map(scaled));
        done.upper_rows.close();
        done.lower_columns.entries.extend(in_play(in_column, &done.slot_of_row).map(scaled));
        done.lower_columns.close();
    }

    /// Pivots on entries that are alone in their column, then in their row. Neither changes any other entry.
    fn peel(&mut self, rows: &Lists, columns: &Lists) {
        for by_column in [true, false] {
            let (lines, across) = if by_column { (columns, rows) } else { (rows, columns) };
            let slots = |this: &Self, index: u32, of_columns: bool| {
                (if of_columns { &this.slot_of_column } else { &this.done.slot_of_row })[index as usize]
            };
            let live =
                |line: &[(u32, f64)]| line.iter().filter(|entry| slots(self, entry.0, !by_column) == UNUSED).count();
            let mut counts: Vec<usize> = lines.iter().map(live).collect();
            let mut singles: Vec<u32> = (0..counts.len() as u32).filter(|&line| counts[line as usize] == 1).collect();
            while let Some(line) = singles.pop() {
                let entry = lines.get(line as usize).iter().find(|entry| slots(self, entry.0, !by_column) == UNUSED);
                let Some(&(other, pivot)) = entry.filter(|_| slots(self, line, by_column) == UNUSED) else {
                    continue;
                };
                let crossing = across.get(other as usize);
                if by_column {
                    self.record((other, line, pivot), crossing, &[]);
                } else {
                    self.record((line, other, pivot), &[], crossing);
                }
                for &(line, _) in crossing {
                    counts[line as usize] -= 1;
                    if counts[line as usize] == 1 {
                        singles.push(line);
                    }
                }
            }
        }
    }

    /// Eliminates the rest, always in a shortest row, on its entry with the shortest column.
    fn markowitz(&mut self, matrix: &Lists) -> Option<()> {
        let count = self.slot_of_column.len();
        let mut rows: Vec<Vec<(u32, f64)>> = vec![Vec::new(); count];
        // May still list rows that are done, or whose entry has cancelled.
        let mut rows_of: Vec<Vec<u32>> = vec![Vec::new(); count];
        let mut heights = vec![0u32; count];
        let mut by_length = ByLength::default();
        for row in (0..count).filter(|&row| self.done.slot_of_row[row] == UNUSED) {
            rows[row] = in_play(matrix.get(row), &self.slot_of_column).collect();
            for &(column, _) in &rows[row] {
                rows_of[column as usize].push(row as u32);
                heights[column as usize] += 1;
            }
            by_length.push(row as u32, rows[row].len());
        }

        let mut spread = vec![0.0; count];
        let mut in_column = Vec::new();
        while self.column_in_slot.len() < count {
            let row = by_length.pop(|row| rows[row as usize].len())?;
            let mut pivot_row = std::mem::take(&mut rows[row as usize]);
            let largest = pivot_row.iter().fold(0.0, |largest, entry| entry.1.abs().max(largest));
            let sound = (0..pivot_row.len()).filter(|&at| pivot_row[at].1.abs() >= (THRESHOLD * largest).max(1e-9));
            let chosen = sound.min_by_key(|&at| heights[pivot_row[at].0 as usize])?;
            let (column, pivot) = pivot_row.swap_remove(chosen);
            pivot_row.iter().for_each(|entry| heights[entry.0 as usize] -= 1);

            in_column.clear();
            for other in std::mem::take(&mut rows_of[column as usize]) {
                let entries = &mut rows[other as usize];
                let Some(at) = entries.iter().position(|entry| entry.0 == column) else {
                    continue;
                };
                let value = entries.swap_remove(at).1;
                in_column.push((other, value));
                pivot_row.iter().for_each(|entry| spread[entry.0 as usize] = -entry.1 * value / pivot);
                entries.retain_mut(|entry| {
                    entry.1 += std::mem::take(&mut spread[entry.0 as usize]);
                    let stays = entry.1.abs() > 1e-12;
                    heights[entry.0 as usize] -= u32::from(!stays);
                    stays
                });
                for &(filled, _) in &pivot_row {
                    let value = std::mem::take(&mut spread[filled as usize]);
                    if value != 0.0 {
                        entries.push((filled, value));
                        rows_of[filled as usize].push(other);
                        heights[filled as usize] += 1;
                    }
                }
                by_length.push(other, entries.len());
            }
            self.record((row, column, pivot), &pivot_row, &in_column);
        }
        Some(())
    }
}

fn in_play<'a>(entries: &'a [(u32, f64)], slots: &'a [u32]) -> impl Iterator<Item = (u32, f64)> + 'a {
    entries.iter().copied().filter(|entry| slots[entry.0 as usize] == UNUSED)
}

/// Rows in buckets by length. A row is filed again when it changes, and its old entries are skipped.
#[derive(Default)]
struct ByLength {
    buckets: Vec<Vec<u32>>,
    shortest: usize,
}

impl ByLength {
    fn push(&mut self, row: u32, length: usize) {
        if length >= self.buckets.len() {
            self.buckets.resize(length + 1, Vec::new());
        }
        self.buckets[length].push(row);
        self.shortest = self.shortest.min(length);
    }

    fn pop(&mut self, length_of: impl Fn(u32) -> usize) -> Option<u32> {
        loop {
            match self.buckets.get_mut(self.shortest)?.pop() {
                Some(row) if length_of(row) == self.shortest => return Some(row),
                Some(_) => {}
                None => self.shortest += 1,
            }
        }
    }
}
