//! The drawings that only a game needs: more icons on the grid of 24, the winner's cup and the confetti.

use noughts_game::live::Phrase;
use yew::prelude::*;

use crate::ui::icons::{self, Icon};

pub(super) const CUP: Icon = "M7 4h10v5a5 5 0 0 1-10 0zm0 2H4q0 5 3.5 5M17 6h3q0 5-3.5 5M12 14v6m-4 0h8";
pub(super) const EQUAL: Icon = "M6 9h12M6 15h12";
pub(super) const HOURGLASS: Icon = "M6 4h12M6 20h12M7.5 4c0 8 9 8 9 16m0-16c0 8-9 8-9 16";

const CONFETTI: u32 = 53;

pub(super) fn of_phrase(phrase: Phrase) -> Icon {
    match phrase {
        Phrase::Hello => "M12 21a9 9 0 1 0-.1 0M9 9.5v.5m6-.5v.5m-7 4q4 4.5 8 0",
        Phrase::GoodLuck => icons::STAR,
        Phrase::NiceMove => "M4 11h4v9H4zm4 0 4-7q3 0 2 6h4q2 0 2 2l-1.5 6q-.5 2-2.5 2H8",
        Phrase::Oops => "M12 21a9 9 0 1 0-.1 0M9 9v.5m6-.5v.5M12 17a2 2 0 1 0-.1 0",
        Phrase::GoodGame => "M12 20C-2 11 7 0 12 8c5-8 14 3 0 12z",
        Phrase::Bye => "M7 14V7m3.3 4V4.5m3.4 6.5V5M17 8v7a6 6 0 0 1-11 3l-2.5-4",
    }
}

/// A gold cup with a star on it, in a burst of rays.
pub(super) fn trophy() -> Html {
    html! {
        <svg class="trophy" viewBox="0 0 96 72" aria-hidden="true">
            <path class="rays" d="M16 36H6m74 0h10M19 14l-8-6m66 6 8-6M22 55l-8 6m60-6 8 6" />
            <path class="handles" d="M33 15h-9q0 17 12 18m27-18h9q0 17-12 18M48 44v14" />
            <path class="cup" d="M33 8h30v21a15 15 0 0 1-30 0zm4 52h22v5H37z" />
            <path class="shine" d="m48 16 2.8 5.8 6.2.8-4.6 4.4 1.2 6.3-5.6-3-5.6 3 1.2-6.3-4.6-4.4 6.2-.8z" />
        </svg>
    }
}

/// Each piece is placed by multiples and cubes that wrap round, which scatter them with no chance involved.
pub(in crate::ui) fn confetti() -> Html {
    let piece = |index: u32| {
        let style = format!(
            "--across:{};--down:{};--turn:{}",
            index * 37 % 101,
            index * index * index % 53,
            index * 71 % 180
        );
        html! { <i {style} /> }
    };
    html! { <div class="confetti" aria-hidden="true">{ for (1..CONFETTI).map(piece) }</div> }
}
