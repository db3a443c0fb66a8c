//! Measures of the coach, on seeded games between the levels.

mod sentences;
mod speed;
#[cfg(test)]
mod tests;
mod turning_points;

use std::io;

use clap::Subcommand;
use noughts_app::screens::moments::Moments;
use noughts_app::screens::review::Review;
use noughts_app::words;
use noughts_engine::Engine;
use noughts_engine::self_play::play_out;
use noughts_game::address::{Level, Match, Opponent, Setup};
use noughts_game::messages::{Answer, Question};
use noughts_game::record::Record;
use noughts_game::rules::Mark;

#[derive(Subcommand)]
pub enum Task {
    /// Check where reviews of GAMES lost or drawn rounds of each solved game open; fails if any is wrong
    TurningPoints { games: usize, seed: u64 },
    /// Count the ideas at the turning points of GAMES rounds that Easy loses to Hard, and those with a lesson
    Ideas {
        games: usize,
        seed: u64,
        /// This game alone, in place of the larger games
        #[arg(long, value_name = "GAME")]
        only: Option<String>,
    },
    /// Time hints and replies to answers, at the key moments of GAMES rounds of each game
    Speed { games: usize, seed: u64 },
    /// Print COUNT of the coach's messages, drawn at random, each with its board
    Sentences { count: usize, seed: u64 },
}

pub fn run(task: Task) -> io::Result<()> {
    speak_english();
    match task {
        Task::TurningPoints { games, seed } => turning_points::check(games, seed),
        Task::Ideas { games, seed, only } => turning_points::count_ideas(games, seed, only.as_deref()),
        Task::Speed { games, seed } => speed::print(games, seed),
        Task::Sentences { count, seed } => sentences::print(count, seed),
    }
}

fn speak_english() {
    let english = words::PARTS.map(|(_, english)| english).concat();
    words::speak(&words::pack(&english, &english).expect("English is its own model"), words::Numbers::PLAIN);
}

/// A round in which `pupil` plays at the first level, and the opponent at the second.
fn round(engine: &mut Engine, blank: &Record, pupil: Mark, [own, theirs]: [Level; 2]) -> Match {
    let record = play_out(blank, |record| {
        let position = record.position();
        engine.choose(if position.to_move() == pupil { own } else { theirs }, position)
    });
    Match::new(Setup::new(Opponent::Computer(theirs), pupil, false), record)
}

fn ask(engine: &mut Engine, question: &Question) -> Vec<Answer> {
    let mut answers = Vec::new();
    engine.answer(question, &mut |answer| answers.push(answer));
    answers
}

/// The page's own review of a round, once the worker has judged every move.
fn reviewed(engine: &mut Engine, played: Match) -> Review {
    let pupil = Some(played.setup.you);
    let mut review = Review::of_side(played.clone(), pupil);
    for answer in ask(engine, &Question::Review(played.record.clone())) {
        if let Answer::Judgement(judgement) = answer {
            review.judgements[judgement.ply - 1] = Some(*judgement);
        }
    }
    review.moments = Moments::of(&played, &review.judgements, pupil);
    review
}
