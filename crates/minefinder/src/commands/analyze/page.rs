//! The answer as blocks of text, of which the least needed are left out until the rest fits the screen.

use minefinder_analysis::words::wrap;
use std::io::{self, IsTerminal};

use anstyle::Style;

/// The room for an answer.
#[derive(Clone, Copy)]
pub struct Screen {
    pub columns: usize,
    /// With one kept free for the shell's prompt.
    pub rows: usize,
    pub is_terminal: bool,
    /// Whether everything is to be given, however long it gets.
    pub is_endless: bool,
}

impl Screen {
    /// The terminal; for a file or pipe, the usual 80x24.
    pub fn of_stdout(is_endless: bool) -> Self {
        let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let size = size.filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        Self { columns: columns.into(), rows: usize::from(rows) - 1, is_terminal: size.is_some(), is_endless }
    }
}

/// How much a block is missed, least first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Spare,
    Useful,
    Wanted,
    Key,
    Must,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Headline,
    Plain,
    /// For the command line alone, and so not for the picture.
    Aside,
    /// Lines that are not to be wrapped.
    Drawn,
    Gap,
}

pub struct Block {
    pub need: Need,
    pub kind: Kind,
    /// What the text hangs from, such as a step's number.
    pub label: String,
    pub text: String,
}

#[derive(Default)]
pub struct Page {
    pub blocks: Vec<Block>,
}

impl Page {
    pub fn add(&mut self, need: Need, kind: Kind, text: impl Into<String>) {
        self.blocks.push(Block { need, kind, label: String::new(), text: text.into() });
    }

    pub fn headline(&mut self, need: Need, text: impl Into<String>) {
        self.add(need, Kind::Headline, text);
    }

    pub fn say(&mut self, need: Need, text: impl Into<String>) {
        self.add(need, Kind::Plain, text);
    }

    pub fn aside(&mut self, need: Need, text: impl Into<String>) {
        self.add(need, Kind::Aside, text);
    }

    pub fn item(&mut self, label: String, text: String) {
        self.blocks.push(Block { need: Need::Must, kind: Kind::Aside, label, text });
    }

    pub fn gap(&mut self) {
        self.add(Need::Spare, Kind::Gap, "");
    }

    /// Whether a shorter reason would let the board and its key fit.
    pub fn is_crowded(&self, screen: Screen) -> bool {
        let needed = self.blocks.iter().filter(|block| block.need >= Need::Key);
        self.rows(screen).is_some_and(|rows| needed.map(|block| block.lines(screen).len()).sum::<usize>() > rows)
    }

    /// The rows to keep within, unless the board alone is past them.
    fn rows(&self, screen: Screen) -> Option<usize> {
        const LEAST_FOR_WORDS: usize = 4;
        let board = self.blocks.iter().filter(|block| block.kind == Kind::Drawn && block.need == Need::Must);
        let board: usize = board.map(|block| block.text.lines().count()).sum();
        (!screen.is_endless && board + LEAST_FOR_WORDS <= screen.rows).then_some(screen.rows)
    }

    pub fn text(&self, screen: Screen) -> String {
        let mut room = self.rows(screen).unwrap_or(usize::MAX);
        let mut order: Vec<usize> = (0..self.blocks.len()).collect();
        order.sort_by_key(|&index| (std::cmp::Reverse(self.blocks[index].need), self.blocks[index].kind == Kind::Gap));
        let mut kept = vec![Vec::new(); self.blocks.len()];
        for index in order {
            let lines = self.blocks[index].lines(screen);
            if lines.len() <= room || self.blocks[index].need == Need::Must {
                room = room.saturating_sub(lines.len());
                kept[index] = lines;
            }
        }
        let mut lines = kept.concat();
        lines.dedup_by(|line, before| line.is_empty() && before.is_empty());
        lines.join("\n").trim_end_matches('\n').to_owned() + "\n"
    }
}

impl Block {
    fn lines(&self, screen: Screen) -> Vec<String> {
        let style = match self.kind {
            Kind::Gap => return vec![String::new()],
            Kind::Drawn => return self.text.lines().map(str::to_owned).collect(),
            Kind::Headline => Style::new().bold(),
            Kind::Plain | Kind::Aside => Style::new(),
        };
        let wraps = screen.is_terminal || !screen.is_endless;
        let room = if wraps { screen.columns.saturating_sub(self.label.len()).max(20) } else { usize::MAX };
        let line = |(index, line): (usize, String)| {
            let label = if index == 0 { &self.label } else { "" };
            format!("{label:width$}{style}{line}{style:#}", width = self.label.len())
        };
        wrap(&self.text, |line| line.chars().count() <= room).into_iter().enumerate().map(line).collect()
    }
}
