//! Which first-time tips have been shown.

use noughts_game::fields::{FieldWriter, Fields};

use super::preferences::Preference;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tip {
    /// The clock has started, from this many seconds.
    Clock(u32),
    Leaving,
    Scored,
    /// The last move has sent the player to this board.
    Sent(u8),
    FreeMove,
    /// How to see a move on small squares before making it.
    Aiming,
    /// How to keep progress safe in Safari.
    HomeScreen,
    /// That a hint in an unsolved game is not proved.
    Estimate,
}

impl Tip {
    fn id(self) -> &'static str {
        match self {
            Self::Clock(_) => "clock",
            Self::Leaving => "leaving",
            Self::Scored => "scored",
            Self::Sent(_) => "sent",
            Self::FreeMove => "free-move",
            Self::Aiming => "aiming",
            Self::HomeScreen => "home-screen",
            Self::Estimate => "estimate",
        }
    }
}

/// The ids of the tips shown, joined by commas.
#[derive(Default)]
pub struct Tips(String);

impl Tips {
    pub fn has_shown(&self, tip: Tip) -> bool {
        self.0.split(',').any(|id| id == tip.id())
    }

    pub fn note(&mut self, tip: Tip) {
        let separator = if self.0.is_empty() { "" } else { "," };
        self.0.extend([separator, tip.id()]);
    }
}

impl Preference for Tips {
    const NAME: &str = "tips";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(fields.get("shown")?.to_owned()))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("shown", &self.0).finish()
    }
}
