//! Working at one puzzle, against the best defence.

use super::Aim;
use crate::fields::join;
use crate::messages::Forecast;
use crate::record::Record;
use crate::rules::{Action, Illegal, Mark, Move, Outcome};

/// Where the player has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Waiting for the worker to send the puzzle.
    Loading,
    Start(Aim),
    /// Right so far, with this many moves left.
    Right(u32),
    /// Waiting for the computer's defence.
    Defending,
    /// The player's last move fell short, and leaves the defender this.
    Refuted(Forecast),
    Solved,
}

#[derive(Clone)]
pub struct Attempt {
    pub record: Record,
    pub aim: Aim,
    /// How many actions set up the puzzle.
    start: usize,
    refutation: Option<Forecast>,
    /// Whether the one move that is asked for has been found. The game need not be played out.
    is_found: bool,
}

impl Attempt {
    /// `made` are the moves of an earlier visit, as [`Attempt::sound_moves`] gave them.
    pub fn new(setting: Record, aim: Aim, made: &str) -> Self {
        let (start, mut resumed) = (setting.len(), setting.clone());
        let record = if resumed.replay(made).is_ok() { resumed } else { setting };
        Self { record, aim, start, refutation: None, is_found: false }
    }

    /// The moves that set the puzzle up.
    pub fn setting(&self) -> Record {
        self.record.truncated(self.start)
    }

    /// The player's side.
    pub fn mark(&self) -> Mark {
        self.record.positions()[self.start].to_move()
    }

    fn made(&self) -> usize {
        self.record.len() - self.start
    }

    fn moves_left(&self) -> u32 {
        let Aim::Win(moves) = self.aim else { return 0 };
        moves.saturating_sub(self.made().div_ceil(2) as u32)
    }

    pub fn standing(&self) -> Standing {
        match (self.refutation, self.record.outcome()) {
            (Some(forecast), _) => Standing::Refuted(forecast),
            _ if self.is_found => Standing::Solved,
            (_, Some(Outcome::Won(winner))) if winner == self.mark() => Standing::Solved,
            (_, Some(Outcome::Won(_))) => Standing::Refuted(Forecast::Win(Some(0))),
            (_, Some(Outcome::Draw)) if self.aim == Aim::Draw => Standing::Solved,
            (_, Some(Outcome::Draw)) => Standing::Refuted(Forecast::Draw),
            _ if self.made() == 0 => Standing::Start(self.aim),
            _ if self.made() % 2 == 1 => Standing::Defending,
            _ => Standing::Right(self.moves_left()),
        }
    }

    pub fn awaits_move(&self) -> bool {
        matches!(self.standing(), Standing::Start(_) | Standing::Right(_))
    }

    pub fn press(&mut self, chosen: Move) -> Result<(), Illegal> {
        self.record.push(Action::Place(chosen))
    }

    /// Plays the defender's best move, unless the puzzle is solved without it. `forecast` is for the defender.
    pub fn defend(&mut self, chosen: Move, forecast: Forecast) {
        self.is_found = match self.aim {
            Aim::Win(_) => false,
            Aim::WinOnPoints => forecast.sign() < 0,
            Aim::Draw => forecast.sign() <= 0,
        };
        // Where a line loses, the forecast counts the loser's moves, of which this is one more.
        let allowed = self.moves_left() + u32::from(!self.record.position().lines_win());
        if !self.is_found && self.press(chosen).is_ok() {
            let is_in_time = matches!(forecast, Forecast::Loss(Some(moves)) if moves <= allowed);
            self.refutation = (!is_in_time).then_some(forecast);
        }
    }

    /// How many actions remain once a refuted move is taken back.
    fn sound_length(&self) -> usize {
        let is_refuted = matches!(self.standing(), Standing::Refuted(_));
        if is_refuted { self.start + self.made().saturating_sub(1) / 2 * 2 } else { self.record.len() }
    }

    pub fn sound_moves(&self) -> String {
        join(&self.record.actions()[self.start..self.sound_length()])
    }

    pub fn retry(&mut self) {
        self.record = self.record.truncated(self.sound_length());
        self.refutation = None;
    }

    pub fn restart(&mut self) {
        *self = Self::new(self.setting(), self.aim, "");
    }
}
