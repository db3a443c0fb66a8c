//! The fixed words of the protocol. A word never changes its meaning once released.

use crate::referee::{Concession, Player};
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
        /// The request is a repeat, or the room has moved on since it was made.
        Late = "late",
        /// A link to a seat has been used, replaced, or is too old.
        UsedLink = "used-link",
        TooManyDevices = "too-many-devices",
        /// The seat has all the sockets that it may, and this was the oldest.
        Displaced = "displaced",
        /// The room's maker has ended the invitation.
        Cancelled = "cancelled",
        TurnedAway = "turned-away",
        /// The friend has removed this player.
        Removed = "removed",
        /// This player has removed the friend.
        Parted = "parted",
    }
}

worded! {
    /// Whom a room waits for.
    Waits {
        You = "you",
        Friend = "friend",
        Joiner = "joiner",
        Nobody = "nobody",
    }
}

impl Refusal {
    /// The reason that it is a case of. Every client knows these, and so what follows from them.
    pub fn general(self) -> Self {
        match self {
            Self::Late => Self::NotNow,
            Self::UsedLink | Self::TooManyDevices => Self::SeatTaken,
            Self::Displaced => Self::FullRoom,
            Self::Cancelled | Self::TurnedAway | Self::Removed | Self::Parted => Self::ExpiredRoom,
            general => general,
        }
    }

    /// Whether connecting again straight away would only get the same answer.
    pub fn is_final(self) -> bool {
        use Refusal::{ExpiredRoom, FullRoom, Outdated, TooManyCodes, TooManyRooms, UnknownRoom};
        matches!(
            self.general(),
            Outdated | UnknownRoom | ExpiredRoom | FullRoom | TooManyRooms | TooManyCodes
        )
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

impl Word for Concession {
    const WORDS: &'static [(Self, &'static str)] =
        &[(Self::Resigned, "resigned"), (Self::Left, "left"), (Self::OutOfTime, "time")];
}
