use noughts_game::messages::{Assessment, Fault, Flag, Forecast, Harm, Judgement, Verdict};
use noughts_game::rules::{Cells, Mark, Move};

use super::*;
use crate::screens::review::{Act, Review};

pub(super) fn fault_at(ply: usize, flag: Option<Flag>) -> Judgement {
    let harm = flag.is_none().then_some(Harm::AllowedTwoThreats);
    let fault = Fault { flag, harm, cells: Cells::NONE, better: Move(2), reply: None };
    let verdict = Some(if flag.is_none() { Verdict::Mistake } else { Verdict::Good });
    Judgement { ply, standing: [Assessment::Proved(Forecast::Draw); 2], verdict, fault: Some(fault) }
}

/// The worker's whole reply.
pub(super) fn judge<S: Screen>(tab: &Tab, screen: &mut S, judgements: &[Judgement]) {
    for answer in judgements.iter().copied().map(Answer::Judgement).chain([Answer::Done]) {
        tab.signal(screen, Signal::Heard(answer));
    }
}

fn said(review: &Review) -> String {
    words::remark(&Remark::Review(review.commentary()))
}

#[test]
fn a_review_opens_on_the_last_mistake_unless_the_player_has_moved_on() {
    let tab = Tab::new();
    let mut review = tab.make(|world| Review::new(played("classic?moves=1-5-9-3-7-4-8"), None, world));
    judge(&tab, &mut review, &[fault_at(4, None), fault_at(2, None)]);
    assert_eq!(said(&review), "O played the top right corner here. Can you find a better move?");
    assert_eq!(review.shown, 3);
    tab.act(&mut review, Act::Reveal);
    assert_eq!(said(&review), "Move 4 let X make two threats. The top edge would have drawn.");
    let mut review = tab.make(|world| Review::new(played("classic?moves=1-5-9-3-7-4-8"), None, world));
    tab.act(&mut review, Act::GoTo(1));
    judge(&tab, &mut review, &[fault_at(4, None)]);
    assert_eq!(review.shown, 1);
}

#[test]
fn there_are_three_key_moments_at_most_with_the_players_own_and_plainest_first() {
    let tab = Tab::new();
    let mut review =
        tab.make(|world| Review::new(played("classic?vs=easy&you=o&moves=1-5-9-3-7-4-8"), None, world));
    let faults = [
        fault_at(7, None),
        fault_at(5, Some(Flag::MissedWin)),
        fault_at(4, None),
        fault_at(2, Some(Flag::GaveWin)),
    ];
    judge(&tab, &mut review, &faults);
    assert_eq!(review.moments, [2, 4, 5]);
    assert_eq!(said(&review), "You played the centre here. Can you find a better move?");
}

#[test]
fn a_guess_is_judged_by_the_worker() {
    let tab = Tab::new();
    let mut review = tab.make(|world| Review::new(played("classic?moves=1-5-9-3-7-4-8"), None, world));
    judge(&tab, &mut review, &[fault_at(4, None)]);
    assert_eq!(asked(&tab.act(&mut review, Act::Guess(Move(5)))), None);
    assert!(review.refusal.is_some());
    assert_eq!(
        asked(&tab.act(&mut review, Act::Guess(Move(7)))),
        Some(&Question::Judge(record("classic?moves=1-5-9-7")))
    );
    judge(&tab, &mut review, &[fault_at(4, None)]);
    assert_eq!(said(&review), "Not the bottom left corner. Try another move.");
    tab.act(&mut review, Act::Guess(Move(8)));
    judge(&tab, &mut review, &[Judgement { fault: None, ..fault_at(4, None) }]);
    assert_eq!(said(&review), "Yes! That is better: the bottom edge.");
    assert!(review.fault(4).is_some(), "the game's own judgement stands");
}

#[test]
fn a_game_is_lost_from_the_start_only_if_the_winner_never_let_go() {
    for (drawn_after, loser) in [(None, Some(Mark::O)), (Some(3), None), (Some(0), None)] {
        let tab = Tab::new();
        let mut review = tab.make(|world| Review::new(played("four-in-a-row?moves=4141414"), None, world));
        let standing = |length| {
            Assessment::Proved(if Some(length) == drawn_after { Forecast::Draw } else { Forecast::Win(None) })
        };
        let judgement = |ply| Judgement {
            standing: [standing(ply - 1), standing(ply)],
            fault: None,
            ..fault_at(ply, None)
        };
        judge(&tab, &mut review, &(1..=7).map(judgement).collect::<Vec<_>>());
        assert_eq!(review.lost_from_the_start(), loser);
    }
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
        mistake.into_iter().for_each(|ply| judge(&tab, &mut review, &[fault_at(ply, None)]));
        assert!(
            tab.act(&mut review, Act::TryAgain).contains(&Command::Go(Navigation::Push(retry.into()))),
            "{address}"
        );
    }
}

/// What the review says of the last move, which had this flag and this reply, where nothing is proved.
fn said_of_last_move(moves: &str, flag: Flag, [better, reply]: [u8; 2]) -> String {
    let tab = Tab::new();
    let mut review = tab.make(|world| Review::new(played(&format!("ultimate?moves={moves}")), None, world));
    let (better, reply, ply) = (Move(better), Some(Move(reply)), review.record().len());
    let fault = Some(Fault { flag: Some(flag), harm: None, cells: Cells::NONE, better, reply });
    judge(
        &tab,
        &mut review,
        &[Judgement { ply, standing: [Assessment::Estimated(0); 2], verdict: None, fault }],
    );
    tab.act(&mut review, Act::Reveal);
    said(&review)
}

#[test]
fn a_block_that_sends_the_opponent_to_another_win_is_not_called_a_threat_left_open() {
    let moves = "14-46-66-61-12-22-25-51-16-62-23-32-29-92-24-44-49-98-82-27-74-43-34-45-53-33-36-67-73-31-15-54-75-59-\
        94-85-56-68-84-72-26-69-95";
    assert_eq!(
        said_of_last_move(moves, Flag::MissedBlock, [97, 55]),
        "Move 43 let O win at once. Square 7 of board 9 looks better."
    );
}
