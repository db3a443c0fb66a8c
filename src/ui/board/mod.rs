//! Draws any game's board from its view. It knows no rules: every press goes up, legal or not.

mod groups;
mod lines;
mod scene;
mod slot;
mod square;

use noughts_app::say;
use noughts_game::record::Record;
use noughts_game::rules::{Move, Outcome, Shape};
use yew::prelude::*;

pub(super) use scene::{Decor, LiveDecor};

use super::controls::class_list;
use scene::Scene;
use slot::slot;

/// The style that tells a screen what shape of board to make room for.
pub(super) fn dimensions(shape: &Shape) -> String {
    format!("--columns:{};--rows:{};--falling:{}", shape.columns, shape.rows, u8::from(shape.marks_fall))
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
        ("falling", shape.marks_fall),
        ("nested", shape.has_groups),
        ("scoring", scene.view.score.is_some()),
        ("pending", live.is_some_and(|live| live.is_pending)),
        ("inviting", is_inviting),
    ]);
    let has_controls = on_press.is_some();
    let onclick = move |event: MouseEvent| {
        if let (Some(on_press), Some(chosen)) = (&on_press, slot::clicked(&event)) {
            on_press.emit(chosen);
        }
    };
    html! {
        <div class="stage" dir="ltr" translate="no">
            <div {class} role="group" aria-label={say!("board.name")} data-game={record.game().id()} data-state={state}
                data-seat={live.map(|live| live.seat)} data-moves={scene.decor.moves.clone()}
                data-at={scene.decor.at.map(|ply| ply.to_string())} {onclick}>
                { for shape.moves().map(|chosen| slot(&scene, chosen, has_controls)) }
                { for scene.view.groups.iter().map(|group| groups::group(&scene, group)) }
                { lines::strikes(&scene.view) }
            </div>
            if shape.marks_fall {
                <div class="numbers" aria-hidden="true">{ for shape.moves().map(|Move(number)| html! { <span>{ number }</span> }) }</div>
            }
        </div>
    }
}
