//! What would follow from opening one cell, for all of its possible numbers in one pass.
//!
//! The graphs of the parts that the cell touches are walked again, not rebuilt. Each count becomes a polynomial
//! whose lanes are the mines beside the cell. The other parts only shift the odds, unless the interior is so
//! nearly decided that the mine total ties everything together.

use std::ops::Range;

use super::lanes::{LANES, Lanes};
use crate::count::{CHOOSE, Count, Part};
use crate::field::{Field, Spot, State};

/// Parts beyond these limits would overflow single floats or take too long.
const MOST_LAYOUTS: f64 = 1e25;
const MOST_COUNTS: usize = 20_000;
/// The total ties the parts together when the interior holds fewer mines, or fewer safe cells, than this.
const TIGHT_INTERIOR: f64 = 4.0;
const MOST_TIED_PARTS: usize = 8;

/// A part that is walked again.
#[derive(Clone, Debug)]
struct Walked {
    part: usize,
    /// Turns an index into `Count::ways` into one into `Probe::ways`, by wrapping addition.
    offset: usize,
    /// The most mines that it can put beside the cell.
    degree: usize,
    /// Where the product of the parts before it lies in `Probe::products`, and that product's degree.
    before: Range<usize>,
    degree_before: usize,
}

#[derive(Debug, Default)]
pub(crate) struct Probe {
    /// The cell opened.
    pub spot: Spot,
    /// The chance of each number, given that the cell is safe.
    pub chances: Lanes,
    /// The risk after each number: of the interior, then of each group; first away from the cell, then beside it.
    pub risks: Vec<[Lanes; 2]>,
    /// How many cells of the interior, then of each group, are beside the cell.
    pub beside: Vec<u8>,
    /// The index into `risks` of the cell itself, which is out of range if the cell is known to be safe.
    pub home: usize,
    /// Whether each spot is beside the cell.
    is_beside: Vec<bool>,
    marked: Vec<Spot>,
    /// The parts that the total ties together, if it does.
    tied: Option<Vec<usize>>,
    walked: Vec<Walked>,
    ways: Vec<Lanes>,
    products: Vec<Lanes>,
    rest: Vec<Lanes>,
    weights: Vec<(f64, f64)>,
    ahead: Vec<Lanes>,
    behind: Vec<Lanes>,
}

impl Probe {
    /// Gets ready to probe cells of a new position.
    pub fn prepare(&mut self, field: &Field, count: &Count) {
        self.unmark();
        self.is_beside.resize(field.state.len(), false);
        self.walked.clear();
        self.risks.clear();
        self.risks.extend(count.risks.iter().map(|&risk| [Lanes::all(risk as f32); 2]));
        let slack = count.interior as f64 * count.interior_risk.min(1.0 - count.interior_risk);
        self.tied = (count.exact && slack < TIGHT_INTERIOR)
            .then(|| (0..count.parts.len()).filter(|&part| count.parts[part].ways.len() > 1).collect::<Vec<_>>())
            .filter(|tied| tied.len() <= MOST_TIED_PARTS);
    }

    fn unmark(&mut self) {
        self.marked.drain(..).for_each(|spot| self.is_beside[spot] = false);
    }

    /// The parts whose risks the last probe changed.
    pub fn parts(&self) -> impl Iterator<Item = usize> + Clone {
        self.walked.iter().map(|walked| walked.part)
    }

    /// The risk of an undecided cell after each number.
    #[inline(always)]
    pub fn risk(&self, field: &Field, count: &Count, spot: Spot) -> Lanes {
        if spot == self.spot {
            return Lanes::ZERO;
        }
        self.risks[count.place(field, spot)][usize::from(self.is_beside[spot])]
    }

    #[inline]
    pub fn is_beside(&self, spot: Spot) -> bool {
        self.is_beside[spot]
    }

    /// Whether probes of this position take exact account of the mine total.
    pub fn is_exact(&self) -> bool {
        self.tied.is_some()
    }

    /// Whether the cell can show only one number.
    pub fn is_dead(&self) -> bool {
        self.marked.len() < LANES && self.chances.0.iter().filter(|&&chance| chance > 0.0).count() == 1
    }

