//! A best move with something to learn from it, and the line of play that follows.

use fastrand::Rng;
use noughts_game::messages::{Advice, Assessment, Reason};
use noughts_game::rules::{Move, Position};

use super::ideas::{Explainer, Idea};
use super::values::forecast;
use crate::lookahead::is_for_points;
use crate::oracle::{Goal, Oracle};
use crate::{perfect, tactics};

/// The nodes that a hint may spend on "in how many moves", or on "the only move", once the outcome is known.
const DETAIL_BUDGET: u64 = 100_000;
/// A line is played to its end if that comes within this many plies.
const LONGEST_LINE: usize = 13;
/// Otherwise this many give the idea.
const SHORT_LINE: usize = 5;

pub fn hint(oracle: &mut Oracle, position: &Position, rng: &mut Rng) -> Advice {
    let value = oracle.solve(position, perfect::goal(oracle, position));
    let value = oracle.narrow(position, value, Goal::Score, DETAIL_BUDGET);
    let outlook = forecast(oracle, position, value);
    let explainer = Explainer::new(position, outlook.sign());
    let ideas: Vec<_> =
        position.legal_moves().filter_map(|chosen| Some((chosen, explainer.idea(chosen)?))).collect();
    let idea_for = |chosen: Move| ideas.iter().find(|idea| idea.0 == chosen).map(|idea| idea.1);
    // Among equal moves, the one that teaches most.
    let dullness = |chosen: Move| idea_for(chosen).map_or(usize::MAX, |(rank, _)| rank);
    let chosen = perfect::preferred_move_worth(oracle, position, value, &dullness, rng);
    let Idea { reason, number, cells } = idea_for(chosen).map(|(_, idea)| idea).unwrap_or_else(|| {
        let is_only_draw = outlook.sign() == 0 && others_are_proved_to_lose(oracle, position, chosen);
        let reason = if is_only_draw { Reason::OnlyDraw } else { Reason::Verdict };
        Idea { reason, number: 0, cells: position.target(chosen).into_iter().collect() }
    });
    Advice { chosen, reason, number, cells, outlook: Assessment::Proved(outlook) }
}

fn others_are_proved_to_lose(oracle: &mut Oracle, position: &Position, chosen: Move) -> bool {
    let choices = position.legal_moves().count() as u64;
    choices > 1
        && position.children().filter(|&(other, _)| other != chosen).all(|(_, child)| {
            let known = oracle.known(&child);
            oracle.test(&child, known, 0, DETAIL_BUDGET / choices).is_some_and(|reply| reply.low > 0)
        })
}

/// `first` and what follows: its run of forcing moves if it begins one, else best play by both sides.
pub fn line(oracle: &mut Oracle, position: &Position, first: Move, rng: &mut Rng) -> Vec<Move> {
    let run = (!is_for_points(position)).then(|| tactics::shortest_run(position, &[first])).flatten();
    let (mut line, mut next) = (vec![first], position.after(first));
    while let Some(position) = next.filter(|position| position.outcome().is_none()) {
        let value = oracle.solve(&position, perfect::goal(oracle, &position));
        let value = oracle.narrow(&position, value, Goal::Score, DETAIL_BUDGET);
        let to_end = oracle.plies_to_end(&position, value);
        let length = line.len() + to_end.map_or(position.vacant().len(), |plies| plies as usize);
        match run {
            // A puzzle's solution must be the fastest win, which is not always the run.
            Some(run) if run.len() <= length || to_end.is_none() => return run,
            _ if line.len() >= SHORT_LINE
                && (length > LONGEST_LINE || (to_end.is_none() && position.can_repeat())) =>
            {
                break;
            }
            _ => line.push(perfect::move_worth(oracle, &position, value, rng)),
        }
        next = position.after(line[line.len() - 1]);
    }
    line
}
