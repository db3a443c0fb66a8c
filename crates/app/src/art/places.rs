//! The ways between the app's main places: the bar, and the link to the settings. They are part of the first paint.

use noughts_game::address::Address;

use super::escaped;
use crate::say;

pub const SETTINGS_ICON: &str = "M4 7h9m4 0h3M4 17h3m4 0h9M15 9a2 2 0 1 0-.1 0M9 19a2 2 0 1 0-.1 0";
pub const HINT_ICON: &str = "M9 18h6m-5 3h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z";
pub const GRID_ICON: &str = "M9 4v16M15 4v16M4 9h16M4 15h16";
pub const FRIENDS_ICON: &str =
    "M9 12a3.5 3.5 0 1 0-.1 0M3 20c1-6 11-6 12 0M15.5 5a3.5 3.5 0 0 1 0 7M18 15.5q2.5 1 3 4.5";
pub const LEARN_ICON: &str = "m12 5 10 4.5L12 14 2 9.5zM6.5 12v4.5c3 3 8 3 11 0V12";
pub const PROGRESS_ICON: &str = "M6 20v-7M12 20V5M18 20v-10";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Play,
    Friends,
    Learn,
    Puzzles,
    Progress,
}

/// `waiting` is how many rooms wait for the player.
pub fn places(current: Place, waiting: usize) -> String {
    let tabs = [
        (Place::Play, Address::Menu.text(), GRID_ICON, say!("places.play")),
        (Place::Friends, Address::Friends.text(), FRIENDS_ICON, say!("places.friends")),
        (Place::Learn, Address::Learn(None).text(), LEARN_ICON, say!("places.learn")),
        (Place::Puzzles, Address::Puzzles.text(), HINT_ICON, say!("places.puzzles")),
        (Place::Progress, Address::Statistics.text(), PROGRESS_ICON, say!("places.progress")),
    ];
    let tabs = tabs.map(|(place, address, picture, label)| {
        let state = if place == current { r#" aria-current="true""# } else { "" };
        let count = if place == Place::Friends && waiting > 0 { count(waiting) } else { String::new() };
        format!(r#"<a href="{address}"{state}>{}<span>{}</span>{count}</a>"#, icon(picture), escaped(&label))
    });
    format!(
        r#"<nav class="places" aria-label="{}">{}</nav><a class="button round" href="{}" aria-label="{}">{}</a>"#,
        escaped(&say!("places.name")),
        tabs.concat(),
        Address::Settings.text(),
        escaped(&say!("settings.name")),
        icon(SETTINGS_ICON)
    )
}

fn count(waiting: usize) -> String {
    let label = escaped(&say!("places.waiting", rooms = waiting));
    format!(r#"<b role="img" aria-label="{label}">{waiting}</b>"#)
}

pub(super) fn icon(path: &str) -> String {
    format!(r#"<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{path}"/></svg>"#)
}
