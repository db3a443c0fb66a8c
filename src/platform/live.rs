//! The page's end of a live room's socket.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Reflect;
use noughts_app::say;
use noughts_app::screens::{LiveCommand, Signal};
use noughts_game::live::{Input, Secret};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortSignal, MessageEvent, RequestInit, Response, WebSocket};
use yew::Callback;

use super::{document, history, listen, page, window};

/// The longest that the client waits to connect.
const POLL_PATIENCE_MS: u32 = 13_500;

#[derive(Default)]
pub(super) struct Connection {
    /// The latest try at connecting, which is empty until it has a socket. Replacing it abandons it.
    attempt: Rc<OnceCell<Socket>>,
    /// Whether the last socket has yet to open, or never did.
    is_server_in_doubt: Rc<Cell<bool>>,
    /// Hears the network come back.
    online: Option<EventListener>,
    /// The page's title before it said whose turn it is.
    title: Option<String>,
}

/// Dropping it closes the socket, and with the listeners gone nothing more is heard from it.
struct Socket {
    socket: WebSocket,
    _listeners: [EventListener; 3],
}

impl Drop for Socket {
    fn drop(&mut self) {
        let _ = self.socket.close();
    }
}

impl Connection {
    pub fn carry_out(&mut self, command: LiveCommand, report: &Callback<Signal>) {
        match command {
            LiveCommand::Connect => {
                self.online =
                    Some(listen(&window(), "online", report.reform(|_| Signal::Socket(Input::Woke))));
                self.connect(report.clone());
            }
            LiveCommand::Disconnect => self.attempt = Rc::default(),
            // A failure shows as silence, which the client notices.
            LiveCommand::Send(text) => drop(self.attempt.get().map(|open| open.socket.send_with_str(&text))),
            LiveCommand::ShowTurnInTitle(is_my_turn) => {
                let title = self.title.get_or_insert_with(|| document().title());
                document().set_title(&if is_my_turn {
                    say!("live.title-turn", title = title)
                } else {
                    title.clone()
                });
            }
        }
    }

    /// Firefox holds back a socket for longer after each that has failed, up to a minute. It does not hold back
    /// requests, so after one failure we wait until the server answers those.
    fn connect(&mut self, report: Callback<Signal>) {
        self.attempt = Rc::default();
        let (attempt, is_in_doubt) = (Rc::downgrade(&self.attempt), self.is_server_in_doubt.clone());
        spawn_local(async move {
            let is_there = !is_in_doubt.replace(true) || answers_poll().await.unwrap_or(false);
            let Some(attempt) = attempt.upgrade() else { return };
            match is_there.then(|| Socket::open(&report, is_in_doubt)).flatten() {
                Some(socket) => drop(attempt.set(socket)),
                None => report.emit(Signal::Socket(Input::Closed)),
            }
        });
    }
}

impl Socket {
    fn open(report: &Callback<Signal>, is_in_doubt: Rc<Cell<bool>>) -> Option<Self> {
        let socket = WebSocket::new(&["ws", server_folder().strip_prefix("http")?, "live"].concat()).ok()?;
        let heard = report.reform(move |event: web_sys::Event| {
            let input = match event.dyn_ref::<MessageEvent>() {
                Some(message) => Input::Heard(message.data().as_string().unwrap_or_default()),
                None if event.type_() == "open" => {
                    is_in_doubt.set(false);
                    Input::Opened
                }
                None => Input::Closed,
            };
            Signal::Socket(input)
        });
        Some(Self {
            _listeners: ["open", "message", "close"].map(|name| listen(&socket, name, heard.clone())),
            socket,
        })
    }
}

/// Only our server answers 204, and not a proxy or a static host in its place.
async fn answers_poll() -> Option<bool> {
    let options = RequestInit::new();
    options.set_signal(Some(&AbortSignal::timeout_with_u32(POLL_PATIENCE_MS)));
    // A proxy's redirect to its sign-in page is an answer that `assets/sw.js` looks out for.
    for (option, value) in [("cache", "no-store"), ("redirect", "manual")] {
        Reflect::set(&options, &option.into(), &value.into()).ok()?;
    }
    let answer = JsFuture::from(window().fetch_with_str_and_init(&(server_folder() + "live"), &options));
    Some(answer.await.ok()?.dyn_into::<Response>().ok()?.status() == 204)
}

/// Where the live server is, ending in a slash: the folder that the build named, or else the page's own.
pub(super) fn server_folder() -> String {
    let named = page::flag("data-server");
    let base = if named.is_empty() { page_address() } else { named };
    base.trim_end_matches(|letter| letter != '/').to_owned()
}

/// Up to its `#`.
pub(crate) fn page_address() -> String {
    history::url_of("")
}

/// Unlike a game's randomness, this has no fallback: a seat that could be guessed is no seat.
pub(crate) fn new_secret() -> Secret {
    let mut bytes = [0; 16];
    getrandom::fill(&mut bytes).ok().unwrap_throw();
    Secret::from_bytes(bytes)
}

#[wasm_bindgen(js_namespace = updates)]
extern "C" {
    /// Fetches the site's latest version, and reloads.
    #[wasm_bindgen(js_name = reloadLatest)]
    pub(crate) fn update();
}
