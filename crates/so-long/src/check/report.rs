//! What a check finds.

use crate::map::Map;

/// Faults of one kind past this many are only counted, so that a huge file of noise costs little.
const LISTED_PER_KIND: usize = 10_000;

/// The rule that a fault breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Kind {
    /// The file is not named `SOMETHING.ber`.
    Name,
    /// The system could not read the file.
    Unreadable,
    /// The map is past the size limit.
    TooLarge,
    /// The file holds no map.
    Empty,
    /// A blank line lies inside the map.
    BlankLine,
    /// A character is not a tile.
    Character,
    /// A row is longer or shorter than the others.
    Shape,
    /// The outer wall has a gap.
    Wall,
    /// There is not one player, one exit and at least one collectible.
    Count,
    /// A collectible or the exit cannot be reached.
    Path,
    /// Blank lines lie around the map, or spaces or tabs end a line. A warning unless the rules are strict.
    Whitespace,
}

impl Kind {
    /// A stable name for scripts, such as `blank-line`.
    pub fn name(self) -> &'static str {
        match self {
            Kind::Name => "name",
            Kind::Unreadable => "unreadable",
            Kind::TooLarge => "too-large",
            Kind::Empty => "empty",
            Kind::BlankLine => "blank-line",
            Kind::Character => "character",
            Kind::Shape => "shape",
            Kind::Wall => "wall",
            Kind::Count => "count",
            Kind::Path => "path",
            Kind::Whitespace => "whitespace",
        }
    }
}

/// Where in the file a fault lies. Lines and columns count from 1, columns in characters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line.
    pub line: usize,
    /// The first column at fault.
    pub column: usize,
    /// How many columns are at fault.
    pub length: usize,
    /// The line's text, cut to the part near the fault if it is long. It may hold control characters.
    pub excerpt: String,
    /// The column at which the excerpt starts.
    pub excerpt_column: usize,
}

/// One thing that is wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// The rule it breaks.
    pub kind: Kind,
    /// A sentence for the map's author.
    pub message: String,
    /// Where it is, unless it concerns the whole file.
    pub place: Option<Place>,
}

/// The outcome of a check.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// The map, if there is no error.
    pub map: Option<Map>,
    /// The errors, by kind and then by place.
    pub errors: Vec<Fault>,
    /// What is accepted although stricter programs refuse it.
    pub warnings: Vec<Fault>,
    /// How many faults are left out of the lists, which hold 10,000 of a kind.
    pub unlisted: usize,
    /// The map is invalid, but would be valid if paths could cross the exit.
    pub valid_if_exit_passable: bool,
}

/// Collects faults, building each only if it will be listed.
#[derive(Default)]
pub(super) struct Faults {
    listed: Vec<Fault>,
    counts: [usize; Kind::Whitespace as usize + 1],
}

impl Faults {
    pub fn add(&mut self, kind: Kind, describe: impl FnOnce() -> (String, Option<Place>)) {
        self.counts[kind as usize] += 1;
        if self.counts[kind as usize] <= LISTED_PER_KIND {
            let (message, place) = describe();
            self.listed.push(Fault { kind, message, place });
        }
    }

    pub fn has_errors(&self, strict: bool) -> bool {
        self.listed.iter().any(|fault| strict || fault.kind != Kind::Whitespace)
    }

    pub fn into_report(mut self, strict: bool) -> Report {
        self.listed.sort_by_key(|fault| (fault.kind, fault.place.as_ref().map(|place| (place.line, place.column))));
        let unlisted = self.counts.iter().sum::<usize>() - self.listed.len();
        let (errors, warnings) = self.listed.into_iter().partition(|fault| strict || fault.kind != Kind::Whitespace);
        Report { errors, warnings, unlisted, ..Report::default() }
    }
}
