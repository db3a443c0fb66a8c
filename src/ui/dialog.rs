//! A native modal dialog, open for as long as it is rendered, and the dialogs that several screens share.

use std::cell::Cell;

use noughts_app::gestures::SETTLING_MS;
use noughts_app::screens::Unsent;
use noughts_app::{art, say, words};
use noughts_game::referee::Offer;
use noughts_game::rules::{Game, Mark};
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

use super::controls::{Button, artwork, link_field, text};
use super::icons;
use crate::platform::{document, focus, history, time, window};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Something that the player opened, to read or change.
    Panel,
    /// A question that the player's own press led to.
    Question,
    /// It opens by itself, and needs an answer.
    Alarm,
    /// It opens by itself, and leaves the board in view.
    Result,
}

#[derive(PartialEq, Properties)]
struct Props {
    kind: Kind,
    label: String,
    on_dismiss: Callback<()>,
    /// The offer that its buttons are about, and whose it is.
    #[prop_or_default]
    offer: Option<(Mark, Offer)>,
    children: Html,
}

#[function_component]
fn Dialog(props: &Props) -> Html {
    let (node, began_on_sheet) = (use_node_ref(), use_ref(Cell::<bool>::default));
    let (opens_by_itself, dismiss) =
        (matches!(props.kind, Kind::Alarm | Kind::Result), props.on_dismiss.clone());
    use_effect_with(node.clone(), move |node| {
        let opener = document().active_element();
        let dialog = node.cast::<HtmlDialogElement>().filter(|dialog| dialog.show_modal().is_ok());
        history::close_on_back((!opens_by_itself).then_some(dismiss));
        move || {
            history::close_on_back(None);
            dialog.inspect(HtmlDialogElement::close);
            // The browser returns focus only if the dialog is still in the page, and by now it is not.
            focus::focus(opener);
        }
    });
    // An offer that comes or goes puts other buttons under a finger that is already on its way.
    use_effect_with((node.clone(), props.offer), move |(node, _)| {
        let settling = node.cast::<Element>().filter(|_| opens_by_itself).map(|dialog| {
            let _ = dialog.set_attribute("data-settling", "");
            time::after(SETTLING_MS, Box::new(move || drop(dialog.remove_attribute("data-settling"))))
        });
        move || drop(settling)
    });
    let dismiss_if = |is_meant: fn(&Element) -> bool| {
        let dismiss = props.on_dismiss.clone();
        move |event: &Event| {
            if is_meant(&event.target_unchecked_into()) {
                dismiss.emit(());
            }
        }
    };
    // A dialog that we removed reports its closing too, by when it has left the page.
    let on_close = dismiss_if(|dialog| dialog.is_connected());
    // The sheet fills the dialog, so only a press on the backdrop has the dialog itself as its target.
    let is_backdrop = |target: &Element| target.tag_name() == "DIALOG";
    let on_click = dismiss_if(is_backdrop);
    // A drag that selects text may end there too.
    let (noted, began_on_sheet) = (began_on_sheet.clone(), began_on_sheet);
    let onmousedown = move |event: MouseEvent| noted.set(!is_backdrop(&event.target_unchecked_into()));
    // An alarm needs its answer, and a press beside it was meant for the board.
    let is_alarm = props.kind == Kind::Alarm;
    let onclick = move |event: MouseEvent| {
        if !began_on_sheet.take() && !is_alarm {
            on_click(&event);
        }
    };
    let class = ["panel", "question", "alarm", "result"][props.kind as usize];
    html! {
        <dialog ref={node} {class} aria-label={props.label.clone()} role={is_alarm.then_some("alertdialog")}
            aria-describedby={is_alarm.then_some("dialog-text")}
            onclose={move |event| on_close(&event)} {onmousedown} {onclick}>
            <div class="sheet">{ props.children.clone() }</div>
            <div class="unseen" aria-live="polite" />
        </dialog>
    }
}

