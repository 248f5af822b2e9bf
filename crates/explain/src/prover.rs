//! Applies the easiest rule that works, again and again, until every certain cell is settled.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};

use minefinder_board::{Cell, Position, Tile};

use crate::knowledge::Knowledge;
use crate::oracle::Oracle;
use crate::order::{Effort, reading_order};
use crate::rules::{self, Deduction, count, row, several};
use crate::sentence::sentence;
use crate::{Proof, ProofKind, words};

/// A proof of every certain cell, and none if the position is impossible.
///
/// The easiest safe cell comes first, after the steps that it builds on; then the other safe cells, easiest first;
/// then the mines that no safe cell needed.
pub fn proofs(position: &Position) -> Vec<Proof> {
    let mut prover = Prover::new(position);
    let mut oracle = Oracle::default();
    let numbers: Vec<Cell> = position.size().cells().filter(|&cell| position[cell].number().is_some()).collect();
    let Some(certain) = Oracle::default().certain(&prover.known, &numbers, true) else { return Vec::new() };
    numbers.iter().for_each(|&number| prover.review(number));
    prover.take_easy_steps();

    while certain.iter().any(|(cell, _)| prover.known.is_unknown(cell)) {
        let mut search = several::Search::new(&prover.known, &mut oracle);
        while let Some(step) = search.next(&prover.known, &mut oracle) {
            prover.take_with_sequels(step);
        }
        let Some(step) = count::next(&prover.known, &mut oracle, &certain) else { break };
        prover.take_with_sequels(step);
    }
    reading_order(prover.steps)
}

/// The first step on the way to the easiest safe cell that the player has not yet taken by placing a flag.
///
/// Its `after` is empty, since it comes in no list.
pub fn hint(position: &Position) -> Option<Proof> {
    let is_news =
        |proof: &Proof| !proof.safe.is_empty() || proof.mined.iter().any(|&cell| position[cell] != Tile::Flag);
    proofs(position).into_iter().find(is_news).map(|proof| Proof { after: Vec::new(), ..proof })
}

/// A step that was possible when last looked at: its effort, whether it finds only mines, and its numbers.
type Candidate = Reverse<(Effort, bool, [Cell; 2])>;

struct Prover<'a> {
    known: Knowledge<'a>,
    steps: Vec<(Proof, Effort)>,
    singles: BinaryHeap<Candidate>,
    /// The rows that make a whole pattern, by their ends.
    rows: BinaryHeap<Candidate>,
    pairs: BinaryHeap<Candidate>,
    /// The numbers whose cells have changed since they were last paired up.
    unpaired: BTreeSet<Cell>,
}

impl<'a> Prover<'a> {
    fn new(position: &'a Position) -> Self {
        let (singles, rows, pairs, unpaired) = Default::default();
        Self { known: Knowledge::new(position), steps: Vec::new(), singles, rows, pairs, unpaired }
    }

    fn review(&mut self, number: Cell) {
        self.unpaired.insert(number);
        if let Some(step) = rules::one_number(&self.known, number) {
            self.singles.push(self.candidate(&step, [number; 2]));
        }
    }

    fn candidate(&self, step: &Deduction, numbers: [Cell; 2]) -> Candidate {
        Reverse((self.effort(step), step.safe.is_empty(), numbers))
    }

    fn take_with_sequels(&mut self, step: Deduction) {
        self.take(step);
        self.take_easy_steps();
    }

    fn take_easy_steps(&mut self) {
        while let Some(step) = self.next_single().or_else(|| self.next_pattern()) {
            self.take(step);
        }
    }

    fn next_single(&mut self) -> Option<Deduction> {
        std::iter::from_fn(|| self.singles.pop()).find_map(|Reverse((.., [at, _]))| rules::one_number(&self.known, at))
    }

    /// A whole row if there is one, since a pair would take it apart.
    fn next_pattern(&mut self) -> Option<Deduction> {
        while let Some(number) = self.unpaired.pop_first() {
            for ends in row::through(&self.known, number) {
                if let Some(step) = row::between(&self.known, ends) {
                    self.rows.push(self.candidate(&step, ends));
                }
            }
            for other in self.known.overlapping(number).into_iter().filter(|other| !self.unpaired.contains(other)) {
                if let Some(step) = rules::two_numbers(&self.known, [number, other]) {
                    self.pairs.push(self.candidate(&step, [number, other]));
                }
            }
        }
        let Self { known, rows, pairs, .. } = self;
        let row = std::iter::from_fn(|| rows.pop()).find_map(|Reverse((.., ends))| row::between(known, ends));
        row.or_else(|| std::iter::from_fn(|| pairs.pop()).find_map(|Reverse((.., two))| rules::two_numbers(known, two)))
    }

    fn premises(&self, step: &Deduction) -> Vec<usize> {
        let steps: BTreeSet<usize> = step.given.iter().filter_map(|&cell| self.known.step_of(cell)).collect();
        steps.into_iter().collect()
    }

    fn effort(&self, step: &Deduction) -> Effort {
        if step.safe.is_empty() && step.mined.iter().all(|&cell| self.known.position[cell] == Tile::Flag) {
            return Effort::NONE;
        }
        let own = match (step.kind, &step.pattern) {
            // A whole pattern is taken in at a glance.
            (ProofKind::SeveralNumbers, Some(_)) => Effort::new(ProofKind::TwoNumbers, 2),
            // Within a kind, fewer cells to keep in mind are easier.
            (kind, _) => Effort::new(kind, 1 + step.clues.len() + usize::from(step.clues.len() > 1) * step.mined.len()),
        };
        self.premises(step).into_iter().map(|earlier| self.steps[earlier].1).fold(own, Effort::and)
    }

    fn take(&mut self, step: Deduction) {
        let (effort, after) = (self.effort(&step), self.premises(&step));
        for (cells, mine) in [(&step.safe, false), (&step.mined, true)] {
            cells.iter().for_each(|&cell| self.known.learn(cell, mine, self.steps.len()));
        }
        let changed = step.safe.iter().chain(&step.mined).flat_map(|&cell| self.known.numbers_around(cell));
        let changed: BTreeSet<Cell> = changed.collect();

        let seen =
            |cells: &[Cell]| cells.iter().copied().filter(|&cell| self.known.position[cell].is_closed()).collect();
        let (safe, mined): (Vec<Cell>, Vec<Cell>) = (seen(&step.safe), seen(&step.mined));
        let verdict = match safe.len() + mined.len() {
            0 => sentence!("Out of sight, {}", words::verdict(&step.safe, &step.mined)),
            _ => words::verdict(&safe, &mined),
        };
        let sentence = sentence!("{}: {}.", verdict, step.reason);
        let Deduction { kind, clues, pattern, .. } = step;
        self.steps.push((Proof { kind, safe, mined, clues, after, pattern, sentence }, effort));
        changed.into_iter().for_each(|number| self.review(number));
    }
}
