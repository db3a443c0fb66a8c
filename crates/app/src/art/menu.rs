//! The menu. The build writes it into the page for the first paint, and the app draws the very same markup over it,
//! so nothing shifts. That is why it is text and not a component.

use noughts_game::address::Address;
use noughts_game::calendar::PuzzleId;
use noughts_game::rules::Game;

use super::places::icon;
use super::{HINT_ICON, Place, escaped, picture_of, places};
use crate::saves::stars::{LADDER, Stars};
use crate::screens::menu::{Menu, Today};
use crate::{say, words};

/// The menu as it is before anything is known of the player.
pub fn menu(menu: &Menu) -> String {
    let (name, places) = (escaped(&say!("app.name")), places(Place::Play, 0));
    format!(r#"<header class="top"><h1 tabindex="-1">{name}</h1>{places}</header>{}"#, cards(menu))
}

/// The games, and the day's puzzle.
pub fn cards(menu: &Menu) -> String {
    let games: String = Game::all().map(|game| game_card(game, menu)).collect();
    format!(r#"<ul class="cards">{games}{}</ul>"#, puzzle_card(menu.today))
}

fn game_card(game: Game, menu: &Menu) -> String {
    let (address, name) = (Address::Choices(game).text(), escaped(&words::game_name(game)));
    let (picture, stars) = (picture_of(game), stars(&menu.stars, game));
    let gist = escaped(&words::gist(game));
    let resume = menu.resume_address(game).map_or(String::new(), |address| {
        let (label, text) = (
            escaped(&say!("menu.resume-game", game = words::game_name(game))),
            escaped(&say!("common.resume")),
        );
        format!(r#"<a class="pill" href="{address}" aria-label="{label}">{text}</a>"#)
    });
    format!(
        r#"<li><a class="card" href="{address}">{picture}<b>{name}</b> <small>{gist}</small> {stars}</a>{resume}</li>"#
    )
}

/// A game's four stars, from Easy's to Perfect's.
pub fn stars(stars: &Stars, game: Game) -> String {
    let earned = stars.count(game);
    let label = escaped(&say!("menu.stars", earned = earned));
    let row = LADDER.map(|level| if stars.has(game, level) { "<i>★</i>" } else { "☆" }).concat();
    format!(r#"<span class="stars" role="img" aria-label="{label}" data-stars="{earned}">{row}</span>"#)
}

fn puzzle_card(today: Option<Today>) -> String {
    let subject = match today {
        None => say!("menu.puzzle-daily"),
        Some(today) if today.is_solved => {
            say!("menu.puzzle-solved", puzzle = words::puzzle_title(PuzzleId::Daily(today.number)))
        }
        Some(today) => words::puzzle_title(PuzzleId::Daily(today.number)),
    };
    let streak = match today.map_or(0, |today| today.streak) {
        0 => icon(HINT_ICON),
        days => {
            format!("<strong>{days}</strong> <small>{}</small>", escaped(&say!("puzzle.days", count = days)))
        }
    };
    let (title, subject) = (escaped(&say!("puzzle.today")), escaped(&subject));
    format!(
        r##"<li><a class="card puzzle" href="#/puzzle"><span class="streak">{streak}</span>
        <span><b>{title}</b> <small>{subject}</small></span></a></li>"##
    )
}
