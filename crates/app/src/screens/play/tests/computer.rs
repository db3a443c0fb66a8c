use noughts_game::messages::{Advice, Assessment, Forecast, Reason};
use noughts_game::rules::{Cells, Mark, Outcome};

use super::*;

const REPEATING: &str = "advanced?vs=perfect&clock=off&moves=123486791234867912348679";

#[test]
fn a_quick_reply_waits_for_its_natural_pause_and_a_slow_one_does_not() {
    let mut tab = Tab::new();
    let mut play = tab.open("classic?vs=easy");
    assert!(matches!(asked(&tab.press(&mut play, &[5])), Some(Question::Move(Level::Easy, _))));
    tab.now = 100;
    assert!(tab.answer(&mut play, Answer::Move(Move(1))).contains(&Command::WakeIn(350)));
    tab.wait(&mut play, 349);
    assert_eq!(moves(&play), "5");
    tab.wait(&mut play, 1);
    assert_eq!(moves(&play), "5-1");

    tab.press(&mut play, &[9]);
    tab.wait(&mut play, 2_000);
    let commands = tab.answer(&mut play, Answer::Move(Move(3)));
    assert_eq!((moves(&play).as_str(), commands.contains(&Command::StopThinking)), ("5-1-9-3", false));
}

#[test]
fn presses_on_the_computers_turn_and_replies_to_an_undone_move_are_dropped() {
    let mut tab = Tab::new();
    let mut play = tab.begin("classic?vs=easy&moves=5");
    tab.press(&mut play, &[1]);
    assert!(tab.act(&mut play, Act::Undo).contains(&Command::StopThinking));
    tab.press(&mut play, &[1]);
    tab.answer(&mut play, Answer::Move(Move(9)));
    tab.act(&mut play, Act::Undo);
    tab.wait(&mut play, 5_000);
    assert_eq!(moves(&play), "");
}

#[test]
fn undo_and_redo_stop_on_the_persons_turn() {
    let tab = Tab::new();
    let mut play = tab.begin("classic?vs=easy&you=o&moves=5-1-9");
    tab.act(&mut play, Act::Undo);
    assert_eq!((moves(&play).as_str(), play.allows(&Act::Undo)), ("5", false));
    tab.act(&mut play, Act::Redo);
    assert_eq!(moves(&play), "5-1-9");
    tab.act(&mut play, Act::Undo);
    tab.press(&mut play, &[2]);
    assert_eq!(play.round.undone, []);
}

#[test]
fn a_silent_worker_is_reported_and_a_late_answer_still_counts() {
    let mut tab = Tab::new();
    let mut play = tab.begin("classic?vs=easy&moves=5");
    tab.wait(&mut play, 19_999);
    assert!(!play.thinking.has_failed());
    tab.wait(&mut play, 1);
    assert!(play.thinking.has_failed());
    let retried = tab.act(&mut play, Act::RetryThinking);
    assert!(retried.contains(&Command::StopThinking) && asked(&retried).is_some());
    tab.wait(&mut play, 30_000);
    tab.answer(&mut play, Answer::Move(Move(1)));
    assert_eq!((moves(&play).as_str(), play.thinking.has_failed()), ("5-1", false));
}

#[test]
fn the_computer_is_asked_about_a_draw_and_may_decline() {
    for (is_accepted, outcome, results) in [(false, None, [0; 4]), (true, Some(Outcome::Draw), [0, 0, 1, 0])]
    {
        let tab = Tab::new();
        let mut play = tab.begin(REPEATING);
        assert!(matches!(
            asked(&tab.act(&mut play, Act::OfferDraw)),
            Some(Question::Draw(Level::Perfect, Mark::O, _))
        ));
        tab.answer(&mut play, Answer::Draw(is_accepted));
        assert_eq!((play.round.referee.outcome(), tab.results(REPEATING)), (outcome, results));
        assert_eq!(said(&play) == "Perfect declines the draw and plays on.", !is_accepted);
    }
}

#[test]
fn a_game_at_the_limit_is_a_draw_with_nobody_thinking() {
    let tab = Tab::new();
    let play = tab.begin(&format!("advanced?vs=easy&you=o&moves={}", "12348679".repeat(1250)));
    assert_eq!(
        (said(&play).as_str(), play.question(), play.allows(&Act::OfferDraw)),
        ("It’s a draw", None, false)
    );
    assert_eq!(words::result_detail(&play.round), "The game reached its limit of 10,000 moves.");
}

#[test]
fn a_hint_takes_the_place_of_a_refusal() {
    let tab = Tab::new();
    let mut play = tab.begin("classic?moves=1-5-2");
    tab.press(&mut play, &[5]);
    assert_eq!(said(&play), "Square 5 is taken");
    tab.act(&mut play, Act::Hint);
    tab.answer(
        &mut play,
        Answer::Hint(Advice {
            chosen: Move(3),
            reason: Reason::Blocks,
            number: 0,
            cells: Cells::NONE,
            outlook: Assessment::Proved(Forecast::Draw),
            is_shared: false,
        }),
    );
    tab.act(&mut play, Act::Hint);
    assert_eq!(
        (said(&play).as_str(), play.round.is_helped),
        ("The top right corner blocks this line of X’s.", true)
    );
}

#[test]
fn the_face_follows_the_game() {
    for (moves, mood) in [
        ("5", Mood::Thinking),
        ("5-1", Mood::Calm),
        ("5-1-2", Mood::Worried),
        ("14253", Mood::Sad),
        ("142596", Mood::Glad),
    ] {
        assert_eq!(Tab::new().begin(&format!("classic?vs=easy&moves={moves}")).mood(), mood, "{moves}");
    }
}
