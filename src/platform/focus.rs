//! Keyboard focus: arrow keys move it to the nearest control in their direction, on boards, menus and dialogs alike.

use wasm_bindgen::JsCast;
use web_sys::{Element, FocusEvent, HtmlElement};

use super::document;
use super::page::find;

const CONTROLS: &str = "a[href], button, input:not([type=radio]), input:checked";
const TAB_STOP: &str = "[data-move][tabindex='0']";

pub(crate) fn focus(element: Option<Element>) {
    if let Some(element) = element {
        let _ = element.unchecked_into::<HtmlElement>().focus();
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

/// Moves focus by a step of (right, down). Returns false if the browser should have the key instead.
pub(crate) fn step((right, down): (f64, f64)) -> bool {
    let active = document().active_element().filter(|active| active.matches(CONTROLS).unwrap_or(false));
    let Some(active) = active else {
        focus(find("dialog[open] button").or_else(|| find(TAB_STOP)).or_else(|| find("main a, main button")));
        return true;
    };
    if down == 0.0 && active.tag_name() == "INPUT" {
        return false;
    }
    let Ok(Some(scope)) = active.closest(".board, dialog, main") else { return false };
    let Ok(controls) = scope.query_selector_all(CONTROLS) else { return false };
    let from = active.get_bounding_client_rect();
    let mut nearest = (f64::MAX, None);
    for control in
        (0..controls.length()).filter_map(|index| controls.get(index)).map(JsCast::unchecked_into::<Element>)
    {
        let to = control.get_bounding_client_rect();
        let across = to.x() - from.x() + (to.width() - from.width()) / 2.0;
        let along = to.y() - from.y() + (to.height() - from.height()) / 2.0;
        let ahead = across * right + along * down;
        // Beyond half of both sizes, a control is past this one rather than beside it.
        let clearance =
            ((to.width() + from.width()) * right.abs() + (to.height() + from.height()) * down.abs()) / 4.0;
        let distance = ahead + (across * down + along * right).abs() / 3.0;
        if to.width() > 0.0 && ahead > clearance && distance < nearest.0 {
            nearest = (distance, Some(control));
        }
    }
    focus(nearest.1);
    true
}
