use noughts_game::address::Address;
use noughts_game::live::{FromServer, Phrase};
use noughts_game::referee::{Millis, Offer};
use noughts_game::rules::Move;

use super::*;
use crate::round::Who;
use crate::saves::tips::Tip;
use crate::screens::Remark;
use crate::screens::join::{self, Join};
use crate::screens::menu::Menu;
use crate::screens::my_games::MyGames;
use crate::screens::play::{Act, Overlay, Remote};
use crate::testing::{Tab, replaced};

const ROOM: &str = "#/live/KD7M2Q";
/// The server's clock is nothing like the tab's.
const SKEW: Millis = 1_700_000_000_000;

/// A tab showing a room, with the test as its server.
struct Visit {
    tab: Tab,
    live: Room,
    you: Option<Player>,
    version: u32,
}

impl Visit {
    fn to(address: &str, tab: Tab, you: Option<Player>) -> Self {
        let Ok(Address::Live(address)) = Address::parse(address) else { panic!("{address}") };
        let secret = Secret::from_bytes(u128::from(tab.with_world(|world| world.entropy)).to_le_bytes());
        let live = tab.make(|world| Room::new(address, secret, "https://example.org/".into(), world));
        Self { tab, live, you, version: 0 }
    }

    /// Player 1, who holds X, against Bo.
    fn seated(fields: &str) -> Self {
        let mut visit = Self::to(ROOM, Tab::new(), Some(Player::One));
        visit.state(fields);
        visit
    }

    /// These fields go ahead of the usual ones, and so override them.
    fn state(&mut self, fields: &str) -> Vec<Command> {
        self.room(&format!("{fields}&name2=Bo"))
    }

    fn room(&mut self, fields: &str) -> Vec<Command> {
        self.version += 1;
        let usual =
            "room=KD7M2Q&game=advanced&id=0123abcd&series=1-0-0-0&round=1&undone=0&declined=0&moves=&name1=";
        let room = format!("{fields}&version={}&{usual}", self.version);
        self.hear(&FromServer::state_text(&room, self.you, SKEW + self.tab.now))
    }

    fn hear(&mut self, text: &str) -> Vec<Command> {
        self.socket(live::Input::Heard(text.into()))
    }

    fn socket(&mut self, input: live::Input) -> Vec<Command> {
        self.tab.signal(&mut self.live, Signal::Socket(input))
    }

    fn game(&self) -> &Play {
        self.live.game.as_ref().unwrap()
    }

    fn remote(&self) -> &Remote {
        self.game().remote.as_ref().unwrap()
    }

    fn act(&mut self, act: Act) -> Vec<Command> {
        self.in_lobby(super::Act::Game(act))
    }

    fn in_lobby(&mut self, act: super::Act) -> Vec<Command> {
        self.tab.act(&mut self.live, act)
    }

    fn wait(&mut self, millis: Millis) -> Vec<Command> {
        self.tab.wait(&mut self.live, millis)
    }

    fn shown(&self) -> String {
        self.game().round.record().moves_text()
    }

    fn resume_address(&self) -> Option<String> {
        self.tab
            .show(Menu::default())
            .resume_address(noughts_game::testing::game("advanced"))
            .map(String::from)
    }
}

fn bo() -> Who {
    Who::Named("Bo".into())
}

fn sent(commands: &[Command]) -> Vec<&str> {
    let texts = commands.iter().filter_map(|command| match command {
        Command::Live(LiveCommand::Send(text)) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn sounds(commands: &[Command]) -> usize {
    commands.iter().filter(|command| matches!(command, Command::Play(_))).count()
}

#[test]
fn a_new_room_takes_over_the_address_and_waits_in_the_menu() {
    let mut visit = Visit::to("#/advanced?vs=online&you=o&clock=30", Tab::new(), Some(Player::One));
    assert!(sent(&visit.socket(live::Input::Opened))[0].contains("game=advanced&clock=30&timed=third&you=o"));
    assert!(visit.room("").contains(&Command::Go(Navigation::Follow(ROOM.into()))));
    assert_eq!((visit.live.stage(), visit.resume_address()), (Stage::Inviting, Some(ROOM.into())));
    visit.hear("refused why=expired-room");
    assert_eq!((visit.live.stage(), visit.resume_address()), (Stage::Refused(Refusal::ExpiredRoom), None));
}

#[test]
fn opening_a_link_takes_nothing_and_joining_saves_the_seat_first() {
    let mut visit = Visit::to(ROOM, Tab::new(), None);
    let mut other_tab = Visit::to(ROOM, visit.tab.beside(), None);
    assert_eq!(sent(&visit.room("")), [""; 0]);
    assert_eq!((visit.live.stage(), visit.tab.browser.borrow().records.len()), (Stage::Invited, 0));
    visit.in_lobby(super::Act::Name(" Cy & Di ".into()));
    assert_eq!(sent(&visit.in_lobby(super::Act::Join)), ["join at=1-1-0-0&name=Cy%20%26%20Di"]);
    assert!(other_tab.wait(0).contains(&Command::Live(LiveCommand::Connect)));
    assert_eq!(other_tab.live.client.hello().secret, visit.live.client.hello().secret);
}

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
fn a_winning_move_is_no_win_until_it_is_confirmed() {
    let mut visit = Visit::seated("moves=1-4-2-5");
    visit.act(Act::Press(Move(3)));
    visit.wait(900);
    assert_eq!((visit.game().winner(), &visit.game().overlay), (None, &None));
    visit.hear("refused why=not-saved");
    assert_eq!(
        (visit.shown(), visit.game().remark()),
        ("1-4-2-5".into(), Remark::Live(LiveRemark::Refused(Refusal::NotSaved)))
    );
    assert_eq!(visit.tab.finished().len(), 0);
}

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
fn a_move_that_loses_to_the_clock_is_explained_by_the_time_out() {
    let mut visit = Visit::seated(&format!("moves=1-4-2-5&deadline={}", SKEW + 3_000));
    visit.act(Act::Press(Move(9)));
    let commands = visit.state("moves=1-4-2-5-t");
    assert!(commands.contains(&Command::Announce(LiveRemark::Withdrawn.into())));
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
    assert_eq!(again.game().overlay, Some(Overlay::Result));
    assert_eq!((again.tab.results("advanced?vs=friend"), again.resume_address()), ([1, 0, 0, 0], None));
    assert_eq!(again.tab.finished().len(), 0);
}

#[test]
fn a_watcher_counts_nothing_and_nobody_reviews_a_round_that_is_on() {
    let mut visit = Visit::to(ROOM, Tab::new(), None);
    visit.state("moves=1-4-2-5");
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
fn an_offer_is_shown_to_both_and_its_refusal_to_its_maker() {
    let mut visit = Visit::seated("moves=5");
    visit.act(Act::Undo);
    assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::Asked(bo())));
    visit.state("moves=5&offer=take-back&from=x");
    visit.state("moves=5&declined=1");
    assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::Declined(bo())));
    visit.state("moves=5&declined=1&offer=restart&from=o");
    assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::Offered(bo(), Offer::Restart)));
    assert_eq!(sent(&visit.act(Act::Decline)), ["decline at=1-2-0-1"]);
}

