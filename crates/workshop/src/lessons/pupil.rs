//! A pupil who knows the rules of thumb in Classic's lessons, and nothing else: no search, and no solver.

use noughts_game::lessons::LessonId;
use noughts_game::rules::{Cell, Mark, Move, Options, Outcome, Position};
use noughts_game::testing::game;

/// The moves that a rule of thumb asks for. With none, the next rule has its say.
type Rule = fn(&Position) -> Vec<Move>;

/// Each with the lesson that states it, in the order that the last lesson gives.
pub const RULES: [(&str, Rule); 7] = [
    ("three", completing),
    ("block", |position| completing(&position.passed())),
    ("fork", forking),
    ("forcing", forcing_a_fork),
    ("opposite-corners", side_against_opposite_corners),
    ("stop-fork", stopping_a_fork),
    ("centre", centre_then_corner),
];

const CENTRE: &[u8] = &[5];
const CORNERS: &[u8] = &[1, 3, 7, 9];
const SIDES: &[u8] = &[2, 4, 6, 8];

fn moves_where(position: &Position, holds: impl Fn(&Position) -> bool) -> Vec<Move> {
    position.children().filter(|(_, child)| holds(child)).map(|(chosen, _)| chosen).collect()
}

fn empty_among(position: &Position, squares: &[u8]) -> Vec<Move> {
    position.legal_moves().filter(|chosen| squares.contains(&chosen.0)).collect()
}

fn completing(position: &Position) -> Vec<Move> {
    moves_where(position, |child| child.outcome() == Some(Outcome::Won(position.to_move())))
}

fn forking(position: &Position) -> Vec<Move> {
    moves_where(position, |child| completing(&child.passed()).len() >= 2)
}

/// The board once the opponent has blocked the two in a row that has just been made.
fn blocked(position: &Position) -> Option<Position> {
    position.after(*completing(&position.passed()).first()?)
}

fn forcing_a_fork(position: &Position) -> Vec<Move> {
    let can_fork = |next: Position| {
        let must_block = completing(&next.passed());
        forking(&next).iter().any(|fork| must_block.iter().all(|block| block == fork))
    };
    moves_where(position, |child| blocked(child).is_some_and(can_fork))
}

fn side_against_opposite_corners(position: &Position) -> Vec<Move> {
    let theirs: Vec<u8> = position.marks(position.to_move().other()).iter().map(|Cell(cell)| cell).collect();
    let is_trap = matches!(theirs[..], [1, 9] | [3, 7]) && position.marks(position.to_move()).has(Cell(5));
    if is_trap { empty_among(position, SIDES) } else { Vec::new() }
}

fn stopping_a_fork(position: &Position) -> Vec<Move> {
    let forks = forking(&position.passed());
    if forks.len() <= 1 {
        return forks;
    }
    moves_where(position, |child| blocked(child).is_some_and(|next| completing(&next.passed()).len() < 2))
}

fn centre_then_corner(position: &Position) -> Vec<Move> {
    let kinds = [CENTRE, CORNERS].map(|squares| empty_among(position, squares));
    kinds.into_iter().find(|moves| !moves.is_empty()).unwrap_or_default()
}

/// Every move that the rules leave open to the pupil.
pub fn choices(rules: &[(&str, Rule)], position: &Position) -> Vec<Move> {
    let mut asked = rules.iter().map(|(_, rule)| rule(position));
    asked.find(|moves| !moves.is_empty()).unwrap_or_else(|| position.legal_moves().collect())
}

/// How each game ends, over all of the pupil's choices and all of the opponent's moves.
fn endings(rules: &[(&str, Rule)], pupil: Mark, position: &Position) -> Vec<Outcome> {
    let moves = match position.outcome() {
        Some(outcome) => return vec![outcome],
        None if position.to_move() == pupil => choices(rules, position),
        None => position.legal_moves().collect(),
    };
    moves.into_iter().flat_map(|chosen| endings(rules, pupil, &position.after(chosen).unwrap())).collect()
}

fn can_lose(rules: &[(&str, Rule)], pupil: Mark) -> bool {
    let start = Position::new(game("classic"), Options::default());
    endings(rules, pupil, &start).contains(&Outcome::Won(pupil.other()))
}

#[test]
fn a_pupil_who_follows_classic_s_lessons_never_loses_from_either_side() {
    let path = LessonId::path(game("classic"));
    assert!(RULES.iter().all(|(name, _)| path.iter().any(|lesson| lesson.name == *name)));
    assert_eq!(Mark::BOTH.map(|pupil| can_lose(&RULES, pupil)), [false, false]);
}

#[test]
fn a_pupil_who_skips_a_lesson_in_defence_can_be_beaten() {
    for skipped in ["block", "stop-fork", "centre"] {
        let rules: Vec<_> = RULES.into_iter().filter(|(name, _)| *name != skipped).collect();
        assert!(can_lose(&rules, Mark::O), "{skipped}");
    }
}
