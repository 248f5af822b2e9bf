//! One game's review as text.

use anstyle::Style;
use minefinder_board::printable;
use minefinder_review::{Costs, Review, words};

const BOLD: Style = Style::new().bold();
const FIGURES_A_LINE: usize = 5;
const MOST_PATTERNS: usize = 12;

pub fn describe(review: &Review, every_click: bool) -> String {
    let by = if review.player.is_empty() { String::new() } else { format!(" by {}", printable(&review.player)) };
    let mut text = format!("{BOLD}{}{BOLD:#}{by}, on {}\n\n", words::headline(review), printable(&review.program));
    for line in words::figures(review).chunks(FIGURES_A_LINE) {
        let line: Vec<String> = line.iter().map(|(name, value)| format!("{name} {BOLD}{value}{BOLD:#}")).collect();
        text += &format!("  {}\n", line.join("   "));
    }
    text += &format!("\n{BOLD}Clicks:{BOLD:#} {}\n", words::tally(review));
    let is_listed = |index: &usize| every_click || review.clicks[*index].grade.guess().is_some();
    text.extend((0..review.clicks.len()).filter(is_listed).map(|index| click(review, index)));
    text += &patterns("Where the time went", &review.costs);
    if !review.moments.is_empty() {
        text += &format!("\n{BOLD}Most worth studying{BOLD:#} (--watch shows them: press 1, 2, ...)\n");
        text.extend(review.moments.iter().map(|&index| click(review, index)));
    }
    text
}

fn click(review: &Review, index: usize) -> String {
    let click = &review.clicks[index];
    let seconds = f64::from(click.millis) / 1000.0;
    format!("{:>6} {seconds:7.2} s  {}. {}\n", format!("#{}", index + 1), words::deed(click), words::verdict(click))
}

/// The costliest patterns as a table, and the rest as one row.
pub fn patterns(title: &str, costs: &Costs) -> String {
    let mut rows = costs.ranked();
    if let Some((name, mut rest)) = rows.get(MOST_PATTERNS).copied() {
        let name = if rows.len() > MOST_PATTERNS + 1 { "the rest" } else { name };
        rows.drain(MOST_PATTERNS..).skip(1).for_each(|(_, cost)| rest += cost);
        rows.push((name, rest));
    }
    if rows.is_empty() {
        return String::new();
    }
    let mut text = format!("\n{BOLD}{title:<28}{BOLD:#}  Clicks    Seconds   Each      Extra  Missed  Losses\n");
    for (name, cost) in rows {
        let (seconds, each) = (cost.seconds, words::figure(cost.seconds / cost.clicks as f64, 2));
        text += &format!("  {name:<26}{:8}{seconds:11.2}{each:>7}{:+11.2}", cost.clicks, cost.extra_seconds);
        text += &format!("{:8}{:8}\n", cost.missed, cost.losses);
    }
    text
}
