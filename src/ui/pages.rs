//! The screens with no state of their own: the menu, settings and farewell.

use yew::prelude::*;

use super::dialog::ask;
use super::settings::SettingsForm;
use super::widgets::{alert, artwork, back_to_menu, button, group, header, mark_icon, text};
use crate::platform::storage::saves;
use crate::platform::{history, time};
use crate::record::address::{BadAddress, Match};
use crate::rules::Mark;
use crate::saves::puzzles::Progress;
use crate::session::Session;
use crate::words::count_of;
use crate::{art, calendar};

/// The menu, under the reason why an address could not be opened, if there is one.
pub(super) fn menu(problem: Option<&BadAddress>) -> Html {
    let resume =
        |game| Some(saves().session(game).filter(|saved| saved.record().is_under_way())?.played.address(""));
    let solved = if saves().load::<Progress>().is_solved(time::today()) { " · solved" } else { "" };
    let cards = artwork(art::menu(&resume, &(calendar::title(time::today()) + solved)));
    let explain = |why| {
        group(
            "div",
            "problem",
            vec![text("b", "", "That link could not be opened"), alert(&format!("{why}."))],
        )
    };
    group("main", "menu", vec![problem.map(explain).unwrap_or_default(), cards])
}

/// Replaces whatever is saved of a game with this match, and goes to its board.
pub(super) fn begin(played: &Match) {
    saves().save_session(&Session::new(played.clone()), 0, None);
    history::replace(&played.address(""));
}

/// Asks before a link takes the place of an unfinished game.
pub(super) fn conflict(saved: &Session, linked: &Match) -> Html {
    let (address, linked) = (saved.played.address(""), linked.clone());
    let keep = Callback::from(move |_| history::replace(&address));
    let open = Callback::from(move |_| begin(&linked));
    let (game, moves) = (saved.record().game().name(), count_of(saved.record().len(), "move"));
    let message = format!("Your game of {game} is {moves} in. Opening this link will replace it.");
    let buttons = vec![button("primary", "Keep my game", keep.clone()), button("", "Open the link", open)];
    group("div", "", vec![menu(None), ask("notice", "You have a game under way", &message, keep, buttons)])
}

pub(super) fn farewell() -> Html {
    let marks = group("div", "emblem", Mark::BOTH.map(mark_icon).into());
    let title = html! { <h1 tabindex="-1">{ "Thanks for playing" }</h1> };
    let note = text("p", "muted", "Goodbye for now. You can close this tab.");
    group("main", "farewell", vec![marks, title, note, button("primary", "Back to the menu", back_to_menu())])
}

/// A plain screen under a header.
pub(super) fn page(title: &str, content: Vec<Html>) -> Html {
    group(
        "main",
        "page",
        vec![header(title, back_to_menu(), Html::default()), group("div", "stack", content)],
    )
}

pub(super) fn settings() -> Html {
    page("Settings", vec![html! { <SettingsForm /> }])
}
