//! A review as JSON.

use serde_json::{Value, json};

use crate::{Click, Costs, Grade, Review, words};

impl Review {
    /// The figures, the guesses, the patterns and the moments: what `review --json` prints.
    pub fn to_json(&self) -> Value {
        let numbered = |index: usize| {
            let mut click = self.clicks[index].to_json();
            click["click"] = (index + 1).into();
            click
        };
        let guess = |(index, click): (usize, &Click)| {
            let (guess, mut entry) = (click.grade.guess()?, numbered(index));
            entry["cell"] = json!(guess.cell);
            Some(entry)
        };
        let mut report = json!(self.figures);
        report["board"] = json!(self.level());
        report["result"] = self.outcome.to_string().into();
        report["player"] = self.player.as_str().into();
        report["program"] = self.program.as_str().into();
        report["wasted"] = self.count("wasted").into();
        report["ungraded"] = self.count("ungraded").into();
        report["guesses"] = self.clicks.iter().enumerate().filter_map(guess).collect();
        report["patterns"] = self.costs.to_json();
        report["moments"] = self.moments.iter().copied().map(numbered).collect();
        report
    }
}

impl Click {
    /// The click and its grade.
    pub fn to_json(&self) -> Value {
        let mut click = json!({
            "seconds": f64::from(self.millis) / 1000.0,
            "button": self.button,
            "cell": self.cell(),
            "grade": self.grade.name(),
            "pattern": self.grade.reason().map(|reason| &reason.pattern),
            "fatal": self.fatal,
            "verdict": words::verdict(self),
        });
        if let Some(guess) = self.grade.guess() {
            click["risk"] = guess.risk.into();
            click["exact"] = guess.exact.into();
            click["needless"] = matches!(self.grade, Grade::Needless { .. }).into();
        }
        match self.grade {
            Grade::Forced { best, best_risk, .. } => {
                (click["best"], click["best_risk"]) = (json!(best), best_risk.into())
            }
            Grade::Needless { safe, unavoidable, .. } => {
                (click["safe"], click["unavoidable"]) = (json!(safe), unavoidable.into());
            }
            _ => {}
        }
        click
    }
}

impl Costs {
    /// A list of the patterns, the costliest first.
    pub fn to_json(&self) -> Value {
        let entry = |(name, cost)| {
            let mut entry = json!(cost);
            entry["pattern"] = json!(name);
            entry
        };
        self.ranked().into_iter().map(entry).collect()
    }
}
