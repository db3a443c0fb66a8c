//! Whole games that the computer plays by itself, for the generators, the tournament and the tests.

use noughts_game::record::Record;
use noughts_game::rules::{Action, Count, Game, Move, OptionKind, Options};

/// The name and empty board of each game, under each option that changes best play.
pub fn variants() -> Vec<(String, Record)> {
    let mut variants = Vec::new();
    for game in Game::all() {
        let name = game.about().name;
        variants.push((name.to_owned(), Record::new(game, Options::default())));
        if game.offers(OptionKind::Count) {
            let once = Options::default().with(OptionKind::Count, Count::Once as usize);
            variants.push((format!("{name}, once"), Record::new(game, once)));
        }
    }
    variants
}

/// Plays a game to its end. A third repetition is a draw.
pub fn play_out(start: &Record, mut choose: impl FnMut(&Record) -> Move) -> Record {
    let mut record = start.clone();
    while !record.is_over() {
        let action = if record.may_agree_draw() { Action::AgreeDraw } else { Action::Place(choose(&record)) };
        record.push(action).expect("the computer plays legal moves");
    }
    record
}
