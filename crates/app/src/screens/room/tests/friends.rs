use noughts_game::address::LiveAddress;
use noughts_game::live::{Invitation, ToServer};
use noughts_game::referee::Concession;

use super::*;

const WON: &str = "moves=1-4-2-5-3";

fn request(commands: &[Command]) -> Request {
    match sent(commands)[..].iter().map(|text| ToServer::parse(text)).collect::<Vec<_>>()[..] {
        [Ok(ToServer::Ask(_, ref request))] => request.clone(),
        ref other => panic!("{other:?}"),
    }
}

#[test]
fn a_finished_room_stays_on_the_menu_and_opens_on_its_score() {
    let mut visit = Visit::seated("moves=1-4-2-5");
    visit.state(WON);
    visit.wait(1_000);
    assert_eq!((visit.live.stage(), &visit.game().overlay), (Stage::Board, &Some(Overlay::Result)));
    let mut again = visit.reload();
    again.state(WON);
    again.wait(1_000);
    assert_eq!((again.live.stage(), &again.game().overlay), (Stage::BetweenRounds, &None));
    assert_eq!((again.listed(), again.game().score().wins), (vec![Waits::Nobody], [1, 0]));
    visit.act(Act::ShowRoom);
    assert_eq!(visit.live.stage(), Stage::BetweenRounds);
}

#[test]
fn whoever_comes_back_to_a_claimed_round_learns_how_it_ended_though_the_next_is_on_offer() {
    let mut again = Visit::seated("moves=5-1").reload();
    again.state("moves=5-1&conceded=left&loser=x&offer=next-round&from=o");
    again.wait(1_000);
    assert_eq!(again.game().overlay, Some(Overlay::Result));
    assert_eq!(again.game().round.played().conceded, Some((Mark::X, Concession::Left)));
}

#[test]
fn a_room_is_listed_once_whatever_round_and_game_it_is_on() {
    let mut visit = Visit::seated("moves=5");
    visit.state("round=2&id=0123abce&game=pyramid&moves=1-2");
    assert_eq!((visit.listed(), visit.tab.under_way().len()), (vec![Waits::You], 0));
}

#[test]
fn rounds_that_this_device_missed_are_asked_for() {
    let mut visit = Visit::seated(WON);
    assert!(!visit.state("round=2&id=0123abce&series=2-1-0-0").contains(&Command::AskForRooms));
    assert!(visit.state("round=3&id=0123abcf&series=1-1-1-0").contains(&Command::AskForRooms));
}

#[test]
fn a_nickname_stays_on_this_device() {
    let mut visit = Visit::seated("moves=5");
    assert_eq!(sent(&visit.act(Act::Nickname("Gran".into()))), [""; 0]);
    assert_eq!(visit.reload().game().remark(), LiveRemark::TurnOf(Who::Named("Gran".into())).into());
}

#[test]
fn inviting_again_shows_a_link_once_the_server_holds_it_and_until_it_is_used() {
    let mut visit = Visit::seated("");
    let Request::Invite(token) = request(&visit.act(Act::InviteAgain)) else { panic!() };
    let address = LiveAddress::Seat(visit.remote().room.code, token);
    assert_eq!(request(&visit.state(&format!("invited2={}", token.check()))), Request::Link(address));
    let invitation =
        Invitation { link: format!("https://example.org/{}", address.text()), size: 1, path: "M".into() };
    visit.hear(&FromServer::Invitation(invitation.clone()).text());
    visit.act(Act::Close);
    assert_eq!(sent(&visit.act(Act::InviteAgain)), [""; 0], "the link may have been sent already");
    assert_eq!(visit.remote().invitation.as_ref(), Some(&invitation));
    assert!(visit.act(Act::Share).contains(&Command::Share(invitation.link, None)));
    let mut again = visit.reload();
    again.state(&format!("invited2={}", token.check()));
    assert_eq!(request(&again.act(Act::InviteAgain)), Request::Link(address), "nor does a reload end it");
    assert_eq!(said(&visit.state("device1=2")), [LiveRemark::NewDevice(bo())]);
    assert_eq!(visit.game().overlay, None);
    assert_eq!(said(&visit.reload().state("device1=2")), [LiveRemark::NewDevice(bo())]);
}

#[test]
fn turning_a_joiner_away_leads_to_a_new_room_for_the_same_game() {
    assert!(!Visit::seated("").game().menu().contains(&Act::TurnAway));
    let mut visit = Visit::seated("new=1&clock=30&series=2-0-0-0");
    visit.act(Act::TurnAway);
    assert_eq!(request(&visit.act(Act::TurnAway)), Request::TurnAway);
    let commands = visit.hear("refused why=expired-room&cause=cancelled");
    assert_eq!((replaced(&commands), visit.listed()), (Some("#/advanced?vs=online&you=o&clock=30"), vec![]));
}

#[test]
fn removing_a_friend_asks_first_and_with_no_network_is_left_for_the_menu_to_send() {
    let mut visit = Visit::seated("moves=5");
    visit.socket(live::Input::Closed);
    visit.act(Act::Remove);
    assert_eq!((&visit.game().overlay, visit.unsent()), (&Some(Overlay::ConfirmRemove), None));
    assert!(visit.act(Act::Remove).contains(&Command::Go(Navigation::Menu)));
    assert_eq!(visit.unsent(), Some(Request::Remove));
}

#[test]
fn whoever_is_removed_is_told_and_waits_for_no_answer() {
    let mut visit = Visit::seated(&format!("{WON}&offer=next-round&from=x"));
    visit.hear("refused why=expired-room&cause=removed");
    assert_eq!((visit.live.stage(), visit.listed()), (Stage::Refused(Refusal::Removed), vec![]));
}
