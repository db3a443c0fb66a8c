//! The Friends screen, and a room as it is listed there, on the menu and in My games.

use noughts_app::art::{self, Place};
use noughts_app::saves::friends::{Friend, Parting};
use noughts_app::screens::friends::{Act, Friends};
use noughts_app::screens::play::Mood;
use noughts_app::{say, words};
use noughts_game::address::{Address, LiveAddress};
use noughts_game::live::{Waits, Word};
use noughts_game::referee::Offer;
use noughts_game::rules::Game;
use yew::prelude::*;

use super::controls::{Button, artwork, class_list, text};
use super::dialog::panel;
use super::faces::avatar;
use super::host::use_screen;
use super::icons::{self, icon};
use super::places::top;
use crate::platform;

/// The menu has cards for this many of the rooms that wait, and chips for this many more.
const MOST_CARDS: usize = 2;
const MOST_CHIPS: usize = 12;

#[function_component]
pub(super) fn FriendsScreen() -> Html {
    let host = use_screen(|_| Friends::default());
    let friends = host.screen();
    let (waiting, others) = friends.rooms.split_at(friends.waiting());
    let section = |title: String, rooms: &[Friend]| {
        html! {
            if !rooms.is_empty() {
                <h2>{ text(title) }</h2>
                <div class="columns">{ for rooms.iter().map(room_card) }</div>
            }
        }
    };
    let ways_in = html! {
        <div class="actions">
            <Button class={if waiting.is_empty() { "primary" } else { "" }} icon={icons::FRIENDS} label={say!("friends.invite")} on_press={host.on(Act::Invite)} />
            <a class="button" href={Address::Join(None).text()}>{ icon(icons::ENTER) }{ text(say!("join.name")) }</a>
        </div>
    };
    html! {
        <main class="page broad place friends">
            { top(say!("places.friends"), Place::Friends, &friends) }
            { notices(&friends, &host.act) }
            if friends.rooms.is_empty() {
                <div class="empty">
                    { empty_seat() }
                    <h2>{ text(say!("friends.empty")) }</h2>
                    <p class="muted">{ text(say!("friends.empty-why")) }</p>
                    { ways_in }
                </div>
            } else {
                { section(say!("friends.waiting"), waiting) }
                { ways_in }
                { section(say!("friends.others"), others) }
            }
            if friends.is_picking_game { { first_game(&host.act) } }
        </main>
    }
}

/// A game between the player and someone who is yet to come.
fn empty_seat() -> Html {
    html! {
        <div class="empty-seat" aria-hidden="true">
            <span class="avatar">{ icon(icons::PERSON) }</span>
            { for Game::all().next().map(|game| artwork(art::picture_of(game))) }
            <span class="avatar vacant">{ icon(icons::PLUS) }</span>
        </div>
    }
}

/// Which game an invitation is for.
fn first_game(send: &Callback<Act>) -> Html {
    let games = game_picker(None, &send.reform(Act::InviteTo));
    panel(say!("games.pick"), send.reform(|()| Act::Close), games)
}

/// A button for each game. With `picked`, they stay pressed.
pub(super) fn game_picker(picked: Option<Game>, on_pick: &Callback<Game>) -> Html {
    let button = |game: Game| {
        html! {
            <button data-pick={game.id()} aria-pressed={picked.map(|picked| (picked == game).to_string())} onclick={on_pick.reform(move |_| game)}>
                { artwork(art::picture_of(game)) }{ text(words::game_name(game)) }
            </button>
        }
    };
    html! { <div class="picker">{ for Game::all().map(button) }</div> }
}

/// What the menu shows above the games: the rooms that wait or have news, and a row of the rest.
pub(super) fn on_menu(friends: &Friends, send: &Callback<Act>) -> Html {
    let notable = friends.rooms.iter().take_while(|friend| friend.needs_attention() || friend.news.is_some());
    let (cards, chips) = friends.rooms.split_at(notable.take(MOST_CARDS).count());
    html! {
        <>
            if !cards.is_empty() { <div class="waiting">{ for cards.iter().map(room_card) }</div> }
            if !chips.is_empty() { <div class="strip">{ for chips.iter().take(MOST_CHIPS).map(room_chip) }</div> }
            { notices(friends, send) }
        </>
    }
}

/// Rooms that have ended, and whether the rest may be out of date.
fn notices(friends: &Friends, send: &Callback<Act>) -> Html {
    let parting = |parting: &Parting| {
        let code = parting.code;
        html! {
            <div key={code.to_string()} class="box parting">
                <p role="status">{ text(words::friends::parting(parting)) }</p>
                <Button icon={icons::TICK} label={say!("common.ok")} on_press={send.reform(move |()| Act::Dismiss(code))} />
            </div>
        }
    };
    html! {
        <>
            <>{ for friends.partings.iter().map(parting) }</>
            { last_heard(friends) }
        </>
    }
}

pub(super) fn last_heard(friends: &Friends) -> Html {
    html! {
        if let Some(date) = friends.stale_since {
            <small class="note" role="status" data-presence="away">{ text(say!("friends.last-heard", date = platform::words::moment(date))) }</small>
        }
    }
}

fn room_link(friend: &Friend, kind: &str, content: Html) -> Html {
    let (code, waits) = (friend.room.code, friend.waits());
    let class = class_list(&[(kind, true), ("due", waits == Waits::You)]);
    html! {
        <a key={code.to_string()} {class} href={LiveAddress::Room(code).text()} data-room={code.to_string()} data-waits={waits.word()}>
            { avatar(&friend.who(), friend.you.other(), Mood::Calm) }
            { content }
        </a>
    }
}

pub(super) fn room_card(friend: &Friend) -> Html {
    let picture = match friend.room.offer() {
        Some((_, Offer::Game(game, _))) => art::picture_of(game),
        _ => art::miniature(friend.room.referee.record().position()),
    };
    let (headline, detail) = words::friends::standing(friend);
    let content = html! {
        <>
            <span class="about"><b>{ with_whole_score(&headline) }</b>{ " " }<small>{ with_whole_score(&detail) }</small></span>
            { artwork(picture) }
        </>
    };
    room_link(friend, "room", content)
}

/// Words that may end in a score, which is then kept on one line.
fn with_whole_score(words: &str) -> Html {
    let (start, score) =
        words.split_at(words.trim_end_matches(|c: char| c.is_ascii_digit() || c == '–').len());
    html! { <span key={words}>{ start }<span class="unbroken">{ score }</span></span> }
}

fn room_chip(friend: &Friend) -> Html {
    let state = match friend.waits() {
        _ if friend.is_unsent => Some(say!("friends.unsent")),
        Waits::You => Some(words::friends::standing(friend).0),
        _ => None,
    };
    room_link(friend, "room chip", text(state.unwrap_or_else(|| words::friends::label(friend))))
}
