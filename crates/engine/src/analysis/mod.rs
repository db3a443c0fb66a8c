//! The analysis board's search. It works a short spell at a time, and the page asks for each, so that the player can
//! move on without ending the worker and losing what it has proved.

mod solved;
#[cfg(test)]
mod tests;
mod ultimate;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Answer, Findings};
use noughts_game::rules::Position;

use crate::coach::Coach;
use crate::coach::estimating::EstimatingCoach;
use crate::oracle::Oracle;
use crate::ultimate::search::Search;
use crate::ultimate::state::State;
use solved::Proof;
use ultimate::Survey;

/// These searches are long enough to repay a larger table than the coach's.
const TABLE_MEGABYTES: usize = 32;

#[derive(Default)]
pub struct Analyst {
    oracle: Option<Oracle>,
    proof: Option<Proof>,
    survey: Option<Survey>,
}

impl Analyst {
    /// Works one more spell on an unfinished position of any game but Ultimate.
    pub fn prove(&mut self, position: &Position, rng: &mut Rng, send: &mut dyn FnMut(Findings)) {
        if !self.oracle.as_ref().is_some_and(|oracle| oracle.suits(position)) {
            // The old table goes first, so that there are never two.
            self.oracle = None;
            self.oracle = Oracle::new(position, TABLE_MEGABYTES, true);
        }
        match (&mut self.oracle, self.proof.as_mut().filter(|proof| proof.position == *position)) {
            (Some(oracle), Some(proof)) => send(proof.go_on(oracle)),
            (Some(oracle), None) => self.proof = Some(Proof::begin(oracle, position, send)),
            (None, _) => send(estimates(position, rng)),
        }
    }

    /// The same in Ultimate.
    pub fn survey(&mut self, position: &Position, search: &mut Search) -> Findings {
        let state = State::of(position);
        let earlier = self.survey.take().filter(|survey| survey.state == state);
        self.survey.insert(earlier.unwrap_or_else(|| Survey::new(state))).go_on(search)
    }
}

/// All that can be said of a game that has no solver.
fn estimates(position: &Position, rng: &mut Rng) -> Findings {
    let (mut coach, mut values) = (EstimatingCoach { level: Level::Perfect, rng }, Vec::new());
    coach.values(position, &mut |answer| {
        if let Answer::Value(chosen, value) = answer {
            values.push((chosen, value));
        }
    });
    let best = coach.choose(position);
    Findings { values, line: coach.line(position, best), is_finished: true }
}
