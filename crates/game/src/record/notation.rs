//! Lists of moves, as we write them and as people type them.

use std::fmt::{self, Display};

use super::MOST_ACTIONS;
use crate::fields::excerpt;
use crate::rules::{Action, Game, Illegal, Move};

/// Why a list of moves was refused. Moves are counted from 1. Displays as a sentence that a player can read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadMoves {
    /// That move is not a number, `t` or `d`.
    Unreadable(usize, String),
    /// The rules refuse that move.
    Illegal(usize, Illegal),
    /// There are more than 10,000.
    TooMany,
}

impl Display for BadMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable(number, text) => write!(f, "Move {number}: “{text}” is not a move"),
            Self::Illegal(number, why) => write!(f, "Move {number}: {why}"),
            Self::TooMany => f.write_str("Too many moves: the limit is 10,000"),
        }
    }
}

impl std::error::Error for BadMoves {}

/// Reads moves without playing them. Digits may run together where every move has as many.
pub fn read_actions(moves: &str, game: Game) -> Result<Vec<Action>, BadMoves> {
    let digits_each = match game.shape() {
        shape if shape.has_groups => 2,
        shape if shape.move_count() <= 9 => 1,
        _ => usize::MAX,
    };
    // Phone keyboards turn hyphens into dashes.
    let is_separator = |c: char| c.is_ascii_whitespace() || matches!(c, '-' | ',' | '–' | '—' | '\u{a0}');
    let mut actions = Vec::new();
    for word in moves.split(is_separator) {
        let mut rest = word;
        while !rest.is_empty() {
            let length = rest.chars().take(digits_each).map(char::len_utf8).sum();
            let (token, after) = rest.split_at(length);
            let action = match token {
                "t" | "T" => Some(Action::TimeOut),
                "d" | "D" => Some(Action::AgreeDraw),
                digits => {
                    digits.parse::<u32>().ok().and_then(|n| Some(Action::Place(Move(n.try_into().ok()?))))
                }
            };
            actions.push(action.ok_or_else(|| BadMoves::Unreadable(actions.len() + 1, excerpt(rest)))?);
            if actions.len() > MOST_ACTIONS {
                return Err(BadMoves::TooMany);
            }
            rest = after;
        }
    }
    Ok(actions)
}
