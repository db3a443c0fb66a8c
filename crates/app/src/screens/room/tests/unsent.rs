use super::*;

#[test]
fn a_move_shows_at_once_is_pending_after_a_second_and_is_heard_once() {
    let mut visit = Visit::seated("");
    let pressed = visit.act(Act::Press(Move(5)));
    assert_eq!(
        (visit.shown(), sent(&pressed), sounds(&pressed)),
        ("5".into(), vec!["move at=1-1-0-0&move=5"], 1)
    );
    assert!(pressed.contains(&Command::WakeIn(1_000)));
    assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::TurnOf(bo())));
    visit.wait(1_000);
    assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::Pending));
    assert_eq!(sounds(&visit.state("moves=5")), 0);
    assert_eq!(sounds(&visit.state("moves=5-1")), 1);
    assert_eq!(sent(&visit.act(Act::Press(Move(1)))), [""; 0]);
    assert!(matches!(visit.game().remark(), Remark::Refused(_)));
}

#[test]
fn a_resignation_takes_the_place_of_a_pending_move_and_no_move_takes_its_place() {
    let mut visit = Visit::seated("");
    for act in [Act::Press(Move(5)), Act::Resign, Act::Press(Move(1))] {
        visit.act(act);
    }
    assert_eq!((visit.live.client.pending(), visit.shown().as_str()), (Some(&Request::Resign), ""));
}

#[test]
fn a_move_that_loses_to_the_clock_is_explained_by_the_time_out() {
    let mut visit = Visit::seated(&format!("moves=1-4-2-5&deadline={}", SKEW + 3_000));
    visit.act(Act::Press(Move(9)));
    let commands = visit.state("moves=1-4-2-5-t");
    assert!(commands.contains(&Command::Announce(LiveRemark::Withdrawn.into())));
    assert!(matches!(visit.game().remark(), Remark::Live(LiveRemark::TimeUp(_))));
}

#[test]
fn a_winning_move_is_no_win_and_no_point_until_it_is_confirmed() {
    let mut visit = Visit::seated("moves=1-4-2-5");
    visit.act(Act::Press(Move(3)));
    visit.wait(900);
    assert_eq!((visit.game().winner(), &visit.game().overlay), (None, &None));
    assert_eq!((visit.game().score().wins, visit.tab.finished().len()), ([0, 0], 0));
    visit.state("moves=1-4-2-5-3");
    assert_eq!((visit.game().score().wins, visit.tab.finished().len()), ([1, 0], 1));
}

#[test]
fn a_move_that_the_database_refuses_is_not_said_to_be_late() {
    let mut visit = Visit::seated("moves=1-4-2-5");
    visit.act(Act::Press(Move(3)));
    assert_eq!(said(&visit.hear("refused why=not-saved")), [LiveRemark::Refused(Refusal::NotSaved)]);
    assert_eq!((visit.shown(), visit.unsent()), ("1-4-2-5".into(), None));
}

#[test]
fn a_reload_with_no_network_shows_the_last_board() {
    let mut again =
        Visit::seated(&format!("moves=1-4-2-5&deadline={}&said2=1&says2=hello", SKEW + 3_000)).reload();
    assert_eq!((again.live.stage(), again.shown()), (Stage::Board, "1-4-2-5".into()));
    assert_eq!(again.game().round.referee.clock().left(0), None);
    assert!(matches!(again.game().remark(), Remark::Prompt(..)), "a connection gets a moment");
    assert_eq!(said(&again.socket(live::Input::Closed)), [LiveRemark::Reconnecting]);
    assert_eq!(said(&again.state("moves=1-4-2-5&said2=2&says2=oops")), []);
}

#[test]
fn a_move_or_a_resignation_made_with_no_network_is_sent_after_a_reload() {
    for (act, text, answer) in [
        (Act::Press(Move(9)), "move at=1-3-0-0&move=9", "moves=5-1-9"),
        (Act::Resign, "resign at=1-3-0-0", "moves=5-1&conceded=resigned&loser=x"),
    ] {
        let mut visit = Visit::seated("moves=5-1");
        visit.socket(live::Input::Closed);
        visit.act(act);
        let mut again = visit.reload();
        assert_eq!((again.shown(), again.game().turn_here()), (visit.shown(), None));
        assert_eq!(sent(&again.state("moves=5-1")), [text]);
        again.state(answer);
        assert_eq!(again.unsent(), None);
    }
}

#[test]
fn one_that_can_no_longer_be_made_is_visibly_withdrawn() {
    for (act, remark) in
        [(Act::Press(Move(9)), LiveRemark::Withdrawn), (Act::Resign, LiveRemark::ResignationWithdrawn)]
    {
        let mut visit = Visit::seated("moves=5-1");
        visit.socket(live::Input::Closed);
        visit.act(act);
        let mut again = visit.reload();
        assert_eq!(sent(&again.state("moves=5-1&conceded=left&loser=x")), [""; 0]);
        assert_eq!(
            (again.game().remark(), again.shown(), again.unsent()),
            (remark.into(), "5-1".into(), None)
        );
    }
}

#[test]
fn another_tab_leaves_an_unsent_move_alone() {
    let mut visit = Visit::seated("moves=5-1");
    let mut other = visit.reload();
    visit.act(Act::Press(Move(9)));
    other.state("moves=5-1");
    assert_eq!(other.unsent(), Some(Request::Move(Move(9))));
}
