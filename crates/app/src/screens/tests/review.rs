use noughts_game::messages::{
    Advice, Assessment, Fault, Flag, Forecast, Grade, Graded, Idea, Judgement, Praise, Reason, Stake, Verdict,
};
use noughts_game::rules::{Cell, Cells, Mark, Move};

use super::*;
use crate::screens::hints::Hint;
use crate::screens::quiz::{self, Quiz};
use crate::screens::review::{Act, Review};

const DRAWN: Assessment = Assessment::Proved(Forecast::Draw);
/// O's fourth move lets X fork.
const FORKED: &str = "classic?moves=1-5-9-3-7-4-8";

fn advice(chosen: u8, reason: Reason, outlook: Assessment) -> Advice {
    Advice { chosen: Move(chosen), reason, number: 8, cells: Cells::NONE, outlook, is_shared: false }
}

pub(super) fn fault_at(ply: usize, flag: Option<Flag>) -> Judgement {
    let (stake, verdict) =
        if flag.is_none() { (Stake::Draw, Verdict::Mistake) } else { (Stake::Time(1), Verdict::Good) };
    let (better, reply) = (advice(2, Reason::Forces, DRAWN), Some(advice(7, Reason::TwoThreats, DRAWN)));
    let fault = Some(Fault { flag, stake, better, reply, is_punished: true, idea: Some(Idea::StopFork) });
    Judgement { ply, standing: [DRAWN; 2], verdict: Some(verdict), fault, deed: None, praise: None }
}

fn sound_at(ply: usize, reason: Reason, praise: Option<Praise>) -> Judgement {
    let deed = Some(advice(7, reason, DRAWN));
    Judgement { ply, standing: [DRAWN; 2], verdict: Some(Verdict::Best), fault: None, deed, praise }
}

fn reply<S: Screen>(tab: &Tab, screen: &mut S, answers: impl IntoIterator<Item = Answer>) {
    for answer in answers.into_iter().chain([Answer::Done]) {
        tab.signal(screen, Signal::Heard(answer));
    }
}

/// The worker's whole review.
pub(super) fn judge<S: Screen>(tab: &Tab, screen: &mut S, judgements: &[Judgement]) {
    reply(tab, screen, judgements.iter().map(|&judgement| Answer::Judgement(Box::new(judgement))));
}

/// The worker's grade for a move that draws where there is a win, or if it is wrong, lets X fork at 3.
pub(super) fn grade<S: Screen>(tab: &Tab, screen: &mut S, chosen: u8, grade: Grade) {
    let won = Assessment::Proved(Forecast::Win(Some(2)));
    let punishment = (grade == Grade::Wrong).then(|| advice(3, Reason::TwoThreats, won));
    let advice = advice(chosen, Reason::Forces, if grade == Grade::Wrong { won.reversed() } else { DRAWN });
    reply(tab, screen, [Answer::Grade(Graded { grade, advice, possible: won, reply: punishment })]);
}

fn judged(tab: &Tab, address: &str, judgements: &[Judgement]) -> Review {
    let mut review = tab.make(|world| Review::new(played(address), None, world));
    judge(tab, &mut review, judgements);
    review
}

fn press(chosen: u8) -> Act {
    Act::Quiz(quiz::Act::Press(Move(chosen)))
}

fn said(review: &Review) -> String {
    words::remark(&Remark::Review(review.commentary()))
}

