//! An analysis as the page draws it.

use minefinder_analysis::words::{percent, short_percent};
use minefinder_analysis::{Analysis, Findings, Impossible, Lettering, Loss, Note, Shortcut, Step, Subject};
use minefinder_board::{Cell, Position, Side, Status, Tile};
use serde::Serialize;

use crate::link;
use crate::problem::Problem;
use crate::wording::{self, Summary};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    link: String,
    rows: Vec<String>,
    mines: Option<usize>,
    cut: [bool; 4],
    picture: Option<Picture>,
    summary: Summary,
    notes: Vec<String>,
    doubts: Vec<(Cell, Vec<char>)>,
    shortcut: Option<Clicks>,
    #[serde(flatten)]
    marks: Marks,
}

/// Where the board lies in the player's picture.
#[derive(Serialize)]
struct Picture {
    /// The corners of the cells, a row at a time.
    lattice: Vec<[f32; 2]>,
    /// The position as it was read, so that corrections can be drawn over it.
    read: Vec<String>,
    /// How many boards it has, if the largest was taken.
    boards: Option<usize>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Marks {
    safe: Vec<Cell>,
    mined: Vec<Cell>,
    likely_safe: Vec<Cell>,
    likely_mined: Vec<Cell>,
    guess: Option<Cell>,
    exploded: Option<Cell>,
    /// Numbers that cannot all be right.
    clash: Vec<Cell>,
    fixes: Vec<(Cell, char)>,
    /// For each cell in reading order.
    odds: Vec<Option<Odds>>,
    steps: Vec<Reason>,
    /// The place of the step that finds the easiest safe cell.
    first_safe: Option<usize>,
}

/// The move for the fewest clicks.
#[derive(Serialize)]
struct Clicks {
    text: String,
    flags: Vec<Cell>,
    chord: Option<Cell>,
    opens: Vec<Cell>,
}

impl From<Shortcut> for Clicks {
    fn from(way: Shortcut) -> Self {
        Self { text: way.to_string(), flags: way.flags(), chord: way.chord(), opens: way.opens().to_vec() }
    }
}

#[derive(Serialize)]
struct Odds {
    risk: f64,
    short: String,
    long: String,
}

#[derive(Serialize)]
struct Reason {
    title: String,
    text: String,
    safe: Vec<Cell>,
    mined: Vec<Cell>,
    clues: Vec<Cell>,
    letters: Vec<(Cell, char)>,
}

impl Answer {
    pub fn new(subject: &Subject, analysis: &Analysis) -> Self {
        let (position, is_picture) = (&analysis.position, subject.photo().is_some());
        let answer = match &analysis.outcome {
            Ok(Findings { loss: Some(loss), .. }) => Self::lost(position, loss),
            Ok(findings) => Self::bare(position, wording::findings(position, findings), Marks::of(position, findings)),
            Err(impossible) => {
                Self::bare(position, wording::impossible(impossible, is_picture), Marks::against(impossible))
            }
        };
        let rivals =
            |rivals: &[Tile]| rivals.iter().filter(|&&tile| tile != Tile::Unseen).map(|tile| tile.symbol()).collect();
        Self {
            picture: Picture::of(subject, analysis),
            notes: analysis.notes.iter().map(wording::note).collect(),
            doubts: analysis.doubts.iter().map(|doubt| (doubt.cell, rivals(&doubt.rivals))).collect(),
            shortcut: analysis.shortcut().map(Clicks::from),
            ..answer
        }
    }

    /// A hint in the page's own game, or the verdict on opening the mine `exploded` there.
    pub fn advising(link: &str, exploded: Option<Cell>) -> Result<Self, Problem> {
        let position = link::read(link)?;
        let answer = match exploded {
            Some(cell) => Loss::judge(&position, cell).map(|loss| Self::lost(&position, &loss)),
            None => Findings::of(&position).map(|findings| Self {
                shortcut: findings.shortcut(&position).map(Clicks::from),
                ..Self::bare(&position, wording::findings(&position, &findings), Marks::of(&position, &findings))
            }),
        };
        answer.map_err(|error| Problem::refusal(&error))
    }

