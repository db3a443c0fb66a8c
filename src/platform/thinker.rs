//! The page's end of the worker.

use gloo_events::EventListener;
use js_sys::Uint8Array;
use noughts_app::screens::Signal;
use noughts_game::messages::{Question, decode, encode};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, Worker};
use yew::Callback;

/// Dropping it ends the worker, and with the listeners gone no late answer can arrive.
pub(super) struct Thinker {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Drop for Thinker {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Thinker {
    pub fn start(report: &Callback<Signal>) -> Option<Self> {
        let worker = Worker::new(&[&super::page::flag("data-code"), "/thinker.js"].concat()).ok()?;
        worker.post_message(&(super::entropy() as u32).into()).ok()?;
        let listen = |name| {
            let report = report.clone();
            EventListener::new(&worker, name, move |event| {
                let data = event.dyn_ref::<MessageEvent>().map(MessageEvent::data).unwrap_or_default();
                let answer = data.dyn_ref::<Uint8Array>().and_then(|bytes| decode(&bytes.to_vec()));
                report.emit(answer.map_or(Signal::ThinkerFailed, Signal::Heard));
            })
        };
        Some(Self { _listeners: [listen("message"), listen("error")], worker })
    }

    /// Whether the question went.
    pub fn ask(&self, question: &Question) -> bool {
        self.worker.post_message(&Uint8Array::from(&encode(question)[..])).is_ok()
    }
}
