//! A game as a row: of a table to read, or of CSV.

use std::path::Path;

use minefinder_board::printable;
use minefinder_review::Review;
use minefinder_review::words::figure;
use serde_json::Value;

use crate::escape::file_name;

pub const HEADER: &str =
    "Board       Result      Seconds   3BV   3BV/s  ZiNi Clicks    IOE Forced Needless Wasted  File\n";

/// The columns of CSV that JSON has under the same name.
const FIGURES: [&str; 20] = [
    "board",
    "result",
    "seconds",
    "3bv",
    "3bv_solved",
    "3bv_per_second",
    "openings",
    "islands",
    "zini",
    "left",
    "right",
    "chords",
    "effective",
    "ioe",
    "throughput",
    "correctness",
    "rqp",
    "stnb",
    "path",
    "wasted",
];

pub fn row(path: &Path, review: &Review) -> String {
    let (figures, clicks) = (&review.figures, review.clicks.len());
    let [forced, needless, wasted] = ["forced", "needless", "wasted"].map(|grade| review.count(grade));
    let (speed, ioe) = (figure(figures.speed, 3), figure(figures.ioe, 3));
    let player = if review.player.is_empty() { String::new() } else { format!(" ({})", printable(&review.player)) };
    format!(
        "{:<11} {:<10}{:9.2}{:6}{speed:>8}{:6}{clicks:7}{ioe:>7}{forced:7}{needless:9}{wasted:7}  {}{player}\n",
        review.level().to_string(),
        review.outcome,
        figures.seconds,
        figures.three_bv,
        figures.zini,
        file_name(path),
    )
}

pub fn csv_header() -> String {
    format!("file,player,program,{},forced,needless\n", FIGURES.join(","))
}

pub fn csv_row(path: &Path, review: &Review) -> String {
    let report = review.to_json();
    let figure = |name| match &report[name] {
        Value::String(word) => word.clone(),
        Value::Number(number) if number.is_f64() => format!("{:.3}", number.as_f64().unwrap_or_default()),
        Value::Number(number) => number.to_string(),
        _ => String::new(),
    };
    let names = [&*path.to_string_lossy(), &review.player, &review.program].map(csv_text).join(",");
    format!("{names},{},{},{}\n", FIGURES.map(figure).join(","), review.count("forced"), review.count("needless"))
}

/// A quoted field that no spreadsheet takes for a formula.
fn csv_text(text: &str) -> String {
    let text = printable(text).replace('"', "\"\"");
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("\"{}{text}\"", if is_formula { "'" } else { "" })
}