#[test]
fn a_review_opens_on_the_last_mistake_unless_the_player_has_moved_on() {
    let tab = Tab::new();
    let mut review = judged(&tab, FORKED, &[fault_at(4, None), fault_at(2, None)]);
    assert_eq!(
        said(&review),
        "O could have held the draw. O played the top right corner here. After that, for X, the bottom left corner \
        makes two threats at once, and O can stop only one. Can you find a better move?"
    );
    assert_eq!((review.shown, review.current(), review.next_moment()), (3, 4, Some(2)));
    tab.act(&mut review, Act::Quiz(quiz::Act::Reveal));
    assert_eq!(
        said(&review),
        "Here it is. That draws. The top edge makes a threat, so X must answer with the bottom edge."
    );
    tab.act(&mut review, Act::GoTo(4));
    assert!(
        said(&review).starts_with("Move 4 let X force a win.")
            && said(&review).ends_with("For O, the top edge would have drawn.")
    );

    let mut review = tab.make(|world| Review::new(played(FORKED), None, world));
    tab.act(&mut review, Act::GoTo(1));
    judge(&tab, &mut review, &[fault_at(4, None)]);
    assert_eq!(review.shown, 1);
}

#[test]
fn the_address_keeps_the_place_unless_it_is_a_rooms() {
    let tab = Tab::new();
    let mut review = tab.make(|world| Review::new(played(FORKED), None, world).opening_at(None));
    judge(&tab, &mut review, &[fault_at(4, None), fault_at(2, None)]);
    for (act, query) in [(Act::Moment(2), "at=2&"), (Act::GoTo(5), "at=5&"), (Act::GoTo(0), "at=0&")] {
        let address = format!("#/classic/review?{query}vs=friend&moves=1-5-9-3-7-4-8");
        assert!(tab.act(&mut review, act).contains(&Command::Go(Navigation::Follow(address))));
    }
    let mut in_room = judged(&tab, FORKED, &[fault_at(4, None)]);
    assert!(!tab.act(&mut in_room, Act::GoTo(5)).iter().any(|command| matches!(command, Command::Go(_))));
}

#[test]
fn an_address_opens_a_key_moment_as_a_question_and_any_other_move_among_all_moves() {
    for (ply, is_asked) in [(4, true), (3, false), (0, false)] {
        let tab = Tab::new();
        let mut review = tab.make(|world| Review::new(played(FORKED), None, world).opening_at(Some(ply)));
        judge(&tab, &mut review, &[fault_at(4, None)]);
        assert_eq!((review.current(), review.quiz.is_some(), review.is_stepping), (ply, is_asked, !is_asked));
    }
}

#[test]
fn there_are_three_faults_at_most_with_the_turning_point_and_then_the_players_own_first() {
    let faults = [
        fault_at(7, None),
        fault_at(6, Some(Flag::GaveWin)),
        fault_at(5, Some(Flag::MissedWin)),
        fault_at(4, None),
    ];
    let review = judged(&Tab::new(), "classic?vs=easy&you=o&moves=1-5-9-3-7-4-8", &faults);
    assert_eq!((&review.moments.faults[..], &review.own_mistakes()[..]), (&[4, 6, 5][..], &[4, 6][..]));
    assert!(said(&review).starts_with("You could have held the draw. You played the top right corner here."));
}

#[test]
fn a_win_opens_on_the_best_move_and_is_summed_up() {
    let judgements = [
        sound_at(7, Reason::WinsNow, None),
        sound_at(5, Reason::TwoThreats, Some(Praise::Fork)),
        fault_at(3, None),
    ];
    let review = judged(&Tab::new(), "classic?vs=easy&moves=1-5-9-3-7-4-8", &judgements);
    assert_eq!((review.current(), review.moments.turning_point, review.next_moment()), (5, None, Some(3)));
    assert!(said(&review).starts_with("Move 5: a fork! The bottom left corner makes two threats"));
    assert_eq!(
        words::summary(review.moments.summary, review.record().game()),
        "Done well: The fork. To learn: Stop a fork."
    );
}

