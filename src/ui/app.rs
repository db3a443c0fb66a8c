//! The root: reads the address and shows its screen.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use yew::prelude::*;

use super::choices::Choices;
use super::play::{Play, Purpose};
use super::puzzle::PuzzleScreen;
use super::review::ReviewScreen;
use super::statistics::statistics;
use super::widgets::group;
use super::{keys, pages, settings};
use crate::platform::storage::{report_trouble, saves};
use crate::platform::{document, focus, history, listen, page, sound, touch, window};
use crate::record::address::{Address, BadAddress};
use crate::saves::arrival::{Arrival, arrive};
use crate::session::Session;

pub(super) enum Message {
    Navigated,
    /// Another tab has saved something.
    Stored,
}

pub(super) struct App {
    address: Result<Address, BadAddress>,
    /// How a game's address met the saved game.
    arrival: Option<Arrival>,
    /// Counts navigations, so that each gets a new screen.
    visit: u32,
    needs_focus: bool,
    _listeners: [EventListener; 7],
}

impl Component for App {
    type Message = Message;
    type Properties = ();

    fn create(context: &Context<Self>) -> Self {
        let (link, window) = (context.link(), window());
        let lift = Callback::from(|event| touch::note_lift(&event));
        let _listeners = [
            listen(&window, "hashchange", link.callback(|_| Message::Navigated)),
            listen(&window, "popstate", Callback::from(|_| history::note_traversal())),
            listen(&window, "storage", link.callback(|_| Message::Stored)),
            listen(
                &window,
                "keydown",
                Callback::from(|event: Event| event.dyn_ref().map_or((), keys::handle)),
            ),
            listen(&window, "click", Callback::from(|_| sound::note_gesture())),
            listen(&window, "pointerup", lift.clone()),
            listen(&window, "pointercancel", lift),
        ];
        let mut app =
            Self { address: Ok(Address::Menu), arrival: None, visit: 0, needs_focus: false, _listeners };
        app.navigate();
        settings::apply_theme();
        page::set_flag("data-phase", "running");
        app
    }

    fn update(&mut self, _context: &Context<Self>, message: Message) -> bool {
        match message {
            Message::Navigated => {
                self.navigate();
                self.needs_focus = true;
                window().scroll_to_with_x_and_y(0.0, 0.0);
            }
            Message::Stored => settings::apply_theme(),
        }
        true
    }

    fn view(&self, _context: &Context<Self>) -> Html {
        let play =
            |session: &Session, purpose: Purpose| html! { <Play session={session.clone()} {purpose} /> };
        let screen = match (&self.address, &self.arrival) {
            (Ok(Address::Play(linked)), Some(Arrival::Conflict(saved))) => pages::conflict(saved, linked),
            (_, Some(Arrival::Play(session))) => play(session, Purpose::Play),
            (_, Some(Arrival::Visit(session))) => play(session, Purpose::Visit),
            (Ok(Address::Retry(played)), _) => play(&Session::new(played.clone()), Purpose::Practice),
            (Ok(Address::Choices(game)), _) => html! { <Choices game={*game} /> },
            (Ok(Address::Review(played)), _) => html! { <ReviewScreen played={played.clone()} /> },
            (Ok(Address::Puzzle(practice)), _) => html! { <PuzzleScreen practice={*practice} /> },
            (Ok(Address::Statistics), _) => statistics(),
            (Ok(Address::Settings), _) => pages::settings(),
            (Ok(Address::Farewell), _) => pages::farewell(),
            (address, _) => pages::menu(address.as_ref().err()),
        };
        group("div", "", vec![html! { <div key={self.visit}>{ screen }</div> }])
    }

    fn rendered(&mut self, _context: &Context<Self>, _first: bool) {
        if std::mem::take(&mut self.needs_focus) && page::find("dialog[open]").is_none() {
            focus::focus(page::find("h1"));
        }
        report_trouble();
    }
}

impl App {
    fn navigate(&mut self) {
        self.address = Address::parse(&history::fragment());
        self.visit += 1;
        let revisited = history::arrive(self.address == Ok(Address::Menu));
        let (title, arrival) = match &self.address {
            Ok(Address::Play(played)) => {
                let game = played.record.game();
                (game.name(), Some(arrive(played, saves().session(game), revisited)))
            }
            Ok(Address::Retry(_)) => ("Try again", None),
            Ok(Address::Choices(game)) => (game.name(), None),
            Ok(Address::Review(_)) => ("Review", None),
            Ok(Address::Puzzle(_)) => ("Puzzle", None),
            Ok(Address::Statistics) => ("Statistics", None),
            Ok(Address::Settings) => ("Settings", None),
            Ok(Address::Farewell) => {
                sound::stop();
                ("Goodbye", None)
            }
            Ok(Address::Menu) | Err(_) => ("Five games of tic-tac-toe", None),
        };
        document().set_title(&["Noughts · ", title].concat());
        self.arrival = arrival;
    }
}