/// The label also tells one dialog from the next, so that each opens afresh. Its first button has the focus.
/// Escape, Back and a press outside it call `on_dismiss`.
pub(super) fn dialog(kind: Kind, label: String, on_dismiss: Callback<()>, content: Html) -> Html {
    html! { <Dialog key={label.clone()} {kind} label={label.clone()} {on_dismiss}>{ content }</Dialog> }
}

/// A round's result, which settles again whenever the offer changes.
pub(super) fn result_sheet(offer: Option<(Mark, Offer)>, on_dismiss: Callback<()>, content: Html) -> Html {
    // The result has been announced already, so the dialog's name does not repeat it.
    let label = say!("result.name");
    html! { <Dialog key={label.clone()} kind={Kind::Result} label={label.clone()} {offer} {on_dismiss}>{ content }</Dialog> }
}

/// A heading, a sentence and buttons.
pub(super) fn ask(
    kind: Kind,
    title: String,
    message: String,
    on_dismiss: Callback<()>,
    buttons: Html,
) -> Html {
    let content = html! {
        <>
            <h2>{ text(title.clone()) }</h2>
            <p id="dialog-text">{ text(message) }</p>
            <div class="actions">{ buttons }</div>
        </>
    };
    dialog(kind, title, on_dismiss, content)
}

/// Asks before something is lost. The safe answer comes first.
pub(super) fn confirm(title: String, message: String, (stay, close): Answer, (go_on, act): Answer) -> Html {
    let buttons = html! {
        <>
            <Button icon={icons::CLOSE} label={stay} on_press={close.clone()} />
            <Button class="primary" icon={icons::TICK} label={go_on} on_press={act} />
        </>
    };
    ask(Kind::Question, title, message, close, buttons)
}

/// A button's label, and what it does.
type Answer = (String, Callback<()>);

/// A heading, a Close button and some content.
pub(super) fn panel(title: String, close: Callback<()>, content: Html) -> Html {
    let content = html! {
        <>
            <div class="heading"><h2>{ text(title.clone()) }</h2>{ close_button(close.clone()) }</div>
            { content }
        </>
    };
    dialog(Kind::Panel, title, close, content)
}

pub(super) fn close_button(close: Callback<()>) -> Html {
    html! { <Button class="round" icon={icons::CLOSE} label={say!("common.close")} on_press={close} /> }
}

pub(super) fn how_to_play(game: Game, close: Callback<()>) -> Html {
    let step = |(index, moves): (usize, &&[u8])| {
        html! { <li>{ artwork(art::miniature(&art::sample(game, moves))) }<p>{ text(words::lesson(game, index)) }</p></li> }
    };
    let steps = game.about().lessons.iter().enumerate().map(step);
    panel(say!("choices.how"), close, html! { <ol class="lessons">{ for steps }</ol> })
}

/// The text to share, for when the system had no share sheet to take it.
pub(super) fn unsent_link(unsent: &Unsent, close: Callback<()>) -> Html {
    let (title, advice) = match unsent.is_copied {
        true => (say!("share.copied"), say!("share.copied-how")),
        false => (say!("share.copy"), say!("share.copy-how")),
    };
    let content = html! {
        <>
            { link_field(&unsent.text) }
            <Button class="primary wide" icon={icons::TICK} label={say!("share.done")} on_press={close.clone()} />
        </>
    };
    ask(Kind::Question, title, advice, close, content)
}

pub(super) fn thinker_failed(retry: Callback<()>, give_up: Callback<()>) -> Html {
    let buttons = html! {
        <>
            <Button class="primary wide" icon={icons::FORWARD} label={say!("common.try-again")} on_press={retry} />
            <Button icon={icons::RESTART} label={say!("thinker.reload")} on_press={|()| drop(window().location().reload())} />
            <Button icon={icons::CLOSE} label={say!("thinker.not-now")} on_press={give_up.clone()} />
        </>
    };
    ask(Kind::Alarm, say!("thinker.failed"), say!("thinker.failed-why"), give_up, buttons)
}
