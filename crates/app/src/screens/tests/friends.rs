use noughts_game::live::friends::{MOST_ROUNDS, Report, Standing};
use noughts_game::live::{Code, PastRound, Refusal, Request, RoomState, Secret, Sitter, Token};
use noughts_game::referee::{Concession, Player, Referee, Series};
use noughts_game::rules::{Move, OptionKind};

use super::*;
use crate::saves::seats::{self, Seat};
use crate::saves::{Notice, friends, inquiry, unsent};
use crate::screens::choices::{self, Choices, Mode};
use crate::screens::friends::{Act, Friends};
use crate::screens::menu::Menu;
use crate::screens::my_games::MyGames;
use crate::testing::{Server, members};

const TOKEN: &str = "0123456789abcdef0123456789abcdef";
const X_WINS: &str = "classic?moves=1-4-2-5-3";

/// Ann's room with Mia. Ann is X, and has won this many rounds before the one at `address`.
fn room(number: u64, address: &str, wins: u32) -> RoomState {
    let sitter = |name: &str| Sitter { name: name.into(), ..Sitter::default() };
    let referee = Referee::new(record(address), Series { wins: [wins, 0], ..Series::default() }, None);
    let id = RoundId::from_bits(1000 * number + u64::from(wins));
    RoomState {
        token: Token::parse(&TOKEN[..Token::LENGTH]),
        round: wins + 1,
        seats: [Some(sitter("Ann")), Some(sitter("Mia"))],
        ..RoomState::new(Code::from_bits(number), id, referee, sitter("Ann"))
    }
}

fn past_wins(numbers: impl Iterator<Item = u32>) -> Vec<PastRound> {
    numbers.filter_map(|wins| room(1, X_WINS, wins).finished(1_700_000_000_000)).collect()
}

fn sit(tab: &Tab, code: Code) {
    let seat = Seat { player: tab.saves().player(), secret: Secret::from_bytes([7; 16]) };
    let fact = seats::keep(code, &seat, tab.saves().device());
    tab.apply(Change::Fact(fact));
}

/// The server answers with this of one room. Gives whether the page would ask again.
fn report(tab: &Tab, code: Code, standing: Standing) -> bool {
    let (asked, report) =
        (inquiry::inquiry(&tab.saves()), Report { rooms: vec![(code, standing)], ..Report::default() });
    tab.change(|saves| saves.hear_report(&asked, Some(&report), tab.date))
}

fn hear(tab: &Tab, room: &RoomState, rounds: Vec<PastRound>) -> bool {
    sit(tab, room.code);
    report(tab, room.code, Standing::Open { room: room.clone().into(), you: Player::One, rounds })
}

fn listed(tab: &Tab) -> Vec<String> {
    let rooms = tab.show(Friends::default()).rooms;
    rooms
        .iter()
        .map(words::friends::standing)
        .map(|(headline, detail)| format!("{headline} / {detail}"))
        .collect()
}

fn asks(commands: &[Command]) -> bool {
    commands.contains(&Command::AskForRooms)
}

#[test]
fn rooms_that_wait_for_the_player_come_first_and_none_takes_over_resume() {
    let mut tab = Tab::new();
    let own = tab.play("classic?vs=easy", &[5]);
    let mut invitation = room(4, "classic?vs=friend", 0);
    invitation.seats[1] = None;
    for room in
        [room(1, "classic?moves=5-1", 7), room(2, "classic?moves=5", 0), room(3, X_WINS, 0), invitation]
    {
        tab.date += 1;
        hear(&tab, &room, Vec::new());
    }
    let waiting = format!("Waiting for your friend / Classic · {}", Code::from_bits(4));
    let others = ["Mia · 1–0 / Classic · You won", "Mia · 0–0 / Classic · Mia to move"];
    assert_eq!(listed(&tab), ["Your move against Mia / Classic · 7–0", others[0], &waiting, others[1]]);
    let menu = tab.show(Menu::default());
    assert_eq!(menu.friends.waiting(), 1);
    assert_eq!(menu.resume_address(game("classic")), Some(crate::testing::address(&own).as_str()));
    let games = tab.show(MyGames::default());
    assert_eq!((games.in_rooms().count(), games.under_way.rows.len()), (2, 1));
}

#[test]
fn the_server_is_asked_on_opening_on_waking_and_now_and_then_but_never_without_a_seat() {
    let (mut tab, mut menu) = (Tab::new(), Menu::default());
    assert!(!asks(&tab.wait(&mut menu, 60_000)));
    sit(&tab, Code::from_bits(1));
    assert_eq!([0, 19_000, 1_000].map(|wait| asks(&tab.wait(&mut menu, wait))), [true, false, true]);
    tab.is_hidden = true;
    assert!(!asks(&tab.wait(&mut menu, 1)));
    tab.is_hidden = false;
    assert!(asks(&tab.wait(&mut menu, 1)));
    sit(&tab, Code::from_bits(2));
    assert!(asks(&tab.wait(&mut menu, 1)));
}

