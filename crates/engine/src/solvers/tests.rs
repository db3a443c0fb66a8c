use fastrand::Rng;
use noughts_game::messages::Forecast;
use noughts_game::rules::{Game, Outcome};
use noughts_game::testing::{endgame, game, play, record};

use super::four_in_a_row::opening::book_positions;
use super::plain::Plain;
use super::retrograde::Retrograde;
use super::*;
use crate::coach::forecast;
use crate::notes::{self, Note};
use crate::oracle::{Goal, Oracle};
use crate::perfect::best_move;

/// Minimax with nothing clever in it. The lead where score is kept, else 100 less the winner's marks.
fn minimax(position: &Position) -> i32 {
    match position.outcome() {
        None => position.children().map(|(_, child)| -minimax(&child)).max().unwrap(),
        Some(_) if is_for_points(position) => position.lead(position.to_move()).unwrap(),
        Some(Outcome::Draw) => 0,
        Some(Outcome::Won(winner)) => position.marks(winner).len() as i32 - 22,
    }
}

/// Where each first move leads, for X.
fn openings(address: &str, moves: &[u8], goal: Goal) -> Vec<Forecast> {
    let start = *record(address).position();
    // 5 x 5 with overlap is quick enough to prove without its notes.
    let mut oracle = Oracle::new(&start, 16, start.shape().marks_fall).unwrap();
    let children = start.children().filter(|(chosen, _)| moves.contains(&chosen.0));
    let values: Vec<Bounds> = children.map(|(_, child)| -oracle.solve(&child, goal)).collect();
    values.into_iter().map(|value| forecast(&oracle, &start, value)).collect()
}

#[test]
fn small_games_have_their_known_values() {
    let all: Vec<u8> = (1..=9).collect();
    let wins = |address| {
        let values = (1..).zip(openings(address, &all, Goal::Score));
        values.filter(|(_, value)| value.sign() > 0).collect::<Vec<(u8, _)>>()
    };
    assert_eq!(openings("classic?moves=", &all, Goal::Score), [Forecast::Draw; 9]);
    assert_eq!(wins("pyramid?moves="), [(7, Forecast::Win(Some(4)))]);
    assert_eq!(wins("advanced?moves="), [2, 4, 6, 8].map(|cell| (cell, Forecast::Win(Some(7)))));
    assert!(Retrograde::solve(game("advanced")).position_count() >= 93_394);
}

#[test]
fn four_in_a_row_has_its_published_openings() {
    let signs: Vec<i32> = openings("four-in-a-row?moves=", &[1, 2, 3, 4, 5, 6, 7], Goal::Outcome)
        .iter()
        .map(|value| value.sign())
        .collect();
    assert_eq!(signs, [-1, -1, 0, 1, 0, -1, -1]);
}

#[test]
fn five_by_five_has_its_known_openings() {
    assert_eq!(
        openings("five-by-five?moves=", &[1, 2, 3, 7, 8, 13], Goal::Score),
        [-1, -1, 0, 0, 0, 1].map(Forecast::Lead)
    );
    let once = *record("five-by-five?count=once").position();
    assert_eq!(Oracle::new(&once, 16, true).unwrap().solve(&once, Goal::Score), Bounds::exact(0));
}

#[test]
#[ignore = "slow: runs minimax on 1,800 endgames"]
fn fast_solvers_agree_with_minimax_on_random_endgames() {
    let mut rng = Rng::with_seed(11);
    for (address, most_vacant, count) in [
        ("four-in-a-row?vs=friend", 11, 1500),
        ("five-by-five?vs=friend", 8, 150),
        ("five-by-five?count=once", 8, 150),
    ] {
        let blank = record(address);
        let mut oracle = Oracle::new(blank.position(), 1, false).unwrap();
        for _ in 0..count {
            let record = endgame(&blank, rng.usize(2..=most_vacant), &mut rng);
            let expected = Bounds::exact(minimax(record.position()));
            assert_eq!(
                oracle.solve(record.position(), Goal::Score),
                expected,
                "{address} {}",
                record.moves_text()
            );
        }
    }
}

#[test]
fn the_plain_solver_agrees_with_working_backwards() {
    let mut rng = Rng::with_seed(5);
    for game in Game::all().filter(|game| is_small(&play(game.id(), ""))) {
        let Some(mut plain) = Plain::for_game(game) else { continue };
        let (mut retrograde, mut table) = (Retrograde::solve(game), TranspositionTable::new(1));
        for _ in 0..200 {
            let position =
                *endgame(&record(&format!("{}?vs=friend", game.id())), rng.usize(1..=9), &mut rng).position();
            let mut effort = Effort { nodes: 0, limit: u64::MAX };
            let score = (-10..10)
                .find(|&alpha| plain.probe(&position, alpha, &mut table, &mut effort) <= alpha)
                .unwrap();
            let expected = retrograde.bounds(&position).low;
            assert_eq!(score.signum(), expected.signum());
            assert!(
                score == 0 || plain.last_turn(&position, score) == retrograde.last_turn(&position, expected)
            );
        }
    }
}

