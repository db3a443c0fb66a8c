//! A player's rating in one stream, on Elo's scale. It is never stored, but worked out from their first tries.

/// Low enough that a first puzzle takes one move.
const START: f64 = 570.0;
const LOWEST: f64 = 100.0;
/// The most that one puzzle moves a rating is this, divided by `SETTLING` more than the number tried.
const REACH: f64 = 1800.0;
const SETTLING: f64 = 6.0;
const LEAST_STEP: f64 = 32.0;

/// The share of its puzzles that a stream means a player to solve.
const AIMED_AT: f64 = 0.7;
/// A puzzle this far below a player's rating gives that chance.
const MARGIN: f64 = 147.0;
/// How much harder the next puzzle is for each that was solved beyond that share, lately.
const STEERING: f64 = 230.0;
/// How much of that surplus is still counted a puzzle later.
const MEMORY: f64 = 0.95;

/// A first try at a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Score {
    pub difficulty: i32,
    /// With no wrong move and no help.
    pub is_solved: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    value: f64,
    tried: u32,
    surplus: f64,
}

/// How often a player of that rating solves a puzzle of that difficulty.
pub fn chance(rating: f64, difficulty: f64) -> f64 {
    1.0 / (1.0 + ((difficulty - rating) * std::f64::consts::LN_10 / 400.0).exp())
}

impl Rating {
    /// The oldest score comes first.
    pub fn of(scores: impl IntoIterator<Item = Score>) -> Self {
        scores.into_iter().fold(Self { value: START, tried: 0, surplus: 0.0 }, Self::after)
    }

    #[must_use]
    pub fn after(self, score: Score) -> Self {
        let result = f64::from(u8::from(score.is_solved));
        let step = (REACH / (SETTLING + f64::from(self.tried))).max(LEAST_STEP);
        Self {
            value: (self.value + step * (result - chance(self.value, score.difficulty.into()))).max(LOWEST),
            tried: self.tried + 1,
            surplus: MEMORY * self.surplus + result - AIMED_AT,
        }
    }

    pub fn value(self) -> i32 {
        self.value as i32
    }

    /// The difficulty of the next puzzle. Nobody fails puzzles just as the scale says, so a run of either kind steers it.
    pub fn wanted(self) -> i32 {
        (self.value - MARGIN + STEERING * self.surplus) as i32
    }
}
