//! The list of a game's moves.

use std::ops::Range;

use yew::prelude::*;

use super::widgets::text;
use crate::record::Record;
use crate::rules::{Action, Mark};

/// "3. X 5"
pub(super) fn entry(record: &Record, index: usize) -> String {
    let (number, mover) = (index + 1, Mark::BOTH[index % 2]);
    match record.actions()[index] {
        Action::Place(chosen) => format!("{number}. {mover} {}", chosen.0),
        Action::TimeOut => format!("{number}. {mover} time"),
        Action::AgreeDraw => format!("{number}. Draw"),
    }
}

/// At most `size` indexes around `centre`, starting on one of X's moves. Drawing only these keeps a
/// thousand-move game as quick as a short one.
pub(super) fn window(record: &Record, centre: usize, size: usize) -> Range<usize> {
    let end = (centre + size / 2).max(size).min(record.len());
    end.saturating_sub(size).next_multiple_of(2)..end
}

/// The last `size` moves. The list scrolls, so the keyboard must be able to reach it.
pub(super) fn recent(record: &Record, size: usize) -> Html {
    let items = window(record, record.len(), size).map(|index| text("li", "", &entry(record, index)));
    list(items.collect())
}

pub(super) fn list(items: Html) -> Html {
    html! { <ol class="moves" aria-label="Moves" tabindex="0">{ items }</ol> }
}
