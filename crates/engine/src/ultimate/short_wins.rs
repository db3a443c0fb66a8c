//! Wins within a few moves, by trying everything. The tree search proves that a win is there, but not how near.

use noughts_game::rules::{Mark, Outcome};

use super::grid::{self, LINES};
use super::state::{Spot, State};

/// The most moves of the winner's that are counted.
pub const HORIZON: u32 = 4;
/// More marks than any line of boards could need.
const NEVER: u32 = 10;

/// In how many moves the mover can force a win, if that is within the horizon.
pub fn fastest_win(state: &State) -> Option<u32> {
    (1..=HORIZON).find(|&moves| wins_within(state, moves))
}

/// The same for a win that begins with this move, which counts as one.
pub fn win_by(state: &State, spot: Spot) -> Option<u32> {
    (1..=HORIZON).find(|&moves| move_wins_within(state, spot, moves))
}

/// The fastest win against the longest defence, to the end, if either player has a win within the horizon.
pub fn counted_line(state: &State) -> Option<Vec<Spot>> {
    if state.is_over() {
        return Some(Vec::new());
    }
    let first = match fastest_win(state) {
        Some(moves) => state.moves().find(|&spot| move_wins_within(state, spot, moves))?,
        None => {
            let defences = state.moves().map(|spot| Some((fastest_win(&state.after(spot))?, spot)));
            defences.collect::<Option<Vec<_>>>()?.into_iter().max_by_key(|&(moves, _)| moves)?.1
        }
    };
    Some([vec![first], counted_line(&state.after(first))?].concat())
}

fn wins_within(state: &State, moves: u32) -> bool {
    state.can_win_at_once()
        || (moves > 1
            && marks_needed(state, state.mover()) <= moves
            && state.moves().any(|spot| move_wins_within(state, spot, moves)))
}

fn move_wins_within(state: &State, spot: Spot, moves: u32) -> bool {
    let child = state.after(spot);
    match child.outcome() {
        Some(outcome) => outcome == Outcome::Won(state.mover()),
        None => {
            marks_needed(&child, state.mover()) < moves
                && child.moves().all(|reply| wins_within(&child.after(reply), moves - 1))
        }
    }
}

/// The fewest marks that would give the player a line of boards, if nobody stood in the way.
fn marks_needed(state: &State, player: Mark) -> u32 {
    let for_board: [u32; 9] = std::array::from_fn(|board| {
        let (own, theirs) = (state.marks(player, board), state.marks(player.other(), board));
        let lines = LINES.into_iter().filter(|line| line & theirs == 0);
        let needed = lines.map(|line| (line & !own).count_ones()).min();
        needed.filter(|_| grid::has(state.open() | state.won(player), board)).unwrap_or(NEVER)
    });
    LINES.into_iter().map(|line| grid::places(line).map(|board| for_board[board]).sum()).fold(NEVER, u32::min)
}
