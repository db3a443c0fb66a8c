//! What makes a position a puzzle. Making the stock and proving it ask the same questions.

use std::collections::HashSet;
use std::io::{self, Write};

use noughts_engine::oracle::{Goal, Oracle};
use noughts_engine::ultimate::puzzles::{holds_draw_one_way, is_proved_throughout, only_answer};
use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::short_wins::fastest_win;
use noughts_engine::ultimate::state::State;
use noughts_engine::ultimate::{self, WEIGHTS};
use noughts_engine::{Engine, TABLE_MEGABYTES, coach, puzzles, streams};
use noughts_game::messages::{Advice, Answer, Forecast, Question};
use noughts_game::puzzle::{Aim, StreamPuzzle, blank};
use noughts_game::record::Record;
use noughts_game::rules::{Game, Position};
use noughts_game::symmetry::appearance;

pub const LONGEST_WIN: u32 = 6;
/// Where the draw is to be held, every wrong move loses within this many, so that a person can see why.
const LONGEST_LOSS: u32 = 5;
/// With fewer, a guess would do.
const FEWEST_WRONG_MOVES: usize = 2;
/// The nodes in which the defence to any first move must be found, so that a phone is not kept waiting.
const DEFENCE_BUDGET: u64 = 150_000;

pub enum Prover {
    Solved(Box<Oracle>),
    Ultimate(Box<Search>),
}

impl Prover {
    pub fn new(game: Game, use_books: bool) -> Self {
        match Oracle::new(blank(game).position(), TABLE_MEGABYTES, use_books) {
            Some(oracle) => Self::Solved(Box::new(oracle)),
            None => {
                Self::Ultimate(Box::new(ultimate::new_search(WEIGHTS).expect("the weights fit the network")))
            }
        }
    }

    /// What the mover can be asked to do, if just one move does it, or several that are images of each other.
    /// An aim that is not wanted is not proved.
    pub fn aim(&mut self, position: &Position, budget: u64, is_wanted: impl Fn(Aim) -> bool) -> Option<Aim> {
        if position.legal_moves().count() <= FEWEST_WRONG_MOVES {
            return None;
        }
        match self {
            Self::Solved(oracle) => solved_aim(oracle, position, budget, is_wanted),
            Self::Ultimate(search) => ultimate_aim(search, &State::of(position), is_wanted),
        }
    }

    pub fn quick_aim(&mut self, position: &Position, is_wanted: impl Fn(Aim) -> bool) -> Option<Aim> {
        self.aim(position, DEFENCE_BUDGET, is_wanted)
    }
}

fn solved_aim(
    oracle: &mut Oracle,
    position: &Position,
    budget: u64,
    is_wanted: impl Fn(Aim) -> bool,
) -> Option<Aim> {
    let exactly = |oracle: &mut Oracle, position: &Position| {
        let known = oracle.known(position);
        Some(oracle.narrow(position, known, Goal::Score, budget)).filter(|value| value.score().is_some())
    };
    let value = exactly(oracle, position)?;
    let best = coach::forecast(oracle, position, value);
    let aim = match best {
        Forecast::Win(Some(moves @ ..=LONGEST_WIN)) => Aim::Win(moves),
        Forecast::Lead(1..) => Aim::WinOnPoints,
        Forecast::Draw | Forecast::Lead(0) => Aim::Draw,
        _ => return None,
    };
    if !is_wanted(aim) {
        return None;
    }
    let (mut answers, mut wrong_moves) = (HashSet::new(), 0);
    for (_, child) in position.children() {
        let reply = exactly(oracle, &child)?;
        match (aim, coach::forecast(oracle, position, -reply)) {
            (_, forecast) if forecast == best => _ = answers.insert(appearance(&child)),
            (_, Forecast::Lead(1..)) => _ = answers.insert(appearance(&child)),
            (Aim::Draw, Forecast::Loss(moves)) if moves > Some(LONGEST_LOSS) => return None,
            _ => wrong_moves += 1,
        }
    }
    (answers.len() == 1 && wrong_moves >= FEWEST_WRONG_MOVES).then_some(aim)
}

fn ultimate_aim(search: &mut Search, state: &State, is_wanted: impl Fn(Aim) -> bool) -> Option<Aim> {
    let aim = Some(fastest_win(state).map_or(Aim::Draw, Aim::Win)).filter(|&aim| is_wanted(aim))?;
    let is_sound = match aim {
        Aim::Win(moves) => only_answer(state, moves).is_some() && is_proved_throughout(search, state, moves),
        _ => holds_draw_one_way(search, state),
    };
    is_sound.then_some(aim)
}

pub fn hint(engine: &mut Engine, record: &Record) -> Advice {
    let Answer::Hint(advice) = only_answer_to(&Question::Hint(record.clone()), engine) else {
        unreachable!("a hint was asked for")
    };
    advice
}

pub fn only_answer_to(question: &Question, engine: &mut Engine) -> Answer {
    let mut last = Answer::Done;
    engine.answer(question, &mut |answer| last = answer);
    last
}

/// Whether the coach has an idea to name for the puzzle's answer.
pub fn has_idea(engine: &mut Engine, setting: &Record) -> bool {
    hint(engine, setting).idea(setting.position()).is_some()
}

/// How the puzzles look that have a date or a number. No stream may spoil one.
pub fn numbered(game: Game) -> HashSet<Vec<u8>> {
    let ids = puzzles::all().filter(|id| id.game() == game);
    ids.map(|id| appearance(puzzles::setting(id).position())).collect()
}

/// Proves each of `puzzles` with no book, and says what is wrong with the first that fails.
pub fn prove(game: Game, puzzles: impl Iterator<Item = StreamPuzzle>) -> Result<usize, String> {
    let (mut prover, mut engine, mut seen) = (Prover::new(game, false), Engine::new(0), numbered(game));
    let mut count = 0;
    for StreamPuzzle { setting, aim, .. } in puzzles {
        let fault = if prover.aim(setting.position(), u64::MAX, |_| true) != Some(aim) {
            "is not what the stock says"
        } else if !has_idea(&mut engine, &setting) {
            "has no idea"
        } else if !seen.insert(appearance(setting.position())) {
            "is like another puzzle"
        } else {
            count += 1;
            continue;
        };
        return Err(format!("{} at {}, {aim}, {fault}", game.name(), setting.moves_text()));
    }
    Ok(count)
}

pub fn prove_stock(game: Game) -> io::Result<()> {
    let puzzles = streams::entries(streams::STOCK, game).map(|entry| entry.puzzle());
    writeln!(
        io::stdout(),
        "{}: {} puzzles proved",
        game.name(),
        prove(game, puzzles).map_err(io::Error::other)?
    )
}