#[test]
fn with_no_answer_the_rooms_stay_and_say_when_they_were_heard_of() {
    let mut tab = Tab::new();
    hear(&tab, &room(1, "classic?moves=5-1", 0), Vec::new());
    let heard_at = tab.date;
    tab = tab.beside();
    tab.date += 5_000;
    let asked = inquiry::inquiry(&tab.saves());
    tab.change(|saves| saves.hear_report(&asked, None, tab.date));
    let friends = tab.show(Friends::default());
    assert_eq!((friends.waiting(), friends.stale_since), (1, Some(heard_at)));
}

#[test]
fn an_answer_that_was_overtaken_is_ignored_but_a_server_restored_from_a_backup_is_believed() {
    let (mut tab, older) = (Tab::new(), room(1, "classic?moves=5-1", 0));
    hear(&tab, &RoomState { version: 9, ..room(1, "classic?moves=5-1-9", 0) }, Vec::new());
    for (wait, waiting) in [(1, 0), (60, 1)] {
        tab.date += wait;
        hear(&tab, &older, Vec::new());
        assert_eq!(tab.show(Friends::default()).waiting(), waiting);
    }
}

#[test]
fn a_result_is_news_until_the_room_has_been_opened() {
    let (tab, won) = (Tab::new(), room(1, X_WINS, 0));
    let friend = || friends::find(&tab.saves(), won.code).unwrap();
    for _ in 0..2 {
        hear(&tab, &won, Vec::new());
        assert_eq!(friend().news, Some(friends::News::Result));
    }
    let seen = friends::hear(&tab.saves(), &friend().seat, Player::One, &won, tab.date);
    seen.into_iter().for_each(|fact| tab.apply(Change::Fact(fact)));
    hear(&tab, &won, Vec::new());
    assert_eq!(friend().news, None);
}

#[test]
fn a_claim_and_a_running_clock_are_told_of() {
    let overdue = |moves| RoomState { claim_at: Some(0), ..room(1, moves, 0) };
    for (room, said) in [
        (overdue("classic?moves=5-1"), "Your move against Mia / Classic · Move soon, or you may lose"),
        (overdue("classic?moves=5-1-9"), "Mia · 0–0 / Classic · You may claim the win"),
        (
            room(1, "four-in-a-row?time=3&moves=4-4", 0),
            "Your move against Mia / Four in a row · Your clock is running",
        ),
    ] {
        let (tab, mut room) = (Tab::new(), room);
        room.referee.set_paused(false, 0);
        hear(&tab, &room, Vec::new());
        assert_eq!(listed(&tab), [said]);
    }
}

#[test]
fn rounds_that_ended_meanwhile_count_once_even_if_one_was_deleted() {
    let (tab, now) = (Tab::new(), room(1, X_WINS, 2));
    hear(&tab, &now, past_wins(0..3));
    assert_eq!(inquiry::inquiry(&tab.saves()).seats[0].after, 3);
    tab.delete(tab.show(MyGames::default()).finished.rows[0].start.key);
    hear(&tab, &now, past_wins(0..3));
    assert_eq!((tab.results("classic?vs=friend"), tab.finished().len()), ([3, 0, 0, 0], 2));
}

#[test]
fn an_answer_that_is_cut_short_is_followed_from_where_it_stopped() {
    let (tab, most) = (Tab::new(), MOST_ROUNDS as u32);
    let now = room(1, "classic?vs=friend", most + 5);
    assert!(hear(&tab, &now, past_wins(0..most)));
    assert_eq!(inquiry::inquiry(&tab.saves()).seats[0].after, most);
    assert!(!hear(&tab, &now, past_wins(most..most + 5)));
    assert_eq!(tab.results("classic?vs=friend")[0], most + 5);
}

#[test]
fn a_round_lost_off_the_board_says_so_in_its_row_and_its_review() {
    let (tab, mut lost) = (Tab::new(), room(1, "classic?moves=5-1", 0));
    lost.referee.concede(Mark::X, Concession::Left);
    hear(&tab, &room(1, "classic?vs=friend", 1), lost.finished(0).into_iter().collect());
    let row = &tab.show(MyGames::default()).finished.rows[0];
    assert_eq!(row.conceded, Some((Mark::X, Concession::Left)));
    assert!(
        row.address.contains("conceded=left&loser=x") && row.address.ends_with("moves=5-1"),
        "{}",
        row.address
    );
}

#[test]
fn an_unsent_move_goes_with_the_request_until_it_is_played_or_visibly_withdrawn() {
    for (moves, is_kept, notice) in
        [("5-1", true, None), ("5-1-9", false, None), ("5-1-3", false, Some(Notice::Withdrawn))]
    {
        let (tab, before) = (Tab::new(), room(1, "classic?moves=5-1", 0));
        hear(&tab, &before, Vec::new());
        let change = unsent::keep(&tab.saves(), before.code, Some((before.stamp(), &Request::Move(Move(9)))));
        tab.apply(change);
        let tab = tab.beside();
        assert_eq!(listed(&tab), ["Mia · 0–0 / Classic · Not sent yet"]);
        assert_eq!(
            inquiry::inquiry(&tab.saves()).seats[0].unsent,
            Some((before.stamp(), Request::Move(Move(9))))
        );
        hear(&tab, &room(1, &format!("classic?moves={moves}"), 0), Vec::new());
        assert_eq!(unsent::find(&tab.saves(), before.code).is_some(), is_kept, "{moves}");
        assert_eq!(tab.change(Saves::take_notice), notice, "{moves}");
    }
}

