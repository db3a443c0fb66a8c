//! The Yew front end: props down, callbacks up. It draws the screens of `noughts_app` and decides nothing.
//!
//! A screen or a reusable control is a component. A part of one screen is a plain function.

mod app;
mod board;
mod choices;
mod coach;
mod controls;
mod dialog;
mod faces;
mod host;
mod icons;
mod languages;
mod menu;
mod mistakes;
mod move_list;
mod my_games;
mod play;
mod puzzle;
mod puzzle_shelf;
mod quiz;
mod review;
mod room;
mod settings;
mod statistics;

/// Starts the app in place of the static menu.
pub fn start() {
    if let Some(root) = crate::platform::page::find("#app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
