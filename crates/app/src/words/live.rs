//! Live play, in words.

use noughts_game::live::{Phrase, Refusal};
use noughts_game::referee::{Concession, Offer, Terms};
use noughts_game::rules::{Action, Game, Mark};

use super::board::report;
use super::pace::settings;
use super::{game_name, name, paragraph, parts, who_starts_next};
use crate::round::Who;
use crate::say;
use crate::screens::LiveRemark;

/// Someone else, at the start of a sentence.
pub fn subject(who: &Who) -> String {
    if *who == Who::Friend { say!("live.friend") } else { name(who) }
}

pub(super) fn remark(remark: &LiveRemark) -> String {
    match remark {
        LiveRemark::TurnOf(who) => say!("live.turn-of", name = subject(who)),
        LiveRemark::Reconnecting => say!("live.reconnecting"),
        LiveRemark::Pending => say!("live.pending"),
        LiveRemark::Withdrawn => say!("live.withdrawn"),
        LiveRemark::Refused(why) => refusal(*why).1,
        LiveRemark::TimeUp(before) => {
            paragraph(&[Some(say!("live.time-up")), Some(report(before, Action::TimeOut))])
        }
        LiveRemark::Back(who) => say!("live.is-back", name = subject(who)),
        LiveRemark::Joined(who) => say!("live.joined", name = subject(who)),
        LiveRemark::Offered(who, terms) => offered(who, *terms),
        LiveRemark::Asked(who, terms) => asked(who, *terms),
        LiveRemark::OfferWithdrawn(who) => say!("live.offer-withdrawn", name = subject(who)),
        LiveRemark::ResignationWithdrawn => say!("live.resignation-withdrawn"),
        LiveRemark::CalledOff(who) => called_off(who),
        LiveRemark::ClocksWait => say!("live.clocks-wait"),
        LiveRemark::NewDevice(Who::You(_)) => say!("live.your-new-device"),
        LiveRemark::NewDevice(who) => say!("live.new-device", name = subject(who)),
        LiveRemark::Watching => say!("live.watching"),
        LiveRemark::Declined(who) => say!("live.declined", name = subject(who)),
        LiveRemark::Away(who) => say!("live.is-away", name = subject(who)),
        LiveRemark::Claimable(who) => say!("live.claimable", name = subject(who)),
        LiveRemark::Overdue => say!("friends.overdue"),
        LiveRemark::Said(who, said) => say!("live.said", name = subject(who), phrase = phrase(*said)),
    }
}

fn offered(by: &Who, terms: Terms) -> String {
    let name = subject(by);
    match terms.offer {
        Offer::TakeBack => say!("live.offers-take-back", name = name, moves = terms.moves_back),
        Offer::Draw => say!("live.offers-draw", name = name),
        Offer::Restart => say!("live.offers-restart", name = name),
        Offer::NextRound => {
            let starter = if terms.maker_starts { by } else { &Who::You(None) };
            paragraph(&[Some(say!("live.offers-next-round", name = name)), Some(who_starts_next(starter))])
        }
        Offer::Game(game, _) => parts(&[offered_game(by, game), new_round(terms, by, false)]),
    }
}

fn asked(friend: &Who, terms: Terms) -> String {
    match terms.offer {
        Offer::TakeBack => say!("live.asked-take-back", moves = terms.moves_back),
        Offer::Draw => say!("live.asked-draw"),
        Offer::Restart => say!("live.asked-restart"),
        Offer::NextRound | Offer::Game(..) => {
            parts(&[say!("friends.you-offer", game = game_name(terms.game)), new_round(terms, friend, true)])
        }
    }
}

pub fn offered_game(by: &Who, game: Game) -> String {
    say!("push.offers", name = subject(by), game = game_name(game))
}

/// What an offer of a new round would bring. `friend` is the other player, whoever made the offer.
pub fn new_round(terms: Terms, friend: &Who, is_ours: bool) -> String {
    let starter = match terms.maker_starts == is_ours {
        true => say!("choices.you-start"),
        false => say!("choices.they-start", name = subject(friend)),
    };
    parts(&[settings(terms.game, terms.options), starter])
}

