//! The order in which a player wants to read the steps.

use crate::{Proof, ProofKind};

/// How hard a step is, with all that it builds on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Effort {
    hardest: ProofKind,
    length: usize,
}

impl Effort {
    /// That of finding a mine which the player has already flagged.
    pub const NONE: Self = Self::new(ProofKind::OneNumber, 0);

    pub const fn new(hardest: ProofKind, length: usize) -> Self {
        Self { hardest, length }
    }

    pub fn and(self, other: Self) -> Self {
        Self::new(self.hardest.max(other.hardest), self.length.saturating_add(other.length))
    }
}

/// Puts the steps that find safe cells first, each right after its premises, and drops those that only concern unseen
/// cells and lead nowhere.
pub(crate) fn reading_order(steps: Vec<(Proof, Effort)>) -> Vec<Proof> {
    let mut goals: Vec<usize> = (0..steps.len()).collect();
    goals.retain(|&step| !steps[step].0.safe.is_empty() || !steps[step].0.mined.is_empty());
    goals.sort_by_key(|&step| (steps[step].0.safe.is_empty(), steps[step].1));

    let mut places = vec![None; steps.len()];
    let mut ordered = Vec::new();
    for goal in goals {
        // A stack, not recursion: a chain of steps can run across the largest board.
        let mut stack = vec![(goal, false)];
        while let Some((step, is_ready)) = stack.pop() {
            let proof = &steps[step].0;
            if places[step].is_some() {
                continue;
            } else if is_ready {
                let mut after: Vec<usize> = proof.after.iter().filter_map(|&earlier| places[earlier]).collect();
                after.sort_unstable();
                places[step] = Some(ordered.len());
                ordered.push(Proof { after, ..proof.clone() });
            } else {
                stack.push((step, true));
                stack.extend(proof.after.iter().rev().map(|&earlier| (earlier, false)));
            }
        }
    }
    ordered
}
