use super::*;

fn left(tab: &Tab, play: &Play) -> Option<Millis> {
    play.round.referee.clock().left(tab.now)
}

#[test]
fn time_runs_out_once_and_the_next_turn_waits_for_continue() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.wait(&mut play, 10_000);
    tab.wait(&mut play, 50_000);
    assert_eq!((moves(&play).as_str(), play.round.is_time_up), ("1-4-2-5-t", true));
    assert!(tab.act(&mut play, Act::Continue).contains(&Command::Announce(Remark::ClockStarted(10))));
    tab.wait(&mut play, 1_000);
    assert_eq!(left(&tab, &play), Some(9_000));
}

#[test]
fn a_tap_after_the_deadline_loses_to_the_time_out() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.now = 10_001;
    tab.press(&mut play, &[3, 6]);
    assert_eq!(moves(&play), "1-4-2-5-t");
}

#[test]
fn a_dialog_the_share_sheet_and_a_hidden_page_cost_no_time() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.wait(&mut play, 4_000);
    tab.act(&mut play, Act::Open(Overlay::Menu));
    tab.wait(&mut play, 60_000);
    tab.act(&mut play, Act::Share);
    tab.wait(&mut play, 60_000);
    tab.is_hidden = true;
    tab.signal(&mut play, Signal::Shared(Shared::Cancelled));
    tab.wait(&mut play, 60_000);
    tab.is_hidden = false;
    tab.wait(&mut play, 0);
    tab.wait(&mut play, 500);
    assert_eq!((moves(&play).as_str(), left(&tab, &play)), ("1-4-2-5", Some(5_500)));
}

#[test]
fn the_last_three_seconds_tick_and_warn_once() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    let seconds = [(); 9].map(|()| tab.wait(&mut play, 1_000));
    assert!(seconds.iter().all(|commands| commands.contains(&Command::WakeIn(1_000))));
    let commands: Vec<Command> = seconds.concat();
    let count = |wanted: Command| commands.iter().filter(|&command| *command == wanted).count();
    assert_eq!((count(Command::Play(Sound::Tick)), count(Command::Announce(Remark::SecondsLeft(3)))), (3, 1));
}

#[test]
fn leaving_keeps_the_time_left() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.now = 4_300;
    tab.signal(&mut play, Signal::Leave);
    tab.now = 90_000;
    assert_eq!(left(&tab, &tab.revisit(TIMED)), Some(5_700));
}

#[test]
fn each_tip_is_shown_once_and_stays_until_the_next_move() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.wait(&mut play, 2_000);
    let mut remarks = vec![play.remark()];
    for chosen in [9, 7, 6] {
        tab.press(&mut play, &[chosen]);
        remarks.push(play.remark());
    }
    let tips: Vec<_> =
        remarks.iter().map(|remark| if let Remark::Tip(tip) = remark { Some(*tip) } else { None }).collect();
    assert_eq!(tips, [Some(Tip::Clock(10)), None, Some(Tip::Leaving), None]);

    let mut play = tab.begin("five-by-five?vs=easy&moves=1-6-2-8");
    assert!(tab.press(&mut play, &[3]).contains(&Command::Play(Sound::Point)));
    reply(&mut tab, &mut play, 20);
    assert_eq!(play.remark(), Remark::Tip(Tip::Scored));
    tab.press(&mut play, &[4]);
    assert_eq!(said(&play), "Easy is thinking…");
}

#[test]
fn ultimate_has_a_tip_for_aiming_for_being_sent_and_for_a_free_move() {
    let tab = Tab::new();
    let mut play = tab.open("ultimate?vs=friend");
    let mut remarks = vec![play.remark()];
    for chosen in [59, 95, 58, 85, 57, 75] {
        let has_sounded = tab.press(&mut play, &[chosen]).contains(&Command::Play(Sound::Point));
        assert_eq!(has_sounded, chosen == 57, "only winning a board sounds as a point");
        remarks.push(play.remark());
    }
    assert_eq!(words::remark(&remarks[2]), "Player 1, play in board 5");
    remarks.retain(|remark| matches!(remark, Remark::Tip(_)));
    assert_eq!(remarks, [Tip::Aiming, Tip::Sent(9), Tip::FreeMove].map(Remark::Tip));
}

#[test]
fn a_resumed_clock_waits_until_the_board_has_been_seen() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.wait(&mut play, 8_000);
    let mut play = tab.open(&address(&play));
    for (millis, expected) in [(TIME_TO_LOOK, 2_000), (500, 1_500)] {
        tab.wait(&mut play, millis);
        assert_eq!(left(&tab, &play), Some(expected));
    }
}

#[test]
fn the_clock_waits_under_a_hint() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    tab.act(&mut play, Act::Hint);
    tab.wait(&mut play, 15_000);
    assert_eq!(left(&tab, &play), Some(10_000));
}
