use noughts_game::referee::Concession;
use noughts_game::rules::{Mark, Outcome};

use super::*;

const BLITZ: &str = "#/four-in-a-row?vs=friend&time=1";

fn times_left(tab: &Tab, play: &Play) -> [Millis; 2] {
    Mark::BOTH.map(|seat| play.round.referee.time_left(seat, tab.now).unwrap())
}

#[test]
fn the_clocks_pause_under_a_dialog_and_on_a_hidden_page_and_an_undo_gives_nothing_back() {
    let mut tab = Tab::new();
    let mut play = tab.play(BLITZ, &[4, 4]);
    tab.wait(&mut play, 5_000);
    tab.act(&mut play, Act::Open(Overlay::Menu));
    tab.wait(&mut play, 90_000);
    tab.is_hidden = true;
    tab.act(&mut play, Act::Close);
    tab.is_hidden = false;
    tab.wait(&mut play, 90_000);
    let commands = tab.press(&mut play, &[3]);
    assert!(!commands.iter().any(|command| matches!(command, Command::Announce(Remark::ClockStarted(_)))));
    tab.wait(&mut play, 4_000);
    tab.act(&mut play, Act::Undo);
    assert_eq!((moves(&play).as_str(), times_left(&tab, &play)), ("4-4", [57_000, 56_000]));
}

#[test]
fn both_clocks_outlast_a_reload_even_above_what_they_began_with() {
    let mut tab = Tab::new();
    let mut play = tab.play(BLITZ, &[4, 4, 3]);
    tab.wait(&mut play, 7_000);
    tab.press(&mut play, &[3]);
    tab.signal(&mut play, Signal::Leave);
    let later = tab.beside();
    let mut again = later.revisit(&address(&play));
    assert_eq!(times_left(&later, &again), [62_000, 55_000]);
    later.press(&mut again, &[1]);
    assert_eq!(
        times_left(&later, &again),
        [64_000, 55_000],
        "a move gains time while the clock is held, too"
    );
}

#[test]
fn a_loss_on_time_is_counted_stands_and_is_shared_as_a_review() {
    let mut tab = Tab::new();
    let mut play = tab.play(BLITZ, &[4, 4, 3]);
    tab.act(&mut play, Act::Undo);
    assert!(!tab.wait(&mut play, 57_000).contains(&Command::Play(Sound::Tick)));
    assert!(tab.wait(&mut play, 2_000).contains(&Command::Announce(Remark::SecondsLeft(3))));
    tab.wait(&mut play, 3_000);
    tab.wait(&mut play, RESULT_BEAT);
    assert_eq!((play.outcome(), &play.overlay), (Some(Outcome::Won(Mark::O)), &Some(Overlay::Result)));
    assert!(!play.round.is_time_up && !play.allows(&Act::Undo) && !play.allows(&Act::Redo));
    assert_eq!((tab.finished(), tab.under_way().len()), (vec!["4-4".to_owned()], 0));
    let link = tab.send_link(&mut play);
    assert!(
        link.starts_with("#/four-in-a-row/review?") && link.ends_with("&conceded=time&loser=x"),
        "{link}"
    );

    let mut again = tab.beside().revisit(&address(&play));
    assert_eq!(again.round.referee.conceded(), Some((Mark::X, Concession::OutOfTime)));
    tab.act(&mut again, Act::NextRound);
    assert_eq!((times_left(&tab, &again), again.score().wins), ([60_000; 2], [0, 1]));
}