#[test]
fn a_wrong_answer_is_punished_on_the_board_and_taken_back() {
    let mut tab = Tab::new();
    let mut review = judged(&tab, FORKED, &[fault_at(4, None)]);
    let board = |review: &Review| review.quiz.as_ref().unwrap().scene().0.moves_text();
    assert_eq!(asked(&tab.act(&mut review, press(5))), None);
    assert!(review.quiz.as_ref().unwrap().refusal.is_some());
    let question = Question::Grade(record("classic?moves=1-5-9-7"), Some(Move(3)));
    assert_eq!(asked(&tab.act(&mut review, press(7))), Some(&question));
    grade(&tab, &mut review, 7, Grade::Wrong);
    assert_eq!(board(&review), "1-5-9-7");
    tab.wait(&mut review, 800);
    assert_eq!(board(&review), "1-5-9-7-3");
    tab.wait(&mut review, 2_000);
    assert_eq!((&*board(&review), review.commentary().marks().barred), ("1-5-9", Some(Cell(7))));
    assert_eq!(
        said(&review),
        "Not the bottom left corner. After that, for X, the top right corner makes two threats at once, and O can \
        stop only one. With best play X wins in 2 moves. Try another move."
    );
    assert!(review.fault(4).is_some(), "the game's own judgement stands");
}

#[test]
fn after_a_better_answer_the_player_may_go_on_to_the_best() {
    let tab = Tab::new();
    let mut review = judged(&tab, FORKED, &[fault_at(4, None)]);
    tab.act(&mut review, press(2));
    grade(&tab, &mut review, 2, Grade::Better);
    assert!(
        said(&review)
            .starts_with("That draws. There is a win. As for your move, the top edge makes a threat")
    );
    // It need not wait for the last answer to be taken back.
    assert!(asked(&tab.act(&mut review, press(4))).is_some());
    grade(&tab, &mut review, 4, Grade::Best);
    assert!(said(&review).starts_with("Yes!") && review.quiz.as_ref().is_some_and(Quiz::is_solved));
    assert_eq!(asked(&tab.act(&mut review, press(6))), None);
}

#[test]
fn an_answer_that_only_lasts_longer_is_not_urged() {
    let lost = Assessment::Proved(Forecast::Loss(Some(2)));
    let mut quiz = Quiz::new(record("classic?moves=1-2-5"), Some(Move(3)));
    quiz.act(quiz::Act::Press(Move(9)), &mut Vec::new());
    let advice = advice(9, Reason::TooManyThreats, lost);
    let graded = Graded { grade: Grade::Better, advice, possible: lost, reply: None };
    quiz.hear(&Answer::Grade(graded), 0, &mut Vec::new());
    assert_eq!(crate::words::explanation(&quiz.commentary()), "");
}

#[test]
fn where_points_decide_a_smaller_loss_is_closer_even_if_its_margin_is_not_known() {
    let (_tab, lost) = (Tab::new(), Assessment::Proved(Forecast::Loss(None)));
    let mut quiz = Quiz::new(record("five-by-five?moves=13"), Some(Move(1)));
    quiz.act(quiz::Act::Press(Move(7)), &mut Vec::new());
    let graded =
        Graded { grade: Grade::Best, advice: advice(7, Reason::Spoils, lost), possible: lost, reply: None };
    quiz.hear(&Answer::Grade(graded), 0, &mut Vec::new());
    assert_eq!(words::headline(&quiz.commentary()), "Yes! That keeps the score closer.");
}

#[test]
fn a_move_that_allowed_nothing_plain_gets_a_nudge_towards_the_better_one() {
    let fault = Fault { is_punished: false, ..fault_at(4, None).fault.unwrap() };
    let quiz = Quiz::at_fault(&record(FORKED), 4, fault, true);
    assert_eq!(
        crate::words::explanation(&quiz.commentary()),
        "You played the top right corner here. Can you make a threat that X has to answer?"
    );
}

#[test]
fn a_quiz_with_no_review_behind_it_asks_the_worker_for_the_answer() {
    let mut quiz = Quiz::new(record("classic?moves=1-5-9"), Some(Move(3)));
    quiz.act(quiz::Act::Reveal, &mut Vec::new());
    assert_eq!(quiz.question(), Some(Question::Hint(record("classic?moves=1-5-9"))));
    quiz.hear(&Answer::Hint(advice(2, Reason::Forces, DRAWN)), 0, &mut Vec::new());
    assert_eq!((quiz.scene().1.suggested, quiz.is_open(), quiz.is_solved()), (Some(Cell(2)), false, false));
}

