//! Proves `assets/lessons/positions.txt` as it stands.

use noughts_game::lessons::{Exercise, LessonId, Reply, Turn};
use noughts_game::messages::Grade;
use noughts_game::rules::{Move, Outcome, Position};
use noughts_game::testing::game;

use super::answers::{Teacher, after};
use super::brute_force::wins_within;
use super::candidates::{Wanted, candidates};
use super::goal::{Goal, Merit};
use super::{answered, pupil};

const POSITIONS: &str = include_str!("../../../../assets/lessons/positions.txt");

fn exercises(lesson: LessonId) -> Vec<Exercise> {
    Exercise::read_all(POSITIONS, lesson).unwrap_or_else(|| panic!("{lesson:?} cannot be read"))
}

/// Proves a turn and all that follow it, and counts them.
fn prove(teacher: &mut Teacher, exercise: &Exercise, goal: Goal, turn: &Turn) -> usize {
    let position = after(exercise.start.position(), &turn.moves);
    let mut answered: Vec<u8> = turn.replies.iter().map(|reply| reply.line[0].0).collect();
    answered.sort_unstable();
    assert_eq!(answered, Vec::from_iter(position.legal_moves().map(|Move(number)| number)), "{exercise}");
    assert!(turn.answers().next().is_some(), "{exercise}");

    let mut turns = 1;
    for Reply { grade, line } in &turn.replies {
        assert_eq!(*grade, teacher.grade(goal, &position, line[0]), "{line:?} in {exercise}");
        let end = after(&position, line);
        match (grade, goal.rest().filter(|_| end.outcome().is_none())) {
            (Grade::Best, Some(rest)) => {
                let next = exercise.turn_after(&[&turn.moves[..], line].concat());
                turns +=
                    prove(teacher, exercise, rest, next.unwrap_or_else(|| panic!("{line:?} in {exercise}")));
            }
            (Grade::Best, None) if matches!(goal, Goal::WinIn(_)) => {
                assert_eq!(end.outcome(), Some(Outcome::Won(position.to_move())), "{line:?} in {exercise}");
            }
            // Where one is asked only not to make a line, nothing else may be refused.
            (Grade::Wrong, _) if exercise.goal == "no-line" => assert_eq!(line.len(), 1, "{exercise}"),
            (Grade::Wrong, _) => assert!(punishes(teacher, goal, &position, line), "{line:?} in {exercise}"),
            _ => {}
        }
        if *grade == Grade::Best {
            // Whatever the goal, no lesson teaches a move that worsens the result.
            let left = teacher.result(&after(&position, &line[..1])).map(|result| -result);
            assert_eq!(left, teacher.result(&position), "{line:?} in {exercise}");
        }
    }
    turns
}

/// Whether the play after a wrong move shows what the pupil is then told.
fn punishes(teacher: &mut Teacher, goal: Goal, position: &Position, line: &[Move]) -> bool {
    let (pupil, end) = (position.to_move(), after(position, line));
    let is_lost = end.outcome() == Some(Outcome::Won(pupil.other()));
    if is_lost {
        let wrong = after(position, &line[..1]);
        let is_forced = || wins_within(pupil.other(), &wrong, line.len() as u32 / 2);
        return wrong.outcome().is_some()
            || teacher.result(&wrong).map_or_else(is_forced, |result| result == 1);
    }
    let Some(replied) = line.get(..2).map(|moves| after(position, moves)) else {
        return end.outcome() == Some(Outcome::Draw);
    };
    let boards = |position: &Position| {
        position.view().groups.iter().filter(|group| group.winner() == Some(pupil.other())).count()
    };
    match goal {
        Goal::WinIn(moves) => !wins_within(pupil, &replied, moves - 1),
        Goal::Win => teacher.result(&replied) < Some(1),
        Goal::Hold(_) | Goal::Most(Merit::Survive) => false,
        Goal::Most(Merit::KeepBoards) => boards(&replied) > boards(position),
        Goal::Most(Merit::Deny) => replied.points(pupil.other()) > position.points(pupil.other()),
        Goal::Most(_) => true,
    }
}

