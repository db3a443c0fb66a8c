use std::collections::HashSet;

use fastrand::Rng;
use noughts_game::messages::{
    Advice, Flag, Forecast, Grade, Idea, Judgement, Praise, Reason, Stake, Verdict,
};
use noughts_game::record::Record;
use noughts_game::rules::{Cells, Count, Move, Outcome};
use noughts_game::testing::{endgame, record, wander};

use super::review::review;
use super::values::values;
use super::*;
use crate::oracle::{Goal, Oracle};
use crate::self_play::variants;

/// Checks random games, played on from a position that is quick to solve.
fn for_random_games(count: usize, mut check: impl FnMut(&mut Oracle, &Record, usize, &mut Rng)) {
    let mut rng = Rng::with_seed(21);
    for (_, blank) in variants() {
        let Some(mut oracle) = Oracle::new(blank.position(), 16, true) else { continue };
        let vacant = match blank.position() {
            start if start.shape().marks_fall => 20,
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
#[ignore = "slow: checks every hint in 60 rounds of each game"]
fn a_hint_never_worsens_the_result_and_its_outlook_is_true() {
    let mut kinds = HashSet::new();
    for_random_games(60, |oracle, record, start, rng| {
        for position in record.positions()[start..].iter().filter(|position| position.outcome().is_none()) {
            let Advice { chosen, reason, cells, outlook, .. } = hint(oracle, position, rng);
            let value = oracle.solve(position, Goal::Score);
            assert_eq!(-oracle.solve(&position.after(chosen).unwrap(), Goal::Score), value);
            let is_true_outlook = match outlook {
                Assessment::Proved(Forecast::Win(Some(moves @ ..=3))) => {
                    wins_within(position, moves) && !wins_within(position, moves - 1)
                }
                Assessment::Proved(Forecast::Lead(lead)) => value.low == lead,
                Assessment::Proved(forecast) => forecast.sign() == value.low.signum(),
                Assessment::Estimated(_) => false,
            };
            // What the board shows is checked with the ideas. These also speak of the result.
            let is_true_reason = match reason {
                Reason::WinsNow => winning_moves(position).contains(&chosen),
                Reason::TwoThreats | Reason::Vanishing => wins_within(position, 2),
                Reason::ForcingRun | Reason::Corners | Reason::GivesWay => value.low > 0,
                Reason::LeavesTrap | Reason::StaysOff => value.low > 0,
                Reason::WinsLater => value.low > 0 && position.shape().lines.contains(&cells),
                Reason::ForksLater => value.low > 0 && position.shape().lines_within(cells).count() > 1,
                Reason::TooManyThreats | Reason::NoSafeMove | Reason::FacesRun => value.low < 0,
                _ => true,
            };
            let moves = record.truncated(position.turns() as usize).moves_text();
            assert!(is_true_outlook && is_true_reason, "{reason:?}, {outlook:?} after {moves}");
            assert_ne!(cells, Cells::NONE);
            kinds.insert(reason.id());
        }
    });
    for id in ["wins-now", "blocks", "two-threats", "vanishing", "scores", "denies", "wins-later"] {
        assert!(kinds.contains(id), "{id} never comes up");
    }
}

fn hint_in(address: &str) -> Advice {
    let position = *record(address).position();
    hint(&mut Oracle::new(&position, 16, true).unwrap(), &position, &mut Rng::with_seed(0))
}

#[test]
fn a_lost_position_still_names_the_threat() {
    let blocked = hint_in("four-in-a-row?moves=41414");
    assert_eq!((blocked.chosen, blocked.reason, blocked.outlook.sign()), (Move(4), Reason::Blocks, -1));
    assert_eq!(hint_in("four-in-a-row?moves=44335").reason, Reason::TooManyThreats);
    assert_eq!(hint_in("pyramid?moves=7").outlook.sign(), -1);
    assert_ne!(hint_in("pyramid?moves=7").reason, Reason::Verdict);
}

#[test]
fn a_line_is_legal_and_keeps_the_result() {
    for_random_games(10, |oracle, record, start, rng| {
        let mut position = record.positions()[start];
        let first = hint(oracle, &position, rng).chosen;
        let line = line(oracle, &position, first, rng);
        assert_eq!(line[0], first);
        for chosen in line {
            let sign = oracle.solve(&position, Goal::Outcome).sign().unwrap();
            position = position.after(chosen).unwrap();
            assert_eq!(oracle.solve(&position, Goal::Outcome).sign(), Some(-sign));
        }
    });
}

fn judgements(oracle: &mut Oracle, record: &Record) -> Vec<Judgement> {
    let mut judgements = Vec::new();
    review(oracle, record, &mut Rng::with_seed(0), &mut |answer| {
        let Answer::Judgement(judgement) = answer else { panic!("{answer:?}") };
        judgements.insert(0, *judgement);
    });
    judgements
}

#[test]
fn a_quiet_winning_reply_points_at_the_fork_that_it_leads_to() {
    let game = record("pyramid?moves=1-3");
    let judged = judgements(&mut Oracle::new(game.position(), 16, true).unwrap(), &game);
    let reply = judged[1].fault.unwrap().reply.unwrap();
    assert_eq!((reply.chosen, reply.reason), (Move(7), Reason::ForksLater));
    assert_eq!(game.position().shape().lines_within(reply.cells).count(), 2);
}

fn expected_flag(before: &Position, after: &Position) -> Option<Flag> {
    let allows_a_win = |left: &Position| !winning_moves(left).is_empty();
    let could_be_safe = before
        .children()
        .any(|(_, other)| !allows_a_win(&other) && other.outcome() != Some(Outcome::Won(other.to_move())));
    if allows_a_win(before) && after.outcome() != Some(Outcome::Won(before.to_move())) {
        Some(Flag::MissedWin)
    } else if could_be_safe && !before.lines_win() && after.outcome() == Some(Outcome::Won(after.to_move())) {
        Some(Flag::OwnLine)
    } else if could_be_safe && allows_a_win(after) {
        Some(if allows_a_win(&before.passed()) { Flag::MissedBlock } else { Flag::GaveWin })
    } else {
        None
    }
}

#[test]
fn a_blunder_is_flagged_whatever_the_verdict() {
    let last_fault = |address: &str| {
        let game = record(address);
        let judgement =
            judgements(&mut Oracle::new(game.position(), 16, true).unwrap(), &game).pop().unwrap();
        (
            judgement.verdict == Some(Verdict::Mistake),
            judgement.fault.map(|fault| (fault.flag.unwrap(), fault.better.chosen.0)),
        )
    };
    assert_eq!(last_fault("four-in-a-row?moves=414141"), (false, Some((Flag::MissedBlock, 4))));
    assert_eq!(last_fault("classic?moves=1-2-5-3-7-6-8").1.map(|fault| fault.0), Some(Flag::MissedWin));
    assert_eq!(last_fault("four-in-a-row?moves=41414").1, None);
    assert_eq!(last_fault("misere?moves=1-8-2-4-3").1.map(|fault| fault.0), Some(Flag::OwnLine));
    // O is lost either way, but leaves X room for three along the bottom with both ends open.
    let (is_mistake, fault) = last_fault("four-in-a-row?moves=4131");
    assert_eq!((is_mistake, fault.map(|fault| fault.0)), (false, Some(Flag::LostSooner)));
}

#[test]
#[ignore = "slow: reviews whole rounds of each game"]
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
                assert_eq!(judgement.verdict == Some(Verdict::Mistake), after < before);
                let stake = judgement.fault.map(|fault| fault.stake);
                assert!(after >= before || stake == Some([Stake::Draw, Stake::Win][before as usize]));
                assert!(judgement.praise.is_none() || (stake.is_none() && after >= 0));
                let flag = judgement.fault.and_then(|fault| fault.flag);
                assert_eq!(
                    flag.filter(|&flag| flag != Flag::LostSooner),
                    expected_flag(&pair[0], &pair[1]),
                    "{}",
                    record.moves_text()
                );
                if let Some(fault) = judgement.fault {
                    assert_eq!(-sign(&pair[0].after(fault.better.chosen).unwrap()), before);
                    let replied = fault.reply.map(|reply| sign(&pair[1].after(reply.chosen).unwrap()));
                    assert_eq!(
                        replied,
                        pair[1].outcome().is_none().then_some(after),
                        "{}",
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
    let mistake = judgements[3].fault.unwrap();
    let reply = mistake.reply.unwrap();
    assert_eq!((mistake.stake, mistake.flag, mistake.idea), (Stake::Draw, None, Some(Idea::OppositeCorners)));
    assert!([2, 4, 6, 8].contains(&mistake.better.chosen.0));
    assert_eq!((reply.chosen, reply.reason, mistake.is_punished), (Move(7), Reason::TwoThreats, true));
    assert_eq!(judgements[3].standing, [Forecast::Draw, Forecast::Win(Some(2))].map(Assessment::Proved));
}

#[test]
fn praise_is_for_what_had_to_be_found() {
    for (address, praise) in [
        ("classic?moves=1-2-5-9-7", Some(Praise::Fork)),
        ("classic?moves=1-5", Some(Praise::OnlyMove)),
        ("classic?moves=1-5-9-2", Some(Praise::TrapAvoided)),
        ("classic?moves=1-2-5", Some(Praise::MistakePunished)),
        // Any first move draws; a block and a win need no finding, even a block that forks; a lost side has none.
        ("classic?moves=5", None),
        ("classic?moves=1-5-2-3", None),
        ("classic?moves=1-4-2-5-3", None),
        ("classic?moves=1-5-9-3-7", None),
        ("pyramid?moves=7-3", None),
    ] {
        let game = record(address);
        let judgements = judgements(&mut Oracle::new(game.position(), 1, true).unwrap(), &game);
        assert_eq!(judgements[game.len() - 1].praise, praise, "{address}");
    }
}

#[test]
fn an_answer_is_graded_against_the_move_played_and_a_wrong_one_is_punished() {
    let mut grades = HashSet::new();
    for_random_games(4, |oracle, record, start, rng| {
        for position in record.positions()[start..record.len()].iter().take(8) {
            let scores: Vec<_> = position
                .children()
                .map(|(chosen, child)| (chosen, -oracle.solve(&child, Goal::Score).low))
                .collect();
            let best = scores.iter().map(|score| score.1).max().unwrap();
            let Some(&(played, to_beat)) =
                rng.choice(Vec::from_iter(scores.iter().filter(|score| score.1 < best)))
            else {
                continue;
            };
            for &(answer, score) in &scores {
                let graded = grade::grade(oracle, position, answer, Some(played), rng);
                let is_result_at_stake = to_beat.signum() < best.signum();
                let is_slow = !winning_moves(position).is_empty() && score < best;
                let expected = match if is_result_at_stake {
                    [score, to_beat, best].map(i32::signum)
                } else {
                    [score, to_beat, best]
                } {
                    [score, _, best] if score == best && !is_slow => Grade::Best,
                    [score, to_beat, _] if score > to_beat => Grade::Better,
                    _ => Grade::Wrong,
                };
                assert_eq!(graded.grade, expected, "{answer:?} for {played:?} in {}", record.moves_text());
                let after = position.after(answer).unwrap();
                let punished = graded
                    .reply
                    .map(|reply| oracle.solve(&after.after(reply.chosen).unwrap(), Goal::Score).low);
                assert_eq!(
                    punished,
                    (expected == Grade::Wrong && after.outcome().is_none()).then_some(score)
                );
                grades.insert(expected.id());
            }
        }
    });
    assert_eq!(grades.len(), 3);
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
