//! Why the best guess is the best, above all when another cell is safer.

use minefinder_board::{Cell, Position};
use minefinder_solver::{Analysis, Outlook, Reason, Solver};

use crate::words::percent;

/// A smaller lead would not show in the figures that are printed.
const VISIBLE: f64 = 0.001;

/// A sentence in favour of the best guess, if the player has to make one.
pub fn case_for_best(position: &Position, analysis: &Analysis, solver: &mut Solver) -> Option<String> {
    let (best, safest) = analysis.best.zip(analysis.safest)?;
    if matches!(analysis.reason?, Reason::Safe | Reason::FirstClick) {
        return None;
    }
    let risk = |cell: Cell| analysis.probabilities.get(cell).unwrap_or(0.0);
    let mut outlook = |cell: Cell| solver.outlook(position, cell).ok().flatten();
    if risk(best) - risk(safest) < VISIBLE {
        let progress = outlook(best).map(|outlook| outlook.progress);
        let progress = progress.filter(|&chance| chance >= VISIBLE && !analysis.dead.contains(&best));
        let sequel =
            progress.map(|chance| format!(", and {} of the time it gives you a safe cell or the win", percent(chance)));
        let is_toss = analysis.fifty_fifties.iter().any(|cells| cells.contains(&best));
        return (!is_toss).then(|| format!("No cell is safer{}.", sequel.unwrap_or_default()));
    }
    let drawback = drawback(analysis, best, safest, outlook(best).zip(outlook(safest)));
    Some(format!("{safest} is safer, with {} risk, but {drawback}.", percent(risk(safest))))
}

fn drawback(analysis: &Analysis, best: Cell, safest: Cell, outlooks: Option<(Outlook, Outlook)>) -> String {
    let behind = |figure: fn(Outlook) -> Option<f64>| {
        let (ours, theirs) = outlooks.and_then(|(ours, theirs)| figure(ours).zip(figure(theirs)))?;
        (ours - theirs >= VISIBLE).then(|| format!("{} against {}", percent(theirs), percent(ours)))
    };
    if let Some(figures) = behind(|outlook| outlook.win_chance) {
        format!("with perfect play it wins less often: {figures}")
    } else if analysis.reason == Some(Reason::Unavoidable) {
        format!("the guess at {best} has to be made some time, and now its number can still help")
    } else if analysis.dead.contains(&safest) {
        "it can show only one number, so you would learn nothing and have to guess again".to_owned()
    } else if analysis.reason == Some(Reason::Endgame) {
        "with perfect play it wins no more often".to_owned()
    } else if let Some(figures) = behind(|outlook| Some(outlook.two_moves)) {
        format!("you are less likely to survive both it and the next move: {figures}")
    } else if let Some(figures) = behind(|outlook| Some(outlook.progress)) {
        format!("it is less likely to give you a safe cell to go on with: {figures}")
    } else if analysis.reason == Some(Reason::Book) {
        format!("in the games behind the opening book, {best} won more often")
    } else {
        format!("the solver's look-ahead rates the positions after {best} as easier to win")
    }
}
