//! Where each move leads: proved if the search has a proof, and otherwise estimated.

use noughts_game::messages::{Answer, Assessment, Forecast};

use crate::ultimate::search::Search;
use crate::ultimate::short_wins::{fastest_win, win_by};
use crate::ultimate::state::State;
use crate::ultimate::tree::Node;

/// Shared among a position's moves, in each of two passes: a first impression, and a closer look.
const VALUE_PLAYOUTS: [u32; 2] = [10_000, 100_000];
/// A value nearer to 0 than this is called level.
const LEVEL: f32 = 0.1;

/// Where each move leads.
pub fn values(search: &mut Search, state: &State, send: &mut dyn FnMut(Answer)) {
    search.go_to(state);
    search.run(1);
    let count = search.moves().len();
    for playouts in VALUE_PLAYOUTS {
        for index in 0..count {
            search.run_through(index, playouts / count as u32);
            let node = &search.moves()[index];
            send(Answer::Value(node.spot.into(), assess(state, node)));
        }
    }
}

/// Where one of the position's moves leads, for its maker.
pub fn assess(state: &State, node: &Node) -> Assessment {
    let (win, loss) = (win_by(state, node.spot), fastest_win(&state.after(node.spot)));
    match node.result() {
        result if win.is_some() || result == Some(1) => Assessment::Proved(Forecast::Win(win)),
        result if loss.is_some() || result == Some(-1) => Assessment::Proved(Forecast::Loss(loss)),
        Some(_) => Assessment::Proved(Forecast::Draw),
        None => estimate(node.value),
    }
}

/// Never 100, which would be a sure thing.
fn estimate(value: f32) -> Assessment {
    Assessment::Estimated(if value.abs() < LEVEL { 0 } else { ((100.0 * value) as i32).clamp(-99, 99) })
}
