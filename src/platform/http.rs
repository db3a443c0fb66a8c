//! Requests to the server.

use js_sys::Reflect;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortSignal, RequestInit, Response};

use super::window;

const PATIENCE_MS: u32 = 30_000;
/// Browsers let only a small request outlive its page.
const MOST_BYTES_KEPT_ALIVE: usize = 60_000;

/// The text of the answer, if one came.
pub(super) async fn post(address: &str, body: &str) -> Option<String> {
    let text = fetch("POST", address, body).await?.text().ok()?;
    JsFuture::from(text).await.ok()?.as_string()
}

pub(super) async fn fetch(method: &str, address: &str, body: &str) -> Option<Response> {
    if !window().navigator().on_line() {
        return None;
    }
    let options = RequestInit::new();
    options.set_method(method);
    options.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MS)));
    if !body.is_empty() {
        options.set_body(&body.into());
    }
    Reflect::set(&options, &"keepalive".into(), &(body.len() < MOST_BYTES_KEPT_ALIVE).into()).ok()?;
    JsFuture::from(window().fetch_with_str_and_init(address, &options)).await.ok()?.dyn_into().ok()
}
