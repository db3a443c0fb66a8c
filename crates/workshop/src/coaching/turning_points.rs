//! Whether reviews open on the turning point, and whether a beginner's turning points have lessons.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::Engine;
use noughts_engine::lookahead::is_for_points;
use noughts_engine::oracle::{Goal, Oracle, UNLIMITED};
use noughts_engine::self_play::variants;
use noughts_game::address::Level;
use noughts_game::lessons::LessonId;
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Outcome, Position};

use super::{reviewed, round};
use crate::tournament::variants_of;

/// The nodes for one exact score. It is five times what a review spends, and only Four in a row's openings need more.
const SCORE_BUDGET: u64 = 3_000_000;

/// What the solver's scores alone say of a side's moves, each given by its number.
enum Definition {
    LastMistake(usize),
    /// There is no mistake. Several moves may give away as much, and some may be too slow to score.
    GaveMost {
        moves: Vec<usize>,
        is_all_scored: bool,
    },
}

fn by_definition(oracle: &mut Oracle, record: &Record, pupil: Mark) -> Definition {
    let pairs = || (1..).zip(record.positions().windows(2)).filter(|(_, pair)| pair[0].to_move() == pupil);
    let mut result = |position: &Position| oracle.solve(position, Goal::Outcome).low.signum();
    if let Some((ply, _)) = pairs().filter(|(_, pair)| -result(&pair[1]) < result(&pair[0])).last() {
        return Definition::LastMistake(ply);
    }
    // The turn on which the round is lost, or else the pupil's final lead.
    let mut worth = |position: &Position| {
        let known = oracle.known(position);
        let budget = if is_for_points(position) { UNLIMITED } else { SCORE_BUDGET };
        let value = oracle.narrow(position, known, Goal::Score, budget);
        match oracle.plies_to_end(position, value) {
            Some(plies) => Some((position.turns() + plies) as i32),
            None if position.to_move() == pupil => value.score(),
            None => (-value).score(),
        }
    };
    let losses: Vec<_> = pairs()
        .map(|(ply, pair)| (ply, worth(&pair[0]).zip(worth(&pair[1])).map(|(then, now)| then - now)))
        .collect();
    let most = losses.iter().filter_map(|loss| loss.1).max().filter(|&most| most > 0);
    let moves = losses.iter().filter(|loss| most.is_some() && loss.1 == most).map(|loss| loss.0).collect();
    Definition::GaveMost { moves, is_all_scored: losses.iter().all(|loss| loss.1.is_some()) }
}

pub fn check(games: usize, seed: u64) -> io::Result<()> {
    let (mut out, mut wrong) = (io::stdout(), Vec::new());
    writeln!(
        out,
        "| Game | Rounds not won | Opens on the last mistake | With none, on the most given away | Not all scored |"
    )?;
    writeln!(out, "|---|---|---|---|---|")?;
    for (name, blank) in variants().into_iter().filter(|(_, blank)| blank.game().is_solved()) {
        let mut oracle = Oracle::new(blank.position(), 256, true).expect("a solved game has a solver");
        let (mut rng, mut engine) = (Rng::with_seed(seed), Engine::new(seed));
        // For each kind of turning point, how many were found and how many there were.
        let (mut counts, mut rounds, mut unchecked) = ([[0; 2]; 2], 0, 0);
        while rounds < games {
            let pupil = Mark::BOTH[rng.usize(..2)];
            let levels = [Level::ALL[rng.usize(..4)], Level::ALL[rng.usize(1..5)]];
            let played = round(&mut engine, &blank, pupil, levels);
            if played.record.outcome() == Some(Outcome::Won(pupil)) {
                continue;
            }
            rounds += 1;
            let (expected, is_mistake) = match by_definition(&mut oracle, &played.record, pupil) {
                Definition::LastMistake(ply) => (vec![ply], true),
                Definition::GaveMost { moves, is_all_scored: true } => (moves, false),
                Definition::GaveMost { .. } => {
                    unchecked += 1;
                    continue;
                }
            };
            let opening = reviewed(&mut engine, played.clone()).moments.in_order().first().copied();
            if !expected.is_empty() {
                let is_right = opening.is_some_and(|ply| expected.contains(&ply));
                counts[usize::from(!is_mistake)][0] += usize::from(is_right);
                counts[usize::from(!is_mistake)][1] += 1;
                wrong.extend((!is_right).then(|| {
                    format!("{} opens on {opening:?}, not {expected:?}", played.address("/review"))
                }));
            }
        }
        let [mistakes, others] = counts.map(|[right, all]| format!("{right} of {all}"));
        writeln!(out, "| {name} | {rounds} | {mistakes} | {others} | {unchecked} |")?;
    }
    if wrong.is_empty() { Ok(()) } else { Err(io::Error::other(wrong.join("\n"))) }
}

pub fn count_ideas(games: usize, seed: u64, only: Option<&str>) -> io::Result<()> {
    let mut out = io::stdout();
    writeln!(
        out,
        "| Game | Rounds lost | Turning points | With a lesson | Ideas (* has no lesson) |\n|---|---|---|---|---|"
    )?;
    for (name, blank) in variants_of(only)?
        .into_iter()
        .filter(|(_, blank)| only.is_some() || blank.position().vacant().len() > 9)
    {
        let (mut engine, mut ideas) = (Engine::new(seed), BTreeMap::new());
        let mut sides = Mark::BOTH.into_iter().cycle();
        let mut lost = 0;
        while let Some(pupil) = sides.next().filter(|_| lost < games) {
            let played = round(&mut engine, &blank, pupil, [Level::Easy, Level::Hard]);
            if played.record.outcome() == Some(Outcome::Won(pupil.other())) {
                lost += 1;
                let review = reviewed(&mut engine, played);
                if let Some(fault) = review.moments.turning_point.and_then(|ply| review.fault(ply)) {
                    *ideas.entry(fault.idea).or_insert(0) += 1;
                }
            }
        }
        let has_lesson = |idea: Option<_>| idea.and_then(|idea| LessonId::on(blank.game(), idea)).is_some();
        let mut ideas = Vec::from_iter(ideas);
        ideas.sort_by_key(|idea| Reverse(idea.1));
        let all: usize = ideas.iter().map(|idea| idea.1).sum();
        let taught: usize = ideas.iter().filter(|idea| has_lesson(idea.0)).map(|idea| idea.1).sum();
        let listed = ideas.iter().map(|&(idea, count)| {
            format!(
                "{}{} {count}",
                idea.map_or("none", |idea| idea.id()),
                if has_lesson(idea) { "" } else { "*" }
            )
        });
        let share = 100.0 * taught as f64 / all as f64;
        writeln!(out, "| {name} | {lost} | {all} | {share:.1}% | {} |", Vec::from_iter(listed).join(", "))?;
    }
    Ok(())
}
