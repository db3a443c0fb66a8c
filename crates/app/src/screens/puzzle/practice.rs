//! The kinds of puzzle that there are to practise on.

use noughts_game::address::{Address, Drill};
use noughts_game::calendar::{self, FIRST_FOR_POINTS, FIRST_PRACTICE, FIRST_ULTIMATE};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Practice {
    /// A win in two or three.
    Easy,
    /// In four.
    Medium,
    /// In five or six.
    Hard,
    FiveByFive,
    Ultimate,
}

impl Practice {
    pub fn of(number: u32) -> Self {
        match calendar::theme(number).1 {
            _ if number >= FIRST_ULTIMATE => Self::Ultimate,
            _ if number >= FIRST_FOR_POINTS => Self::FiveByFive,
            ..=3 => Self::Easy,
            4 => Self::Medium,
            5.. => Self::Hard,
        }
    }

    /// The address of the first puzzle of this kind from the one that addresses number `from`.
    pub fn address(self, from: u32) -> Address {
        let is_of_this_kind = |number: &u32| Self::of(FIRST_PRACTICE + number % FIRST_PRACTICE) == self;
        match self {
            Self::FiveByFive => Address::Drill(Drill::FiveByFive(from)),
            Self::Ultimate => Address::Drill(Drill::Ultimate(from)),
            Self::Easy | Self::Medium | Self::Hard => Address::Puzzle((from..).find(is_of_this_kind)),
        }
    }
}
