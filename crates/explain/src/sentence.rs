//! Sentences that leave it to the reader's side what to call a cell.

use std::fmt;

use minefinder_board::Cell;

/// A longer list is cut short: the board shows the rest.
const MOST_LISTED: usize = 8;

/// What to call the cells in a [`Sentence`].
pub trait Names {
    /// The name of a cell, such as `(1, 0)` or `A`; `None` if it lies beyond the edge of what the reader sees.
    fn cell(&self, cell: Cell) -> Option<String>;

    /// The name of an open cell that shows `number`.
    fn number(&self, cell: Cell, number: u8) -> String {
        format!("the {number} at {}", self.cell(cell).unwrap_or_default())
    }
}

/// Calls each cell by its column and row.
#[derive(Clone, Copy, Debug, Default)]
pub struct Coordinates;

impl Names for Coordinates {
    fn cell(&self, cell: Cell) -> Option<String> {
        Some(cell.to_string())
    }
}

/// Words about some cells. `Display` writes them with [`Coordinates`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sentence(Vec<Piece>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Piece {
    Text(String),
    /// A list, and the word before its last item.
    Cells(Vec<Cell>, &'static str),
    Numbers(Vec<(Cell, u8)>),
}

/// As `format!`, with only `{}` in the template.
macro_rules! sentence {
    ($template:literal, $($part:expr),+) => {
        $crate::Sentence::fill($template, [$($crate::Sentence::from($part)),+])
    };
}
pub(crate) use sentence;

impl Sentence {
    pub(crate) fn fill<const N: usize>(template: &str, parts: [Self; N]) -> Self {
        debug_assert_eq!(template.matches("{}").count(), N, "{template}");
        let (mut pieces, mut parts) = (Vec::new(), parts.into_iter());
        for text in template.split("{}") {
            pieces.extend((!text.is_empty()).then(|| Piece::Text(text.to_owned())));
            pieces.extend(parts.next().unwrap_or_default().0);
        }
        Self(pieces)
    }

    /// Writes it out with these `names`.
    pub fn with(&self, names: &dyn Names) -> String {
        let word = |piece: &Piece| match piece {
            Piece::Text(text) => text.clone(),
            Piece::Cells(cells, conjunction) => {
                let (named, more) = listed(cells);
                let mut items: Vec<String> = named.iter().filter_map(|&cell| names.cell(cell)).collect();
                items.extend(match (named.len() - items.len(), more) {
                    (0, 0) => None,
                    (1, 0) => Some("a cell beyond the edge".to_owned()),
                    (beyond, 0) => Some(format!("{beyond} cells beyond the edge")),
                    (beyond, more) => Some(format!("{} more", beyond + more)),
                });
                join(items, conjunction)
            }
            Piece::Numbers(numbers) => {
                let (named, more) = listed(numbers);
                let items = named.iter().map(|&(cell, number)| names.number(cell, number));
                join(items.chain((more > 0).then(|| format!("{more} more"))).collect(), "and")
            }
        };
        self.0.iter().map(word).collect()
    }

    /// The cells that it names, other than as numbers. One may come twice.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.0.iter().flat_map(|piece| if let Piece::Cells(cells, _) = piece { listed(cells).0 } else { &[] }).copied()
    }

    /// The numbers that it names, each with its place. One may come twice.
    pub fn numbers(&self) -> impl Iterator<Item = (Cell, u8)> {
        self.0.iter().flat_map(|piece| if let Piece::Numbers(all) = piece { listed(all).0 } else { &[] }).copied()
    }
}

/// The items to name, and how many more there are.
fn listed<T>(items: &[T]) -> (&[T], usize) {
    let named = if items.len() > MOST_LISTED { MOST_LISTED - 2 } else { items.len() };
    (&items[..named], items.len() - named)
}

fn join(mut items: Vec<String>, conjunction: &str) -> String {
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

impl fmt::Display for Sentence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.with(&Coordinates))
    }
}

impl From<Piece> for Sentence {
    fn from(piece: Piece) -> Self {
        Self(vec![piece])
    }
}

impl From<String> for Sentence {
    fn from(text: String) -> Self {
        Piece::Text(text).into()
    }
}

impl From<&str> for Sentence {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}
