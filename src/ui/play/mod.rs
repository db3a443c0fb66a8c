//! The playing screen.

mod dialogs;
mod players;
mod result;

use noughts_app::screens::play::{Act, Opening, Overlay, Play};
use noughts_app::screens::{Narration, Remark};
use noughts_app::{say, words};
use yew::prelude::*;

pub(super) use players::{card, gauge};
pub(super) use result::{confetti, score};

use super::board::{Decor, board, dimensions};
use super::controls::{Button, back_to_menu, header, text};
use super::host::{Host, use_screen};
use super::{coach, icons, move_list};

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub opening: Opening,
}

#[function_component]
pub(super) fn PlayScreen(props: &Props) -> Html {
    let host = use_screen(|world| Play::new(props.opening.clone(), world));
    let play = host.screen();
    let (round, record) = (&play.round, play.round.record());
    let game = words::game_name(record.game());
    let title =
        if play.is_practice() && !record.is_over() { say!("play.practice", game = game) } else { game };
    let demonstration = play.turn.coaching.hints.demonstration();
    let (shown, is_inviting) =
        (demonstration.unwrap_or(record), round.turn_here().is_some() && demonstration.is_none());
    let more = html! {
        <Button class="round" icon={icons::MORE} label={say!("common.menu")} on_press={host.on(Act::Open(Overlay::Menu))} />
    };
    html! {
        <main class="play" style={dimensions(record.position().shape())}>
            { header(title, back_to_menu(), more) }
            { players::cards(round, play.mood()) }
            { players::gauge(round) }
            { board(shown, shown.len(), decor(&play), is_inviting, Some(host.act.reform(Act::Press))) }
            { status(&play.remark(), offer(&play, &host)) }
            { move_list::recent(record, 12) }
            { controls(&play, &host) }
            if play.is_celebrating() { { confetti() } }
            { dialogs::dialog(&play, &host).unwrap_or_default() }
        </main>
    }
}

fn decor(play: &Play) -> Decor {
    let coaching = &play.turn.coaching;
    let shows_values = play.settings.values && coaching.hints.demonstration().is_none();
    Decor {
        values: if shows_values { coaching.values.clone() } else { Vec::new() },
        refusal: play.turn.refusal,
        ..coach::decor(&coaching.hints, play.round.record().position())
    }
}

/// The one place for the coach, tips and refusals. `offer` is a button to go with the words.
pub(super) fn status(remark: &Remark, offer: Html) -> Html {
    let class = match remark {
        Remark::Prompt(..) | Remark::Thinking(..) | Remark::Ended(..) => "status",
        Remark::Tip(_) => "status said tip",
        _ => "status said",
    };
    let reason = if let Remark::Hint(hint) = remark { Some(hint.advice.reason.kind()) } else { None };
    status_line(class, reason, words::remark(remark), offer)
}

pub(super) fn narration(said: Narration, offer: Html) -> Html {
    status_line("status said", None, words::narration(said), offer)
}

fn status_line(class: &'static str, reason: Option<&'static str>, said: String, offer: Html) -> Html {
    html! { <div {class} data-reason={reason}><p>{ text(said) }</p>{ offer }</div> }
}

fn offer(play: &Play, host: &Host<Play>) -> Html {
    let round = &play.round;
    let is_waiting_for_link =
        round.seating.is_link() && round.turn_here().is_none() && !round.record().is_over();
    html! {
        if let Some(button) = coach::next_step(&play.turn.coaching.hints, host.on(Act::Hint), host.on(Act::StopShowing)) {
            { button }
        } else if round.seating.is_link_owed() {
            <Button class="primary" label={say!("play.send-link")} on_press={host.on(Act::Share)} />
        } else if play.is_between_rounds() {
            <Button class="primary" label={say!("result.next-round")} on_press={host.on(Act::NextRound)} />
        } else if play.may_offer_draw() {
            <Button class="quiet" label={say!("play.draw")} on_press={host.on(Act::OfferDraw)} />
        } else if is_waiting_for_link {
            <Button class="quiet" label={say!("play.send-link")} on_press={host.on(Act::Share)} />
        }
    }
}

fn controls(play: &Play, host: &Host<Play>) -> Html {
    let (round, is_over) = (&play.round, play.round.record().is_over());
    let (icon, coach, act) = match is_over {
        true => (icons::REVIEW, say!("review.name"), Act::Review),
        false => (icons::HINT, say!("play.hint"), Act::Hint),
    };
    html! {
        <div class="controls">
            <Button icon={icons::UNDO} label={say!("play.undo")} on_press={host.on(Act::Undo)} is_unavailable={play.undo_seat().is_none()} />
            <Button {icon} label={coach} on_press={host.on(act)} is_unavailable={!is_over && round.turn_here().is_none()} />
            <Button icon={icons::RESTART} label={say!("play.restart")} on_press={host.on(Act::AskToRestart)} />
            <Button icon={icons::EXIT} label={say!("play.exit")} on_press={host.on(Act::AskToExit)} />
        </div>
    }
}
