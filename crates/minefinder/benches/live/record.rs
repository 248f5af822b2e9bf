//! What one run of the bot came to.

use std::io::{BufRead, BufReader};
use std::{fs, thread};

use serde_json::Value;

use crate::stage::Running;

pub struct Record {
    pub games: Vec<Value>,
    /// The bot's resident memory in MB after each game, and its peak.
    memory: Vec<(f64, f64)>,
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).copied().unwrap_or(f64::NAN)
}

fn memory_of(process: u32) -> Option<(f64, f64)> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let megabytes = |name| Some(status.split_once(name)?.1.split_whitespace().next()?.parse::<f64>().ok()? / 1024.0);
    Some((megabytes("VmRSS:")?, megabytes("VmHWM:")?))
}

impl Record {
    /// Follows `bot` to its end, passing on its messages.
    pub fn of(mut bot: Running) -> Self {
        let errors = BufReader::new(bot.0.stderr.take().unwrap()).lines().map_while(Result::ok);
        let relay = thread::spawn(|| errors.for_each(|line| eprintln!("  {line}")));
        let mut record = Self { games: Vec::new(), memory: Vec::new() };
        for line in BufReader::new(bot.0.stdout.take().unwrap()).lines() {
            record.games.push(serde_json::from_str(&line.unwrap()).unwrap());
            record.memory.extend(memory_of(bot.0.id()));
        }
        relay.join().unwrap();
        record
    }

    pub fn count(&self, field: &str, value: &str) -> usize {
        self.games.iter().filter(|game| game[field] == value).count()
    }

    pub fn of_wins(&self, field: &str) -> Vec<f64> {
        self.games.iter().filter(|game| game["result"] == "won").filter_map(|game| game[field].as_f64()).collect()
    }

    /// The cells for: games, won, lost on a certain move, abandoned.
    pub fn outcomes(&self) -> String {
        let (won, abandoned) = (self.count("result", "won"), self.count("result", "abandoned"));
        format!("{} | {won} | {} | {abandoned}", self.games.len(), self.count("lost_on", "certain"))
    }

    /// Memory after a tenth of the games, at the end, and at its peak.
    pub fn memory(&self) -> String {
        match (self.memory.get(self.memory.len() / 10), self.memory.last()) {
            (Some((early, _)), Some((late, peak))) => format!("{early:.1}, {late:.1}, {peak:.1}"),
            _ => "-".into(),
        }
    }
}
