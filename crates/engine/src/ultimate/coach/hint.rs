//! The best move that the coach can find, why, and the play that follows.

use noughts_game::messages::{Advice, Assessment, Forecast};
use noughts_game::rules::Move;

use super::reasons;
use super::values::assess;
use crate::coach::rivals::Rivals;
use crate::ultimate::search::Search;
use crate::ultimate::short_wins::{HORIZON, fastest_win, win_by};
use crate::ultimate::state::{Spot, State};
use crate::ultimate::tree::Node;

/// For each move of a line.
const LINE_PLAYOUTS: u32 = 15_000;
/// A line is played to its end if that is a counted win. Otherwise this many plies give the idea.
const SHORT_LINE: usize = 5;
/// A move that looks this much worse than another is a mistake beside it, where a win is 1 and a loss -1.
const MUCH_WORSE: f32 = 0.3;

pub fn hint(search: &mut Search, state: &State, playouts: u32) -> Advice {
    search.go_to(state);
    search.settle(playouts);
    let (best, standing) = choice(search);
    reasons::advice(state, best, standing, &Rivals { worse: worse_than(search, best), played: None }, |_| {
        true
    })
}

/// The moves that the search has found to be much worse than this one.
pub(super) fn worse_than(search: &Search, spot: Spot) -> Vec<Move> {
    let worth = |node: &Node| node.result().map_or(node.value, f32::from);
    let own = search.moves().iter().find(|node| node.spot == spot).map_or(-1.0, worth);
    let worse = search.moves().iter().filter(|node| worth(node) + MUCH_WORSE <= own);
    worse.map(|node| node.spot.into()).collect()
}

/// `first`, and good play by both sides after it.
pub fn line(search: &mut Search, state: &State, first: Spot) -> Vec<Move> {
    let length = win_by(state, first).map_or(SHORT_LINE, |moves| 2 * moves as usize - 1);
    let (mut line, mut state) = (vec![first.into()], state.after(first));
    while line.len() < length && !state.is_over() {
        let (spot, _) = best_move(search, &state, LINE_PLAYOUTS);
        line.push(spot.into());
        state.play(spot);
    }
    line
}

/// The [`choice`] after this many more playouts.
pub(super) fn best_move(search: &mut Search, state: &State, playouts: u32) -> (Spot, Assessment) {
    search.go_to(state);
    search.run(playouts);
    choice(search)
}

/// The search's favourite, unless another move wins sooner or holds out longer, and how the mover stands.
fn choice(search: &Search) -> (Spot, Assessment) {
    let (state, favourite) = (search.state(), search.best());
    let beyond = HORIZON + 1;
    let merit = |node: &Node| {
        let haste = beyond - win_by(state, node.spot).unwrap_or(beyond);
        (haste, fastest_win(&state.after(node.spot)).unwrap_or(beyond), node.spot == favourite.spot)
    };
    let judged = search.moves().iter().map(|node| (merit(node), node));
    let best = judged
        .max_by(|a, b| a.0.cmp(&b.0).then(a.1.value.total_cmp(&b.1.value)))
        .map_or(favourite, |best| best.1);
    let standing = match assess(state, best) {
        // A move that is proved to draw leaves open whether another wins.
        Assessment::Proved(Forecast::Draw) if search.result().is_none() => Assessment::Estimated(0),
        standing => standing,
    };
    (best.spot, standing)
}
