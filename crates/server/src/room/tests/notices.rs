use noughts_game::live::Phrase;
use noughts_game::live::friends::{PushChange, Subscription};

use super::*;

pub(super) fn subscribe(room: &mut Room, who: u8, endpoint: &str) {
    let subscription = Subscription { endpoint: endpoint.into(), p256dh: "key".into(), auth: "auth".into() };
    room.run(
        &Errand::Visit { key: key(who), unsent: None, push: Some(PushChange::On(subscription)) },
        &limits(),
        0,
    );
}

/// Each has subscribed under their own name, and neither is there.
fn apart(address: &str, moves: &[u8]) -> Room {
    let mut room = room(address, moves);
    subscribe(&mut room, 1, "ann");
    subscribe(&mut room, 2, "bo");
    attend(&mut room, &[], 0);
    stored(&mut room)
}

fn sent(room: &mut Room) -> Vec<String> {
    let notices = room.take_effects().notices;
    *room = stored(room);
    let line = |notice: &Notice, to: &Subscription| {
        format!("{}: {}", to.endpoint, notice.text().split_once('&').unwrap().1)
    };
    notices.iter().flat_map(|notice| notice.to.iter().map(move |to| line(notice, to))).collect()
}

#[test]
fn the_maker_hears_of_a_friend_joining() {
    let mut room = invitation("four-in-a-row");
    subscribe(&mut room, 1, "ann");
    ask(&mut room, 2, Request::Join("Bo + Cy".into()), 0).unwrap();
    assert_eq!(sent(&mut room), ["ann: kind=joined&name=Bo%20%2B%20Cy&game=four-in-a-row"]);
}

#[test]
fn a_turn_brings_one_notification_whatever_else_is_done_in_it() {
    let mut room = apart("classic", &[]);
    play(&mut room, &[5], 0);
    assert_eq!(sent(&mut room), ["bo: kind=moved&name=Ann&game=classic"]);
    for request in [Request::Say(Phrase::Oops), Request::Offer(Offer::TakeBack), Request::Withdraw] {
        ask(&mut room, 1, request, 0).unwrap();
    }
    assert_eq!(sent(&mut room), [""; 0]);
    play(&mut room, &[1, 9], 0);
    assert_eq!(sent(&mut room).len(), 2);
}

#[test]
fn only_a_page_in_sight_holds_a_notification_back() {
    for (is_hidden, count) in [(false, 0), (true, 1)] {
        let mut room = apart("classic", &[]);
        room.attend(HERE + 1, &[Visitor { is_hidden, ..visitor(2) }], 0);
        room.attend(HERE, &[Visitor { is_hidden: true, ..visitor(2) }], 0);
        play(&mut room, &[5], 0);
        assert_eq!(sent(&mut room).len(), count);
    }
}

#[test]
fn a_result_an_offer_and_its_acceptance_are_each_told_to_the_other() {
    let mut room = apart("classic", &[1, 4, 2, 5]);
    play(&mut room, &[3], 0);
    assert_eq!(sent(&mut room), ["bo: kind=lost&name=Ann&game=classic"]);
    for game in ["ultimate", "pyramid"] {
        ask(&mut room, 1, Request::Offer(another(game)), 0).unwrap();
    }
    assert_eq!(sent(&mut room), ["bo: kind=offers&name=Ann&game=ultimate"]);
    ask(&mut room, 2, Request::Offer(Offer::NextRound), 0).unwrap();
    ask(&mut room, 1, Request::Offer(Offer::NextRound), 0).unwrap();
    assert_eq!(
        sent(&mut room),
        ["ann: kind=offers&name=Bo&game=classic", "bo: kind=turn&name=Ann&game=classic"]
    );
}

#[test]
fn both_hear_of_a_loss_on_time() {
    let mut room = apart("ultimate?time=1", &[55, 51]);
    room.wake(61_000);
    assert_eq!(
        sent(&mut room),
        ["ann: kind=lost&name=Bo&game=ultimate", "bo: kind=won&name=Ann&game=ultimate"]
    );
}

#[test]
fn a_seat_keeps_its_latest_subscriptions_until_they_are_dropped() {
    let mut room = room("classic", &[]);
    for device in (0..10).chain([9]) {
        subscribe(&mut room, 2, &device.to_string());
    }
    subscribe(&mut room, 3, "stranger");
    room.run(&Errand::Unsubscribe("5".into()), &limits(), 0);
    attend(&mut room, &[], 0);
    play(&mut room, &[5], 0);
    assert_eq!(sent(&mut room).iter().map(|line| &line[..1]).collect::<String>(), "2346789");
}