    /// Probes an undecided or safe cell. False if it touches a part that is too large.
    #[inline(always)]
    pub fn run(&mut self, field: &Field, count: &Count, spot: Spot) -> bool {
        if !self.choose_parts(field, count, spot) {
            return false;
        }
        self.ways.clear();
        self.products.clear();
        self.products.push(Lanes::first(1.0));
        let (mut product, mut degree) = (0..1, 0);
        for index in 0..self.walked.len() {
            let part = &count.parts[self.walked[index].part];
            let (offset, own_degree) = self.walk_forward(count, part);
            self.walked[index] = Walked {
                offset,
                degree: own_degree,
                before: product.clone(),
                degree_before: degree,
                ..self.walked[index]
            };
            self.products.resize(product.end + product.len() + part.ways.len() - 1, Lanes::ZERO);
            let (before, after) = self.products[product.start..].split_at_mut(product.len());
            for (extra, &ways) in self.ways[part.ways.start.wrapping_add(offset)..].iter().enumerate() {
                after[extra..]
                    .iter_mut()
                    .zip(&*before)
                    .for_each(|(after, before)| *after += before.convolve(degree, ways));
            }
            (product, degree) = (product.end..self.products.len(), degree + own_degree);
        }

        let whole = self.weigh_interior(field, count, product, degree);
        if !(whole.sum() > 1e-30 && whole.sum().is_finite()) {
            return false;
        }
        self.chances = whole * (1.0 / whole.sum());
        let scale = whole.map(|weight| if weight > 1e-36 { 1.0 / weight } else { 0.0 });
        self.risks[0] = self.risks[0].map(|mines| mines * scale);
        for index in (0..self.walked.len()).rev() {
            let walked = self.walked[index].clone();
            let part = &count.parts[walked.part];
            let (before, ways) = (&self.products[walked.before.clone()], part.ways.start.wrapping_add(walked.offset));
            self.ahead.clear();
            self.behind.clear();
            self.behind.resize(before.len(), Lanes::ZERO);
            for (extra, ways) in self.ways[ways..][..part.ways.len()].iter().enumerate() {
                let mut others = Lanes::ZERO;
                for ((before, behind), &rest) in before.iter().zip(&mut self.behind).zip(&self.rest[extra..]) {
                    others += before.convolve(walked.degree_before, rest);
                    if index > 0 {
                        *behind += ways.convolve(walked.degree, rest);
                    }
                }
                self.ahead.push(others);
            }
            std::mem::swap(&mut self.rest, &mut self.behind);
            self.walk_back(count, &walked, scale);
        }
        true
    }

    fn choose_parts(&mut self, field: &Field, count: &Count, spot: Spot) -> bool {
        for group in self.walked.drain(..).flat_map(|walked| count.parts[walked.part].groups.clone()) {
            self.risks[group + 1] = [Lanes::all(count.groups[group].risk as f32); 2];
        }
        self.unmark();
        self.beside.clear();
        self.beside.resize(count.groups.len() + 1, 0);
        self.spot = spot;
        let walked = &mut self.walked;
        let mut include = |part| {
            if walked.iter().all(|walked| walked.part != part) {
                walked.push(Walked { part, offset: 0, degree: 0, before: 0..0, degree_before: 0 });
            }
        };
        self.tied.iter().flatten().for_each(|&part| include(part));
        let mut place = |spot| {
            count.group_at(field, spot).map_or(0, |group| {
                include(count.groups[group].part);
                group + 1
            })
        };
        self.home = if field.state[spot] == State::Undecided { place(spot) } else { usize::MAX };
        for near in field.undecided_around(spot) {
            self.beside[place(near)] += 1;
            self.is_beside[near] = true;
            self.marked.push(near);
        }
        self.parts().map(|part| &count.parts[part]).all(|part| {
            part.is_swept() && part.layouts < MOST_LAYOUTS && part.ways.end - first_count(count, part) < MOST_COUNTS
        })
    }

    /// How many of a group's cells are beside the probed cell, and how many are neither beside it nor it.
    #[inline]
    pub fn sides(&self, count: &Count, group: usize) -> (usize, usize) {
        let beside = usize::from(self.beside[group + 1]);
        (beside, usize::from(count.groups[group].size) - beside - usize::from(self.home == group + 1))
    }

    /// Appends a part's forward counts to `ways`; returns their offset and degree.
    #[inline(always)]
    fn walk_forward(&mut self, count: &Count, part: &Part) -> (usize, usize) {
        let offset = self.ways.len().wrapping_sub(first_count(count, part));
        self.ways.push(Lanes::first((1.0 / part.layouts) as f32));
        self.ways.resize(part.ways.end.wrapping_add(offset), Lanes::ZERO);
        let mut degree = 0;
        for index in part.groups.clone() {
            let (group, (beside, away)) = (&count.groups[index], self.sides(count, index));
            let (before, after) = self.ways[group.before.start.wrapping_add(offset)..].split_at_mut(group.before.len());
            for edge in &count.edges[group.edges.clone()] {
                let mines = usize::from(edge.mines);
                let ends = after[edge.to as usize..][..edge.len.into()].iter_mut().zip(&before[edge.from as usize..]);
                if beside == 0 {
                    let factor = CHOOSE[away][mines] as f32;
                    ends.for_each(|(to, &from)| *to += from * factor);
                } else {
                    let (splits, most) = splits(beside, away, mines);
                    ends.for_each(|(to, &from)| *to += splits.convolve(most, from));
                }
            }
            degree += beside;
        }
        (offset, degree)
    }

