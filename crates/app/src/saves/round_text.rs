//! A round as fields: those of its address, then what an address leaves out.
//!
//! The moves are under `played`, and the result is written out, so that a list of rounds can be read with no game replayed.

use noughts_game::address::Match;
use noughts_game::fields::{Fields, join};
use noughts_game::live::{Code, Word};
use noughts_game::record::read_actions;
use noughts_game::referee::{Concession, Millis, Player};
use noughts_game::rules::{Game, Mark, Outcome};
use noughts_progress::RoundKey;

use crate::round::{Origin, Round, Seating};

const OUTCOMES: [(Outcome, &str); 3] =
    [(Outcome::Won(Mark::X), "x"), (Outcome::Won(Mark::O), "o"), (Outcome::Draw, "draw")];

/// `now` is the time by which the round's clock is read. What has its default value is left out.
pub(super) fn write(round: &Round, now: Millis) -> String {
    let start = Match::new(round.setup(), round.record().truncated(0));
    let named = Some((round.id, round.referee.series()));
    let mut fields = Match { round: named, previous: round.previous.clone(), ..start }.fields();
    let me = round.seating.me().filter(|_| round.seating.opponent().level().is_none()).or(round.shared_as);
    let result = OUTCOMES.iter().find(|known| Some(known.0) == round.referee.outcome());
    let (loser, how) = round.referee.conceded().unzip();
    let switch = |is_on: bool| is_on.then(|| "1".to_owned());
    fields.add("game", round.game().id()).numbers("date", &[round.date]);
    for (key, value) in [
        ("played", Some(round.record().moves_text())),
        ("result", result.map(|result| result.1.into())),
        ("name1", Some(round.names[0].clone())),
        ("name2", Some(round.names[1].clone())),
        ("me", me.map(|me| me.word().into())),
        ("room", round.seating.room().map(|code| code.to_string())),
        ("conceded", how.map(|how| how.word().into())),
        ("loser", loser.map(|loser| loser.word().into())),
        ("undone", Some(join(&round.undone))),
        ("left", round.referee.clock().left(now).map(|left| left.to_string())),
        ("banks", round.referee.banks().map(|banks| join(&banks))),
        ("owed", switch(round.seating.is_link_owed())),
        ("settled", switch(round.origin == Origin::Settled)),
        ("helped", switch(round.is_helped)),
        ("helper1", switch(round.had_helper[0])),
        ("helper2", switch(round.had_helper[1])),
        ("values", switch(round.shows_values)),
        ("timesup", switch(round.is_time_up)),
    ] {
        if let Some(value) = value.filter(|value| !value.is_empty()) {
            fields.text(key, &value);
        }
    }
    fields.finish()
}

pub(super) fn moves(text: &str) -> &str {
    Fields(text).get("played").unwrap_or_default()
}

pub(super) fn outcome(text: &str) -> Option<Outcome> {
    let result = Fields(text).get("result")?;
    OUTCOMES.iter().find(|known| known.1 == result).map(|known| known.0)
}

/// Who plays what, on an empty board.
pub(super) fn read_start(key: RoundKey, text: &str) -> Option<Round> {
    let fields = Fields(text);
    let is_on = |key| fields.switch(key) == Some(true);
    let Match { setup, record, round, previous, .. } =
        Match::from_fields(Game::from_id(fields.get("game")?)?, fields).ok()?;
    let ((id, series), me) = (round?, fields.get("me").and_then(Player::from_word));
    let seating = match (setup.opponent.level(), fields.get("room")) {
        (Some(level), _) => Seating::Computer(level),
        (None, Some(code)) => Seating::Live { code: Code::parse(code)?, me },
        (None, None) if setup.by_link => Seating::Link { me, is_owed: is_on("owed") },
        (None, None) => Seating::SameDevice,
    };
    Some(Round {
        id,
        previous,
        names: ["name1", "name2"].map(|key| fields.text(key).unwrap_or_default()),
        shared_as: me.filter(|_| seating == Seating::SameDevice),
        origin: if is_on("settled") { Origin::Settled } else { Origin::Played },
        is_helped: is_on("helped"),
        had_helper: ["helper1", "helper2"].map(is_on),
        shows_values: is_on("values"),
        is_time_up: is_on("timesup"),
        ..Round::new(key, fields.number("date")?, seating, record, series)
    })
}

/// The whole round. Its moves are replayed, so it is always a legal game.
pub(super) fn read(key: RoundKey, text: &str) -> Option<Round> {
    let (start, fields) = (read_start(key, text)?, Fields(text));
    let mut record = start.record().clone();
    record.replay(moves(text)).ok()?;
    let mut round = start.at(record);
    round.undone = read_actions(fields.get("undone").unwrap_or_default(), round.game()).ok()?;
    if !round.undone.is_empty() {
        let mut redone = round.record().clone();
        round.undone.iter().rev().try_for_each(|&action| redone.push(action)).ok()?;
    }
    if let Some(banks) = fields.numbers("banks") {
        round.referee = round.referee.with_banks(banks.map(Millis::from));
    }
    if let Some(left) = fields.number("left") {
        round.referee = round.referee.with_time_left(left.into());
    }
    if let Some(how) = fields.get("conceded") {
        round.referee.concede(Mark::from_word(fields.get("loser")?)?, Concession::from_word(how)?);
    }
    Some(round)
}
