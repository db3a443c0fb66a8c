//! The countdown for one turn.

/// Milliseconds on a clock that never jumps.
pub type Millis = u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clock {
    #[default]
    Off,
    Paused {
        left: Millis,
    },
    Running {
        deadline: Millis,
    },
}

impl Clock {
    pub fn left(self, now: Millis) -> Option<Millis> {
        match self {
            Self::Off => None,
            Self::Paused { left } => Some(left),
            Self::Running { deadline } => Some(deadline.saturating_sub(now)),
        }
    }

    /// Rounded up, so that it reads 0 only when time is up.
    pub fn seconds(self, now: Millis) -> Option<u32> {
        self.left(now).map(|left| left.div_ceil(1000) as u32)
    }

    pub fn is_running(self) -> bool {
        matches!(self, Self::Running { .. })
    }

    /// The same time left, running or not.
    pub fn set_running(self, running: bool, now: Millis) -> Self {
        match self.left(now) {
            None => Self::Off,
            Some(left) if running => Self::Running { deadline: now + left },
            Some(left) => Self::Paused { left },
        }
    }

    /// How long until the seconds shown next change.
    pub fn next_tick(self, now: Millis) -> Option<Millis> {
        let left = self.left(now).filter(|_| self.is_running())?;
        Some(left - left.saturating_sub(1) / 1000 * 1000)
    }
}
