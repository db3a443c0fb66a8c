//! The Yew front end: props down, callbacks up. It draws the screens of `noughts_app` and decides nothing.
//!
//! A screen or a reusable control is a component. A part of one screen is a plain function.

mod aids;
mod analysis;
mod app;
mod board;
mod choices;
mod coach;
mod controls;
mod copy;
mod dialog;
mod faces;
mod friends;
mod host;
mod icons;
mod languages;
mod learn;
mod lesson;
mod menu;
mod mistakes;
mod move_list;
mod my_games;
mod notifications;
mod places;
mod play;
mod players;
mod puzzle;
mod puzzle_shelf;
mod puzzles;
mod quiz;
mod review;
mod room;
mod settings;
mod solving;
mod statistics;
mod steps;
mod stream;
mod task;

use crate::platform::{history, page, storage};

/// Starts the app in place of the static menu, once the saves that its first screen needs are loaded.
pub fn start() {
    storage::start();
    storage::when_loaded(app::load_for(&history::fragment()), || {
        if let Some(root) = page::find("#app") {
            yew::Renderer::<app::App>::with_root(root).render();
        }
    });
}
