//! Weighs each cell's description against the rest of its board, since a cell alone may not say what it is: a grey
//! square is hidden in one game, a zero in the next and the margin in a third.

use std::sync::LazyLock;

use minefinder_board::Tile;
use minefinder_glyphs::training::{CLASSES, Network, TILE_COLUMNS, TILE_ROWS, Tensor, add_product, rectify, softmax};

/// Its layers are not a plain stack: [`weigh`] joins them, as `Context` does in the training program.
static NETWORK: LazyLock<Network> =
    LazyLock::new(|| Network::from_bytes(include_bytes!("../weights/context.bin")).expect("the weights are whole"));

/// The ways in which cells are compared.
const HEADS: usize = 2;
/// The numbers that a cell tells each group that it is in.
const SHARED: usize = 16;
/// On a larger board, a cell is compared with only this many others.
const MOST_PEERS: usize = 700;

/// The tiles in the order of the networks' classes. One more class follows, for no cell of the board.
pub(crate) const TILES: [Tile; CLASSES.len() - 1] = {
    let (mut tiles, mut class) = ([Tile::Unseen; CLASSES.len() - 1], 0);
    while class < tiles.len() {
        tiles[class] = Tile::from_symbol(CLASSES.as_bytes()[class] as char).expect("position text");
        class += 1;
    }
    tiles
};
pub(crate) const HIDDEN: usize = 9;
pub(crate) const FLAG: usize = 10;
pub(crate) const MINE: usize = 12;
pub(crate) const MARKS: std::ops::Range<usize> = FLAG..UNSEEN;
pub(crate) const UNSEEN: usize = TILES.len() - 1;
pub(crate) const OUTSIDE: usize = TILES.len();

/// The probability of each class.
pub(crate) type Belief = [f32; CLASSES.len()];

pub(crate) fn weigh(descriptions: &Tensor) -> Vec<Belief> {
    let [embed, start, blocks @ .., join, finish] = &NETWORK.0[..] else { unreachable!("the network has its layers") };
    let (likeness, mut state) = (Likeness::new(&embed.apply(descriptions)), start.apply(descriptions));
    for [narrow, widen, tell, hear] in blocks.as_chunks().0 {
        state = sum(widen.apply(&rectified(narrow.apply(&rectified(state.clone())))), &state);
        let own = rectified(state.clone());
        let heard = gathered(&rectified(tell.apply(&own)), &likeness);
        state = sum(hear.apply(&joined(&own, &heard)), &state);
    }
    let corrections = finish.apply(&rectified(join.apply(&joined(&rectified(state), descriptions))));
    let cells = corrections.values.chunks(corrections.depth).zip(descriptions.values.chunks(descriptions.depth));
    let belief = |(correction, description): (&[f32], &[f32])| {
        // Marks differ in shape, of which the cell network is the better judge.
        let mut correction = correction.to_vec();
        let most = correction[MARKS].iter().copied().fold(f32::MIN, f32::max);
        correction[MARKS].iter_mut().for_each(|value| *value = (*value + most) / 2.0);
        let mut belief: Belief =
            std::array::from_fn(|class| correction[class] + 12.0 * description[CLASSES.len() + class]);
        softmax(&mut belief);
        belief
    };
    cells.map(belief).collect()
}

/// For each cell, the means of what was told by the cells that look like it, by its row, by its column and by all.
fn gathered(told: &Tensor, likeness: &Likeness) -> Tensor {
    let Tensor { width, height, depth, .. } = *told;
    let mut heard = Tensor { values: vec![0.0; told.values.len()], ..*told };
    (0..HEADS).for_each(|head| likeness.share(head, told, &mut heard));
    let groups: [(usize, &dyn Fn(usize) -> usize); 3] =
        [(height, &|at| at / width), (width, &|at| at % width), (1, &|_| 0)];
    for (start, (count, group_of)) in (HEADS * SHARED..).step_by(SHARED).zip(groups) {
        let (mut means, share) = (vec![[0.0; SHARED]; count], count as f32 / (width * height) as f32);
        for (at, cell) in told.values.chunks(depth).enumerate() {
            means[group_of(at)].iter_mut().zip(&cell[start..]).for_each(|(mean, value)| *mean += value * share);
        }
        for (at, cell) in heard.values.chunks_mut(depth).enumerate() {
            cell[start..][..SHARED].copy_from_slice(&means[group_of(at)]);
        }
    }
    heard
}

