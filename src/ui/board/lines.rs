//! Strokes through lines. A winning line needs none, since its squares light up.

use noughts_app::art;
use noughts_game::rules::{BoardView, Cells, Mark};
use yew::prelude::*;

/// How far apart, in hundredths of a cell, the lines of one long run are drawn.
const SPACING: i32 = 15;

pub(super) fn strikes(view: &BoardView) -> Html {
    let is_struck = |line: &&(Mark, Cells)| !view.winning_cells.covers(line.1);
    let strike = |&(owner, line): &(Mark, Cells)| {
        let [(x1, y1), (x2, y2)] = ends(view, line).map(|(x, y)| (x.to_string(), y.to_string()));
        let path = format!("M{x1} {y1} {x2} {y2}");
        html! {
            <g key={path.clone()} class={owner.id()}>
                <line x1={x1.clone()} y1={y1.clone()} x2={x2.clone()} y2={y2.clone()} />
                <path d={path} pathLength="1" />
                <circle cx={x1} cy={y1} r="6" />
                <circle cx={x2} cy={y2} r="6" />
            </g>
        }
    };
    html! {
        <svg class="strikes" viewBox={art::view_box(view.shape)} aria-hidden="true">
            { for view.lines.iter().filter(is_struck).map(strike) }
        </svg>
    }
}

/// The middles of a line's first and last cells, moved aside if others lie along it.
fn ends(view: &BoardView, line: Cells) -> [(i32, i32); 2] {
    let middles = |line: Cells| art::ends(view.shape, line).map(|(x, y)| (x as i32, y as i32));
    let direction = |line: Cells| {
        let [(x1, y1), (x2, y2)] = middles(line);
        ((x2 - x1).signum(), (y2 - y1).signum())
    };
    let lies_along = |other: &Cells| direction(*other) == direction(line) && !(*other & line).is_empty();
    let run: Vec<Cells> = view.lines.iter().map(|other| other.1).filter(lies_along).collect();
    let place = run.iter().position(|&other| other == line).unwrap_or(0) as i32;
    let (aside, (right, down)) = ((2 * place + 1 - run.len() as i32) * SPACING / 2, direction(line));
    middles(line).map(|(x, y)| (x - aside * down, y + aside * right))
}
