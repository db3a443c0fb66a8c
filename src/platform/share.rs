//! Sharing: the system's sheet, else the clipboard, else the player copies it by hand.

use js_sys::{Promise, Reflect};
use noughts_app::screens::{Shared, Unsent};
use wasm_bindgen::prelude::{Closure, JsValue};
use web_sys::ShareData;
use yew::Callback;

use super::{navigator_has, window};

/// Shares a URL, with a message ahead of it if there is one.
pub(crate) fn share(message: Option<&str>, url: &str, report: Callback<Shared>) {
    let text = message.map_or(url.to_owned(), |message| [message, " ", url].concat());
    if !navigator_has("share") {
        return copy(text, report);
    }
    let data = ShareData::new();
    data.set_url(url);
    if let Some(message) = message {
        data.set_text(message);
    }
    let then = move |failure: Option<JsValue>| {
        let name = |error: &JsValue| Reflect::get(error, &"name".into()).ok()?.as_string();
        match failure {
            None => report.emit(Shared::Sent),
            // Closing the sheet is a choice, not a failure.
            Some(error) if name(&error).as_deref() == Some("AbortError") => report.emit(Shared::Cancelled),
            Some(_) => copy(text.clone(), report.clone()),
        }
    };
    when_settled(&window().navigator().share_with_data(&data), Callback::from(then));
}

pub(crate) fn copy(text: String, report: Callback<Shared>) {
    if !navigator_has("clipboard") {
        return report.emit(Shared::Unsent(Unsent { text, is_copied: false }));
    }
    let promise = window().navigator().clipboard().write_text(&text);
    let then = move |failure: Option<JsValue>| {
        report.emit(Shared::Unsent(Unsent { text: text.clone(), is_copied: failure.is_none() }))
    };
    when_settled(&promise, Callback::from(then));
}

/// Calls back with the error, if there is one.
fn when_settled(promise: &Promise, then: Callback<Option<JsValue>>) {
    let [kept, broken] = [false, true].map(|failed| {
        let then = then.clone();
        Closure::<dyn FnMut(JsValue)>::new(move |value| then.emit(Some(value).filter(|_| failed)))
    });
    let _ = promise.then2(&kept, &broken);
    // The browser's collector frees them with the promise.
    kept.forget();
    broken.forget();
}
