//! Grids as people type them, in four steps: find the rows among the prose, split them into cells, decide which
//! blanks around them are cells, and decide what each character means.

mod cells;
mod find;
mod margins;
mod meaning;
mod symbols;

use crate::{FormatError, Options, Parsed};
use symbols::Symbols;

/// A space, an empty field, or a cell missing from the end of a row.
const BLANK: char = ' ';

/// A line of the text, split into cells.
#[derive(Clone)]
struct Row {
    line: usize,
    cells: Vec<char>,
}

impl Row {
    fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == BLANK)
    }

    /// How many blanks it starts with.
    fn start(&self) -> usize {
        self.cells.iter().take_while(|&&cell| cell == BLANK).count()
    }

    /// The place after its last cell that is not blank.
    fn end(&self) -> usize {
        self.cells.iter().rposition(|&cell| cell != BLANK).map_or(0, |last| last + 1)
    }

    fn get(&self, column: usize) -> char {
        self.cells.get(column).copied().unwrap_or(BLANK)
    }
}

pub(crate) fn parse(text: &str, options: &Options) -> Result<Parsed, FormatError> {
    // The one-line form, `6x2x3/HHHHHH/121111`.
    let one_line = text.trim();
    let unfolded = (!one_line.contains('\n') && !one_line.contains("//")).then(|| text.replace('/', "\n"));
    let block = find::block(unfolded.as_deref().unwrap_or(text), &Symbols::new(options, false))?;
    let symbols = Symbols::new(options, block.header.is_some());
    let sheet = cells::split(&block, &symbols)?;
    let (size, cells) = margins::frame(&sheet, block.header.map(|header| header.size))?;
    meaning::choose(size, block.header.and_then(|header| header.mines), &cells, &symbols)
}
