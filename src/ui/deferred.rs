//! Screens whose code loads on need. `workshop site` moves it to a file of its own, and `assets/boot.js` fetches that.
//!
//! To defer a screen: set `IS_DEFERRED` on its reducer, begin its component with [`deferred_code`], and show it only
//! inside [`Deferred`]. Never mark a function of only a line or two: wasm-opt inlines it, which would defer its caller.

use noughts_app::say;
use yew::prelude::*;

use super::controls::{Button, back_to_menu, text};
use crate::platform::{focus, listen, page, window};

/// Marks its caller, for the build to find. Its check also keeps an optimiser from dropping the call.
#[unsafe(no_mangle)]
#[inline(never)]
pub(crate) extern "C" fn deferred_code() {
    assert!(page::flag("data-more") == "loaded");
}

fn ask_for_code() {
    let _ = Event::new("morewanted").and_then(|event| window().dispatch_event(&event));
}

#[derive(PartialEq, Properties)]
pub(super) struct Props {
    pub children: Html,
    /// Whether it is part of a dialog, and not a whole screen.
    #[prop_or_default]
    pub is_part: bool,
}

/// Shows its children once their code has loaded.
#[function_component]
pub(super) fn Deferred(props: &Props) -> Html {
    let redraw = use_force_update();
    use_effect_with((), |()| {
        let listener = listen(&window(), "morechanged", Callback::from(move |_| redraw.force_update()));
        ask_for_code();
        || drop(listener)
    });
    // The screen's heading was not there to take the focus on arrival.
    use_effect_with(page::flag("data-more"), |_| focus::focus_heading());
    let waiting = match page::flag("data-more").as_str() {
        "loaded" => return props.children.clone(),
        "failed" => html! {
            <>
                <p role="alert">{ text(say!("app.more-failed")) }</p>
                <Button class="primary" label={say!("common.try-again")} on_press={|()| ask_for_code()} />
                if !props.is_part { <Button label={say!("farewell.back")} on_press={back_to_menu()} /> }
            </>
        },
        _ => html! { <p class="muted late">{ text(say!("app.loading")) }</p> },
    };
    html! { <@{if props.is_part { "div" } else { "main" }} class="empty">{ waiting }</@> }
}
