//! Friends and their rooms, in words.

use noughts_game::live::{Refusal, Waits};
use noughts_game::referee::Offer;
use noughts_progress::Fate;

use super::live::{offered_game, subject};
use super::pace::settings;
use super::{game_name, name, parts};
use crate::round::Who;
use crate::saves::friends::{Friend, News, Parting};
use crate::say;

pub fn score([first, second]: [u32; 2]) -> String {
    format!("{first}–{second}")
}

/// Such as "Mia · 7–5".
pub fn label(friend: &Friend) -> String {
    if friend.room.has_free_seat() {
        return say!("invite.waiting");
    }
    parts(&[name(&friend.who()), score(friend.wins())])
}

/// How a room stands: a headline, and a line to go under it.
pub fn standing(friend: &Friend) -> (String, String) {
    let (room, who) = (&friend.room, friend.who());
    let game = game_name(room.referee.record().game());
    let with_score = |first: String| parts(&[first, score(friend.wins())]);
    let terms = room.referee.offer().map(|(maker, offer)| room.referee.terms(maker, offer));
    let is_asked = room.offer().is_some_and(|(maker, _)| maker != friend.you);
    match (friend.waits(), terms) {
        _ if friend.is_unsent => (label(friend), parts(&[game, say!("friends.unsent")])),
        (Waits::Joiner, _) => (label(friend), parts(&[game, room.code.to_string()])),
        (Waits::You, Some(terms))
            if is_asked && matches!(terms.offer, Offer::Game(..) | Offer::NextRound) =>
        {
            (offered_game(&who, terms.game), settings(terms.game, terms.options))
        }
        (Waits::You, _) if is_asked => (say!("push.asks", name = subject(&who)), with_score(game)),
        (Waits::You, _) => {
            let headline = match who {
                Who::Friend => say!("games.turn-here"),
                _ => say!("push.turn", name = name(&who)),
            };
            (
                headline,
                warning(friend)
                    .map_or_else(|| with_score(game.clone()), |warning| parts(&[game.clone(), warning])),
            )
        }
        _ if friend.news == Some(News::Claimable) => {
            (label(friend), parts(&[game, say!("friends.may-claim")]))
        }
        (Waits::Friend, Some(terms)) if room.referee.is_over() => {
            (label(friend), say!("friends.you-offer", game = game_name(terms.game)))
        }
        (Waits::Friend, _) => (label(friend), parts(&[game, say!("games.turn-of", name = subject(&who))])),
        (Waits::Nobody, _) => match friend.round().fate() {
            Some(fate) => (label(friend), parts(&[game, past_result(fate)])),
            None => (label(friend), say!("friends.idle")),
        },
    }
}

/// How a round with a friend went, looking back.
pub fn past_result(fate: Fate) -> String {
    match fate {
        Fate::Lost => say!("games.lost"),
        Fate::Drew => say!("games.drawn"),
        _ => say!("games.won"),
    }
}

/// Why the player's move should not wait.
fn warning(friend: &Friend) -> Option<String> {
    let is_overdue = friend.news == Some(News::Overdue);
    let running = friend.room.referee.clock().is_running().then(|| say!("friends.clock-runs"));
    running.or_else(|| is_overdue.then(|| say!("friends.overdue")))
}

pub fn parting(Parting { friend, why, .. }: &Parting) -> String {
    match why {
        Refusal::Removed => say!("friends.removed-by", name = subject(friend)),
        Refusal::TurnedAway => say!("refused.turned-away-why"),
        _ => say!("friends.expired", name = name(friend)),
    }
}
