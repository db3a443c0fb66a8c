//! Looks through the computer's rounds for positions that would do for a lesson. Which teach best is left to the reader.

use std::io::{self, Write};

use noughts_engine::Engine;
use noughts_engine::self_play::play_out;
use noughts_game::address::Level;
use noughts_game::messages::{Grade, Idea};
use noughts_game::record::Record;
use noughts_game::rules::{Game, Move, Options, Position};

use super::answers::{LONGEST_PUNISHMENT, Teacher, after};
use super::brute_force::wins_within;
use super::goal::Goal;
use crate::streams::proof::hint;

/// With more answers than this, a guess does too well.
const MOST_ANSWERS: usize = 3;

#[derive(clap::Args)]
pub struct Wanted {
    pub game: String,
    /// Such as `block` or `win-in:2`
    pub goal: String,
    /// What the coach's hint must be about, such as `diagonal`
    pub idea: String,
    /// Rounds of Easy against Medium to look through
    #[arg(long, default_value_t = 50)]
    pub rounds: usize,
    #[arg(long, default_value_t = 1)]
    pub seed: u64,
}

pub fn print_candidates(wanted: &Wanted) -> io::Result<()> {
    candidates(wanted)?
        .iter()
        .try_for_each(|start| writeln!(io::stdout(), "position {} {}", wanted.goal, start.moves_text()))
}

/// At most one from each round, the shortest first.
pub(super) fn candidates(wanted: &Wanted) -> io::Result<Vec<Record>> {
    let unknown = |kind: &str, name: &str| io::Error::other(format!("There is no {kind} `{name}`"));
    let game = Game::from_id(&wanted.game).ok_or_else(|| unknown("game", &wanted.game))?;
    let idea = Idea::from_id(&wanted.idea).ok_or_else(|| unknown("idea", &wanted.idea))?;
    let blank = Record::new(game, Options::default());
    let goal = Goal::named(&wanted.goal).filter(|goal| goal.suits(blank.position()));
    let goal = goal.ok_or_else(|| unknown(&format!("goal in {} called", game.about().name), &wanted.goal))?;

    let (mut engine, mut teacher, mut found) = (Engine::new(wanted.seed), Teacher::new(game), Vec::new());
    for number in 0..wanted.rounds {
        let level = |record: &Record| [Level::Easy, Level::Medium][(number + record.len()) % 2];
        let round = play_out(&blank, |record| engine.choose(level(record), record.position()));
        found.extend((0..round.len()).map(|length| round.truncated(length)).find(|start| {
            hint(&mut engine, start).idea(start.position()) == Some(idea)
                && is_fair(&mut teacher, goal, start.position())
        }));
    }
    found.sort_by_key(Record::len);
    Ok(found)
}

/// Whether a few moves do the job, none of them worsens the result, and some other is wrong in a way that can be shown.
fn is_fair(teacher: &mut Teacher, goal: Goal, position: &Position) -> bool {
    let grades: Vec<(Move, Grade)> =
        position.legal_moves().map(|chosen| (chosen, teacher.grade(goal, position, chosen))).collect();
    let graded = |wanted| grades.iter().filter(move |graded| graded.1 == wanted).map(|graded| graded.0);
    let is_soon_lost =
        |wrong| wins_within(position.to_move().other(), &after(position, &[wrong]), LONGEST_PUNISHMENT);
    let result = teacher.result(position);
    (1..=MOST_ANSWERS).contains(&graded(Grade::Best).count())
        && graded(Grade::Wrong).count() > 0
        && (!matches!(goal, Goal::Hold(_)) || graded(Grade::Wrong).all(is_soon_lost))
        && graded(Grade::Best)
            .all(|answer| teacher.result(&after(position, &[answer])).map(|reply| -reply) == result)
}
