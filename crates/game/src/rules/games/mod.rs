//! The games, one file each.

use super::{Options, Rules};

/// Declares each game's module and gives its state a place in [`State`], so that a new game takes one line here.
macro_rules! register {
    ($($(#[$condition:meta])* $file:ident::$game:ident,)*) => {
        $($(#[$condition])* mod $file;)*

        /// The state of any game. An enum and not a box, so that a position can be copied.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(super) enum State {
            $($(#[$condition])* $game($file::$game),)*
        }

        /// How to start each game.
        pub(super) static GAMES: &[fn(Options) -> State] =
            &[$($(#[$condition])* |options| State::$game($file::$game::new(options)),)*];

        impl State {
            pub fn rules(&self) -> &dyn Rules {
                match self {
                    $($(#[$condition])* Self::$game(game) => game,)*
                }
            }

            pub fn rules_mut(&mut self) -> &mut dyn Rules {
                match self {
                    $($(#[$condition])* Self::$game(game) => game,)*
                }
            }
        }
    };
}

register! {
    classic::Classic,
    advanced::Advanced,
    four_in_a_row::FourInARow,
    pyramid::Pyramid,
    five_by_five::FiveByFive,
    ultimate::Ultimate,
    misere::Misere,
    #[cfg(feature = "test-game")] four_by_four::FourByFour,
    #[cfg(feature = "test-game")] six_by_six::SixBySix,
}
