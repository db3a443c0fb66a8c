//! Keyboard focus: arrow keys move it to the nearest control in their direction, on boards, menus and dialogs alike.

use wasm_bindgen::JsCast;
use web_sys::{DomRect, Element, FocusEvent, HtmlElement};

use super::document;
use super::page::{find, find_all};

const CONTROLS: &str = "a[href], button:not([data-ply]), summary, input:not([type=radio]), input:checked";
const TAB_STOP: &str = "[data-move][tabindex='0']";

pub(crate) fn focus(element: Option<Element>) {
    if let Some(element) = element {
        let _ = element.unchecked_into::<HtmlElement>().focus();
    }
}

/// Starts a screen reader and the keyboard at the top of a new screen, unless something there has the focus.
pub(crate) fn focus_heading() {
    if find("dialog[open], main :focus").is_none() {
        focus(find("h1"));
    }
}

/// The board is one stop for Tab, at the slot that last had the focus.
pub(crate) fn move_tab_stop(event: FocusEvent) {
    for (slot, index) in [(find(TAB_STOP), "-1"), (event.target().map(JsCast::unchecked_into), "0")] {
        if let Some(slot) = slot {
            let _ = slot.set_attribute("tabindex", index);
        }
    }
}

/// A step of (right, down).
pub(super) type Direction = (f64, f64);

/// Moves the focus. Returns false if the browser should have the key instead: to change a field, or to scroll.
pub(super) fn step(direction: Direction) -> bool {
    let active = document().active_element().filter(|active| active.matches(CONTROLS).unwrap_or(false));
    let Some(active) = active else {
        let is_in_list = find(".moves:focus, .scroller:focus").is_some();
        let first = || {
            find("dialog[open] button")
                .or_else(|| find(TAB_STOP))
                .or_else(|| find("main a:not(.top *), main button"))
        };
        focus(first().filter(|_| !is_in_list));
        return !is_in_list;
    };
    if direction.1 == 0.0 && active.tag_name() == "INPUT" {
        return false;
    }
    // The board's own squares come first, and from its edge the arrows lead on to the rest of the screen.
    let within = |scope| nearest(&active, &active.closest(scope).ok()??, direction);
    let next = within(".board").or_else(|| within("dialog, main"));
    let has_moved = next.is_some();
    focus(next);
    has_moved
}

fn nearest(active: &Element, scope: &Element, direction: Direction) -> Option<Element> {
    let from = active.get_bounding_client_rect();
    let mut nearest = (f64::MAX, None);
    for control in find_all(scope, CONTROLS) {
        let is_folded_away = control.matches("details:not([open]) input").unwrap_or(false);
        match distance(&from, &control.get_bounding_client_rect(), direction) {
            Some(distance) if distance < nearest.0 && !is_folded_away => nearest = (distance, Some(control)),
            _ => {}
        }
    }
    nearest.1
}

/// How far a control is to go, if it is showing and lies that way. One straight ahead beats any that is off to a side.
fn distance(from: &DomRect, to: &DomRect, (right, down): Direction) -> Option<f64> {
    const OFF_TO_A_SIDE: f64 = 10_000.0;
    let across = to.x() - from.x() + (to.width() - from.width()) / 2.0;
    let along = to.y() - from.y() + (to.height() - from.height()) / 2.0;
    let (widths, heights) = (to.width() + from.width(), to.height() + from.height());
    let (ahead, aside) = (across * right + along * down, (across * down + along * right).abs());
    // Beyond half of both sizes, a control is past this one rather than beside it.
    let is_past = ahead > (widths * right.abs() + heights * down.abs()) / 4.0;
    let is_in_line = aside < (widths * down.abs() + heights * right.abs()) / 2.0 - 1.0;
    (to.width() > 0.0 && is_past)
        .then_some(ahead + aside / 3.0 + if is_in_line { 0.0 } else { OFF_TO_A_SIDE })
}

/// The part of the page that holds the keyboard's focus, for [`recover`].
pub(crate) fn place() -> Option<Element> {
    find(":focus-visible")?.closest("section, dialog, main").ok()?
}

/// If the control that had the focus has gone, gives it to the board or else to the first control in the same place.
/// Where that place has gone too, as a dialog does, the screen stands in for it.
pub(crate) fn recover(place: &Element) {
    if find(":focus").is_none() {
        let place = if place.is_connected() { Some(place.clone()) } else { find("main") };
        let first = |selector| place.as_ref()?.query_selector(selector).ok()?;
        focus(first(TAB_STOP).or_else(|| first("input:checked, button:not(.round, [hidden]), a[href]")));
    }
}