/// Each cell's place in spaces where cells that look alike are close.
struct Likeness {
    places: Tensor,
    peers: Vec<usize>,
}

impl Likeness {
    fn new(places: &Tensor) -> Self {
        let (count, mut places) = (places.width * places.height, places.clone());
        // Distances come from products, which lose less near the origin.
        for axis in 0..places.depth {
            let mean = places.values[axis..].iter().step_by(places.depth).sum::<f32>() / count as f32;
            places.values[axis..].iter_mut().step_by(places.depth).for_each(|value| *value -= mean);
        }
        // The multiples of a prime that is longer than any side visit cells evenly and in no pattern.
        Self { places, peers: (0..count.min(MOST_PEERS)).map(|peer| peer * 7919 % count).collect() }
    }

    fn share(&self, head: usize, told: &Tensor, heard: &mut Tensor) {
        const BLOCK: usize = 4 * TILE_ROWS;
        let part = |tensor: &Tensor, at: usize| -> [f32; SHARED] {
            std::array::from_fn(|i| tensor.values[at * tensor.depth + head * SHARED + i])
        };
        let square = |place: [f32; SHARED]| place.iter().map(|value| value * value).sum::<f32>();
        let columns = self.peers.len().next_multiple_of(TILE_COLUMNS);
        let (mut keys, mut squares, mut values) =
            (vec![0.0; SHARED * columns], vec![1e9; columns], vec![0.0; columns * SHARED]);
        for (column, &peer) in self.peers.iter().enumerate() {
            let place = part(&self.places, peer);
            place.iter().enumerate().for_each(|(i, value)| keys[i * columns + column] = -2.0 * value);
            squares[column] = square(place);
            values[column * SHARED..][..SHARED].copy_from_slice(&part(told, peer));
        }
        let (count, mut weights) = (told.width * told.height, vec![0.0; BLOCK * columns]);
        for first in (0..count).step_by(BLOCK) {
            let places: [_; BLOCK] = std::array::from_fn(|row| part(&self.places, (first + row).min(count - 1)));
            weights.chunks_mut(columns).for_each(|row| row.copy_from_slice(&squares));
            add_product(places.as_flattened(), &keys, columns, &mut weights);
            for (row, place) in weights.chunks_mut(columns).zip(places) {
                let own = 1.0 + square(place);
                // The ceiling keeps the weights from becoming denormal, which is slow.
                row.iter_mut().for_each(|weight| *weight = (1.0 / (*weight + own).clamp(1.0, 1e4)).powi(4));
            }
            let mut sums = [[0.0; SHARED]; BLOCK];
            add_product(&weights, &values, SHARED, sums.as_flattened_mut());
            for (at, (sum, row)) in (first..count).zip(sums.iter().zip(weights.chunks(columns))) {
                // A cell that is not among the peers still has itself.
                let lanes =
                    row.as_chunks::<8>().0.iter().fold([0.0; 8], |sum, next| std::array::from_fn(|i| sum[i] + next[i]));
                let total: f32 = lanes.iter().sum();
                let (own, lack) = (part(told, at), (1.0 - total).max(0.0));
                let means = sum.iter().zip(own).map(|(sum, own)| (sum + lack * own) / (total + lack));
                heard.values[at * heard.depth + head * SHARED..]
                    .iter_mut()
                    .zip(means)
                    .for_each(|(value, mean)| *value = mean);
            }
        }
    }
}

fn rectified(mut tensor: Tensor) -> Tensor {
    rectify(&mut tensor.values);
    tensor
}

fn sum(mut tensor: Tensor, other: &Tensor) -> Tensor {
    tensor.values.iter_mut().zip(&other.values).for_each(|(value, term)| *value += term);
    tensor
}

fn joined(first: &Tensor, second: &Tensor) -> Tensor {
    let mut values = Vec::with_capacity(first.values.len() + second.values.len());
    for (first, second) in first.values.chunks(first.depth).zip(second.values.chunks(second.depth)) {
        values.extend_from_slice(first);
        values.extend_from_slice(second);
    }
    Tensor { depth: first.depth + second.depth, values, ..*first }
}
