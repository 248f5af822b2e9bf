//! A plain stack of convolutions with a ReLU between each two, and its file format.

use crate::matrix::{TILE_ROWS, add_product};

const MAGIC: &[u8] = b"MFNET\x01";

/// A batch of pictures of one size, with `depth` numbers for each pixel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tensor {
    /// The number of pictures.
    pub count: usize,
    /// Each one's height.
    pub height: usize,
    /// Each one's width.
    pub width: usize,
    /// The numbers for each pixel.
    pub depth: usize,
    /// Picture after picture, row after row, pixel after pixel.
    pub values: Vec<f32>,
}

/// How a layer's window moves along one axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Window {
    /// Its length.
    pub size: usize,
    /// Its step.
    pub stride: usize,
    /// The zeros imagined at each end of the input.
    pub padding: usize,
}

impl Window {
    fn places(self, length: usize) -> usize {
        (length + 2 * self.padding - self.size) / self.stride + 1
    }

    /// At its `place`th step: the first of its own elements inside the input, the input's there, and how many follow.
    fn overlap(self, place: usize, length: usize) -> (usize, usize, usize) {
        let start = place * self.stride;
        let (first, last) = (start.max(self.padding), (start + self.size).min(length + self.padding));
        (first - start, first - self.padding, last - first)
    }
}

/// One convolution.
#[derive(Clone, Debug, PartialEq)]
pub struct Layer {
    /// The window's way down.
    pub down: Window,
    /// The window's way across.
    pub across: Window,
    /// A row for each number in the window and a column for each output.
    pub weights: Vec<f32>,
    /// One for each output.
    pub biases: Vec<f32>,
}

impl Layer {
    /// The output before any ReLU.
    pub fn apply(&self, input: &Tensor) -> Tensor {
        /// Windows are copied out and multiplied this many at a time, so that they stay in the cache.
        const BLOCK: usize = 4 * TILE_ROWS;
        let (height, width) = (self.down.places(input.height), self.across.places(input.width));
        let (places, depth) = (input.count * height * width, self.biases.len());
        let inputs = self.weights.len() / depth;
        let mut values = self.biases.repeat(places.next_multiple_of(TILE_ROWS));
        let mut windows = vec![0.0; BLOCK * inputs];
        let rows = (0..input.count).flat_map(|picture| (0..height).map(move |y| (picture, y)));
        let mut spots = rows.flat_map(|(picture, y)| (0..width).map(move |x| (picture, y, x)));
        let is_pointwise = inputs == input.depth && [self.down.stride, self.across.stride] == [1, 1];
        for (block, sums) in values.chunks_mut(BLOCK * depth).enumerate() {
            if is_pointwise && (block + 1) * BLOCK <= places {
                spots.nth(BLOCK - 1);
                add_product(&input.values[block * BLOCK * inputs..], &self.weights, depth, sums);
                continue;
            }
            for (window, (picture, y, x)) in windows.chunks_exact_mut(inputs).zip(&mut spots) {
                let (own_y, input_y, rows) = self.down.overlap(y, input.height);
                let (own_x, input_x, columns) = self.across.overlap(x, input.width);
                let run = columns * input.depth;
                if rows * run < inputs {
                    window.fill(0.0);
                }
                for row in 0..rows {
                    let own = (own_y + row) * self.across.size + own_x;
                    let source = (picture * input.height + input_y + row) * input.width + input_x;
                    window[own * input.depth..][..run].copy_from_slice(&input.values[source * input.depth..][..run]);
                }
            }
            add_product(&windows, &self.weights, depth, sums);
        }
        values.truncate(places * depth);
        Tensor { count: input.count, height, width, depth, values }
    }
}

/// The layers, first to last.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub Vec<Layer>);

impl Network {
    /// The last layer's output.
    pub fn run(&self, mut tensor: Tensor) -> Tensor {
        for (index, layer) in self.0.iter().enumerate() {
            if index > 0 {
                rectify(&mut tensor.values);
            }
            tensor = layer.apply(&tensor);
        }
        tensor
    }

    /// Reads the file: for each layer its shape, each output's bias and scale, and the weights as one byte each.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let mut bytes = bytes.strip_prefix(MAGIC)?;
        let mut layers = Vec::new();
        while !bytes.is_empty() {
            let shape = bytes.split_off(..16)?.as_chunks().0;
            let number = |index: usize| usize::from(u16::from_le_bytes(shape[index]));
            let [down, across] =
                [0, 3].map(|at| Window { size: number(at), stride: number(at + 1), padding: number(at + 2) });
            let (inputs, outputs) = (number(6), number(7));
            let floats = |bytes: &[u8]| bytes.as_chunks().0.iter().map(|&four| f32::from_le_bytes(four)).collect();
            let biases = floats(bytes.split_off(..4 * outputs)?);
            let scales: Vec<f32> = floats(bytes.split_off(..4 * outputs)?);
            let scaled = bytes.split_off(..inputs * outputs)?.iter().zip(scales.iter().cycle());
            let weights = scaled.map(|(&byte, scale)| f32::from(byte as i8) * scale).collect();
            layers.push(Layer { down, across, weights, biases });
        }
        Some(Self(layers))
    }
}

/// The ReLU: negative numbers become 0.
pub fn rectify(values: &mut [f32]) {
    values.iter_mut().for_each(|value| *value = value.max(0.0));
}

/// Turns log-odds into probabilities that sum to 1.
pub fn softmax(values: &mut [f32]) {
    let largest = values.iter().copied().fold(f32::MIN, f32::max);
    // The floor keeps every probability above 0, so that callers may take logarithms.
    values.iter_mut().for_each(|value| *value = (*value - largest).max(-25.0).exp());
    let sum: f32 = values.iter().sum();
    values.iter_mut().for_each(|value| *value /= sum);
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Output `n` is `n` times the sum of a 3x3 window, plus 1.
    fn summing() -> Network {
        let window = Window { size: 3, stride: 2, padding: 1 };
        let weights = (0..9 * 16).map(|index| (index % 16) as f32).collect();
        Network(vec![Layer { down: window, across: window, weights, biases: vec![1.0; 16] }])
    }

    #[test]
    fn a_convolution_pads_and_strides() {
        let values = (1..=9).map(|value| value as f32).collect();
        let output = summing().run(Tensor { count: 1, height: 3, width: 3, depth: 1, values });
        let doubled: Vec<f32> = output.values.chunks(16).map(|pixel| pixel[2]).collect();
        assert_eq!(doubled, [25.0, 33.0, 49.0, 57.0]);
    }

    #[test]
    fn a_cut_file_is_refused() {
        let bytes = include_bytes!("../weights/lines.bin");
        assert!(Network::from_bytes(bytes).is_some());
        assert_eq!(Network::from_bytes(&bytes[..bytes.len() - 1]), None);
    }
}
