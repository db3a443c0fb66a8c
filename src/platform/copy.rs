//! Carries requests about the server's copy, one at a time and never in the way of play.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;

use gloo_timers::callback::Timeout;
use js_sys::Promise;
use noughts_app::saves::copy::ServerState;
use noughts_app::screens::CopyCommand;
use noughts_progress::copy::{Answer, CopyRefusal, HEADER, Request};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Response;
use yew::Callback;

use super::http::{fetch, post};
use super::storage::{self, Loaded, saves};
use super::{document, listen, persistence, push, time, window};

/// Long enough for a round's result and its star to go together.
const SOON_MS: u32 = 1_000;
const NEWCOMER_MS: u32 = 2_000;
const FIRST_RETRY_MS: u32 = 5_000;
const LONGEST_RETRY_MS: u32 = 600_000;

thread_local! {
    static QUEUE: RefCell<VecDeque<(CopyCommand, Callback<Option<Answer>>)>> = const { RefCell::new(VecDeque::new()) };
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
    static TIMER: RefCell<Option<Timeout>> = const { RefCell::new(None) };
    static RETRY_MS: Cell<u32> = const { Cell::new(FIRST_RETRY_MS) };
}

/// Keeps the copy up to date for as long as the page lasts.
pub(crate) fn start() {
    storage::when_loaded(Loaded::Everything, || {
        listen(&window(), storage::URGENT, Callback::from(|_| exchange_in(SOON_MS))).forget();
        listen(&window(), "online", Callback::from(|_| exchange())).forget();
        // A page that is hidden may never be seen again, and one that is back may have missed another device's play.
        let on_visibility = |_| if document().hidden() { catch_up() } else { exchange() };
        listen(&document(), "visibilitychange", Callback::from(on_visibility)).forget();
        exchange();
    });
}

/// Sends any moves that were not worth a request of their own.
pub(crate) fn catch_up() {
    let is_behind = saves().copy.is_behind() || !saves().copy.exists() && saves().has_progress();
    if is_behind && storage::is_loaded(Loaded::Everything) {
        exchange();
    }
}

fn exchange_in(millis: u32) {
    TIMER.set(Some(time::after(millis, Box::new(exchange))));
}

fn exchange() {
    if !QUEUE.with_borrow(|queue| queue.iter().any(|waiting| waiting.0 == CopyCommand::Exchange)) {
        carry_out(CopyCommand::Exchange, Callback::noop());
    }
}

pub(super) fn carry_out(command: CopyCommand, report: Callback<Option<Answer>>) {
    QUEUE.with_borrow_mut(|queue| queue.push_back((command, report)));
    if !IS_BUSY.replace(true) {
        spawn_local(async {
            while let Some((command, report)) = QUEUE.with_borrow_mut(VecDeque::pop_front) {
                run(command, &report).await;
            }
            IS_BUSY.set(false);
        });
    }
}

async fn run(command: CopyCommand, report: &Callback<Option<Answer>>) {
    match command {
        CopyCommand::Exchange => exchange_all().await,
        CopyCommand::Ask(request) => {
            // The other device should find everything there, and the copy's number must be known to see it join.
            let is_inviting = matches!(request, Request::Invite { .. });
            let answer = ask(&request).await.0;
            if is_inviting {
                exchange_all().await;
            }
            report.emit(answer);
        }
        CopyCommand::Join(token, joining) => {
            let before = saves().copy.number();
            storage::change_and_tell(|saves| saves.apply(joining.stored()));
            let answer = ask(&Request::Join(token)).await.0;
            exchange_all().await;
            // The server may have done it, and only its answer been lost.
            let has_joined = saves().copy.number() != before;
            report.emit(answer.or(has_joined.then_some(Answer::Done)));
        }
        CopyCommand::ForgetDevice => {
            exchange_all().await;
            // While the cookie stays, everything would come back.
            let answer =
                if saves().copy.exists() { ask(&Request::Forget).await.0 } else { Some(Answer::Done) };
            if matches!(answer, Some(Answer::Done | Answer::Refused(CopyRefusal::Off | CopyRefusal::Erased)))
            {
                let turned_off = Promise::new(&mut |resolve, _| {
                    push::turn_off(Callback::from(move |_| drop(resolve.call0(&resolve))));
                });
                let _ = JsFuture::from(turned_off).await;
                storage::erase().await;
            }
            report.emit(answer);
        }
    }
}

async fn exchange_all() {
    let next = || saves().next_exchange();
    while let Some(request) = next()
        && ask(&request).await.1
    {}
    persistence::secure_storage();
    if matches!(saves().copy.server, ServerState::Silent | ServerState::Refused(_)) && saves().has_progress()
    {
        exchange_in(RETRY_MS.replace((2 * RETRY_MS.get()).min(LONGEST_RETRY_MS)));
    } else {
        RETRY_MS.set(FIRST_RETRY_MS);
        if saves().copy.expects_more() && saves().copy.server == ServerState::Working {
            exchange_in(NEWCOMER_MS);
        }
    }
}

/// The answer, and whether another exchange should follow.
async fn ask(request: &Request) -> (Option<Answer>, bool) {
    let answer = answer_to(request).await;
    let has_more =
        storage::change_and_tell(|saves| saves.hear_from_copy(request, answer.as_ref(), time::date().0));
    (answer, has_more)
}

async fn answer_to(request: &Request) -> Option<Answer> {
    // A static host is sent nothing. Only our server marks its page with this header.
    let is_known = saves().copy.exists() || saves().copy.server == ServerState::Working;
    if !is_known && !fetch("HEAD", "./", "").await.filter(Response::ok)?.headers().has(HEADER).ok()? {
        return Some(Answer::Refused(CopyRefusal::Off));
    }
    Answer::parse(&post(request.path(), &request.text()).await?)
}
