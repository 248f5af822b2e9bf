//! Names the cells of a game whose pictures mean little to the classifier, as one solves a cipher.
//!
//! Some picture is the zero, and every picture that touches it is a number. A beam search gives each picture the name
//! under which the clues are likeliest to have come from a random layout of mines.

use minefinder_board::{Size, Tile};
use minefinder_glyphs::Glyph;
use minefinder_pixels::Image;

use super::clues::{deduce, is_legal};
use super::correct::{SURE, names};
use super::families::Family;
use super::regions::around;
use crate::looks::Looks;
use crate::thumb::Thumb;

const BEAM: usize = 10;
/// How many of the commonest pictures are tried as the zero.
const ZEROS_TRIED: usize = 8;
/// Costs are negative log odds. This is the most that the classifier's dislike of a name counts.
const MOST_DISLIKE: f32 = 4.5;
/// For giving two pictures one name.
const SYNONYM: f32 = 9.0;
/// For a name other than the one that a picture had before.
const RENAMING: f32 = 12.0;
/// With no picture known, fewer numbers than this could fit by chance.
const FEWEST_DIGITS: usize = 8;

pub(crate) struct Cipher<'a> {
    pub image: &'a Image,
    pub looks: &'a Looks,
    pub size: Size,
    /// The sides past which the board may go on.
    pub open: [bool; 4],
    pub families: &'a [Family],
    /// The name that each family had in earlier frames.
    pub known: &'a [Option<Tile>],
}

/// A name for each family, and whether another would do nearly as well.
pub(crate) struct Key {
    pub names: Vec<Tile>,
    pub doubtful: Vec<bool>,
}

#[derive(Clone, Copy)]
struct Choice {
    name: Tile,
    /// What the rules take it for: a flag is mostly, but not always, on a mine.
    meaning: Tile,
    cost: f32,
}

/// A naming of some of the families.
#[derive(Clone)]
struct Attempt {
    names: Vec<Option<Tile>>,
    meanings: Vec<Tile>,
    cost_of_names: f32,
    cost: f32,
}

