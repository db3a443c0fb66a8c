//! How a player stands: proved, or only estimated.

use serde::{Deserialize, Serialize};

/// Where best play leads, for one player. A count is of the moves of whoever moves last, and is absent if not proved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Forecast {
    Win(Option<u32>),
    Draw,
    Loss(Option<u32>),
    /// The final lead, in a game that points decide.
    Lead(i32),
}

/// How a player stands, and how sure that is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assessment {
    Proved(Forecast),
    /// A guess, from -100 for a sure loss to 100 for a sure win.
    Estimated(i32),
}

impl Forecast {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub fn sign(self) -> i32 {
        match self {
            Self::Win(_) => 1,
            Self::Draw => 0,
            Self::Loss(_) => -1,
            Self::Lead(lead) => lead.signum(),
        }
    }

    /// The same, for the other player.
    pub fn reversed(self) -> Self {
        match self {
            Self::Win(moves) => Self::Loss(moves),
            Self::Draw => Self::Draw,
            Self::Loss(moves) => Self::Win(moves),
            Self::Lead(lead) => Self::Lead(-lead),
        }
    }
}

impl Assessment {
    /// 1 if it favours the player, 0 if it is level and -1 if it does not.
    pub fn sign(self) -> i32 {
        match self {
            Self::Proved(forecast) => forecast.sign(),
            Self::Estimated(lean) => lean.signum(),
        }
    }

    /// The same, for the other player.
    pub fn reversed(self) -> Self {
        match self {
            Self::Proved(forecast) => Self::Proved(forecast.reversed()),
            Self::Estimated(lean) => Self::Estimated(-lean),
        }
    }
}
