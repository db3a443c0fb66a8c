//! Strokes through lines. A winning line needs none, since its squares light up.

use noughts_app::art;
use noughts_game::rules::{BoardView, Cells, Mark, Outcome};
use yew::prelude::*;

/// How far apart, in hundredths of a cell, the lines of one long run are drawn.
const SPACING: i32 = 15;

pub(super) fn strikes(view: &BoardView, outcome: Option<Outcome>) -> Html {
    let is_struck = |line: &&(Mark, Cells)| view.score.is_some() || outcome != Some(Outcome::Won(line.0));
    let strike = |&(owner, line): &(Mark, Cells)| {
        let path = path(view, line);
        html! { <path key={path.clone()} class={["strike x", "strike o"][owner as usize]} d={path} pathLength="1" /> }
    };
    html! {
        <svg class="strikes" viewBox={art::view_box(view.shape)} aria-hidden="true">
            { for view.lines.iter().filter(is_struck).map(strike) }
        </svg>
    }
}

/// From the middle of a line's first cell to the middle of its last, moved aside if others lie along it.
fn path(view: &BoardView, line: Cells) -> String {
    let ends = |line: Cells| art::ends(view.shape, line).map(|(x, y)| (x as i32, y as i32));
    let direction = |line: Cells| {
        let [(x1, y1), (x2, y2)] = ends(line);
        ((x2 - x1).signum(), (y2 - y1).signum())
    };
    let lies_along = |other: &Cells| direction(*other) == direction(line) && !(*other & line).is_empty();
    let run: Vec<Cells> = view.lines.iter().map(|other| other.1).filter(lies_along).collect();
    let place = run.iter().position(|&other| other == line).unwrap_or(0) as i32;
    let (aside, (right, down)) = ((2 * place + 1 - run.len() as i32) * SPACING / 2, direction(line));
    let [(x1, y1), (x2, y2)] = ends(line).map(|(x, y)| (x - aside * down, y + aside * right));
    format!("M{x1} {y1} {x2} {y2}")
}
