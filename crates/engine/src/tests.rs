use std::collections::HashSet;

use fastrand::Rng;
use noughts_game::calendar::{self, PuzzleId};
use noughts_game::messages::Forecast;
use noughts_game::record::Record;
use noughts_game::rules::{Action, Game, Mark, Outcome};
use noughts_game::testing::{endgame, play, record, wander};

use super::oracle::Goal;
use super::tactics::{blockers, finishers};
use super::*;
use crate::self_play::{play_out, variants};

/// Every unfinished position, seen from the mover's side, with every time-out.
fn all_positions(id: &str) -> Vec<Position> {
    let (mut seen, mut found) = (HashSet::new(), Vec::new());
    let mut unvisited = vec![*record(&format!("{id}?timed=every")).position()];
    while let Some(position) = unvisited.pop() {
        if position.outcome().is_none() && seen.insert(position.mover_view()) {
            unvisited
                .extend(position.children().map(|(_, child)| child).chain(position.play(Action::TimeOut)));
            found.push(position);
        }
    }
    found
}

/// The values obey the minimax equation everywhere and are right at every ending, so they are the true values.
/// Perfect keeps the value in every position, so it does so along every line, from either side.
#[test]
#[ignore = "slow: visits every position of the small games"]
fn perfect_never_does_worse_than_a_positions_value() {
    for id in Game::all().map(Game::id).filter(|id| solvers::is_small(&play(id, ""))) {
        let (mut engine, mut oracle) = (Engine::new(1), Oracle::new(&play(id, ""), 1, true).unwrap());
        for position in all_positions(id) {
            let value = oracle.known(&position).low;
            let mut worth = |child: Position| {
                let worth = -oracle.known(&child).low;
                match child.outcome() {
                    Some(Outcome::Won(winner)) => {
                        assert_eq!(worth.signum(), if winner == position.to_move() { 1 } else { -1 });
                        assert_eq!(oracle.solver().last_turn(&child, worth), Some(child.turns()))
                    }
                    Some(Outcome::Draw) => assert_eq!(worth, 0),
                    None => {}
                }
                worth
            };
            assert_eq!(position.children().map(|(_, child)| worth(child)).max(), Some(value));
            assert_eq!(worth(position.after(engine.choose(Level::Perfect, &position)).unwrap()), value);
        }
    }
}

#[test]
fn perfect_keeps_the_exact_score_in_the_large_games() {
    let (mut rng, mut engine) = (Rng::with_seed(4), Engine::new(4));
    for (address, vacant) in
        [("four-in-a-row?vs=friend", 24), ("five-by-five?vs=friend", 18), ("five-by-five?count=once", 13)]
    {
        let mut oracle = Oracle::new(record(address).position(), 16, false).unwrap();
        for _ in 0..30 {
            let position = *endgame(&record(address), vacant - rng.usize(..4), &mut rng).position();
            let child = position.after(engine.choose(Level::Perfect, &position)).unwrap();
            assert_eq!(-oracle.solve(&child, Goal::Score), oracle.solve(&position, Goal::Score));
        }
    }
}

#[test]
fn perfect_blocks_even_when_lost_and_varies_among_equals() {
    let mut engine = Engine::new(2);
    for (id, moves) in [("four-in-a-row", "44335"), ("classic", "1-2-5-9-7")] {
        let position = play(id, moves);
        assert!((0..10).all(|_| blockers(&position).contains(&engine.choose(Level::Perfect, &position))));
    }
    let openings: HashSet<u8> =
        (0..60).map(|_| engine.choose(Level::Perfect, &play("classic", "")).0).collect();
    assert!(openings.len() >= 4);
}

#[test]
fn easy_takes_a_line_and_usually_blocks_and_medium_always_does() {
    let mut rng = Rng::with_seed(6);
    for (name, blank) in variants() {
        let mut sample = (0..500).map(|_| wander(blank.clone(), 30, &mut rng));
        // In some games no move wins at once.
        if sample.all(|game| game.positions().iter().all(|position| finishers(position).is_empty())) {
            continue;
        }
        let (mut chances, mut blocked) = (0, 0);
        // A game of small boards cannot be won so early.
        let lengths = if blank.game().shape().has_groups { 30..70 } else { 3..20 };
        while chances < 200 {
            let position = *wander(blank.clone(), rng.usize(lengths.clone()), &mut rng).position();
            let (makes, blocks) = (finishers(&position), blockers(&position));
            if makes.is_empty() && blocks.is_empty() {
                continue;
            }
            let [easy, medium] =
                [Level::Easy, Level::Medium].map(|level| levels::choose(level, &position, &mut rng));
            if makes.is_empty() {
                assert!(blocks.contains(&medium), "{name}");
                (chances, blocked) = (chances + 1, blocked + u32::from(blocks.contains(&easy)));
            } else {
                assert!(makes.contains(&easy) && makes.contains(&medium), "{name}");
            }
        }
        assert!((140..200).contains(&blocked), "{name}: {blocked}");
    }
}