pub fn called_off(by: &Who) -> String {
    match by {
        Who::You(_) => say!("live.you-called-off"),
        _ => say!("live.called-off", name = subject(by)),
    }
}

pub fn phrase(phrase: Phrase) -> String {
    match phrase {
        Phrase::Hello => say!("phrase.hello"),
        Phrase::GoodLuck => say!("phrase.good-luck"),
        Phrase::NiceMove => say!("phrase.nice-move"),
        Phrase::Oops => say!("phrase.oops"),
        Phrase::GoodGame => say!("phrase.good-game"),
        Phrase::Bye => say!("phrase.bye"),
    }
}

/// A heading, and a sentence that can stand without it.
pub fn refusal(why: Refusal) -> (String, String) {
    let heading = match why {
        Refusal::Outdated => say!("refused.outdated"),
        Refusal::UnknownRoom => say!("refused.unknown"),
        Refusal::ExpiredRoom => say!("refused.expired"),
        Refusal::FullRoom => say!("refused.full"),
        Refusal::Displaced => say!("refused.displaced"),
        Refusal::Cancelled | Refusal::TurnedAway | Refusal::Removed | Refusal::Parted | Refusal::UsedLink => {
            say!("refused.ended")
        }
        _ => say!("refused.not-just-now"),
    };
    let sentence = match why {
        Refusal::Outdated => say!("refused.outdated-why"),
        Refusal::UnknownRoom => say!("refused.unknown-why"),
        Refusal::ExpiredRoom => say!("refused.expired-why"),
        Refusal::Cancelled => say!("refused.cancelled-why"),
        Refusal::TurnedAway => say!("refused.turned-away-why"),
        Refusal::Removed => say!("refused.removed-why"),
        Refusal::Parted => say!("refused.parted-why"),
        Refusal::FullRoom => say!("refused.full-why"),
        Refusal::Displaced => say!("refused.displaced-why"),
        Refusal::TooManyRooms => say!("refused.rooms"),
        Refusal::TooManyCodes => say!("refused.codes"),
        Refusal::TooManyConnections => say!("refused.connections"),
        Refusal::ServerFull => say!("refused.server-full"),
        Refusal::Unavailable => say!("refused.unavailable"),
        Refusal::TooFast => say!("refused.too-fast"),
        Refusal::TooLarge | Refusal::Unreadable => say!("refused.unreadable"),
        Refusal::NotSaved => say!("refused.not-saved"),
        Refusal::SeatTaken | Refusal::NoSeat => say!("refused.seat-taken"),
        Refusal::UsedLink => say!("refused.used-link"),
        Refusal::TooManyDevices => say!("refused.devices"),
        Refusal::NameTooLong => say!("refused.name"),
        Refusal::NotYourTurn => say!("refused.turn"),
        Refusal::IllegalMove | Refusal::NotNow | Refusal::Late => say!("refused.not-now"),
    };
    (heading, sentence)
}

/// How a round was lost off the board, where its players have no names. `own` is the side of whoever reads it.
pub fn concession_by(loser: Mark, how: Concession, own: Option<Mark>) -> String {
    concession(if own == Some(loser) { Who::You(None) } else { Who::Named(loser.to_string()) }, how)
}

/// How a round was lost off the board.
pub fn concession(loser: Who, how: Concession) -> String {
    match (loser, how) {
        (Who::You(_), Concession::Resigned) => say!("live.you-resigned"),
        (Who::You(_), Concession::Left) => say!("live.you-left"),
        (Who::You(_), Concession::OutOfTime) => say!("live.you-ran-out"),
        (who, Concession::Resigned) => say!("live.resigned", name = subject(&who)),
        (who, Concession::Left) => say!("live.left", name = subject(&who)),
        (who, Concession::OutOfTime) => say!("live.ran-out", name = subject(&who)),
    }
}
