//! How hard a puzzle is, from how often the computer's levels fail it.

use std::collections::HashMap;

use noughts_engine::Engine;
use noughts_game::address::Level;
use noughts_game::messages::{Answer, Forecast, Question};
use noughts_game::puzzle::{Aim, Attempt, Standing, chance};
use noughts_game::record::Record;
use noughts_game::rules::Move;

use super::proof::only_answer_to;

/// The ratings that fix the scale.
const LEVELS: [(Level, f64); 4] =
    [(Level::Random, 400.0), (Level::Easy, 800.0), (Level::Medium, 1200.0), (Level::Hard, 1600.0)];
const TRIES: u32 = 40;

/// Defends puzzles and judges their answers, just as the page has it done.
pub struct Examiner {
    engine: Engine,
    /// By the moves that they answer.
    defences: HashMap<String, (Move, Forecast)>,
}

impl Examiner {
    pub fn new(seed: u64) -> Self {
        Self { engine: Engine::new(seed), defences: HashMap::new() }
    }

    /// Whether a player gets through a puzzle with no wrong move.
    pub fn is_solved_by(
        &mut self,
        setting: &Record,
        aim: Aim,
        mut player: impl FnMut(&Record) -> Move,
    ) -> bool {
        let mut attempt = Attempt::new(setting.clone(), aim, "");
        loop {
            match attempt.standing() {
                Standing::Solved => return true,
                Standing::Refuted(_) => return false,
                Standing::Defending => {
                    let (chosen, forecast) = self.defence(&attempt.record);
                    attempt.defend(chosen, forecast);
                }
                _ => attempt.press(player(&attempt.record)).expect("players make legal moves"),
            }
        }
    }

    fn defence(&mut self, record: &Record) -> (Move, Forecast) {
        *self.defences.entry(record.moves_text()).or_insert_with(|| {
            match only_answer_to(&Question::Defence(record.clone()), &mut self.engine) {
                Answer::Defence(chosen, forecast) => (chosen, forecast),
                _ => unreachable!("a defence was asked for"),
            }
        })
    }
}

/// The difficulty at which the levels would be expected to solve it as often as they do.
pub fn measure(setting: &Record, aim: Aim, examiner: &mut Examiner, levels: &mut Engine) -> i32 {
    let tries = LEVELS.into_iter().flat_map(|(level, _)| (0..TRIES).map(move |_| level));
    let solved = tries.filter(|&level| {
        examiner.is_solved_by(setting, aim, |record| levels.choose(level, record.position()))
    });
    // Half a success keeps a puzzle that no level solves on the scale.
    let solved = (solved.count() as f64).max(0.5);
    let expected = |difficulty: i32| -> f64 {
        LEVELS.iter().map(|&(_, rating)| f64::from(TRIES) * chance(rating, difficulty.into())).sum()
    };
    (0..).step_by(10).find(|&difficulty| expected(difficulty) <= solved).expect("the chance falls to nothing")
}
