//! A short search of one position, which always comes out the same, so that a review and a grade agree.

use noughts_game::messages::{Advice, Assessment, Forecast, Reason};
use noughts_game::rules::{Move, Outcome, Position};

use super::hint::{best_move, worse_than};
use super::reasons;
use crate::coach::rivals::Rivals;
use crate::ultimate::search::Search;
use crate::ultimate::state::{Spot, State};
use crate::ultimate::tree::Node;

/// Late positions are proved in fewer, so a long game costs little more than a short one.
const PLAYOUTS: u32 = 12_000;

#[derive(Clone)]
pub struct Study {
    pub state: State,
    /// For the mover.
    pub standing: Assessment,
    /// Absent once the game is over.
    pub best: Option<Spot>,
    /// How much worse the next best move looks, on the scale of [`lean`].
    pub margin: i32,
    /// The moves that look much worse than the best.
    pub worse: Vec<Move>,
}

impl Study {
    pub fn of(position: &Position, search: &mut Search) -> Self {
        let state = State::of(position);
        let over = |forecast| Self {
            state,
            standing: Assessment::Proved(forecast),
            best: None,
            margin: 0,
            worse: Vec::new(),
        };
        match state.outcome() {
            Some(Outcome::Won(_)) => over(Forecast::Loss(Some(0))),
            Some(Outcome::Draw) => over(Forecast::Draw),
            None => {
                search.start_afresh(&state);
                let (best, standing) = best_move(search, &state, PLAYOUTS);
                // A search that has found a win has not looked closely at the rest.
                let hope =
                    |node: &Node| if search.result().is_some() { node.at_most.into() } else { node.value };
                let others = search.moves().iter().filter(|node| node.spot != best);
                let second = others.map(|node| (100.0 * hope(node)) as i32).max();
                let margin = second.map_or(0, |second| lean(standing) - second);
                Self { state, standing, best: Some(best), margin, worse: worse_than(search, best) }
            }
        }
    }

    /// For the player whose move led here. A win counts that move too.
    pub fn worth(&self) -> Assessment {
        match self.standing.reversed() {
            Assessment::Proved(Forecast::Win(moves)) => {
                Assessment::Proved(Forecast::Win(moves.map(|moves| moves + 1)))
            }
            worth => worth,
        }
    }

    /// The best move, told as a reply.
    pub fn reply(&self) -> Option<Advice> {
        Some(reasons::advice(
            &self.state,
            self.best?,
            self.standing,
            &self.rivals(None),
            Reason::is_punishment,
        ))
    }

    /// Of a good move, which may be offered in place of one that was `played`.
    pub fn rivals(&self, played: Option<Move>) -> Rivals {
        Rivals { worse: self.worse.clone(), played }
    }
}

/// From -100 for a loss to 100 for a win.
pub fn lean(standing: Assessment) -> i32 {
    match standing {
        Assessment::Proved(forecast) => 100 * forecast.sign(),
        Assessment::Estimated(lean) => lean,
    }
}
