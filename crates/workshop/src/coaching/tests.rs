//! The engine, the review and its words together, on rounds that have been reviewed badly.

use noughts_app::screens::Remark;
use noughts_app::screens::hints::Hint;
use noughts_app::screens::quiz::{Act, Quiz};
use noughts_app::words;
use noughts_game::address::Address;
use noughts_game::messages::{Flag, Grade, Idea, Reason, Stake};
use noughts_game::rules::{Cells, Move};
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
    let summary = words::summary(review.moments.summary, review.record().game());
    assert!(summary.starts_with("O was lost from the start") && !summary.contains("Neither"), "{summary}");
}

#[test]
fn the_summary_does_not_praise_the_very_thing_that_lost_the_game() {
    let review = review_of("misere?vs=perfect&moves=1-2-3-8-4-6-5-9-7");
    assert_eq!(review.moments.summary.done_well, None);
}

#[test]
fn a_move_from_a_win_to_a_loss_is_called_that() {
    let mut review = review_of("classic?vs=medium&moves=1-2-3-4-7-5-6-8");
    for (ply, headline) in [(3, "Move 3 let the win slip."), (5, "Move 5 turned a win into a loss.")] {
        (review.quiz, review.shown) = (None, ply);
        assert_eq!(words::headline(&review.commentary()), headline);
    }
}

#[test]
fn a_nudge_does_not_ask_for_lines_when_there_are_none() {
    for (moves, nudge) in [
        ("5-1-2-8-4-6-9", "Look along each line. Can either side still finish one?"),
        ("5-1-2-8-7-3-6-4", "One square is left. Does it complete a line?"),
    ] {
        assert_eq!(hint_at(&format!("classic?moves={moves}"), true).1, nudge);
    }
}

/// The reason and the words of a hint.
fn hint_at(address: &str, is_nudge: bool) -> (Reason, String) {
    speak_english();
    let start = record(address);
    let advice = crate::streams::proof::hint(&mut Engine::new(1), &start);
    let hint =
        Hint { position: *start.position(), advice, is_nudge, against: None, warns_of_estimates: false };
    (advice.reason, words::remark(&Remark::Hint(hint)))
}

#[test]
fn a_hint_prefers_a_reason_that_is_true_of_no_worse_move() {
    // An edge wins, though the corners and the centre are on more lines.
    assert_eq!(hint_at("advanced?vs=friend", false).0, Reason::FirstToGo);
    // A corner makes a threat too, and loses.
    let (reason, said) = hint_at("classic?moves=1-5-9", false);
    assert!(reason == Reason::Diverts && said.ends_with("which gives them no fork."), "{said}");
}

#[test]
fn a_reason_that_only_narrows_the_choice_says_so() {
    for is_nudge in [true, false] {
        let (_, said) = hint_at("advanced?moves=5-1", is_nudge);
        assert!(said.ends_with("That alone does not pick the move, so look ahead too."), "{said}");
    }
}

#[test]
fn a_threat_left_open_is_punished_there_even_if_the_move_gave_another() {
    // X threatens column 5, and O plays under another winning square of X's, in column 3.
    let review = review_of("four-in-a-row?vs=friend&moves=4-2-2-7-5-2-1-7-5-6-4-1-5-3");
    let fault = review.fault(review.record().len()).unwrap();
    assert_eq!((fault.flag, fault.reply.unwrap().chosen), (Some(Flag::MissedBlock), Move(5)));
}

#[test]
fn in_misere_only_a_winner_is_said_to_leave_a_trap() {
    // X loses the first and draws the second, and O need never take the square that would make its line.
    for address in ["misere?moves=2-6-7-4", "misere?moves=1-3-2-8-6-9"] {
        assert_ne!(hint_at(address, false).0, Reason::LeavesTrap);
    }
}

#[test]
fn a_message_names_squares_in_one_way() {
    let mut review =
        review_of("advanced?vs=easy&you=o&moves=3-4-6-9-8-2-5-7-3-6-9-8-2-4-7-5-6-9-1-2-4-7-3-6-9-8-5-2-1");
    for shown in 1..=review.record().len() {
        review.shown = shown;
        let said = words::remark(&Remark::Review(review.commentary()));
        assert!(!said.to_lowercase().contains("cell"), "{said}");
    }
}

#[test]
fn a_move_that_no_idea_explains_is_shown_the_line_on_which_the_game_ends() {
    let start = record("misere?moves=2-1-4");
    let won = crate::streams::proof::hint(&mut Engine::new(1), &start);
    // In Misère it is the loser's line, so it has none of the winner's marks.
    assert_eq!((won.reason, won.cells & start.position().marks(Mark::O)), (Reason::WinsLater, Cells::NONE));
    let held = review_of("advanced?vs=friend&moves=7-1-8-9-5-2-3-7-1-4-6-5").fault(12).unwrap().better;
    assert_eq!((held.reason, held.number), (Reason::Holds, 5));
    assert!([won, held].iter().all(|advice| start.position().shape().lines.contains(&advice.cells)));
}
