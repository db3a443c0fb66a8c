//! Small boards: whether each is open, who has won it, and its number.

use noughts_game::rules::{BoardView, Cells, Group, Mark};
use yew::prelude::*;

use super::scene::Scene;
use crate::ui::controls::class_list;
use crate::ui::icons::mark;

/// It lies over its squares, whose own names say all that it shows.
pub(super) fn group(scene: &Scene, group: &Group) -> Html {
    let winner = group.winner();
    let class = class_list(&[
        ("group", true),
        (winner.map_or("full", Mark::id), group.result.is_some()),
        ("open", group.is_open),
        ("lit", scene.view.winning_cells.covers(group.cells)),
        ("faded", !scene.decisive.is_empty() && !scene.decisive.covers(group.cells)),
        ("highlighted", scene.decor.highlighted.covers(group.cells)),
    ]);
    let (row, column) = group.cells.iter().next().map_or((0, 0), |first| scene.view.shape.place(first));
    let style = format!("grid-area:{}/{}/span 3/span 3", row + 1, column + 1);
    html! {
        <div {class} {style} data-group={group.number.to_string()} aria-hidden="true">
            if let Some(winner) = winner {
                { mark("mark", winner) }
            }
        </div>
    }
}

/// The numbers of the groups that hold these cells, run together.
pub(super) fn numbers(view: &BoardView, cells: Cells) -> Option<String> {
    (!cells.is_empty()).then(|| view.groups_within(cells).map(|group| group.number.to_string()).collect())
}
