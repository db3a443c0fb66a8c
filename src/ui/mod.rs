//! The Yew front end: props down, callbacks up.
//!
//! A screen that owns timers or the worker is a struct component, so that leaving it drops and cancels them.
//! Markup with no state of its own is a plain function, which costs fewer bytes than a component.

mod app;
mod board;
mod choices;
mod dialog;
mod feedback;
mod keys;
mod move_list;
mod pages;
mod play;
mod puzzle;
mod review;
mod settings;
mod statistics;
mod widgets;

/// Starts the app in place of the static menu.
pub fn start() {
    if let Some(root) = crate::platform::page::find("#app") {
        yew::Renderer::<app::App>::with_root(root).render();
    }
}
