//! Fingers on a board, and aiming where its squares are too small to press blind. A pointer, the keyboard or a finger
//! puts `data-aimed` on a small square, and the styles show its move. On any board, a finger moves when it lifts.

use std::cell::{Cell, RefCell};

use gloo_events::EventListener;
use noughts_app::gestures::{Slide, Tap};
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, TouchEvent};
use yew::Callback;

use super::page::{find, set_flag};
use super::{document, listen, presses, window};

const SQUARE: &str = "[data-move]";
pub(super) const SMALL_SQUARE: &str = ".nested [data-move]";

thread_local! {
    /// The finger that is aiming.
    static SLIDE: Cell<Option<Slide>> = const { Cell::new(None) };
    static AIMED: RefCell<Option<Element>> = const { RefCell::new(None) };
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
    target(event, SMALL_SQUARE)
}

fn target(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

fn aim(square: Option<Element>, means: &str) {
    if let Some(old) = AIMED.replace(square.clone()).filter(|old| Some(old) != square.as_ref()) {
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
    let start = place_of(event).filter(|_| is_alone && target(event, SQUARE).is_some());
    let small = start.and_then(|_| small_square(event));
    SLIDE.set(start.map(|start| Slide { start, can_pan: small.is_none() || note_panning() }));
    aim(small, "finger");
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

/// Presses the square that was shown, even if the finger rolled as it lifted. Left to itself, the browser would first
/// act out a mouse and paint that, click where the touch began, and not click at all after a slide or a long hold.
fn on_touch_end(event: &Event) {
    let press = SLIDE.take().zip(place_of(event)).filter(|&(slide, place)| slide.is_press(place));
    let (is_small, aimed) = (small_square(event).is_some(), AIMED.with_borrow(Clone::clone));
    aim(None, "");
    if event.cancelable() && (is_small || press.is_some()) {
        event.prevent_default();
    }
    let square = if is_small { aimed.clone() } else { target(event, SQUARE).filter(|_| event.cancelable()) };
    if let (Some((_, place)), Some(square)) = (press, square)
        && presses::admit(place, aimed.as_ref())
    {
        // A click of the browser's own would have taken the focus from a field, and put the keyboard away.
        if let Some(field) = find("input:focus") {
            let _ = field.unchecked_into::<HtmlElement>().blur();
        }
        square.unchecked_into::<HtmlElement>().click();
    }
}
