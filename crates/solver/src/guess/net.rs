//! The learned model: two small networks that rank guesses, each with one hidden layer, and one that values positions.

use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use super::features::{CELL_FEATURES, OUTCOME_FEATURES};
use super::lanes::Lanes;
use super::search::value::ValueNet;

/// The width of the hidden layer. Its first unit is linear, and the rest are rectified.
pub const HIDDEN: usize = 32;

/// A weight, or a sum, for each hidden unit.
pub type Units = [f32; HIDDEN];

/// The rows of a network: the output weights, the biases, then a row for each input.
#[derive(Clone, Debug, PartialEq)]
pub struct Net(pub Vec<Units>);

impl Net {
    /// The hidden sums before any input.
    #[inline(always)]
    pub fn start(&self) -> Units {
        self.0[1]
    }

    /// Adds `inputs`, of which the first is input number `first`, to the hidden sums.
    #[inline(always)]
    pub fn feed(&self, mut sums: Units, first: usize, inputs: &[f32]) -> Units {
        for (weights, input) in self.0[2 + first..].iter().zip(inputs) {
            sums.iter_mut().zip(weights).for_each(|(sum, weight)| *sum += weight * input);
        }
        sums
    }

    /// As [`Self::feed`] for two lists of inputs, which then share the loading of the weights.
    #[inline(always)]
    pub(crate) fn feed_two(&self, sums: Units, first: usize, inputs: [&[f32]; 2]) -> [Units; 2] {
        let load = |units: &Units| -> [Lanes; 4] { std::array::from_fn(|part| Lanes(units.as_chunks().0[part])) };
        let (mut left, mut right) = (load(&sums), load(&sums));
        for ((weights, &a), &b) in self.0[2 + first..].iter().zip(inputs[0]).zip(inputs[1]) {
            for (part, weights) in load(weights).into_iter().enumerate() {
                left[part] += weights * a;
                right[part] += weights * b;
            }
        }
        let mut both = [[0.0; HIDDEN]; 2];
        for part in 0..4 {
            both[0].as_chunks_mut().0[part] = left[part].0;
            both[1].as_chunks_mut().0[part] = right[part].0;
        }
        both
    }

    /// The hidden units' values.
    #[inline(always)]
    pub fn activate(sums: &Units) -> Units {
        const FLOORS: Units = {
            let mut floors = [0.0; HIDDEN];
            floors[0] = f32::MIN;
            floors
        };
        std::array::from_fn(|unit| if sums[unit] > FLOORS[unit] { sums[unit] } else { FLOORS[unit] })
    }

    /// The value of a position, relative to a usual one.
    #[inline(always)]
    pub fn value(&self, sums: &Units) -> f32 {
        let mut lanes = Lanes::ZERO;
        for (units, weights) in Self::activate(sums).as_chunks().0.iter().zip(self.0[0].as_chunks().0) {
            lanes += Lanes(*units) * Lanes(*weights);
        }
        1.0 + lanes.sum()
    }
}

/// What the solver learned from playing itself.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// Values a cell at a glance, to choose those worth probing.
    pub glance: Net,
    /// Values the position after a cell shows a number.
    pub outcome: Net,
    /// Gives the chance of winning at the leaves of a search.
    pub value: Box<ValueNet>,
}

const HEADER: &str = "minefinder model 1";

impl Model {
    /// A model that values every position alike.
    pub fn blank() -> Self {
        let net = |features: usize| Net(vec![[0.0; HIDDEN]; 2 + features]);
        Self {
            glance: net(CELL_FEATURES),
            outcome: net(CELL_FEATURES + OUTCOME_FEATURES),
            value: ValueNet::BLANK.into(),
        }
    }

    fn weights_mut(&mut self) -> impl Iterator<Item = &mut f32> {
        let ranking = [self.glance.0.as_flattened_mut(), self.outcome.0.as_flattened_mut()];
        ranking.into_iter().chain(self.value.parts_mut()).flatten()
    }

    /// The model that ships with the solver.
    pub fn shipped() -> Arc<Self> {
        static MODEL: LazyLock<Arc<Model>> = LazyLock::new(|| {
            Arc::new(include_str!("../../data/model.txt").parse().expect("the model fits the features"))
        });
        Arc::clone(&MODEL)
    }
}

impl FromStr for Model {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let numbers = text.strip_prefix(HEADER).ok_or(format!("a model starts with {HEADER:?}"))?.split_whitespace();
        let weights: Vec<f32> =
            numbers.map(str::parse).collect::<Result<_, _>>().map_err(|error| format!("{error}"))?;
        let mut model = Self::blank();
        let expected = model.weights_mut().count();
        if weights.len() != expected {
            return Err(format!("a model has {expected} weights, not {}", weights.len()));
        }
        model.weights_mut().zip(weights).for_each(|(weight, read)| *weight = read);
        Ok(model)
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{HEADER}")?;
        let weights: Vec<String> = self.clone().weights_mut().map(|weight| format!("{weight:.5}")).collect();
        weights.chunks(HIDDEN).try_for_each(|row| writeln!(f, "{}", row.join(" ")))
    }
}