#[test]
fn a_friend_who_has_removed_the_player_is_reported_once_and_then_leaves_no_trace() {
    let (tab, room) = (Tab::new(), room(1, "classic?moves=5-1", 0));
    hear(&tab, &room, Vec::new());
    report(&tab, room.code, Standing::Gone(Refusal::Removed));
    let mut screen = tab.show(Friends::default());
    assert!(screen.rooms.is_empty() && inquiry::inquiry(&tab.saves()).seats.is_empty());
    assert!(words::friends::parting(&screen.partings[0]).starts_with("Mia has removed you"));
    tab.act(&mut screen, Act::Dismiss(room.code));
    assert!(screen.partings.is_empty() && !tab.stored().contains("Mia"));
}

#[test]
fn friends_and_nicknames_come_back_from_the_copy_but_never_leave_in_a_file() {
    let (tab, mut server, room) = (Tab::new(), Server::default(), room(1, "classic?moves=5-1", 0));
    hear(&tab, &room, Vec::new());
    let renamed = friends::rename(&tab.saves(), room.code, "Gran").unwrap();
    tab.apply(Change::Fact(renamed));
    let file = format!("{:?}", tab.export());
    for private in [&room.code.to_string(), &TOKEN[..Token::LENGTH], "0707", "Gran"] {
        assert!(tab.stored().contains(private) && !file.contains(private), "{private}");
    }
    tab.sync(&mut server);
    tab.browser.borrow_mut().erase_storage();
    let returned = tab.beside();
    returned.sync(&mut server);
    assert_eq!(listed(&returned), ["Your move against Gran / Classic · 0–0"]);
}

#[test]
fn a_released_save_s_room_is_listed_before_the_server_is_heard_from_and_once_after() {
    let tab = Tab::new();
    tab.import(members(include_str!("../../../../../tests/fixtures/export-v2.json"))).unwrap();
    let rooms = tab.show(Friends::default()).rooms;
    let [friend] = &rooms[..] else { panic!("{rooms:?}") };
    let asked = inquiry::inquiry(&tab.saves());
    assert!(
        asked.seats.iter().any(|seat| (seat.code, &seat.secret) == (friend.room.code, &friend.seat.secret))
    );
    let now = RoomState { code: friend.room.code, ..room(1, "classic?moves=5-1", 3) };
    report(&tab, now.code, Standing::Open { room: now.clone().into(), you: Player::One, rounds: Vec::new() });
    assert_eq!(listed(&tab), ["Your move against Mia / Classic · 3–0"]);
    report(&tab, now.code, Standing::Gone(Refusal::Parted));
    assert_eq!(listed(&tab), [""; 0]);
}

#[test]
fn a_game_s_choices_offer_it_to_a_friend_who_is_free_and_open_the_round_of_one_who_is_not() {
    let (tab, free, busy) = (Tab::new(), room(1, X_WINS, 0), room(2, "classic?moves=5-1", 0));
    [&free, &busy].into_iter().for_each(|room| _ = hear(&tab, room, Vec::new()));
    let mut screen = tab.make(|world| Choices::new(game("ultimate"), world));
    tab.act(&mut screen, choices::Act::Mode(Mode::Online));
    tab.act(&mut screen, choices::Act::Option(OptionKind::Time, 2));
    let mut start = |act| {
        tab.act(&mut screen, act);
        replaced(&tab.act(&mut screen, choices::Act::Start)).unwrap().to_owned()
    };
    assert_eq!(start(choices::Act::Close), format!("#/live/{}?offer=ultimate&time=3", free.code));
    assert_eq!(start(choices::Act::Friend(Some(busy.code))), format!("#/live/{}", busy.code));
    assert_eq!(start(choices::Act::Friend(None)), "#/ultimate?vs=online&you=x&time=3");
    assert_eq!(start(choices::Act::Mode(Mode::SameDevice)), "#/ultimate?vs=friend&time=3");
    assert_eq!(start(choices::Act::Mode(Mode::Computer)), "#/ultimate?vs=easy");
}

#[test]
fn invite_someone_opens_a_game_s_choices_ready_to_invite() {
    let tab = Tab::new();
    hear(&tab, &room(1, X_WINS, 0), Vec::new());
    let commands = tab.act(&mut tab.show(Friends::default()), Act::InviteTo(game("pyramid")));
    assert!(commands.contains(&Command::Go(Navigation::Push("#/pyramid".into()))));
    let screen = tab.make(|world| Choices::new(game("pyramid"), world));
    assert!(screen.is_live() && screen.chosen_friend().is_none());
}
