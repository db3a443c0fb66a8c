//! Books of positions that are slow to solve, each with a best move and its result.
//!
//! A book is text, a note to a line: the moves as letters (`a` is 1) ending in the best move, a space, then
//! the score for whoever made it, or `W` or `L` where only a win or a loss was proved.

use noughts_game::rules::{Count, Move, Position};

use super::solvers::Bounds;

pub struct Note {
    pub moves: Vec<Move>,
    pub value: Bounds,
}

impl Note {
    pub fn parse(line: &str) -> Option<Self> {
        let (letters, value) = line.split_once(' ')?;
        let value = match value {
            "W" => Bounds::of_sign(1),
            "L" => Bounds::of_sign(-1),
            score => Bounds::exact(score.parse().ok()?),
        };
        Some(Self {
            moves: letters.bytes().map(|letter| Move(letter.wrapping_sub(b'a' - 1))).collect(),
            value,
        })
    }

    pub fn line(&self) -> String {
        let letters: String = self.moves.iter().map(|chosen| char::from(b'a' - 1 + chosen.0)).collect();
        match self.value.score() {
            Some(score) => format!("{letters} {score}"),
            None if self.value.low > 0 => format!("{letters} W"),
            None => format!("{letters} L"),
        }
    }

    /// The positions before and after the best move.
    pub fn positions(&self, start: Position) -> Option<(Position, Position)> {
        let step = |(_, position): (_, Position), &chosen| Some((position, position.after(chosen)?));
        self.moves.iter().try_fold((start, start), step)
    }
}

macro_rules! book {
    ($name:literal) => {
        Some(($name, include_str!(concat!("../../../assets/books/", $name))))
    };
}

/// The file name and text of the book for a position's game and options.
pub fn shipped(position: &Position) -> Option<(&'static str, &'static str)> {
    match (position.game().id(), position.options().count()) {
        ("four-in-a-row", _) => book!("four-in-a-row.txt"),
        ("five-by-five", Count::Overlap) => book!("five-by-five.txt"),
        _ => None,
    }
}
