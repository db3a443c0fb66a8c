//! The root: shows the screen that the address names.

use gloo_events::EventListener;
use noughts_app::round::Origin;
use noughts_app::screens::route::Route;
use noughts_app::{say, words};
use noughts_game::address::Address;
use yew::prelude::*;

use super::analysis::AnalysisScreen;
use super::choices::ChoicesScreen;
use super::copy::JoinDeviceScreen;
use super::friends::FriendsScreen;
use super::learn::LearnScreen;
use super::lesson::LessonScreen;
use super::menu::{MenuScreen, farewell};
use super::mistakes::MistakesScreen;
use super::my_games::MyGamesScreen;
use super::play::PlayScreen;
use super::puzzle::PuzzleScreen;
use super::puzzles::PuzzlesScreen;
use super::review::ReviewScreen;
use super::room::{JoinScreen, RoomScreen};
use super::settings::settings_screen;
use super::statistics::StatisticsScreen;
use super::stream::StreamScreen;
use crate::platform::history::{self, Visit};
use crate::platform::storage::Loaded;
use crate::platform::world::with_world;
use crate::platform::{self, copy, document, focus, input, page, sound, storage, theme, window};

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
        copy::start();
        platform::friends::start();
        Self { route: arrive(first), visit: 0, _listeners: (navigation, input::watch(), others) }
    }

    fn update(&mut self, context: &Context<Self>, visit: Visit) -> bool {
        // A long history may still be loading. The visit is then made again, unless the player has gone elsewhere.
        if !storage::is_loaded(load_for(&visit.0)) {
            let link = context.link().clone();
            storage::when_loaded(Loaded::Everything, move || {
                link.send_message_batch(
                    Some(visit)
                        .filter(|visit| visit.0 == history::fragment())
                        .into_iter()
                        .collect::<Vec<_>>(),
                )
            });
            return false;
        }
        page::clear_good_news();
        copy::catch_up();
        self.route = arrive(visit);
        self.visit += 1;
        window().scroll_to_with_x_and_y(0.0, 0.0);
        true
    }

    fn view(&self, _context: &Context<Self>) -> Html {
        let screen = match self.route.clone() {
            Route::Menu(problem) => html! { <MenuScreen {problem} /> },
            Route::Choices(game) => html! { <ChoicesScreen {game} /> },
            Route::Play(opening) => html! { <PlayScreen {opening} /> },
            Route::Review(played, at) => html! { <ReviewScreen {played} {at} /> },
            Route::Puzzle(id) => html! { <PuzzleScreen {id} /> },
            Route::Puzzles(problem) => html! { <PuzzlesScreen {problem} /> },
            Route::Stream(game) => html! { <StreamScreen {game} /> },
            Route::Mistakes(from) => html! { <MistakesScreen {from} /> },
            Route::Analysis(study) => html! { <AnalysisScreen {study} /> },
            Route::Live(address) => html! { <RoomScreen {address} /> },
            Route::Join(code) => html! { <JoinScreen {code} /> },
            Route::JoinDevice(link) => html! { <JoinDeviceScreen {link} /> },
            Route::Friends => html! { <FriendsScreen /> },
            Route::Learn(game, problem) => html! { <LearnScreen {game} {problem} /> },
            Route::Lesson(id) => html! { <LessonScreen {id} /> },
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
        storage::report_notice();
    }
}

/// Asks for what an address needs, and says what that is. Only the menu can be shown before the finished rounds are loaded.
pub(super) fn load_for(address: &str) -> Loaded {
    if Address::parse(address) == Ok(Address::Menu) {
        return Loaded::Present;
    }
    storage::need_history();
    Loaded::Everything
}

fn arrive((address, is_revisit): Visit) -> Route {
    let route = with_world(|world| Route::to(&address, is_revisit, world));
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
        Route::Play(opening) if matches!(opening.round.origin, Origin::Practice(1..)) => {
            say!("common.try-again")
        }
        Route::Play(opening) => words::game_name(opening.round.game()),
        Route::Review(..) => say!("review.name"),
        Route::Puzzle(_) => say!("puzzle.name"),
        Route::Puzzles(_) | Route::Stream(_) => say!("places.puzzles"),
        Route::Mistakes(_) => say!("mistakes.name"),
        Route::Analysis(_) => say!("analysis.open"),
        Route::Live(_) => say!("live.name"),
        Route::Join(_) => say!("join.name"),
        Route::JoinDevice(_) => say!("copy.invite"),
        Route::Friends => say!("places.friends"),
        Route::Learn(..) => say!("places.learn"),
        Route::Lesson(id) => words::lesson_title(*id),
        Route::MyGames => say!("games.name"),
        Route::Statistics => say!("statistics.name"),
        Route::Settings => say!("settings.name"),
        Route::Farewell => say!("farewell.name"),
    }
}
