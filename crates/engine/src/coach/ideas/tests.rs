//! Each reason is held to its meaning by brute force over the rules, with none of the code that found it.

use std::collections::BTreeSet;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Advice, Assessment, Reason};
use noughts_game::rules::{Cell, Cells, Mark, Move, Outcome, Position};
use noughts_game::testing::{record, wander};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};

use super::Explainer;
use crate::coach::rivals::Rivals;
use crate::levels;
use crate::self_play::{play_out, variants};
use crate::tactics::LONGEST_RUN;

fn moves_ending(position: &Position, winner: Mark) -> Vec<Move> {
    let ends = |&chosen: &Move| position.after(chosen).unwrap().outcome() == Some(Outcome::Won(winner));
    position.legal_moves().filter(ends).collect()
}

fn wins(position: &Position) -> Vec<Move> {
    moves_ending(position, position.to_move())
}

fn losses(position: &Position) -> Vec<Move> {
    moves_ending(position, position.to_move().other())
}

fn every_move_allows_a_win(position: &Position) -> bool {
    position.outcome().is_none() && position.children().all(|(_, reply)| !wins(&reply).is_empty())
}

/// Whether the move that led here is the first of at most `threats` that win, whatever the replies.
fn began_a_run(position: &Position, threats: usize) -> bool {
    let goes_on = |reply: &Position| {
        !wins(reply).is_empty() || reply.children().any(|(_, again)| began_a_run(&again, threats - 1))
    };
    threats > 0
        && !wins(&position.passed()).is_empty()
        && position.children().all(|(_, reply)| goes_on(&reply))
}

fn has_run(position: &Position, threats: usize) -> bool {
    position.children().any(|(_, child)| began_a_run(&child, threats))
}

/// The vacant cells of a column, from the bottom, each with whether it would give the player a line.
fn column(position: &Position, number: u8, player: Mark) -> Vec<bool> {
    let shape = position.shape();
    let completes = |cell: Cell| shape.lines_within(position.marks(player) | cell.into()).next().is_some();
    let cells: Vec<Cell> = position.vacant().iter().filter(|&cell| shape.move_to(cell).0 == number).collect();
    cells.into_iter().rev().map(completes).collect()
}

fn points(position: &Position, chosen: Move) -> u32 {
    let mover = position.to_move();
    position.after(chosen).map_or(0, |child| child.points(mover).unwrap() - position.points(mover).unwrap())
}

fn new_scoring_squares(position: &Position, chosen: Move) -> usize {
    let again = position.after(chosen).unwrap().passed();
    again.legal_moves().filter(|&next| points(&again, next) > 0 && points(position, next) == 0).count()
}

/// How many lines through a move's square hold none of the other's marks and at least `marks` of the player's, and can be finished.
fn lines(position: &Position, chosen: Move, player: Mark, marks: usize) -> usize {
    let cell = position.target(chosen).unwrap();
    let counts = |line: &&Cells| {
        let owners: Vec<Mark> = line.iter().filter_map(|cell| position.mark_at(cell)).collect();
        line.has(cell)
            && owners.len() >= marks
            && line.len() - owners.len() <= turns_left(position, player)
            && !owners.contains(&player.other())
            && (marks == 0 || !position.can_repeat() || is_made_by_filling(position, **line, player))
    };
    position.shape().lines.iter().filter(counts).count()
}

/// Whether the player would have the whole line after playing its vacant squares, if the other stood still.
fn is_made_by_filling(position: &Position, line: Cells, player: Mark) -> bool {
    let fill = |position: Position, cell: Cell| {
        let own_turn = if position.to_move() == player { position } else { position.passed() };
        own_turn.after(position.shape().move_to(cell)).unwrap_or(position)
    };
    (line & position.vacant()).iter().fold(*position, fill).marks(player).covers(line)
}

/// How many more marks a player will place, if nobody wins first.
fn turns_left(position: &Position, player: Mark) -> usize {
    let end = position.shape().cells().len() - usize::from(position.points(player).is_some());
    let turns = (position.turns() as usize..end).filter(|&turn| Mark::BOTH[turn % 2] == player);
    if position.can_repeat() { usize::MAX } else { turns.count() }
}

fn no_line_can_come(position: &Position) -> bool {
    let made = |position: &Position| Mark::BOTH.map(|player| position.lines(player).len());
    position.children().all(|(_, child)| made(&child) == made(position) && no_line_can_come(&child))
}

