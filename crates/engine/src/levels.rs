//! The levels that prove nothing. They err as people do: by not looking far enough ahead, and by loose judgement.

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::rules::{Mark, Move, Position};

use crate::lookahead::{self, WIN, is_for_points};
use crate::tactics::{blockers, finishers};

struct Strength {
    /// How many plies it looks ahead; one of these is drawn for each move. At 0 it does not even block.
    depths: &'static [u8],
    /// How far its judgement of a quiet move may be off, in open lines.
    vagueness: i32,
}

impl Strength {
    /// Random has none. Where points decide, every ply has more moves and matters less.
    fn of(level: Level, position: &Position) -> Option<Self> {
        let (depths, vagueness): (&[u8], i32) = match (level, is_for_points(position)) {
            (Level::Random, _) => return None,
            (Level::Easy, _) => (&[0, 1, 1, 1, 1], 2000),
            (Level::Medium, false) => (&[1, 2, 2, 4], 100),
            (Level::Medium, true) => (&[1, 2], 40),
            (Level::Hard, false) => (&[2, 2, 4, 4, 4, 6], 36),
            (Level::Hard, true) => (&[3, 3, 4], 12),
            // The top level of a game that has no solver.
            (Level::Perfect, _) => (&[6], 0),
        };
        Some(Self { depths, vagueness })
    }
}

pub fn choose(level: Level, position: &Position, rng: &mut Rng) -> Move {
    let at_random =
        |moves: Vec<Move>, rng: &mut Rng| rng.choice(moves).expect("an unfinished game has a move");
    let Some(Strength { depths, vagueness }) = Strength::of(level, position) else {
        return at_random(position.legal_moves().collect(), rng);
    };
    match depths[rng.usize(..depths.len())] {
        0 => at_random(or_any(finishers(position), position), rng),
        depth => favourite(position, depth, vagueness, rng),
    }
}

/// Whether `player` has a forced win within the furthest that this level ever looks.
pub fn sees_forced_win(level: Level, player: Mark, position: &Position) -> bool {
    let furthest = Strength::of(level, position).and_then(|strength| strength.depths.iter().max());
    furthest.is_some_and(|&depth| {
        let depth = lookahead::affordable(position, depth);
        if player == position.to_move() {
            lookahead::value(position, depth) >= WIN
        } else {
            // It sees as far from its own turn, which is a ply away.
            lookahead::value(position, depth + 1) <= -WIN
        }
    })
}

/// The moves that win or score, or else those that stop the opponent from doing so, or else all.
pub fn urgent_moves(position: &Position) -> Vec<Move> {
    let finishers = finishers(position);
    if finishers.is_empty() { or_any(blockers(position), position) } else { finishers }
}

fn or_any(moves: Vec<Move>, position: &Position) -> Vec<Move> {
    if moves.is_empty() { position.legal_moves().collect() } else { moves }
}

/// The urgent move that looks best, `depth` plies ahead.
fn favourite(position: &Position, depth: u8, vagueness: i32, rng: &mut Rng) -> Move {
    let (candidates, depth) = (urgent_moves(position), lookahead::affordable(position, depth));
    let children = position.children().filter(|(chosen, _)| candidates.contains(chosen));
    let judged = children
        .map(|(chosen, child)| (chosen, rng.i32(0..=vagueness) - lookahead::value(&child, depth - 1)));
    judged.max_by_key(|&(_, value)| value).expect("an unfinished game has a move").0
}
