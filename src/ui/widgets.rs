//! Small pieces that several screens share.

use yew::prelude::*;

use crate::art;
use crate::platform::history;
use crate::rules::Mark;

/// What a control does when pressed.
pub(super) type Press = Callback<MouseEvent>;

pub(super) fn button(class: &'static str, label: &str, onclick: Press) -> Html {
    button_if(true, class, label, onclick)
}

/// `aria-disabled` rather than `disabled`, which would throw away the keyboard's focus.
pub(super) fn button_if(enabled: bool, class: &'static str, label: &str, onclick: Press) -> Html {
    html! { <button {class} {onclick} aria-disabled={(!enabled).then_some("true")}>{ label }</button> }
}

/// A round button that shows a drawing, on a grid of 100.
pub(super) fn icon_button(label: &'static str, path: &'static str, onclick: Press) -> Html {
    html! { <button class="round" aria-label={label} {onclick}>{ icon("icon", path) }</button> }
}

pub(super) fn icon(class: &'static str, path: &'static str) -> Html {
    html! { <svg {class} viewBox="0 0 100 100" aria-hidden="true"><path d={path} pathLength="1" /></svg> }
}

pub(super) fn mark_icon(mark: Mark) -> Html {
    icon(["mark x", "mark o"][mark as usize], art::stroke(mark))
}

/// An element with a class and children. Most layout is no more than this.
pub(super) fn group(tag: &'static str, class: &'static str, children: Vec<Html>) -> Html {
    let mut element = yew::virtual_dom::VTag::new(tag);
    if !class.is_empty() {
        element.add_attribute("class", class);
    }
    element.add_children(children);
    element.into()
}

pub(super) fn text(tag: &'static str, class: &'static str, content: &str) -> Html {
    group(tag, class, vec![content.into()])
}

/// Markup from [`crate::art`], which holds no one's text but ours.
pub(super) fn artwork(markup: String) -> Html {
    Html::from_html_unchecked(markup.into())
}

pub(super) fn back_to_menu() -> Press {
    Callback::from(|_| history::to_menu())
}

/// A screen's header: Back, its title, and room for one more button.
pub(super) fn header(title: &str, back: Press, more: Html) -> Html {
    let title = html! { <h1 tabindex="-1">{ title }</h1> };
    group("header", "bar", vec![icon_button("Back", "M57 32 39 50l18 18", back), title, more])
}

/// A row of radio buttons.
pub(super) fn options(
    legend: &'static str,
    labels: &[&'static str],
    chosen: usize,
    on_pick: &Callback<usize>,
) -> Html {
    let option = |(index, &label): (usize, &&'static str)| {
        let onclick = on_pick.reform(move |_: MouseEvent| index);
        let input = html! { <input type="radio" name={legend} checked={index == chosen} {onclick} /> };
        group("label", "", vec![input, text("span", "", label)])
    };
    let row = group("div", "segments", labels.iter().enumerate().map(option).collect());
    group("fieldset", "", vec![text("legend", "", legend), row])
}

pub(super) fn switch(label: &'static str, on: bool, onclick: Press) -> Html {
    html! { <button class="switch" role="switch" aria-checked={if on { "true" } else { "false" }} {onclick}>{ label }</button> }
}

pub(super) fn alert(message: &str) -> Html {
    html! { <p class="alert" role="alert">{ message }</p> }
}
