use std::collections::HashSet;

use fastrand::Rng;

use super::*;
use crate::testing::{game, play, record, wander};

fn won_by(mark: Mark) -> Option<Outcome> {
    Some(Outcome::Won(mark))
}

/// Distinct positions, and games as [X wins, O wins, draws].
fn census(id: &str) -> (usize, [u32; 3]) {
    fn walk(position: Position, seen: &mut HashSet<[u128; 2]>, games: &mut [u32; 3]) {
        seen.insert(position.mover_view());
        match position.outcome() {
            Some(Outcome::Won(mark)) => games[mark as usize] += 1,
            Some(Outcome::Draw) => games[2] += 1,
            None => position.children().for_each(|(_, child)| walk(child, seen, games)),
        }
    }
    let (mut seen, mut games) = (HashSet::new(), [0; 3]);
    walk(play(id, ""), &mut seen, &mut games);
    (seen.len(), games)
}

#[test]
fn classic_has_its_published_size() {
    assert_eq!(census("classic"), (5_478, [131_184, 77_904, 46_080]));
}

#[test]
fn misere_is_classic_with_the_wins_exchanged() {
    assert_eq!(census("misere"), (5_478, [77_904, 131_184, 46_080]));
}

#[test]
fn pyramid_has_its_known_size() {
    assert_eq!(census("pyramid"), (5_561, [127_908, 61_272, 83_520]));
}

/// After each ply from 1: how many move sequences there are, and how many distinct positions.
fn layers(id: &str, depth: usize) -> Vec<(u64, usize)> {
    let mut layer = vec![(play(id, ""), 1)];
    let mut next_layer = || {
        let mut next = std::collections::HashMap::new();
        for (position, ways) in &layer {
            position
                .children()
                .for_each(|(_, child)| next.entry(child.mover_view()).or_insert((child, 0)).1 += ways);
        }
        layer = next.into_values().collect();
        (layer.iter().map(|entry| entry.1).sum(), layer.len())
    };
    (0..depth).map(|_| next_layer()).collect()
}

#[test]
fn advanced_has_its_known_move_sequences() {
    let layers = layers("advanced", 12);
    assert_eq!([6, 8, 10, 12].map(|plies| layers[plies - 1].0), [54_720, 396_576, 2_830_752, 20_151_432]);
}

#[test]
fn advanced_has_its_known_positions() {
    let reachable = |query: &str| {
        let start = *record(&format!("advanced?{query}")).position();
        let (mut seen, mut unvisited) = (HashSet::new(), vec![start]);
        while let Some(position) = unvisited.pop() {
            if seen.insert(position.mover_view()) {
                unvisited.extend(
                    position.children().map(|(_, child)| child).chain(position.play(Action::TimeOut)),
                );
            }
        }
        seen.len()
    };
    assert_eq!([reachable("clock=off"), reachable("timed=third")], [73_450, 93_394]);
}

#[test]
fn four_in_a_row_has_its_published_positions() {
    let positions: Vec<usize> = layers("four-in-a-row", 8).iter().map(|layer| layer.1).collect();
    assert_eq!(positions, [7, 49, 238, 1_120, 4_263, 16_422, 54_859, 184_275]);
}

fn lines_of(id: &str) -> HashSet<Vec<u8>> {
    game(id).shape().lines.iter().map(|line| line.iter().map(|cell| cell.0).collect()).collect()
}

#[test]
fn small_boards_have_exactly_the_listed_lines() {
    let set = |lines: &[[u8; 3]]| lines.iter().map(|line| line.to_vec()).collect::<HashSet<_>>();
    let square =
        set(&[[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9], [1, 5, 9], [3, 5, 7]]);
    assert_eq!(lines_of("classic"), square);
    assert_eq!(lines_of("advanced"), square);
    assert_eq!(
        lines_of("pyramid"),
        set(&[[2, 3, 4], [5, 6, 7], [6, 7, 8], [7, 8, 9], [1, 3, 7], [1, 2, 5], [1, 4, 9]])
    );
}

#[test]
fn large_boards_have_every_straight_line_and_none_round_the_edge() {
    for (id, width, count) in [("four-in-a-row", 7, 69), ("five-by-five", 5, 48)] {
        assert_eq!(lines_of(id).len(), count);
        for line in lines_of(id) {
            let place = |cell: u8| (i32::from(cell - 1) / width, i32::from(cell - 1) % width);
            let steps: HashSet<_> = line
                .windows(2)
                .map(|two| (place(two[1]).0 - place(two[0]).0, place(two[1]).1 - place(two[0]).1))
                .collect();
            assert!(
                steps.len() == 1 && steps.iter().all(|step| step.0 <= 1 && step.1.abs() <= 1),
                "{line:?}"
            );
        }
    }
}

