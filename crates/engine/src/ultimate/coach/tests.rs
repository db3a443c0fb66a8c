//! The coach's claims, checked by asking the rules or by brute force.

use std::collections::BTreeSet;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::calendar::PuzzleId;
use noughts_game::messages::{
    Advice, Answer, Assessment, Flag, Forecast, Gift, Grade, Judgement, Reason, Stake, Verdict,
};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Cell, Mark, Move, Outcome, Position};
use noughts_game::testing::record;

use super::grade::grade;
use super::hint::{best_move, hint, line};
use super::review::review;
use super::values::values;
use super::{DEFENCE_PLAYOUTS, HINT_PLAYOUTS, reasons};
use crate::coach::rivals::Rivals;
use crate::self_play::play_out;
use crate::tactics::{safe_moves, wins};
use crate::ultimate::search::Search;
use crate::ultimate::state::State;
use crate::ultimate::tests::{endgame, random_game, search, true_result};
use crate::ultimate::{levels, puzzles};

const THREES: [[u8; 3]; 8] =
    [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]];

/// For each line of a board: how many marks the player has in it, and how many the other has.
fn tallies(position: &Position, player: Mark, board: u8) -> [(usize, usize); 8] {
    let count = |three: [u8; 3], mark| {
        three.iter().filter(|&square| position.marks(mark).has(Cell(10 * board + square))).count()
    };
    THREES.map(|three| (count(three, player), count(three, player.other())))
}

fn has_won(position: &Position, player: Mark, board: u8) -> bool {
    tallies(position, player, board).contains(&(3, 0))
}

fn is_open(position: &Position, board: u8) -> bool {
    position.view().groups[usize::from(board) - 1].result.is_none()
}

fn takeable(position: &Position) -> BTreeSet<u8> {
    let taking =
        position.children().filter(|(chosen, child)| has_won(child, position.to_move(), chosen.0 / 10));
    taking.map(|(chosen, _)| chosen.0 / 10).collect()
}

fn boards(position: &Position) -> Vec<u8> {
    position.legal_moves().map(|chosen| chosen.0 / 10).collect::<BTreeSet<u8>>().into_iter().collect()
}

fn is_true(before: &Position, Advice { chosen, reason, number, cells, .. }: Advice) -> bool {
    let (after, mover, other) = (before.after(chosen).unwrap(), before.to_move(), before.to_move().other());
    let (board, square) = (chosen.0 / 10, chosen.0 % 10);
    let twos = |position: &Position, player| {
        tallies(position, player, board).iter().filter(|&&tally| tally == (2, 0)).count()
    };
    let decides = |position: &Position| {
        let mut threes = THREES.iter().filter(|three| three.contains(&number));
        threes.any(|three| three.iter().all(|&board| board == number || has_won(position, mover, board)))
    };
    let open_lines = |player, fewest| {
        let lines = THREES.iter().zip(tallies(before, player, board));
        lines
            .filter(|(three, (own, theirs))| three.contains(&square) && *theirs == 0 && *own >= fewest)
            .count()
    };
    let mut options = before.children().map(|(_, child)| child);
    match reason {
        Reason::CompletesLine => number == board && after.outcome() == Some(Outcome::Won(mover)),
        Reason::NoSafeMove => safe_moves(before).is_empty(),
        Reason::LeavesNoDefence => after.outcome().is_none() && safe_moves(&after).is_empty(),
        Reason::LinesUpBoards => {
            let has_room = tallies(&after, mover, number).iter().any(|tally| tally.1 == 0);
            has_won(&after, mover, board)
                && decides(&after)
                && !decides(before)
                && is_open(&after, number)
                && has_room
        }
        Reason::TakesBoard => number == board && has_won(&after, mover, board),
        Reason::GuardsGame => {
            wins(&after).is_empty()
                && options.any(|option| wins(&option).iter().any(|win| win.0 / 10 == number))
        }
        Reason::SavesBoard => number == board && twos(before, other) > 0 && twos(&after, other) == 0,
        Reason::ThreatensBoard | Reason::ThreatensGame => {
            number == board
                && twos(&after, mover) > 0
                && twos(before, mover) == 0
                && decides(&after) == (reason == Reason::ThreatensGame)
        }
        Reason::KeepsFromBoard => {
            takeable(&after).is_empty() && options.any(|option| takeable(&option).contains(&number))
        }
        Reason::DeniesFreeMove => {
            boards(&after) == [number]
                && 3 * cells.len() >= before.legal_moves().count()
                && cells.iter().all(|cell| boards(&before.after(Move(cell.0)).unwrap()).len() > 1)
        }
        Reason::NoBoardsInLine => Mark::BOTH.iter().all(|&player| {
            THREES.iter().all(|three| {
                three.iter().any(|&board| !is_open(before, board) && !has_won(before, player, board))
            })
        }),
        Reason::SendsToQuietBoard => {
            let makes_two = |(_, child): (Move, Position)| {
                tallies(&child, other, number).iter().any(|tally| tally.0 >= 2 && tally.1 == 0)
            };
            boards(&after) == [number] && !after.children().any(makes_two)
        }
        Reason::Spoils => number > 0 && open_lines(other, 1) == number.into(),
        Reason::MostLines => number > 0 && open_lines(mover, 0) == number.into(),
        Reason::GivesLoneBoard => {
            let is_theirs_or_open = |&board: &u8| has_won(&after, other, board) || is_open(&after, board);
            let mut open =
                THREES.iter().filter(|three| three.contains(&number) && three.iter().all(is_theirs_or_open));
            boards(&after) == [number]
                && takeable(&after).contains(&number)
                && (1..=9).any(|board| has_won(&after, other, board))
                && open.all(|three| !three.iter().any(|&board| has_won(&after, other, board)))
        }
        Reason::Sends => boards(&after) == [number],
        Reason::Verdict => cells == Cell(chosen.0).into(),
        _ => false,
    }
}

