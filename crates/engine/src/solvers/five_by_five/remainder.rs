//! The rest of a game counted once, as a game of its own on the vacant cells, solved by a [`Sweep`].

use super::board::{Board, Geometry};
use super::sweep::Sweep;
use crate::sets::bits;

/// The moves, as a set of cells, with which the mover's final lead is above `alpha`.
pub(super) fn moves_above(board: &Board, geometry: &Geometry, alpha: i32) -> u32 {
    let vacant: Vec<usize> = bits(board.vacant().into()).collect();
    let mut needs = [0; 64];
    for (place, &cell) in vacant.iter().enumerate() {
        bits(geometry.through[cell]).for_each(|three| needs[three] |= 1 << place);
    }
    let scores = |open: u64| scores(geometry, &needs, open, vacant.len());
    let (mine, theirs) = (scores(board.opponent.untouched()), scores(board.mover.untouched()));
    // The opponent gets their way when the lead is not above `alpha`.
    let mover_would_be_next = vacant.len() % 2 == 1;
    let sweep = Sweep::new(vacant.len());
    let mut layer = sweep.last_layer(|[mover, opponent]| {
        (i32::from(mine[mover as usize] - theirs[opponent as usize]) > alpha) == mover_would_be_next
    });
    while layer.plies > 1 {
        layer = sweep.layer_before(&layer);
    }
    let good = (0..vacant.len()).filter(|place| !sweep.succeeds(&layer, [1 << place, 0]));
    good.map(|place| 1 << vacant[place]).sum()
}

/// A player's final score for each set of the vacant places that they might fill. `open` are the threes that they
/// can still make, or have, and `needs` the places that each three lacks.
fn scores(geometry: &Geometry, needs: &[usize; 64], open: u64, places: usize) -> Vec<i8> {
    let mut scores = vec![0; 1 << places];
    // A family is a set of threes that share no cell.
    let mut families = vec![(0usize, 0, open)];
    while let Some((needed, score, mut addable)) = families.pop() {
        scores[needed] = scores[needed].max(score);
        for three in bits(addable) {
            addable ^= 1 << three;
            let needed = needed | needs[three];
            // Neither player fills more than half of the places.
            if needed.count_ones() as usize <= places / 2 {
                families.push((needed, score + 1, addable & !geometry.clashes[three]));
            }
        }
    }
    // A set scores as much as any that it contains.
    for place in 0..places {
        for sets in scores.chunks_exact_mut(2 << place) {
            let (without, with) = sets.split_at_mut(1 << place);
            with.iter_mut().zip(without).for_each(|(with, without)| *with = *with.max(without));
        }
    }
    scores
}

#[cfg(test)]
mod tests {
    use noughts_game::rules::Count;
    use noughts_game::testing::{endgame, record};

    use super::*;
    use crate::oracle::{Goal, Oracle};

    #[test]
    fn a_sweep_finds_the_moves_that_a_search_does() {
        let (blank, mut rng) = (record("five-by-five?count=once"), fastrand::Rng::with_seed(4));
        let geometry = Geometry::new(blank.position().shape(), Count::Once);
        let mut oracle = Oracle::new(blank.position(), 8, false).unwrap();
        for vacant in (2..=18).chain(10..=16) {
            let position = *endgame(&blank, vacant, &mut rng).position();
            let leads = position.children().map(|(_, child)| -oracle.solve(&child, Goal::Score).low);
            let board = Board::of(&position, &geometry);
            let leads: Vec<(usize, i32)> = bits(board.vacant().into()).zip(leads).collect();
            for alpha in -2..=1 {
                let expected =
                    leads.iter().filter(|(_, lead)| *lead > alpha).map(|(cell, _)| 1 << cell).sum();
                assert_eq!(moves_above(&board, &geometry, alpha), expected, "{alpha} {position:?}");
            }
        }
    }
}
