use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;

use super::*;
use crate::protocol::{Judgement, Verdict};
use crate::record::Record;
use crate::rules::{Cells, Mark, Move, Outcome};
use crate::testing::{endgame, record, wander};

/// Each game with how many cells to leave vacant, so that solving is quick.
const GAMES: [(&str, usize); 6] = [
    ("classic?x", 9),
    ("pyramid?x", 9),
    ("advanced?x", 9),
    ("four-in-a-row?x", 20),
    ("five-by-five?x", 13),
    ("five-by-five?count=once", 11),
];

/// Checks random games, played on from a position that is quick to solve.
fn for_random_games(count: usize, mut check: impl FnMut(&mut Oracle, &Record, usize, &mut Rng)) {
    let mut rng = Rng::with_seed(21);
    for (address, vacant) in GAMES {
        let mut oracle = Oracle::new(record(address).position(), 16, true);
        for _ in 0..count {
            let start = endgame(&record(address), vacant, &mut rng);
            check(&mut oracle, &wander(start.clone(), 25, &mut rng), start.len(), &mut rng);
        }
    }
}

fn winning_moves(position: &Position) -> Vec<Move> {
    let wins = |(_, child): &(Move, Position)| child.outcome() == Some(Outcome::Won(position.to_move()));
    position.children().filter(wins).map(|(chosen, _)| chosen).collect()
}

/// Whether the mover can force a win within this many of its own moves, by brute force.
fn wins_within(position: &Position, moves: u32) -> bool {
    let holds_out = |child: &Position| {
        child.outcome().is_some() || child.children().any(|(_, reply)| !wins_within(&reply, moves - 1))
    };
    !winning_moves(position).is_empty()
        || (moves > 1 && position.children().any(|(_, child)| !holds_out(&child)))
}

#[test]
fn a_hint_never_worsens_the_result_and_its_reason_is_true() {
    let mut kinds = HashSet::new();
    for_random_games(60, |oracle, record, start, rng| {
        for position in record.positions()[start..].iter().filter(|position| position.outcome().is_none()) {
            let (chosen, reason) = reasoned_move(oracle, position, rng);
            let (child, mover) = (position.after(chosen).unwrap(), position.to_move());
            let value = oracle.solve(position, Goal::Score);
            assert_eq!(-oracle.solve(&child, Goal::Score), value);
            let gain = |before: &Position, mark: Mark| {
                before.after(chosen).unwrap().lines(mark).len() - before.lines(mark).len()
            };
            let is_true = match reason {
                Reason::WinsNow => winning_moves(position).contains(&chosen),
                Reason::Blocks => {
                    winning_moves(&position.passed()).contains(&chosen) && winning_moves(&child).is_empty()
                }
                Reason::TwoThreats => winning_moves(&child.passed()).len() >= 2 && wins_within(position, 2),
                Reason::Vanishing(cell) => {
                    let wins_there =
                        |(_, reply): (Move, Position)| winning_moves(&reply).contains(&Move(cell.0));
                    child.mark_at(cell) == Some(mover.other()) && child.children().all(wins_there)
                }
                Reason::Scores(lines, lead) => gain(position, mover) == lines && value.low == lead,
                Reason::Denies(lead) => gain(&position.passed(), mover.other()) > 0 && value.low == lead,
                Reason::OnlyDraw => {
                    let holds = |(_, other): &(Move, Position)| oracle.solve(other, Goal::Outcome).high <= 0;
                    value.low == 0 && position.children().filter(holds).count() == 1
                }
                Reason::Leads(Forecast::Win(Some(moves @ ..=3))) => {
                    wins_within(position, moves) && !wins_within(position, moves - 1)
                }
                Reason::Leads(Forecast::Lead(lead)) => value.low == lead,
                Reason::Leads(forecast) => forecast.sign() == value.low.signum(),
            };
            assert!(is_true, "{reason:?} after {}", record.truncated(position.turns() as usize).moves_text());
            assert_ne!(reason.cells(position, chosen), Cells::NONE);
            kinds.insert(discriminant(&reason));
        }
    });
    assert_eq!(kinds.len(), 8, "every kind of reason comes up");
}

fn judgements(oracle: &mut Oracle, record: &Record) -> Vec<Judgement> {
    let mut judgements = Vec::new();
    review(oracle, record, &mut Rng::with_seed(0), &mut |answer| {
        let Answer::Judgement(judgement) = answer else { panic!("{answer:?}") };
        judgements.insert(0, judgement);
    });
    judgements
}

#[test]
fn a_move_is_a_mistake_exactly_when_it_worsens_the_result() {
    let mut rng = Rng::with_seed(22);
    for (address, count) in [
        ("classic?x", 50),
        ("pyramid?x", 50),
        ("advanced?timed=every", 50),
        ("four-in-a-row?x", 2),
        ("five-by-five?x", 2),
    ] {
        let [mut oracle, mut referee] = [(); 2].map(|()| Oracle::new(record(address).position(), 16, true));
        for _ in 0..count {
            let record = wander(record(address), 42, &mut rng);
            let judgements = judgements(&mut oracle, &record);
            assert_eq!(judgements.len(), record.len());
            for (judgement, pair) in judgements.iter().zip(record.positions().windows(2)) {
                let mut sign = |position: &Position| referee.solve(position, Goal::Outcome).sign().unwrap();
                let (before, after) = (sign(&pair[0]), -sign(&pair[1]));
                assert_eq!(matches!(judgement.verdict, Verdict::Mistake(..)), after < before);
                if let Verdict::Mistake(better, _) = &judgement.verdict {
                    assert_eq!(-sign(&pair[0].after(better.chosen).unwrap()), before);
                }
            }
        }
    }
}

#[test]
fn a_review_says_what_happened() {
    let game = record("classic?moves=1-5-9-3-7-4-8");
    let judgements = judgements(&mut Oracle::new(game.position(), 1, true), &game);
    let Verdict::Mistake(better, reply) = &judgements[3].verdict else { panic!("{judgements:?}") };
    assert!(
        better.text.starts_with("Move 4 let X make two threats. The ")
            && better.text.ends_with(" edge would have drawn.")
    );
    assert_eq!((*reply, judgements[3].standing), (Some(Move(7)), [Forecast::Draw, Forecast::Win(Some(2))]));
}

#[test]
fn values_count_the_winners_own_moves() {
    let position = *record("classic?moves=1-4-2-5").position();
    let mut found = Vec::new();
    values(&mut Oracle::new(&position, 1, true), &position, &mut |answer| found.push(answer));
    let expected = [(3, Forecast::Win(Some(1))), (6, Forecast::Draw), (7, Forecast::Loss(Some(1)))];
    assert_eq!(found[..3], expected.map(|(cell, forecast)| Answer::Value(Move(cell), forecast)));
}