#[test]
fn a_side_is_lost_from_the_start_only_if_the_winner_never_let_go() {
    for (drawn_at, loser) in [(None, Some(Mark::O)), (Some(4), None), (Some(1), None)] {
        let standing =
            |ply| if Some(ply) == drawn_at { DRAWN } else { Assessment::Proved(Forecast::Win(None)) };
        let judgement =
            |ply| Judgement { standing: [standing(ply); 2], ..sound_at(ply, Reason::Builds, None) };
        let review =
            judged(&Tab::new(), "four-in-a-row?moves=4141414", &Vec::from_iter((1..=7).map(judgement)));
        assert_eq!(
            (review.moments.summary.lost_from_the_start, review.moments.summary.done_well),
            (loser, None)
        );
    }
}

#[test]
fn a_move_that_could_not_stop_a_win_is_followed_by_that_win() {
    let (tab, mut win) = (Tab::new(), sound_at(7, Reason::WinsNow, None));
    win.deed.as_mut().unwrap().chosen = Move(8);
    let mut review = judged(&tab, FORKED, &[win, sound_at(6, Reason::Builds, None)]);
    tab.act(&mut review, Act::GoTo(6));
    let start = "Move 6: O plays the left edge. For X, the bottom edge completes the marked line, and wins.";
    assert!(said(&review).starts_with(start), "{}", said(&review));
}

#[test]
fn trying_again_keeps_the_persons_side_and_is_their_turn() {
    for (address, mistake, retry) in [
        ("pyramid?vs=hard&you=o&moves=7-6-1-3-9-4-8", None, "#/pyramid/retry?vs=hard&you=o&moves=7-6-1-3-9"),
        ("classic?vs=easy&moves=1-5-9-3-7-4-8", Some(4), "#/classic/retry?vs=easy&moves=1-5-9-3"),
        ("classic?vs=easy&you=o&moves=1-5-9-3-7-4-8", Some(4), "#/classic/retry?vs=easy&you=o&moves=1-5-9"),
        ("classic?moves=1-5-9-3-7-4-8", None, "#/classic/retry?vs=perfect&you=o&moves=1-5-9-3-7"),
    ] {
        let tab = Tab::new();
        let mut review = tab.make(|world| Review::new(played(address), None, world));
        mistake.into_iter().for_each(|ply| {
            judge(&tab, &mut review, &[fault_at(ply, None)]);
            tab.act(&mut review, Act::Moment(ply));
        });
        assert!(
            tab.act(&mut review, Act::TryAgain).contains(&Command::Go(Navigation::Push(retry.into()))),
            "{address}"
        );
    }
}

#[test]
fn a_block_that_sends_the_opponent_to_another_win_is_not_called_a_threat_left_open() {
    let moves = "14-46-66-61-12-22-25-51-16-62-23-32-29-92-24-44-49-98-82-27-74-43-34-45-53-33-36-67-73-31-15-54-75-59-\
        94-85-56-68-84-72-26-69-95";
    let mut judgement = fault_at(43, Some(Flag::MissedBlock));
    let fault = judgement.fault.as_mut().unwrap();
    (fault.better.chosen, fault.reply) = (Move(97), Some(advice(55, Reason::CompletesLine, DRAWN)));
    let tab = Tab::new();
    let mut review = judged(&tab, &format!("ultimate?moves={moves}"), &[judgement]);
    tab.act(&mut review, Act::GoTo(43));
    assert!(
        said(&review).starts_with(
            "Move 43 let O win at once. That sends O to board 5. For O, square 5 of board 5 takes"
        )
    );
}

