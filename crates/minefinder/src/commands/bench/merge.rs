//! `--merge`: adds up the results of earlier runs.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use minefinder_arena::Report;

use super::words::GameLine;
use crate::escape::file_name;

const LONGEST_LINE: u64 = 1 << 20;

pub fn merge(paths: &[PathBuf]) -> anyhow::Result<Report> {
    let mut merged = None;
    for path in paths {
        merge_file(path, &mut merged).with_context(|| format!("cannot merge {}", file_name(path)))?;
    }
    merged.context("there is no result to merge")
}

fn merge_file(path: &Path, merged: &mut Option<Report>) -> anyhow::Result<()> {
    let mut input: Box<dyn BufRead> =
        if path == Path::new("-") { Box::new(io::stdin().lock()) } else { Box::new(BufReader::new(File::open(path)?)) };
    let mut bytes = Vec::new();
    for number in 1u64.. {
        bytes.clear();
        match input.by_ref().take(LONGEST_LINE).read_until(b'\n', &mut bytes)? as u64 {
            0 => break,
            LONGEST_LINE => bail!("line {number} is longer than the limit of {LONGEST_LINE} bytes"),
            _ => {}
        }
        // A result is ASCII, so this also reads the UTF-16 that PowerShell's `>` writes, and drops a byte-order mark.
        bytes.retain(|&byte| byte != 0 && byte.is_ascii());
        if bytes.trim_ascii().is_empty() || serde_json::from_slice::<GameLine>(&bytes).is_ok() {
            continue;
        }
        let report: Report =
            serde_json::from_slice(&bytes).with_context(|| format!("line {number} is not a result of bench --json"))?;
        let sum = match merged.take() {
            Some(earlier) => earlier.merge(report),
            None => report.check().map(|()| report),
        };
        *merged = Some(sum.with_context(|| format!("line {number}"))?);
    }
    Ok(())
}
