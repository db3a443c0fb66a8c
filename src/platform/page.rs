//! The parts of the page that outlive every screen: its root attributes, live region and notice.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::wasm_bindgen;
use web_sys::Element;

use super::document;

#[wasm_bindgen(js_namespace = boot)]
extern "C" {
    /// Ends the wait that `assets/boot.js` shows.
    #[wasm_bindgen(js_name = showApp)]
    pub(crate) fn show_app();
}

/// Sets an attribute on `<html>`, for the styles to follow.
pub(crate) fn set_flag(name: &str, value: &str) {
    // Setting it again would restyle the whole page.
    if let Some(root) =
        document().document_element().filter(|root| root.get_attribute(name).as_deref() != Some(value))
    {
        let _ = root.set_attribute(name, value);
    }
}

/// A value that the build left on `<html>`.
pub(crate) fn flag(name: &str) -> String {
    document().document_element().and_then(|root| root.get_attribute(name)).unwrap_or_default()
}

pub(crate) fn find(selector: &str) -> Option<Element> {
    document().query_selector(selector).ok()?
}

pub(crate) fn find_all(scope: &Element, selector: &str) -> Vec<Element> {
    let Ok(found) = scope.query_selector_all(selector) else { return Vec::new() };
    (0..found.length()).filter_map(|index| found.get(index)).map(JsCast::unchecked_into).collect()
}

/// Has a screen reader say something, once.
pub(crate) fn announce(text: &str) {
    // Everything outside a modal dialog is inert, so a dialog has a live region of its own.
    let Some(region) = find("dialog[open] [aria-live]").or_else(|| find("#announcer")) else { return };
    // A new node is spoken even if its words repeat. The one before stays, in case it is still being read.
    if let Ok(line) = document().create_element("p") {
        line.set_text_content(Some(text));
        let _ = region.append_child(&line);
    }
    if let Some(oldest) = region.first_element_child().filter(|_| region.child_element_count() > 2) {
        oldest.remove();
    }
}

/// Shows a message until the player dismisses it.
pub(crate) fn show_notice(text: &str) {
    set_notice("toast", Some(text));
}

/// Shows a message until the next screen. If a warning is on show, it joins that instead of hiding it.
pub(crate) fn show_good_news(text: &str) {
    match find("#notice:not(.silent, .passing) span").and_then(|words| words.text_content()) {
        Some(warning) => show_notice(&[&warning, " ", text].concat()),
        None => set_notice("toast passing", Some(text)),
    }
}

pub(crate) fn clear_good_news() {
    if find("#notice.passing").is_some() {
        clear_notice();
    }
}

/// Lets the player dismiss the notice, for as long as the listener is kept.
pub(crate) fn watch_notice() -> Option<EventListener> {
    find("#notice button").map(|button| EventListener::new(&button, "click", |_| clear_notice()))
}

fn clear_notice() {
    set_notice("toast silent", None);
}

fn set_notice(class: &str, text: Option<&str>) {
    if let Some((notice, words)) = find("#notice").zip(find("#notice span")) {
        notice.set_class_name(class);
        words.set_text_content(text);
    }
}

/// Takes away the notice and the announcements, which outlive the screen that made them.
pub(super) fn clear_messages() {
    clear_notice();
    if let Some(announcer) = find("#announcer") {
        announcer.set_text_content(None);
    }
}

/// Scrolls a list so that its current item, or else its last, is in view. The page itself stays put.
pub(crate) fn reveal_current(list: &str) {
    let Some(list) = find(list) else { return };
    let current = list.query_selector("[aria-current]").ok().flatten().or_else(|| list.last_element_child());
    if let Some(item) = current {
        let (inner, outer) = (item.get_bounding_client_rect(), list.get_bounding_client_rect());
        let across = inner.x() - outer.x() - (outer.width() - inner.width()) / 2.0;
        list.scroll_by_with_x_and_y(across, inner.y() - outer.y() - (outer.height() - inner.height()) / 2.0);
    }
}