#[test]
fn a_win_on_the_last_cell_is_not_a_draw() {
    assert_eq!(play("classic", "1-2-4-3-6-5-8-9-7").outcome(), won_by(Mark::X));
}

#[test]
fn four_in_a_row_wins_only_on_unbroken_lines() {
    assert_eq!(play("four-in-a-row", "7-6-6-5-5-4-5-4-4-1-4").outcome(), won_by(Mark::X));
    assert_eq!(play("four-in-a-row", "1-1-2-2-4-4-5").outcome(), None);
    assert_eq!(play("four-in-a-row", "5-1-6-2-7-3-1").outcome(), None);
    assert_eq!(play("four-in-a-row", "1-1-2-2-4-4-5-5-3").outcome(), won_by(Mark::X));
}

#[test]
fn refusals_name_their_cause() {
    let refusal =
        |id, moves, chosen| play(id, moves).play(Action::Place(Move(chosen))).unwrap_err().to_string();
    assert_eq!(refusal("classic", "5", 5), "cell 5 is taken");
    assert_eq!(refusal("classic", "", 0), "there is no cell 0");
    assert_eq!(refusal("four-in-a-row", "111111", 1), "column 1 is full");
    assert_eq!(refusal("four-in-a-row", "", 8), "there is no column 8");
    assert_eq!(refusal("classic", "14253", 9), "the game is already over");
}

#[test]
fn a_leaving_mark_completes_no_line_and_still_holds_its_cell() {
    let position = play("advanced", "1-4-2-5-9-7");
    assert_eq!(position.next_to_go(Mark::X), Some(Cell(1)));
    assert_eq!(position.play(Action::Place(Move(1))), Err(Illegal::CellTaken(Move(1))));
    let after = position.after(Move(3)).unwrap();
    assert_eq!((after.outcome(), after.mark_at(Cell(1))), (None, None));
}

#[test]
fn the_clock_runs_on_the_chosen_turns() {
    let clock = |query: &str| record(&format!("advanced?{query}")).position().clock_seconds();
    assert_eq!(clock("moves=1-4-2"), None);
    assert_eq!(clock("moves=1-4-2-5"), Some(10));
    assert_eq!(clock("moves=1-4-2-5-9-7"), None);
    assert_eq!(clock("moves=1-4-2-5-9-7&timed=every&clock=30"), Some(30));
    assert_eq!(clock("moves=1-4-2-5&clock=off"), None);
}

#[test]
fn a_time_out_costs_the_oldest_mark_and_the_turn() {
    let position = play("advanced", "1-4-2-5-t");
    assert_eq!((position.marks(Mark::X), position.to_move()), (Cell(2).into(), Mark::O));
    assert_eq!(play("classic", "1-4-2-5").play(Action::TimeOut), Err(Illegal::NoClock));
}

#[test]
fn five_by_five_counts_both_ways() {
    // OXOX. XOOOX OXXXO XOXOX OXOXO
    let moves = "2-1-4-3-6-7-10-8-12-9-13-11-14-15-16-17-18-19-20-21-22-23-24-25";
    let result = |count: &str| {
        let position = *record(&format!("five-by-five?count={count}&moves={moves}")).position();
        (Mark::BOTH.map(|mark| position.lines(mark).len()), position.outcome())
    };
    assert_eq!(result("overlap"), ([5, 5], Some(Outcome::Draw)));
    assert_eq!(result("once"), ([1, 2], won_by(Mark::O)));
}

#[test]
fn a_run_of_five_scores_three_or_one() {
    let score = |count: &str| {
        record(&format!("five-by-five?count={count}&moves=1-6-2-8-3-10-4-22-5")).position().lead(Mark::X)
    };
    assert_eq!([score("overlap"), score("once")], [Some(3), Some(1)]);
}

#[test]
fn advanced_shows_the_order_in_which_marks_leave() {
    let view = play("advanced", "1-4-2-5-9-7-6").view();
    let orders: Vec<u8> = view.squares.iter().map(|square| square.leaving_order.unwrap_or(0)).collect();
    assert_eq!((orders, view.task), (vec![0, 1, 0, 1, 2, 3, 3, 0, 2], Task::ReplaceOldest));
}

