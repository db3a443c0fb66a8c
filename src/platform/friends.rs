//! Carries the request that asks the server about this device's seats, one at a time.

use std::cell::Cell;

use noughts_app::saves::inquiry::{self, Contact};
use noughts_game::live::friends::{Inquiry, PATH, Report};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::storage::{self, Loaded, saves};
use super::{http, listen, time, window};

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

async fn inquire() {
    let inquiry = inquiry::inquiry(&saves());
    let report = report_on(&inquiry).await;
    if storage::change_and_tell(|saves| saves.hear_report(&inquiry, report.as_ref(), time::date().0)) {
        IS_WANTED.set(true);
    }
}

async fn report_on(inquiry: &Inquiry) -> Option<Report> {
    Report::parse(&http::post(PATH, &inquiry.text()).await?)
}
