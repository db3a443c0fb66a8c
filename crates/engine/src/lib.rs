//! The computer: solvers, levels, the coach and the puzzles. In the browser it runs in the worker.

pub mod coach;
pub mod levels;
pub mod lookahead;
pub mod notes;
pub mod oracle;
pub mod perfect;
pub mod puzzles;
pub mod self_play;
pub mod solvers;
mod tactics;
#[cfg(test)]
mod tests;
pub mod ultimate;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Answer, Question, decode, encode};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Move, Position};

use oracle::{Goal, Oracle};
use ultimate::network::WrongSize;
use ultimate::search::Search;
use ultimate::state::State;

/// A larger table costs a new worker more to clear than it saves in all but the longest searches.
pub const TABLE_MEGABYTES: usize = 8;

/// Answers questions about any game, and remembers what it can between them.
pub struct Engine {
    oracle: Option<Oracle>,
    /// Ultimate's, once it has its weights.
    search: Option<Search>,
    rng: Rng,
}

impl Engine {
    /// The seed decides between equal moves.
    pub fn new(seed: u64) -> Self {
        Self { oracle: None, search: None, rng: Rng::with_seed(seed) }
    }

    /// Whether the worker must fetch Ultimate's weights before this encoded question can be answered.
    pub fn needs_weights(&self, question: &[u8]) -> bool {
        self.search.is_none()
            && decode(question).is_some_and(|question| ultimate::subject(&question).is_some())
    }

    pub fn load_weights(&mut self, weights: &[u8]) -> Result<(), WrongSize> {
        self.search = Some(ultimate::new_search(weights)?);
        Ok(())
    }

    /// Sends the encoded answers to an encoded question, each as soon as it is known, and then `Done`.
    pub fn respond(&mut self, question: &[u8], send: &mut dyn FnMut(&[u8])) {
        let question = decode(question).expect("the page and the worker are of one version");
        self.answer(&question, &mut |answer| send(&encode(&answer)));
        send(&encode(&Answer::Done));
    }

    pub fn answer(&mut self, question: &Question, send: &mut dyn FnMut(Answer)) {
        if let Some(state) = ultimate::subject(question) {
            let (search, rng) = self.searching();
            return ultimate::answer(question, &state, search, rng, send);
        }
        match question {
            Question::Move(level, record) => send(Answer::Move(self.choose(*level, record.position()))),
            Question::Draw(level, mark, record) => {
                send(Answer::Draw(!self.sees_forced_win(*level, *mark, record.position())));
            }
            Question::Hint(record) => send(Answer::Hint(match self.fitted(record.position()) {
                (Some(oracle), rng) => coach::hint(oracle, record.position(), rng),
                (None, rng) => coach::estimates::hint(record.position(), rng),
            })),
            Question::Values(record) => match self.fitted(record.position()) {
                (Some(oracle), _) => coach::values(oracle, record.position(), send),
                (None, _) => coach::estimates::values(record.position(), send),
            },
            Question::Review(record) => self.review(record, record.len(), send),
            Question::Judge(record) => self.review(record, 1, send),
            Question::Line(record, first) => send(Answer::Line(match self.fitted(record.position()) {
                (Some(oracle), rng) => coach::line(oracle, record.position(), *first, rng),
                (None, rng) => coach::estimates::line(record.position(), *first, rng),
            })),
            Question::Defence(record) => {
                let (oracle, rng) = self.fitted(record.position());
                let oracle = oracle.expect("puzzles are set in solved games");
                let (chosen, value) = perfect::best_move(oracle, record.position(), Goal::Score, rng);
                send(Answer::Defence(chosen, coach::forecast(oracle, record.position(), value)));
            }
            Question::Puzzle(number) => send(Answer::Puzzle(puzzles::numbered(*number))),
        }
    }

    /// The computer's move in an unfinished game.
    pub fn choose(&mut self, level: Level, position: &Position) -> Move {
        if ultimate::is_ultimate(position.game()) {
            let (search, rng) = self.searching();
            return ultimate::levels::choose(level, &State::of(position), search, rng).into();
        }
        if level == Level::Perfect
            && let (Some(oracle), rng) = self.fitted(position)
        {
            let goal = perfect::goal(oracle, position);
            return perfect::best_move(oracle, position, goal, rng).0;
        }
        levels::choose(level, position, &mut self.rng)
    }

    fn review(&mut self, record: &Record, count: usize, send: &mut dyn FnMut(Answer)) {
        match self.fitted(record.position()) {
            (Some(oracle), rng) => coach::review(oracle, record, count, rng, send),
            (None, _) => coach::estimates::review(record, count, send),
        }
    }

    /// Whether `player`, to move or not, has a forced win that this level can see.
    fn sees_forced_win(&mut self, level: Level, player: Mark, position: &Position) -> bool {
        if level == Level::Perfect
            && let (Some(oracle), _) = self.fitted(position)
        {
            let value = oracle.solve(position, Goal::Outcome);
            return if player == position.to_move() { value.low > 0 } else { value.high < 0 };
        }
        levels::sees_forced_win(level, player, position)
    }

    fn searching(&mut self) -> (&mut Search, &mut Rng) {
        #[cfg(not(target_arch = "wasm32"))]
        if self.search.is_none() {
            self.load_weights(ultimate::WEIGHTS).expect("the weights fit the network");
        }
        (self.search.as_mut().expect("the worker has fetched the weights"), &mut self.rng)
    }

    /// The oracle for this position's game, if the game has a solver.
    fn fitted(&mut self, position: &Position) -> (Option<&mut Oracle>, &mut Rng) {
        if !self.oracle.as_ref().is_some_and(|oracle| oracle.suits(position)) {
            // The old table goes first, so that there are never two.
            self.oracle = None;
            self.oracle = Oracle::new(position, TABLE_MEGABYTES, true);
        }
        (self.oracle.as_mut(), &mut self.rng)
    }
}