#[test]
fn ultimate_has_its_published_move_sequences() {
    fn sequences(position: &Position, length: u32) -> usize {
        match length {
            1 => position.legal_moves().count(),
            _ => position.children().map(|(_, child)| sequences(&child, length - 1)).sum(),
        }
    }
    let counts = [1, 2, 3, 4, 5, 6].map(|length| sequences(&play("ultimate", ""), length));
    assert_eq!(counts, [81, 720, 6_336, 55_080, 473_256, 4_020_960]);
}

/// X wins board 5, and O's reply then names it.
const SENT_TO_A_WON_BOARD: &str = "59-95-58-85-57-75";
/// Board 5 fills up with no line.
const A_FULL_BOARD: &str =
    "52-25-56-64-43-35-55-53-36-66-67-74-41-15-51-17-76-65-57-77-75-58-81-13-31-59-95-54";

#[test]
fn ultimate_numbers_cells_by_board_and_square() {
    let shape = game("ultimate").shape();
    assert_eq!(
        [11, 19, 34, 55, 99].map(|cell| shape.place(Cell(cell))),
        [(0, 0), (2, 2), (1, 6), (4, 4), (8, 8)]
    );
    assert_eq!(play("ultimate", "52").legal_moves().collect::<Vec<_>>(), Vec::from_iter((21..=29).map(Move)));
    assert_eq!(record("ultimate?moves=555119,92").moves_text(), "55-51-19-92");
}

#[test]
fn ultimate_refusals_name_their_cause() {
    let refusal =
        |moves, chosen| play("ultimate", moves).play(Action::Place(Move(chosen))).unwrap_err().to_string();
    assert_eq!(refusal("52", 31), "this move must be in board 2");
    assert_eq!(refusal("55", 55), "cell 55 is taken");
    assert_eq!(refusal(SENT_TO_A_WON_BOARD, 51), "board 5 is closed, as it is won or full");
    for number in [0, 5, 10, 20, 100, 255] {
        assert_eq!(refusal("", number), format!("there is no cell {number}"));
    }
}

#[test]
fn being_sent_to_a_closed_board_opens_all_the_others() {
    let full = format!("{A_FULL_BOARD}-45");
    for (moves, result) in [(SENT_TO_A_WON_BOARD, won_by(Mark::X)), (&full, Some(Outcome::Draw))] {
        let view = play("ultimate", moves).view();
        assert_eq!((view.groups[4].result, view.task), (result, Task::PickAnyBoard));
        assert!(view.groups.iter().all(|group| group.is_open == group.result.is_none()));
    }
}

#[test]
fn ultimate_is_won_by_three_boards_in_a_line_and_not_by_most_boards() {
    let won = play("ultimate", "71-15-51-17-77-75-53-33-31-13-39-95-52-27-74-43-35");
    let diagonal = [3, 5, 7].map(|board| won.shape().group(board)).into_iter().collect();
    assert_eq!((won.outcome(), won.view().winning_cells), (won_by(Mark::X), diagonal));
    // X has more boards, and would have a line if a full board counted.
    let drawn = "87-79-95-54-46-64-41-13-37-75-53-36-65-59-91-16-61-17-78-83-39-98-86-66-67-72-25-51-18-85-55-56-\
                 69-99-93-32-26-92-29-97-74-44-43-34-42-27-71-11-12-21-15-57-73-35-81-23-28-82-24-77-76-89-88-84";
    assert_eq!(play("ultimate", drawn).outcome(), Some(Outcome::Draw));
}

#[test]
fn exactly_the_eight_lines_win_a_small_board_and_the_game() {
    let (mut rng, shape, classic) = (Rng::with_seed(2), game("ultimate").shape(), game("classic").shape());
    let mut winning_lines = HashSet::new();
    for _ in 0..400 {
        let end = *wander(record("ultimate?vs=friend"), 81, &mut rng).position();
        for owner in Mark::BOTH {
            let has_line = |group: &Group| shape.lines_within(group.cells & end.marks(owner)).count() > 0;
            let groups = end.view().groups;
            assert!(groups.iter().all(|group| has_line(group) == (group.result == won_by(owner))));
            let boards = groups.into_iter().filter(has_line).map(|group| Cell(group.number)).collect();
            let lines: Vec<Cells> = classic.lines_within(boards).collect();
            assert_eq!(end.outcome() == won_by(owner), !lines.is_empty());
            winning_lines.extend(lines.into_iter().map(|line| (owner.id(), line.0)));
        }
    }
    assert_eq!((shape.lines.len(), winning_lines.len()), (9 * 8, 2 * 8));
}
