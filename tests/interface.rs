//! Everything that `noughts::rules` and `noughts::record` offered in the first release, used as a program would.

use std::error::Error;
use std::fmt::Debug;

use noughts::record::{BadMoves, Record};
use noughts::rules::{Action, Cell, Game, Illegal, Mark, Move, Options, Outcome, Position};

fn plain_value<T: Copy + Debug + Eq + Send + Sync + 'static>(value: T) -> T {
    value
}

fn blank(id: &str) -> Record {
    Record::new(Game::from_id(id).unwrap(), Options::default())
}

#[test]
fn the_five_games_keep_their_ids_names_and_order() {
    let games: Vec<_> =
        Game::all().take(5).map(|game| format!("{:?} {}", plain_value(game), game.name())).collect();
    let expected = [
        "classic Classic",
        "advanced Advanced",
        "four-in-a-row Four in a row",
        "pyramid Pyramid",
        "five-by-five 5 x 5",
    ];
    assert_eq!(games, expected);
    assert_eq!((Game::from_id("pyramid").map(Game::id), Game::from_id("chess")), (Some("pyramid"), None));
}

#[test]
fn a_position_is_a_value_that_plays_on() {
    let game = Game::from_id("four-in-a-row").unwrap();
    let start = plain_value(Position::new(game, plain_value(Options::default())));
    let after = start.play(plain_value(Action::Place(Move(4)))).unwrap();
    assert_eq!((after.game(), after.to_move(), after.outcome()), (game, Mark::default().other(), None));
    assert_eq!([39, 32, 0, 255].map(|cell| after.mark_at(Cell(cell))), [Some(Mark::X), None, None, None]);
    assert_eq!(start.legal_moves().map(|Move(column)| column).collect::<Vec<_>>(), [1, 2, 3, 4, 5, 6, 7]);
    assert_eq!(start.play(Action::TimeOut), Err(plain_value(Illegal::NoClock)));
    assert_eq!(format!("{} {} {}", Mark::O, Action::TimeOut, Action::AgreeDraw), "O t d");
}

#[test]
fn a_record_pushes_pops_and_replays() {
    let mut record = blank("classic");
    record.replay("1 4 2 5").unwrap();
    let earlier = record.clone();
    record.push(Action::Place(Move(3))).unwrap();
    assert_eq!(
        (record.position().outcome(), record.actions().len()),
        (Some(plain_value(Outcome::Won(Mark::X))), 5)
    );
    assert_eq!((record.pop(), &record), (Some(Action::Place(Move(3))), &earlier));
    assert_eq!(record.replay("9-9"), Err(BadMoves::Illegal(6, Illegal::CellTaken(Move(9)))));
    assert_eq!(
        (record.moves_text().as_str(), record.position().mark_at(Cell(9))),
        ("1-4-2-5-9", Some(Mark::X))
    );
}

#[test]
fn errors_keep_their_words() {
    let words = |id, moves: &str| Box::<dyn Error>::from(blank(id).replay(moves).unwrap_err()).to_string();
    assert_eq!(words("classic", "5x"), "Move 2: “x” is not a move");
    assert_eq!(words("four-in-a-row", "1111111"), "Move 7: column 1 is full");
    assert_eq!(
        words("classic", "d"),
        "Move 1: a draw can be agreed only once a position has come up three times"
    );
    assert_eq!(words("advanced", &"12348679".repeat(1251)), "Too many moves: the limit is 10,000");
}
