//! The rest of a game counted once, as a game of its own on the vacant cells, solved by a [`Sweep`].

use noughts_game::rules::{Count, Shape};

use super::board::{ALL_THREES, Board, Geometry};
use super::sweep::Sweep;
use crate::bit_sets::bits;

/// The moves, as a set of cells, with which the mover's final lead is above `alpha`.
pub(super) fn moves_above(board: &Board, geometry: &Geometry, alpha: i32) -> u32 {
    let vacant: Vec<usize> = bits(board.vacant().into()).collect();
    let scores = |open: u64| scores(geometry, &vacant, open);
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

/// A player's final score for each set of twelve cells of the whole board.
pub fn whole_board_scores(shape: &Shape) -> Vec<i8> {
    scores(&Geometry::new(shape, Count::Once), &Vec::from_iter(0..25), ALL_THREES)
}

/// A player's final score for each set of the vacant places that they might fill. `open` are the threes that they
/// can still make, or have.
fn scores(geometry: &Geometry, vacant: &[usize], open: u64) -> Vec<i8> {
    // The places that each three lacks.
    let mut needs = [0; 64];
    for (place, &cell) in vacant.iter().enumerate() {
        bits(geometry.through[cell]).for_each(|three| needs[three] |= 1 << place);
    }
    let places = vacant.len();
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
    use noughts_game::rules::Mark;
    use noughts_game::testing::{endgame, record, wander};

    use super::*;
    use crate::oracle::{Goal, Oracle};

    #[test]
    fn the_scores_of_full_boards_are_the_rules_own() {
        let (blank, mut rng) = (record("five-by-five?count=once"), fastrand::Rng::with_seed(3));
        let scores = whole_board_scores(blank.position().shape());
        for _ in 0..200 {
            let end = *wander(blank.clone(), 24, &mut rng).position();
            for mark in Mark::BOTH {
                assert_eq!(Some(scores[end.marks(mark).0 as usize] as u32), end.points(mark), "{end:?}");
            }
        }
    }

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
