//! Searches a position of Ultimate for a given time.

use std::time::{Duration, Instant};

use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::state::State;
use noughts_engine::ultimate::{WEIGHTS, new_search};
use noughts_game::rules::{Move, Outcome};

use crate::line::Line;

/// Playouts between looks at the clock: a fraction of a millisecond.
const STRIDE: u32 = 64;
/// Only a proof is printed as 1 or -1.
const SUREST_GUESS: f32 = 0.999;

pub fn prepare() -> Result<Search, String> {
    new_search(WEIGHTS).map_err(|why| why.to_string())
}

pub fn row(line: &Line, time: Duration, search: &mut Search) -> String {
    let (started, state) = (Instant::now(), State::of(line.record.position()));
    search.go_to(&state);
    let mut playouts = u64::from(search.run(STRIDE));
    while !search.is_finished() && started.elapsed() < time {
        playouts += u64::from(search.run(STRIDE));
    }
    let (chosen, estimate) = match state.outcome() {
        Some(Outcome::Won(_)) => ("-".into(), -1.0),
        Some(Outcome::Draw) => ("-".into(), 0.0),
        None => {
            let best = search.best();
            let estimate = search.result().map_or(best.value.clamp(-SUREST_GUESS, SUREST_GUESS), f32::from);
            (Move::from(best.spot).0.to_string(), estimate)
        }
    };
    // Adding zero turns -0 into 0.
    let estimate = (estimate * 1000.0).round() / 1000.0 + 0.0;
    format!("{}\t{chosen}\t{estimate:.3}\t{playouts}\t{}", line.moves, started.elapsed().as_micros())
}
