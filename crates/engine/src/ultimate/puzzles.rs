//! Ultimate's practice puzzles: endgames where X has just one move that wins in time.

use super::search::Search;
use super::short_wins::{fastest_win, win_by};
use super::state::{Spot, State};

/// A line for each, as the moves that set it up. They take turns to be wins in 2, 3 and 4.
const STOCK: &str = include_str!("../../../../assets/books/puzzles-ultimate.txt");
pub const PUZZLES: u32 = 60;
/// Far fewer than the defence has, so that it is sure of a proof.
const PROOF_PLAYOUTS: u32 = 3000;

pub fn moves(index: u32) -> Option<&'static str> {
    STOCK.lines().nth((index % PUZZLES) as usize)
}

/// The mover's one fastest win, if it takes exactly that many moves.
pub fn only_answer(state: &State, moves: u32) -> Option<Spot> {
    if fastest_win(state) != Some(moves) {
        return None;
    }
    let in_time: Vec<Spot> = state.moves().filter(|&spot| win_by(state, spot) == Some(moves)).collect();
    if let [only] = in_time[..] { Some(only) } else { None }
}

/// Whether the search proves where every wrong move leads, at each step of a win in that many moves.
pub fn is_proved_throughout(search: &mut Search, state: &State, moves: u32) -> bool {
    state.moves().all(|spot| {
        let child = state.after(spot);
        if win_by(state, spot).is_some_and(|needed| needed <= moves) {
            return child.moves().all(|reply| is_proved_throughout(search, &child.after(reply), moves - 1));
        }
        is_proved(search, &child)
    })
}

/// Whether just one move is proved to hold the draw, and every other loses in a counted number of moves.
pub fn holds_draw_one_way(search: &mut Search, state: &State) -> bool {
    let mut others = state.moves().map(|spot| state.after(spot)).filter(|child| fastest_win(child).is_none());
    match (others.next(), others.next()) {
        (Some(child), None) => is_proved(search, &child) && search.result() == Some(0),
        _ => false,
    }
}

fn is_proved(search: &mut Search, state: &State) -> bool {
    search.start_afresh(state);
    search.run(PROOF_PLAYOUTS);
    search.is_finished()
}
