//! What runs out: a turn's seconds, a timed round's clocks, and the moves of a game that is won on points.

use noughts_app::round::{Round, Who};
use noughts_app::screens::feedback::WARNING_SECONDS;
use noughts_app::screens::play::Play;
use noughts_app::{say, words};
use noughts_game::referee::Millis;
use noughts_game::rules::{Mark, OptionKind};
use yew::prelude::*;

use crate::platform::time;
use crate::ui::controls::{class_list, text};

const SHORT_OF_TIME: Millis = 10_000;

/// Whether someone at this device is in their last seconds.
pub(super) fn is_urgent(play: &Play) -> bool {
    let clock = play.round.referee.clock();
    let is_low = |seconds| seconds <= WARNING_SECONDS;
    clock.is_running() && play.turn_here().is_some() && clock.seconds(time::now()).is_some_and(is_low)
}

/// Whether some of this game's turns are on the clock.
pub(super) fn has_countdown(round: &Round) -> bool {
    round.game().offers(OptionKind::Clock) && round.record().options().clock_seconds().is_some()
}

/// The seconds left of this turn, as a numeral and a bar.
pub(super) fn countdown(round: &Round) -> Option<Html> {
    let (position, clock) = (round.record().position(), round.referee.clock());
    let (seconds, allowed) =
        clock.seconds(time::now()).zip(position.clock_seconds()).filter(|_| has_countdown(round))?;
    let class = class_list(&[
        ("countdown", true),
        (position.to_move().id(), true),
        ("low", seconds <= WARNING_SECONDS),
        ("three-digits", seconds >= 100),
    ]);
    // The bar drains over each second, from where the seconds stand to where they will.
    let fill = class_list(&[("fill", true), ("running", clock.is_running()), ("again", seconds % 2 == 1)]);
    Some(html! {
        <div {class}>
            <span role="timer" aria-label={say!("play.seconds-left")}>{ text(seconds.to_string()) }</span>
            <span class="track"><span class={fill} style={format!("--left:{seconds};--all:{allowed}")} /></span>
        </div>
    })
}

/// What a player has left of a timed round.
pub(super) fn of_player(round: &Round, mark: Mark, who: &Who) -> Html {
    let left = round.referee.time_left(mark, time::now()).unwrap_or(0);
    let is_ticking = round.referee.turn() == Some(mark) && round.referee.clock().is_running();
    let class = class_list(&[("clock", true), ("ticking", is_ticking), ("short", left <= SHORT_OF_TIME)]);
    html! {
        <span {class} role="timer" dir="ltr" aria-label={say!("player.time-left", name = words::name(who))}>{ text(words::pace::time_left(left)) }</span>
    }
}

pub(super) fn moves_left(round: &Round) -> Option<Html> {
    let position = round.record().position();
    let left = position.view().score?.moves_left;
    Some(html! {
        <div class="gauge">
            <small class="counting">{ text(words::option_summary(OptionKind::Count, position.options())) }</small>
            <span class="track"><span class="fill" style={format!("--left:{left};--all:{}", left + position.turns())} /></span>
            <small>{ text(say!("play.moves-left", count = left)) }</small>
        </div>
    })
}
