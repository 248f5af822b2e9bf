//! `minefinder engine`: the solver behind a line of JSON in and a line of JSON out.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, Read, Write};

use anyhow::{Context, bail};
use minefinder_board::{Cell, Position, Rules, printable};
use minefinder_efficient::{Planner, spell};
use minefinder_solver::Strength;
use serde::de::{Error, IgnoredAny};
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

/// Room for the largest board, even with every character escaped.
const LONGEST_LINE: usize = 1 << 20;
/// A caller may never read standard error, so no more is written there than its pipe holds.
const MOST_WARNINGS_SHOWN: usize = 8;
/// The keys of [`Request`] and [`Envelope`].
const KEYS: &[&str] = &["rows", "mines", "rules", "odds", "style", "id"];

/// Answer positions with moves, a line of JSON each, for programs in any language
///
/// A request holds "rows" of position text, and may hold the "mines" total and the "rules" (classic or modern).
/// The reply holds the cells to "open" as [x, y], whether that is a "guess", and its "risk". With "odds": true it adds
/// each cell's "probability" of a mine. An "id" comes back as it was sent, and any other key earns a "warning". A bad
/// line gets {"error": "..."} and the engine goes on. Any position may follow any other.
///
/// With "style": "efficient" it saves clicks. In place of "open" the reply holds "clicks" to make in order, such as
/// ["flag", x, y], ["chord", x, y] and ["open", x, y]; send the flags back as F.
#[derive(clap::Args)]
#[command(after_help = r#"Example:
  echo '{"mines": 3, "rows": ["HHHHHH", "121111"]}' | minefinder engine"#)]
pub struct Args {
    /// How hard to think about a guess: fast, strong or max
    #[arg(long, default_value_t)]
    strength: Strength,
}

/// The part of a request that is answered even if the rest is bad.
#[derive(Default, Deserialize)]
struct Envelope<'a> {
    #[serde(borrow, default, deserialize_with = "even_if_null")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

fn even_if_null<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<&'de RawValue>, D::Error> {
    Deserialize::deserialize(deserializer).map(Some)
}

#[derive(Deserialize)]
struct Request {
    rows: Vec<String>,
    mines: Option<Whole<usize>>,
    rules: Option<String>,
    odds: Option<bool>,
    style: Option<String>,
}

/// A count or a coordinate. Many languages write 3 as 3.0.
pub struct Whole<T>(pub T);

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Whole<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let number = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0);
        let number = number.ok_or_else(|| D::Error::custom(format!("{value} is not a whole number from 0 up")))?;
        T::try_from(number as u64).map(Self).map_err(|_| D::Error::custom(format!("{value} is too large")))
    }
}

#[derive(Serialize)]
struct Reply<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a RawValue>,
    #[serde(flatten)]
    answer: Answer,
    #[serde(skip_serializing_if = "Option::is_none")]
    warning: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Move {
        #[serde(flatten)]
        play: Play,
        guess: bool,
        risk: f64,
        #[serde(flatten)]
        odds: Option<Odds>,
    },
    Error {
        error: String,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Play {
    Open(Vec<Cell>),
    Clicks(Vec<(&'static str, u16, u16)>),
}

#[derive(Serialize)]
struct Odds {
    probability: Vec<Vec<Option<f64>>>,
    exact: bool,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    match serve(&mut Planner::new(args.strength), io::stdin().lock(), io::stdout().lock()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome.context("the engine's input or output failed"),
    }
}

/// Answers every line of `input`.
pub fn serve(planner: &mut Planner, mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let (mut line, mut shown) = (Vec::new(), BTreeSet::new());
    while input.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        let too_long = line.len() > LONGEST_LINE && !line.ends_with(b"\n");
        let reply = if too_long {
            let error = format!("a line is at most {LONGEST_LINE} bytes");
            Reply { id: None, answer: Answer::Error { error }, warning: None }
        } else {
            reply(planner, line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line).trim_ascii())
        };
        if let Some(warning) = &reply.warning
            && shown.len() < MOST_WARNINGS_SHOWN
            && shown.insert(warning.clone())
        {
            let _ = writeln!(io::stderr(), "minefinder: warning: {}", printable(warning));
        }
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

fn reply<'a>(planner: &mut Planner, line: &'a [u8]) -> Reply<'a> {
    let Envelope { id, others } = serde_json::from_slice(line).unwrap_or_default();
    let unknown = others.keys().filter(|key| !KEYS.contains(&key.as_str())).take(4);
    let unknown: Vec<String> = unknown.map(|key| format!("{:?}", key.chars().take(30).collect::<String>())).collect();
    let warning = || format!("ignored {}: the keys are {}", unknown.join(", "), KEYS.join(", "));
    Reply {
        id,
        answer: answer(planner, line).unwrap_or_else(|error| Answer::Error { error: format!("{error:#}") }),
        warning: (!unknown.is_empty()).then(warning),
    }
}

fn answer(planner: &mut Planner, line: &[u8]) -> anyhow::Result<Answer> {
    if !line.starts_with(b"{") {
        bail!(r#"a request is a JSON object on one line, in UTF-8, such as {{"mines": 1, "rows": ["1H", "HH"]}}"#);
    }
    let request: Request = serde_json::from_slice(line).context("bad request")?;
    let rules = request.rules.map_or(Ok(Rules::Classic), |rules| rules.parse())?;
    let position = Position::from_rows(&request.rows, request.mines.map(|mines| mines.0)).context("bad rows")?;
    let (play, guess, risk) = match request.style.map(|style| style.trim().to_lowercase()).as_deref() {
        None | Some("plain") => {
            let decision = planner.solver().decide(&position, rules)?;
            (Play::Open(decision.open), decision.guess, decision.risk)
        }
        Some("efficient") => {
            let plan = planner.plan(&position, rules)?;
            (Play::Clicks(plan.clicks.into_iter().map(spell).collect()), plan.guess, plan.risk)
        }
        Some(style) => bail!("{:?} is not a style: use plain or efficient", style.chars().take(30).collect::<String>()),
    };
    let odds = (request.odds == Some(true)).then(|| planner.solver().probabilities(&position)).transpose()?;
    let odds = odds.map(|odds| Odds { probability: odds.rows(), exact: odds.is_exact() });
    Ok(Answer::Move { play, guess, risk, odds })
}
