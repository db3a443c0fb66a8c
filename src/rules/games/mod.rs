//! The games, one file each.

use super::Rules;

/// Declares each game's module and lists it, so that a new game takes one line here.
macro_rules! register {
    ($($(#[$condition:meta])* $file:ident::$game:ident,)*) => {
        $($(#[$condition])* pub(crate) mod $file;)*
        pub(super) static REGISTRY: &[&dyn Rules] = &[$($(#[$condition])* &$file::$game),*];
    };
}

register! {
    classic::Classic,
    advanced::Advanced,
    four_in_a_row::FourInARow,
    pyramid::Pyramid,
    five_by_five::FiveByFive,
    #[cfg(feature = "test-game")] four_by_four::FourByFour,
}
