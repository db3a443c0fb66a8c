//! A round as fields: those of its address, then what an address leaves out.

use noughts_game::address::Match;
use noughts_game::fields::{Fields, join};
use noughts_game::live::{Code, Word};
use noughts_game::record::read_actions;
use noughts_game::referee::{Concession, Millis, Player, RoundId};
use noughts_game::rules::{Game, Mark};

use crate::round::{Origin, Round, Seating};

/// `left` is the time on the clock.
pub(super) fn write(round: &Round, left: Millis) -> String {
    let mut fields = Match { round: Some((round.id, round.referee.series())), ..round.played() }.fields();
    fields.numbers("date", &[round.date]).text("name1", &round.names[0]).text("name2", &round.names[1]);
    if let Seating::Link { me, is_owed } = round.seating {
        fields.numbers("me", &[me.map_or(0, Player::number)]).switch("owed", is_owed);
    }
    if let Origin::Replay(past) = round.origin {
        fields.add("replays", &past.to_string());
    }
    if let Seating::Live { code, me } = round.seating {
        fields.add("room", &code.to_string()).numbers("me", &[me.map_or(0, Player::number)]);
    }
    if let Some((loser, how)) = round.referee.conceded() {
        fields.add("conceded", how.word()).add("loser", loser.id());
    }
    fields
        .switch("settled", round.origin == Origin::Settled)
        .add("undone", &join(&round.undone))
        .numbers("left", &[left as u32])
        .switch("helped", round.is_helped)
        .switch("timesup", round.is_time_up)
        .finish()
}

pub(super) fn read(game: Game, fields: Fields<'_>) -> Option<Round> {
    let Match { setup, record, round } = Match::from_fields(game, fields).ok()?;
    let seating = match setup.opponent.level() {
        Some(level) => Seating::Computer(level),
        None if setup.by_link => {
            let number = fields.number("me")?;
            let me = Player::BOTH.into_iter().find(|player| player.number() == number);
            Seating::Link { me, is_owed: fields.switch("owed")? }
        }
        None => match fields.get("room") {
            Some(code) => {
                Seating::Live { code: Code::parse(code)?, me: Player::from_word(fields.get("me")?) }
            }
            None => Seating::SameDevice,
        },
    };
    let (id, series) = round?;
    let mut round = Round::new(id, fields.number("date")?, seating, record, series);
    round.names = [fields.text("name1")?, fields.text("name2")?];
    round.origin = match fields.get("replays") {
        Some(past) => Origin::Replay(RoundId::parse(past)?),
        None if fields.switch("settled")? => Origin::Settled,
        None => Origin::Begun,
    };
    if let Some(how) = fields.get("conceded") {
        round.referee.concede(Mark::from_word(fields.get("loser")?)?, Concession::from_word(how)?);
    }
    with_progress(round, fields)
}

/// Reads the fields that both versions have.
pub(super) fn with_progress(mut round: Round, fields: Fields<'_>) -> Option<Round> {
    round.undone = read_actions(fields.get("undone")?, round.game()).ok()?;
    let mut redone = round.record().clone();
    round.undone.iter().rev().try_for_each(|&action| redone.push(action)).ok()?;
    round.referee = round.referee.with_time_left(fields.number("left")?.into());
    round.is_helped = fields.switch("helped")?;
    round.is_time_up = fields.switch("timesup")?;
    Some(round)
}
