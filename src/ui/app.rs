//! The root: shows the screen that the address names.

use gloo_events::EventListener;
use noughts_app::screens::play::Opening;
use noughts_app::screens::route::Route;
use noughts_app::{say, words};
use yew::prelude::*;

use super::choices::ChoicesScreen;
use super::menu::{MenuScreen, farewell};
use super::mistakes::MistakesScreen;
use super::my_games::MyGamesScreen;
use super::play::PlayScreen;
use super::puzzle::PuzzleScreen;
use super::review::ReviewScreen;
use super::room::{JoinScreen, RoomScreen};
use super::settings::settings_screen;
use super::statistics::StatisticsScreen;
use crate::platform::history::{self, Visit};
use crate::platform::world::world;
use crate::platform::{self, document, focus, input, page, sound, storage, theme, window};

pub(super) struct App {
    route: Route,
    /// Counts navigations, so that each gets a new screen.
    visit: u32,
    _listeners: ([EventListener; 2], Vec<EventListener>, [Option<EventListener>; 2]),
}

impl Component for App {
    type Message = Visit;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        platform::words::start();
        let others = [Some(sound::watch()), page::watch_notice()];
        let (first, navigation) = history::start(context.link().callback(|visit| visit));
        theme::apply();
        page::show_app();
        Self { route: arrive(first), visit: 0, _listeners: (navigation, input::watch(), others) }
    }

    fn update(&mut self, _context: &Context<Self>, visit: Visit) -> bool {
        self.route = arrive(visit);
        self.visit += 1;
        window().scroll_to_with_x_and_y(0.0, 0.0);
        true
    }

    fn view(&self, _context: &Context<Self>) -> Html {
        let screen = match self.route.clone() {
            Route::Menu(interruption) => html! { <MenuScreen {interruption} /> },
            Route::Choices(game) => html! { <ChoicesScreen {game} /> },
            Route::Play(opening) => html! { <PlayScreen {opening} /> },
            Route::Review(played) => html! { <ReviewScreen {played} /> },
            Route::Puzzle(id) => html! { <PuzzleScreen {id} /> },
            Route::Mistakes => html! { <MistakesScreen /> },
            Route::Live(address) => html! { <RoomScreen {address} /> },
            Route::Join => html! { <JoinScreen /> },
            Route::MyGames => html! { <MyGamesScreen /> },
            Route::Statistics => html! { <StatisticsScreen /> },
            Route::Settings => settings_screen(),
            Route::Farewell => farewell(),
        };
        html! { <div key={self.visit}>{ screen }</div> }
    }

    fn rendered(&mut self, _context: &Context<Self>, is_first: bool) {
        if !is_first {
            focus::focus_heading();
        }
        storage::report_trouble();
    }
}

fn arrive((address, is_revisit): Visit) -> Route {
    let route = Route::to(&address, is_revisit, &world());
    if route == Route::Farewell {
        sound::stop();
    }
    // An update is offered only between games.
    page::set_flag("data-idle", if matches!(route, Route::Menu(_) | Route::Farewell) { "yes" } else { "no" });
    document().set_title(&say!("app.title", page = title(&route)));
    route
}

fn title(route: &Route) -> String {
    match route {
        Route::Menu(_) => say!("app.tagline"),
        Route::Choices(game) => words::game_name(*game),
        Route::Play(Opening::Table(table)) => words::game_name(table.round.game()),
        Route::Play(Opening::Visit(round)) => words::game_name(round.game()),
        Route::Play(Opening::Practice(_)) => say!("common.try-again"),
        Route::Review(_) => say!("review.name"),
        Route::Puzzle(_) => say!("puzzle.name"),
        Route::Mistakes => say!("mistakes.name"),
        Route::Live(_) => say!("live.name"),
        Route::Join => say!("join.name"),
        Route::MyGames => say!("games.name"),
        Route::Statistics => say!("statistics.name"),
        Route::Settings => say!("settings.name"),
        Route::Farewell => say!("farewell.name"),
    }
}
