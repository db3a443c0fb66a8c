use noughts_game::address::Level;
use noughts_game::messages::{Assessment, Findings, Forecast, Question};
use noughts_game::rules::{Mark, Move};

use super::*;
use crate::screens::analysis::{Act, Analysis};

fn open(tab: &Tab, address: &str) -> Analysis {
    let route::Route::Analysis(study) = tab.route(address, false) else { panic!("{address}") };
    tab.show(Analysis::new(study))
}

fn found(forecast: Forecast, is_finished: bool) -> Answer {
    Answer::Findings(Findings {
        values: vec![(Move(4), Assessment::Proved(forecast))],
        line: vec![Move(4)],
        is_finished,
    })
}

fn typed(text: &str) -> Act {
    Act::Type { text: text.into(), is_entered: false }
}

fn said(analysis: &Analysis) -> String {
    words::remark(&analysis.remark())
}

#[test]
fn a_move_off_the_games_line_begins_a_variation_that_a_reload_keeps() {
    let tab = Tab::new();
    let mut board = open(&tab, "#/classic/analyse?moves=5-1-9-3&at=1");
    for (act, query) in [
        (Act::Press(Move(1)), "moves=5-1-9-3&at=2"),
        (Act::Press(Move(2)), "moves=5-1-9-3&line=5-1-2"),
        (Act::Press(Move(8)), "moves=5-1-9-3&line=5-1-2-8"),
        (Act::GoTo(2), "moves=5-1-9-3&line=5-1-2-8&at=2"),
        (Act::Press(Move(2)), "moves=5-1-9-3&line=5-1-2-8&at=3"),
        (Act::ReturnToGame, "moves=5-1-9-3&at=2"),
        (Act::GoTo(9), "moves=5-1-9-3"),
        (Act::Press(Move(2)), "moves=5-1-9-3-2"),
    ] {
        let address = format!("#/classic/analyse?{query}");
        assert_eq!(followed(&tab.act(&mut board, act)), Some(address.as_str()));
        assert_eq!(open(&tab, &address).study, board.study);
    }
}

#[test]
fn it_asks_for_spell_after_spell_until_the_search_is_finished_but_not_while_hidden() {
    let mut tab = Tab::new();
    let (mut board, question) =
        (open(&tab, "#/four-in-a-row/analyse?moves=44"), Question::Analyse(record("four-in-a-row?moves=44")));
    assert_eq!(asked(&tab.answer(&mut board, found(Forecast::Win(None), false))), Some(&question));
    assert_eq!((said(&board).as_str(), board.is_searching()), ("X wins. Best so far: column 4.", true));
    tab.is_hidden = true;
    assert_eq!(asked(&tab.answer(&mut board, found(Forecast::Win(None), false))), None);
    tab.is_hidden = false;
    assert_eq!(asked(&tab.wait(&mut board, 0)), Some(&question));
    assert_eq!(asked(&tab.answer(&mut board, found(Forecast::Win(Some(20)), true))), None);
    assert_eq!((said(&board).as_str(), board.is_searching()), ("X wins in 20. Best: column 4.", false));
}

#[test]
fn a_move_keeps_the_worker_and_drops_what_it_says_of_the_last_position() {
    let tab = Tab::new();
    let mut board = open(&tab, "#/four-in-a-row/analyse");
    assert!(!tab.act(&mut board, Act::Press(Move(1))).contains(&Command::StopThinking));
    let commands = tab.answer(&mut board, found(Forecast::Win(Some(21)), true));
    assert_eq!(asked(&commands), Some(&Question::Analyse(record("four-in-a-row?moves=1"))));
    assert_eq!(board.findings, Findings::default());
}

#[test]
fn the_box_takes_moves_and_links_and_bad_text_changes_nothing() {
    let tab = Tab::new();
    let mut board = open(&tab, "#/four-in-a-row/analyse");
    for (text, moves) in [
        ("1. 4 4 2. 5 3", "4453"),
        ("See https://example.org/#/four-in-a-row/review?vs=easy&moves=4-1.", "41"),
        ("44 8", "41"),
    ] {
        tab.act(&mut board, typed(text));
        assert_eq!(board.moves_text(), moves);
    }
    assert_eq!(said(&board), "Move 3: there is no column 8.");
    tab.act(&mut board, Act::GoTo(1));
    for (text, moves) in [("4-", "4"), ("", ""), ("72", "72")] {
        tab.act(&mut board, typed(text));
        assert_eq!((board.moves_text().as_str(), board.study.game.moves_text().as_str()), (moves, "4-1"));
    }
    let commands = tab.act(&mut board, typed("#/five-by-five?count=once&moves=13"));
    assert_eq!(replaced(&commands), Some("#/five-by-five/analyse?count=once&moves=13"));
}

#[test]
fn a_half_typed_move_or_a_slip_of_the_finger_is_not_kept_in_the_game() {
    let tab = Tab::new();
    for (start, texts, end) in [
        ("five-by-five/analyse", &["1", "13", "13-1", "13-12"][..], "five-by-five/analyse?moves=13-12"),
        ("five-by-five/analyse?moves=13", &["13-1", "13-12"], "five-by-five/analyse?moves=13-12"),
        ("four-in-a-row/analyse", &["4456", "445", "4453"], "four-in-a-row/analyse?moves=4-4-5-3"),
        ("four-in-a-row/analyse", &["4453", "12"], "four-in-a-row/analyse?moves=1-2"),
    ] {
        let mut board = open(&tab, &format!("#/{start}"));
        for text in texts {
            tab.act(&mut board, typed(text));
        }
        assert_eq!(board.study, open(&tab, &format!("#/{end}")).study);
    }
}

#[test]
fn nothing_is_counted_on_the_board_or_in_a_round_played_from_it() {
    let tab = Tab::new();
    let mut board = open(&tab, "#/classic/analyse");
    let stored = tab.stored();
    for chosen in [1, 4, 2, 5, 3] {
        tab.act(&mut board, Act::Press(Move(chosen)));
    }
    assert_eq!((said(&board).as_str(), board.is_searching(), tab.stored()), ("X has won.", false, stored));

    for shown in [0, 4] {
        tab.act(&mut board, Act::GoTo(shown));
        tab.act(&mut board, Act::ChooseSide(Some(Mark::X)));
        let commands = tab.act(&mut board, Act::PlayAgainst(Level::Easy));
        let Command::Go(Navigation::Push(address)) = &commands[0] else { panic!("{commands:?}") };
        let play = tab.open(address);
        assert!(address.starts_with("#/classic/retry?vs=easy") && play.is_practice());
        assert_eq!(play.round.record().len(), shown);
    }
}
