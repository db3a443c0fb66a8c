//! Join a game, by typing its code.

use noughts_app::say;
use noughts_app::screens::join::{Act, Join};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::controls::{Button, back_to_menu, header, text};
use crate::ui::host::use_screen;
use crate::ui::menu::emblem;

#[function_component]
pub(in crate::ui) fn JoinScreen() -> Html {
    let host = use_screen(|_| Join::default());
    let is_refused = host.screen().is_refused;
    let oninput = host
        .act
        .reform(|event: InputEvent| Act::Type(event.target_unchecked_into::<HtmlInputElement>().value()));
    let join = host.on(Act::Join);
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            join.emit(());
        }
    };
    html! {
        <main class="page lobby">
            { header(say!("join.name"), back_to_menu(), Html::default()) }
            <div class="empty">
                { emblem() }
                <h2>{ text(say!("join.ask")) }</h2>
                <input type="text" class="field code" dir="ltr" aria-label={say!("join.code")} placeholder="··· ···" {oninput} {onkeydown}
                    autocomplete="off" autocapitalize="characters" spellcheck="false" enterkeyhint="go" />
                <p class="muted" role="status">{ text(if is_refused { say!("join.not-a-code") } else { say!("join.where") }) }</p>
                <Button class="primary" label={say!("join.join")} on_press={host.on(Act::Join)} />
            </div>
        </main>
    }
}
