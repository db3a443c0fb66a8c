//! Carries the request that asks the server about this device's seats, one at a time.

use std::cell::Cell;

use noughts_app::saves::inquiry::{self, Contact};
use noughts_app::saves::preferences::{self, Notify};
use noughts_app::saves::{friends, players};
use noughts_game::live::friends::{Inquiry, PATH, Report};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::push::{self, Status};
use super::storage::{self, Loaded, saves};
use super::{http, listen, live, time, window};

thread_local! {
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
    static IS_WANTED: Cell<bool> = const { Cell::new(false) };
}

/// Asks again whenever the network comes back after a request has failed.
pub(crate) fn start() {
    let retry = |_| {
        if saves().contact == Contact::Silent {
            ask();
        }
    };
    listen(&window(), "online", Callback::from(retry)).forget();
}

/// An answer that is already on its way may be out of date, so another request follows it.
pub(crate) fn ask() {
    IS_WANTED.set(true);
    if IS_BUSY.replace(true) {
        return;
    }
    // Only with the finished rounds loaded can it tell which of the answer's are new.
    storage::when_loaded(Loaded::Everything, || {
        spawn_local(async {
            while IS_WANTED.replace(false) {
                inquire().await;
            }
            IS_BUSY.set(false);
        });
    });
}

/// The player has said whether they want notifications, which the server must hear.
pub(crate) fn hear_choice() {
    storage::change_and_tell(|saves| saves.apply(preferences::change(&Notify { is_answered: true })));
    ask();
}

async fn inquire() {
    let inquiry = Inquiry { push: push::change(), ..inquiry::inquiry(&saves()) };
    let report = report_on(&inquiry).await;
    if storage::change_and_tell(|saves| saves.hear_report(&inquiry, report.as_ref(), time::date().0)) {
        IS_WANTED.set(true);
    }
    if let Some(report) = report {
        push::hear(report.push_key, Callback::from(|()| ask()));
        show_count();
    }
}

async fn report_on(inquiry: &Inquiry) -> Option<Report> {
    Report::parse(&http::post(&(live::server_folder() + PATH), &inquiry.text()).await?)
}

/// Puts on the app's icon how many rooms wait for anyone at this device. Without notifications it would soon be wrong.
pub(crate) fn show_count() {
    let saves = saves();
    let players = players::all(&saves).into_iter().filter(|_| push::status() == Status::On);
    let rooms = players.flat_map(|player| friends::all(&saves, player.id));
    push::set_badge(rooms.filter(|friend| friend.needs_attention()).count() as u32);
}
