//! What a friend's link opens. One link may have gone to several friends, so an id can stand for several rounds here,
//! and the moves tell them apart.

use noughts_game::address::Match;
use noughts_game::record::Record;
use noughts_game::referee::{Player, RoundId, Series};
use noughts_progress::RoundKey;

use super::arrival::{Arrival, Opening};
use super::sorting::sorted;
use super::{Saves, players, rounds, saving};
use crate::round::{Round, Seating};

pub(super) fn open(arrival: &Arrival<'_>) -> Opening {
    let Some((id, record)) = &arrival.addressed.previous else { return open_round(arrival, None) };
    let addressed = Match {
        round: Some((*id, Series::default())),
        ..Match::new(arrival.addressed.setup, record.clone())
    };
    let Some(mut previous) = known_round(&Arrival { addressed: &addressed, is_revisit: false, ..*arrival })
    else {
        return open_round(arrival, None);
    };
    let mut next = open_round(arrival, Some(&previous.round));
    if !previous.round.record().is_over() {
        next.news = saving::give_up(arrival.saves, &previous.round);
    } else if !previous.is_saved {
        // The result is news, so it is shown first. Next round then leads to the new one.
        previous.news = if next.is_saved { Vec::new() } else { saving::save(arrival.saves, &next.round, 0) };
        return previous;
    }
    next
}

fn open_round(arrival: &Arrival<'_>, previous: Option<&Round>) -> Opening {
    let (saves, addressed) = (arrival.saves, arrival.addressed);
    if let Some(known) = known_round(arrival) {
        return known;
    }
    let id = addressed.round.map_or(arrival.new_id, |round| round.0);
    let series = addressed.round.map(|round| round.1).unwrap_or_default();
    let to_move = series.player(addressed.record.position().to_move());
    // A deleted round comes back only if the player opens the friend's reply, and never once it has been counted.
    let stays_deleted = |key: RoundKey| {
        let is_reply = !arrival.is_revisit && u32::from(key.seat) == to_move.number();
        saves.facts.round(key).is_some_and(|fact| fact.is_deleted && (fact.ending.is_some() || !is_reply))
    };
    if addressed.record.is_over() || rounds::keys_with_id(saves, id).any(stays_deleted) {
        return arrival.unknown();
    }
    let mut round = arrival.round(id).with_series(series);
    round.seating = Seating::Link { me: Some(to_move), is_owed: false };
    round.names[1].clear();
    if let Some(previous) = previous {
        round.seating = Seating::Link { me: previous.seating.me().or(round.seating.me()), is_owed: false };
        round.key = RoundKey { id: previous.key.id.next(0), ..previous.key };
        round.names.clone_from(&previous.names);
        // An empty board is kept only for what came before it.
        round.previous =
            addressed.previous.clone().filter(|(_, before)| addressed.record.is_empty() && !before.is_over());
    }
    let awaited = arrival.awaited().filter(|_| previous.is_none());
    Opening { awaited, ..Opening::unsaved(with_own_key(round.at(addressed.record.clone()), arrival)) }
}

fn with_own_key(mut round: Round, arrival: &Arrival<'_>) -> Round {
    round.key.seat = round.seating.seat_number();
    if rounds::is_taken(arrival.saves, round.key) {
        round.key.id = arrival.new_id;
    }
    round
}

/// The round of this device's that the link is of, or answers.
fn known_round(arrival: &Arrival<'_>) -> Option<Opening> {
    let (addressed, theirs) = (arrival.addressed, &arrival.addressed.record);
    let mut known = match addressed.round {
        Some((id, series)) => with_id(arrival.saves, id, series),
        None => with_like_moves(arrival.saves, theirs),
    };
    known.retain(|known| known.round.is_set_up_as(addressed));
    // The one that has most in common with the link comes first, and of those the shortest.
    let likeness = |known: &Opening| {
        [-(in_common(known.round.record(), theirs) as i64), known.round.record().len() as i64]
    };
    let best = sorted(known, likeness).into_iter().next()?;
    let (ours, series) = (best.round.record(), best.round.referee.series());
    let last_mover = theirs.last().map(|(before, _)| series.player(before.to_move()));
    let me = best.round.seating.me().or(last_mover.map(Player::other));
    let is_reply = last_mover != me;
    if ours.continues(theirs) || arrival.is_revisit && !(is_reply && theirs.continues(ours)) {
        return Some(best);
    }
    let seating = Seating::Link { me, is_owed: false };
    let answered =
        Round { seating, date: arrival.date, previous: None, undone: Vec::new(), ..best.round.clone() }
            .at(theirs.clone());
    if theirs.continues(ours) {
        return Some(Opening::unsaved(answered));
    }
    // Another answer to a link of ours: a second friend's, and so a second game.
    let is_second_game = is_reply && in_common(ours, theirs) + 1 == theirs.len();
    is_second_game.then(|| Opening::unsaved(with_own_key(Round { is_helped: false, ..answered }, arrival)))
}

fn in_common(ours: &Record, theirs: &Record) -> usize {
    ours.actions().iter().zip(theirs.actions()).take_while(|(ours, theirs)| ours == theirs).count()
}

/// An address that gives no score fits any.
fn with_id(saves: &Saves, id: RoundId, series: Series) -> Vec<Opening> {
    let (named, mut found) = (format!("&round={id}"), Vec::new());
    for player in players::current_first(saves) {
        let ended = saves
            .facts
            .rounds(player)
            .filter(|fact| fact.ending.as_ref().is_some_and(|ending| ending.text.contains(&named)));
        found.extend(
            rounds::under_way(saves, player).into_iter().filter(|saved| saved.text().contains(&named)),
        );
        found.extend(ended.filter_map(|fact| rounds::find(saves, fact.key)));
    }
    let has_score = |known: &Opening| series == Series::default() || series == known.round.referee.series();
    found.into_iter().filter_map(|saved| Opening::resuming(saves, saved)).filter(has_score).collect()
}

/// For the first release's links, which name no round. An empty board begins another game, and so does a first move
/// that is like a finished game's.
fn with_like_moves(saves: &Saves, theirs: &Record) -> Vec<Opening> {
    let (player, moves) = (saves.player(), theirs.moves_text());
    let ended = rounds::ended(saves, player)
        .into_iter()
        .filter(|saved| theirs.len() > 1 && saved.moves().starts_with(&moves));
    let fits = |known: &Opening| {
        let (round, ours) = (&known.round, known.round.record());
        let awaits_friend = round.my_mark().is_none() || round.turn_here().is_none();
        !theirs.is_empty() && (ours.continues(theirs) || awaits_friend && theirs.continues(ours))
    };
    let by_link = rounds::under_way(saves, player)
        .into_iter()
        .chain(ended)
        .filter(|saved| saved.text().contains("&by=link"));
    by_link.filter_map(|saved| Opening::resuming(saves, saved)).filter(fits).collect()
}
