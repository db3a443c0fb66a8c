//! The levels below Perfect. They err as people do: by not looking far enough ahead, and by loose judgement.

use fastrand::Rng;

use super::lookahead::{self, blockers, finishers};
use crate::record::setup::Level;
use crate::rules::{Move, Position};

struct Temperament {
    /// How many plies it looks ahead; one of these is drawn for each move.
    depths: &'static [u8],
    /// The same in a game that keeps score, where every ply has more moves and matters less.
    scoring_depths: &'static [u8],
    /// How far its judgement of a quiet move may be off, in open lines.
    vagueness: i32,
}

const EASY: Temperament =
    Temperament { depths: &[1, 2, 2, 2, 2], scoring_depths: &[1, 2, 2, 2, 2], vagueness: 40 };
const MEDIUM: Temperament = Temperament { depths: &[2, 2, 4], scoring_depths: &[2], vagueness: 24 };
const HARD: Temperament =
    Temperament { depths: &[2, 4, 4, 4, 6, 6, 6, 6], scoring_depths: &[3, 3, 4], vagueness: 8 };

pub(crate) fn choose(level: Level, position: &Position, rng: &mut Rng) -> Move {
    let legal: Vec<Move> = position.legal_moves().collect();
    let temperament = match level {
        Level::Random => return legal[rng.usize(..legal.len())],
        Level::Easy => EASY,
        Level::Medium => MEDIUM,
        Level::Hard | Level::Perfect => HARD,
    };
    let keeps_score = position.game().rules().keeps_score();
    let depths = if keeps_score { temperament.scoring_depths } else { temperament.depths };
    let depth = depths[rng.usize(..depths.len())];
    favourite(position, &urgent_moves(position, depth).unwrap_or(legal), depth, temperament.vagueness, rng)
}

/// The moves that make a line, or else those that stop one, if it looks as far as the reply.
pub(super) fn urgent_moves(position: &Position, depth: u8) -> Option<Vec<Move>> {
    let some = |moves: Vec<Move>| (!moves.is_empty()).then_some(moves);
    some(finishers(position)).or_else(|| some(blockers(position)).filter(|_| depth > 1))
}

/// The candidate that looks best, `depth` plies ahead.
pub(super) fn favourite(
    position: &Position,
    candidates: &[Move],
    depth: u8,
    vagueness: i32,
    rng: &mut Rng,
) -> Move {
    let children = position.children().filter(|(chosen, _)| candidates.contains(chosen));
    let judged = children
        .map(|(chosen, child)| (chosen, rng.i32(0..=vagueness) - lookahead::value(&child, depth - 1)));
    judged.max_by_key(|&(_, value)| value).expect("an unfinished game has a move").0
}
