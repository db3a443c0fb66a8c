//! The page's end of a live room's socket.

use gloo_events::EventListener;
use noughts_app::say;
use noughts_app::screens::{LiveCommand, Signal};
use noughts_game::live::{Input, Secret};
use wasm_bindgen::prelude::wasm_bindgen;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{MessageEvent, WebSocket};
use yew::Callback;

use super::{document, history, listen, page, window};

#[derive(Default)]
pub(super) struct Connection {
    socket: Option<Socket>,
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
                self.socket = Socket::open(report);
                if self.socket.is_none() {
                    report.emit(Signal::Socket(Input::Closed));
                }
            }
            LiveCommand::Disconnect => self.socket = None,
            // A failure shows as silence, which the client notices.
            LiveCommand::Send(text) => {
                drop(self.socket.as_ref().map(|open| open.socket.send_with_str(&text)))
            }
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
}

impl Socket {
    fn open(report: &Callback<Signal>) -> Option<Self> {
        let socket = WebSocket::new(&server_address()?).ok()?;
        let heard = |event: web_sys::Event| {
            let input = match event.dyn_ref::<MessageEvent>() {
                Some(message) => Input::Heard(message.data().as_string().unwrap_or_default()),
                None if event.type_() == "open" => Input::Opened,
                None => Input::Closed,
            };
            Signal::Socket(input)
        };
        Some(Self {
            _listeners: ["open", "message", "close"].map(|name| listen(&socket, name, report.reform(heard))),
            socket,
        })
    }
}

/// `live`, in the folder that the build named or else in the page's own.
fn server_address() -> Option<String> {
    let named = page::flag("data-server");
    let base = if named.is_empty() { page_address() } else { named };
    let (folder, _) = base.strip_prefix("http")?.rsplit_once('/')?;
    Some(["ws", folder, "/live"].concat())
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
