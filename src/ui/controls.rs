//! The controls and small pieces that screens share.

use js_sys::JsString;
use noughts_app::saves::people::edited_name;
use noughts_app::say;
use noughts_game::live::Code;
use noughts_game::referee::Player;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::icons::{self, Icon, icon};
use crate::platform::{focus, history};

/// The `keyCode` of a key that an input method has taken.
const COMPOSING: u32 = 229;

/// Words, in an element that is replaced when they change. A browser that translates the page swaps text nodes for
/// its own, so that changing the old node would change nothing on screen.
pub(super) fn text(words: String) -> Html {
    html! { <span key={words.clone()}>{ words }</span> }
}

/// An icon and a word, for a link or a choice.
pub(super) fn labelled(picture: Icon, label: String) -> Html {
    html! { <>{ icon(picture) }{ text(label) }</> }
}

/// Markup from [`noughts_app::art`], which holds no one's text but ours.
pub(super) fn artwork(markup: String) -> Html {
    Html::from_html_unchecked(markup.into())
}

/// Class names, each if it applies.
pub(super) fn class_list(names: &[(&str, bool)]) -> String {
    names.iter().filter(|name| name.1).map(|name| name.0).collect::<Vec<_>>().join(" ")
}

pub(super) fn back_to_menu() -> Callback<()> {
    Callback::from(|()| history::to_menu())
}

#[derive(PartialEq, Properties)]
pub(super) struct ButtonProps {
    pub label: String,
    pub on_press: Callback<()>,
    #[prop_or_default]
    pub class: &'static str,
    #[prop_or_default]
    pub icon: Icon,
    /// Not `disabled`, which would throw away the keyboard's focus.
    #[prop_or_default]
    pub is_unavailable: bool,
    /// Whether it is meant to be drummed on, so that a quick second press is no double tap.
    #[prop_or_default]
    pub repeats: bool,
}

/// A button of the class `round` shows only its icon.
#[function_component]
pub(super) fn Button(props: &ButtonProps) -> Html {
    let is_round = props.class == "round";
    html! {
        <button class={props.class} onclick={props.on_press.reform(|_| ())} aria-label={is_round.then(|| props.label.clone())}
            aria-disabled={props.is_unavailable.then_some("true")} data-repeats={props.repeats.then_some("")}>
            if !props.icon.is_empty() { { icon(props.icon) } }
            if !is_round { { text(props.label.clone()) } }
        </button>
    }
}

/// A screen's header: Back, its title, and room for one more button.
pub(super) fn header(title: String, back: Callback<()>, more: Html) -> Html {
    html! {
        <header class="bar">
            <Button class="round" icon={icons::BACK} label={say!("common.back")} on_press={back} />
            <h1 tabindex="-1">{ text(title) }</h1>
            { more }
        </header>
    }
}

/// One of a group of radio buttons, which shows `face`.
pub(super) fn radio(group: &'static str, is_chosen: bool, on_pick: Callback<()>, face: Html) -> Html {
    html! {
        <label>
            <input type="radio" name={group} checked={is_chosen} onclick={on_pick.reform(|_| ())} />
            <span class="choice">{ face }</span>
        </label>
    }
}

/// A row of radio buttons that show only words.
pub(super) fn segments(
    group: &'static str,
    legend: String,
    labels: Vec<String>,
    chosen: usize,
    on_pick: Callback<usize>,
) -> Html {
    segments_showing(group, legend, labels.into_iter().map(text).collect(), chosen, on_pick)
}

pub(super) fn segments_showing(
    group: &'static str,
    legend: String,
    faces: Vec<Html>,
    chosen: usize,
    on_pick: Callback<usize>,
) -> Html {
    let option = |(index, face)| radio(group, index == chosen, on_pick.reform(move |()| index), face);
    html! {
        <fieldset name={group}>
            <legend>{ text(legend) }</legend>
            <div class="segments">{ for faces.into_iter().enumerate().map(option) }</div>
        </fieldset>
    }
}

pub(super) fn switch(label: String, is_on: bool, on_change: Callback<bool>) -> Html {
    html! {
        <button class="switch" role="switch" aria-checked={is_on.to_string()} onclick={on_change.reform(move |_| !is_on)}>
            { text(label) }
        </button>
    }
}

