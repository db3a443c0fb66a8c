//! What has been proved about a score, and what proving it may cost.

use std::ops::Neg;

/// The mover's score lies between these, inclusive. Its sign is the result with best play, and higher is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    const FAR: i32 = 1 << 20;

    pub fn exact(score: i32) -> Self {
        Self { low: score, high: score }
    }

    /// Any win, a draw or any loss.
    pub fn of_sign(sign: i32) -> Self {
        match sign {
            0 => Self::exact(0),
            1.. => Self { low: 1, high: Self::FAR },
            _ => Self { low: -Self::FAR, high: -1 },
        }
    }

    pub fn score(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    /// 1, 0 or -1 once the result is known to be a win, a draw or a loss.
    pub fn sign(self) -> Option<i32> {
        (self.low.signum() == self.high.signum()).then_some(self.low.signum())
    }

    /// What both say together.
    pub fn intersect(self, other: Self) -> Self {
        Self { low: self.low.max(other.low), high: self.high.min(other.high) }
    }

    /// The bound that already tells whether the score is above `alpha`.
    pub fn deciding_bound(self, alpha: i32) -> Option<i32> {
        if self.low > alpha { Some(self.low) } else { (self.high <= alpha).then_some(self.high) }
    }

    /// Tightened by what a probe at `alpha` returned.
    pub fn with_probe(self, result: i32, alpha: i32) -> Self {
        if result > alpha { Self { low: result, ..self } } else { Self { high: result, ..self } }
    }
}

/// The same knowledge from the opponent's side.
impl Neg for Bounds {
    type Output = Self;
    fn neg(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }
}

/// A running count of nodes searched, and the count at which to give up.
/// Budgets are in nodes rather than seconds, so that results are the same on every device.
pub struct Effort {
    pub nodes: u64,
    pub limit: u64,
}

impl Effort {
    pub fn is_spent(&self) -> bool {
        self.nodes > self.limit
    }
}