    fn lost(position: &Position, loss: &Loss) -> Self {
        let mut marks = Marks::of(&loss.position, &loss.before);
        // The board shows its mines already, and one way out is enough to learn from.
        (marks.mined, marks.likely_mined, marks.exploded) = (Vec::new(), Vec::new(), loss.exploded);
        marks.steps.truncate(marks.first_safe.map_or(0, |place| place + 1));
        Self::bare(position, wording::loss(loss), marks)
    }

    fn bare(position: &Position, summary: Summary, marks: Marks) -> Self {
        let (link, rows, mines) = (link::write(position), position.rows().collect(), position.mines());
        let cut = Side::ALL.map(|side| position.cut_sides().contains(side));
        Self {
            link,
            rows,
            mines,
            cut,
            picture: None,
            summary,
            notes: Vec::new(),
            doubts: Vec::new(),
            shortcut: None,
            marks,
        }
    }
}

impl Picture {
    fn of(subject: &Subject, analysis: &Analysis) -> Option<Self> {
        let ((_, reading), size, [dx, dy]) = (subject.photo()?, analysis.position.size(), analysis.shift);
        let corner = |x: usize, y: usize| reading.grid.point([x as f32 - f32::from(dx), y as f32 - f32::from(dy)]);
        let lattice = (0..=size.height()).flat_map(|y| (0..=size.width()).map(move |x| corner(x, y))).collect();
        let mut read = analysis.position.clone();
        for cell in size.cells() {
            let own = Cell::new(cell.x.wrapping_add_signed(-dx), cell.y.wrapping_add_signed(-dy));
            read.set(cell, reading.position.get(own).unwrap_or(Tile::Unseen));
        }
        let boards = analysis.notes.iter().find_map(|note| if let Note::LargestOf(n) = note { Some(*n) } else { None });
        Some(Self { lattice, read: read.rows().collect(), boards })
    }
}

impl Marks {
    fn of(position: &Position, findings: &Findings) -> Self {
        if findings.status != Status::Playing {
            return Self::default();
        }
        let odds = |(cell, tile): (Cell, Tile)| {
            let risk = findings.risk(cell).filter(|_| tile.is_closed())?;
            Some(Odds { risk, short: short_percent(risk).trim_start_matches('0').to_owned(), long: percent(risk) })
        };
        let steps: Vec<Reason> = findings.news().into_iter().map(|place| Reason::of(&findings.steps[place])).collect();
        let unflagged = |cell: &Cell| position[*cell] != Tile::Flag;
        Self {
            safe: findings.safe.clone(),
            mined: findings.mined.iter().copied().filter(unflagged).collect(),
            likely_safe: findings.conditional.iter().flat_map(|each| each.safe.clone()).collect(),
            likely_mined: findings.conditional.iter().flat_map(|each| each.mined.clone()).filter(unflagged).collect(),
            guess: findings.guess.map(|guess| guess.cell),
            odds: position.iter().map(odds).collect(),
            first_safe: steps.iter().position(|step| !step.safe.is_empty()),
            steps,
            ..Self::default()
        }
    }

    fn against(impossible: &Impossible) -> Self {
        let fixes = impossible.fixes.iter().map(|&(cell, tile)| (cell, tile.symbol())).collect();
        Self { clash: impossible.clues().to_vec(), fixes, ..Self::default() }
    }
}

impl Reason {
    fn of(step: &Step) -> Self {
        let lettering = Lettering::of([step]);
        Self {
            title: wording::title(step),
            text: step.sentence(&lettering),
            safe: step.safe.clone(),
            mined: step.mined.clone(),
            clues: step.clues.clone(),
            letters: lettering.letters().collect(),
        }
    }
}
