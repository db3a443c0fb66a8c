//! Join a game, by typing its code.

use std::cell::RefCell;

use noughts_app::say;
use noughts_app::screens::join::{Act, Join};
use noughts_game::live::Code;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::ui::controls::{Button, back_to_menu, header, on_enter, text, typed_text};
use crate::ui::host::use_screen;
use crate::ui::icons;
use crate::ui::menu::emblem;

thread_local! {
    /// It outlasts the screen, so that a wrong code comes back in the letters that were typed.
    static LAST_TYPED: RefCell<String> = const { RefCell::new(String::new()) };
}

#[derive(PartialEq, Properties)]
pub(in crate::ui) struct Props {
    /// A wrong one, to correct.
    pub code: Option<Code>,
}

#[function_component]
pub(in crate::ui) fn JoinScreen(&Props { code }: &Props) -> Html {
    let host = use_screen(|_| {
        code.map(|code| Join::correcting(code, &LAST_TYPED.with_borrow(Clone::clone))).unwrap_or_default()
    });
    let field = use_node_ref();
    use_effect_with((), {
        let (field, first) = (field.clone(), host.screen().typed.clone());
        move |()| field.cast::<HtmlInputElement>().map_or((), |field| field.set_value(&first))
    });
    let is_refused = host.screen().is_refused;
    let oninput = host.act.reform(|event: InputEvent| {
        // This form also undoes circled, bold and other styled letters.
        let typed = typed_text(&event.target_unchecked_into(), "NFKC");
        LAST_TYPED.set(typed.clone());
        Act::Type(typed)
    });
    let onkeydown = on_enter(host.act.reform(|_| Act::Join));
    html! {
        <main class="page lobby">
            { header(say!("join.name"), back_to_menu(), Html::default()) }
            <div class="empty">
                { emblem() }
                <h2>{ text(say!("join.ask")) }</h2>
                <input ref={field} type="text" class="field code" dir="ltr" aria-label={say!("join.code")} placeholder="··· ···" {oninput} {onkeydown}
                    autocomplete="off" autocapitalize="characters" spellcheck="false" enterkeyhint="go" />
                <p class="muted" role="status">{ text(if is_refused { say!("join.not-a-code") } else { say!("join.where") }) }</p>
                <Button class="primary" icon={icons::ENTER} label={say!("join.join")} on_press={host.on(Act::Join)} />
            </div>
        </main>
    }
}
