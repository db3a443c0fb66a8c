//! The export file: writing it as a download, and reading one that the player picks.

use gloo_events::EventListener;
use js_sys::{Array, JSON, Object, Reflect};
use noughts_app::saves::backup::{BadBackup, MOST_BYTES, Members};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Blob, BlobPropertyBag, File, FileReader, HtmlElement, Url};
use yew::Callback;

pub(crate) fn download(members: &Members) -> Result<(), JsValue> {
    let object = Object::new();
    for (name, text) in members {
        Reflect::set(&object, &name.into(), &text.into())?;
    }
    let json = JSON::stringify_with_replacer_and_space(&object, &JsValue::NULL, &2.into())?;
    let kind = BlobPropertyBag::new();
    kind.set_type("application/json");
    let blob = Blob::new_with_str_sequence_and_options(&Array::of1(&json), &kind)?;
    let link = super::document().create_element("a")?;
    // The URL is left to die with the page: revoking it early cancels the download in Safari.
    link.set_attribute("href", &Url::create_object_url_with_blob(&blob)?)?;
    link.set_attribute("download", "noughts.json")?;
    link.unchecked_into::<HtmlElement>().click();
    Ok(())
}

/// Reads a file's members. The browser's decoder deals with byte-order marks, UTF-16 included.
pub(crate) fn read(file: &File, then: Callback<Result<Members, BadBackup>>) {
    if file.size() > MOST_BYTES.into() {
        return then.emit(Err(BadBackup::TooLarge));
    }
    let Some(reader) = FileReader::new().ok().filter(|reader| reader.read_as_text(file).is_ok()) else {
        return then.emit(Err(BadBackup::Unreadable));
    };
    let source = reader.clone();
    let finish = move |_: &web_sys::Event| {
        let text = source.result().ok().and_then(|text| text.as_string());
        then.emit(text.ok_or(BadBackup::Unreadable).and_then(|text| members(&text)));
    };
    EventListener::new(&reader, "loadend", finish).forget();
}

fn members(json: &str) -> Result<Members, BadBackup> {
    let value = JSON::parse(json).map_err(|_| BadBackup::NotJson)?;
    let object = value.dyn_ref::<Object>().ok_or(BadBackup::NotOurs)?;
    let member = |name: JsValue| {
        let text = Reflect::get(object, &name).ok()?;
        // Anything but a string is kept as its JSON, for the checks to refuse by name.
        Some((name.as_string()?, text.as_string().or_else(|| JSON::stringify(&text).ok()?.as_string())?))
    };
    Object::keys(object).iter().map(member).collect::<Option<_>>().ok_or(BadBackup::NotOurs)
}
