//! A session as fields: those of its address, then what an address leaves out.

use crate::record::address::Match;
use crate::record::fields::Fields;
use crate::record::{join, read_actions};
use crate::rules::Game;
use crate::session::{Clock, Counted, Millis, Session};

pub(super) fn name(game: Game) -> String {
    ["game.", game.id()].concat()
}

/// The game whose entry has this name.
pub(super) fn named(name: &str) -> Option<Game> {
    Game::from_id(name.strip_prefix("game.")?)
}

pub(super) fn write(session: &Session, now: Millis) -> String {
    format!(
        "{}&undone={}&left={}&rounds={}&helped={}&counted={}&timesup={}",
        session.played.fields(),
        join(&session.undone),
        session.clock.left(now).unwrap_or(0),
        join(&session.past_rounds),
        u8::from(session.helped),
        session.counted as u8,
        u8::from(session.times_up),
    )
}

pub(super) fn read(game: Game, fields: Fields<'_>) -> Option<Session> {
    let mut session = Session::new(Match::from_fields(game, fields).ok()?);
    session.undone = read_actions(fields.get("undone")?, game).ok()?;
    let mut redone = session.record().clone();
    session.undone.iter().rev().try_for_each(|&action| redone.push(action)).ok()?;
    if let Clock::Paused { left } = &mut session.clock {
        *left = (*left).min(fields.number("left")?.into());
    }
    session.past_rounds = fields.numbers("rounds")?;
    session.helped = fields.number("helped")? == 1;
    session.counted =
        *[Counted::Nothing, Counted::Setback, Counted::All].get(fields.number("counted")? as usize)?;
    session.times_up = fields.number("timesup")? == 1;
    Some(session)
}
