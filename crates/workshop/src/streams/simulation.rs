//! Players of four strengths work through a stream. Each really plays its puzzles, and knows nothing of ratings.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::ultimate::search::Search;
use noughts_engine::ultimate::state::State;
use noughts_engine::ultimate::{self, WEIGHTS};
use noughts_engine::{Engine, levels, streams};
use noughts_game::address::Level;
use noughts_game::puzzle::{Rating, Score, Wish, blank, stream_games};
use noughts_game::rules::{Game, Move, Position};

use super::difficulty::Examiner;
use super::is_big;

/// By then a player should have found their place.
pub const SETTLED: usize = 30;
/// Three times Hard's.
const KEEN_PLAYOUTS: u32 = 60;

/// The weakest first. `None` is a keen player: stronger than Hard, and not among those that measured the difficulties.
const STRENGTHS: [Option<Level>; 4] = [Some(Level::Easy), Some(Level::Medium), Some(Level::Hard), None];

pub struct Simulation {
    game: Game,
    examiner: Examiner,
    engine: Engine,
    search: Search,
    rng: Rng,
}

impl Simulation {
    pub fn new(game: Game, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let search = ultimate::new_search(WEIGHTS).expect("the weights fit the network");
        Self { game, examiner: Examiner::new(rng.u64(..)), engine: Engine::new(rng.u64(..)), search, rng }
    }

    /// A new player of each strength, and the scores of their first `count` puzzles.
    pub fn run(&mut self, count: usize) -> [Vec<Score>; 4] {
        STRENGTHS.map(|strength| self.scores(strength, count))
    }

    fn scores(&mut self, strength: Option<Level>, count: usize) -> Vec<Score> {
        let mut wish = Wish { blank: blank(self.game), named: Vec::new(), difficulty: 0, seen: Vec::new() };
        let mut scores = Vec::new();
        while scores.len() < count {
            wish.difficulty = Rating::of(scores.iter().copied()).wanted();
            let puzzle = streams::deal(streams::STOCK, &wish).expect("a big stream outlasts the simulation");
            let is_solved =
                self.examiner.is_solved_by(&puzzle.setting, puzzle.aim, |record| match strength {
                    Some(level) => self.engine.choose(level, record.position()),
                    None => keen_move(record.position(), &mut self.search, &mut self.rng),
                });
            scores.push(Score { difficulty: puzzle.difficulty, is_solved });
            wish.seen.push(puzzle.key);
        }
        scores
    }
}

/// It looks six plies ahead, or in Ultimate searches a little, and has no lapses.
fn keen_move(position: &Position, search: &mut Search, rng: &mut Rng) -> Move {
    if !ultimate::is_ultimate(position.game()) {
        return levels::choose(Level::Perfect, position, rng);
    }
    search.start_afresh(&State::of(position));
    search.run(KEEN_PLAYOUTS);
    search.best().spot.into()
}

pub fn rating(scores: &[Score]) -> i32 {
    Rating::of(scores.iter().copied()).value()
}

pub fn percent_solved(scores: &[Score]) -> f64 {
    100.0 * scores.iter().filter(|score| score.is_solved).count() as f64 / scores.len() as f64
}

pub fn print_table(players: u32, seed: u64) -> io::Result<()> {
    let mut out = io::stdout();
    for game in stream_games().filter(|&game| is_big(game)) {
        let mut simulation = Simulation::new(game, seed);
        let runs: Vec<_> = (0..players).map(|_| simulation.run(2 * SETTLED)).collect();
        let mean = |measure: &dyn Fn(&[Vec<Score>; 4]) -> f64| {
            runs.iter().map(measure).sum::<f64>() / f64::from(players)
        };
        let share = |is_so: &dyn Fn(&[Vec<Score>; 4]) -> bool| mean(&|run| 100.0 * f64::from(is_so(run)));
        writeln!(
            out,
            "| {} | Solved of the first 30 | Players with 60-80% | Of the next 30 | Rating after 30 |",
            game.name()
        )?;
        writeln!(out, "|---|---|---|---|---|")?;
        for (index, strength) in STRENGTHS.iter().enumerate() {
            writeln!(
                out,
                "| {} | {:.1}% | {:.0}% | {:.1}% | {:.0} |",
                strength.map_or("keen", Level::id),
                mean(&|run| percent_solved(&run[index][..SETTLED])),
                share(&|run| (60.0..=80.0).contains(&percent_solved(&run[index][..SETTLED]))),
                mean(&|run| percent_solved(&run[index][SETTLED..])),
                mean(&|run| rating(&run[index][..SETTLED]).into()),
            )?;
        }
        let in_order = share(&|run| {
            run.is_sorted_by(|weaker, stronger| rating(&weaker[..SETTLED]) < rating(&stronger[..SETTLED]))
        });
        writeln!(out, "\nAll four are in order after 30 puzzles in {in_order:.0}% of {players} runs.\n")?;
    }
    Ok(())
}
