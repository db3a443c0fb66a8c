//! Whole sittings, from an empty board, checked by what the player is shown.

use noughts_game::messages::{Advice, Assessment, Forecast, Reason};
use noughts_game::referee::Player;
use noughts_game::rules::{Cell, Cells, Mark, Move, OptionKind, Outcome};

use super::*;
use crate::screens::choices::{self, Choices, Mode};
use crate::screens::menu::Menu;
use crate::screens::play::{Act, Overlay, Play};

const X_WINS: [u8; 5] = [1, 4, 2, 5, 3];
/// Longer than the computer pauses, and than a result waits.
const A_MOMENT: Millis = 1_000;

fn said(play: &Play) -> String {
    words::remark(&play.remark())
}

/// The seconds that the clock shows.
fn timer(tab: &Tab, play: &Play) -> Option<u32> {
    play.round.referee.clock().seconds(tab.now)
}

/// A player's mark and wins, as their card shows them.
fn card(play: &Play, player: Player) -> (Mark, u32) {
    let referee = &play.round.referee;
    (referee.series().mark(player), referee.score().wins[player as usize])
}

/// Pairs of the person's move and the computer's reply.
fn exchange(tab: &mut Tab, play: &mut Play, pairs: &[[u8; 2]]) {
    for &[chosen, reply] in pairs {
        tab.press(play, &[chosen]);
        tab.answer(play, Answer::Move(Move(reply)));
        tab.wait(play, A_MOMENT);
    }
}

fn resume_from_the_menu(tab: &Tab, id: &str) -> Play {
    tab.open(tab.show(Menu::default()).resume_address(game(id)).expect("the menu offers Resume"))
}

#[test]
fn five_restarts_leave_one_clock() {
    let mut tab = Tab::new();
    let mut play = tab.open("advanced?vs=friend");
    tab.press(&mut play, &[1, 4, 2, 5]);
    for _ in 0..5 {
        tab.wait(&mut play, 1_300);
        tab.act(&mut play, Act::AskToRestart);
        tab.act(&mut play, Act::Restart);
        tab.press(&mut play, &[1, 4, 2, 5]);
    }
    for (millis, expected) in [(9_900, "1-4-2-5"), (100, "1-4-2-5-t"), (30_000, "1-4-2-5-t")] {
        tab.wait(&mut play, millis);
        assert_eq!(moves(&play), expected);
    }
}

#[test]
fn the_options_change_how_long_the_clock_runs_and_when() {
    let tab = Tab::new();
    let mut screen = tab.make(|world| Choices::new(game("advanced"), world));
    tab.act(&mut screen, choices::Act::Mode(Mode::SameDevice));
    for (kind, label) in [(OptionKind::Clock, "30 s"), (OptionKind::Timed, "Third and later")] {
        let index = kind.values().iter().position(|value| words::option_value(kind, value) == label);
        tab.act(&mut screen, choices::Act::Option(kind, index.expect(label)));
    }
    let mut play = tab.open(replaced(&tab.act(&mut screen, choices::Act::Start)).unwrap());
    tab.press(&mut play, &[1, 4, 2, 5, 9, 7]);
    assert_eq!(timer(&tab, &play), Some(30));
}

#[test]
fn an_address_that_continues_a_game_on_the_clock_can_be_played_on() {
    let tab = Tab::new();
    tab.press(&mut tab.open("advanced?vs=friend"), &[1, 4, 2, 5]);
    let mut play = tab.open("advanced?moves=1-4-2-5-9");
    tab.press(&mut play, &[7]);
    assert_eq!(moves(&play), "1-4-2-5-9-7");
}

#[test]
fn quick_presses_while_the_computer_thinks_make_one_mark() {
    let mut tab = Tab::new();
    let mut play = tab.open("five-by-five?vs=random");
    tab.press(&mut play, &[1, 2, 3, 4]);
    tab.answer(&mut play, Answer::Move(Move(13)));
    for millis in [A_MOMENT, 5_000] {
        tab.wait(&mut play, millis);
        assert_eq!(moves(&play), "1-13");
    }
}

#[test]
fn restart_or_undo_while_the_computer_thinks_drops_its_answer() {
    for acts in [vec![Act::AskToRestart, Act::Restart], vec![Act::Undo]] {
        let mut tab = Tab::new();
        let mut play = tab.open("classic?vs=hard");
        assert!(asked(&tab.press(&mut play, &[5])).is_some());
        let commands: Vec<Command> = acts.into_iter().flat_map(|act| tab.act(&mut play, act)).collect();
        assert!(commands.contains(&Command::StopThinking));
        tab.answer(&mut play, Answer::Move(Move(1)));
        tab.wait(&mut play, 5_000);
        assert_eq!([moves(&play), moves(&tab.revisit("classic?vs=hard"))], [""; 2]);
    }
}

