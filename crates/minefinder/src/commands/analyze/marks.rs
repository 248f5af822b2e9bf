//! What to point out on each cell. The board in the terminal and the picture both draw from this.

use minefinder_analysis::{Analysis, Case, Findings, Lettering};
use minefinder_board::{Cell, Position, Size, Status, Tile};

use super::focus::{Detail, Focus};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// The safe cell to open first.
    Start,
    /// A number that the reason reads.
    Clue,
    /// The number to chord.
    Chord,
    Safe,
    WrongFlag,
    Mine,
    /// Safe if the picture is read right.
    MaybeSafe,
    MaybeMine,
    Unsure,
    Exploded,
    Best,
    FiftyFifty,
    Dead,
    Risk,
    Conflict,
}

impl Mark {
    pub fn meaning(self) -> &'static str {
        match self {
            Self::Start => "start here",
            Self::Clue => "why",
            Self::Chord => "chord here",
            Self::Safe => "safe",
            Self::WrongFlag => "wrong flag",
            Self::Mine => "mine",
            Self::MaybeSafe => "likely safe",
            Self::MaybeMine => "likely mine",
            Self::Unsure => "unsure",
            Self::Exploded => "fatal click",
            Self::Best => "best guess",
            Self::FiftyFifty => "50/50",
            Self::Dead => "dead",
            Self::Risk => "risk in %",
            Self::Conflict => "conflict",
        }
    }

    pub fn shows_risk(self) -> bool {
        matches!(self, Self::Best | Self::FiftyFifty | Self::Dead | Self::Risk)
    }
}

/// All that is drawn in one cell.
#[derive(Clone, Copy)]
pub struct Look {
    pub tile: Tile,
    pub mark: Option<Mark>,
    pub letter: Option<char>,
    pub risk: f64,
}

impl Look {
    pub fn plain(tile: Tile) -> Self {
        Self { tile, mark: None, letter: None, risk: 0.0 }
    }
}

pub struct Marks {
    size: Size,
    /// In reading order.
    looks: Vec<Look>,
    /// The risk of the closed cells that touch no number, if the answer gives risks.
    pub other_risk: Option<f64>,
}

impl Marks {
    pub fn new(analysis: &Analysis, focus: Option<&Focus>) -> Self {
        let shown = &analysis.position;
        let looks = shown.tiles().iter().copied().map(Look::plain).collect();
        let mut marks = Self { size: shown.size(), looks, other_risk: None };
        let doubtful: Vec<Cell> = analysis.doubts.iter().map(|doubt| doubt.cell).collect();
        if let Some(focus) = focus {
            let far = marks.add_odds(shown, focus);
            marks.put(Mark::Unsure, &doubtful);
            marks.add_advice(focus);
            marks.add_figures(focus.findings, &focus.lettering);
            let bare = far.into_iter().find(|&cell| marks.get(cell).mark.is_none());
            marks.other_risk = bare.and_then(|cell| focus.findings.risk(cell));
        } else if let Err(impossible) = &analysis.outcome {
            marks.put(Mark::Conflict, impossible.clues());
            marks.put(Mark::Unsure, &doubtful);
        }
        marks
    }

    pub fn get(&self, cell: Cell) -> Look {
        self.looks[self.size.index(cell)]
    }

    /// An example of each mark in use, for a key: one with no letter, if there is one.
    pub fn kinds(&self) -> Vec<(Mark, Look)> {
        let mut kinds: Vec<(Mark, Look)> = self.looks.iter().filter_map(|&look| Some((look.mark?, look))).collect();
        kinds.sort_by_key(|&(mark, look)| (mark, look.letter, look.tile != Tile::Hidden));
        kinds.dedup_by_key(|&mut (mark, _)| mark);
        kinds
    }

    /// A later mark covers an earlier one.
    fn put<'a>(&mut self, mark: Mark, cells: impl IntoIterator<Item = &'a Cell>) {
        for &cell in cells {
            let look = &mut self.looks[self.size.index(cell)];
            look.mark = match (mark, look.tile) {
                (Mark::Safe, Tile::Flag) => Some(Mark::WrongFlag),
                // The board says so already.
                (Mark::Mine | Mark::MaybeMine, Tile::Flag | Tile::Mine) => continue,
                _ => Some(mark),
            };
        }
    }

    /// Returns the uncertain cells that touch no number, whose risk is left to the key.
    fn add_odds(&mut self, shown: &Position, focus: &Focus) -> Vec<Cell> {
        let (findings, size) = (focus.findings, self.size);
        let must_guess = findings.guess.is_some_and(|guess| guess.case != Case::FirstClick) && focus.loss.is_none();
        if focus.detail == Detail::All || (must_guess && focus.detail == Detail::Usual) {
            let is_uncertain = |cell: Cell| findings.risk(cell).is_some_and(|risk| risk > 0.0 && risk < 1.0);
            let uncertain = size.cells().filter(|&cell| shown[cell].is_closed() && is_uncertain(cell));
            let is_near = |&cell: &Cell| size.neighbours(cell).any(|near| shown[near].number().is_some());
            let (near, far): (Vec<Cell>, Vec<Cell>) = uncertain.partition(is_near);
            self.put(Mark::Risk, &near);
            self.put(Mark::Dead, findings.dead.iter().filter(|&&cell| shown[cell].is_closed()));
            return far;
        }
        Vec::new()
    }

    fn add_advice(&mut self, focus: &Focus) {
        let findings = focus.findings;
        if let Some(shortcut) = &focus.shortcut {
            self.put(if shortcut.chord().is_some() { Mark::Safe } else { Mark::Start }, shortcut.opens());
            self.put(Mark::Mine, &shortcut.flags());
            return self.put(Mark::Chord, &shortcut.chord());
        }
        let settled = match focus.detail {
            _ if findings.status == Status::Lost => return,
            Detail::Hint | Detail::Efficient => findings.first_chain(),
            Detail::Step(place) => &findings.steps[..=focus.news[place]],
            Detail::Usual | Detail::All => &findings.steps,
        };
        if matches!(focus.detail, Detail::Usual | Detail::All) {
            self.put(Mark::FiftyFifty, findings.fifty_fifties.iter().flatten().filter(|_| focus.loss.is_none()));
            self.put(Mark::MaybeSafe, findings.conditional.iter().flat_map(|conditional| &conditional.safe));
            self.put(Mark::MaybeMine, findings.conditional.iter().flat_map(|conditional| &conditional.mined));
        }
        if findings.safe.is_empty() && !matches!(focus.detail, Detail::Step(_)) {
            self.put(if findings.guess.is_some() { Mark::Best } else { Mark::MaybeSafe }, &findings.best);
        }
        self.put(Mark::Safe, settled.iter().flat_map(|step| &step.safe));
        self.put(Mark::Mine, settled.iter().flat_map(|step| &step.mined));
        self.put(Mark::Clue, focus.steps().flat_map(|step| &step.clues));
        self.put(Mark::Start, &focus.start());
        self.put(Mark::Exploded, focus.loss.iter().flat_map(|loss| &loss.exploded));
    }

    fn add_figures(&mut self, findings: &Findings, lettering: &Lettering) {
        for (cell, look) in self.size.cells().zip(&mut self.looks) {
            (look.letter, look.risk) = (lettering.letter(cell), findings.risk(cell).unwrap_or(0.0));
        }
    }
}
