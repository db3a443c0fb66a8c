//! The computer: solvers, levels, the coach and the puzzles. In the browser it runs in the worker.

pub mod coach;
pub mod levels;
pub mod lookahead;
pub mod notes;
pub mod oracle;
pub mod perfect;
pub mod puzzles;
pub mod self_play;
mod sets;
pub mod solvers;
pub mod tactics;
#[cfg(test)]
mod tests;
pub mod ultimate;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Advice, Answer, Forecast, Question, decode, encode};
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

/// What a question is put to.
enum Mind<'a> {
    Solver(&'a mut Oracle),
    /// Ultimate's.
    Search(&'a mut Search),
    /// Serves any game, and proves nothing.
    Lookahead,
}

impl Engine {
    /// The seed decides between equal moves.
    pub fn new(seed: u64) -> Self {
        Self { oracle: None, search: None, rng: Rng::with_seed(seed) }
    }

    /// Whether the worker must fetch Ultimate's weights before this encoded question can be answered.
    pub fn needs_weights(&self, question: &[u8]) -> bool {
        let game = decode(question).and_then(|question: Question| Some(question.record()?.game()));
        self.search.is_none() && game.is_some_and(ultimate::is_ultimate)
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
        match question {
            Question::Move(level, record) => send(Answer::Move(self.choose(*level, record.position()))),
            Question::Draw(level, mark, record) => {
                send(Answer::Draw(self.accepts_draw(*level, *mark, record.position())))
            }
            Question::Hint(record) => send(Answer::Hint(self.hint(record.position()))),
            Question::Values(record) => self.values(record.position(), send),
            Question::Review(record) => self.review(record, record.len(), send),
            Question::Judge(record) => self.review(record, 1, send),
            Question::Line(record, first) => send(Answer::Line(self.line(record.position(), *first))),
            Question::Defence(record) => {
                let (chosen, forecast) = self.defence(record.position());
                send(Answer::Defence(chosen, forecast));
            }
            Question::Puzzle(id) => send(Answer::Puzzle(puzzles::setting(*id))),
        }
    }

    /// The computer's move in an unfinished game.
    pub fn choose(&mut self, level: Level, position: &Position) -> Move {
        match self.mind(level, position) {
            (Mind::Solver(oracle), rng) => {
                let goal = perfect::goal(oracle, position);
                perfect::best_move(oracle, position, goal, rng).0
            }
            (Mind::Search(search), rng) => {
                ultimate::levels::choose(level, &State::of(position), search, rng).into()
            }
            (Mind::Lookahead, rng) => levels::choose(level, position, rng),
        }
    }

    /// It does unless `player`, to move or not, has a forced win that this level can see.
    fn accepts_draw(&mut self, level: Level, player: Mark, position: &Position) -> bool {
        match self.mind(level, position).0 {
            Mind::Solver(oracle) => {
                let value = oracle.solve(position, Goal::Outcome);
                if player == position.to_move() { value.low <= 0 } else { value.high >= 0 }
            }
            // No position repeats, so there is never a draw to agree.
            Mind::Search(_) => false,
            Mind::Lookahead => !levels::sees_forced_win(level, player, position),
        }
    }

    fn hint(&mut self, position: &Position) -> Advice {
        match self.mind(Level::Perfect, position) {
            (Mind::Solver(oracle), rng) => coach::hint(oracle, position, rng),
            (Mind::Search(search), _) => ultimate::coach::hint(search, &State::of(position)),
            (Mind::Lookahead, rng) => coach::estimates::hint(position, rng),
        }
    }

    fn values(&mut self, position: &Position, send: &mut dyn FnMut(Answer)) {
        match self.mind(Level::Perfect, position).0 {
            Mind::Solver(oracle) => coach::values(oracle, position, send),
            Mind::Search(search) => ultimate::coach::values(search, &State::of(position), send),
            Mind::Lookahead => coach::estimates::values(position, send),
        }
    }

    /// Judges the last `count` actions.
    fn review(&mut self, record: &Record, count: usize, send: &mut dyn FnMut(Answer)) {
        match self.mind(Level::Perfect, record.position()) {
            (Mind::Solver(oracle), rng) => coach::review(oracle, record, count, rng, send),
            (Mind::Search(search), _) => ultimate::coach::review(search, record, count, send),
            (Mind::Lookahead, _) => coach::estimates::review(record, count, send),
        }
    }

    fn line(&mut self, position: &Position, first: Move) -> Vec<Move> {
        match self.mind(Level::Perfect, position) {
            (Mind::Solver(oracle), rng) => coach::line(oracle, position, first, rng),
            (Mind::Search(search), _) => ultimate::coach::line(search, &State::of(position), first.into()),
            (Mind::Lookahead, rng) => coach::estimates::line(position, first, rng),
        }
    }

    fn defence(&mut self, position: &Position) -> (Move, Forecast) {
        match self.mind(Level::Perfect, position) {
            (Mind::Solver(oracle), rng) => {
                let (chosen, value) = perfect::best_move(oracle, position, Goal::Score, rng);
                (chosen, coach::forecast(oracle, position, value))
            }
            (Mind::Search(search), _) => ultimate::coach::defence(search, &State::of(position)),
            (Mind::Lookahead, _) => unreachable!("a puzzle needs proofs"),
        }
    }

    /// The best that this level may use in this position's game.
    fn mind(&mut self, level: Level, position: &Position) -> (Mind<'_>, &mut Rng) {
        if ultimate::is_ultimate(position.game()) {
            #[cfg(not(target_arch = "wasm32"))]
            if self.search.is_none() {
                self.load_weights(ultimate::WEIGHTS).expect("the weights fit the network");
            }
            let search = self.search.as_mut().expect("the worker has fetched the weights");
            return (Mind::Search(search), &mut self.rng);
        }
        if level != Level::Perfect {
            return (Mind::Lookahead, &mut self.rng);
        }
        if !self.oracle.as_ref().is_some_and(|oracle| oracle.suits(position)) {
            // The old table goes first, so that there are never two.
            self.oracle = None;
            self.oracle = Oracle::new(position, TABLE_MEGABYTES, true);
        }
        (self.oracle.as_mut().map_or(Mind::Lookahead, Mind::Solver), &mut self.rng)
    }
}
