//! Draws any game's board from its shape. It knows no rules: every press goes up, legal or not.

mod slot;
mod square;

use std::rc::Rc;

use yew::prelude::*;

use super::widgets::group;
use crate::art;
use crate::protocol::Forecast;
use crate::record::Record;
use crate::rules::{Action, Cell, Cells, Mark, Move, Outcome, Position};
use slot::Slot;

/// What is drawn over the marks.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Decor {
    last: Option<Cell>,
    /// The mark that the last action removed.
    vanished: Option<(Cell, Mark)>,
    /// The cells that the coach is speaking of.
    pub highlighted: Cells,
    /// The coach's move.
    pub suggested: Option<Cell>,
    /// A move for the player to move, shown faintly.
    pub foreseen: Option<Cell>,
    pub values: Vec<(Move, Forecast)>,
    /// The last move refused, and how many have been, so that a repeat shakes again.
    pub refused: Option<(Move, u32)>,
}

impl Decor {
    /// Shows what the action numbered `length` did.
    pub fn after(record: &Record, length: usize) -> Self {
        let Some(index) = length.checked_sub(1) else { return Self::default() };
        let (before, after) = (&record.positions()[index], &record.positions()[length]);
        let mover = before.to_move();
        let last = if let Action::Place(chosen) = record.actions()[index] {
            before.target(chosen).ok()
        } else {
            None
        };
        let vanished = (before.marks(mover) - after.marks(mover)).iter().next().map(|cell| (cell, mover));
        Self { last, vanished, ..Self::default() }
    }
}

/// All that the slots need in order to draw themselves.
#[derive(PartialEq)]
struct View {
    position: Position,
    decor: Decor,
    /// The cells outside the winning line.
    faded: Cells,
    inviting: bool,
    on_press: Option<Callback<Move>>,
}

/// `inviting` says whether a press would be a move now. A board that is only to be looked at has no `on_press`.
pub(super) fn board(
    position: &Position,
    decor: Decor,
    inviting: bool,
    on_press: Option<Callback<Move>>,
) -> Html {
    let shape = position.shape();
    let faded = match position.outcome() {
        Some(Outcome::Won(mark)) if !position.game().rules().keeps_score() => {
            shape.cells() - position.lines(mark).into_iter().collect()
        }
        _ => Cells::NONE,
    };
    let view = Rc::new(View { position: *position, decor, faded, inviting, on_press });
    let slots = shape.moves().map(|chosen| html! { <Slot view={view.clone()} {chosen} /> });
    let state = match position.outcome() {
        None => ["x-to-move", "o-to-move"][position.to_move() as usize],
        Some(Outcome::Won(mark)) => ["x-won", "o-won"][mark as usize],
        Some(Outcome::Draw) => "draw",
    };
    let style = format!("--columns:{};--rows:{}", shape.columns, shape.rows);
    let board = html! {
        <div class={if inviting { "board inviting" } else { "board" }} role="group" aria-label="Board"
            data-game={position.game().id()} data-state={state} {style}>
            { slots.collect::<Html>() }
            { strikes(position) }
        </div>
    };
    group("div", "stage", vec![group("div", "frame", vec![board])])
}

/// A stroke through each line that counts.
fn strikes(position: &Position) -> Html {
    let shape = position.shape();
    let strokes = |mark: Mark| {
        let lines = position.lines(mark);
        // A place for every line, so that those already drawn are not drawn again.
        let stroke = |line: &Cells| match lines.contains(line) {
            true => {
                html! { <path class={["strike x", "strike o"][mark as usize]} d={art::strike(shape, *line)} pathLength="1" /> }
            }
            false => Html::default(),
        };
        if lines.is_empty() { Html::default() } else { shape.lines.iter().map(stroke).collect() }
    };
    html! { <svg class="strikes" viewBox={art::view_box(shape)} aria-hidden="true">{ strokes(Mark::X) }{ strokes(Mark::O) }</svg> }
}
