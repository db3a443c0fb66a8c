//! The two players' cards.

use noughts_app::round::{Round, Who};
use noughts_app::screens::play::{Play, Remote};
use noughts_app::{say, words};
use noughts_game::referee::Player;
use noughts_game::rules::Outcome;
use yew::prelude::*;

use super::{clocks, pictures};
use crate::ui::controls::{class_list, text};
use crate::ui::faces::avatar;
use crate::ui::icons;

/// Whether a live player is there, and any words for that.
pub(in crate::ui) fn presence(
    remote: &Remote,
    player: Player,
    round: &Round,
) -> Option<(&'static str, String)> {
    let is_away = remote.room.is_away(player);
    Some(match (remote.is_connected, round.seating.me() == Some(player)) {
        (true, true) => return None,
        (false, true) if !remote.is_cut_off => return None,
        (false, true) => ("away", say!("live.offline")),
        // While we are cut off, we cannot tell.
        (false, false) => ("unknown", say!("player.plays", mark = remote.room.mark(player))),
        (true, false) if is_away => ("away", say!("live.away")),
        (true, false) => ("here", say!("live.connected")),
    })
}

/// `seat` is its class: `near` or `far`.
pub(super) fn card(play: &Play, player: Player, seat: &str) -> Html {
    let (round, remote) = (&play.round, play.remote.as_ref());
    let (referee, who) = (&round.referee, round.who(player));
    let (mark, wins) = (referee.series().mark(player), play.score().wins[player as usize]);
    let is_to_move = referee.turn() == Some(mark);
    let note = match who {
        _ if play.outcome() == Some(Outcome::Won(mark)) => say!("player.winner"),
        Who::Computer(..) if is_to_move && !round.is_time_up => say!("player.thinking"),
        Who::Computer(..) => say!("who.computer"),
        Who::Friend if is_to_move => say!("player.to-move"),
        _ if is_to_move => say!("player.your-move"),
        _ => say!("player.plays", mark = mark),
    };
    let presence = remote.and_then(|remote| presence(remote, player, round));
    let (presence, note) = presence.map_or((None, note), |(presence, words)| (Some(presence), words));
    let (points, draws) = (round.record().position().points(mark), play.score().draws);
    let has_score = draws > 0 || play.score().wins != [0; 2];
    let extras = [points.is_some(), has_score, draws > 0, referee.is_timed(), play.has_helper(player)];
    let is_crowded =
        extras.into_iter().filter(|&is_there| is_there).count() > 2 || referee.is_timed() && points.is_some();
    let class = class_list(&[
        ("player", true),
        (seat, true),
        (mark.id(), true),
        ("current", is_to_move),
        ("timed", referee.is_timed()),
        ("crowded", is_crowded),
    ]);
    html! {
        <div {class} data-player={player.number().to_string()} data-plays={mark.id()} data-wins={wins.to_string()}>
            { avatar(&who, player, play.mood()) }
            <span class="who"><b>{ text(words::name(&who)) }</b><small data-presence={presence}>{ text(note) }</small></span>
            if play.has_helper(player) {
                <span class="helper">{ icons::icon(icons::HELPER) }<small>{ text(say!("aids.helper")) }</small></span>
            }
            if let Some(said) = remote.and_then(|remote| bubble(remote, player)) { { said } }
            if let Some(points) = points {
                { figure("count", points, say!("player.threes", count = points)) }
            }
            if has_score { { figure("wins", wins, say!("player.won", count = wins)) } }
            if draws > 0 {
                { figure("wins draws", draws, say!("player.drawn", count = draws)) }
            }
            if referee.is_timed() { { clocks::of_player(round, mark, &who) } }
            <span class="side" role="img" aria-label={say!("player.plays", mark = mark)}>{ icons::mark("mark", mark) }</span>
        </div>
    }
}

/// What a player has just said.
pub(in crate::ui) fn bubble(remote: &Remote, player: Player) -> Option<Html> {
    let (phrase, _) = remote.bubbles[player as usize]?;
    Some(
        html! { <span class="bubble">{ icons::icon(pictures::of_phrase(phrase)) }{ text(words::live::phrase(phrase)) }</span> },
    )
}

fn figure(class: &'static str, number: u32, unit: String) -> Html {
    html! { <span {class}><b>{ text(number.to_string()) }</b>{ " " }<small>{ text(unit) }</small></span> }
}
