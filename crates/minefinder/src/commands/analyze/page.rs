//! Paragraphs, wrapped if they go to a screen.

use anstyle::Style;

pub struct Page {
    pub text: String,
    pub columns: Option<usize>,
}

impl Page {
    pub fn new(columns: Option<usize>) -> Self {
        Self { text: String::new(), columns }
    }

    pub fn gap(&mut self) {
        if !self.text.ends_with("\n\n") {
            self.text.push('\n');
        }
    }

    pub fn say(&mut self, sentences: &str) {
        self.write("", sentences, Style::new());
    }

    pub fn headline(&mut self, sentences: &str) {
        self.write("", sentences, Style::new().bold());
    }

    pub fn item(&mut self, label: &str, sentences: &str) {
        self.write(label, sentences, Style::new());
    }

    /// Writes with a hanging indent, and breaks no line inside a cell's coordinates.
    fn write(&mut self, label: &str, sentences: &str, style: Style) {
        let room = self.columns.map_or(usize::MAX, |columns| columns.saturating_sub(label.len()).max(20));
        let mut lines = vec![String::new()];
        let mut words = sentences.split(' ');
        while let Some(word) = words.next() {
            let opens_cell = word.starts_with('(') && word.ends_with(',') && !word.contains(')');
            let word = if opens_cell { format!("{word} {}", words.next().unwrap_or("")) } else { word.to_owned() };
            match lines.last_mut() {
                Some(line) if line.is_empty() => *line = word,
                Some(line) if line.len() + word.len() < room => *line += &format!(" {word}"),
                _ => lines.push(word),
            }
        }
        let indent = format!("\n{}", " ".repeat(label.len()));
        self.text += &format!("{label}{style}{}{style:#}\n", lines.join(&indent));
    }
}