#[test]
fn the_key_to_every_moves_result_promises_only_the_numbers_that_are_shown() {
    let mut play = Tab::new().open("four-in-a-row?moves=4453");
    let mut key_after = |moves| {
        play.turn.coaching.values.push((Move(1), Assessment::Proved(Forecast::Loss(moves))));
        words::game_remark(&play, &Remark::ValuesKey { are_leads: false })
    };
    assert!(key_after(None).ends_with("too far off to count the moves"));
    assert!(key_after(Some(3)).ends_with("in that many moves. No number: too far off to count"));
}

#[test]
fn that_hints_are_estimates_is_said_once_and_a_gain_comes_before_its_cost() {
    let tab = Tab::new();
    let hint = || {
        let mut play = tab.begin("ultimate?vs=easy&moves=59-95-58-85-57-71-11-17");
        tab.act(&mut play, crate::screens::play::Act::Hint);
        reply(&tab, &mut play, [Answer::Hint(advice(75, Reason::ThreatensBoard, Assessment::Estimated(9)))]);
        tab.act(&mut play, crate::screens::play::Act::Hint);
        words::remark(&play.remark())
    };
    let plain = "Square 5 of board 7 makes two in a row in that board. The price: Easy gets a free move.";
    assert_eq!(hint(), format!("{plain} This game is not solved, so a hint is only an estimate."));
    assert_eq!(hint(), plain);
}

#[test]
fn a_better_move_is_explained_on_the_board_before_the_move_played() {
    let tab = Tab::new();
    let mut unpunished = fault_at(4, None);
    unpunished.fault.as_mut().unwrap().is_punished = false;
    for (judgement, drawn, barred, foreseen) in
        [(unpunished, 3, Some(Cell(3)), None), (fault_at(4, None), 4, None, Some(Cell(7)))]
    {
        let mut review = judged(&tab, FORKED, &[judgement]);
        tab.act(&mut review, Act::GoTo(4));
        let marks = review.commentary().marks();
        assert_eq!((review.current(), review.drawn()), (4, drawn));
        assert_eq!((marks.suggested, marks.barred, marks.foreseen), (Some(Cell(2)), barred, foreseen));
    }
}

#[test]
fn the_opponents_reply_is_not_starred_when_it_takes_the_better_moves_square() {
    let (tab, mut judgement) = (Tab::new(), fault_at(4, None));
    judgement.fault.as_mut().unwrap().better.chosen = Move(7);
    let mut review = judged(&tab, FORKED, &[judgement]);
    tab.act(&mut review, Act::GoTo(4));
    let marks = review.commentary().marks();
    assert_eq!((marks.suggested, marks.foreseen), (None, Some(Cell(7))));
    assert!(said(&review).ends_with("For O, the bottom left corner would have drawn."));
}

#[test]
fn a_nudge_says_so_where_its_count_is_not_enough() {
    let _tab = Tab::new();
    let nudge = |address, reason| {
        let chosen = if reason == Reason::Scores { 11 } else { 25 };
        let (position, advice) = (*record(address).position(), advice(chosen, reason, DRAWN));
        let hint = Hint { position, advice, is_nudge: true, against: None, warns_of_estimates: false };
        words::remark(&Remark::Hint(hint))
    };
    let tie = "There is a tie, so look ahead to choose.";
    for (address, reason, ending) in [
        ("five-by-five?moves=1-12-5-13", Reason::Denies, tie),
        (
            "five-by-five?moves=12-1-13-2",
            Reason::Denies,
            "later points count too. O is about to score. Which square would give them most?",
        ),
        ("five-by-five?moves=12-1-13-2", Reason::Scores, tie),
        ("advanced?moves=7-5-4-1-9", Reason::DoublesUp, "Count only marks that will stay long enough."),
        ("misere?moves=2-1-6-4-7-9-5", Reason::Corners, "only squares that make a line?"),
        ("classic?moves=1-5", Reason::DoublesUp, "and spoil one of O’s?"),
    ] {
        assert!(nudge(address, reason).ends_with(ending), "{}", nudge(address, reason));
    }
}
