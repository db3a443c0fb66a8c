//! Reads aloud, by a voice that is on the device.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use noughts_app::say;
use noughts_app::voices::{self, Voice};
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::EventTarget;
use yew::Callback;

use super::{listen, page, time};

#[wasm_bindgen]
extern "C" {
    /// Some web views have none.
    #[wasm_bindgen(thread_local_v2, js_namespace = window, js_name = speechSynthesis)]
    static SYNTHESIS: Option<SpeechSynthesis>;

    #[wasm_bindgen(extends = EventTarget)]
    #[derive(Clone)]
    type SpeechSynthesis;
    #[wasm_bindgen(method, js_name = getVoices)]
    fn voices(this: &SpeechSynthesis) -> Vec<SpeechSynthesisVoice>;
    #[wasm_bindgen(method)]
    fn speak(this: &SpeechSynthesis, utterance: &SpeechSynthesisUtterance);
    #[wasm_bindgen(method)]
    fn cancel(this: &SpeechSynthesis);

    type SpeechSynthesisVoice;
    #[wasm_bindgen(method, getter)]
    fn lang(this: &SpeechSynthesisVoice) -> String;
    #[wasm_bindgen(method, getter = localService)]
    fn is_local(this: &SpeechSynthesisVoice) -> bool;
    #[wasm_bindgen(method, getter = default)]
    fn is_default(this: &SpeechSynthesisVoice) -> bool;

    type SpeechSynthesisUtterance;
    #[wasm_bindgen(constructor)]
    fn new(text: &str) -> SpeechSynthesisUtterance;
    #[wasm_bindgen(method, setter)]
    fn set_voice(this: &SpeechSynthesisUtterance, voice: &SpeechSynthesisVoice);
    #[wasm_bindgen(method, setter)]
    fn set_lang(this: &SpeechSynthesisUtterance, language: &str);
}

/// A browser lists no voices until it has found them, and never says that it has none.
const PATIENCE_MS: u32 = 2000;

thread_local! {
    /// What ends the wait for the list of voices.
    static WAITING: RefCell<Option<(EventListener, Timeout)>> = const { RefCell::new(None) };
    static HAS_EXPLAINED: Cell<bool> = const { Cell::new(false) };
}

fn synthesis() -> Option<SpeechSynthesis> {
    SYNTHESIS.with(Option::clone)
}

fn voice(synthesis: &SpeechSynthesis) -> Option<SpeechSynthesisVoice> {
    let mut all = synthesis.voices();
    let described = |voice: &SpeechSynthesisVoice| Voice {
        language: voice.lang(),
        is_on_device: voice.is_local(),
        is_default: voice.is_default(),
    };
    let index = voices::pick(&page::flag("lang"), &all.iter().map(described).collect::<Vec<_>>())?;
    Some(all.swap_remove(index))
}

/// Whether the device has one for the page's language.
pub(crate) fn has_voice() -> bool {
    synthesis().as_ref().and_then(voice).is_some()
}

/// Calls back when the list of voices changes, for as long as the listener is kept.
pub(crate) fn watch(on_change: Callback<()>) -> Option<EventListener> {
    Some(listen(synthesis()?.as_ref(), "voiceschanged", on_change.reform(drop)))
}

/// Takes the place of whatever was being read.
pub(crate) fn read(text: String) {
    stop();
    if synthesis().is_none_or(|synthesis| !synthesis.voices().is_empty()) {
        return read_now(&text);
    }
    let go_on = Callback::from(move |()| WAITING.take().map_or((), |_| read_now(&text)));
    WAITING.set(watch(go_on.clone()).zip(Some(time::after(PATIENCE_MS, Box::new(move || go_on.emit(()))))));
}

pub(crate) fn stop() {
    WAITING.take();
    synthesis().inspect(SpeechSynthesis::cancel);
}

/// With no voice, it says so once in a visit.
fn read_now(text: &str) {
    match synthesis().and_then(|synthesis| Some((voice(&synthesis)?, synthesis))) {
        Some((voice, synthesis)) => {
            let utterance = SpeechSynthesisUtterance::new(text);
            utterance.set_voice(&voice);
            utterance.set_lang(&voice.lang());
            synthesis.speak(&utterance);
        }
        None if !HAS_EXPLAINED.replace(true) => page::show_notice(&say!("aids.no-voice")),
        None => {}
    }
}
