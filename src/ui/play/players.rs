//! The two players' cards, and the clock or the count of moves left.

use noughts_app::round::{Round, Who};
use noughts_app::screens::play::{Play, Remote};
use noughts_app::{say, words};
use noughts_game::referee::Player;
use noughts_game::rules::{OptionKind, Outcome};
use yew::prelude::*;

use crate::platform::time;
use crate::ui::controls::{class_list, text};
use crate::ui::faces::avatar;
use crate::ui::icons;

/// The person at this device, or else Player 1, sits below the board.
pub(super) fn cards(play: &Play) -> Html {
    let near = play.round.seating.me().unwrap_or(Player::One);
    html! { <div class="players">{ card(play, near.other(), "far") }{ card(play, near, "near") }</div> }
}

/// Whether a live player is there, and any words for that.
fn presence(remote: &Remote, player: Player, round: &Round) -> Option<(&'static str, String)> {
    let is_away = remote.room.sitter(player).is_some_and(|sitter| sitter.forfeits_at.is_some());
    Some(match (remote.is_connected, round.seating.me() == Some(player)) {
        (true, true) => return None,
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
    let (mark, wins) = (referee.series().mark(player), referee.score().wins[player as usize]);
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
    let class = class_list(&[("player", true), (seat, true), (mark.id(), true), ("current", is_to_move)]);
    html! {
        <div {class} data-player={player.number().to_string()} data-plays={mark.id()} data-wins={wins.to_string()}>
            { avatar(&who, player, play.mood()) }
            <span class="who"><b>{ text(words::name(&who)) }</b><small data-presence={presence}>{ text(note) }</small></span>
            if let Some((phrase, _)) = remote.and_then(|remote| remote.bubbles[player as usize]) {
                <span class="bubble">{ text(words::live::phrase(phrase)) }</span>
            }
            if let Some(points) = round.record().position().points(mark) {
                { figure("count", points, say!("player.threes", count = points)) }
            }
            { figure("wins", wins, say!("player.won", count = wins)) }
            if let draws @ 1.. = referee.score().draws {
                { figure("wins draws", draws, say!("player.drawn", count = draws)) }
            }
            <span class="side" role="img" aria-label={say!("player.plays", mark = mark)}>{ icons::mark("mark", mark) }</span>
        </div>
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
