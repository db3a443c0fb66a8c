//! A game as a list of actions, and that list as text. Saves, links and worker requests all use it.

mod notation;
mod pasted;
mod wire;

pub use notation::{BadMoves, read_actions};
pub use pasted::read_pasted;

use std::collections::BTreeMap;

use crate::fields::join;
use crate::rules::{Action, Game, Illegal, Options, Outcome, Position};

/// The most actions that a game can hold.
pub const MOST_ACTIONS: usize = 10_000;

/// A legal game from the empty board, with every position that it passed through.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    actions: Vec<Action>,
    /// One more than there are actions.
    positions: Vec<Position>,
    /// How many actions had been played when a position first came up for the third time.
    repeated_at: Option<usize>,
}

impl Record {
    /// A game that has not begun.
    pub fn new(game: Game, options: Options) -> Self {
        Self { actions: Vec::new(), positions: vec![Position::new(game, options)], repeated_at: None }
    }

    /// The position after the last action.
    pub fn position(&self) -> &Position {
        &self.positions[self.actions.len()]
    }

    /// The actions in the order they were played.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Plays an action.
    ///
    /// # Errors
    /// When the rules refuse it, which leaves the record as it was.
    pub fn push(&mut self, action: Action) -> Result<(), Illegal> {
        // A server holds thousands of records, and doubling would leave each half empty.
        self.positions.reserve_exact(1);
        self.push_counting(action, |earlier, next| 1 + earlier.iter().filter(|old| next.repeats(old)).count())
    }

    /// Takes back the last action.
    pub fn pop(&mut self) -> Option<Action> {
        let action = self.actions.pop()?;
        self.positions.pop();
        self.repeated_at = self.repeated_at.filter(|&length| length <= self.actions.len());
        Some(action)
    }

    /// Plays moves written as in an address.
    ///
    /// # Errors
    /// At the first move that is unreadable or illegal. Legal moves before it may have been played.
    pub fn replay(&mut self, moves: &str) -> Result<(), BadMoves> {
        let actions = read_actions(moves, self.game())?;
        self.extend(&actions).map_err(|why| BadMoves::Illegal(self.actions.len() + 1, why))
    }

    /// As many pushes, but it counts the positions as it goes. Each push would look through them all.
    fn extend(&mut self, actions: &[Action]) -> Result<(), Illegal> {
        let mut seen = BTreeMap::new();
        let mut count = |position: &Position| {
            let times = seen.entry((position.turns() % 2, position.mover_view())).or_insert(0);
            *times += 1;
            *times
        };
        if self.may_yet_repeat() {
            self.positions.iter().for_each(|position| _ = count(position));
        }
        actions.iter().try_for_each(|&action| self.push_counting(action, |_, next| count(next)))
    }

    /// `times` says how often a position has come up, given those before it.
    fn push_counting(
        &mut self,
        action: Action,
        times: impl FnOnce(&[Position], &Position) -> usize,
    ) -> Result<(), Illegal> {
        let next = self.position().play(action)?;
        if action == Action::AgreeDraw && self.repeated_at.is_none() {
            return Err(Illegal::NoRepetition);
        }
        if self.actions.len() == MOST_ACTIONS {
            return Err(Illegal::TooLong);
        }
        if self.may_yet_repeat() && times(&self.positions, &next) == 3 {
            self.repeated_at = Some(self.actions.len() + 1);
        }
        self.actions.push(action);
        self.positions.push(next);
        Ok(())
    }

    fn may_yet_repeat(&self) -> bool {
        self.repeated_at.is_none() && self.position().can_repeat()
    }

    /// The moves as written in an address.
    pub fn moves_text(&self) -> String {
        join(&self.actions)
    }

    pub fn game(&self) -> Game {
        self.position().game()
    }

    pub fn options(&self) -> Options {
        self.position().options()
    }

    /// The position before each action, and then the last.
    pub fn positions(&self) -> &[Position] {
        &self.positions
    }

    /// Each action, with the position before it.
    pub fn steps(&self) -> impl DoubleEndedIterator<Item = (&Position, Action)> {
        self.positions.iter().zip(self.actions.iter().copied())
    }

    pub fn len(&self) -> usize {
        self.actions.len()
    }

    pub fn is_empty(&self) -> bool {
        self.actions.is_empty()
    }

    /// The last action, and the position in which it was taken.
    pub fn last(&self) -> Option<(&Position, Action)> {
        let index = self.len().checked_sub(1)?;
        Some((&self.positions[index], self.actions[index]))
    }

    /// The result. A game that can hold no more actions is a draw.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position().outcome().or((self.len() == MOST_ACTIONS).then_some(Outcome::Draw))
    }

    pub fn is_over(&self) -> bool {
        self.outcome().is_some()
    }

    /// Whether the game has begun and not ended.
    pub fn is_under_way(&self) -> bool {
        !self.is_empty() && !self.is_over()
    }

    pub fn may_agree_draw(&self) -> bool {
        self.repeated_at.is_some() && !self.is_over()
    }

    /// The game as it stood after `length` actions.
    pub fn truncated(&self, length: usize) -> Self {
        let mut record = self.clone();
        while record.len() > length {
            record.pop();
        }
        record
    }

    /// Whether this is `earlier`, or `earlier` played further.
    pub fn continues(&self, earlier: &Self) -> bool {
        self.positions[0] == earlier.positions[0] && self.actions.starts_with(&earlier.actions)
    }
}
