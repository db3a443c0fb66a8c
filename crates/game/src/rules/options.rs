//! The options that are set before a game, described as data so that addresses and forms need no special cases.

use super::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OptionKind {
    Clock,
    Timed,
    Count,
    /// Minutes for each of two people, for the whole round.
    Time,
}

impl OptionKind {
    pub const ALL: [Self; 4] = [Self::Clock, Self::Timed, Self::Count, Self::Time];

    /// Its name in an address.
    pub fn key(self) -> &'static str {
        match self {
            Self::Clock => "clock",
            Self::Timed => "timed",
            Self::Count => "count",
            Self::Time => "time",
        }
    }

    /// Its values as written in an address, the default first.
    pub fn values(self) -> &'static [&'static str] {
        match self {
            Self::Clock => &["10", "20", "30", "100", "off"],
            Self::Timed => &["third", "every"],
            Self::Count => &["overlap", "once"],
            Self::Time => &["off", "1", "3", "5", "10"],
        }
    }

    /// Which of its values is written like this.
    pub fn choice_named(self, value: &str) -> Option<usize> {
        self.values().iter().position(|&known| known == value)
    }
}

/// Which turns the clock runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timed {
    Third,
    Every,
}

/// Whether a mark may count in several lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    Overlap,
    Once,
}

/// A value for every option. A game ignores those that it does not offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options([u8; OptionKind::ALL.len()]);

impl Options {
    /// Which of the option's values is chosen.
    pub fn choice(self, kind: OptionKind) -> usize {
        self.0[kind as usize].into()
    }

    pub fn with(mut self, kind: OptionKind, choice: usize) -> Self {
        debug_assert!(choice < kind.values().len());
        self.0[kind as usize] = choice as u8;
        self
    }

    /// The chosen value as written in an address.
    pub fn value(self, kind: OptionKind) -> &'static str {
        kind.values()[self.choice(kind)]
    }

    /// The same with no clock of either kind. A turn's clock is off at its last value.
    pub fn untimed(self) -> Self {
        self.without_time().with(OptionKind::Clock, OptionKind::Clock.values().len() - 1)
    }

    /// The same, but not as a timed round.
    pub fn without_time(self) -> Self {
        self.with(OptionKind::Time, 0)
    }

    /// The same without those that a game does not offer.
    pub fn offered_by(self, game: Game) -> Self {
        game.about().options.iter().fold(Self::default(), |kept, &kind| kept.with(kind, self.choice(kind)))
    }

    /// What each player has for a timed round.
    pub fn minutes(self) -> Option<u32> {
        self.value(OptionKind::Time).parse().ok()
    }

    /// The same with every turn timed, which allows each time-out that any other options do.
    pub fn always_timed(self) -> Self {
        self.with(OptionKind::Timed, Timed::Every as usize)
    }

    pub fn clock_seconds(self) -> Option<u32> {
        self.value(OptionKind::Clock).parse().ok()
    }

    pub fn timed(self) -> Timed {
        [Timed::Third, Timed::Every][self.choice(OptionKind::Timed)]
    }

    pub fn count(self) -> Count {
        [Count::Overlap, Count::Once][self.choice(OptionKind::Count)]
    }
}
