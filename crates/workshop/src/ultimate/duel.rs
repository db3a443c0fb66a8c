//! Seeded games between two searches, to tell what a change is worth.

use std::fmt;

use fastrand::Rng;
use noughts_engine::ultimate::random_play::random_move;
use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::state::{Spot, State};
use noughts_game::rules::{Mark, Outcome};

/// The search has no chance in it, so games differ only by these first moves.
const RANDOM_OPENING: u8 = 4;

pub struct Duellist {
    pub search: Search,
    pub playouts: u32,
    pub keeps_tree: bool,
}

impl Duellist {
    fn choose(&mut self, state: &State) -> Spot {
        if self.keeps_tree {
            self.search.go_to(state);
        } else {
            self.search.start_afresh(state);
        }
        self.search.run(self.playouts);
        self.search.best().spot
    }
}

#[derive(Default)]
pub struct Tally {
    wins: u32,
    draws: u32,
    losses: u32,
}

impl Tally {
    /// In percent, with a draw worth half.
    pub fn score(&self) -> f64 {
        f64::from(100 * self.wins + 50 * self.draws) / f64::from(self.wins + self.draws + self.losses)
    }
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.1}%: {} won, {} drawn, {} lost", self.score(), self.wins, self.draws, self.losses)
    }
}

/// How the challenger fares. Each opening is played twice, with the sides exchanged.
pub fn duel(challenger: &mut Duellist, holder: &mut Duellist, openings: u32, seed: u64) -> Tally {
    let (mut rng, mut tally) = (Rng::with_seed(seed), Tally::default());
    for _ in 0..openings {
        let opening_seed = rng.u64(..);
        for side in Mark::BOTH {
            let (mut rng, mut state) = (Rng::with_seed(opening_seed), State::START);
            while !state.is_over() {
                let spot = match state.mover() {
                    _ if state.plies() < RANDOM_OPENING => random_move(&state, &mut rng),
                    mover if mover == side => challenger.choose(&state),
                    _ => holder.choose(&state),
                };
                state.play(spot);
            }
            match state.outcome() {
                Some(Outcome::Won(winner)) if winner == side => tally.wins += 1,
                Some(Outcome::Won(_)) => tally.losses += 1,
                _ => tally.draws += 1,
            }
        }
    }
    tally
}
