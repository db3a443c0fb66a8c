//! The game screen.

mod buttons;
mod clocks;
mod dialogs;
mod offer_answers;
mod pictures;
mod players;
mod result;
mod room_dialogs;

use noughts_app::saves::arrival::Opening;
use noughts_app::screens::hints::Stage;
use noughts_app::screens::play::{Act, Overlay, Play};
use noughts_app::screens::{LiveRemark, Pointer, Remark};
use noughts_app::{say, words};
use noughts_game::live::Pace;
use noughts_game::referee::Player;
use noughts_game::rules::{Cells, Mark};
use yew::prelude::*;

pub(super) use buttons::{button, menu_button, on};
pub(super) use dialogs::dialog;
pub(super) use offer_answers::OfferAnswers;
pub(super) use pictures::confetti;
pub(super) use players::{bubble, presence};

use super::board::{Decor, LiveDecor, board, dimensions};
use super::controls::{back_to_menu, class_list, header, text};
use super::host::use_screen;
use super::{coach, icons, move_list, notifications};
use crate::platform::history;
use buttons::tile;

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub opening: Box<Opening>,
}

#[function_component]
pub(super) fn PlayScreen(props: &Props) -> Html {
    let host = use_screen(|world| Play::new(*props.opening.clone(), world));
    game_screen(&host.screen(), &host.act)
}

/// A live room draws it too.
pub(super) fn game_screen(play: &Play, send: &Callback<Act>) -> Html {
    let (record, remark) = (play.round.record(), play.remark());
    let demonstration = play.turn.coaching.hints.demonstration();
    let (shown, is_inviting) =
        (demonstration.unwrap_or(record), play.turn_here().is_some() && demonstration.is_none());
    // The person at this device, or else Player 1, sits below the board.
    let near = play.round.seating.me().unwrap_or(Player::One);
    let (gauge, has_ended) = (clocks::moves_left(&play.round), play.overlay == Some(Overlay::Result));
    let back = if play.is_retry() { Callback::from(|()| history::up_or_to_menu()) } else { back_to_menu() };
    let class = class_list(&[
        ("play playing", true),
        ("live", play.remote.is_some()),
        ("gauged", gauge.is_some() || clocks::has_countdown(&play.round)),
        ("telling", !is_routine(&remark)),
        ("urgent", clocks::is_urgent(play)),
        ("time-up", play.round.is_time_up),
        ("ended", has_ended),
    ]);
    html! {
        <main {class} style={dimensions(record.position().shape())}>
            { header(title(play), back, menu_button(send)) }
            { players::card(play, near.other(), "far") }
            { board(shown, shown.len(), decor(play), is_inviting, Some(send.reform(Act::Press))) }
            <div class={if is_asking(play, &remark) { "voice asking" } else { "voice" }}>
                { gauge.or_else(|| clocks::countdown(&play.round)).unwrap_or_default() }
                { status_saying(&remark, words::game_remark(play, &remark), answers(play, &remark, send)) }
            </div>
            { players::card(play, near, "near") }
            { move_list::recent(record, 12) }
            <div class="controls">{ for play.controls().into_iter().map(|act| tile(act, play, send)) }</div>
            if play.remote.is_none() { { buttons::shortcuts(send) } }
            if has_ended && play.is_celebrating() { { confetti() } }
            { dialog(play, send).unwrap_or_default() }
        </main>
    }
}

fn title(play: &Play) -> String {
    let game = words::game_name(play.round.game());
    match &play.remote {
        Some(remote) if remote.you.is_none() => say!("live.title-watching", game = game),
        Some(remote) if remote.room.watchers > 0 => {
            words::parts(&[game, say!("room.watchers", watchers = remote.room.watchers)])
        }
        Some(_) => say!("live.title", game = game),
        None if play.is_practice() && play.outcome().is_none() => say!("play.practice", game = game),
        None => game,
    }
}

pub(super) fn decor(play: &Play) -> Decor {
    let coaching = &play.turn.coaching;
    let shows_values = play.round.shows_values && coaching.hints.demonstration().is_none();
    let (position, helping) = (play.round.record().position(), &play.turn.helping);
    let hinted = coach::decor(&coaching.hints, position);
    let unless_showing = |cells| if coaching.hints.demonstration().is_none() { cells } else { Cells::NONE };
    Decor {
        winning: unless_showing(helping.winning),
        to_block: unless_showing(helping.to_block),
        barred: helping.doubt.and_then(|chosen| position.target(chosen).ok()).or(hinted.barred),
        values: if shows_values { coaching.values.clone() } else { Vec::new() },
        refusal: play.turn.refusal,
        // A result that the moves do not show comes from a room, or from a clock.
        live: (play.remote.is_some() || play.round.referee.conceded().is_some()).then(|| LiveDecor {
            seat: play.round.my_mark().map_or("none", Mark::id),
            outcome: play.outcome(),
            is_pending: play.remote.as_ref().is_some_and(|remote| remote.is_overdue),
        }),
        ..hinted
    }
}

