//! What to do when an address names a game and another is already saved.

use crate::record::address::Match;
use crate::session::Session;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Arrival {
    /// Play this session, and save it as it goes.
    Play(Session),
    /// Show a finished game, leaving the saved one alone.
    Visit(Session),
    /// Opening the address would discard this unfinished game, so ask first.
    Conflict(Session),
}

/// `revisited` says that this tab has shown the address before: a reload, or Back or Forward.
/// Such an address may lag behind the save, which another tab can move on.
pub(crate) fn arrive(addressed: &Match, saved: Option<Session>, revisited: bool) -> Arrival {
    let mut fresh = Session::new(addressed.clone());
    let Some(saved) = saved else { return Arrival::Play(fresh) };
    let is_rematch =
        saved.setup().same_players(addressed.setup) && saved.record().options() == addressed.record.options();
    let carries_on = is_rematch && addressed.record.continues(saved.record());
    let lags = is_rematch && saved.record().continues(&addressed.record);
    if lags && (carries_on || revisited) {
        return Arrival::Play(saved);
    }
    if saved.record().is_under_way() && !carries_on {
        return if addressed.record.is_over() { Arrival::Visit(fresh) } else { Arrival::Conflict(saved) };
    }
    if is_rematch {
        fresh.past_rounds = saved.tally();
        fresh.helped = carries_on && saved.helped;
    }
    Arrival::Play(fresh)
}
