use std::collections::HashSet;

use noughts_engine::{Engine, puzzles, streams};
use noughts_game::calendar::PuzzleId;
use noughts_game::puzzle::{Aim, Rating, StreamPuzzle, Wish, blank, stream_games};
use noughts_game::rules::Game;
use noughts_game::symmetry::{appearance, mirrored};
use noughts_game::testing::{game, record};

use super::difficulty::{Examiner, measure};
use super::is_big;
use super::proof::{numbered, prove};
use super::simulation::{SETTLED, Simulation, percent_solved, rating};

fn stock(game: Game) -> Vec<StreamPuzzle> {
    streams::entries(streams::STOCK, game).map(|entry| entry.puzzle()).collect()
}

#[test]
fn every_stream_is_full_and_no_puzzle_is_like_another_or_like_a_days() {
    for game in stream_games() {
        let (stock, mut seen, mut keys) = (stock(game), numbered(game), HashSet::new());
        assert!(stock.len() >= if is_big(game) { 500 } else { 100 }, "{game:?} has {}", stock.len());
        assert!(stock.iter().any(|puzzle| puzzle.aim == Aim::Draw), "{game:?}");
        for StreamPuzzle { key, setting, .. } in stock {
            assert!(
                seen.insert(appearance(setting.position())) && keys.insert(key),
                "{}",
                setting.moves_text()
            );
        }
    }
    let read: usize = stream_games().map(|game| stock(game).len()).sum();
    assert_eq!(read, streams::STOCK.lines().count());
}

#[test]
fn a_sample_is_proved_has_its_idea_and_is_solved_by_best_play() {
    for game in stream_games() {
        let sample = || stock(game).into_iter().step_by(20);
        assert_eq!(prove(game, sample()), Ok(sample().count()));
        let (mut examiner, mut engine) = (Examiner::new(0), Engine::new(0));
        for StreamPuzzle { setting, aim, .. } in sample() {
            let is_solved =
                examiner.is_solved_by(&setting, aim, |record| super::proof::hint(&mut engine, record).chosen);
            assert!(is_solved, "{game:?} {}", setting.moves_text());
        }
    }
}

#[test]
fn the_proof_refuses_a_wrong_aim_a_mirror_image_and_a_days_puzzle() {
    let sound = stock(game("four-in-a-row")).swap_remove(0);
    let image = StreamPuzzle { setting: mirrored(&sound.setting), ..sound.clone() };
    let wednesday =
        StreamPuzzle { setting: puzzles::setting(PuzzleId::Daily(2)), aim: Aim::Win(3), ..sound.clone() };
    for (puzzles, why) in [
        (vec![StreamPuzzle { aim: Aim::Win(6), ..sound.clone() }], "is not what the stock says"),
        (vec![sound, image], "is like another puzzle"),
        (vec![wednesday], "is like another puzzle"),
    ] {
        assert!(prove(game("four-in-a-row"), puzzles.into_iter()).unwrap_err().ends_with(why));
    }
}

#[test]
fn a_difficulty_is_found_again_with_other_seeds() {
    let (mut examiner, mut levels) = (Examiner::new(7), Engine::new(7));
    // Where no level gets far, one lucky try moves the figure a long way.
    for puzzle in stream_games()
        .flat_map(|game| stock(game).into_iter().step_by(70))
        .filter(|puzzle| puzzle.difficulty < 1600)
    {
        let again = measure(&puzzle.setting, puzzle.aim, &mut examiner, &mut levels);
        assert!(again.abs_diff(puzzle.difficulty) <= 200, "{puzzle:?} measures {again}");
    }
}

#[test]
fn a_move_that_makes_your_own_line_fails_in_misere() {
    let (setting, mut examiner) = (record("misere?moves=1-4-2-9"), Examiner::new(0));
    assert!(!examiner.is_solved_by(&setting, Aim::Draw, |_| noughts_game::rules::Move(3)));
}

#[test]
fn a_stream_deals_each_puzzle_once_and_then_only_those_that_are_named() {
    let misere = game("misere");
    let mut wish = Wish { blank: blank(misere), named: Vec::new(), difficulty: 900, seen: Vec::new() };
    while let Some(puzzle) = streams::deal(streams::STOCK, &wish) {
        assert!(!wish.seen.contains(&puzzle.key));
        wish.seen.push(puzzle.key);
    }
    assert_eq!(wish.seen.len(), stock(misere).len());
    wish.named = vec!["gone".into(), wish.seen[5].clone(), wish.seen[2].clone()];
    assert_eq!(streams::deal(streams::STOCK, &wish).map(|puzzle| puzzle.key).as_ref(), Some(&wish.seen[5]));
}

#[test]
fn players_of_four_strengths_solve_about_seven_in_ten_and_fall_into_order() {
    for game in stream_games().filter(|&game| is_big(game)) {
        let mut simulation = Simulation::new(game, 0);
        let runs: Vec<_> = (0..3).map(|_| simulation.run(SETTLED)).collect();
        for ratings in runs.iter().map(|run| run.each_ref().map(|scores| rating(scores))) {
            assert!(ratings.is_sorted(), "{game:?}: {ratings:?}");
        }
        for scores in runs.iter().flatten() {
            assert!((60.0..=80.0).contains(&percent_solved(scores)), "{game:?}: {}", percent_solved(scores));
        }
    }
}

#[test]
fn a_new_players_first_puzzle_takes_one_move() {
    for game in stream_games() {
        let wish = Wish {
            blank: blank(game),
            named: Vec::new(),
            difficulty: Rating::of([]).wanted(),
            seen: Vec::new(),
        };
        let first = streams::deal(streams::STOCK, &wish).unwrap();
        assert!(!matches!(first.aim, Aim::Win(2..)), "{first:?}");
    }
}
