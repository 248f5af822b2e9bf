use std::fmt;
use std::str::FromStr;

/// How hard the solver thinks about a guess. Certain moves and probabilities are the same at every strength.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Strength {
    /// The most games a second.
    Fast,
    /// Nearly as strong as `Max`, and several times faster.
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
