//! A native modal dialog, open for as long as it is rendered, and the dialogs that several screens share.

use web_sys::{HtmlDialogElement, HtmlInputElement};
use yew::prelude::*;

use super::widgets::{Press, artwork, button, group, text};
use crate::art;
use crate::platform::share::Unshared;
use crate::platform::{document, focus, window};
use crate::rules::{Game, Lesson};

#[derive(PartialEq, Properties)]
struct Props {
    class: &'static str,
    label: AttrValue,
    on_dismiss: Press,
    children: Html,
}

#[function_component]
fn Dialog(props: &Props) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let opener = document().active_element();
        let dialog = node.cast::<HtmlDialogElement>().filter(|dialog| dialog.show_modal().is_ok());
        move || {
            dialog.inspect(HtmlDialogElement::close);
            // The browser returns focus only if the dialog is still in the page, and by now it is not.
            focus::focus(opener);
        }
    });
    let dismiss = props.on_dismiss.clone();
    // A dialog that we removed reports its closing too, by when it has left the page.
    let onclose = move |event: Event| {
        if event.target_unchecked_into::<HtmlDialogElement>().is_connected() {
            dismiss.emit(wasm_bindgen::JsCast::unchecked_into(event));
        }
    };
    let is_alert = props.class == "alarm";
    html! {
        <dialog ref={node} class={props.class} aria-label={&props.label} {onclose}
            role={is_alert.then_some("alertdialog")} aria-describedby={is_alert.then_some("dialog-text")}>
            { props.children.clone() }
            <div class="unseen" aria-live="polite" />
        </dialog>
    }
}

/// `class` also tells one dialog from the next, so that each opens afresh. Escape calls `on_dismiss`.
pub(super) fn dialog(class: &'static str, label: &str, on_dismiss: Press, children: Vec<Html>) -> Html {
    let children = group("div", "sheet", children);
    html! { <>{ for [html! { <Dialog key={[class, label].concat()} {class} label={label.to_owned()} {on_dismiss}>{ children }</Dialog> }] }</> }
}

/// A dialog with a heading, a sentence and buttons, the first of which has the focus.
pub(super) fn ask(
    class: &'static str,
    title: &str,
    message: &str,
    on_dismiss: Press,
    buttons: Vec<Html>,
) -> Html {
    let message = html! { <p id="dialog-text">{ message }</p> };
    dialog(class, title, on_dismiss, vec![text("h2", "", title), message, group("div", "actions", buttons)])
}

/// A dialog with a heading, some content and a Close button.
pub(super) fn panel(title: &str, close: Press, content: Html) -> Html {
    let heading = group("div", "heading", vec![text("h2", "", title), close_button(close.clone())]);
    dialog("panel", title, close, vec![heading, content])
}

pub(super) fn close_button(close: Press) -> Html {
    super::widgets::icon_button("Close", "M36 36 64 64M64 36 36 64", close)
}

pub(super) fn how_to_play(game: Game, close: Press) -> Html {
    let step = |Lesson(words, moves): &Lesson| {
        group("li", "", vec![artwork(art::miniature(game, moves)), text("p", "", words)])
    };
    panel(
        "How to play",
        close,
        group("ol", "lessons", game.rules().about().lessons.iter().map(step).collect()),
    )
}

/// The text to share, for when the system had no share sheet to take it.
pub(super) fn shared_text(unshared: &Unshared, close: Press) -> Html {
    let (title, advice) = match unshared.copied {
        true => ("Link copied", "Paste it into a message to your friend."),
        false => ("Copy this link", "Select it, copy it, and paste it into a message."),
    };
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    let field = html! { <input class="link wide" readonly=true aria-label="Link" value={unshared.text.clone()} onfocus={select} /> };
    ask("notice", title, advice, close.clone(), vec![field, button("primary wide", "Done", close)])
}

/// `give_up` goes on without the answer where that is possible, and otherwise leaves the screen.
pub(super) fn thinker_failed(retry: Press, give_up: Press) -> Html {
    let reload = Callback::from(|_| drop(window().location().reload()));
    let buttons = vec![
        button("primary wide", "Try again", retry),
        button("", "Reload", reload),
        button("", "Not now", give_up.clone()),
    ];
    ask(
        "alarm",
        "The computer could not think",
        "It failed to load or stopped. Check your connection.",
        give_up,
        buttons,
    )
}
