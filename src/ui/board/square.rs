//! One cell.

use noughts_app::words;
use noughts_game::messages::Assessment;
use noughts_game::rules::{Cells, Mark, Square};
use yew::prelude::*;

use super::scene::Scene;
use crate::ui::controls::class_list;
use crate::ui::icons::mark;

/// All that a cell shows.
#[derive(PartialEq)]
pub(super) struct Look {
    square: Square,
    class: String,
    /// The mark that the last action removed from it.
    vanished: Option<Mark>,
    /// The points that the last action made, if it filled this cell.
    points: Option<u32>,
    value: Option<Assessment>,
    percent: Option<i32>,
}

impl Look {
    /// `value` is where its slot's move leads.
    pub fn new(scene: &Scene, square: Square, value: Option<Assessment>) -> Self {
        let (cell, decor) = (square.cell, &scene.decor);
        let points = scene.last.filter(|last| last.0 == cell).map(|last| last.1);
        let vanished = scene.vanished.filter(|vanished| vanished.0 == cell).map(|vanished| vanished.1);
        // What is true of a whole small board is drawn on that, and not on each of its squares.
        let group = scene.view.group_of(cell);
        let is_only_here =
            |cells: Cells| cells.has(cell) && group.is_none_or(|group| !cells.covers(group.cells));
        let class = class_list(&[
            ("cell", true),
            (square.mark.map_or("", Mark::id), square.mark.is_some()),
            ("open", square.is_open),
            ("closed", group.is_some_and(|group| group.result.is_some())),
            ("last", points.is_some()),
            ("vacated", vanished.is_some() && scene.last.is_none()),
            ("leaving", square.is_leaving),
            ("lit", is_only_here(scene.view.winning_cells)),
            ("faded", group.is_none() && !scene.decisive.is_empty() && !scene.decisive.has(cell)),
            ("highlighted", is_only_here(decor.highlighted)),
            ("suggested", decor.suggested == Some(cell)),
            ("barred", decor.barred == Some(cell)),
            ("winning", decor.winning.has(cell)),
            ("to-block", decor.to_block.has(cell)),
            ("foreseen", decor.foreseen == Some(cell)),
        ]);
        let value = value.filter(|_| square.is_open);
        Self { square, class, vanished, points, value, percent: decor.percent(value) }
    }

    pub fn draw(&self) -> Html {
        let square = self.square;
        html! {
            <span class={self.class.clone()} data-cell={square.cell.0.to_string()} data-mark={square.mark.map(Mark::id)} aria-hidden="true">
                if let Some(owner) = square.mark {
                    { mark("mark", owner) }
                } else if let Some(owner) = self.vanished {
                    { mark("gone", owner) }
                }
                if square.is_open {
                    <i class="preview" />
                }
                if let Some(order) = square.leaving_order {
                    <span class="age" data-age={order.to_string()}>{ for (0..order).map(|_| html! { <i /> }) }</span>
                }
                if let Some(value) = self.value {
                    <b class={["value loss", "value draw", "value win"][(value.sign() + 1) as usize]}>
                        { self.percent.map_or_else(|| words::value_symbol(value), |percent| format!("{percent}%")) }
                    </b>
                }
                if let Some(points @ 1..) = self.points {
                    <b class="gain">{ format!("+{points}") }</b>
                }
            </span>
        }
    }
}
