//! My games.

use noughts_app::round::{Round, Seating, Who};
use noughts_app::screens::my_games::{Act, List, MyGames, Overlay, Row};
use noughts_app::{art, say, words};
use noughts_game::address::Address;
use noughts_game::referee::Player;
use noughts_game::rules::{Mark, Outcome};
use noughts_progress::Fate;
use yew::prelude::*;

use super::controls::{Button, artwork, empty_state, text};
use super::dialog::{confirm, unsent_link};
use super::friends::{last_heard, room_card};
use super::host::{Host, use_screen};
use super::icons::{self, icon};
use super::menu::emblem;
use super::places::progress_top;
use crate::platform;

#[function_component]
pub(super) fn MyGamesScreen() -> Html {
    let host = use_screen(|_| MyGames::default());
    let games = host.screen();
    let section = |title: String, list: &List, row: fn(&Row, &Host<MyGames>) -> Html, more: Act| {
        html! {
            if !list.rows.is_empty() {
                <h2>{ text(title) }</h2>
                <ul class="columns">{ for list.rows.iter().map(|listed| row(listed, &host)) }</ul>
                if list.hidden > 0 { <Button label={say!("games.more", more = list.hidden)} on_press={host.on(more)} /> }
            }
        }
    };
    html! {
        <main class="page place">
            { progress_top(&Address::MyGames, &games.friends) }
            if games.in_rooms().next().is_some() {
                <h2>{ text(say!("games.in-rooms")) }</h2>
                <div class="columns">{ for games.in_rooms().map(room_card) }</div>
                { last_heard(&games.friends) }
            }
            { section(say!("games.under-way"), &games.under_way, under_way, Act::MoreUnderWay) }
            { section(say!("games.finished"), &games.finished, finished, Act::MoreFinished) }
            if games.under_way.rows.is_empty() && games.finished.rows.is_empty() && games.in_rooms().next().is_none() {
                { empty_state(emblem(), say!("games.empty"), say!("games.empty-why")) }
            }
            { dialog(&games, &host) }
        </main>
    }
}

fn key(row: &Row) -> String {
    format!("{} {}", row.start.key.id, row.start.key.seat)
}

fn under_way(row: &Row, host: &Host<MyGames>) -> Html {
    let standing = match row.start.my_mark() {
        _ if row.start.seating.is_link_owed() => say!("games.link-owed"),
        Some(mine) if mine == row.to_move => say!("games.turn-here"),
        _ => about(&row.start, row.to_move, |name| say!("games.turn-of", name = name)),
    };
    html! {
        <li key={key(row)} class="box game">
            <a href={row.address.clone()}>{ summary(row, standing) }</a>
            <Button icon={icons::BIN} label={say!("games.delete")} on_press={host.on(Act::AskToDelete(row.start.key))} />
        </li>
    }
}

/// A finished round's result, for its player.
pub(super) fn result(row: &Row) -> String {
    match (row.outcome, row.start.my_mark()) {
        (Some(Outcome::Won(mark)), None) => about(&row.start, mark, |name| say!("games.winner", name = name)),
        (Some(Outcome::Won(mark)), Some(mine)) if mark != mine => say!("games.lost"),
        (Some(Outcome::Won(_)), _) if row.fate == Some(Fate::WonWithHelp) => say!("games.won-helped"),
        (Some(Outcome::Won(_)), _) => say!("games.won"),
        _ => say!("games.drawn"),
    }
}

fn finished(row: &Row, host: &Host<MyGames>) -> Html {
    html! {
        <li key={key(row)} class="box game">
            <a href={row.address.clone()} data-past-game={row.start.game().id()}>{ summary(row, result(row)) }</a>
            if let Some(address) = row.play_on.clone() {
                <a class="button" href={address}>{ icon(icons::FORWARD) }{ text(say!("games.play-on")) }</a>
            }
            <Button icon={icons::SHARE} label={say!("common.share")} on_press={host.on(Act::Share(row.start.key))} />
            <Button icon={icons::BIN} label={say!("games.delete")} on_press={host.on(Act::AskToDelete(row.start.key))} />
        </li>
    }
}

/// A sentence about the player of a mark. A person's name is left as they wrote it.
fn about(round: &Round, mark: Mark, sentence: fn(String) -> String) -> String {
    let who = round.who_plays(mark);
    let said = sentence(words::mention(&who));
    if matches!(who, Who::Computer(..)) { words::capitalised(said) } else { said }
}

pub(super) fn picture(row: &Row) -> Html {
    artwork(row.position.as_ref().map_or_else(|| art::picture_of(row.start.game()), art::miniature))
}

fn summary(row: &Row, standing: String) -> Html {
    let Row { start, conceded, .. } = row;
    html! {
        <>
            { picture(row) }
            <span class="about">
                <b>{ text(standing) }</b>
                <small>{ text(players(start)) }</small>
                if let Some((loser, how)) = *conceded { <small>{ text(words::live::concession(start.who_plays(loser), how)) }</small> }
                if start.date > 0 { <small>{ text(platform::words::day(start.date)) }</small> }
            </span>
        </>
    }
}

/// The game, and who plays it.
pub(super) fn players(round: &Round) -> String {
    let (game, [first, second]) =
        (words::game_name(round.game()), Player::BOTH.map(|player| words::mention(&round.who(player))));
    match round.seating {
        Seating::Computer(_) => say!("games.against", game = game, name = second),
        Seating::SameDevice => say!("games.between", game = game, first = first, second = second),
        Seating::Link { .. } => say!("games.by-link", game = game),
        Seating::Live { me, .. } => {
            say!("games.online", game = game, name = if me == Some(Player::Two) { first } else { second })
        }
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
