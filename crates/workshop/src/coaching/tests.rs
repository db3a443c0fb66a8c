//! The engine, the review and its words together, on rounds that have been reviewed badly.

use noughts_app::screens::Remark;
use noughts_app::screens::hints::Hint;
use noughts_app::screens::quiz::{Act, Quiz};
use noughts_app::words;
use noughts_game::address::Address;
use noughts_game::messages::{Flag, Grade, Idea, Stake};
use noughts_game::rules::Move;
use noughts_game::testing::record;

use super::*;

fn review_of(address: &str) -> Review {
    speak_english();
    let Ok(Address::Play(played)) = Address::parse(&format!("#/{address}")) else { panic!("{address}") };
    reviewed(&mut Engine::new(1), played)
}

/// The grade and the words for an answer at the turning point.
fn answered(review: &Review, answer: u8) -> (Grade, String) {
    let ply = review.moments.turning_point.unwrap();
    let mut quiz = Quiz::at_fault(review.record(), ply, review.fault(ply).unwrap(), true);
    quiz.act(Act::Press(Move(answer)), &mut Vec::new());
    quiz.hear(&ask(&mut Engine::new(1), &quiz.question().unwrap())[0], 0, &mut Vec::new());
    (quiz.grade().unwrap(), words::headline(&quiz.commentary()))
}

#[test]
fn an_answer_that_draws_where_the_move_played_lost_is_better() {
    for (address, answers) in [
        ("classic?vs=medium&moves=1-2-3-4-7-5-6-8", &[6][..]),
        ("pyramid?vs=medium&moves=9-6-2-7-1-5", &[4]),
        ("four-in-a-row?vs=perfect&moves=1-4-1-4-2-4-1-4", &[3, 5]),
    ] {
        let review = review_of(address);
        for &answer in answers {
            assert_eq!(
                answered(&review, answer),
                (Grade::Better, "That draws. There is a win.".into()),
                "{address}"
            );
        }
    }
}

#[test]
fn a_review_opens_where_the_round_could_be_saved() {
    let review = review_of("classic?vs=easy&you=o&moves=5-2-4-1-6");
    assert_eq!(review.moments.in_order()[0], 2);
    assert_eq!(answered(&review, 1), (Grade::Best, "Yes! That draws.".into()));
    assert_eq!(answered(&review, 4).0, Grade::Wrong);
    let long = "advanced?vs=easy&you=o&moves=3-4-6-9-8-2-5-7-3-6-9-8-2-4-7-5-6-9-1-2-4-7-3-6-9-8-5-2-1";
    assert_eq!(review_of(long).moments.in_order()[0], 26);
}

#[test]
fn a_losing_line_made_with_safe_squares_free_is_flagged() {
    let mut review = review_of("misere?vs=perfect&moves=1-8-2-4-3");
    let fault = review.fault(5).unwrap();
    assert_eq!(
        (fault.flag, fault.idea, &review.moments.faults[..2]),
        (Some(Flag::OwnLine), Some(Idea::OwnLine), &[1, 5][..])
    );
    review.shown = 5;
    let said = words::remark(&Remark::Review(review.commentary()));
    assert!(
        said.starts_with("Move 5 lost the game. That completes the marked line, and a line loses."),
        "{said}"
    );
}

#[test]
fn a_side_that_is_lost_from_the_start_is_told_so_and_shown_the_points_that_it_gave_away() {
    let moves = "13-1-12-25-14-5-18-21-8-2-15-24-23-4-3-22-11-6-19-20-9-10-17-16";
    let review = review_of(&format!("five-by-five?vs=perfect&you=o&moves={moves}"));
    let ply = review.moments.turning_point.unwrap();
    assert!(matches!(review.fault(ply).unwrap().stake, Stake::Points(2..)) && ply < 20);
    let summary = words::summary(review.moments.summary);
    assert!(summary.starts_with("O was lost from the start") && !summary.contains("Neither"), "{summary}");
}

#[test]
fn a_nudge_does_not_ask_for_lines_when_there_are_none() {
    speak_english();
    let drawn = record("classic?moves=5-1-2-8-7-3-6-4");
    let [Answer::Hint(advice)] = ask(&mut Engine::new(1), &Question::Hint(drawn.clone()))[..] else {
        panic!()
    };
    let hint = Hint {
        position: *drawn.position(),
        advice,
        is_nudge: true,
        against: None,
        warns_of_estimates: false,
    };
    assert_eq!(words::remark(&Remark::Hint(hint)), "Look along each line. Can either side still finish one?");
}
