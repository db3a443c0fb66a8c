//! Who is who from round to round.

use std::fmt;

use crate::fields::{base32, hash};
use crate::rules::{Mark, Outcome};

/// One of the two at a board, whichever mark they hold this round. Against the computer, the person is `One`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Player {
    #[default]
    One,
    Two,
}

impl Player {
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub fn other(self) -> Self {
        Self::BOTH[1 - self as usize]
    }

    /// 1 or 2.
    pub fn number(self) -> u32 {
        self as u32 + 1
    }
}

/// Who holds X, and the score, which follows the people.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Series {
    pub x: Player,
    /// Player 1's wins, then Player 2's.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Series {
    pub fn player(self, mark: Mark) -> Player {
        if mark == Mark::X { self.x } else { self.x.other() }
    }

    pub fn mark(self, player: Player) -> Mark {
        if player == self.x { Mark::X } else { Mark::O }
    }

    pub fn has_score(self) -> bool {
        self.wins != [0; 2] || self.draws > 0
    }

    /// The score once a round has ended like this.
    pub fn after(mut self, outcome: Outcome) -> Self {
        let count = match outcome {
            Outcome::Won(mark) => &mut self.wins[self.player(mark) as usize],
            Outcome::Draw => &mut self.draws,
        };
        *count = count.saturating_add(1);
        self
    }

    /// As written in links and saves: the number of the player who holds X, each player's wins, and the draws.
    pub fn numbers(self) -> [u32; 4] {
        [self.x.number(), self.wins[0], self.wins[1], self.draws]
    }

    pub fn from_numbers([x, first, second, draws]: [u32; 4]) -> Option<Self> {
        let x = Player::BOTH.into_iter().find(|player| player.number() == x)?;
        Some(Self { x, wins: [first, second], draws })
    }
}

/// A round's identity, the same on every device that plays it: 40 bits, written as eight characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RoundId(u64);

impl RoundId {
    const LENGTH: usize = 8;

    pub fn from_bits(bits: u64) -> Self {
        Self(bits & ((1 << (5 * Self::LENGTH)) - 1))
    }

    /// The id that anyone gets from the same text.
    pub fn derived_from(text: &str) -> Self {
        Self::from_bits(u64::from(hash(text)) << 8 ^ u64::from(hash(&[text, "+"].concat())))
    }

    /// The id of the next round in a series. Those who give the same `salt` get the same id, and any others another.
    pub fn next(self, salt: u32) -> Self {
        let salted = self.0 ^ u64::from(salt).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        Self::from_bits(salted.wrapping_mul(0x5D_EECE_66D5).wrapping_add(0x9E_3779_B97F))
    }

    pub fn parse(text: &str) -> Option<Self> {
        base32::read(text).filter(|_| text.len() == Self::LENGTH).map(Self)
    }
}

impl fmt::Display for RoundId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&base32::write(self.0, Self::LENGTH))
    }
}
