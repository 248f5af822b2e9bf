//! `minefinder engine`: the solver behind a line of JSON in and a line of JSON out.

use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, bail};
use minefinder_board::{Cell, Position, Rules};
use minefinder_solver::{Solver, Strength};
use serde::{Deserialize, Serialize};

/// Room for the largest board, even with every character escaped.
const LONGEST_LINE: usize = 1 << 20;

/// Answer positions with moves, a line of JSON each, for programs in any language
///
/// A request holds "rows" of position text, and may hold the "mines" total and the "rules" (classic or modern).
/// The reply holds the cells to "open" as [x, y], whether that is a "guess", and its "risk". A bad line gets
/// {"error": "..."} and the engine goes on. Any position may follow any other.
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"mines": 3, "rows": ["HHHHHH", "121111"]}' | minefinder engine"#)]
pub struct Args {
    /// How hard to think about a guess: fast, strong or max
    #[arg(long, default_value_t)]
    strength: Strength,
}

#[derive(Deserialize)]
struct Request {
    rows: Vec<String>,
    mines: Option<usize>,
    rules: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Reply {
    Move { open: Vec<Cell>, guess: bool, risk: f64 },
    Error { error: String },
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match serve(&mut Solver::new(args.strength), io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("the engine's input or output failed"),
    }
}

/// Answers every line of `input`.
pub fn serve(solver: &mut Solver, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut line = Vec::new();
    while input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let too_long = line.len() > LONGEST_LINE && !line.ends_with(b"\n");
        let reply = if too_long {
            Reply::Error { error: format!("a line is at most {LONGEST_LINE} bytes") }
        } else {
            answer(solver, &line).unwrap_or_else(|error| Reply::Error { error: format!("{error:#}") })
        };
        let mut text = serde_json::to_vec(&reply)?;
        text.push(b'\n');
        output.write_all(&text)?;
        output.flush()?;
        // Only after the reply, since the line may never end.
        if too_long {
            input.skip_until(b'\n')?;
        }
        line.clear();
    }
    Ok(())
}

fn answer(solver: &mut Solver, line: &[u8]) -> anyhow::Result<Reply> {
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line).trim_ascii();
    if !line.starts_with(b"{") {
        bail!(r#"a request is a JSON object on one line, in UTF-8, such as {{"mines": 1, "rows": ["1H", "HH"]}}"#);
    }
    let request: Request = serde_json::from_slice(line).context("bad request")?;
    let rules = request.rules.map_or(Ok(Rules::Classic), |rules| rules.parse())?;
    let position = Position::from_rows(&request.rows, request.mines).context("bad rows")?;
    let decision = solver.decide(&position, rules)?;
    Ok(Reply::Move { open: decision.open, guess: decision.guess, risk: decision.risk })
}
