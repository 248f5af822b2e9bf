//! The linear programme of a tour: a column for each leg in play, a row for each stop, then a row for each cut.

use std::collections::VecDeque;
use std::rc::Rc;

use rand::Rng;
use rustc_hash::FxHashSet;

use super::cut::Cut;
use super::duals::Duals;
use super::graph::{EPSILON, Graph};
use crate::route::Random;
use crate::route::distances::Leg;
use crate::route::lp::{Lp, retain_marked};

/// A cut is dropped once it has been slack after this many solves in a row.
const OLD: u32 = 4;

struct Row {
    cut: Rc<Cut>,
    age: u32,
}

pub(super) struct Relaxation {
    pub lp: Lp,
    stops: usize,
    legs: Vec<Leg>,
    /// The legs as a graph whose edges are numbered as the columns are.
    graph: Graph,
    rows: Vec<Row>,
    in_rows: FxHashSet<Rc<Cut>>,
    /// Cuts that were dropped, the latest last.
    pub pool: VecDeque<Rc<Cut>>,
    inside: Vec<bool>,
}

impl Relaxation {
    pub fn new(stops: usize) -> Relaxation {
        let mut lp = Lp::default();
        (0..stops).for_each(|_| lp.add_row(Vec::new(), 2.0, 2.0));
        Relaxation {
            lp,
            stops,
            legs: Vec::new(),
            graph: Graph::new(stops, Vec::new()),
            rows: Vec::new(),
            in_rows: FxHashSet::default(),
            pool: VecDeque::new(),
            inside: vec![false; stops],
        }
    }

    pub fn legs(&self) -> &[Leg] {
        &self.legs
    }

    pub fn cuts(&self) -> impl Iterator<Item = &Rc<Cut>> {
        self.rows.iter().map(|row| &row.cut)
    }

    /// The cuts that the solution leans on.
    pub fn binding_cuts(&self) -> impl Iterator<Item = &Rc<Cut>> {
        (self.stops..).zip(self.cuts()).filter(|&(row, _)| self.lp.dual(row) > EPSILON).map(|(_, cut)| cut)
    }

    pub fn has_leg(&self, leg: &Leg) -> bool {
        self.graph.arcs(leg.a).iter().any(|arc| arc.to == leg.b)
    }

    /// Adds legs that are not yet in play.
    ///
    /// Whole-number distances tie everywhere, and ties stall the simplex method, so each cost is lowered by a hair:
    /// a hundredth of a move over a whole tour, and the more for the legs that `favoured` names.
    pub fn add_legs(&mut self, legs: &[Leg], favoured: impl Fn(&Leg) -> bool, random: &mut Random) {
        let hair = 0.004 / self.stops as f64;
        let cost =
            |leg: &Leg| f64::from(leg.length) - hair * (random.random::<f64>() + f64::from(u8::from(favoured(leg))));
        let lows = legs.iter().map(|leg| f64::from(u8::from(leg.length == 0)));
        self.lp.add_columns(legs.iter().map(cost).zip(lows));
        let (first, added) = (self.legs.len() as u32, self.graph_of(legs));
        for stop in added.nodes() {
            self.lp.extend_row(stop as usize, added.arcs(stop).iter().map(|arc| (first + arc.edge, 1.0)));
        }
        for (index, row) in (self.stops..).zip(&self.rows) {
            self.lp.extend_row(index, row.cut.crossings(&added, first, &mut self.inside));
        }
        self.legs.extend(legs);
        self.graph = self.graph_of(&self.legs);
    }

    /// Drops the idle legs for which `useless` holds, given their reduced cost.
    pub fn drop_legs(&mut self, useless: impl Fn(&Leg, f64) -> bool) {
        let stays = |(column, leg)| !self.lp.is_idle(column) || !useless(leg, self.lp.reduced_cost(column));
        let keep: Vec<bool> = self.legs.iter().enumerate().map(stays).collect();
        self.lp.retain_columns(&keep);
        retain_marked(&mut self.legs, 0, &keep);
        self.graph = self.graph_of(&self.legs);
    }

    fn graph_of(&self, legs: &[Leg]) -> Graph {
        Graph::new(self.stops, legs.iter().map(|leg| (leg.a, leg.b, 0.0)).collect())
    }

    /// Returns whether the cut is new.
    pub fn add_cut(&mut self, cut: Rc<Cut>) -> bool {
        let is_new = self.in_rows.insert(Rc::clone(&cut));
        if is_new {
            let (low, high) = cut.range();
            self.lp.add_row(cut.crossings(&self.graph, 0, &mut self.inside), low, high);
            self.rows.push(Row { cut, age: 0 });
        }
        is_new
    }

    /// The row of `cut`, which is added if need be.
    pub fn row_of(&mut self, cut: &Rc<Cut>) -> usize {
        self.add_cut(Rc::clone(cut));
        self.stops + self.rows.iter().rposition(|row| row.cut == *cut).expect("the cut was just added")
    }

    /// Takes back every bound that branching has set.
    pub fn release_rows(&mut self) {
        for (index, row) in (self.stops..).zip(&self.rows) {
            self.lp.set_row_bounds(index, row.cut.range());
        }
    }

    /// Ages the slack cuts, and moves the old ones to the pool.
    pub fn retire_cuts(&mut self) {
        let mut keep = vec![true; self.stops];
        for (index, row) in (self.stops..).zip(&mut self.rows) {
            let is_spare = self.lp.is_slack(index) && self.lp.row_bounds(index) == row.cut.range();
            row.age = if is_spare { row.age + 1 } else { 0 };
            keep.push(row.age < OLD);
        }
        self.lp.retain_rows(&keep);
        for row in self.rows.extract_if(.., |row| row.age >= OLD) {
            self.in_rows.remove(&row.cut);
            self.pool.push_back(row.cut);
        }
        self.pool.drain(..self.pool.len().saturating_sub(2000));
    }

    /// The solution: the legs in use, weighted by how much.
    pub fn support(&self) -> Graph {
        let weighted = self.legs.iter().enumerate().map(|(column, leg)| (leg.a, leg.b, self.lp.value(column)));
        Graph::new(self.stops, weighted.filter(|edge| edge.2 > EPSILON).collect())
    }

    pub fn duals(&self) -> Duals {
        let of_stops: Vec<f64> = (0..self.stops).map(|row| self.lp.dual(row)).collect();
        let mut duals = Duals { constant: 2.0 * of_stops.iter().sum::<f64>(), of_stops, of_cuts: Vec::new() };
        for (row, cut) in (self.stops..).zip(self.cuts()) {
            let (price, (low, high)) = (self.lp.dual(row), self.lp.row_bounds(row));
            if price.abs() > 1e-10 {
                duals.constant += (price * low).min(price * high);
                duals.of_cuts.push((Rc::clone(cut), price));
            }
        }
        duals
    }
}
