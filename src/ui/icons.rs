//! Line drawings on a grid of 24, and the two marks.

use noughts_app::art;
use noughts_game::rules::Mark;
use yew::prelude::*;

pub(super) type Icon = &'static str;

pub(super) const BACK: Icon = "m14.5 6-6 6 6 6";
pub(super) const BELL: Icon = "M5 17c2-2 1-5 2-8a5.2 5.2 0 0 1 10 0c1 3 0 6 2 8zM10 20.5h4";
pub(super) const BIN: Icon = "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13M10 11v5m4-5v5";
pub(super) const CALENDAR: Icon = "M4 6h16v14H4zM4 10h16M8 4v3m8-3v3";
pub(super) const CLOSE: Icon = "m7 7 10 10m0-10L7 17";
pub(super) const COMPUTER: Icon = "M5 8h14v11H5zM12 8V4M9.5 12v1m5-1v1M10 16h4M2 12v3m20-3v3";
pub(super) const COPY: Icon = "M9 9h11v11H9zM5 15H4V4h11v1";
pub(super) const DOWNLOAD: Icon = "M12 4v11m-4-4 4 4 4-4M5 20h14";
pub(super) const ENTER: Icon = "M14 4h5v16h-5M4 12h10m-4-4 4 4-4 4";
pub(super) const EXIT: Icon = "M14 4h5v16h-5M15 12H4m4-4-4 4 4 4";
pub(super) const EYE: Icon = "M3 12c4-8 14-8 18 0-4 8-14 8-18 0m9 2a2 2 0 1 0-.1 0";
pub(super) const FIRST: Icon = "m17 6-6 6 6 6M7 6v12";
pub(super) const FLAG: Icon = "M6 21V4h12l-3 4.5 3 4.5H6";
pub(super) const FORWARD: Icon = "m9.5 6 6 6-6 6";
pub(super) const FRIENDS: Icon = art::FRIENDS_ICON;
pub(super) const GLOBE: Icon = "M12 21a9 9 0 1 0-.1 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18";
pub(super) const GRID: Icon = art::GRID_ICON;
pub(super) const HELP: Icon = "M8.5 8.5a3.5 3.5 0 1 1 5.5 2.9c-1.2.8-2 1.4-2 3.1m0 4.5v.1";
pub(super) const HELPER: Icon =
    "M12 21a9 9 0 1 0-.1 0m.1-5a4 4 0 1 0-.1 0M5.7 5.7 9 9m6 6 3.3 3.3m0-12.6L15 9m-6 6-3.3 3.3";
pub(super) const HINT: Icon = art::HINT_ICON;
pub(super) const LAST: Icon = "m7 6 6 6-6 6M17 6v12";
pub(super) const LEARN: Icon = art::LEARN_ICON;
pub(super) const LINK: Icon = "m9.5 14.5 5-5M8 11l-2 2a3.5 3.5 0 0 0 5 5l2-2m3-3 2-2a3.5 3.5 0 0 0-5-5l-2 2";
pub(super) const LIST: Icon = "M9 6h11M9 12h11M9 18h11M4 6h.1M4 12h.1M4 18h.1";
pub(super) const MAGNIFIER: Icon = "M10.5 17a6.5 6.5 0 1 0-.1 0m5-1.6L20 20";
pub(super) const MORE: Icon = "M5 12a.6.6 0 1 0 0-.1m6.4.1a.6.6 0 1 0 0-.1m6.4.1a.6.6 0 1 0 0-.1";
pub(super) const PERSON: Icon = "M12 12a4 4 0 1 0-.1 0M5 20c1-6 13-6 14 0";
pub(super) const PLAY: Icon = "M8 5v14l11-7z";
pub(super) const PLUS: Icon = "M12 5v14M5 12h14";
pub(super) const PROGRESS: Icon = art::PROGRESS_ICON;
pub(super) const REDO: Icon = "m15 5 4 4-4 4m4-4h-9a5 5 0 0 0 0 10h3";
pub(super) const RESTART: Icon = "M19.5 13a7.5 7.5 0 1 1-1.5-5.5L20 10m0-5v5h-5";
pub(super) const REVIEW: Icon = "M4 4v16h16M8 15l4-5 3 3 5-7";
pub(super) const SAY: Icon = "M4 5h16v11H9l-5 4z";
pub(super) const SETTINGS: Icon = art::SETTINGS_ICON;
pub(super) const SHARE: Icon = "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7";
pub(super) const SPEAKER: Icon = "M4 10v4h3l5 4V6l-5 4zm12-1c1.5 2 1.5 4 0 6m3-9c3 4 3 8 0 12";
pub(super) const STAR: Icon = "m12 3.5 2.6 5.6 6 .8-4.4 4.2 1.1 6-5.3-2.9-5.3 2.9 1.1-6L3.4 9.9l6-.8z";
pub(super) const TICK: Icon = "m6 12.5 4 4 8-9";
pub(super) const UNDO: Icon = "M9 5 5 9l4 4M5 9h9a5 5 0 0 1 0 10h-3";
pub(super) const UPLOAD: Icon = "M12 15V4M8 8l4-4 4 4M5 20h14";

pub(super) fn icon(path: Icon) -> Html {
    html! { <svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d={path} /></svg> }
}

/// `role` is its class: `mark`, or `gone` for one that is vanishing.
pub(super) fn mark(role: &'static str, mark: Mark) -> Html {
    html! {
        <svg key={[role, mark.id()].concat()} class={[role, " ", mark.id()].concat()} viewBox="0 0 100 100" aria-hidden="true">
            <path d={art::stroke(mark)} pathLength="1" />
        </svg>
    }
}
