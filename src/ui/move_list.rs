//! The list of a game's moves.

use std::ops::Range;

use noughts_app::{say, words};
use noughts_game::record::Record;
use yew::prelude::*;

use super::controls::text;
use super::dialog::panel;

/// At most `size` indexes around `centre`, starting on one of X's moves. Drawing only these keeps a
/// thousand-move game as quick as a short one.
pub(super) fn window(record: &Record, centre: usize, size: usize) -> Range<usize> {
    let end = (centre + size / 2).max(size).min(record.len());
    end.saturating_sub(size).next_multiple_of(2)..end
}

/// The last `size` moves.
pub(super) fn recent(record: &Record, size: usize) -> Html {
    let item = |index: usize| html! { <li key={index}>{ text(words::entry(record, index)) }</li> };
    list(window(record, record.len(), size).map(item).collect())
}

/// Every move, in a dialog.
pub(super) fn whole(record: &Record, close: Callback<()>) -> Html {
    let content = match record.len() {
        0 => html! { <p class="muted">{ text(say!("move.list-empty")) }</p> },
        length => recent(record, length),
    };
    panel(say!("move.list"), close, content)
}

/// The list scrolls, so the keyboard must be able to reach it.
pub(super) fn list(items: Html) -> Html {
    html! { <ol class="moves" aria-label={say!("move.list")} tabindex="0">{ items }</ol> }
}
