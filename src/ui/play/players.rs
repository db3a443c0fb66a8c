//! The two players' cards, and the clock or the count of moves left.

use noughts_app::round::{Round, Who};
use noughts_app::screens::play::{Play, Remote};
use noughts_app::{say, words};
use noughts_game::referee::{Millis, Player};
use noughts_game::rules::{Mark, OptionKind, Outcome};
use yew::prelude::*;

use crate::platform::time;
use crate::ui::controls::{class_list, text};
use crate::ui::faces::avatar;
use crate::ui::icons;

const SHORT_OF_TIME: Millis = 10_000;

/// The person at this device, or else Player 1, sits below the board.
pub(super) fn cards(play: &Play) -> Html {
    let near = play.round.seating.me().unwrap_or(Player::One);
    html! { <div class="players">{ card(play, near.other(), "far") }{ card(play, near, "near") }</div> }
}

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

fn card(play: &Play, player: Player, seat: &str) -> Html {
    let (round, remote) = (&play.round, play.remote.as_ref());
    let (referee, who) = (&round.referee, round.who(player));
    let (mark, wins) = (referee.series().mark(player), play.score().wins[player as usize]);
    let is_to_move = referee.turn() == Some(mark);
    let note = match who {
        _ if play.outcome() == Some(Outcome::Won(mark)) => say!("player.winner"),
        Who::Computer(..) if is_to_move => say!("player.thinking"),
        Who::Computer(..) => say!("who.computer"),
        Who::Friend if is_to_move => say!("player.to-move"),
        _ if is_to_move => say!("player.your-move"),
        _ => say!("player.plays", mark = mark),
    };
    let presence = remote.and_then(|remote| presence(remote, player, round));
    let (presence, note) = presence.map_or((None, note), |(presence, words)| (Some(presence), words));
    let class = class_list(&[
        ("player", true),
        (seat, true),
        (mark.id(), true),
        ("current", is_to_move),
        ("timed", referee.is_timed()),
    ]);
    html! {
        <div {class} data-player={player.number().to_string()} data-plays={mark.id()} data-wins={wins.to_string()}>
            { avatar(&who, player, play.mood()) }
            <span class="who"><b>{ text(words::name(&who)) }</b><small data-presence={presence}>{ text(note) }</small></span>
            if play.has_helper(player) {
                <span class="helper">{ icons::icon(icons::HELPER) }<small>{ text(say!("aids.helper")) }</small></span>
            }
            if let Some(said) = remote.and_then(|remote| bubble(remote, player)) { { said } }
            if let Some(points) = round.record().position().points(mark) {
                { figure("count", points, say!("player.threes", count = points)) }
            }
            { figure("wins", wins, say!("player.won", count = wins)) }
            if let draws @ 1.. = play.score().draws {
                { figure("wins draws", draws, say!("player.drawn", count = draws)) }
            }
            if referee.is_timed() { { clock(round, mark, &who) } }
            <span class="side" role="img" aria-label={say!("player.plays", mark = mark)}>{ icons::mark("mark", mark) }</span>
        </div>
    }
}

/// What a player has just said.
pub(in crate::ui) fn bubble(remote: &Remote, player: Player) -> Option<Html> {
    let (phrase, _) = remote.bubbles[player as usize]?;
    Some(html! { <span class="bubble">{ text(words::live::phrase(phrase)) }</span> })
}

/// What a player has left of a timed round.
fn clock(round: &Round, mark: Mark, who: &Who) -> Html {
    let left = round.referee.time_left(mark, time::now()).unwrap_or(0);
    let is_ticking = round.referee.turn() == Some(mark) && round.referee.clock().is_running();
    let class = class_list(&[("clock", true), ("ticking", is_ticking), ("short", left <= SHORT_OF_TIME)]);
    html! {
        <span {class} role="timer" dir="ltr" aria-label={say!("player.time-left", name = words::name(who))}>{ text(words::pace::time_left(left)) }</span>
    }
}

fn figure(class: &'static str, number: u32, unit: String) -> Html {
    html! { <span {class}><b>{ text(number.to_string()) }</b>{ " " }<small>{ text(unit) }</small></span> }
}

/// What runs out in this game, if anything does. It keeps its space between timed turns.
pub(super) fn gauge(round: &Round) -> Html {
    let (position, clock) = (round.record().position(), round.referee.clock());
    if let Some(score) = position.view().score {
        let style = format!("--left:{};--all:{}", score.moves_left, score.moves_left + position.turns());
        return html! {
            <div class="gauge">
                <small class="counting">{ text(words::option_summary(OptionKind::Count, position.options())) }</small>
                <span class="track"><span class="fill" {style} /></span>
                <small>{ text(say!("play.moves-left", count = score.moves_left)) }</small>
            </div>
        };
    }
    if !round.game().offers(OptionKind::Clock) || position.options().clock_seconds().is_none() {
        return Html::default();
    }
    // The bar drains over each second, from where the seconds stand to where they will.
    let fill = |seconds: u32| {
        class_list(&[("fill", true), ("running", clock.is_running()), ("again", seconds % 2 == 1)])
    };
    html! {
        <div class={["gauge x", "gauge o"][position.to_move() as usize]}>
            if let Some((seconds, allowed)) = clock.seconds(time::now()).zip(position.clock_seconds()) {
                <span class="track"><span class={fill(seconds)} style={format!("--left:{seconds};--all:{allowed}")} /></span>
                <span role="timer" aria-label={say!("play.seconds-left")}>{ text(seconds.to_string()) }</span>
            }
        </div>
    }
}