fn prove_path(id: &str) {
    let mut teacher = Teacher::new(game(id));
    for lesson in LessonId::path(game(id)) {
        for exercise in exercises(lesson) {
            let (goal, first) = (Goal::named(&exercise.goal).unwrap(), exercise.turn_after(&[]).unwrap());
            assert!(first.replies.iter().any(|reply| reply.grade == Grade::Wrong), "{exercise}");
            assert_eq!(prove(&mut teacher, &exercise, goal, first), exercise.turns.len(), "{exercise}");
        }
    }
}

#[test]
fn every_answer_on_the_small_boards_is_proved() {
    ["classic", "advanced", "pyramid", "misere"].into_iter().for_each(prove_path);
}

#[test]
fn every_answer_in_four_in_a_row_is_proved() {
    prove_path("four-in-a-row");
}

#[test]
fn every_answer_in_five_by_five_is_proved() {
    prove_path("five-by-five");
}

#[test]
fn every_answer_in_ultimate_is_proved() {
    prove_path("ultimate");
}

#[test]
fn each_lesson_has_three_to_five_different_positions() {
    assert_eq!(POSITIONS.matches("lesson ").count(), LessonId::all().count());
    for lesson in LessonId::all() {
        let mut starts: Vec<String> =
            exercises(lesson).iter().map(|exercise| exercise.start.moves_text()).collect();
        let count = starts.len();
        starts.sort();
        starts.dedup();
        assert!((3..=5).contains(&count) && starts.len() == count, "{lesson:?}");
    }
}

#[test]
fn the_rules_of_thumb_so_far_solve_each_of_classic_s_lessons() {
    let path = LessonId::path(game("classic"));
    for &lesson in &path {
        let is_taught = |name: &str| path[..lesson.number].iter().any(|earlier| earlier.name == name);
        let rules: Vec<_> = pupil::RULES.into_iter().filter(|(name, _)| is_taught(name)).collect();
        for exercise in exercises(lesson) {
            let mut reached = vec![Vec::new()];
            while let Some(moves) = reached.pop() {
                let Some(turn) = exercise.turn_after(&moves) else { continue };
                for chosen in pupil::choices(&rules, &after(exercise.start.position(), &moves)) {
                    let Reply { grade, line } = turn.reply_to(chosen).unwrap();
                    assert_eq!(*grade, Grade::Best, "{chosen:?} in {turn} of {exercise}");
                    reached.push([&moves[..], line].concat());
                }
            }
        }
    }
}

#[test]
fn a_position_that_cannot_be_answered_is_named() {
    let why = |positions| answered(positions).unwrap_err().to_string();
    assert!(
        why("lesson three\nposition win-now 1-1")
            .ends_with("`three` has no positions, or one that is not legal")
    );
    assert!(why("lesson three\nposition lose 1").ends_with("`three` has the unknown goal `lose`"));
}

#[test]
fn the_positions_that_are_offered_for_a_lesson_can_be_proved() {
    let wanted = |goal: &str| Wanted {
        game: "classic".into(),
        goal: goal.into(),
        idea: "block".into(),
        rounds: 10,
        seed: 1,
    };
    let (starts, mut teacher) = (candidates(&wanted("block")).unwrap(), Teacher::new(game("classic")));
    assert!(!starts.is_empty());
    for start in starts {
        let turns = teacher.turns(Goal::Hold(1), start.position(), &[]);
        let exercise = Exercise { goal: "block".into(), is_guided: false, start, turns };
        assert_eq!(prove(&mut teacher, &exercise, Goal::Hold(1), &exercise.turns[0]), 1);
    }
    let why = candidates(&wanted("take-board")).unwrap_err().to_string();
    assert_eq!(why, "There is no goal in Classic called `take-board`");
}
