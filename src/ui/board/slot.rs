//! What one presses to make a move: a cell, or a whole column.

use noughts_app::{say, words};
use noughts_game::rules::{Move, Square};
use yew::prelude::*;

use super::groups;
use super::scene::Scene;
use super::square::Look;
use crate::platform::focus;

/// Plain values and no callback, so that a slot is drawn again only when it has changed.
#[derive(PartialEq, Properties)]
struct Props {
    chosen: Move,
    /// The row and column of its first square.
    place: (u8, u8),
    squares: Vec<Look>,
    label: String,
    /// Absent on a board that is only to be looked at.
    control: Option<Control>,
}

#[derive(PartialEq)]
struct Control {
    class: &'static str,
    has_digit_key: bool,
    is_first: bool,
    /// The small boards where the reply could go.
    sends_to: Option<String>,
}

pub(super) fn slot(scene: &Scene, chosen: Move, is_control: bool) -> Html {
    let (view, decor) = (&scene.view, &scene.decor);
    let value = decor.values.iter().find(|value| value.0 == chosen).map(|value| value.1);
    let squares: Vec<Square> = view.squares_of(chosen).copied().collect();
    let place = squares.first().map_or((0, 0), |square| view.shape.place(square.cell));
    let mut label = words::slot_label(view, chosen, value);
    if let Some(percent) = decor.percent(value) {
        label = say!("board.with-value", square = label, value = format!("{percent}%"));
    }
    if let Some((_, points @ 1..)) = scene.last.filter(|last| view.shape.move_to(last.0) == chosen) {
        label = say!("board.with-points", square = label, points = points);
    }
    if squares.iter().any(|square| decor.winning.has(square.cell)) {
        label = say!("aids.square-wins", square = label);
    } else if squares.iter().any(|square| decor.to_block.has(square.cell)) {
        label = say!("aids.square-blocks", square = label);
    }
    let control = is_control.then(|| Control {
        class: match decor.refusal.filter(|refusal| refusal.chosen == chosen) {
            Some(refusal) if refusal.is_again => "slot shake again",
            Some(_) => "slot shake",
            None => "slot",
        },
        has_digit_key: view.shape.move_count() <= 9,
        is_first: view.shape.moves().next() == Some(chosen),
        sends_to: groups::numbers(view, squares.iter().map(|square| square.sends_to).collect()),
    });
    let squares: Vec<Look> = squares.into_iter().map(|square| Look::new(scene, square, value)).collect();
    html! { <Slot {chosen} {place} {squares} {label} {control} /> }
}

/// The move whose slot was clicked, if any.
pub(super) fn clicked(event: &MouseEvent) -> Option<Move> {
    let slot = event.target_dyn_into::<web_sys::Element>()?.closest("[data-move]").ok()??;
    slot.get_attribute("data-move")?.parse().ok().map(Move)
}

#[function_component]
fn Slot(props: &Props) -> Html {
    let ((row, column), label) = (props.place, props.label.clone());
    let style = format!("grid-area:{}/{}/span {}", row + 1, column + 1, props.squares.len());
    let squares: Html = props.squares.iter().map(Look::draw).collect();
    let Some(control) = &props.control else {
        return html! { <div class="slot" role="img" aria-label={label} {style}>{ squares }</div> };
    };
    let number = props.chosen.0.to_string();
    html! {
        <button class={control.class} {style} aria-label={label} aria-keyshortcuts={control.has_digit_key.then(|| number.clone())}
            data-move={number} data-sends={control.sends_to.clone()} tabindex={if control.is_first { "0" } else { "-1" }}
            onfocus={focus::move_tab_stop}>{ squares }</button>
    }
}
