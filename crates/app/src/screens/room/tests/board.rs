use super::*;
use crate::saves::tips::Tip;
use crate::screens::my_games::MyGames;

#[test]
fn the_clock_is_the_server_s_and_runs_on_under_a_dialog() {
    let mut visit = Visit::seated(&format!("moves=1-4-2-5&deadline={}", SKEW + 3_000));
    visit.act(Act::Open(Overlay::Menu));
    visit.wait(1_000);
    assert_eq!(visit.game().round.referee.clock().seconds(visit.tab.now), Some(2));
    assert!(!visit.wait(2_200).contains(&Command::WakeIn(0)), "at 0 it waits for the server");
    assert_eq!(visit.shown(), "1-4-2-5");
    visit.state("moves=1-4-2-5-t");
    assert!(matches!(visit.game().remark(), Remark::Live(LiveRemark::TimeUp(_))));
}

#[test]
fn a_round_is_counted_once_for_this_side_and_stays_deleted() {
    let mut visit = Visit::to(ROOM, Tab::new(), Some(Player::Two));
    visit.state("moves=5");
    let resigned = "moves=5&conceded=resigned&loser=x";
    visit.state(resigned);
    let past = visit.tab.show(MyGames::default()).finished.rows.remove(0);
    assert_eq!((past.fate, past.start.who(Player::One)), (Some(noughts_progress::Fate::Won), Who::Friend));
    visit.tab.delete(past.start.key);
    let mut again = Visit::to(ROOM, visit.tab.beside(), Some(Player::Two));
    again.state(resigned);
    assert_eq!((again.tab.results("advanced?vs=friend"), again.resume_address()), ([1, 0, 0, 0], None));
    assert_eq!(again.tab.finished().len(), 0);
}

#[test]
fn a_watcher_counts_nothing_and_nobody_reviews_a_round_that_is_on() {
    let mut visit = Visit::to(ROOM, Tab::new(), None);
    assert_eq!(said(&visit.state("moves=1-4-2-5")), [LiveRemark::Watching]);
    assert_eq!(said(&visit.wait(7_000)), []);
    assert_eq!(visit.game().remark(), LiveRemark::Watching.into());
    visit.act(Act::Review);
    assert_eq!(visit.game().overlay, None);
    assert_eq!(sent(&visit.act(Act::Press(Move(3)))), [""; 0]);
    visit.state("moves=1-4-2-5-3");
    visit.act(Act::Review);
    visit.wait(1_000);
    assert_eq!(visit.game().overlay, Some(Overlay::Review));
    assert_eq!(visit.tab.browser.borrow().records.len(), 0);
}

#[test]
fn a_return_is_announced_once_as_the_absence_was() {
    let announcement = |note| Command::Announce(Remark::Live(note));
    let mut visit = Visit::seated("moves=5");
    let away = format!("moves=5&away2={}", SKEW + 2_000);
    assert!(visit.state(&away).contains(&announcement(LiveRemark::Away(bo()))));
    assert!(visit.state("moves=5").contains(&announcement(LiveRemark::Back(bo()))));
    assert!(!visit.wait(1_000).contains(&announcement(LiveRemark::Back(bo()))));
}

#[test]
fn a_return_is_announced_whatever_was_said_meanwhile_unless_the_round_is_over() {
    for (meanwhile, afterwards, is_announced) in [
        ("moves=5-1", "moves=5-1", true),
        ("moves=5&offer=restart&from=x", "moves=5&offer=restart&from=x", true),
        ("moves=5-1-2-3", "moves=5-1-2-3-8", false),
    ] {
        let mut visit = Visit::seated("moves=5");
        for state in ["moves=5", meanwhile] {
            visit.state(&format!("{state}&away2={}", SKEW + 2_000));
        }
        let back = Command::Announce(LiveRemark::Back(bo()).into());
        assert_eq!(visit.state(afterwards).contains(&back), is_announced, "{meanwhile}");
    }
}

#[test]
fn a_phrase_shows_for_a_while_unless_it_is_old_or_muted() {
    let mut visit = Visit::seated("said2=1&says2=hello");
    assert_eq!(visit.remote().bubbles, [None; 2]);
    visit.state("said2=2&says2=hello");
    assert_eq!(visit.remote().bubbles[1], Some((Phrase::Hello, 5_000)));
    visit.wait(5_000);
    assert_eq!(visit.remote().bubbles, [None; 2]);
    visit.act(Act::Mute(true));
    visit.state("said2=3&says2=oops");
    assert_eq!(visit.remote().bubbles, [None; 2]);
}

#[test]
fn a_friend_who_is_new_to_the_game_gets_its_tips_once() {
    let mut visit = Visit::seated("game=ultimate&moves=55-51");
    assert_eq!(visit.game().remark(), Remark::Tip(Tip::Sent(1)));
    visit.state("game=ultimate&moves=55-51-15-52");
    assert_eq!(visit.game().remark(), Remark::Tip(Tip::Aiming));
}

#[test]
fn a_timed_round_shows_both_clocks_and_stops_ours_with_our_move() {
    let round = "game=four-in-a-row&time=1&moves=4-4&banks=50000-40000";
    let mut visit = Visit::seated(&format!("{round}&deadline={}", SKEW + 50_000));
    let left =
        |visit: &Visit| Mark::BOTH.map(|mark| visit.game().round.referee.time_left(mark, visit.tab.now));
    visit.wait(2_000);
    assert_eq!(left(&visit), [Some(48_000), Some(40_000)]);
    visit.act(Act::Press(Move(3)));
    visit.wait(500);
    assert_eq!(left(&visit), [Some(48_000), Some(40_000)]);
    visit.state(&format!("moves=4-4-3&left=40000&{round}"));
    assert_eq!(visit.game().remark(), LiveRemark::ClocksWait.into());
}

#[test]
fn exit_asks_first_only_where_a_clock_runs_on() {
    for (game, asks) in
        [("classic", false), ("advanced&clock=off", false), ("advanced", true), ("ultimate&time=3", true)]
    {
        let commands = Visit::seated(&format!("game={game}")).act(Act::AskToExit);
        assert_eq!(!commands.contains(&Command::Go(Navigation::Menu)), asks, "{game}");
    }
}
