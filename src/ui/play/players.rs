//! The two players' cards, and the clock or the count of moves left.

use noughts_app::round::{Round, Who};
use noughts_app::screens::play::Mood;
use noughts_app::{say, words};
use noughts_game::referee::Player;
use noughts_game::rules::{OptionKind, Outcome};
use yew::prelude::*;

use crate::platform::time;
use crate::ui::controls::{class_list, text};
use crate::ui::faces::avatar;
use crate::ui::icons;

/// The person at this device, or else Player 1, sits below the board.
pub(super) fn cards(round: &Round, mood: Mood) -> Html {
    let near = round.seating.me().unwrap_or(Player::One);
    let card = |player, seat| card(round, player, seat, mood, None, Html::default());
    html! { <div class="players">{ card(near.other(), "far") }{ card(near, "near") }</div> }
}

/// In a live room, `presence` is whether the player is there, and words for that; `bubble` is what they have said.
pub(in crate::ui) fn card(
    round: &Round,
    player: Player,
    seat: &str,
    mood: Mood,
    presence: Option<(&'static str, String)>,
    bubble: Html,
) -> Html {
    let (referee, who) = (&round.referee, round.who(player));
    let (mark, wins) = (referee.series().mark(player), referee.score().wins[player as usize]);
    let is_to_move = referee.turn() == Some(mark);
    let note = match who {
        _ if referee.outcome() == Some(Outcome::Won(mark)) => say!("player.winner"),
        Who::Computer(..) if is_to_move => say!("player.thinking"),
        Who::Computer(..) => say!("who.computer"),
        Who::Friend if is_to_move => say!("player.to-move"),
        _ if is_to_move => say!("player.your-move"),
        _ => say!("player.plays", mark = mark),
    };
    let (presence, note) = presence.map_or((None, note), |(presence, words)| (Some(presence), words));
    let class = class_list(&[("player", true), (seat, true), (mark.id(), true), ("current", is_to_move)]);
    html! {
        <div {class} data-player={player.number().to_string()} data-plays={mark.id()} data-wins={wins.to_string()}>
            { avatar(&who, player, mood) }
            <span class="who"><b>{ text(words::name(&who)) }</b><small data-presence={presence}>{ text(note) }</small></span>
            { bubble }
            if let Some(points) = round.record().position().points(mark) {
                { figure("count", points, say!("player.threes", count = points)) }
            }
            { figure("wins", wins, say!("player.won", count = wins)) }
            <span class="side" role="img" aria-label={say!("player.plays", mark = mark)}>{ icons::mark("mark", mark) }</span>
        </div>
    }
}

fn figure(class: &'static str, number: u32, unit: String) -> Html {
    html! { <span {class}><b>{ text(number.to_string()) }</b>{ " " }<small>{ text(unit) }</small></span> }
}

/// What runs out in this game, if anything does. It keeps its space between timed turns.
pub(in crate::ui) fn gauge(round: &Round) -> Html {
    let (position, clock) = (round.record().position(), round.referee.clock());
    if let Some(score) = position.view().score {
        let style = format!("--left:{};--all:{}", score.moves_left, score.moves_left + position.turns());
        return html! {
            <div class="gauge">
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