fn is_true(before: &Position, chosen: Move, Advice { reason, number, cells, .. }: Advice) -> bool {
    let (after, me, them) = (before.after(chosen).unwrap(), before.to_move(), before.to_move().other());
    let (named, count) = (Move(number), usize::from(number));
    let is_on = |player, marks| count > 0 && lines(before, chosen, player, marks) == count;
    match reason {
        Reason::WinsNow => after.outcome() == Some(Outcome::Won(me)),
        Reason::TwoThreats => wins(&after.passed()).len() > 1 && every_move_allows_a_win(&after),
        Reason::Vanishing => {
            after.mark_at(Cell(number)) == Some(them)
                && after.children().all(|(_, reply)| wins(&reply).contains(&named))
        }
        Reason::ForcingRun => began_a_run(&after, count) && !began_a_run(&after, count - 1),
        Reason::Corners => after.outcome().is_none() && losses(&after).len() == after.legal_moves().count(),
        Reason::Blocks => wins(&before.passed()).contains(&chosen) && wins(&after).is_empty(),
        Reason::TooManyThreats => !wins(&before.passed()).is_empty() && every_move_allows_a_win(before),
        Reason::NoSafeMove => wins(&before.passed()).is_empty() && every_move_allows_a_win(before),
        Reason::StopsFork | Reason::StopsRun => {
            let threats = if reason == Reason::StopsFork { 1 } else { LONGEST_RUN };
            began_a_run(&before.passed().after(named).unwrap(), threats) && !has_run(&after, LONGEST_RUN)
        }
        Reason::FacesRun => began_a_run(&after.after(named).unwrap(), LONGEST_RUN),
        Reason::Forces => {
            wins(&after.passed()) == [named]
                && after.children().all(|(reply, next)| reply == named || !wins(&next).is_empty())
        }
        Reason::Diverts => {
            wins(&after.passed()) == [named]
                && has_run(&before.passed(), LONGEST_RUN)
                && !began_a_run(&after.after(named).unwrap(), LONGEST_RUN)
        }
        Reason::Prepares => has_run(&after.passed(), LONGEST_RUN) && !has_run(before, LONGEST_RUN),
        Reason::Sidesteps => {
            has_run(&before.after(named).unwrap(), LONGEST_RUN) && !has_run(&after, LONGEST_RUN)
        }
        Reason::Stacked => {
            let stacks = |position: &Position| {
                column(position, number, me).windows(2).filter(|pair| pair == &[true; 2]).count()
            };
            stacks(&after) > 0 && column(&after, number, me) != column(before, number, me)
        }
        Reason::GivesWay => (1..column(&after, number, me).len()).any(|height| {
            let elsewhere = after.vacant().len() - column(&after, number, me).len();
            // The opponent moves next, so makes every move after an even number.
            column(&after, number, me)[height] && (elsewhere + height - 1).is_multiple_of(2)
        }),
        Reason::LaysThreat => {
            let (old, new) = (column(before, number, me), column(&after, number, me));
            new[1..].iter().rev().zip(old.iter().rev()).any(|(&now, &then)| now && !then)
        }
        Reason::NotUnder => named != chosen && wins(&before.after(named).unwrap()).contains(&named),
        Reason::SavesThreat => named != chosen && column(before, number, me)[1],
        Reason::FalseAlarm => {
            let is_a_pair = before.shape().lines.contains(&cells) && (cells & before.marks(them)).len() == 2;
            let leaves = before.next_to_go(them) == Some(Cell(number)) && cells.has(Cell(number));
            is_a_pair && leaves && (cells & after.vacant()).len() == 1 && wins(&before.passed()).is_empty()
        }
        Reason::FirstToGo => before.can_repeat() && before.turns() == 0 && chosen.0.is_multiple_of(2),
        Reason::StaysOff => {
            lines(before, chosen, them, 1) == 0
                && before.legal_moves().any(|other| lines(before, other, them, 1) > 0)
        }
        Reason::Scores => number > 0 && points(before, chosen) == number.into(),
        Reason::Denies => number > 0 && points(&before.passed(), chosen) == number.into(),
        Reason::Opens => number > 0 && new_scoring_squares(before, chosen) == count,
        Reason::Closes => number > 1 && new_scoring_squares(&before.passed(), chosen) == count,
        Reason::Mirrors => after.children().all(|(Move(reply), next)| {
            let opposite = Move(before.shape().move_count() + 1 - reply);
            next.outcome().is_some()
                || next.after(opposite).is_some_and(|end| end.outcome() != Some(Outcome::Won(them)))
        }),
        Reason::AvoidsLine => losses(before).contains(&named) && !losses(before).contains(&chosen),
        Reason::LeavesTrap => losses(&after).contains(&named) && !losses(&before.passed()).contains(&chosen),
        Reason::KeepsApart => lines(before, chosen, me, 1) == 0,
        Reason::FewestLines => {
            lines(before, chosen, me, 0) == count
                && before.legal_moves().all(|other| lines(before, other, me, 0) >= count)
        }
        Reason::Cornered => before.children().all(|(_, child)| child.outcome() == Some(Outcome::Won(them))),
        Reason::LastSquare => after.vacant().is_empty() && after.lines(me).is_empty(),
        Reason::NoLinesLeft => no_line_can_come(before),
        Reason::Centre => {
            let shape = before.shape();
            let through = |named: Move| {
                shape.lines.iter().filter(|line| line.iter().any(|cell| shape.move_to(cell) == named)).count()
            };
            shape.moves().all(|other| other == chosen || through(other) < through(chosen))
        }
        Reason::Builds => is_on(me, 1),
        Reason::Spoils => is_on(them, 1),
        Reason::MostLines => is_on(me, 0),
        Reason::DoublesUp => lines(before, chosen, me, 1) > 0 && lines(before, chosen, them, 1) > 0,
        Reason::Waits => {
            !before.can_repeat() && lines(before, chosen, me, 0) + lines(before, chosen, them, 1) == 0
        }
        Reason::KeepsSafeSquares => {
            let again = after.passed();
            count == again.legal_moves().count() - losses(&again).len()
                && losses(&again).iter().all(|losing| !cells.has(Cell(losing.0)))
        }
        // The verdict, and Ultimate's reasons.
        _ => false,
    }
}