#[test]
fn waiting_puts_off_the_claim_for_one_absence_only() {
    let mut visit = Visit::seated("moves=5");
    for absence in [2_000, 4_000] {
        assert!(visit.state(&format!("moves=5&away2={}", SKEW + absence)).contains(&Command::WakeIn(2_000)));
        assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::Away(bo())));
        visit.wait(2_000);
        assert_eq!(visit.game().remark(), Remark::Live(LiveRemark::Claimable(bo())));
        visit.act(Act::Wait);
        assert_eq!(
            (visit.game().remark(), visit.remote().may_claim),
            (Remark::Live(LiveRemark::Away(bo())), true)
        );
    }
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
fn with_no_server_the_same_game_is_offered_by_link() {
    let mut visit = Visit::to("#/five-by-five?vs=online&count=once", Tab::new(), None);
    for stage in [Stage::Connecting, Stage::Unreachable] {
        visit.socket(live::Input::Closed);
        assert_eq!(visit.live.stage(), stage);
    }
    assert_eq!(
        replaced(&visit.in_lobby(super::Act::PlayByLink)),
        Some("#/five-by-five?vs=friend&by=link&count=once")
    );
}

#[test]
fn a_seat_outlasts_any_change_of_the_date() {
    let visit = Visit::seated("");
    let mut later = visit.tab.beside();
    later.date += 800 * 24 * 3600;
    let again = Visit::to(ROOM, later, None);
    assert_eq!(
        (&again.live.client.hello().secret, again.resume_address()),
        (&visit.live.client.hello().secret, Some(ROOM.into()))
    );
}

#[test]
fn a_room_is_listed_once_whatever_round_it_is_on() {
    let mut visit = Visit::seated("moves=5");
    visit.state("round=2&id=0123abce&moves=1");
    assert_eq!(visit.tab.under_way(), ["1"]);
}

#[test]
fn join_takes_a_code_or_a_whole_link() {
    let (tab, mut screen) = (Tab::new(), Join::default());
    for (typed, address) in [
        ("kd7 m2q", Some(ROOM)),
        ("https://example.org/#/live/KD7M2Q", Some(ROOM)),
        ("Game #2: https://example.org/?u=x%23%2Flive%2FKD7M2Q", Some(ROOM)),
        ("https://example.org/#/puzzle/2026-12-30", Some("#/puzzle/2026-12-30")),
        ("kd7", None),
    ] {
        tab.act(&mut screen, join::Act::Type(typed.into()));
        assert_eq!(
            (replaced(&tab.act(&mut screen, join::Act::Join)), screen.is_refused),
            (address, address.is_none())
        );
    }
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
fn after_a_result_either_button_accepts_the_round_that_was_offered() {
    let mut visit = Visit::seated("moves=1-4-2-5-3&offer=restart&from=o");
    visit.act(Act::NextRound);
    assert_eq!(visit.live.client.pending(), Some(&Request::Offer(Offer::Restart)));
}

#[test]
fn a_friend_who_is_new_to_the_game_gets_its_tips_once() {
    let mut visit = Visit::seated("game=ultimate&moves=55-51");
    assert_eq!(visit.game().remark(), Remark::Tip(Tip::Sent(1)));
    visit.state("game=ultimate&moves=55-51-15-52");
    assert_eq!(visit.game().remark(), Remark::Tip(Tip::Aiming));
}