#[test]
fn a_spent_budget_leaves_nothing_false_in_the_table() {
    let mut rng = Rng::with_seed(2);
    for (address, vacant) in
        [("four-in-a-row?vs=friend", 24), ("five-by-five?vs=friend", 17), ("five-by-five?count=once", 14)]
    {
        for _ in 0..20 {
            let position = *endgame(&record(address), vacant, &mut rng).position();
            let [mut interrupted, mut steady] = [(); 2].map(|()| Oracle::new(&position, 1, false).unwrap());
            let mut bounds = interrupted.known(&position);
            for budget in (1..30).map(|step| step * 50) {
                bounds = interrupted.narrow(&position, bounds, Goal::Score, budget);
            }
            assert_eq!(
                interrupted.narrow(&position, bounds, Goal::Score, u64::MAX),
                steady.solve(&position, Goal::Score)
            );
        }
    }
}

#[test]
#[ignore = "slow: solves openings without their book"]
fn a_sample_of_the_opening_book_solves_the_same_without_it() {
    let (mut rng, positions, start) = (Rng::with_seed(8), book_positions(), play("four-in-a-row", ""));
    let [mut with_book, mut without] =
        [true, false].map(|use_book| Oracle::new(&start, 64, use_book).unwrap());
    for _ in 0..40 {
        let position = &positions[rng.usize(..positions.len())];
        assert_eq!(with_book.known(position).sign(), without.solve(position, Goal::Outcome).sign());
    }
}

#[test]
fn a_sample_of_the_book_of_notes_solves_the_same_without_it() {
    let (mut rng, start) = (Rng::with_seed(9), play("four-in-a-row", ""));
    let book = notes::shipped(&start).unwrap().1;
    let notes = book.lines().skip(1).map(|line| Note::parse(line).unwrap());
    // The earliest take a minute each.
    let affordable: Vec<Note> = notes.filter(|note| note.moves.len() > 5).collect();
    let mut oracle = Oracle::new(&start, 64, false).unwrap();
    for _ in 0..4 {
        let note = &affordable[rng.usize(..affordable.len())];
        let (before, after) = note.positions(start).unwrap();
        let goal = if note.value.score().is_some() { Goal::Score } else { Goal::Outcome };
        for found in [oracle.solve(&before, goal), -oracle.solve(&after, goal)] {
            assert_eq!(found.intersect(note.value), found, "{}", note.line());
        }
    }
}

#[test]
#[ignore = "slow: solves openings without their books"]
fn what_an_opening_book_says_at_its_depth_and_a_ply_later_is_true() {
    let mut rng = Rng::with_seed(10);
    for (address, vacant) in
        [("four-in-a-row?vs=friend", 33), ("five-by-five?count=once", 19), ("five-by-five?count=once", 18)]
    {
        let blank = record(address);
        let [mut with_book, mut without] =
            [true, false].map(|use_book| Oracle::new(blank.position(), 64, use_book).unwrap());
        let mut helped = 0;
        for _ in 0..20 {
            let position = *endgame(&blank, vacant, &mut rng).position();
            let (claimed, found) = (with_book.known(&position), without.solve(&position, Goal::Outcome));
            helped += u32::from(claimed != without.known(&position));
            assert!(
                (claimed.low.signum()..=claimed.high.signum()).contains(&found.sign().unwrap()),
                "{position:?}"
            );
        }
        assert!(helped > 0, "{address}");
    }
}

#[test]
#[ignore = "slow: solves openings without their book"]
fn just_past_the_five_by_five_book_sweeps_give_the_values_and_moves_that_search_does() {
    let (blank, mut rng) = (record("five-by-five?count=once"), Rng::with_seed(12));
    let [mut sweeping, mut searching] =
        [true, false].map(|use_book| Oracle::new(blank.position(), 8, use_book).unwrap());
    for vacant in [16, 17, 18].repeat(8) {
        let position = *endgame(&blank, vacant, &mut rng).position();
        let (chosen, value) = best_move(&mut sweeping, &position, Goal::Score, &mut rng);
        assert_eq!(value, searching.solve(&position, Goal::Score), "{position:?}");
        assert_eq!(-value, searching.solve(&position.after(chosen).unwrap(), Goal::Score), "{position:?}");
    }
}
