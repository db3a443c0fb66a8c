//! What can be wrong with an address, in words.

use noughts_game::address::BadAddress;
use noughts_game::calendar::date_text;
use noughts_game::lessons::LessonId;
use noughts_game::record::BadMoves;

use super::board::illegal;
use super::game_name;
use crate::say;

pub fn bad_address(why: &BadAddress) -> String {
    match why {
        BadAddress::UnknownGame(name) => say!("address.game", name = name),
        BadAddress::NotACode(code) => say!("address.code", code = code),
        BadAddress::NoSuchLesson(game, number) => {
            say!(
                "address.lesson",
                game = game_name(*game),
                number = number,
                last = LessonId::path(*game).len()
            )
        }
        BadAddress::UnknownPage(name) => say!("address.page", name = name),
        BadAddress::UnknownValue { key, value, allowed } => {
            say!("address.value", key = key, value = value, allowed = allowed.join(", "))
        }
        BadAddress::Moves(BadMoves::Unreadable(number, text)) => {
            say!("address.unreadable", number = number, text = text)
        }
        BadAddress::Moves(BadMoves::Illegal(number, why)) => {
            say!("address.illegal", number = number, why = illegal(*why))
        }
        BadAddress::Moves(_) => say!("address.too-many"),
        BadAddress::NotYet(day) => say!("address.not-yet", date = date_text(*day)),
        BadAddress::CutShort => say!("address.cut"),
        BadAddress::TooLong => say!("address.too-long"),
    }
}
