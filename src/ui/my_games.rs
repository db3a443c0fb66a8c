//! My games.

use noughts_app::round::{Fate, Round, Seating};
use noughts_app::saves::archive::PastGame;
use noughts_app::saves::tables::Table;
use noughts_app::screens::my_games::{Act, MyGames, Overlay};
use noughts_app::{art, say, words};
use noughts_game::address::Address;
use noughts_game::referee::Player;
use noughts_game::rules::{Mark, Outcome};
use yew::prelude::*;

use super::controls::{Button, artwork, back_to_menu, empty_state, header, text};
use super::dialog::{confirm, unsent_link};
use super::host::{Host, use_screen};
use super::icons;
use super::menu::emblem;
use crate::platform;

#[function_component]
pub(super) fn MyGamesScreen() -> Html {
    let host = use_screen(|_| MyGames::default());
    let games = host.screen();
    html! {
        <main class="page broad">
            { header(say!("games.name"), back_to_menu(), Html::default()) }
            if !games.under_way.is_empty() {
                <h2>{ text(say!("games.under-way")) }</h2>
                <ul class="columns">{ for games.under_way.iter().map(|table| under_way(table, &host)) }</ul>
            }
            if games.past.is_empty() {
                { empty_state(emblem(), say!("games.empty"), say!("games.empty-why")) }
            } else {
                <h2>{ text(say!("games.finished")) }</h2>
                <ul class="columns">{ for games.past.iter().map(|past| finished(past, &host)) }</ul>
            }
            { dialog(&games, &host) }
        </main>
    }
}

fn under_way(Table { name, round }: &Table, host: &Host<MyGames>) -> Html {
    let standing = match round.referee.turn() {
        _ if round.seating.is_link_owed() => say!("games.link-owed"),
        seat if seat == round.my_mark() => say!("games.turn-here"),
        seat => say!("games.turn-of", name = name_of(round, seat.unwrap_or_default())),
    };
    html! {
        <li key={name.clone()} class="box game">
            <a href={round.resume_address()}>{ summary(round, standing) }</a>
            <Button icon={icons::BIN} label={say!("games.delete")} on_press={host.on(Act::AskToDelete(name.clone()))} />
        </li>
    }
}

fn finished(PastGame { name, round }: &PastGame, host: &Host<MyGames>) -> Html {
    let result = match (round.referee.outcome(), round.my_mark(), round.fate()) {
        (Some(Outcome::Won(mark)), None, _) => say!("games.winner", name = name_of(round, mark)),
        (.., Some(Fate::Won)) => say!("games.won"),
        (.., Some(Fate::WonWithHelp)) => say!("games.won-helped"),
        (.., Some(Fate::Lost)) => say!("games.lost"),
        _ => say!("games.drawn"),
    };
    html! {
        <li key={name.clone()} class="box game">
            <a href={Address::Review(round.played()).text()} data-past-game={round.game().id()}>{ summary(round, result) }</a>
            <Button icon={icons::SHARE} label={say!("common.share")} on_press={host.on(Act::Share(name.clone()))} />
            <Button icon={icons::BIN} label={say!("games.delete")} on_press={host.on(Act::AskToDelete(name.clone()))} />
        </li>
    }
}

fn name_of(round: &Round, mark: Mark) -> String {
    words::name(&round.who_plays(mark))
}

fn summary(round: &Round, standing: String) -> Html {
    let (game, [first, second]) =
        (words::game_name(round.game()), Player::BOTH.map(|player| words::name(&round.who(player))));
    let players = match round.seating {
        Seating::Computer(_) => say!("games.against", game = game, name = second),
        Seating::SameDevice => say!("games.between", game = game, first = first, second = second),
        Seating::Link { .. } => say!("games.by-link", game = game),
        Seating::Live { me, .. } => {
            say!("games.online", game = game, name = if me == Some(Player::Two) { first } else { second })
        }
    };
    html! {
        <>
            { artwork(art::miniature(round.record().position())) }
            <span class="about">
                <b>{ text(standing) }</b>
                <small>{ text(players) }</small>
                if round.date > 0 { <small>{ text(platform::words::day(round.date)) }</small> }
            </span>
        </>
    }
}

fn dialog(games: &MyGames, host: &Host<MyGames>) -> Html {
    match &games.overlay {
        None => Html::default(),
        Some(Overlay::Link(unsent)) => unsent_link(unsent, host.on(Act::Close)),
        Some(Overlay::ConfirmDelete(_)) => {
            let (keep, delete) =
                ((say!("common.cancel"), host.on(Act::Close)), (say!("games.delete"), host.on(Act::Delete)));
            confirm(say!("games.confirm"), say!("games.confirm-why"), keep, delete)
        }
    }
}
