//! Fetches the lessons' file in the page's language. Offline, the service worker has it.

use wasm_bindgen::JsCast;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{AbortSignal, RequestInit, Response};
use yew::Callback;

use super::page::flag;
use super::window;

const PATIENCE_MS: u32 = 15_000;

pub(crate) fn load(report: Callback<Option<String>>) {
    spawn_local(async move { report.emit(download().await) });
}

async fn download() -> Option<String> {
    let (address, options) =
        (format!("{}/lessons-{}.txt", flag("data-code"), flag("lang")), RequestInit::new());
    options.set_signal(Some(&AbortSignal::timeout_with_u32(PATIENCE_MS)));
    let response = JsFuture::from(window().fetch_with_str_and_init(&address, &options)).await.ok()?;
    JsFuture::from(response.dyn_into::<Response>().ok()?.text().ok()?).await.ok()?.as_string()
}
