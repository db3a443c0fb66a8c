//! Who a player is, as a picture: each level's face, and a person's initial.

use noughts_app::round::Who;
use noughts_app::screens::play::Mood;
use noughts_game::address::Level;
use noughts_game::referee::Player;
use noughts_game::typed::plain;
use yew::prelude::*;

use super::controls::text;
use super::icons::{self, icon};

/// A level's head, and what else tells it from the others. On a grid of 48.
fn looks(level: Level) -> (&'static str, &'static str) {
    match level {
        Level::Random => ("m8 12 28-4 5 30-29 4z", "M15 17h0m17-3h0"),
        Level::Easy => ("M24 12a15 15 0 1 0 .1 0z", "M24 10q0-6 7-6q0 5-7 6"),
        Level::Medium => ("M9 8l9 7h12l9-7v20a15 14 0 0 1-30 0z", "M3 29l7 1m-6 5 6-2m35-4-7 1m6 5-6-2"),
        Level::Hard => ("m24 6 16 9v19l-16 9-16-9V15z", "m13 18 8 3m14-3-8 3"),
        Level::Perfect => {
            ("M8 8l9 4h14l9-4v20a16 15 0 0 1-32 0z", "M17 19a6 6 0 1 0 .1 0m13.9 0a6 6 0 1 0 .1 0")
        }
    }
}

/// The eyes and the mouth.
fn expression(mood: Mood) -> (&'static str, &'static str) {
    match mood {
        Mood::Calm => ("M17.5 25h0m13 0h0", "M20 33q4 3 8 0"),
        Mood::Thinking => ("M19 23.5h0m13 0h0", "m22 34 6-1"),
        Mood::Worried => ("M17.5 24v1.5m13 0V24", "M24 32a2 2.5 0 1 0 .1 0"),
        Mood::Glad => ("M16 25h3m10 0h3", "M18 32q6 8 12 0z"),
        Mood::Sad => ("m16 27 3-1m13 1-3-1", "M20 36q4-4 8 0"),
    }
}

pub(super) fn face(level: Level, mood: Mood) -> Html {
    let ((head, feature), (eyes, mouth)) = (looks(level), expression(mood));
    let mood = ["calm", "thinking", "worried", "glad", "sad"][mood as usize];
    html! {
        <svg class={["face ", level.id()].concat()} data-mood={mood} viewBox="0 0 48 48" aria-hidden="true">
            <path class="head" d={head} />
            <path class="feature" d={feature} />
            <path class="eyes" d={eyes} />
            <path class="mouth" d={mouth} />
        </svg>
    }
}

pub(super) fn avatar(who: &Who, player: Player, mood: Mood) -> Html {
    let picture = match who {
        Who::Computer(level, _) => return face(*level, mood),
        // Beside a score, a digit would be read as part of it.
        Who::You(Some(name)) | Who::Named(name) if !plain(name).starts_with(|c: char| c.is_ascii_digit()) => {
            text(name.chars().take(1).collect())
        }
        _ => icon(icons::PERSON),
    };
    html! { <span class={["avatar one", "avatar two"][player as usize]} aria-hidden="true" translate="no">{ picture }</span> }
}