    /// Fills `rest` with the weight of everything outside the walked parts, for each number of mines in those.
    /// Leaves the interior's weighted mines in `risks`, and returns the weight of each number.
    #[inline(always)]
    fn weigh_interior(&mut self, field: &Field, count: &Count, product: Range<usize>, degree: usize) -> Lanes {
        let beside = usize::from(self.beside[0]);
        let mut cells = (count.interior - beside - usize::from(self.home == 0)) as f64;
        let mut mines = field.mines_left().unwrap_or(0) as f64;
        for (index, part) in count.parts.iter().enumerate() {
            if self.parts().any(|walked| walked == index) {
                mines -= part.fewest as f64;
            } else {
                // A part that is not walked takes or gives mines as would a few more interior cells.
                mines -= part.mean - 2.0 * part.variance;
                cells += 4.0 * part.variance;
            }
        }
        // For each number of mines used, the ways to place the others and the risk that those leave.
        let used = product.len() + beside;
        let (mut ways, mut largest) = (1.0, 0.0);
        self.weights.clear();
        self.weights.resize(used, (0.0, 0.0));
        for (used, weight) in self.weights.iter_mut().enumerate() {
            let left = mines - used as f64;
            if !count.exact {
                *weight = (ways, count.interior_risk);
                ways *= count.interior_risk / (1.0 - count.interior_risk);
            } else if left > -0.999 && cells - left > -0.999 {
                *weight = (ways, (left / cells.max(1e-9)).clamp(0.0, 1.0));
                ways *= left.max(0.0) / (cells - left + 1.0);
            }
            largest = weight.0.max(largest);
        }
        self.rest.clear();
        let (mut whole, mut far, mut near) = (Lanes::ZERO, Lanes::ZERO, Lanes::ZERO);
        for (extra, parts) in self.products[product].iter().enumerate() {
            let (mut rest, mut rest_far) = (Lanes::ZERO, Lanes::ZERO);
            for (lane, &(ways, risk)) in self.weights[extra..].iter().take(LANES.min(beside + 1)).enumerate() {
                rest.0[lane] = (CHOOSE[beside][lane] * ways / largest) as f32;
                rest_far.0[lane] = rest.0[lane] * risk as f32;
            }
            whole += parts.convolve(degree, rest);
            far += parts.convolve(degree, rest_far);
            near += parts.convolve(degree, rest * COUNTS);
            self.rest.push(rest);
        }
        self.risks[0] = [far, near * (1.0 / beside.max(1) as f32)];
        whole
    }

    /// Carries `ahead` back through a part, which gives the risks of its groups.
    #[inline(always)]
    fn walk_back(&mut self, count: &Count, walked: &Walked, scale: Lanes) {
        let mut degree = walked.degree;
        for index in count.parts[walked.part].groups.clone().rev() {
            let (group, (beside, away)) = (&count.groups[index], self.sides(count, index));
            degree -= beside;
            let ways = &self.ways[group.before.start.wrapping_add(walked.offset)..][..group.before.len()];
            self.behind.clear();
            self.behind.resize(ways.len(), Lanes::ZERO);
            let (mut far, mut near) = (Lanes::ZERO, Lanes::ZERO);
            for edge in &count.edges[group.edges.clone()] {
                let (from, mines) = (edge.from as usize, usize::from(edge.mines));
                let ends = self.behind[from..][..edge.len.into()].iter_mut().zip(&self.ahead[edge.to as usize..]);
                if beside == 0 {
                    let factor = CHOOSE[away][mines] as f32;
                    for ((behind, &ahead), ways) in ends.zip(&ways[from..]) {
                        *behind += ahead * factor;
                        far += ways.convolve(degree, ahead * (factor * mines as f32));
                    }
                } else {
                    let (splits, most) = splits(beside, away, mines);
                    for ((behind, &ahead), ways) in ends.zip(&ways[from..]) {
                        *behind += splits.convolve(most, ahead);
                        if mines > 0 {
                            let through = ways.convolve(degree, ahead);
                            near += (splits * COUNTS).convolve(most, through);
                            far += (splits * (Lanes::all(mines as f32) - COUNTS)).convolve(most, through);
                        }
                    }
                }
            }
            self.risks[index + 1] =
                [far * scale * (1.0 / away.max(1) as f32), near * scale * (1.0 / beside.max(1) as f32)];
            std::mem::swap(&mut self.ahead, &mut self.behind);
        }
    }
}

/// The number of mines that each lane stands for.
pub(crate) const COUNTS: Lanes = Lanes([0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0]);

fn first_count(count: &Count, part: &Part) -> usize {
    count.groups[part.groups.start].before.start
}

/// The ways to put `mines` mines in a group so that each number of them is beside the cell, and the most that can be.
#[inline]
fn splits(beside: usize, away: usize, mines: usize) -> (Lanes, usize) {
    static TABLE: [[[Lanes; 9]; 9]; 9] = {
        let mut table = [[[Lanes::ZERO; 9]; 9]; 9];
        let mut entry = 0;
        while entry < 9 * 9 * 9 * LANES {
            let (beside, away, mines, lane) = (entry % 9, entry / 9 % 9, entry / 81 % 9, entry / 729);
            if lane <= mines {
                table[beside][away][mines].0[lane] = (CHOOSE[beside][lane] * CHOOSE[away][mines - lane]) as f32;
            }
            entry += 1;
        }
        table
    };
    (TABLE[beside][away][mines], beside.min(mines))
}
