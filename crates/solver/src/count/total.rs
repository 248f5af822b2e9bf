//! Ties the parts and the interior together through the mine total.

use std::ops::Range;

use super::wide::Wide;
use super::{Count, Part};
use crate::SolveError;
use crate::field::Field;

/// The most products that joining the parts may take: about 0.3 s and 100 MB.
const MOST_PRODUCTS: usize = 12_000_000;

#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// Row after row, the ways in which the first few varying parts hold each number of mines above their fewest.
    pub table: Vec<Wide>,
    /// Each varying part, with the row for the parts before it.
    pub rows: Vec<(usize, Range<usize>)>,
    /// The chance of each number of mines on the frontier above the fewest.
    pub extras: Vec<f64>,
    /// The mines that no part must have.
    pub spare: usize,
    ahead: Vec<Wide>,
    behind: Vec<Wide>,
}

impl Count {
    /// Finds every group's risk and the interior's.
    pub(super) fn weigh(&mut self, field: &Field) -> Result<(), SolveError> {
        self.chances.clear();
        for part in &mut self.parts {
            part.chances = self.chances.len();
            self.chances.extend(self.ways[part.ways.clone()].iter().map(|ways| 1.0 / ways.max(1.0)));
        }
        let fewest: usize = self.parts.iter().map(|part| part.fewest).sum();
        let most_in = |part: &Part| if part.is_swept() { part.fewest + part.ways.len() - 1 } else { part.cells };
        let most = self.parts.iter().map(most_in).sum::<usize>() + self.interior;
        let (fewest, most) = (field.known_mines + fewest, field.known_mines + most);
        self.exact = false;
        self.interior_verdict = None;
        if let Some(mines) = field.total {
            let misfit = SolveError::MineTotal { mines, fewest, most };
            if !(fewest..=most).contains(&mines) {
                return Err(misfit);
            }
            self.exact = self.parts.iter().all(Part::is_swept) && self.join_parts();
            if self.exact && !self.share_out(mines - fewest) {
                return Err(misfit);
            }
        }
        if self.exact {
            (0..self.parts.len()).for_each(|part| self.count_back(part));
        } else {
            self.estimate(field);
        }
        self.risks.clear();
        self.risks.push(self.interior_risk);
        self.risks.extend(self.groups.iter().map(|group| group.risk));
        Ok(())
    }

    /// Fills the table, unless that is over budget. A part with a fixed mine count has no bearing on the others.
    fn join_parts(&mut self) -> bool {
        let Scratch { table, rows, .. } = &mut self.total;
        table.clear();
        rows.clear();
        table.push(Wide::ONE);
        let (mut row, mut products) = (0..1, 0);
        for (index, part) in self.parts.iter().enumerate().filter(|(_, part)| part.ways.len() > 1) {
            products += row.len() * part.ways.len();
            if products > MOST_PRODUCTS {
                return false;
            }
            table.resize(row.end + row.len() + part.ways.len() - 1, Wide::ZERO);
            let (before, after) = table[row.start..].split_at_mut(row.len());
            for (extra, &ways) in self.ways[part.ways.clone()].iter().enumerate() {
                let ways = Wide::new(ways);
                after[extra..].iter_mut().zip(&*before).for_each(|(after, &before)| *after += before * ways);
            }
            let next = row.end..table.len();
            rows.push((index, std::mem::replace(&mut row, next)));
        }
        true
    }

    /// Shares the `spare` mines, which no part must have, among the parts and the interior. False if they cannot be.
    fn share_out(&mut self, spare: usize) -> bool {
        self.total.spare = spare;
        let Scratch { table, rows, extras, ahead, behind, .. } = &mut self.total;
        let last = &table[rows.last().map_or(0, |(_, row)| row.end)..];
        // The ways to put the rest in the interior, up to a common factor.
        ahead.clear();
        ahead.resize(last.len(), Wide::ZERO);
        let (mut ways, mut whole) = (Wide::ONE, Wide::ZERO);
        for extra in spare.saturating_sub(self.interior)..last.len().min(spare + 1) {
            let inside = spare - extra;
            ahead[extra] = ways;
            whole += ways * last[extra];
            ways = ways * Wide::new(inside as f64 / (self.interior - inside + 1) as f64);
        }
        if whole.is_zero() {
            return false;
        }
        extras.clear();
        extras.extend(last.iter().zip(&*ahead).map(|(&frontier, &interior)| (frontier * interior).share_of(whole)));
        let (mut mined, mut clear) = (0.0, 0.0);
        for (extra, &chance) in extras.iter().enumerate().filter(|&(_, &chance)| chance > 0.0) {
            mined += chance * (spare - extra) as f64;
            clear += chance * (self.interior + extra - spare) as f64;
        }
        self.interior_risk = mined / self.interior.max(1) as f64;
        self.interior_verdict = (self.interior > 0 && (mined == 0.0 || clear == 0.0)).then_some(clear == 0.0);

        for (part, row) in rows.iter().rev() {
            let (part, before) = (&self.parts[*part], &table[row.clone()]);
            behind.clear();
            behind.resize(before.len(), Wide::ZERO);
            for (extra, &ways) in self.ways[part.ways.clone()].iter().enumerate() {
                let (ways, mut others) = (Wide::new(ways), Wide::ZERO);
                for ((behind, &before), &ahead) in behind.iter_mut().zip(before).zip(&ahead[extra..]) {
                    *behind += ways * ahead;
                    others += before * ahead;
                }
                self.chances[part.chances + extra] = if ways.is_zero() { 0.0 } else { others.share_of(whole) };
            }
            std::mem::swap(ahead, behind);
        }
        true
    }
}
