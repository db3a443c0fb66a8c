//! Typing a move on a board of small boards: one digit picks a board, and the next its square.
//!
//! The first digit never moves, so a pair always means the same. Where only one board is open, it also takes the
//! focus to that square of it, so that one digit and Enter are enough.

use noughts_app::say;
use web_sys::Element;

use super::aim::SMALL_SQUARE;
use super::focus::focus;
use super::page::{announce, find, find_all};
use super::presses::press;

/// Whether the key was ours.
pub(super) fn obey(key: &str) -> bool {
    let Some(board) = find(SMALL_SQUARE).and_then(|square| square.parent_element()) else { return false };
    let picked = find(".group[data-picked]").map(|group| number(&group));
    match (key.as_bytes(), picked) {
        ([b'1'..=b'9'], None) => pick(&board, key),
        // After a stray digit, the right pair still works.
        ([b'1'..=b'9'], Some(group)) if !is_open(&group) && is_open(key) => {
            forget();
            pick(&board, key);
        }
        ([b'1'..=b'9'], Some(group)) => square(&group, key).map_or((), press),
        (b"Escape" | b"Backspace" | b"0", Some(_)) => forget(),
        _ => return false,
    }
    true
}

/// Drops a half-made choice.
pub(super) fn forget() {
    while let Some(picked) = find("[data-picked]") {
        let _ = picked.remove_attribute("data-picked");
    }
}

fn pick(board: &Element, digit: &str) {
    const CENTRE: &str = "5";
    focus(match &find_all(board, ".group.open")[..] {
        [only] => square(&number(only), digit),
        _ => square(digit, CENTRE),
    });
    for part in find_all(board, &format!("[data-group='{digit}'], [data-move^='{digit}']")) {
        let _ = part.set_attribute("data-picked", "");
    }
    // Otherwise the square that has just got the focus is what the digit means, and is read out.
    if is_open(digit) {
        announce(&say!("spoken.picked", board = digit));
    }
}

fn is_open(group: &str) -> bool {
    find(&format!(".group.open[data-group='{group}']")).is_some()
}

fn number(group: &Element) -> String {
    group.get_attribute("data-group").unwrap_or_default()
}

fn square(group: &str, square: &str) -> Option<Element> {
    find(&format!("[data-move='{group}{square}']"))
}
