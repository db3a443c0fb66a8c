//! Draws any game's board from its shape. It knows no rules: every press goes up, legal or not.

use yew::prelude::*;

use super::widgets::{group, icon, mark_icon, text};
use crate::art;
use crate::protocol::Forecast;
use crate::record::Record;
use crate::rules::{Action, Cell, Cells, Mark, Move, Outcome, Position};
use crate::session::narration::{forecast_phrase, forecast_symbol, move_label};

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

#[derive(PartialEq, Properties)]
struct Props {
    position: Position,
    decor: Decor,
    /// Whether a press would be taken as a move now.
    inviting: bool,
    /// Absent on a board that is only to be looked at.
    on_press: Option<Callback<Move>>,
}

pub(super) fn board(
    position: &Position,
    decor: Decor,
    inviting: bool,
    on_press: Option<Callback<Move>>,
) -> Html {
    group("div", "stage", vec![html! { <Board position={*position} {decor} {inviting} {on_press} /> }])
}

#[function_component]
fn Board(props: &Props) -> Html {
    let (position, shape) = (&props.position, props.position.shape());
    // The board is one stop for Tab; arrows move within it.
    let tab_stop = use_state_eq(|| Move(1));
    let slots = shape.moves().map(|chosen| {
        let setter = tab_stop.setter();
        slot(props, chosen, *tab_stop == chosen, Callback::from(move |_| setter.set(chosen)))
    });
    let state = match position.outcome() {
        None => ["x-to-move", "o-to-move"][position.to_move() as usize],
        Some(Outcome::Won(mark)) => ["x-won", "o-won"][mark as usize],
        Some(Outcome::Draw) => "draw",
    };
    let style = format!("--columns:{};--rows:{}", shape.columns, shape.rows);
    html! {
        <div class={if props.inviting { "board inviting" } else { "board" }} role="group" aria-label="Board"
            data-game={position.game().id()} data-state={state} {style}>
            { slots.collect::<Html>() }
            { strikes(position) }
        </div>
    }
}

/// What one presses to make a move: a cell, or a whole column.
fn slot(props: &Props, chosen: Move, is_tab_stop: bool, onfocus: Callback<FocusEvent>) -> Html {
    let (position, shape) = (&props.position, props.position.shape());
    let value = props.decor.values.iter().rev().find(|value| value.0 == chosen).map(|value| value.1);
    let cells = || shape.cells().iter().filter(|&cell| shape.move_to(cell) == chosen);
    let target = position.target(chosen).ok();
    let won: Cells = match position.outcome() {
        Some(Outcome::Won(mark)) if !position.game().rules().keeps_score() => {
            position.lines(mark).into_iter().collect()
        }
        _ => shape.cells(),
    };
    let content = cells()
        .map(|cell| square(props, cell, target == Some(cell), value, !won.has(cell)))
        .collect::<Html>();
    let (row, column) = cells().next().map_or((0, 0), |cell| shape.place(cell));
    let style = format!("grid-area:{}/{}/span {}", row + 1, column + 1, cells().count());
    let mut label = move_label(position, chosen);
    if let Some(value) = value {
        label.extend([", ", &forecast_phrase(value)]);
    }
    let Some(on_press) = &props.on_press else {
        return html! { <div class="slot" role="img" aria-label={label} {style}>{ content }</div> };
    };
    let class = match props.decor.refused {
        Some((refused, count)) if refused == chosen => ["slot shake", "slot shake again"][count as usize % 2],
        _ => "slot",
    };
    let number = chosen.0.to_string();
    html! {
        <button {class} {style} aria-label={label} aria-keyshortcuts={(shape.move_count() <= 9).then(|| number.clone())}
            data-move={number} tabindex={if is_tab_stop { "0" } else { "-1" }}
            onclick={on_press.reform(move |_| chosen)} {onfocus}>{ content }</button>
    }
}

/// One cell. `is_target` says that its slot's move would land here, and `value` is where that move leads.
fn square(props: &Props, cell: Cell, is_target: bool, value: Option<Forecast>, faded: bool) -> Html {
    let (position, decor) = (&props.position, &props.decor);
    let mark = position.mark_at(cell);
    let leaving =
        position.outcome().is_none() && mark.is_some_and(|mark| position.next_to_go(mark) == Some(cell));
    let mut class = String::from("cell");
    for (name, applies) in [
        (" last", decor.last == Some(cell)),
        (" leaving", leaving),
        (" faded", faded),
        (" highlighted", decor.highlighted.has(cell)),
        (" suggested", decor.suggested == Some(cell)),
        (" foreseen", decor.foreseen == Some(cell)),
    ] {
        class += if applies { name } else { "" };
    }
    let ghost = |classes: [&'static str; 2], mark: Mark| icon(classes[mark as usize], art::stroke(mark));
    let layers = [
        mark.map(mark_icon),
        decor.vanished.filter(|gone| gone.0 == cell).map(|gone| ghost(["gone x", "gone o"], gone.1)),
        is_target.then(|| ghost(["preview x", "preview o"], position.to_move())),
        value.filter(|_| is_target).map(|value| {
            text(
                "b",
                ["value loss", "value draw", "value win"][(value.sign() + 1) as usize],
                &forecast_symbol(value),
            )
        }),
    ];
    html! {
        <span {class} data-cell={cell.0.to_string()} data-mark={mark.map(Mark::id)} aria-hidden="true">
            { layers.into_iter().map(Option::unwrap_or_default).collect::<Html>() }
        </span>
    }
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
