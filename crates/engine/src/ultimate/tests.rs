use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::calendar::PuzzleId;
use noughts_game::messages::{Question, encode};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Move, Outcome};
use noughts_game::testing::{record, wander};

use super::grid::{self, FULL, SYMMETRIES};
use super::network::{FILE_BYTES, Network, WrongSize, pack};
use super::random_play::random_move;
use super::search::Search;
use super::short_wins::{fastest_win, win_by};
use super::state::{Spot, State};
use super::{WEIGHTS, inputs, levels, puzzles};
use crate::Engine;

pub(super) fn search() -> Search {
    Search::new(Network::read(WEIGHTS).unwrap(), 8)
}

pub(super) fn random_game(rng: &mut Rng) -> Record {
    wander(record("ultimate?vs=friend"), 81, rng)
}

/// An unfinished position from a random game, with few enough squares left to try everything.
pub(super) fn endgame(squares: u32, rng: &mut Rng) -> State {
    let left =
        |state: &State| grid::places(state.open()).map(|board| state.vacant(board).count_ones()).sum::<u32>();
    let mut state = State::START;
    while state.is_over() || left(&state) > squares {
        state = if state.is_over() { State::START } else { state.after(random_move(&state, rng)) };
    }
    state
}

/// The mover's result, by brute force.
pub(super) fn true_result(state: &State) -> i8 {
    fn within(state: &State, mut floor: i8, ceiling: i8) -> i8 {
        if let Some(outcome) = state.outcome() {
            return -i8::from(outcome != Outcome::Draw);
        }
        for spot in state.moves() {
            floor = floor.max(-within(&state.after(spot), -ceiling, -floor));
            if floor >= ceiling {
                break;
            }
        }
        floor
    }
    within(state, -1, 1)
}

#[test]
fn the_move_counts_are_the_published_ones() {
    let counts: Vec<u64> = (1..=7).map(|length| State::START.sequences(length)).collect();
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256, 4_020_960, 33_782_544]);
}

#[test]
fn the_bitboards_agree_with_the_rules() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..200 {
        let (mut state, mut position) = (State::START, *record("ultimate?vs=friend").position());
        while !state.is_over() {
            assert_eq!(state.can_win_at_once(), !crate::tactics::wins(&position).is_empty());
            let spot = random_move(&state, &mut rng);
            (state, position) = (state.after(spot), position.after(spot.into()).unwrap());
            assert!(state.moves().map(Move::from).eq(position.legal_moves()));
            assert_eq!((state, state.outcome()), (State::of(&position), position.outcome()));
        }
    }
}

#[test]
fn a_free_move_at_random_is_even_among_squares_and_not_boards() {
    let (state, mut rng) =
        (State::of(record("ultimate?moves=59-95-58-85-57-75").position()), Rng::with_seed(2));
    let drawn: Vec<Spot> = (0..1000 * state.moves().count()).map(|_| random_move(&state, &mut rng)).collect();
    assert_eq!(state.sent_to(), None);
    for spot in state.moves() {
        assert!((880..1120).contains(&drawn.iter().filter(|&&other| other == spot).count()));
    }
}

#[test]
fn no_board_has_more_facts_than_a_row_list_holds() {
    let pairs = (0..=FULL).flat_map(|own| (0..=FULL).map(move |theirs| (own, theirs)));
    let open =
        pairs.filter(|&(own, theirs)| own & theirs == 0 && !grid::has_line(own) && !grid::has_line(theirs));
    let square_facts = open.map(|(own, theirs)| {
        let takers = |marks| (grid::completions(marks) & !(own | theirs)).count_ones();
        (own | theirs).count_ones() + takers(own) + takers(theirs)
    });
    // Each player has at most two facts about an open board.
    assert!(square_facts.max().unwrap() as usize + 4 <= inputs::MOST_FACTS);
}

#[test]
fn the_network_gives_one_value_however_a_position_is_turned_or_reached() {
    let (mut rng, mut network) = (Rng::with_seed(3), Network::read(WEIGHTS).unwrap());
    let unused = network.clone();
    for symmetry in (0..SYMMETRIES).cycle().take(24) {
        let (mut state, mut turned) = (State::START, State::START);
        while !state.is_over() {
            let spot = random_move(&state, &mut rng);
            network.visit(&state);
            state.play(spot);
            turned
                .play(Spot::new(grid::turned(spot.board(), symmetry), grid::turned(spot.square(), symmetry)));
            let value = network.value_of_child(&state, spot);
            assert_eq!((value, value), (network.value(&turned), unused.clone().value(&state)));
        }
    }
}

#[test]
fn the_weights_are_small_and_asked_for_only_by_ultimate() {
    assert!(WEIGHTS.len() == FILE_BYTES && WEIGHTS.len() <= 80_000);
    let mut engine = Engine::new(0);
    let hint = |address: &str| encode(&Question::Hint(record(address)));
    assert!(
        engine.needs_weights(&hint("ultimate?vs=friend"))
            && !engine.needs_weights(&hint("classic?vs=friend"))
    );
    assert_eq!(engine.load_weights(b"Not found"), Err(WrongSize(9)));
    engine.load_weights(WEIGHTS).unwrap();
    assert!(!engine.needs_weights(&hint("ultimate?vs=friend")));
}

