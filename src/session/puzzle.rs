//! Working at a puzzle: X is to win in a set number of moves against the best defence.

use crate::protocol::Forecast;
use crate::record::Record;
use crate::rules::{Action, Illegal, Mark, Move, Outcome};
use crate::words::count_of;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stage {
    Solving,
    /// Waiting for the computer's defence.
    Defending,
    /// X's last move let the win slip; the defence leaves O this.
    Refuted(Forecast),
    Solved,
}

pub(crate) struct Puzzle {
    pub record: Record,
    pub stage: Stage,
    /// How many actions set up the puzzle.
    start: usize,
    moves_allowed: u32,
}

impl Puzzle {
    pub fn new(record: Record, moves_allowed: u32) -> Self {
        Self { start: record.len(), record, stage: Stage::Solving, moves_allowed }
    }

    fn moves_left(&self) -> u32 {
        self.moves_allowed.saturating_sub((self.record.len() - self.start).div_ceil(2) as u32)
    }

    /// Whether a move was made. Presses out of turn are ignored.
    pub fn press(&mut self, chosen: Move) -> Result<bool, Illegal> {
        if self.stage != Stage::Solving {
            return Ok(false);
        }
        self.record.push(Action::Place(chosen))?;
        self.stage = match self.record.position().outcome() {
            None => Stage::Defending,
            Some(Outcome::Won(Mark::X)) => Stage::Solved,
            Some(_) => Stage::Refuted(Forecast::Draw),
        };
        Ok(true)
    }

    /// Plays O's best move. `forecast` is for O.
    pub fn defend(&mut self, chosen: Move, forecast: Forecast) {
        if self.stage == Stage::Defending && self.record.push(Action::Place(chosen)).is_ok() {
            let in_time = matches!(forecast, Forecast::Loss(Some(moves)) if moves <= self.moves_left());
            self.stage = if in_time { Stage::Solving } else { Stage::Refuted(forecast) };
        }
    }

    /// Takes back a refuted move.
    pub fn retry(&mut self) {
        if matches!(self.stage, Stage::Refuted(_)) {
            let wrong_move = self.start + (self.record.len() - self.start - 1) / 2 * 2;
            self.record = self.record.truncated(wrong_move);
            self.stage = Stage::Solving;
        }
    }

    pub fn status(&self) -> String {
        match self.stage {
            Stage::Solving if self.record.len() == self.start => {
                format!("X to play and win in {}", self.moves_allowed)
            }
            Stage::Solving => format!("Right. Now win in {}", self.moves_left()),
            Stage::Defending => "O is thinking…".into(),
            Stage::Refuted(Forecast::Loss(_)) => {
                "Not that one: after this reply the win takes too long.".into()
            }
            Stage::Refuted(Forecast::Win(_)) => "Not that one: with this reply O wins.".into(),
            Stage::Refuted(_) => "Not that one: now O holds the draw.".into(),
            Stage::Solved => "Solved!".into(),
        }
    }
}

/// A result to share, which gives nothing away.
pub(crate) fn boast(game: &str, moves: u32, tries: u32, streak: u32) -> String {
    let days = count_of(streak as usize, "day");
    format!("Noughts puzzle: {game}, win in {moves}. ✅ Solved on try {tries}. Streak: {days}.")
}
