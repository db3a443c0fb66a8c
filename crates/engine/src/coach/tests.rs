use std::collections::HashSet;
use std::mem::discriminant;

use fastrand::Rng;
use noughts_game::messages::{Harm, Judgement, Reason, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Cells, Count, Mark, Move, Outcome};
use noughts_game::testing::{endgame, record, wander};

use super::*;
use crate::self_play::variants;

/// Checks random games, played on from a position that is quick to solve.
fn for_random_games(count: usize, mut check: impl FnMut(&mut Oracle, &Record, usize, &mut Rng)) {
    let mut rng = Rng::with_seed(21);
    for (_, blank) in variants() {
        let Some(mut oracle) = Oracle::new(blank.position(), 16, true) else { continue };
        let vacant = match blank.position() {
            start if start.shape().has_lanes => 20,
            start if start.options().count() == Count::Once => 11,
            start => start.vacant().len().min(13),
        };
        for _ in 0..count {
            let start = endgame(&blank, vacant, &mut rng);
            check(&mut oracle, &wander(start.clone(), 25, &mut rng), start.len(), &mut rng);
        }
    }
}

fn winning_moves(position: &Position) -> Vec<Move> {
    let wins = |(_, child): &(Move, Position)| child.outcome() == Some(Outcome::Won(position.to_move()));
    position.children().filter(wins).map(|(chosen, _)| chosen).collect()
}

/// Whether the mover can force a win before whoever moves last has made more than this many moves, by brute force.
fn wins_within(position: &Position, moves: u32) -> bool {
    let won = Some(Outcome::Won(position.to_move()));
    let wins_after = |position: &Position, go_on: &dyn Fn() -> bool| match position.outcome() {
        None => go_on(),
        outcome => outcome == won,
    };
    let every_reply_loses = |child: &Position| {
        child.children().all(|(_, reply)| wins_after(&reply, &|| wins_within(&reply, moves - 1)))
    };
    moves > 0 && position.children().any(|(_, child)| wins_after(&child, &|| every_reply_loses(&child)))
}

#[test]
fn a_hint_never_worsens_the_result_and_its_reason_is_true() {
    let mut kinds = HashSet::new();
    for_random_games(60, |oracle, record, start, rng| {
        for position in record.positions()[start..].iter().filter(|position| position.outcome().is_none()) {
            let Advice { chosen, reason, cells } = hint(oracle, position, rng);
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
                Reason::Scores { points, lead } => {
                    gain(position, mover) == points as usize && value.low == lead
                }
                Reason::Denies { lead } => gain(&position.passed(), mover.other()) > 0 && value.low == lead,
                Reason::OnlyDraw => {
                    let holds = |(_, other): &(Move, Position)| oracle.solve(other, Goal::Outcome).high <= 0;
                    value.low == 0 && position.children().filter(holds).count() == 1
                }
                Reason::Leads(Assessment::Proved(Forecast::Win(Some(moves @ ..=3)))) => {
                    wins_within(position, moves) && !wins_within(position, moves - 1)
                }
                Reason::Leads(Assessment::Proved(Forecast::Lead(lead))) => value.low == lead,
                Reason::Leads(Assessment::Proved(forecast)) => forecast.sign() == value.low.signum(),
                Reason::Leads(Assessment::Estimated(_)) => false,
            };
            assert!(is_true, "{reason:?} after {}", record.truncated(position.turns() as usize).moves_text());
            assert_ne!(cells, Cells::NONE);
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

/// Whether a move did this harm, given the position that it left and the sign of its maker's result.
fn is_true_harm(harm: Harm, left: &Position, sign: i32) -> bool {
    let them = left.to_move();
    match harm {
        Harm::Lost => left.outcome() == Some(Outcome::Won(them)),
        Harm::WinSlipped => left.outcome() == Some(Outcome::Draw),
        Harm::AllowedDraw => sign == 0,
        Harm::AllowedPoints(points) => {
            let total = left.points(them).map(|held| held + points);
            sign < 0 && left.children().any(|(_, reply)| reply.points(them) == total)
        }
        Harm::AllowedWinAtOnce => wins_within(left, 1),
        Harm::AllowedTwoThreats | Harm::AllowedVanishing => wins_within(left, 2),
        Harm::AllowedForcedWin => sign < 0,
    }
}

#[test]
fn a_move_is_a_mistake_exactly_when_it_worsens_the_result() {
    let mut rng = Rng::with_seed(22);
    for (_, blank) in variants().into_iter().filter(|(_, blank)| blank.options().count() == Count::Overlap) {
        let blank = Record::new(blank.game(), blank.options().always_timed());
        let [Some(mut oracle), Some(mut referee)] = [(); 2].map(|()| Oracle::new(blank.position(), 16, true))
        else {
            continue;
        };
        for _ in 0..if crate::solvers::is_small(blank.position()) { 50 } else { 2 } {
            let record = wander(blank.clone(), 42, &mut rng);
            let judgements = judgements(&mut oracle, &record);
            assert_eq!(judgements.len(), record.len());
            for (judgement, pair) in judgements.iter().zip(record.positions().windows(2)) {
                let mut sign = |position: &Position| referee.solve(position, Goal::Outcome).sign().unwrap();
                let (before, after) = (sign(&pair[0]), -sign(&pair[1]));
                assert_eq!(matches!(judgement.verdict, Some(Verdict::Mistake(_))), after < before);
                if let Some(Verdict::Mistake(mistake)) = &judgement.verdict {
                    assert_eq!(-sign(&pair[0].after(mistake.better).unwrap()), before);
                    assert_eq!(mistake.better_wins, before > 0);
                    assert!(
                        is_true_harm(mistake.harm, &pair[1], after),
                        "{mistake:?} in {}",
                        record.moves_text()
                    );
                }
            }
        }
    }
}

#[test]
fn a_review_says_what_happened() {
    let game = record("classic?moves=1-5-9-3-7-4-8");
    let judgements = judgements(&mut Oracle::new(game.position(), 1, true).unwrap(), &game);
    let Some(Verdict::Mistake(mistake)) = judgements[3].verdict else { panic!("{judgements:?}") };
    assert_eq!((judgements[3].ply, mistake.harm, mistake.better_wins), (4, Harm::AllowedTwoThreats, false));
    assert!([2, 4, 6, 8].contains(&mistake.better.0));
    let standing = [Forecast::Draw, Forecast::Win(Some(2))].map(Assessment::Proved);
    assert_eq!((mistake.reply, judgements[3].standing), (Some(Move(7)), standing));
}

#[test]
fn values_count_the_winners_own_moves() {
    let position = *record("classic?moves=1-4-2-5").position();
    let mut found = Vec::new();
    values(&mut Oracle::new(&position, 1, true).unwrap(), &position, &mut |answer| found.push(answer));
    let expected = [(3, Forecast::Win(Some(1))), (6, Forecast::Draw), (7, Forecast::Loss(Some(1)))];
    assert_eq!(
        found[..3],
        expected.map(|(cell, forecast)| Answer::Value(Move(cell), Assessment::Proved(forecast)))
    );
}