#[test]
fn a_line_that_beat_hard_once_rarely_does_so_again() {
    let (mut engine, blank) = (Engine::new(5), record("four-in-a-row?vs=friend"));
    let level = |record: &Record| [Level::Perfect, Level::Hard][record.len() % 2];
    let won = play_out(&blank, |record| engine.choose(level(record), record.position()));
    assert_eq!(won.position().outcome(), Some(Outcome::Won(Mark::X)));
    let falls_for_it = |_: &u32| {
        let mut replies = won.positions().iter().zip(won.actions()).skip(1).step_by(2);
        replies.all(|(position, &reply)| Action::Place(engine.choose(Level::Hard, position)) == reply)
    };
    assert!((0..50).filter(falls_for_it).count() <= 5);
}

/// Every daily and practice puzzle that falls on a weekday.
fn puzzles_on(weekday: u32) -> impl Iterator<Item = PuzzleId> {
    let numbers = move |weeks: u32| (0..weeks).map(move |week| 7 * week + weekday);
    numbers(puzzles::DAILY_WEEKS)
        .map(PuzzleId::Daily)
        .chain(numbers(puzzles::PRACTICE_WEEKS).map(PuzzleId::Practice))
}

#[test]
fn links_to_puzzles_keep_their_puzzles() {
    for (id, moves) in [(PuzzleId::Practice(0), "9514"), (PuzzleId::Practice(57), "128963")] {
        assert_eq!(puzzles::setting(id).moves_text().replace('-', ""), moves);
    }
}

#[test]
fn every_puzzle_has_exactly_one_answer_and_none_repeats() {
    let mut seen = HashSet::new();
    for weekday in 0..7 {
        let mut oracle = Oracle::new(puzzles::blank(PuzzleId::Daily(weekday)).position(), 16, false).unwrap();
        for id in puzzles_on(weekday) {
            let (position, moves) = (*puzzles::setting(id).position(), id.moves());
            let in_time = |(_, child): &(Move, Position)| {
                let value = -oracle.solve(child, Goal::Score);
                let forecast = coach::forecast(&oracle, &position, value);
                assert!(!matches!(forecast, Forecast::Win(Some(sooner)) if sooner < moves));
                forecast == Forecast::Win(Some(moves))
            };
            assert_eq!(position.children().filter(in_time).count(), 1, "{id:?}");
            assert!(
                position.turns().is_multiple_of(2)
                    && seen.insert((position.game().id(), position.mover_view()))
            );
        }
    }
    assert!(seen.len() - 7 * puzzles::PRACTICE_WEEKS as usize > 366);
    // 21 December 2026 is a Monday.
    assert_eq!(calendar::puzzle_number(20_808) % 7, 0);
}

#[test]
fn a_puzzles_solution_wins_in_time() {
    let mut rng = Rng::with_seed(0);
    for weekday in 0..7 {
        let mut oracle = Oracle::new(puzzles::blank(PuzzleId::Daily(weekday)).position(), 16, true).unwrap();
        for id in puzzles_on(weekday) {
            let position = *puzzles::setting(id).position();
            let first = coach::hint(&mut oracle, &position, &mut rng).chosen;
            let line = coach::line(&mut oracle, &position, first, &mut rng);
            let end = line.iter().try_fold(position, |position, &chosen| position.after(chosen)).unwrap();
            assert_eq!(end.outcome(), Some(Outcome::Won(Mark::X)), "{id:?}");
            assert_eq!(line.len() as u32, 2 * id.moves() - 1, "{id:?}");
        }
    }
}

#[test]
fn every_puzzle_for_points_has_exactly_one_winning_move() {
    let mut oracle = Oracle::new(puzzles::blank(PuzzleId::FiveByFive(0)).position(), 16, false).unwrap();
    for id in (0..puzzles::PUZZLES_FOR_POINTS).map(PuzzleId::FiveByFive) {
        let position = *puzzles::setting(id).position();
        let wins = position.children().filter(|(_, child)| oracle.solve(child, Goal::Outcome).high < 0);
        assert_eq!((wins.count(), position.to_move()), (1, Mark::X), "{id:?}");
    }
}

