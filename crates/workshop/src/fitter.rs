//! Fits the weights that order Four in a row's moves, by coordinate descent on the nodes that solving takes.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::oracle::{Goal, Oracle};
use noughts_engine::solvers::four_in_a_row::{FourInARow, WEIGHTS, Weights};
use noughts_game::address::Level;
use noughts_game::record::Record;
use noughts_game::rules::{Game, Options, Position};

use crate::positions::by_length;

/// Early enough that the order matters, and late enough that a trial takes a second or so.
const PLIES: std::ops::Range<usize> = 14..22;
const STEPS: [i32; 3] = [8, 3, 1];

/// Positions from games of Random and of Medium against themselves.
fn positions(count: usize, seed: u64) -> Vec<Position> {
    let game = Game::from_id("four-in-a-row").expect("Four in a row is registered");
    let (blank, each) = (Record::new(game, Options::default()), count.div_ceil(2 * PLIES.len()));
    let games =
        [Level::Random, Level::Medium].map(|level| by_length(level, &blank, each, &mut Rng::with_seed(seed)));
    games.iter().flat_map(|games| &games[PLIES]).flatten().map(|record| *record.position()).collect()
}

fn nodes(weights: Weights, positions: &[Position]) -> Vec<u64> {
    let mut oracle = Oracle::with_solver(&positions[0], Box::new(FourInARow::ordered_by(weights)), 16);
    let solve = |position: &Position| {
        let before = oracle.nodes();
        oracle.solve(position, Goal::Score);
        oracle.nodes() - before
    };
    positions.iter().map(solve).collect()
}

/// Moves one weight at a time for as long as that lowers the cost.
fn descend(mut weights: Weights, cost: impl Fn(Weights) -> f64) -> Weights {
    let mut lowest = cost(weights);
    for step in STEPS {
        for (index, change) in (0..weights.len()).flat_map(|index| [(index, step), (index, -step)]) {
            loop {
                let mut trial = weights;
                trial[index] += change;
                match cost(trial) {
                    lower if lower < lowest => (weights, lowest) = (trial, lower),
                    _ => break,
                }
            }
        }
    }
    weights
}

/// Starts from the shipped weights, and judges both on positions that the fit has not seen.
pub fn fit(count: usize) -> io::Result<()> {
    let (training, unseen) = (positions(count, 1), positions(count, 2));
    // Square roots, so that a few hard positions do not decide everything.
    let fitted = descend(WEIGHTS, |weights| {
        nodes(weights, &training).iter().map(|&nodes| (nodes as f64).sqrt()).sum()
    });
    for (name, weights) in [("Shipped", WEIGHTS), ("Fitted", fitted)] {
        let [seen, unseen] =
            [&training, &unseen].map(|positions| nodes(weights, positions).iter().sum::<u64>());
        writeln!(io::stdout(), "{name} {weights:?}: {seen} nodes in training, {unseen} on unseen positions")?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn descent_from_no_weights_at_least_halves_the_nodes_on_unseen_positions() {
        let late = |seed| -> Vec<Position> {
            positions(48, seed).into_iter().filter(|position| position.turns() > 19).collect()
        };
        let total = |weights, positions: &[Position]| nodes(weights, positions).iter().sum::<u64>();
        let (training, unseen) = (late(1), late(2));
        let fitted = descend(Weights::default(), |weights| total(weights, &training) as f64);
        assert!(2 * total(fitted, &unseen) <= total(Weights::default(), &unseen), "{fitted:?}");
    }
}
