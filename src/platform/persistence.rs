//! Where no server keeps a copy, asks the browser not to clear its storage.

use std::cell::Cell;

use js_sys::Reflect;
use noughts_app::saves::copy::ServerState;

use super::storage::{self, saves};
use super::{navigator_has, window};

thread_local! {
    static HAS_ASKED: Cell<bool> = const { Cell::new(false) };
}

/// Safari clears a tab's storage after some days away, but never that of an app on the Home Screen. Only it has this member.
pub(crate) fn is_safari_tab() -> bool {
    Reflect::get(&window().navigator(), &"standalone".into())
        .is_ok_and(|standalone| standalone.as_bool() == Some(false))
}

/// It waits until there is progress to lose.
pub(super) fn secure_storage() {
    if saves().copy.server != ServerState::Absent || !saves().has_progress() || HAS_ASKED.replace(true) {
        return;
    }
    // Firefox alone would put a question to the player.
    let would_prompt = window().navigator().user_agent().is_ok_and(|agent| agent.contains("Firefox"));
    if navigator_has("storage") && !would_prompt {
        let _ = window().navigator().storage().persist();
    }
    if is_safari_tab() {
        storage::change_and_tell(|saves| saves.offer_home_screen());
    }
}
