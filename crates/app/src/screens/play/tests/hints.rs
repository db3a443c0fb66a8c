use noughts_game::messages::{Advice, Assessment, Forecast, Reason};
use noughts_game::rules::Cells;
use noughts_game::testing::record;

use super::*;

fn advice(chosen: u8, reason: Reason, forecast: Forecast) -> Answer {
    let outlook = Assessment::Proved(forecast);
    Answer::Hint(Advice {
        chosen: Move(chosen),
        reason,
        number: 0,
        cells: Cells::NONE,
        outlook,
        is_shared: false,
    })
}

fn shown(play: &Play) -> Option<String> {
    play.turn.coaching.hints.demonstration().map(|record| record.moves_text())
}

/// Asks for all three steps, and has the worker answer.
fn show_me(tab: &Tab, play: &mut Play, line: &[u8]) {
    tab.act(play, Act::Hint);
    tab.answer(play, advice(line[0], Reason::TwoThreats, Forecast::Win(Some(2))));
    tab.act(play, Act::Hint);
    let question = Question::Line(play.round.record().clone(), Move(line[0]));
    assert_eq!(asked(&tab.act(play, Act::Hint)), Some(&question));
    tab.answer(play, Answer::Line(line.iter().copied().map(Move).collect()));
}

#[test]
fn a_nudge_comes_before_the_move_and_marks_nothing() {
    let tab = Tab::new();
    let mut play = tab.begin("four-in-a-row?vs=medium&you=o&moves=41414");
    assert_eq!(
        asked(&tab.act(&mut play, Act::Hint)),
        Some(&Question::Hint(record("four-in-a-row?moves=41414")))
    );
    let commands = tab.answer(&mut play, advice(4, Reason::Blocks, Forecast::Loss(None)));
    assert!(
        commands.contains(&Command::Announce(play.remark())) && !commands.contains(&Command::StopThinking)
    );
    assert_eq!(said(&play), "Medium is one move from winning. Can you see where?");
    assert_eq!((play.turn.coaching.hints.marked(), play.round.is_helped), (None, true));
    assert_eq!(asked(&tab.act(&mut play, Act::Hint)), None);
    assert_eq!(said(&play), "Column 4 blocks this line of Medium’s. Even so, Medium can force a win.");
    assert!(play.turn.coaching.hints.marked().is_some());
}

#[test]
fn show_me_plays_the_line_out_and_puts_the_board_back() {
    let mut tab = Tab::new();
    let mut play = tab.begin("classic?moves=1-2-5-9");
    show_me(&tab, &mut play, &[7, 3, 4]);
    for expected in ["1-2-5-9-7", "1-2-5-9-7-3", "1-2-5-9-7-3-4"] {
        assert_eq!((shown(&play).as_deref(), moves(&play).as_str()), (Some(expected), "1-2-5-9"));
        tab.wait(&mut play, 800);
    }
    tab.wait(&mut play, 1200);
    assert_eq!((shown(&play), &play.overlay, tab.results("classic?vs=friend")), (None, &None, [0; 4]));
    assert!(said(&play).starts_with("The bottom left corner makes two threats"));
}

#[test]
fn the_clock_waits_for_a_line_and_a_press_on_it_is_no_move() {
    let mut tab = Tab::new();
    let mut play = tab.begin(TIMED);
    show_me(&tab, &mut play, &[9, 6]);
    tab.wait(&mut play, 700);
    tab.press(&mut play, &[3]);
    assert_eq!((shown(&play), moves(&play).as_str()), (None, "1-4-2-5"));
    assert_eq!(play.round.referee.clock().left(tab.now), Some(10_000));
}

#[test]
fn every_moves_result_shows_its_progress() {
    let tab = Tab::new();
    let mut play = tab.begin("classic?moves=1-4-2-5");
    tab.act(&mut play, Act::ShowValues(true));
    assert_eq!(said(&play), "Working out each move: 0 of 5");
    for chosen in [3, 6, 7, 8, 9] {
        assert!(said(&play).starts_with("Working out"));
        tab.signal(&mut play, Signal::Heard(Answer::Value(Move(chosen), Assessment::Proved(Forecast::Draw))));
    }
    assert!(said(&play).starts_with('▲'));
}