#[test]
fn every_proof_is_true_and_the_best_move_keeps_the_result() {
    let (mut rng, mut search, mut results) = (Rng::with_seed(4), search(), [0; 3]);
    for _ in 0..150 {
        let mut state = endgame(16, &mut rng);
        while !state.is_over() {
            search.go_to(&state);
            search.run(1_000_000);
            let result = true_result(&state);
            assert_eq!(
                (search.result(), -true_result(&state.after(search.best().spot))),
                (Some(result), result)
            );
            for node in search.moves() {
                assert!((node.at_least..=node.at_most).contains(&-true_result(&state.after(node.spot))));
            }
            results[(result + 1) as usize] += 1;
            state.play(random_move(&state, &mut rng));
        }
    }
    assert!(results.iter().all(|&count| count > 50), "{results:?}");
}

#[test]
fn the_tree_is_kept_for_the_next_move_and_for_no_other_game() {
    let mut search = search();
    search.run(3000);
    let first = *search.best();
    search.go_to(&State::START.after(first.spot));
    assert!(first.visits > 100 && search.playouts_made() == first.visits - 1);

    let reply = *search.best();
    search.start_afresh(&State::START);
    search.run(3000);
    search.go_to(&State::START.after(first.spot).after(reply.spot));
    assert!(reply.visits > 10 && search.playouts_made() == reply.visits - 1);
    search.go_to(&State::START);
    assert_eq!(search.playouts_made(), 0);
}

#[test]
fn a_full_tree_is_pruned_and_the_search_goes_on() {
    let mut cramped = Search::new(Network::read(WEIGHTS).unwrap(), 1);
    // Each playout adds some nine nodes of 16 bytes, so this would fill it four times over.
    assert_eq!(cramped.run(30_000), 30_000);
    assert_eq!((cramped.playouts_made(), cramped.bytes()), (30_000, 1 << 20));
    assert_eq!(cramped.moves().iter().map(|node| node.visits - 1).sum::<u32>(), 29_999);
    assert!(cramped.moves().iter().map(|node| node.spot).eq(State::START.moves()));
}

#[test]
fn short_wins_are_those_that_brute_force_finds() {
    fn wins_within(state: &State, moves: u32) -> bool {
        let holds = |child: State| match child.outcome() {
            Some(outcome) => outcome != Outcome::Draw,
            None => child.moves().all(|reply| wins_within(&child.after(reply), moves - 1)),
        };
        moves > 0 && state.moves().any(|spot| holds(state.after(spot)))
    }
    let (mut rng, mut seen) = (Rng::with_seed(5), [false; 5]);
    for _ in 0..400 {
        let state = endgame(20, &mut rng);
        let moves = (1..=4).find(|&moves| wins_within(&state, moves));
        assert_eq!(
            (fastest_win(&state), state.moves().filter_map(|spot| win_by(&state, spot)).min()),
            (moves, moves)
        );
        seen[moves.unwrap_or(0) as usize] = true;
    }
    assert_eq!(seen, [true; 5]);
}

#[test]
fn easy_takes_a_win_and_usually_avoids_a_loss_and_medium_always_does() {
    let (mut rng, mut search) = (Rng::with_seed(6), search());
    let (mut dangers, mut easy_slips) = (0, 0);
    while dangers < 300 {
        let state = endgame(30, &mut rng);
        let loses = |spot: Spot| state.after(spot).can_win_at_once();
        let [easy, medium] =
            [Level::Easy, Level::Medium].map(|level| levels::choose(level, &state, &mut search, &mut rng));
        if state.can_win_at_once() {
            assert!(
                [easy, medium]
                    .iter()
                    .all(|&spot| state.after(spot).outcome() == Some(Outcome::Won(state.mover())))
            );
        } else if state.moves().any(loses) && !state.moves().all(loses) {
            assert!(!loses(medium));
            (dangers, easy_slips) = (dangers + 1, easy_slips + u32::from(loses(easy)));
        }
    }
    assert!((1..60).contains(&easy_slips), "{easy_slips}");
}

#[test]
fn every_puzzle_has_one_answer_and_every_wrong_move_a_proof() {
    let (mut search, mut seen) = (search(), Vec::new());
    for id in (0..puzzles::PUZZLES).map(PuzzleId::Ultimate) {
        let (state, moves) = (State::of(crate::puzzles::setting(id).position()), id.moves());
        assert!(state.mover() == Mark::X && !seen.contains(&state), "{id:?}");
        assert!(puzzles::only_answer(&state, moves).is_some(), "{id:?}");
        assert!(puzzles::is_proved_throughout(&mut search, &state, moves), "{id:?}");
        seen.push(state);
    }
}

#[test]
fn the_file_keeps_weights_of_either_sign() {
    let mut rng = Rng::with_seed(5);
    let weights: Vec<i16> = (0..FILE_BYTES).map(|_| 4 * rng.i16(-10..=10)).collect();
    let state = State::START.after(random_move(&State::START, &mut rng));
    let value = Network::read(&pack(&weights)).unwrap().value(&state);
    assert!(value != 0.0 && value == Network::new(&weights).value(&state));
}
