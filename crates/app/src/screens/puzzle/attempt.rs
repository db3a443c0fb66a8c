//! Working at one puzzle: X is to win in a set number of moves against the best defence.

use noughts_game::fields::join;
use noughts_game::messages::Forecast;
use noughts_game::record::Record;
use noughts_game::rules::{Action, Illegal, Mark, Move, Outcome};

/// Where the player has got to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Standing {
    /// Waiting for the worker to send the puzzle.
    Loading,
    /// X is to win in this many moves.
    Start(u32),
    /// X is to find the one move that wins on points.
    FindTheWin,
    /// Right so far, with this many moves left.
    Right(u32),
    /// Waiting for the computer's defence.
    Defending,
    /// X's last move let the win slip; the defence leaves O this.
    Refuted(Forecast),
    Solved,
}

pub struct Attempt {
    pub record: Record,
    /// How many actions set up the puzzle.
    start: usize,
    moves_allowed: u32,
    refutation: Option<Forecast>,
    /// Where points decide, the game need not be played out.
    is_won_on_points: bool,
}

impl Attempt {
    /// `made` are the moves of an earlier visit, as [`Attempt::sound_moves`] gave them.
    pub fn new(setting: Record, moves_allowed: u32, made: &str) -> Self {
        let (start, mut resumed) = (setting.len(), setting.clone());
        let record = if resumed.replay(made).is_ok() { resumed } else { setting };
        Self { record, start, moves_allowed, refutation: None, is_won_on_points: false }
    }

    fn made(&self) -> usize {
        self.record.len() - self.start
    }

    fn moves_left(&self) -> u32 {
        self.moves_allowed.saturating_sub(self.made().div_ceil(2) as u32)
    }

    pub fn standing(&self) -> Standing {
        match (self.refutation, self.record.outcome()) {
            (Some(forecast), _) => Standing::Refuted(forecast),
            (_, Some(Outcome::Won(Mark::X))) => Standing::Solved,
            _ if self.is_won_on_points => Standing::Solved,
            (_, Some(_)) => Standing::Refuted(Forecast::Draw),
            _ if self.made() == 0 && self.record.position().points(Mark::X).is_some() => Standing::FindTheWin,
            _ if self.made() == 0 => Standing::Start(self.moves_allowed),
            _ if self.made() % 2 == 1 => Standing::Defending,
            _ => Standing::Right(self.moves_left()),
        }
    }

    pub fn awaits_move(&self) -> bool {
        matches!(self.standing(), Standing::Start(_) | Standing::FindTheWin | Standing::Right(_))
    }

    pub fn press(&mut self, chosen: Move) -> Result<(), Illegal> {
        self.record.push(Action::Place(chosen))
    }

    /// Plays O's best move. `forecast` is for O.
    pub fn defend(&mut self, chosen: Move, forecast: Forecast) {
        self.is_won_on_points = matches!(forecast, Forecast::Lead(..=-1));
        if !self.is_won_on_points && self.press(chosen).is_ok() {
            let is_in_time = matches!(forecast, Forecast::Loss(Some(moves)) if moves <= self.moves_left());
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
}
