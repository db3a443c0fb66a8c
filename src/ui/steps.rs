//! The arrows that step through a round, in a review and on the analysis board.

use noughts_app::say;
use yew::prelude::*;

use super::icons::{self, Icon, icon};

/// `shown` of `length` actions are on the board. `middle` goes between the arrows back and those forward.
pub(super) fn steps(shown: usize, length: usize, go_to: Callback<usize>, middle: Html) -> Html {
    let step = |label: String, key: &'static str, picture: Icon, to: usize| {
        html! {
            <button aria-label={label} aria-keyshortcuts={key} aria-disabled={(to == shown).then_some("true")}
                data-repeats="" onclick={go_to.reform(move |_| to)}>{ icon(picture) }</button>
        }
    };
    html! {
        <>
            { step(say!("review.first"), "Home", icons::FIRST, 0) }
            { step(say!("review.previous"), "ArrowLeft", icons::BACK, shown.saturating_sub(1)) }
            { middle }
            { step(say!("review.next"), "ArrowRight", icons::FORWARD, (shown + 1).min(length)) }
            { step(say!("review.last"), "End", icons::LAST, length) }
        </>
    }
}
