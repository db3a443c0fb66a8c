//! The options that are set before a game, described as data so that addresses and forms need no special cases.

/// One option: its name in an address, its label on a form and its values, the default first.
pub(crate) struct OptionSpec {
    pub key: &'static str,
    pub label: &'static str,
    /// Each value as (text in an address, label on a form).
    pub values: &'static [(&'static str, &'static str)],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum OptionKind {
    Clock,
    Timed,
    Count,
}

impl OptionKind {
    pub const ALL: [Self; 3] = [Self::Clock, Self::Timed, Self::Count];

    pub fn spec(self) -> &'static OptionSpec {
        match self {
            Self::Clock => &OptionSpec {
                key: "clock",
                label: "Clock",
                values: &[("10", "10 s"), ("20", "20 s"), ("30", "30 s"), ("100", "100 s"), ("off", "Off")],
            },
            Self::Timed => &OptionSpec {
                key: "timed",
                label: "Clock runs on",
                values: &[("third", "Third mark"), ("every", "Third and later")],
            },
            Self::Count => &OptionSpec {
                key: "count",
                label: "A mark counts in",
                values: &[("overlap", "Many threes"), ("once", "One three only")],
            },
        }
    }
}

/// Which turns the clock runs on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timed {
    Third,
    Every,
}

/// Whether a mark may count in several lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count {
    Overlap,
    Once,
}

/// A value for every option. A game ignores those that it does not offer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options([u8; OptionKind::ALL.len()]);

impl Options {
    /// Which of the option's values is chosen.
    pub(crate) fn choice(self, kind: OptionKind) -> usize {
        self.0[kind as usize].into()
    }

    pub(crate) fn with(mut self, kind: OptionKind, choice: usize) -> Self {
        debug_assert!(choice < kind.spec().values.len());
        self.0[kind as usize] = choice as u8;
        self
    }

    /// The chosen value as written in an address.
    pub(crate) fn value(self, kind: OptionKind) -> &'static str {
        kind.spec().values[self.choice(kind)].0
    }

    /// The same with the clock off, which is its last value.
    pub(crate) fn untimed(self) -> Self {
        self.with(OptionKind::Clock, OptionKind::Clock.spec().values.len() - 1)
    }

    /// The same with every turn timed, which allows each time-out that any other options do.
    pub(crate) fn always_timed(self) -> Self {
        self.with(OptionKind::Timed, Timed::Every as usize)
    }

    pub(crate) fn clock_seconds(self) -> Option<u32> {
        self.value(OptionKind::Clock).parse().ok()
    }

    pub(crate) fn timed(self) -> Timed {
        [Timed::Third, Timed::Every][self.choice(OptionKind::Timed)]
    }

    pub(crate) fn count(self) -> Count {
        [Count::Overlap, Count::Once][self.choice(OptionKind::Count)]
    }
}
