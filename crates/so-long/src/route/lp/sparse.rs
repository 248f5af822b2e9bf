//! Sparse vectors and matrices.

/// Smaller magnitudes are rounding noise.
const TINY: f64 = 1e-12;

/// A dense array with a bit for each entry in use, so that those can be visited in order at little cost.
#[derive(Clone, Default)]
pub(super) struct Vector {
    values: Vec<f64>,
    used: Vec<u64>,
}

impl Vector {
    pub fn reset(&mut self, len: usize) {
        if self.values.len() != len {
            *self = Vector { values: vec![0.0; len], used: vec![0; len.div_ceil(64)] };
        }
        for (word, bits) in self.used.iter_mut().enumerate() {
            ones(std::mem::take(bits)).for_each(|bit| self.values[word * 64 + bit] = 0.0);
        }
    }

    #[inline]
    pub fn get(&self, index: usize) -> f64 {
        self.values[index]
    }

    #[inline]
    pub fn add(&mut self, index: usize, value: f64) {
        self.values[index] += value;
        self.used[index / 64] |= 1 << (index % 64);
    }

    #[inline]
    pub fn set(&mut self, index: usize, value: f64) {
        self.values[index] = value;
        self.used[index / 64] |= u64::from(value != 0.0) << (index % 64);
    }

    #[inline]
    pub fn add_scaled(&mut self, entries: &[(u32, f64)], scale: f64) {
        for &(index, value) in entries {
            self.add(index as usize, scale * value);
        }
    }

    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, f64)) {
        for (word, &bits) in self.used.iter().enumerate() {
            for index in ones(bits).map(|bit| word * 64 + bit) {
                if self.values[index].abs() > TINY {
                    visit(index, self.values[index]);
                }
            }
        }
    }

    /// Solves with a unit triangle whose lists point to later entries, then multiplies by `scale`.
    pub fn solve_forward(&mut self, triangle: &Lists, scale: &[f64]) {
        for word in 0..self.used.len() {
            let mut ahead = u64::MAX;
            while self.used[word] & ahead != 0 {
                let bit = (self.used[word] & ahead).trailing_zeros() as usize;
                ahead = u64::MAX << bit << 1;
                let index = word * 64 + bit;
                self.eliminate(index, triangle);
                self.values[index] *= scale[index];
            }
        }
    }

    /// Solves with a unit triangle whose lists point to earlier entries.
    pub fn solve_backward(&mut self, triangle: &Lists) {
        for word in (0..self.used.len()).rev() {
            let mut ahead = u64::MAX;
            while self.used[word] & ahead != 0 {
                let bit = (self.used[word] & ahead).ilog2() as usize;
                ahead = (1 << bit) - 1;
                self.eliminate(word * 64 + bit, triangle);
            }
        }
    }

    #[inline]
    fn eliminate(&mut self, index: usize, triangle: &Lists) {
        let value = self.values[index];
        if value.abs() > TINY {
            self.add_scaled(triangle.get(index), -value);
        } else {
            self.values[index] = 0.0;
        }
    }
}

fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(bit)
    })
}

/// Lists of `(index, value)` in one allocation: a matrix by rows or by columns.
#[derive(Clone)]
pub(super) struct Lists {
    starts: Vec<u32>,
    pub entries: Vec<(u32, f64)>,
}

impl Default for Lists {
    fn default() -> Lists {
        Lists { starts: vec![0], entries: Vec::new() }
    }
}

impl Lists {
    /// Makes a list of the entries pushed since the last one.
    pub fn close(&mut self) {
        self.starts.push(self.entries.len() as u32);
    }

    #[inline]
    pub fn get(&self, list: usize) -> &[(u32, f64)] {
        &self.entries[self.starts[list] as usize..self.starts[list + 1] as usize]
    }

    pub fn iter(&self) -> impl Iterator<Item = &[(u32, f64)]> + Clone {
        (0..self.starts.len() - 1).map(|list| self.get(list))
    }

    /// The `count` lists that run across `lists`.
    pub fn transpose<'a>(lists: impl Iterator<Item = &'a [(u32, f64)]> + Clone, count: usize) -> Lists {
        let mut starts = vec![0u32; count + 2];
        lists.clone().flatten().for_each(|&(index, _)| starts[index as usize + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut entries = vec![(0, 0.0); starts[count + 1] as usize];
        for (list, items) in lists.enumerate() {
            for &(index, value) in items {
                let next = &mut starts[index as usize + 1];
                entries[*next as usize] = (list as u32, value);
                *next += 1;
            }
        }
        starts.pop();
        Lists { starts, entries }
    }
}