/// Every move is tried, and under either result, since an idea must be true whether or not its move is best.
#[test]
fn every_idea_is_true_of_its_move() {
    let config = ProptestConfig {
        cases: 30,
        rng_seed: RngSeed::Fixed(5),
        failure_persistence: None,
        ..Default::default()
    };
    let kinds = std::cell::RefCell::new(BTreeSet::new());
    let check = |(seed, opening): (u64, usize)| {
        let mut rng = Rng::with_seed(seed);
        // The coach looks for these ideas only where it has a solver.
        for (name, blank) in variants().into_iter().filter(|(_, blank)| blank.game().is_solved()) {
            let start = wander(blank, opening, &mut rng);
            let game = play_out(&start, |record| levels::choose(Level::Medium, record.position(), &mut rng));
            for position in game.positions().iter().take(42).filter(|position| wins(position).len() < 2) {
                let worse = position.legal_moves().filter(|_| rng.u8(..8) == 0).collect();
                let explainer =
                    Explainer::new(position, Assessment::Estimated(if rng.bool() { 1 } else { -1 }))
                        .apart_from(Rivals { worse, played: None });
                for (chosen, (_, idea)) in
                    position.legal_moves().filter_map(|chosen| Some((chosen, explainer.idea(chosen)?)))
                {
                    let moves = game.truncated(position.turns() as usize).moves_text();
                    prop_assert!(is_true(position, chosen, idea), "{name} {moves}, {chosen:?}: {idea:?}");
                    prop_assert!(!idea.cells.is_empty());
                    kinds.borrow_mut().insert(idea.reason.id());
                }
            }
        }
        Ok(())
    };
    TestRunner::new(config).run(&(any::<u64>(), 0..5usize), check).unwrap();
    // Ultimate's reasons come last, and have a test of their own.
    let unseen: Vec<&str> = Reason::IDS
        .split(' ')
        .take(Reason::CompletesLine as usize)
        .filter(|id| !kinds.borrow().contains(id))
        .collect();
    // These need a solver, and are tested with the coach.
    assert_eq!(unseen, ["forks-later", "wins-later", "loses-later", "holds", "verdict"]);
}

#[test]
fn a_block_of_a_line_that_has_yet_to_open_is_not_called_waiting() {
    let position = *record("advanced?moves=2-5-7-4-6-9").position();
    let explainer =
        Explainer::new(&position, Assessment::Estimated(0)).only(|reason| reason == Reason::Waits);
    assert_eq!(explainer.idea(Move(8)), None);
}
