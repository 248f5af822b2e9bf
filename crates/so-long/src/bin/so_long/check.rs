//! `so_long check`.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use so_long::{Fault, Report, Rules};

use crate::faults;
use crate::output::{file_name, print};

#[derive(clap::Args)]
pub struct Args {
    /// The maps; - is standard input
    #[arg(value_name = "MAP.ber", required = true)]
    maps: Vec<PathBuf>,

    /// Print a line of JSON for each map
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, rules: Rules) -> anyhow::Result<()> {
    let mut verdicts = String::new();
    let mut reports = Vec::new();
    for path in &args.maps {
        let mut report = faults::examine(path, rules);
        verdicts += &if args.json { as_json(path, &report) } else { as_text(path, &report) };
        report.map = None;
        reports.push(report);
    }
    // Nothing is shown until all are checked, since `Error` must come before any warning.
    faults::show(&args.maps.iter().map(PathBuf::as_path).zip(&reports).collect::<Vec<_>>());
    let all_valid = reports.iter().all(|report| report.errors.is_empty());
    if all_valid || args.json || reports.len() > 1 {
        print(&verdicts)?;
    }
    if all_valid { Ok(()) } else { Err(faults::Reported.into()) }
}

fn as_text(path: &Path, report: &Report) -> String {
    let count = |number: usize, noun: &str| format!("{number} {noun}{}", if number == 1 { "" } else { "s" });
    let verdict = match &report.map {
        Some(map) => format!("valid, {}x{}, {}", map.width(), map.height(), count(map.collectibles(), "collectible")),
        None => format!("invalid, {}", count(report.errors.len(), "error")),
    };
    format!("{}: {verdict}\n", file_name(path))
}

fn as_json(path: &Path, report: &Report) -> String {
    let list = |faults: &[Fault]| -> Value {
        let fault = |fault: &Fault| {
            let (line, column) = fault.place.as_ref().map(|place| (place.line, place.column)).unzip();
            json!({"kind": fault.kind.name(), "line": line, "column": column, "message": fault.message})
        };
        faults.iter().map(fault).collect()
    };
    let map = report.map.as_ref();
    let line = json!({
        "file": path.to_string_lossy(),
        "valid": map.is_some(),
        "width": map.map(|map| map.width()),
        "height": map.map(|map| map.height()),
        "collectibles": map.map(|map| map.collectibles()),
        "errors": list(&report.errors),
        "warnings": list(&report.warnings),
        "unlisted": report.unlisted,
        "valid_if_exit_passable": report.valid_if_exit_passable,
    });
    // JSON escapes only the ASCII control characters, and terminals obey others too.
    let mut text = String::new();
    for unit in line.to_string().encode_utf16() {
        if unit < 0x7f { text.push(char::from(unit as u8)) } else { text += &format!("\\u{unit:04x}") }
    }
    text + "\n"
}
