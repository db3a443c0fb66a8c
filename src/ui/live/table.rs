//! A live board, with its players and controls.

use noughts_app::round::{Round, Who};
use noughts_app::screens::Remark;
use noughts_app::screens::live::{Act, Live, Note, Overlay};
use noughts_app::screens::play::Mood;
use noughts_app::{say, words};
use noughts_game::live::Request;
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::dialogs::dialog;
use crate::ui::board::{Decor, LiveDecor, board, dimensions};
use crate::ui::controls::{Button, back_to_menu, header, text};
use crate::ui::host::Host;
use crate::ui::play::{card, confetti, gauge};
use crate::ui::{icons, move_list};

pub(super) fn table(live: &Live, round: &Round, host: &Host<Live>) -> Html {
    let (record, near) = (round.record(), live.client.you().unwrap_or(Player::One));
    let seat = round.my_mark().map_or("none", Mark::id);
    let marks = LiveDecor { seat, outcome: live.outcome(), is_pending: live.is_overdue };
    let decor = Decor { refusal: live.refusal, live: Some(marks), ..Decor::default() };
    let more = html! {
        <Button class="round" icon={icons::MORE} label={say!("common.menu")} on_press={host.on(Act::Open(Overlay::Menu))} />
    };
    html! {
        <main class="play live" style={dimensions(record.position().shape())}>
            { header(super::title(live), back_to_menu(), more) }
            <div class="players">{ player(live, round, near.other(), "far") }{ player(live, round, near, "near") }</div>
            { gauge(round) }
            { board(record, record.len(), decor, live.is_my_turn(), Some(host.act.reform(Act::Press))) }
            { status(live, host) }
            { move_list::recent(record, 12) }
            { controls(live, host) }
            if matches!(live.winner(), Some(Who::You(_))) { { confetti() } }
            { dialog(live, host).unwrap_or_default() }
        </main>
    }
}

fn player(live: &Live, round: &Round, player: Player, seat: &str) -> Html {
    let is_away = live.room().and_then(|room| room.sitter(player)?.forfeits_at).is_some();
    let presence = match (live.client.is_connected(), live.client.you() == Some(player)) {
        (true, true) => None,
        (false, true) => Some(("away", say!("live.offline"))),
        // While we are cut off, we cannot tell.
        (false, false) => Some(("unknown", say!("player.plays", mark = round.referee.series().mark(player)))),
        (true, false) if is_away => Some(("away", say!("live.away"))),
        (true, false) => Some(("here", say!("live.connected"))),
    };
    let bubble = html! {
        if let Some((phrase, _)) = live.bubbles[player as usize] {
            <span class="bubble">{ text(words::live::phrase(phrase)) }</span>
        }
    };
    card(round, player, seat, Mood::Calm, presence, bubble)
}

fn status(live: &Live, host: &Host<Live>) -> Html {
    let note = live.note();
    let class = match note {
        None | Some(Note::Plain(Remark::Prompt(..)) | Note::TurnOf(_) | Note::Ended(..)) => "status",
        Some(Note::Plain(Remark::Tip(_)) | Note::TimeUp(_) | Note::Offered(..) | Note::Claimable(_)) => {
            "status said tip"
        }
        Some(_) => "status said",
    };
    let button = |class, label, act| html! { <Button {class} {label} on_press={host.on(act)} /> };
    html! {
        <div {class}>
            <p>{ text(note.as_ref().map(words::live::note).unwrap_or_default()) }</p>
            if let Some(Note::Offered(_, offer)) = note {
                { button("", say!("live.decline"), Act::Ask(Request::Decline)) }
                { button("primary", say!("live.accept"), Act::Offer(offer)) }
            } else if let Some(Note::Claimable(_)) = note {
                { button("", say!("live.wait"), Act::Wait) }
                { button("primary", say!("live.claim"), Act::Ask(Request::Claim)) }
            } else if live.may_offer(Offer::Draw) && !matches!(note, Some(Note::Asked(_))) {
                { button("quiet", say!("play.draw"), Act::Offer(Offer::Draw)) }
            }
        </div>
    }
}

/// There is no hint, and no review until the round is over.
fn controls(live: &Live, host: &Host<Live>) -> Html {
    let (is_seated, is_over) = (live.client.you().is_some(), live.outcome().is_some());
    let button = |icon, label, act, is_available: bool| {
        html! { <Button {icon} {label} on_press={host.on(act)} is_unavailable={!is_available} /> }
    };
    html! {
        <div class="controls">
            if is_over || !is_seated {
                { button(icons::REVIEW, say!("review.name"), Act::Open(Overlay::Review), is_over) }
            } else {
                { button(icons::UNDO, say!("live.take-back"), Act::Offer(Offer::TakeBack), live.may_offer(Offer::TakeBack)) }
            }
            if is_seated {
                { button(icons::SAY, say!("live.say"), Act::Open(Overlay::Phrases), live.client.is_connected()) }
                if is_over {
                    { button(icons::RESTART, say!("live.again"), Act::Offer(Offer::NextRound), true) }
                } else {
                    { button(icons::FLAG, say!("live.resign"), Act::Open(Overlay::ConfirmResign), true) }
                }
            }
            { button(icons::EXIT, say!("play.exit"), Act::AskToExit, true) }
        </div>
    }
}