impl Cipher<'_> {
    /// The likeliest naming that is legal, if there is a convincing one.
    pub fn solve(&self) -> Option<Key> {
        let all = 0..self.families.len();
        let zeros: Vec<Option<usize>> = match all.clone().find(|&family| self.known[family] == Some(Tile::Open(0))) {
            Some(zero) => vec![Some(zero)],
            None if all.clone().any(|family| self.known[family].is_some_and(|tile| tile.number().is_some())) => {
                vec![None]
            }
            None => all.clone().take(ZEROS_TRIED).filter(|&family| self.known[family].is_none()).map(Some).collect(),
        };
        let (best, choices) = (zeros.into_iter())
            .filter_map(|zero| {
                let choices = self.choices(zero)?;
                Some((self.search(&choices).into_iter().find(|attempt| self.is_convincing(attempt))?, choices))
            })
            .min_by(|a, b| a.0.cost.total_cmp(&b.0.cost))?;
        let names: Vec<Tile> = best.names.iter().flatten().copied().collect();
        // In live play a wrong name loses the game, whereas a doubtful one is only played around.
        let margin = if self.is_live() { 3.0 * SURE } else { SURE };
        let has_rival = |family: usize| {
            let mut without = best.clone();
            // A name that is only the last one left is not sure.
            without.names.fill(None);
            without.cost_of_names = 0.0;
            let attempts = choices[family].iter().filter_map(|&choice| self.extend(&without, family, choice));
            let (own, others): (Vec<_>, Vec<_>) = attempts.partition(|it| it.names[family] == best.names[family]);
            let cost = own.iter().map(|attempt| attempt.cost).fold(f32::INFINITY, f32::min);
            others.iter().any(|other| other.cost < cost + margin && is_legal(self.size, &other.meanings, self.open))
        };
        Some(Key { doubtful: all.map(has_rival).collect(), names })
    }

    fn is_live(&self) -> bool {
        self.known.iter().any(Option::is_some)
    }

    fn thumb(&self, family: usize) -> &Thumb {
        &self.looks[self.families[family].look].thumb
    }

    /// What each family may be, if `zero` is the zero.
    fn choices(&self, zero: Option<usize>) -> Option<Vec<Vec<Choice>>> {
        let all = 0..self.families.len();
        let mut by_zero = vec![false; self.size.area()];
        let zeros = zero.iter().flat_map(|&zero| &self.families[zero].cells);
        zeros.flat_map(|&cell| around(self.size, cell)).for_each(|near| by_zero[near] = true);
        let is_digit = |family: usize| {
            let was_digit = matches!(self.known[family], Some(Tile::Open(1..)));
            Some(family) != zero && (was_digit || self.families[family].cells.iter().any(|&cell| by_zero[cell]))
        };
        let digits: Vec<usize> = all.clone().filter(|&family| is_digit(family)).collect();
        let rest = all.clone().filter(|&family| Some(family) != zero && !digits.contains(&family));
        let hidden = rest.clone().find(|&family| self.known[family] == Some(Tile::Hidden));
        // A hidden cell is the plainest of the pictures that are left.
        let plainness =
            |&family: &usize| (self.families[family].cells.len() as f32).ln() - self.thumb(family).boldness();
        let hidden = hidden.or_else(|| rest.max_by(|a, b| plainness(a).total_cmp(&plainness(b))))?;
        let like_blank = |family: usize| {
            let blanks = [(zero, Tile::Open(0)), ((!digits.contains(&family)).then_some(hidden), Tile::Hidden)];
            let alike = blanks.into_iter().filter_map(|(blank, name)| {
                let (own, blank) = (self.thumb(family), self.thumb(blank?));
                let (mean, peak) = own.relief_distance(blank);
                let is_faint = !own.is_flat() && own.boldness() < 2.0 && mean < 14.0;
                (own.is_near_kin(blank) || is_faint).then_some((mean + peak, name))
            });
            alike.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, name)| name)
        };
        let to_digits = |family: usize| {
            let others = digits.iter().chain(&zero).filter(|&&other| other != family);
            others.map(|&other| self.thumb(family).distance(self.thumb(other))).fold(f32::INFINITY, f32::min)
        };
        let usual = digits.iter().map(|&digit| to_digits(digit)).reduce(f32::max)?;

        let mut in_the_open = vec![false; self.size.area()];
        let open_cells = digits.iter().flat_map(|&digit| &self.families[digit].cells);
        open_cells.flat_map(|&cell| around(self.size, cell)).for_each(|near| in_the_open[near] = true);
        // Players flag beside numbers, whereas a lost game shows its mines everywhere.
        let is_scattered = |family: usize| {
            let cells = &self.families[family].cells;
            let apart = cells.iter().filter(|&&cell| !in_the_open[cell]).count();
            apart >= 3 && 3 * apart >= cells.len() && 30 * cells.len() > self.size.area()
        };
        let is_mark = |&family: &usize| {
            Some(family) != zero && family != hidden && !digits.contains(&family) && like_blank(family).is_none()
        };
        let has_mines = all.clone().filter(is_mark).any(is_scattered);
        let reads_digits = self.looks[self.families[*digits.first()?].look].has_clear_glyph(self.image);
        let trust = if reads_digits { 0.7 } else { 0.25 };
        let only = |name| vec![Choice { name, meaning: name, cost: 0.0 }];
        let choices = |family: usize| {
            if Some(family) == zero || family == hidden {
                return only(if family == hidden { Tile::Hidden } else { Tile::Open(0) });
            }
            if let Some(blank) = like_blank(family).filter(|_| self.known[family].is_none_or(super::is_blank)) {
                return only(blank);
            }
            if self.thumb(family).is_flat() {
                return [Tile::Hidden, Tile::Open(0)][usize::from(digits.contains(&family))..]
                    .iter()
                    .flat_map(|&blank| only(blank))
                    .collect();
            }
            let cells = &self.families[family].cells;
            let strangeness = 4.0 * (to_digits(family) / (2.0 * usual + 1.0)).ln().clamp(-0.8, 1.5);
            let is_lost = is_scattered(family);
            let loose = 1.0 + 0.8 * cells.len() as f32;
            // Even where it cannot tell which, the classifier may see that there is a digit.
            let scores = self.looks[self.families[family].look].scores(self.image);
            let digit = (1..=8).map(|number| scores.probability(Glyph::Digit(number))).sum::<f32>().clamp(0.02, 0.98);
            let strangeness = strangeness - 0.7 * (digit / (1.0 - digit)).ln();
            let mut choices = Vec::new();
            for (name, dislike) in names(scores, Tile::Hidden) {
                let renaming = if self.known[family].is_some_and(|known| known != name) { RENAMING } else { 0.0 };
                let cost = (trust * dislike).min(MOST_DISLIKE) + renaming;
                let mut offer = |meaning, extra: f32| choices.push(Choice { name, meaning, cost: cost + extra });
                match name {
                    Tile::Open(number) => offer(name, 0.3 * f32::from(number) + strangeness.max(0.0)),
                    _ if digits.contains(&family) => {}
                    Tile::Hidden => offer(name, self.thumb(family).distance(self.thumb(hidden)) + loose),
                    Tile::Flag => {
                        offer(Tile::Mine, if is_lost { 5.0 } else { 0.0 } - strangeness.min(0.0));
                        offer(name, loose - strangeness.min(0.0));
                    }
                    Tile::Mine => offer(
                        name,
                        if is_lost {
                            0.0
                        } else if has_mines {
                            1.0
                        } else {
                            9.0
                        } - strangeness.min(0.0),
                    ),
                    Tile::WrongFlag => offer(name, loose + if has_mines { 1.0 } else { 9.0 } - strangeness.min(0.0)),
                    _ => offer(name, loose - strangeness.min(0.0)),
                }
            }
            choices
        };
        Some(all.map(choices).collect())
    }

    /// The best namings of all the families, the best first.
    fn search(&self, choices: &[Vec<Choice>]) -> Vec<Attempt> {
        let mut meanings = vec![Tile::Hidden; self.size.area()];
        let is_open = |family: usize| choices[family].iter().all(|choice| choice.name.number().is_some());
        for family in (0..choices.len()).filter(|&family| is_open(family)) {
            // To the rules, this is a safe cell with no clue.
            self.families[family].cells.iter().for_each(|&cell| meanings[cell] = Tile::WrongFlag);
        }
        let mut beam = vec![Attempt { names: vec![None; choices.len()], meanings, cost_of_names: 0.0, cost: 0.0 }];
        let mut order: Vec<usize> = (0..choices.len()).collect();
        order.sort_by_key(|&family| (choices[family].len() > 1, !is_open(family)));
        for family in order {
            let next = beam.iter().flat_map(|from| choices[family].iter().map(move |&choice| (from, choice)));
            beam = next.filter_map(|(from, choice)| self.extend(from, family, choice)).collect();
            beam.sort_by(|a, b| a.cost.total_cmp(&b.cost));
            let bound = beam.first().map_or(0.0, |best| best.cost + 2.0 * RENAMING);
            beam.truncate(beam.partition_point(|attempt| attempt.cost < bound).min(BEAM));
        }
        beam
    }

    fn extend(&self, from: &Attempt, family: usize, choice: Choice) -> Option<Attempt> {
        let mut next = from.clone();
        let namesakes = (0..from.names.len()).filter(|&other| from.names[other] == Some(choice.name));
        let synonym = namesakes.map(|other| match choice.name {
            Tile::Hidden | Tile::Open(0) => 0.0,
            _ if self.is_live() || !self.thumb(other).is_near_kin(self.thumb(family)) => SYNONYM,
            // Compression may split a common picture in two, but seldom a rare one.
            Tile::Open(5..) => 0.75 * SYNONYM,
            _ => 0.0,
        });
        next.cost_of_names += choice.cost + synonym.reduce(f32::min).unwrap_or(0.0);
        next.names[family] = Some(choice.name);
        self.families[family].cells.iter().for_each(|&cell| next.meanings[cell] = choice.meaning);
        let deduction = deduce(self.size, &next.meanings, self.open);
        next.cost = next.cost_of_names + deduction.surprise;
        deduction.clashes.is_empty().then_some(next)
    }

    fn is_convincing(&self, attempt: &Attempt) -> bool {
        let count = |number| attempt.meanings.iter().filter(|&&tile| tile == Tile::Open(number)).count();
        let (low, digits) = (count(1) + count(2) + count(3), (1..=8).map(count).sum::<usize>());
        let is_typical = digits >= FEWEST_DIGITS && 5 * count(1) >= digits && 3 * low >= 2 * digits;
        let is_proven = self.is_live() || is_typical && count(1) < digits;
        is_proven && is_legal(self.size, &attempt.meanings, self.open)
    }
}

impl Key {
    /// The tiles in reading order, and the places of the doubtful ones.
    pub fn apply(&self, size: Size, families: &[Family]) -> (Vec<Tile>, Vec<usize>) {
        let (mut tiles, mut doubtful) = (vec![Tile::Hidden; size.area()], Vec::new());
        for (index, family) in families.iter().enumerate() {
            family.cells.iter().for_each(|&cell| tiles[cell] = self.names[index]);
            doubtful.extend(family.cells.iter().filter(|_| self.doubtful[index]));
        }
        doubtful.sort_unstable();
        (tiles, doubtful)
    }
}
