//! How long a hint and the reply to an answer take, on this machine and with no browser.

use std::io::{self, Write};
use std::time::Instant;

use fastrand::Rng;
use noughts_engine::Engine;
use noughts_engine::self_play::variants;
use noughts_game::address::Level;
use noughts_game::messages::Question;
use noughts_game::rules::{Action, Mark};

use super::{ask, reviewed, round};

pub fn print(games: usize, seed: u64) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(
        out,
        "| Game | Hint: count, p95, worst (ms) | Reply to an answer | A whole review |\n|---|---|---|---|"
    )?;
    for (name, blank) in variants() {
        let (mut rng, mut player) = (Rng::with_seed(seed), Engine::new(seed));
        let (mut hints, mut replies, mut reviews) = (Vec::new(), Vec::new(), Vec::new());
        for pupil in Mark::BOTH.into_iter().cycle().take(games) {
            let played = round(&mut player, &blank, pupil, [Level::Easy, Level::Hard]);
            let record = played.record.clone();
            // A hint may meet a new worker, but an answer goes to the one that made the review.
            for _ in 0..3 {
                let question = Question::Hint(record.truncated(rng.usize(..record.len())));
                timed(&mut hints, || ask(&mut Engine::new(seed), &question));
            }
            let mut engine = Engine::new(seed);
            for ply in timed(&mut reviews, || reviewed(&mut engine, played)).moments.faults {
                let mut tried = record.truncated(ply - 1);
                let answer = rng.choice(Vec::from_iter(tried.position().legal_moves()));
                tried.push(Action::Place(answer.expect("the game went on"))).expect("the move is legal");
                let rival =
                    if let Action::Place(rival) = record.actions()[ply - 1] { Some(rival) } else { None };
                timed(&mut replies, || ask(&mut engine, &Question::Grade(tried, rival)));
            }
        }
        writeln!(out, "| {name} | {} |", [hints, replies, reviews].map(summary).join(" | "))?;
    }
    Ok(())
}

fn timed<T>(times: &mut Vec<u128>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed().as_millis());
    result
}

fn summary(mut times: Vec<u128>) -> String {
    times.sort_unstable();
    let Some(worst) = times.last() else { return "0".into() };
    format!("{}, {}, {worst}", times.len(), times[(95 * times.len()).div_ceil(100) - 1])
}
