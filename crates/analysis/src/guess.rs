//! Why the best guess is the best, above all when another cell is safer.

use minefinder_board::Cell;
use minefinder_solver::{Analysis, Outlook, Reason, Solver};

use crate::basis::View;
use crate::words::percent;

/// A smaller lead would not show in the figures that are printed.
const VISIBLE: f64 = 0.001;

/// The cell to open when none is safe.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guess {
    /// Which cell.
    pub cell: Cell,
    /// The chance that it is a mine.
    pub risk: f64,
    /// What speaks for it.
    pub case: Case,
}

/// What speaks for a guess.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Case {
    /// It is the game's first click, which most games make safe.
    FirstClick,
    /// It is half of a 50/50, and no cell is safer.
    FiftyFifty,
    /// No cell is safer.
    Safest {
        /// The chance that a safe cell or the win follows, if it is known and not next to nothing.
        progress: Option<f64>,
    },
    /// Another cell is safer, but worse.
    Riskier {
        /// The safer cell.
        safest: Cell,
        /// The chance that it is a mine.
        risk: f64,
        /// What speaks against it.
        drawback: Drawback,
    },
}

/// What speaks against the safest cell. Each pair of chances is its own, then the best guess's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Drawback {
    /// With perfect play it wins less often.
    WinsLess([f64; 2]),
    /// The best guess has to be made some time.
    OnlyDelays,
    /// It can show only one number.
    Dead,
    /// With perfect play it wins no more often.
    WinsNoMore,
    /// It and the next move together are survived less often.
    SurvivesLess([f64; 2]),
    /// It leads to a safe cell less often.
    LessProgress([f64; 2]),
    /// It won less often in the games behind the opening book.
    Book,
    /// The solver's look-ahead rates it lower.
    LookAhead,
}

impl Guess {
    /// A sentence in its favour, unless it needs none.
    pub fn why(&self) -> Option<String> {
        let best = self.cell;
        let (safest, risk, drawback) = match self.case {
            Case::FirstClick | Case::FiftyFifty => return None,
            Case::Safest { progress: None } => return Some("No cell is safer.".to_owned()),
            Case::Safest { progress: Some(chance) } => {
                let chance = percent(chance);
                return Some(format!(
                    "No cell is safer, and {chance} of the time it gives you a safe cell or the win."
                ));
            }
            Case::Riskier { safest, risk, drawback } => (safest, percent(risk), drawback),
        };
        let against = |[theirs, ours]: [f64; 2]| format!("{} against {}", percent(theirs), percent(ours));
        let drawback = match drawback {
            Drawback::WinsLess(chances) => format!("with perfect play it wins less often: {}", against(chances)),
            Drawback::OnlyDelays => {
                format!("the guess at {best} has to be made some time, and now its number can still help")
            }
            Drawback::Dead => "it can show only one number, so you would learn nothing and have to guess again".into(),
            Drawback::WinsNoMore => "with perfect play it wins no more often".into(),
            Drawback::SurvivesLess(chances) => {
                format!("you are less likely to survive both it and the next move: {}", against(chances))
            }
            Drawback::LessProgress(chances) => {
                format!("it is less likely to give you a safe cell to go on with: {}", against(chances))
            }
            Drawback::Book => format!("in the games behind the opening book, {best} won more often"),
            Drawback::LookAhead => format!("the solver's look-ahead rates the positions after {best} as easier to win"),
        };
        Some(format!("{safest} is safer, with {risk} risk, but {drawback}."))
    }

    pub(crate) fn new(view: &View, analysis: &Analysis, even: &[Vec<Cell>], solver: &mut Solver) -> Option<Self> {
        let (best, safest) = analysis.best.zip(analysis.safest)?;
        let risk = |cell: Cell| analysis.probabilities.get(cell).unwrap_or(0.0);
        let mut outlook = |cell: Cell| solver.outlook(&view.position, cell).ok().flatten();
        let case = match analysis.reason? {
            Reason::Safe => return None,
            Reason::FirstClick => Case::FirstClick,
            _ if risk(best) - risk(safest) >= VISIBLE => Case::Riskier {
                safest: view.margin.inward(safest)?,
                risk: risk(safest),
                drawback: drawback(analysis, safest, outlook(best).zip(outlook(safest))),
            },
            _ if even.iter().any(|cells| cells.contains(&best)) => Case::FiftyFifty,
            _ => {
                let progress = outlook(best).map(|outlook| outlook.progress);
                Case::Safest {
                    progress: progress.filter(|&chance| chance >= VISIBLE && !analysis.dead.contains(&best)),
                }
            }
        };
        Some(Self { cell: view.margin.inward(best)?, risk: risk(best), case })
    }
}

fn drawback(analysis: &Analysis, safest: Cell, outlooks: Option<(Outlook, Outlook)>) -> Drawback {
    let behind = |figure: fn(Outlook) -> Option<f64>| {
        let (ours, theirs) = outlooks.and_then(|(ours, theirs)| figure(ours).zip(figure(theirs)))?;
        (ours - theirs >= VISIBLE).then_some([theirs, ours])
    };
    if let Some(chances) = behind(|outlook| outlook.win_chance) {
        Drawback::WinsLess(chances)
    } else if analysis.reason == Some(Reason::Unavoidable) {
        Drawback::OnlyDelays
    } else if analysis.dead.contains(&safest) {
        Drawback::Dead
    } else if analysis.reason == Some(Reason::Endgame) {
        Drawback::WinsNoMore
    } else if let Some(chances) = behind(|outlook| Some(outlook.two_moves)) {
        Drawback::SurvivesLess(chances)
    } else if let Some(chances) = behind(|outlook| Some(outlook.progress)) {
        Drawback::LessProgress(chances)
    } else if analysis.reason == Some(Reason::Book) {
        Drawback::Book
    } else {
        Drawback::LookAhead
    }
}