/// The one place for the coach, tips and refusals. `answers` are buttons to go with the words.
pub(super) fn status(remark: &Remark, answers: Html) -> Html {
    status_saying(remark, words::remark(remark), answers)
}

/// Whether it says only what the board and the cards show too.
fn is_routine(remark: &Remark) -> bool {
    use Remark::{Ended, Live, Prompt, Thinking, Wins};
    matches!(remark, Prompt(..) | Thinking(..) | Live(LiveRemark::TurnOf(_)) | Ended(..) | Wins(_))
}

/// Whether it comes with buttons that need the whole width.
fn is_asking(play: &Play, remark: &Remark) -> bool {
    use LiveRemark::{Asked, Claimable, Offered};
    play.turn.coaching.hints.stage() != Stage::Unasked
        || matches!(
            remark,
            Remark::Helper(Pointer::Doubt(_)) | Remark::Live(Offered(..) | Asked(..) | Claimable(_))
        )
}

fn status_saying(remark: &Remark, said: String, answers: Html) -> Html {
    let class = match remark {
        _ if is_routine(remark) => "status",
        Remark::Live(LiveRemark::Overdue) => "status said warning",
        Remark::Tip(_)
        | Remark::Helper(Pointer::Doubt(_))
        | Remark::Live(LiveRemark::TimeUp(_) | LiveRemark::Offered(..) | LiveRemark::Claimable(_)) => {
            "status said tip"
        }
        _ => "status said",
    };
    let reason = if let Remark::Hint(hint) = remark { Some(hint.advice.reason.id()) } else { None };
    let is_warning = matches!(remark, Remark::Live(LiveRemark::Overdue));
    let sign = is_warning.then(|| icons::icon(pictures::HOURGLASS));
    html! { <div {class} data-reason={reason}>{ for sign }<p>{ text(said) }</p>{ answers }</div> }
}

/// Whether the player is waiting for a move that may take days.
fn is_long_wait(play: &Play, remark: &Remark) -> bool {
    matches!(remark, Remark::Live(LiveRemark::TurnOf(_) | LiveRemark::Away(_)))
        && play.is_playing()
        && play.remote.as_ref().is_some_and(|remote| remote.room.pace() == Pace::Relaxed)
}

fn answers(play: &Play, remark: &Remark, send: &Callback<Act>) -> Html {
    let seating = play.round.seating;
    let hint = coach::next_step(&play.turn.coaching.hints, on(send, Act::Hint), on(send, Act::StopShowing));
    html! {
        if let Remark::Helper(Pointer::Doubt(chosen)) = remark {
            { button("", say!("aids.anyway"), Act::Press(*chosen), send) }
        } else if let Some(hint) = hint {
            { hint }
        } else if let Remark::Live(LiveRemark::Offered(_, terms)) = remark {
            <OfferAnswers offer={terms.offer} send={send.clone()} />
        } else if let Remark::Live(LiveRemark::Asked(..)) = remark {
            { button("", say!("live.withdraw"), Act::Withdraw, send) }
        } else if let Remark::Live(LiveRemark::Claimable(_)) = remark {
            { button("", say!("live.wait"), Act::Wait, send) }
            { button("primary", say!("live.claim"), Act::Claim, send) }
        } else if seating.is_link_owed() {
            { button("primary", say!("share.send"), Act::Share, send) }
        } else if play.is_between_rounds() && play.is_retry() {
            { button("primary", say!("play.restart-game"), Act::Restart, send) }
        } else if play.is_between_rounds() && play.remote.is_none() {
            { button("primary", say!("result.next-round"), Act::NextRound, send) }
        } else if play.allows(&Act::OfferDraw) {
            { button("", say!("play.draw"), Act::OfferDraw, send) }
        } else if seating.is_link() && play.is_playing() && play.turn_here().is_none() {
            { button("", say!("share.send"), Act::Share, send) }
        } else if play.is_between_rounds() && play.allows(&Act::ShowRoom) {
            { button("", say!("room.another-game"), Act::AnotherGame, send) }
        } else if is_long_wait(play, remark) {
            { notifications::offer() }
        }
    }
}
