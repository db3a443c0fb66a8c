//! Puzzles, in words.

use noughts_game::messages::{Forecast, Idea};
use noughts_game::puzzle::{Aim, Standing};
use noughts_game::rules::{Game, Mark};

use super::{game_name, idea_name, paragraph};
use crate::say;

pub fn title(game: Game, aim: Aim) -> String {
    match aim {
        Aim::Win(moves) => say!("puzzle.title", game = game_name(game), moves = moves),
        Aim::WinOnPoints => say!("puzzle.title-only-move", game = game_name(game)),
        Aim::Draw => say!("puzzle.title-draw", game = game_name(game)),
    }
}

/// `mark` is the player's.
pub(super) fn standing(standing: Standing, mark: Mark, named: Option<Idea>) -> String {
    let other = mark.other();
    match standing {
        Standing::Loading => say!("puzzle.loading"),
        Standing::Start(Aim::Win(moves)) => say!("puzzle.start", mark = mark, moves = moves),
        Standing::Start(Aim::WinOnPoints) => say!("puzzle.find-the-win", mark = mark),
        Standing::Start(Aim::Draw) => say!("puzzle.hold", mark = mark),
        Standing::Right(moves) => say!("puzzle.right", moves = moves),
        Standing::Defending => say!("puzzle.defending", other = other),
        Standing::Refuted(Forecast::Loss(_)) => say!("puzzle.too-slow"),
        Standing::Refuted(Forecast::Win(Some(0))) => say!("puzzle.own-line"),
        Standing::Refuted(Forecast::Win(_) | Forecast::Lead(1..)) => say!("puzzle.loses", other = other),
        Standing::Refuted(_) => say!("puzzle.draws", other = other),
        Standing::Solved => paragraph(&[Some(say!("puzzle.solved")), named.map(idea)]),
    }
}

pub fn idea(idea: Idea) -> String {
    say!("puzzle.idea", idea = idea_name(idea))
}
