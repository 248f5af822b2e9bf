//! Grids as people type them. Markup, a title and axes come off first; then four steps find the rows among the prose,
//! split them into cells, decide which blanks around them are cells, and decide what each character means.

mod axes;
mod cells;
mod chat;
mod find;
mod list;
mod margins;
mod meaning;
mod symbols;
mod total;

use crate::{FormatError, Options, Parsed};
use symbols::Symbols;

/// A space, an empty field, or a cell missing from the end of a row.
const BLANK: char = ' ';
/// A table's rule, which is skipped. It takes the place of a line that has been read, so that the rest keep their numbers.
const ERASED: &str = "+";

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
    let text: String = chat::spelled_out(text).lines().flat_map(|line| [find::unquoted(line), "\n"]).collect();
    // The one-line form, `6x2x3/HHHHHH/121111`.
    let is_one_line = !text.trim().contains('\n') && !text.contains("//");
    let text = if is_one_line { text.replace('/', "\n") } else { text };
    let text = list::unnested(&text).unwrap_or(text);
    let is_free = options.hidden.is_empty() && options.zero.is_empty();
    let text = list::without_leetcode(&text).filter(|_| is_free).unwrap_or(text);
    let (title, text) = total::Title::take(&text)?;
    let symbols = Symbols::new(options, false);
    let mut parsed = total::after_figures(&text, &symbols, |text| match axes::without_axes(text, &symbols) {
        Some(bare) => grid(&bare, options).or_else(|error| grid(text, options).map_err(|_| error)),
        None => grid(text, options),
    })?;
    parsed.position.set_mines(parsed.position.mines().or_else(|| title.total_for(&parsed.position)));
    Ok(parsed)
}

fn grid(text: &str, options: &Options) -> Result<Parsed, FormatError> {
    let block = find::block(text, &Symbols::new(options, false))?;
    let symbols = Symbols::new(options, block.header.is_some());
    let sheet = cells::split(&block, &symbols)?;
    let (size, cells) = margins::frame(&sheet, block.header.map(|header| header.size))?;
    meaning::choose(size, block.header.and_then(|header| header.mines), &cells, &symbols)
}
