//! Friends and their rooms, in words.

use noughts_game::live::{Pace, Refusal, Waits};
use noughts_game::referee::{Offer, Terms};
use noughts_game::rules::{Game, OptionKind, Options};

use super::live::subject;
use super::{game_name, name, option_summary};
use crate::round::Who;
use crate::saves::friends::{Friend, Parting};
use crate::say;

/// Short parts of one line.
pub fn parts(parts: &[String]) -> String {
    parts.join(" · ")
}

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
            (offered_game(&who, terms.game), with_score(settings(terms.game, terms.options)))
        }
        (Waits::You, _) if is_asked => (say!("push.asks", name = subject(&who)), with_score(game)),
        (Waits::You, _) if who == Who::Friend => (say!("games.turn-here"), with_score(game)),
        (Waits::You, _) => (say!("push.turn", name = name(&who)), with_score(game)),
        (Waits::Friend, Some(terms)) if room.referee.is_over() => {
            (label(friend), say!("friends.you-offer", game = game_name(terms.game)))
        }
        (Waits::Friend, _) => (label(friend), parts(&[game, say!("games.turn-of", name = subject(&who))])),
        (Waits::Nobody, _) => (label(friend), say!("friends.idle")),
    }
}

pub fn offered_game(by: &Who, game: Game) -> String {
    say!("push.offers", name = subject(by), game = game_name(game))
}

/// A game's pace and options, in a few words.
pub fn settings(game: Game, options: Options) -> String {
    let mut said = vec![match Pace::of(game, options) {
        Pace::Relaxed => say!("option.time.off"),
        Pace::Timed(_) => option_summary(OptionKind::Time, options),
        Pace::TurnClock => say!("pace.turn-clock", seconds = options.value(OptionKind::Clock)),
    }];
    if Pace::of(game, options) == Pace::TurnClock && options.choice(OptionKind::Timed) != 0 {
        said.push(option_summary(OptionKind::Timed, options));
    }
    said.extend(game.offers(OptionKind::Count).then(|| option_summary(OptionKind::Count, options)));
    parts(&said)
}

/// What the pace means, for someone who is invited.
pub fn pace(game: Game, options: Options) -> String {
    match Pace::of(game, options) {
        Pace::Relaxed => say!("pace.relaxed"),
        Pace::Timed(minutes) => say!("pace.timed", minutes = minutes),
        Pace::TurnClock => say!("pace.live"),
    }
}

/// What an offer of a new round would bring, and who would start. `friend` is the other player, whoever made the offer.
pub fn new_round(terms: Terms, friend: &Who, is_ours: bool) -> String {
    let starter = match terms.maker_starts == is_ours {
        true => say!("choices.you-start"),
        false => say!("choices.they-start", name = subject(friend)),
    };
    parts(&[settings(terms.game, terms.options), starter])
}

pub fn parting(Parting { friend, why, .. }: &Parting) -> String {
    match why {
        Refusal::Removed => say!("friends.removed-by", name = subject(friend)),
        Refusal::TurnedAway => say!("refused.turned-away-why"),
        _ => say!("friends.expired", name = name(friend)),
    }
}

/// Minutes and seconds, rounded up so that 0:00 means that time has run out.
pub fn time_left(millis: u64) -> String {
    let seconds = millis.div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}
