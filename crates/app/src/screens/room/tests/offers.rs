use noughts_game::referee::Terms;
use noughts_game::testing::game;

use super::*;

const WON: &str = "moves=1-4-2-5-3";

fn terms(visit: &Visit) -> Terms {
    match visit.game().remark() {
        Remark::Live(LiveRemark::Offered(_, terms) | LiveRemark::Asked(_, terms)) => terms,
        other => panic!("{other:?}"),
    }
}

#[test]
fn an_offer_is_shown_to_both_and_its_going_to_whoever_did_not_end_it() {
    let mut visit = Visit::seated("moves=5");
    visit.act(Act::Undo);
    assert_eq!(visit.game().remark(), LiveRemark::Asked(bo(), terms(&visit)).into());
    visit.state("moves=5&offer=take-back&from=x");
    assert_eq!(said(&visit.state("moves=5&declined=1&decliner=2")), [LiveRemark::Declined(bo())]);
    visit.state("moves=5&declined=1&offer=restart&from=o");
    assert_eq!(visit.game().remark(), LiveRemark::Offered(bo(), terms(&visit)).into());
    assert_eq!(sent(&visit.act(Act::Decline)), ["decline at=1-2-0-1"]);
    assert_eq!(said(&visit.state("moves=5&declined=2")), [LiveRemark::OfferWithdrawn(bo())]);
    assert_eq!(sent(&visit.act(Act::Accept(Offer::Restart))), [""; 0]);
    visit.state("moves=5&declined=2&offer=restart&from=x");
    assert_eq!(sent(&visit.act(Act::Withdraw)), ["withdraw at=1-2-0-2"]);
    assert_eq!(said(&visit.state("moves=5&declined=3")), []);
}

#[test]
fn an_offer_that_was_declined_in_its_maker_s_absence_is_told_on_their_return() {
    let mut again = Visit::seated(WON).reload();
    let declined = format!("{WON}&declined=1&decliner=2");
    assert_eq!(said(&again.state(&declined)), [LiveRemark::Declined(bo())]);
    assert_eq!(said(&again.state(&declined)), []);
}

#[test]
fn with_no_network_an_offer_or_an_answer_is_refused_in_plain_sight() {
    let mut visit = Visit::seated(&format!("{WON}&offer=restart&from=o"));
    visit.socket(live::Input::Closed);
    for act in [Act::NextRound, Act::Accept(Offer::Restart), Act::Decline, Act::InviteAgain] {
        assert_eq!(said(&visit.act(act)), [LiveRemark::Reconnecting]);
        assert_eq!(visit.live.client.pending(), None);
    }
}

#[test]
fn o_can_accept_a_take_back_that_o_could_not_ask_for() {
    let mut visit = Visit::to(ROOM, Tab::new(), Some(Player::Two));
    visit.state("moves=5");
    assert!(!visit.game().allows(&Act::Undo));
    visit.state("moves=5&offer=take-back&from=x");
    assert_eq!(sent(&visit.act(Act::Accept(Offer::TakeBack))), ["offer at=1-2-0-0&offer=take-back"]);
}

#[test]
fn a_take_back_says_how_many_moves_will_go() {
    for (moves, count) in [("5", 1), ("5-1", 2), ("5-1-9", 1)] {
        assert_eq!(terms(&Visit::seated(&format!("moves={moves}&offer=take-back&from=x"))).moves_back, count);
    }
}

#[test]
fn next_round_does_not_accept_a_restart() {
    let mut visit = Visit::seated(&format!("{WON}&offer=restart&from=o"));
    assert_eq!(sent(&visit.act(Act::NextRound)), ["offer at=1-6-0-0&offer=next-round"]);
}

#[test]
fn another_game_is_two_taps_away_between_rounds_and_none_while_a_round_is_on() {
    assert!(!Visit::seated("moves=5-1").game().allows(&Act::AnotherGame));
    let mut visit = Visit::seated(WON);
    visit.act(Act::AnotherGame);
    let Some(Overlay::AnotherGame(picked, options)) = visit.game().overlay else { panic!() };
    let commands = visit.act(Act::Offer(picked, options));
    assert_eq!(
        sent(&commands),
        ["offer at=1-6-0-0&offer=another-game&next-game=four-in-a-row&next-time=off"]
    );
    assert_eq!((terms(&visit).game, terms(&visit).maker_starts), (game("four-in-a-row"), false));
}

#[test]
fn an_address_makes_its_offer_once_and_only_between_rounds() {
    let open = || Visit::to(&format!("{ROOM}?offer=ultimate&time=3"), Tab::new(), Some(Player::One));
    let mut visit = open();
    let commands = visit.state(WON);
    assert_eq!(sent(&commands), ["offer at=1-6-0-0&offer=another-game&next-game=ultimate&next-time=3"]);
    assert_eq!((followed(&commands), terms(&visit).options.minutes()), (Some(ROOM), Some(3)));
    assert_eq!(sent(&visit.state(&format!("{WON}&declined=1"))), [""; 0]);

    let mut playing = open();
    assert_eq!((sent(&playing.state("moves=1-4")).len(), sent(&playing.state(WON)).len()), (0, 0));
}

