//! A review in the words that the terminal and the page share.

use minefinder_analysis::words::{counted, percent};
use minefinder_board::Move;

use crate::{Click, Grade, Guess, Outcome, Reason, Review, Waste};

/// A figure to `places` decimals, or `-` if it is a ratio to nothing.
pub fn figure(value: f64, places: usize) -> String {
    if value.is_finite() { format!("{value:.places$}") } else { "-".to_owned() }
}

/// `Won 30x16x99 in 47.21 s`.
pub fn headline(review: &Review) -> String {
    let (level, seconds) = (review.level(), review.figures.seconds);
    match review.outcome {
        Outcome::Won => format!("Won {level} in {seconds} s"),
        Outcome::Lost => format!("Lost {level} after {seconds} s"),
        Outcome::Unfinished => format!("Left {level} unfinished after {seconds} s"),
    }
}

/// The figures, each with its name.
pub fn figures(review: &Review) -> Vec<(&'static str, String)> {
    let f = &review.figures;
    let three_bv =
        if f.solved == f.three_bv { f.solved.to_string() } else { format!("{} of {}", f.solved, f.three_bv) };
    vec![
        ("3BV", three_bv),
        ("3BV/s", figure(f.speed, 3)),
        ("Openings", f.openings.to_string()),
        ("Islands", f.islands.to_string()),
        ("ZiNi", f.zini.to_string()),
        ("Clicks", review.clicks.len().to_string()),
        ("Left", f.left.to_string()),
        ("Right", f.right.to_string()),
        ("Chords", f.chords.to_string()),
        ("IOE", figure(f.ioe, 3)),
        ("Throughput", figure(f.throughput, 3)),
        ("Correctness", figure(f.correctness, 3)),
        ("RQP", figure(f.rqp, 2)),
        ("STNB", figure(f.stnb, 1)),
        ("Path", figure(f.path, 0)),
    ]
}

/// `190 certain, 1 forced guess, 2 needless guesses, 41 wasted`.
pub fn tally(review: &Review) -> String {
    let always = [
        ("certain", "certain", "certain"),
        ("forced", "forced guess", "forced guesses"),
        ("needless", "needless guess", "needless guesses"),
        ("wasted", "wasted", "wasted"),
    ];
    let rare =
        [("hunch", "unproven flag", "unproven flags"), ("ungraded", "past the work limit", "past the work limit")];
    let grades = always.into_iter().chain(rare.into_iter().filter(|(grade, ..)| review.count(grade) > 0));
    grades.map(|(grade, one, several)| counted(review.count(grade), one, several)).collect::<Vec<_>>().join(", ")
}

/// `Extra time: 1-2-1 4.8 s, forced guess 2.0 s.`, for the few patterns that took the most of it.
pub fn slowest(review: &Review) -> Option<String> {
    let mut costs = review.costs.ranked();
    costs.retain(|(_, cost)| cost.extra_seconds >= 0.05);
    costs.sort_by(|(_, a), (_, b)| b.extra_seconds.total_cmp(&a.extra_seconds));
    let named: Vec<_> =
        costs.iter().take(3).map(|(name, cost)| format!("{name} {:.1} s", cost.extra_seconds)).collect();
    (!named.is_empty()).then(|| format!("Extra time: {}.", named.join(", ")))
}

/// `open (3, 4)`.
pub fn action(action: Move) -> String {
    let verb = match action {
        Move::Open(_) => "open",
        Move::Chord(_) => "chord",
        Move::Flag(_) => "flag",
        Move::Question(_) => "question",
        Move::Unmark(_) => "unmark",
    };
    format!("{verb} {}", action.cell())
}

/// What a click did, and how long the player took over it.
pub fn deed(click: &Click) -> String {
    let deed = click.action.map_or("click off the board".to_owned(), action);
    if click.thought == 0 { deed } else { format!("{deed} after {:.2} s", f64::from(click.thought) / 1000.0) }
}

/// A click's grade, and the reason for it.
pub fn verdict(click: &Click) -> String {
    let verdict = match &click.grade {
        Grade::First => "The first click.".to_owned(),
        Grade::Certain(reason) => format!("Certain, by {}", argument(reason)),
        Grade::Forced { guess, best, .. } if guess.cell == *best && click.grade.excess_risk() < 1e-9 => {
            format!("A forced guess {}, and the best one.", odds(guess))
        }
        Grade::Forced { guess, best, best_risk } => {
            format!("A forced guess {}; the best was {best}, at {}.", odds(guess), percent(*best_risk))
        }
        Grade::Needless { safe, unavoidable: true, .. } => {
            format!("An early guess: {safe} was safe, but this 50/50 had to be taken some time.")
        }
        Grade::Needless { guess, safe, reason, .. } => {
            format!("A needless guess {}: {safe} was safe, by {}", odds(guess), argument(reason))
        }
        Grade::Hunch => "A right flag, but the numbers did not prove it.".to_owned(),
        Grade::Wasted(Waste::NoEffect) => "Wasted: it changed nothing.".to_owned(),
        Grade::Wasted(Waste::WrongFlag) => "Wasted: there is no mine here.".to_owned(),
        Grade::Wasted(Waste::Remark) => "Wasted: it only changed a mark.".to_owned(),
        Grade::Ungraded => "Not graded: the game is past the review's work limit.".to_owned(),
    };
    if click.fatal { format!("It hit a mine. {verdict}") } else { verdict }
}

fn odds(guess: &Guess) -> String {
    match guess.risk {
        1.0.. => "on a certain mine".to_owned(),
        risk => format!("at {}{} risk", if guess.exact { "" } else { "about " }, percent(risk)),
    }
}

fn argument(reason: &Reason) -> String {
    match (&reason.sentence, reason.clues.as_slice()) {
        (Some(sentence), _) => format!("{}. {sentence}", reason.pattern),
        (None, [clue]) => format!("the number at {clue}."),
        (None, _) => format!("{}.", reason.pattern),
    }
}
