//! What puzzles and lessons put around their board: what is asked, and how it was answered.

use noughts_game::messages::Grade;
use noughts_game::rules::Mark;
use yew::prelude::*;

use super::controls::{class_list, text};
use super::icons::{self, icon};

/// In place of the players' cards: the side to play, what is asked, and `more` at the end of the line.
pub(super) fn task(mark: Mark, title: String, note: Option<String>, more: Html) -> Html {
    html! {
        <div class={["task ", mark.id()].concat()}>
            <span role="img" aria-label={mark.to_string()}>{ icons::mark("mark", mark) }</span>
            <span class="about"><b>{ text(title) }</b>if let Some(note) = note { <small>{ text(note) }</small> }</span>
            { more }
        </div>
    }
}

/// A row of dots, of which some are done and one may be under way.
pub(super) fn dots(done: usize, now: Option<usize>, all: usize) -> Html {
    let dot =
        |index| html! { <i class={class_list(&[("done", index < done), ("now", now == Some(index))])} /> };
    html! { <span class="dots">{ for (0..all).map(dot) }</span> }
}

/// Tells an answer's worth to someone who cannot read the words beside it.
pub(super) fn sign(grade: Option<Grade>) -> Html {
    grade.map(|grade| icon([icons::TICK, icons::HINT, icons::UNDO][grade as usize])).unwrap_or_default()
}
