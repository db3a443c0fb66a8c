//! One cell.

use yew::prelude::*;

use super::View;
use crate::art;
use crate::protocol::Forecast;
use crate::rules::{Cell, Mark};
use crate::session::narration::forecast_symbol;
use crate::ui::widgets::text;

/// `value` is where its slot's move leads, and `is_ahead` draws that move as already made.
pub(super) fn square(view: &View, cell: Cell, value: Option<Forecast>, is_ahead: bool) -> Html {
    let (position, decor) = (&view.position, &view.decor);
    let is_target = position.target(position.shape().move_to(cell)) == Ok(cell);
    let mark = if is_target && is_ahead { Some(position.to_move()) } else { position.mark_at(cell) };
    let leaving =
        position.outcome().is_none() && mark.is_some_and(|mark| position.next_to_go(mark) == Some(cell));
    let mut class = String::from("cell");
    for (name, applies) in [
        (" last", decor.last == Some(cell)),
        (" ahead", is_target && is_ahead),
        (" leaving", leaving),
        (" faded", view.faded.has(cell)),
        (" highlighted", decor.highlighted.has(cell)),
        (" suggested", decor.suggested == Some(cell)),
        (" foreseen", decor.foreseen == Some(cell)),
    ] {
        class += if applies { name } else { "" };
    }
    // Both strokes are always there, so that a move needs no layout.
    let stroke = |owner: Mark| {
        let role = match mark {
            Some(mark) if mark == owner => " mark",
            _ if decor.vanished == Some((cell, owner)) => " gone",
            None if is_target && position.to_move() == owner => " preview",
            _ => "",
        };
        html! { <path class={[owner.id(), role].concat()} d={art::stroke(owner)} pathLength="1" /> }
    };
    let value = value.filter(|_| is_target && !is_ahead).map(|value| {
        text(
            "b",
            ["value loss", "value draw", "value win"][(value.sign() + 1) as usize],
            &forecast_symbol(value),
        )
    });
    html! {
        <span {class} data-cell={cell.0.to_string()} data-mark={mark.map(Mark::id)} aria-hidden="true">
            <svg viewBox="0 0 100 100">{ stroke(Mark::X) }{ stroke(Mark::O) }</svg>
            { value.unwrap_or_default() }
        </span>
    }
}
