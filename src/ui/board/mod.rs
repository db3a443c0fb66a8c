//! Draws any game's board from its view. It knows no rules: every press goes up, legal or not.

mod groups;
mod lines;
mod square;

use noughts_app::screens::feedback::RefusedPress;
use noughts_app::{say, words};
use noughts_game::messages::Assessment;
use noughts_game::record::Record;
use noughts_game::rules::{BoardView, Cell, Cells, Mark, Move, Outcome, Shape};
use yew::prelude::*;

use super::controls::class_list;
use crate::platform::focus;

/// What is drawn over the marks.
#[derive(Default)]
pub(super) struct Decor {
    /// The cells that the coach is speaking of.
    pub highlighted: Cells,
    /// The coach's move.
    pub suggested: Option<Cell>,
    /// The reply that the coach foresees.
    pub foreseen: Option<Cell>,
    /// A square to keep off.
    pub barred: Option<Cell>,
    pub values: Vec<(Move, Assessment)>,
    pub refusal: Option<RefusedPress>,
    pub live: Option<LiveDecor>,
}

#[derive(Clone, Copy)]
pub(super) struct LiveDecor {
    /// The viewer's mark, or "none".
    pub seat: &'static str,
    /// The server's result, which may not be on the board.
    pub outcome: Option<Outcome>,
    /// Whether the last move is still on its way.
    pub is_pending: bool,
}

/// All that the squares need in order to draw themselves.
struct Scene {
    view: BoardView,
    decor: Decor,
    /// The mark that the last action placed, and the points that it made.
    last: Option<(Cell, u32)>,
    /// The mark that the last action removed.
    vanished: Option<(Cell, Mark)>,
    /// The cells of the line that ended the game.
    decisive: Cells,
}

impl Scene {
    fn new(record: &Record, length: usize, decor: Decor) -> Self {
        let (before, after) = (&record.positions()[length.saturating_sub(1)], &record.positions()[length]);
        let (view, mover) = (after.view(), before.to_move());
        let points = after.points(mover).unwrap_or(0).saturating_sub(before.points(mover).unwrap_or(0));
        Self {
            last: (after.marks(mover) - before.marks(mover)).iter().next().map(|cell| (cell, points)),
            vanished: (before.marks(mover) - after.marks(mover)).iter().next().map(|cell| (cell, mover)),
            decisive: view.lines.iter().filter(|_| view.score.is_none()).map(|line| line.1).collect(),
            view,
            decor,
        }
    }
}

/// The style that tells a screen what shape of board to make room for.
pub(super) fn dimensions(shape: &Shape) -> String {
    format!("--columns:{};--rows:{};--lanes:{}", shape.columns, shape.rows, u8::from(shape.marks_fall))
}

/// A game after `length` actions. `is_inviting` says whether a press would be a move now. A board that is only to
/// be looked at has no `on_press`.
pub(super) fn board(
    record: &Record,
    length: usize,
    decor: Decor,
    is_inviting: bool,
    on_press: Option<Callback<Move>>,
) -> Html {
    let (scene, position) = (Scene::new(record, length, decor), &record.positions()[length]);
    let shape = scene.view.shape;
    let outcome = if length == record.len() { record.outcome() } else { None };
    let live = scene.decor.live;
    let state = match live.map_or(outcome, |live| live.outcome) {
        None => ["x-to-move", "o-to-move"][position.to_move() as usize],
        Some(Outcome::Won(mark)) => ["x-won", "o-won"][mark as usize],
        Some(Outcome::Draw) => "draw",
    };
    let class = class_list(&[
        ("board", true),
        ("lanes", shape.marks_fall),
        ("nested", shape.has_groups),
        ("scoring", scene.view.score.is_some()),
        ("pending", live.is_some_and(|live| live.is_pending)),
        ("inviting", is_inviting),
    ]);
    html! {
        <div class="stage" dir="ltr" translate="no">
            <div {class} role="group" aria-label={say!("board.name")} data-game={record.game().id()} data-state={state}
                data-seat={live.map(|live| live.seat)}>
                { for shape.moves().map(|chosen| slot(&scene, chosen, on_press.as_ref())) }
                { for scene.view.groups.iter().map(|group| groups::group(&scene, group)) }
                { lines::strikes(&scene.view) }
            </div>
            if shape.marks_fall {
                <div class="numbers" aria-hidden="true">{ for shape.moves().map(|Move(number)| html! { <span>{ number }</span> }) }</div>
            }
        </div>
    }
}

/// What one presses to make a move: a cell, or a whole column.
fn slot(scene: &Scene, chosen: Move, on_press: Option<&Callback<Move>>) -> Html {
    let (view, decor) = (&scene.view, &scene.decor);
    let value = decor.values.iter().find(|value| value.0 == chosen).map(|value| value.1);
    let squares: Html = view.squares_of(chosen).map(|square| square::square(scene, square, value)).collect();
    let (row, column) = view.squares_of(chosen).next().map_or((0, 0), |square| view.shape.place(square.cell));
    let style = format!("grid-area:{}/{}/span {}", row + 1, column + 1, view.squares_of(chosen).count());
    let mut label = words::slot_label(view, chosen, value);
    if let Some((_, points @ 1..)) = scene.last.filter(|last| view.shape.move_to(last.0) == chosen) {
        label = say!("board.with-points", square = label, points = points);
    }
    let Some(on_press) = on_press else {
        return html! { <div class="slot" role="img" aria-label={label} {style}>{ squares }</div> };
    };
    let class = match decor.refusal.filter(|refusal| refusal.chosen == chosen) {
        Some(refusal) if refusal.is_again => "slot shake again",
        Some(_) => "slot shake",
        None => "slot",
    };
    let (number, is_first) = (chosen.0.to_string(), view.shape.moves().next() == Some(chosen));
    let sends_to = groups::numbers(view, view.squares_of(chosen).map(|square| square.sends_to).collect());
    html! {
        <button {class} {style} aria-label={label} aria-keyshortcuts={(view.shape.move_count() <= 9).then(|| number.clone())}
            data-move={number} data-sends={sends_to} tabindex={if is_first { "0" } else { "-1" }}
            onclick={on_press.reform(move |_| chosen)} onfocus={focus::move_tab_stop}>{ squares }</button>
    }
}
