//! Waiting until the screen has been drawn.

use gloo_events::EventListener;
use wasm_bindgen::JsCast;
use wasm_bindgen::prelude::{Closure, JsValue};
use web_sys::IntersectionObserver;
use yew::Callback;

use super::{document, listen};

/// Dropping it cancels the call.
pub(crate) struct AfterPaint {
    observer: IntersectionObserver,
    _on_report: Closure<dyn FnMut(JsValue)>,
    _on_hidden: EventListener,
}

impl Drop for AfterPaint {
    fn drop(&mut self) {
        self.observer.disconnect();
    }
}

/// Calls back after the next frame, or when the page is hidden or closed, since no frame will come then.
pub(crate) fn after_paint(then: Callback<()>) -> Option<AfterPaint> {
    let _on_hidden = listen(&document(), "visibilitychange", then.reform(|_| ()));
    // An observer's first report comes just after a frame, where `requestAnimationFrame` comes just before it.
    let _on_report = Closure::<dyn FnMut(JsValue)>::new(move |_| then.emit(()));
    let observer = IntersectionObserver::new(_on_report.as_ref().unchecked_ref()).ok()?;
    observer.observe(&document().document_element()?);
    Some(AfterPaint { observer, _on_report, _on_hidden })
}
