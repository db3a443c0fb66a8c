//! The fixed words of the protocol. A word never changes its meaning once released.

use crate::referee::{Concession, Offer, Player};
use crate::rules::Mark;

/// A value that is written as one of a few words.
pub trait Word: Copy + PartialEq + 'static {
    const WORDS: &'static [(Self, &'static str)];

    fn word(self) -> &'static str {
        Self::WORDS.iter().find(|known| known.0 == self).map_or("", |known| known.1)
    }

    fn from_word(word: &str) -> Option<Self> {
        Self::WORDS.iter().find(|known| known.1 == word).map(|known| known.0)
    }
}

/// Declares an enum with each variant's word beside it, so that none can be left without one.
macro_rules! worded {
    ($(#[$about:meta])* $name:ident { $($(#[$note:meta])* $variant:ident = $word:literal,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum $name {
            $($(#[$note])* $variant,)*
        }

        impl Word for $name {
            const WORDS: &'static [(Self, &'static str)] = &[$((Self::$variant, $word),)*];
        }
    };
}

worded! {
    /// All that players can say. Each reads it in their own language.
    Phrase {
        Hello = "hello",
        GoodLuck = "good-luck",
        NiceMove = "nice-move",
        Oops = "oops",
        GoodGame = "good-game",
        Bye = "bye",
    }
}

worded! {
    /// Why the server said no.
    Refusal {
        /// The page and the server differ in their protocol, or in the games that they know.
        Outdated = "outdated",
        UnknownRoom = "unknown-room",
        ExpiredRoom = "expired-room",
        /// The room has all the watchers that it may.
        FullRoom = "full-room",
        TooManyRooms = "too-many-rooms",
        TooManyCodes = "too-many-codes",
        TooManyConnections = "too-many-connections",
        /// The server has all the rooms or connections that it may.
        ServerFull = "server-full",
        /// The database did not answer.
        Unavailable = "unavailable",
        TooLarge = "too-large",
        TooFast = "too-fast",
        Unreadable = "unreadable",
        /// The database refused the change, so it did not happen.
        NotSaved = "not-saved",
        SeatTaken = "seat-taken",
        NameTooLong = "name-too-long",
        NoSeat = "no-seat",
        NotYourTurn = "not-your-turn",
        IllegalMove = "illegal-move",
        /// The request does not fit the round as it stands.
        NotNow = "not-now",
    }
}

impl Refusal {
    /// Whether connecting again straight away would only get the same answer.
    pub fn is_final(self) -> bool {
        use Refusal::{ExpiredRoom, FullRoom, Outdated, TooManyCodes, TooManyRooms, UnknownRoom};
        matches!(self, Outdated | UnknownRoom | ExpiredRoom | FullRoom | TooManyRooms | TooManyCodes)
    }

    /// Whether the socket closes after it, and a new one may do better.
    pub fn is_of_connection(self) -> bool {
        use Refusal::{ServerFull, TooFast, TooLarge, TooManyConnections, Unavailable, Unreadable};
        matches!(self, ServerFull | TooManyConnections | Unavailable | TooLarge | TooFast | Unreadable)
    }
}

impl Word for Mark {
    const WORDS: &'static [(Self, &'static str)] = &[(Self::X, "x"), (Self::O, "o")];
}

impl Word for Player {
    const WORDS: &'static [(Self, &'static str)] = &[(Self::One, "1"), (Self::Two, "2")];
}

impl Word for Offer {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::TakeBack, "take-back"),
        (Self::Draw, "draw"),
        (Self::Restart, "restart"),
        (Self::NextRound, "next-round"),
    ];
}

impl Word for Concession {
    const WORDS: &'static [(Self, &'static str)] = &[(Self::Resigned, "resigned"), (Self::Left, "left")];
}