/// What a screen shows while it has nothing to show: what will appear there, and a way to start.
pub(super) fn empty_state(picture: Html, title: String, why: String) -> Html {
    html! {
        <div class="empty">
            { picture }
            <h2>{ text(title) }</h2>
            <p class="muted">{ text(why) }</p>
            <Button class="primary" icon={icons::PLAY} label={say!("games.pick")} on_press={back_to_menu()} />
        </div>
    }
}

/// A field's text, in one of Unicode's normal forms.
pub(super) fn typed_text(field: &HtmlInputElement, form: &str) -> String {
    JsString::from(field.value()).normalize(form).into()
}

/// A handler of `keydown` that calls back with the field in which Enter was pressed, unless it only confirmed a word.
pub(super) fn on_enter(then: Callback<Element>) -> Callback<KeyboardEvent> {
    Callback::from(move |event: KeyboardEvent| {
        // Safari ends the composition before it reports the key, which only its code then gives away.
        if event.key() == "Enter" && !event.is_composing() && event.key_code() != COMPOSING {
            // Or the same stroke would press whatever button has the focus next.
            event.prevent_default();
            then.emit(event.target_unchecked_into());
        }
    })
}

#[derive(PartialEq, Properties)]
pub(super) struct NameProps {
    pub player: Player,
    pub name: String,
    /// In place of the player's number.
    #[prop_or_default]
    pub label: Option<String>,
    pub on_change: Callback<(Player, String)>,
    /// What Enter does, in the last field. In any other it goes to the next.
    pub on_done: Option<Callback<()>>,
}

/// While it has the focus the field keeps its own text, so that a space or a half-composed character is left alone.
#[function_component]
pub(super) fn NameField(props: &NameProps) -> Html {
    let (node, player) = (use_node_ref(), props.player);
    use_effect_with((node.clone(), props.name.clone()), |(node, name)| {
        if let Some(input) =
            node.cast::<HtmlInputElement>().filter(|input| input.matches(":focus") != Ok(true))
        {
            input.set_value(name);
        }
    });
    let oninput = props.on_change.reform(move |event: InputEvent| {
        let input: HtmlInputElement = event.target_unchecked_into();
        // The browser counts the caret's place in UTF-16 units.
        let units: Vec<u16> = input.value().encode_utf16().collect();
        let caret =
            input.selection_end().ok().flatten().map_or(units.len(), |caret| units.len().min(caret as usize));
        let after = String::from_utf16_lossy(&units[caret..]);
        let name = edited_name(&typed_text(&input, "NFC"), after.chars().count());
        if name != input.value() && !event.is_composing() {
            input.set_value(&name);
            let caret = name.encode_utf16().count().saturating_sub(units.len() - caret) as u32;
            let _ = input.set_selection_range(caret, caret);
        }
        (player, name)
    });
    let onkeydown = on_enter(match &props.on_done {
        Some(done) => done.reform(drop),
        None => Callback::from(|field: Element| focus::focus(field.next_element_sibling())),
    });
    html! {
        <input ref={node} type="text" class="field" dir="auto" autocomplete="off" spellcheck="false" {oninput} {onkeydown}
            enterkeyhint={if props.on_done.is_some() { "done" } else { "next" }}
            aria-label={props.label.clone().unwrap_or_else(|| say!("choices.name", number = player.number()))}
            placeholder={props.label.clone().unwrap_or_else(|| say!("who.player", number = player.number()))} />
    }
}

/// A link to select and copy.
pub(super) fn link_field(link: &str) -> Html {
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    html! { <input class="field link wide" dir="auto" readonly=true aria-label={say!("share.link")} value={link.to_owned()} onfocus={select} /> }
}

/// A room's code in two halves, to be read aloud.
pub(super) fn spaced_code(code: Code) -> String {
    let mut text = code.to_string();
    text.insert(3, ' ');
    text
}

/// `path` is on a square of that size.
pub(super) fn qr_code(path: &str, size: u32) -> Html {
    html! {
        <svg class="qr" viewBox={format!("0 0 {size} {size}")} role="img" aria-label={say!("invite.qr")}><path d={path.to_owned()} /></svg>
    }
}
