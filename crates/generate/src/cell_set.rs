use minefinder_board::Rng;

/// A set of cell indices that inserts, removes and picks at random in constant time.
pub(crate) struct CellSet {
    members: Vec<u32>,
    /// Per cell, its place in `members`; stale for cells that are not members.
    places: Vec<u32>,
}

impl CellSet {
    pub fn new(cells: usize) -> Self {
        Self { members: Vec::new(), places: vec![0; cells] }
    }

    pub fn len(&self) -> usize {
        self.members.len()
    }

    pub fn is_empty(&self) -> bool {
        self.members.is_empty()
    }

    pub fn clear(&mut self) {
        self.members.clear();
    }

    fn contains(&self, cell: usize) -> bool {
        self.members.get(self.places[cell] as usize) == Some(&(cell as u32))
    }

    pub fn insert(&mut self, cell: usize) {
        if !self.contains(cell) {
            self.places[cell] = self.members.len() as u32;
            self.members.push(cell as u32);
        }
    }

    pub fn remove(&mut self, cell: usize) {
        if self.contains(cell) {
            let place = self.places[cell];
            self.members.swap_remove(place as usize);
            if let Some(&moved) = self.members.get(place as usize) {
                self.places[moved as usize] = place;
            }
        }
    }

    pub fn pop(&mut self) -> Option<usize> {
        self.members.pop().map(|cell| cell as usize)
    }

    pub fn pick(&self, rng: &mut Rng) -> Option<usize> {
        self.members.get(rng.below(self.len())).map(|&cell| cell as usize)
    }

    pub fn iter(&self) -> impl Iterator<Item = usize> + '_ {
        self.members.iter().map(|&cell| cell as usize)
    }
}
