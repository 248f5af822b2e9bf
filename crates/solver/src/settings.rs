use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use crate::guess::net::Model;

/// How hard the solver thinks about a guess. Certain moves and probabilities are the same at every strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strength {
    /// The most games a second.
    Fast,
    /// Nearly as strong as `Max`, and many times faster.
    #[default]
    Strong,
    /// The most wins.
    Max,
}

/// Text that names no strength or setting.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SettingError(String);

impl Strength {
    /// Every strength, weakest first.
    pub const ALL: [Self; 3] = [Self::Fast, Self::Strong, Self::Max];
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Fast => "fast",
            Self::Strong => "strong",
            Self::Max => "max",
        })
    }
}

impl FromStr for Strength {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        Self::ALL
            .into_iter()
            .find(|strength| strength.to_string().eq_ignore_ascii_case(text.trim()))
            .ok_or_else(|| SettingError(format!("{text:?} is not a strength: use fast, strong or max")))
    }
}

/// How a guess that is not solved exactly is valued.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// By its safety alone.
    Safety,
    /// By the chance of surviving it and the next move.
    Blend,
    /// By the model.
    Learned,
}

/// The techniques behind a [`Strength`], to be switched and measured one by one.
///
/// As text: a strength, then any of `,name=value`, such as `strong,book=off,endgame=0`.
#[derive(Clone, Debug)]
pub struct Settings {
    /// Whether to use the opening book.
    pub book: bool,
    /// Whether to make unavoidable guesses at once.
    pub coins: bool,
    /// The most layouts that the endgame search takes on. From 1,000 up, small boards are searched whole too.
    pub endgame: usize,
    /// The most layouts that a search of only the likely moves takes on.
    pub skim: usize,
    /// How many guesses that search tries at each turn.
    pub tries: usize,
    /// The most steps that one endgame search may take.
    pub work: usize,
    /// How other guesses are valued.
    pub value: Value,
    /// A cell gets a glance if its safety is within this share of the best.
    pub margin: f32,
    /// A cell is probed if its score at a glance is within this share of the best.
    pub window: f32,
    /// The most cells probed.
    pub breadth: usize,
    /// The most later positions that the search of one guess looks at.
    pub steps: usize,
    /// Whether to use the processor's wide vector instructions. They change no move.
    pub vectors: bool,
    /// The weights for [`Value::Learned`].
    pub model: Arc<Model>,
}

impl From<Strength> for Settings {
    fn from(strength: Strength) -> Self {
        let strong = Self {
            book: true,
            coins: true,
            endgame: 600,
            skim: 3000,
            tries: 3,
            work: 500_000,
            value: Value::Learned,
            margin: 0.12,
            window: 0.1,
            breadth: 12,
            steps: 0,
            vectors: true,
            model: Model::shipped(),
        };
        match strength {
            Strength::Fast => {
                Self { endgame: 150, skim: 0, work: 30_000, margin: 0.09, window: 0.012, breadth: 3, ..strong }
            }
            Strength::Strong => strong,
            Strength::Max => Self {
                endgame: 3000,
                skim: 10_000,
                work: 10_000_000,
                margin: 0.14,
                window: 0.15,
                breadth: 20,
                steps: 150,
                ..strong
            },
        }
    }
}

impl Default for Settings {
    fn default() -> Self {
        Strength::default().into()
    }
}

impl FromStr for Settings {
    type Err = SettingError;

    fn from_str(text: &str) -> Result<Self, SettingError> {
        let mut items = text.split(',');
        let mut settings = Self::from(items.next().unwrap_or_default().parse::<Strength>()?);
        for item in items {
            settings.change(item).ok_or_else(|| {
                SettingError(format!(
                    "{item:?} is not a setting: use book, coins or vectors=on|off, value=safety|blend|learned, \
                     endgame or skim=0..1000000, steps=0..100000, work=0..1000000000, tries or breadth=0..1000, \
                     or margin or window=0..1"
                ))
            })?;
        }
        Ok(settings)
    }
}

impl Settings {
    /// Whether the two are equal, and share their model.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let values = |settings: &Self| {
            let Self {
                book,
                coins,
                endgame,
                skim,
                tries,
                work,
                value,
                margin,
                window,
                breadth,
                steps,
                vectors,
                ref model,
            } = *settings;
            (
                [book, coins, vectors],
                [endgame, skim, tries, work, breadth, steps],
                [margin, window],
                value,
                Arc::as_ptr(model),
            )
        };
        values(self) == values(other)
    }

    fn change(&mut self, item: &str) -> Option<()> {
        let (name, value) = item.trim().split_once('=')?;
        let switch = || ["off", "on"].iter().position(|&word| word == value).map(|on| on == 1);
        let number = |most: usize| value.parse().ok().filter(|&number| number <= most);
        let share = || value.parse().ok().filter(|share| (0.0..=1.0).contains(share));
        match (name, value) {
            ("book", _) => self.book = switch()?,
            ("coins", _) => self.coins = switch()?,
            ("endgame", _) => self.endgame = number(1_000_000)?,
            ("skim", _) => self.skim = number(1_000_000)?,
            ("tries", _) => self.tries = number(1000)?,
            ("work", _) => self.work = number(1_000_000_000)?,
            ("value", "safety") => self.value = Value::Safety,
            ("value", "blend") => self.value = Value::Blend,
            ("value", "learned") => self.value = Value::Learned,
            ("margin", _) => self.margin = share()?,
            ("window", _) => self.window = share()?,
            ("breadth", _) => self.breadth = number(1000)?,
            ("steps", _) => self.steps = number(100_000)?,
            ("vectors", _) => self.vectors = switch()?,
            _ => return None,
        }
        Some(())
    }
}
