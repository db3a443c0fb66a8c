//! The computer: solvers, levels, the coach and the puzzles. In the browser it runs in the worker.

mod analysis;
mod bit_sets;
pub mod coach;
pub mod levels;
pub mod lookahead;
pub mod notes;
pub mod oracle;
pub mod perfect;
pub mod puzzles;
pub mod self_play;
pub mod solvers;
pub mod streams;
pub mod tactics;
#[cfg(test)]
mod tests;
pub mod ultimate;

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Answer, Assessment, Question, decode, encode};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Move, Position};

use analysis::Analyst;
use coach::Coach;
use coach::estimating::EstimatingCoach;
use coach::solving::SolvingCoach;
use oracle::Oracle;
use ultimate::coach::UltimateCoach;
use ultimate::network::WrongSize;
use ultimate::search::Search;

/// A larger table costs a new worker more to clear than it saves in all but the longest searches.
pub const TABLE_MEGABYTES: usize = 8;

/// Answers questions about any game, and remembers what it can between them.
pub struct Engine {
    oracle: Option<Oracle>,
    /// Ultimate's, once it has its weights.
    search: Option<Search>,
    rng: Rng,
    /// The streams' puzzles, once it has them.
    stock: Option<String>,
    analyst: Analyst,
}

impl Engine {
    /// The seed decides between equal moves.
    pub fn new(seed: u64) -> Self {
        Self {
            oracle: None,
            search: None,
            rng: Rng::with_seed(seed),
            stock: None,
            analyst: Analyst::default(),
        }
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

    /// Whether it must likewise fetch the streams' stock.
    pub fn needs_stock(&self, question: &[u8]) -> bool {
        self.stock.is_none() && matches!(decode(question), Some(Question::Stream(_)))
    }

    pub fn load_stock(&mut self, stock: String) {
        self.stock = Some(stock);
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
                let position = record.position();
                send(Answer::Draw(!self.coach(*level, position).sees_forced_win(*mark, position)))
            }
            Question::Hint(record) => send(Answer::Hint(self.best_coach(record).hint(record.position()))),
            Question::Values(record) => self.best_coach(record).values(record.position(), send),
            Question::Review(record) => self.best_coach(record).review(record, send),
            Question::Grade(record, played) => {
                let Some((before, Action::Place(answer))) = record.last() else {
                    unreachable!("an answer is a move");
                };
                send(Answer::Grade(self.best_coach(record).grade(before, answer, *played)))
            }
            Question::Line(record, first) => {
                send(Answer::Line(self.best_coach(record).line(record.position(), *first)))
            }
            Question::Defence(record) => match self.best_coach(record).best_move(record.position()) {
                (chosen, Assessment::Proved(forecast)) => send(Answer::Defence(chosen, forecast)),
                _ => unreachable!("every move in the stock of puzzles can be proved"),
            },
            Question::Puzzle(id) => send(Answer::Puzzle(puzzles::setting(*id))),
            Question::Stream(wish) => {
                #[cfg(not(target_arch = "wasm32"))]
                self.stock.get_or_insert_with(|| streams::STOCK.into());
                let stock = self.stock.as_ref().expect("the worker has fetched the stock");
                send(Answer::Stream(streams::deal(stock, wish)))
            }
            Question::Analyse(record) if ultimate::is_ultimate(record.game()) => {
                send(Answer::Findings(self.analyst.survey(record.position(), loaded(&mut self.search))))
            }
            Question::Analyse(record) => self
                .analyst
                .prove(record.position(), &mut self.rng, &mut |found| send(Answer::Findings(found))),
        }
    }

    /// The computer's move in an unfinished game.
    pub fn choose(&mut self, level: Level, position: &Position) -> Move {
        self.coach(level, position).choose(position)
    }

    fn best_coach(&mut self, record: &Record) -> Box<dyn Coach + '_> {
        self.coach(Level::Perfect, record.position())
    }

    /// The best coach that this level may use in this position's game.
    fn coach(&mut self, level: Level, position: &Position) -> Box<dyn Coach + '_> {
        if ultimate::is_ultimate(position.game()) {
            return Box::new(UltimateCoach { level, search: loaded(&mut self.search), rng: &mut self.rng });
        }
        if level == Level::Perfect && !self.oracle.as_ref().is_some_and(|oracle| oracle.suits(position)) {
            // The old table goes first, so that there are never two.
            self.oracle = None;
            self.oracle = Oracle::new(position, TABLE_MEGABYTES, true);
        }
        match (level, &mut self.oracle) {
            (Level::Perfect, Some(oracle)) => Box::new(SolvingCoach { oracle, rng: &mut self.rng }),
            _ => Box::new(EstimatingCoach { level, rng: &mut self.rng }),
        }
    }
}

/// Ultimate's search. A native program has the weights compiled in.
fn loaded(search: &mut Option<Search>) -> &mut Search {
    #[cfg(not(target_arch = "wasm32"))]
    search
        .get_or_insert_with(|| ultimate::new_search(ultimate::WEIGHTS).expect("the weights fit the network"));
    search.as_mut().expect("the worker has fetched the weights")
}