#[test]
fn undo_against_the_computer_returns_to_the_persons_turn_with_a_vanished_mark_back() {
    let mut tab = Tab::new();
    let mut play = tab.open("advanced?vs=easy");
    exchange(&mut tab, &mut play, &[[1, 2], [3, 4], [8, 6], [7, 9]]);
    tab.act(&mut play, Act::Undo);
    assert_eq!(moves(&play), "1-2-3-4-8-6");
    let squares = play.round.record().position().view().squares;
    assert!(squares.iter().any(|square| square.cell == Cell(1) && square.is_leaving));
}

#[test]
fn four_in_a_row_wins_only_on_unbroken_lines_and_counts_five_in_a_row_once() {
    for columns in [[1, 1, 2, 2, 4, 4, 5], [5, 1, 6, 2, 7, 3, 1]] {
        let tab = Tab::new();
        let mut play = tab.open("four-in-a-row?vs=friend");
        tab.press(&mut play, &columns);
        assert_eq!((play.round.record().len(), said(&play).as_str()), (7, "Player 2, pick a column"));
    }
    let tab = Tab::new();
    let mut play = tab.open("four-in-a-row?vs=friend");
    tab.press(&mut play, &[1, 1, 2, 2, 4, 4, 5, 5, 3]);
    assert_eq!(Player::BOTH.map(|player| card(&play, player).1), [1, 0]);
    assert_eq!(tab.statistics().together(game("four-in-a-row")), 1);
}

#[test]
fn restart_and_exit_ask_first_only_when_a_game_is_under_way() {
    let tab = Tab::new();
    let mut play = tab.open("pyramid?vs=friend");
    tab.act(&mut play, Act::AskToRestart);
    assert_eq!(play.overlay, None);
    tab.press(&mut play, &[7]);
    tab.act(&mut play, Act::AskToRestart);
    assert_eq!(play.overlay, Some(Overlay::ConfirmRestart));
    tab.act(&mut play, Act::Close);
    assert_eq!(moves(&play), "7");
    assert_eq!(replaced(&tab.act(&mut play, Act::AskToExit)), None);
    assert_eq!(replaced(&tab.act(&mut play, Act::Exit)), Some("#/goodbye"));

    let mut play = tab.open("classic?vs=friend");
    assert_eq!(replaced(&tab.act(&mut play, Act::AskToExit)), Some("#/goodbye"));
}

#[test]
fn a_repeating_game_of_advanced_can_be_called_a_draw() {
    let tab = Tab::new();
    let mut play = tab.begin("advanced?moves=12348679-12348679-12348");
    assert!(!play.allows(&Act::OfferDraw));
    tab.press(&mut play, &[6]);
    assert!(play.allows(&Act::OfferDraw));
    tab.act(&mut play, Act::OfferDraw);
    assert_eq!(play.round.referee.outcome(), Some(Outcome::Draw));
}

#[test]
fn the_score_follows_the_people_through_next_round_restart_and_resume() {
    let tab = Tab::new();
    let mut play = tab.open("classic?vs=friend");
    tab.press(&mut play, &X_WINS);
    tab.act(&mut play, Act::NextRound);

    let mut play = resume_from_the_menu(&tab, "classic");
    assert_eq!(card(&play, Player::One), (Mark::O, 1));
    tab.press(&mut play, &X_WINS);
    assert!(said(&play).contains("Player 2 wins"), "{}", said(&play));
    tab.act(&mut play, Act::Restart);

    let mut play = resume_from_the_menu(&tab, "classic");
    assert_eq!(card(&play, Player::Two), (Mark::X, 1));
    tab.press(&mut play, &X_WINS);
    tab.act(&mut play, Act::NextRound);
    assert_eq!(card(&play, Player::Two), (Mark::O, 2));
}

#[test]
fn wins_with_undo_or_a_hint_are_counted_apart() {
    let mut tab = Tab::new();
    let mut play = tab.open("classic?vs=easy");
    for help in [None, Some(Act::Hint), Some(Act::Undo)] {
        exchange(&mut tab, &mut play, &[[1, 4], [2, 5]]);
        if help == Some(Act::Hint) {
            tab.act(&mut play, Act::Hint);
            let outlook = Assessment::Proved(Forecast::Win(Some(1)));
            let advice = Advice {
                chosen: Move(3),
                reason: Reason::CompletesLine,
                number: 0,
                cells: Cells::NONE,
                outlook,
                is_shared: false,
            };
            tab.answer(&mut play, Answer::Hint(advice));
        }
        if help == Some(Act::Undo) {
            exchange(&mut tab, &mut play, &[[9, 7]]);
            tab.act(&mut play, Act::Undo);
        }
        tab.press(&mut play, &[3]);
        tab.act(&mut play, Act::Restart);
    }
    assert_eq!(tab.results("classic?vs=easy"), [1, 2, 0, 0]);
}
