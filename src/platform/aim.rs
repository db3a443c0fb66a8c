//! Aiming on a board of small boards, whose squares are too small to press blind. A pointer, the keyboard or a finger
//! puts `data-aimed` on a square, and the styles show its move. A finger makes that move when it lifts.

use std::cell::Cell;

use gloo_events::EventListener;
use noughts_app::gestures::{Slide, Tap};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, TouchEvent};
use yew::Callback;

use super::page::{find, set_flag};
use super::{document, listen, presses, window};

pub(super) const SMALL_SQUARE: &str = ".nested [data-move]";

thread_local! {
    /// The finger that is aiming.
    static SLIDE: Cell<Option<Slide>> = const { Cell::new(None) };
}

/// Watches for as long as the listeners are kept.
pub(super) fn watch() -> Vec<EventListener> {
    let window = window();
    let mut listeners = Vec::new();
    let mut on = |name, handler: fn(&Event)| listeners.push(EventListener::new(&window, name, handler));
    on("mouseover", |event| aim(small_square(event), ""));
    on("focusin", |event| aim(small_square(event), ""));
    on("mouseout", |_| aim(None, ""));
    on("focusout", |_| aim(None, ""));
    // Listening for this also has iOS show `:active`, on every screen.
    on("touchstart", on_touch_start);
    on("touchmove", |event| follow(SLIDE.get(), event));
    on("touchcancel", |event| follow(None, event));
    listeners.push(listen(&window, "touchend", Callback::from(|event| on_touch_end(&event))));
    if let Some(viewport) = window.visual_viewport() {
        listeners.push(EventListener::new(&viewport, "resize", |_| _ = note_panning()));
    }
    listeners
}

/// The small square that an event is on. For a touch, that is where it began.
pub(super) fn small_square(event: &Event) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(SMALL_SQUARE).ok()?
}

fn aim(square: Option<Element>, means: &str) {
    if let Some(old) = find("[data-aimed]").filter(|old| Some(old) != square.as_ref()) {
        let _ = old.remove_attribute("data-aimed");
    }
    if let Some(square) = square {
        let _ = square.set_attribute("data-aimed", means);
    }
}

/// Whether the page is zoomed in. The board may then fill the screen, so the styles leave a drag on it to the browser.
/// A page that only overflows is scrolled from beside the board.
fn note_panning() -> bool {
    let is_zoomed = window().visual_viewport().is_some_and(|viewport| viewport.scale() > 1.01);
    set_flag("data-drag", if is_zoomed { "pans" } else { "aims" });
    is_zoomed
}

fn place_of(event: &Event) -> Option<Tap> {
    let finger = event.unchecked_ref::<TouchEvent>().changed_touches().get(0)?;
    Some(Tap { x: finger.client_x().into(), y: finger.client_y().into(), millis: event.time_stamp() })
}

fn on_touch_start(event: &Event) {
    let is_alone = event.unchecked_ref::<TouchEvent>().touches().length() == 1;
    let start = place_of(event).filter(|_| is_alone && small_square(event).is_some());
    follow(start.map(|start| Slide { start, can_pan: note_panning() }), event);
}

/// Aims at the square under the finger, for as long as it is aiming.
fn follow(slide: Option<Slide>, event: &Event) {
    let place = place_of(event).filter(|&place| slide.is_some_and(|slide| slide.is_aiming(place)));
    let under = |place: Tap| {
        document().element_from_point(place.x as f32, place.y as f32)?.closest(SMALL_SQUARE).ok()?
    };
    SLIDE.set(place.and(slide));
    aim(place.and_then(under), "finger");
}

/// Presses the square that was shown, even if the finger rolled as it lifted.
fn on_touch_end(event: &Event) {
    // The browser would click where the touch began, and not at all after a slide or a long hold.
    if small_square(event).is_some() && event.cancelable() {
        event.prevent_default();
    }
    let (release, aimed) = (SLIDE.take().zip(place_of(event)), find("[data-aimed]"));
    aim(None, "");
    if let (Some((slide, place)), Some(square)) = (release, aimed)
        && slide.is_press(place)
        && presses::admit(place, Some(&square))
    {
        square.unchecked_into::<HtmlElement>().click();
    }
}
