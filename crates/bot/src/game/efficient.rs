//! The efficient style: one click or one chord a turn.

use minefinder_board::{Cell, Move};
use minefinder_efficient::Step;
use minefinder_solver::Decision;

use super::{Game, unread};

impl Game<'_, '_> {
    /// If that style is wanted, keeps of the decision's safe cells those to open now, and gives the mines to flag first.
    pub(super) fn narrow_to_fewest_clicks(&mut self, decision: &mut Decision) -> Vec<Cell> {
        if !self.table.options.efficient || decision.guess || self.table.behaviour.chord_button().is_none() {
            return Vec::new();
        }
        let began = self.table.host.now();
        let known = unread::without(&self.position, &self.unread);
        let odds = self.player.solver.probabilities(&known).ok();
        // The decision alone says what is certain, since it has allowed for doubts.
        let risk = |cell: Cell| match (decision.open.binary_search(&cell), decision.mines.binary_search(&cell)) {
            (Ok(_), _) => 0.0,
            (_, Ok(_)) => 1.0,
            _ => odds.as_ref().and_then(|odds| odds.get(cell)).unwrap_or(0.5).clamp(0.001, 0.999),
        };
        let step = Step::best(&known, risk);
        self.thinking += self.table.host.since(began);
        let Some(Step { clicks, opens, .. }) = step else { return Vec::new() };
        decision.open = opens;
        clicks.into_iter().filter(|click| matches!(click, Move::Flag(_))).map(Move::cell).collect()
    }
}
