//! Live play, in words.

use noughts_game::live::{Phrase, Refusal};
use noughts_game::referee::{Concession, Offer};
use noughts_game::rules::{Action, Outcome};

use super::{name, paragraph, remark, result_detail, result_title};
use crate::round::{Round, Who};
use crate::say;
use crate::screens::Remark;
use crate::screens::live::Note;

/// Someone else, at the start of a sentence.
pub fn subject(who: &Who) -> String {
    if *who == Who::Friend { say!("live.friend") } else { name(who) }
}

pub fn note(note: &Note) -> String {
    match note {
        Note::Plain(plain) => remark(plain),
        Note::TurnOf(who) => say!("live.turn-of", name = subject(who)),
        // Congratulations are for the winner's own screen.
        Note::Ended(Outcome::Won(_), Some(who @ (Who::Named(_) | Who::Numbered(_)))) => {
            say!("live.wins", name = name(who))
        }
        Note::Ended(outcome, winner) => result_title(*outcome, winner.as_ref()),
        Note::Reconnecting => say!("live.reconnecting"),
        Note::Pending => say!("live.pending"),
        Note::Withdrawn => say!("live.withdrawn"),
        Note::Refused(why) => refusal(*why).1,
        Note::TimeUp(before) => {
            paragraph(&[Some(say!("live.time-up")), Some(remark(&Remark::Played(*before, Action::TimeOut)))])
        }
        Note::Back(who) => say!("live.is-back", name = subject(who)),
        Note::Joined(who) => say!("live.joined", name = subject(who)),
        Note::Offered(who, Offer::TakeBack) => say!("live.offers-take-back", name = subject(who)),
        Note::Offered(who, Offer::Draw) => say!("live.offers-draw", name = subject(who)),
        Note::Offered(who, Offer::Restart) => say!("live.offers-restart", name = subject(who)),
        Note::Offered(who, Offer::NextRound) => say!("live.offers-next-round", name = subject(who)),
        Note::Asked(who) => say!("live.asked", name = subject(who)),
        Note::Declined(who) => say!("live.declined", name = subject(who)),
        Note::Away(who) => say!("live.is-away", name = subject(who)),
        Note::Claimable(who) => say!("live.claimable", name = subject(who)),
        Note::Said(who, said) => say!("live.said", name = subject(who), phrase = phrase(*said)),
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
        _ => say!("refused.not-just-now"),
    };
    let sentence = match why {
        Refusal::Outdated => say!("refused.outdated-why"),
        Refusal::UnknownRoom => say!("refused.unknown-why"),
        Refusal::ExpiredRoom => say!("refused.expired-why"),
        Refusal::FullRoom => say!("refused.full-why"),
        Refusal::TooManyRooms => say!("refused.rooms"),
        Refusal::TooManyCodes => say!("refused.codes"),
        Refusal::TooManyConnections => say!("refused.connections"),
        Refusal::ServerFull => say!("refused.server-full"),
        Refusal::Unavailable => say!("refused.unavailable"),
        Refusal::TooFast => say!("refused.too-fast"),
        Refusal::TooLarge | Refusal::Unreadable => say!("refused.unreadable"),
        Refusal::NotSaved => say!("refused.not-saved"),
        Refusal::SeatTaken | Refusal::NoSeat => say!("refused.seat-taken"),
        Refusal::NameTooLong => say!("refused.name"),
        Refusal::NotYourTurn => say!("refused.turn"),
        Refusal::IllegalMove | Refusal::NotNow => say!("refused.not-now"),
    };
    (heading, sentence)
}

/// How a finished round was decided.
pub fn result(round: &Round) -> String {
    let Some((loser, how)) = round.referee.conceded() else { return result_detail(round.record()) };
    match (round.who_plays(loser), how) {
        (Who::You(_), Concession::Resigned) => say!("live.you-resigned"),
        (Who::You(_), Concession::Left) => say!("live.you-left"),
        (who, Concession::Resigned) => say!("live.resigned", name = subject(&who)),
        (who, Concession::Left) => say!("live.left", name = subject(&who)),
    }
}