#[test]
fn an_offer_is_seen_from_a_review() {
    let mut visit = Visit::seated(WON);
    visit.act(Act::Review);
    visit.state(&format!("{WON}&offer=another-game&next-game=pyramid&from=o"));
    assert_eq!((&visit.game().overlay, terms(&visit).game), (&Some(Overlay::Review), game("pyramid")));
    visit.state("game=pyramid&round=2&id=0123abce");
    assert_eq!((visit.live.stage(), &visit.game().overlay), (Stage::Board, &None));
}

#[test]
fn a_claim_is_offered_when_its_time_comes_asks_first_and_can_be_put_off() {
    let mut visit = Visit::seated("moves=5-1-9");
    for time in [2_000, 4_000] {
        assert!(visit.state(&format!("moves=5-1-9&claim={}", SKEW + time)).contains(&Command::WakeIn(2_000)));
        assert!(!visit.game().allows(&Act::Claim));
        assert_eq!(said(&visit.wait(2_000)), [LiveRemark::Claimable(bo())]);
        assert_eq!(said(&visit.act(Act::Wait)), [], "a friend who never left is not back");
        assert_eq!(visit.game().remark(), LiveRemark::TurnOf(bo()).into());
    }
    assert_eq!(sent(&visit.act(Act::Claim)), [""; 0]);
    assert_eq!(sent(&visit.act(Act::Claim)), ["claim at=1-4-0-0"]);
}

#[test]
fn no_claim_is_offered_on_one_s_own_turn_and_its_question_goes_with_the_friend_s_move() {
    let mut visit = Visit::seated(&format!("moves=5-1-9&claim={SKEW}&away2={SKEW}"));
    visit.act(Act::Claim);
    assert_eq!(visit.game().overlay, Some(Overlay::ConfirmClaim));
    visit.state(&format!("moves=5-1-9-2&claim={SKEW}&away2={SKEW}"));
    assert_eq!((visit.game().allows(&Act::Claim), &visit.game().overlay), (false, &None));
}

#[test]
fn a_player_is_warned_from_when_the_friend_may_claim_until_they_move() {
    let mut visit = Visit::seated("moves=5-1");
    assert!(visit.state(&format!("moves=5-1&claim={}", SKEW + 2_000)).contains(&Command::WakeIn(2_000)));
    assert!(matches!(visit.game().remark(), Remark::Prompt(..)));
    assert_eq!(said(&visit.wait(2_000)), [LiveRemark::Overdue]);
    assert_eq!(visit.game().remark(), LiveRemark::Overdue.into());
    visit.state("moves=5-1-9");
    assert_eq!(visit.game().remark(), LiveRemark::TurnOf(bo()).into());
}

#[test]
fn a_result_puts_first_what_is_most_wanted_and_keeps_the_rest() {
    use Act::{Accept, AnotherGame, Decline, Exit, NextRound, Restart, Review, Withdraw};
    let expect = |state: &str, main: &[Act], rest: &[Act]| {
        let ways = Visit::seated(state).game().ways_on();
        assert_eq!((&ways.main[..], &ways.rest[..]), (main, rest), "{state}");
    };
    expect(WON, &[NextRound, AnotherGame], &[Restart, Review, Exit]);
    expect("moves=1-4-2-5-9-6", &[NextRound, Review], &[AnotherGame, Restart, Exit]);
    let offer = format!("{WON}&offer=next-round");
    expect(&format!("{offer}&from=x"), &[Withdraw, AnotherGame], &[Restart, Review, Exit]);
    let all = [NextRound, AnotherGame, Restart, Review, Exit];
    expect(&format!("{offer}&from=o"), &[Accept(Offer::NextRound), Decline], &all);
}

#[test]
fn a_claim_never_hides_the_friend_s_offer() {
    let mut visit = Visit::seated(&format!("moves=5-1-9&claim={SKEW}&offer=take-back&from=o"));
    assert_eq!(terms(&visit).offer, Offer::TakeBack);
    visit.state(&format!("moves=5-1-9&claim={SKEW}&declined=1&decliner=1"));
    assert_eq!(visit.game().remark(), LiveRemark::Claimable(bo()).into());
}

#[test]
fn a_round_that_is_called_off_has_no_result() {
    let mut visit = Visit::seated("moves=5");
    visit.act(Act::CallOff);
    assert_eq!(sent(&visit.act(Act::CallOff)), ["call-off at=1-2-0-0"]);
    assert_eq!(said(&visit.state("moves=5&called-off=o")), [LiveRemark::CalledOff(bo())]);
    assert_eq!((visit.live.stage(), visit.tab.finished().len()), (Stage::BetweenRounds, 0));
    assert_eq!((visit.listed(), visit.game().allows(&Act::NextRound)), (vec![Waits::Nobody], true));
}
