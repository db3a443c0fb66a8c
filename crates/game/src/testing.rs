//! Shorthand for tests.

use fastrand::Rng;

use crate::address::{Address, Match};
use crate::record::Record;
use crate::rules::{Action, Game, Position};

pub fn game(id: &str) -> Game {
    Game::from_id(id).unwrap()
}

pub fn played(address: &str) -> Match {
    match Address::parse(address) {
        Ok(Address::Play(played)) => played,
        other => panic!("{address} gives {other:?}"),
    }
}

pub fn record(address: &str) -> Record {
    played(address).record
}

pub fn play(id: &str, moves: &str) -> Position {
    *record(&format!("{id}?moves={moves}")).position()
}

/// Plays on at random, time-outs included, for at most `length` more actions.
pub fn wander(mut record: Record, length: usize, rng: &mut Rng) -> Record {
    for _ in 0..length {
        let moves: Vec<_> = record.position().legal_moves().collect();
        let Some(chosen) = rng.choice(moves) else { break };
        if rng.u8(..8) > 0 || record.push(Action::TimeOut).is_err() {
            record.push(Action::Place(chosen)).unwrap();
        }
    }
    record
}

/// A random unfinished game with this many cells vacant.
pub fn endgame(blank: &Record, vacant: usize, rng: &mut Rng) -> Record {
    let length = blank.position().vacant().len() - vacant;
    loop {
        let mut record = blank.clone();
        // Avoiding wins lets a long game stay unfinished.
        while record.len() < length {
            let quiet: Vec<_> =
                record.position().children().filter(|(_, child)| child.outcome().is_none()).collect();
            let Some((chosen, _)) = rng.choice(quiet) else { break };
            record.push(Action::Place(chosen)).unwrap();
        }
        if record.len() == length {
            return record;
        }
    }
}