#[test]
fn questions_and_answers_survive_the_wire() {
    let (unfinished, finished) = (
        record("five-by-five?count=once&moves=1-2-3-4-5-6-7-8-9-10-11-12-13-14-15"),
        record("classic?moves=14253"),
    );
    for question in [
        Question::Move(Level::Hard, unfinished.clone()),
        Question::Hint(unfinished.clone()),
        Question::Values(unfinished),
        Question::Values(record("pyramid?moves=7")),
        Question::Defence(record("classic?moves=5")),
        Question::Review(finished),
        Question::Draw(Level::Easy, Mark::O, record("advanced?moves=5")),
        Question::Line(record("classic?moves=5"), Move(1)),
        Question::Grade(record("classic?moves=5-2"), Some(Move(4))),
        Question::Puzzle(PuzzleId::Daily(3)),
    ] {
        let (mut direct, mut wired) = (Vec::new(), Vec::new());
        Engine::new(0).answer(&question, &mut |answer| direct.push(answer));
        Engine::new(0).respond(&encode(&question), &mut |bytes| wired.push(decode::<Answer>(bytes).unwrap()));
        assert_eq!((wired.pop(), &wired), (Some(Answer::Done), &direct));
        assert!(!direct.is_empty());
    }
}

#[test]
fn every_level_finishes_a_game() {
    let (mut rng, mut engine) = (Rng::with_seed(3), Engine::new(3));
    for (_, blank) in variants() {
        for level in [Level::Random, Level::Easy, Level::Medium, Level::Hard] {
            assert!(play_out(&blank, |record| engine.choose(level, record.position())).is_over());
        }
        let late = endgame(&blank, blank.position().vacant().len().min(10), &mut rng);
        assert!(play_out(&late, |record| engine.choose(Level::Perfect, record.position())).is_over());
    }
}

#[test]
fn each_game_knows_whether_x_can_force_a_win() {
    for (name, blank) in variants() {
        let start = blank.position();
        let is_proved = |mut oracle: Oracle| oracle.solve(start, Goal::Outcome).low > 0;
        assert_eq!(start.is_won_for_x(), Oracle::new(start, 16, true).is_some_and(is_proved), "{name}");
    }
}

fn answers(question: &Question) -> Vec<Answer> {
    let mut answers = Vec::new();
    Engine::new(0).answer(question, &mut |answer| answers.push(answer));
    answers
}

#[test]
fn a_draw_is_declined_only_for_a_win_that_the_level_can_see() {
    let declining = |mark: Mark, address: &str| -> Vec<Level> {
        let declines =
            |&level: &Level| answers(&Question::Draw(level, mark, record(address))) == [Answer::Draw(false)];
        Level::ALL.into_iter().filter(declines).collect()
    };
    // X wins at once; has two threats, with O to move; wins in seven; and cannot win.
    assert_eq!(declining(Mark::X, "advanced?moves=1-4-2-5"), Level::ALL[1..]);
    assert_eq!(declining(Mark::X, "classic?moves=1-5-9-3-7"), Level::ALL[1..]);
    assert_eq!(declining(Mark::X, "advanced?moves=2"), [Level::Perfect]);
    assert_eq!(declining(Mark::X, "advanced?moves=5"), []);
    assert_eq!(declining(Mark::O, "advanced?moves=1-4-2-5"), []);
    assert_eq!(declining(Mark::O, "advanced?moves=2"), []);
}

#[test]
fn ultimates_coach_sees_a_short_win_from_either_side_of_the_move() {
    let sees = |player: Mark, position: &Position| {
        Engine::new(0).coach(Level::Perfect, position).sees_forced_win(player, position)
    };
    let puzzle = *puzzles::setting(PuzzleId::Ultimate(0)).position();
    assert!(sees(Mark::X, &puzzle) && !sees(Mark::O, &puzzle));
    assert!(puzzle.children().any(|(_, child)| sees(Mark::X, &child)));
    assert!(Mark::BOTH.iter().all(|&player| !sees(player, &play("ultimate", "55"))));
}

#[cfg(feature = "test-game")]
#[test]
fn a_game_with_no_solver_gets_estimates_and_no_verdicts() {
    use noughts_game::messages::Reason;

    let game = record("six-by-six?moves=1-7-2-8-3-9-4-10");
    assert!(Oracle::new(game.position(), 1, true).is_none());
    assert_eq!(answers(&Question::Move(Level::Perfect, game.clone())), [Answer::Move(Move(5))]);
    let [Answer::Hint(advice)] = &answers(&Question::Hint(game.clone()))[..] else { panic!("one hint") };
    assert_eq!(
        (advice.chosen, advice.reason, advice.outlook),
        (Move(5), Reason::WinsNow, Assessment::Estimated(100))
    );
    let values = answers(&Question::Values(game.clone()));
    assert!(values.len() == 28 && values.contains(&Answer::Value(Move(36), Assessment::Estimated(-100))));
    let is_estimate = |answer: &Answer| {
        let Answer::Judgement(judgement) = answer else { return false };
        judgement.verdict.is_none()
            && judgement.standing.iter().all(|side| matches!(side, Assessment::Estimated(-100..=100)))
    };
    assert_eq!(answers(&Question::Review(game)).iter().filter(|answer| is_estimate(answer)).count(), 8);
}