#[test]
fn every_reason_and_gift_is_true_of_its_move() {
    let (mut rng, mut kinds) = (Rng::with_seed(1), BTreeSet::new());
    for _ in 0..40 {
        let game = random_game(&mut rng);
        for before in &game.positions()[..game.len()] {
            let (state, moves) = (State::of(before), before.legal_moves().collect::<Vec<_>>());
            for &chosen in &moves {
                let advice = reasons::advice(
                    &state,
                    chosen.into(),
                    Assessment::Estimated(0),
                    &Rivals::default(),
                    |_| true,
                );
                assert!(
                    is_true(before, advice) && !advice.cells.is_empty(),
                    "{}: {advice:?}",
                    game.moves_text()
                );
                kinds.insert(advice.reason.id());
            }
            let gift = Gift::to_mover(before);
            assert_eq!(
                (gift.is_free_move, gift.board),
                (boards(before).len() > 1, takeable(before).first().copied())
            );
        }
    }
    let ultimates = Reason::IDS.split(' ').skip(Reason::CompletesLine as usize);
    assert_eq!(ultimates.filter(|id| !kinds.contains(id)).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn a_move_that_took_a_board_is_never_told_that_it_should_have_saved_it() {
    let (mut rng, mut cases) = (Rng::with_seed(4), 0);
    for _ in 0..20 {
        let game = random_game(&mut rng);
        for before in &game.positions()[..game.len()] {
            let Some(played) = before.legal_moves().find(|&played| before.group_taken_by(played).is_some())
            else {
                continue;
            };
            let saves = |chosen: Move, played| {
                let (rivals, is_wanted) =
                    (Rivals { worse: Vec::new(), played }, |reason| reason == Reason::SavesBoard);
                let advice = reasons::advice(
                    &State::of(before),
                    chosen.into(),
                    Assessment::Estimated(0),
                    &rivals,
                    is_wanted,
                );
                is_wanted(advice.reason)
            };
            for chosen in
                before.legal_moves().filter(|&chosen| chosen != played && chosen.0 / 10 == played.0 / 10)
            {
                cases += usize::from(saves(chosen, None));
                assert!(!saves(chosen, Some(played)), "{}: {chosen:?}", game.moves_text());
            }
        }
    }
    assert!(cases > 0);
}

fn game_at(level: Level, search: &mut Search, rng: &mut Rng) -> Record {
    play_out(&record("ultimate?vs=friend"), |game| {
        levels::choose(level, &State::of(game.position()), search, rng).into()
    })
}

#[test]
fn most_hints_name_a_gain() {
    let (mut rng, mut search, mut reasons) = (Rng::with_seed(2), search(), Vec::new());
    for _ in 0..8 {
        let game = game_at(Level::Medium, &mut search, &mut rng);
        let hints = game.positions()[..game.len()]
            .iter()
            .map(|position| hint(&mut search, &State::of(position), 200));
        reasons.extend(hints.map(|advice| advice.reason));
    }
    let explained =
        reasons.iter().filter(|&&reason| !matches!(reason, Reason::Sends | Reason::Verdict)).count();
    assert!(100 * explained >= 85 * reasons.len(), "{explained} of {}", reasons.len());
}

#[test]
fn in_an_endgame_hints_and_values_are_proved_and_true() {
    let (mut rng, mut search) = (Rng::with_seed(3), search());
    for _ in 0..60 {
        let state = endgame(15, &mut rng);
        let sign_of = |chosen: Move| -i32::from(true_result(&state.after(chosen.into())));
        let advice = hint(&mut search, &state, HINT_PLAYOUTS);
        assert!(matches!(advice.outlook, Assessment::Proved(_)));
        assert_eq!([advice.outlook.sign(), sign_of(advice.chosen)], [true_result(&state).into(); 2]);
        let mut latest = Vec::new();
        values(&mut search, &state, &mut |answer| latest.push(answer));
        for (answer, spot) in latest[latest.len() - state.moves().count()..].iter().zip(state.moves()) {
            let &Answer::Value(chosen, Assessment::Proved(forecast)) = answer else { panic!("{answer:?}") };
            assert_eq!((chosen, forecast.sign()), (spot.into(), sign_of(chosen)));
        }
    }
}

#[test]
fn in_the_opening_a_hint_is_only_an_estimate() {
    let advice = hint(&mut search(), &State::START, 500);
    assert!(matches!(advice.outlook, Assessment::Estimated(-99..=99)));
}

fn judgements(search: &mut Search, game: &Record, count: usize) -> Vec<Judgement> {
    let mut judgements = Vec::new();
    let start = game.len() - count;
    review(search, &game.positions()[start..], &game.actions()[start..], &mut |answer| {
        let Answer::Judgement(judgement) = answer else { panic!("{answer:?}") };
        judgements.push(*judgement);
    });
    judgements
}

#[test]
fn a_review_gives_verdicts_only_on_proofs_and_its_better_moves_pass() {
    let (mut rng, mut search) = (Rng::with_seed(4), search());
    let (mut mistakes, mut flags, mut slips) = (0, 0, 0);
    for _ in 0..4 {
        let game = random_game(&mut rng);
        for Judgement { ply, standing, verdict, fault, .. } in judgements(&mut search, &game, 18) {
            let (before, after) = (&game.positions()[ply - 1], &game.positions()[ply]);
            assert_eq!(verdict.is_some(), standing.iter().all(|side| matches!(side, Assessment::Proved(_))));
            let for_mover = if before.to_move() == Mark::X { 1 } else { -1 };
            let is_worse = for_mover * standing[1].sign() < for_mover * standing[0].sign();
            assert_eq!(verdict == Some(Verdict::Mistake), verdict.is_some() && is_worse);
            let missed_win =
                !wins(before).is_empty() && after.outcome() != Some(Outcome::Won(before.to_move()));
            let gave_win = !wins(after).is_empty() && !safe_moves(before).is_empty();
            let flag = fault.and_then(|fault| fault.flag).filter(|&flag| flag != Flag::LostSooner);
            assert_eq!((flag == Some(Flag::MissedWin), flag.is_some()), (missed_win, missed_win || gave_win));
            let Some(fault) = fault else { continue };
            let Action::Place(played) = game.actions()[ply - 1] else { unreachable!() };
            let grades = [fault.better.chosen, played]
                .map(|answer| grade(&mut search, before, answer, Some(played)).grade);
            assert_eq!(grades, [Grade::Best, Grade::Wrong], "{ply} of {}", game.moves_text());
            let is_seeming = matches!(fault.stake, Stake::Edge(_));
            assert!(!is_seeming || verdict.is_none());
            mistakes += u32::from(verdict == Some(Verdict::Mistake));
            flags += u32::from(flag.is_some());
            slips += u32::from(is_seeming);
        }
    }
    assert!(mistakes > 0 && flags > 0 && slips > 0, "{mistakes}, {flags}, {slips}");
}

#[test]
fn a_puzzles_solution_wins_in_time_and_other_moves_are_refuted() {
    let mut search = search();
    for id in (0..puzzles::PUZZLES).map(PuzzleId::Ultimate) {
        let (position, moves) = (*crate::puzzles::setting(id).position(), id.moves());
        let state = State::of(&position);
        let answer = hint(&mut search, &state, HINT_PLAYOUTS).chosen;
        let line = line(&mut search, &state, answer.into());
        let end = line.iter().try_fold(position, |position, &chosen| position.after(chosen)).unwrap();
        assert_eq!((end.outcome(), line.len() as u32), (Some(Outcome::Won(Mark::X)), 2 * moves - 1));
        for (chosen, child) in position.children().filter(|(_, child)| child.outcome().is_none()) {
            let (_, standing) = best_move(&mut search, &State::of(&child), DEFENCE_PLAYOUTS);
            let Assessment::Proved(forecast) = standing else { panic!("{id:?}: {standing:?}") };
            assert_eq!(matches!(forecast, Forecast::Loss(Some(left)) if left < moves), chosen == answer);
        }
    }
}
