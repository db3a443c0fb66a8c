//! Analysis in a game that has a solver: every move's result, then each one's exact score, then the best line to its end.

use noughts_game::messages::{Assessment, Findings};
use noughts_game::rules::{Move, Position};

use crate::coach::forecast;
use crate::lookahead::{self, is_for_points};
use crate::oracle::{Goal, Oracle, UNLIMITED};
use crate::solvers::Bounds;

/// The nodes in one spell of work: about a tenth of a second.
const SPELL: u64 = 600_000;
/// What the first spell may spend on each move's score, and on each ply of a first line.
const GLANCE: u64 = 15_000;
/// The plies of a line that is not yet proved the fastest, or that need never end.
const SHORT_LINE: usize = 8;

struct Candidate {
    chosen: Move,
    child: Position,
    /// For the player who makes the move.
    value: Bounds,
}

pub(super) struct Proof {
    pub position: Position,
    candidates: Vec<Candidate>,
    /// Keeps the result at every ply. It stands in until every score is exact.
    first_line: Vec<Move>,
    /// Keeps the exact score at every ply.
    best_line: Vec<Move>,
}

impl Proof {
    /// Sends each move's result as soon as it is proved.
    pub fn begin(oracle: &mut Oracle, position: &Position, send: &mut dyn FnMut(Findings)) -> Self {
        let mut proof = Self {
            position: *position,
            candidates: Vec::new(),
            first_line: Vec::new(),
            best_line: Vec::new(),
        };
        // A win can be called a win with no number, but a lead is only a number.
        let goal = if is_for_points(position) { Goal::Score } else { Goal::Outcome };
        for (chosen, child) in promising_first(position) {
            let reply = oracle.solve(&child, goal);
            let value = -oracle.narrow(&child, reply, Goal::Score, GLANCE);
            proof.candidates.push(Candidate { chosen, child, value });
            send(proof.findings(oracle, false));
        }
        // The moves that matter most get their scores first.
        proof.candidates.sort_by_key(|candidate| -candidate.value.low.signum());
        proof.first_line = vec![proof.best().chosen];
        send(proof.findings(oracle, false));
        proof
    }

    pub fn go_on(&mut self, oracle: &mut Oracle) -> Findings {
        let limit = oracle.nodes() + SPELL;
        for Candidate { child, value, .. } in &mut self.candidates {
            if oracle.nodes() < limit {
                *value = -oracle.narrow(child, -*value, Goal::Score, limit - oracle.nodes());
            }
        }
        let &Candidate { chosen, value, .. } = self.best();
        if self.candidates.iter().any(|candidate| candidate.value.score().is_none()) {
            if self.first_line.len() == 1 || self.first_line[0] != chosen {
                self.first_line = first_line(oracle, &self.position, chosen, value);
            }
            return self.findings(oracle, false);
        }
        if self.best_line.is_empty() {
            self.best_line.push(chosen);
        }
        let is_whole = self.lengthen_best_line(oracle, value, limit);
        self.findings(oracle, is_whole)
    }

    /// It has the best result, and once every score is exact, the best score.
    fn best(&self) -> &Candidate {
        // A loss whose number is slow to find is likely to be the longest.
        let merit =
            |&&Candidate { value, .. }: &&Candidate| if value.high < 0 { value.high } else { value.low };
        self.candidates.iter().rev().max_by_key(merit).expect("an unfinished game has a move")
    }

    /// Whether it has reached its end.
    fn lengthen_best_line(&mut self, oracle: &mut Oracle, value: Bounds, limit: u64) -> bool {
        loop {
            let play = |(position, value): (Position, Bounds), &chosen: &Move| {
                (position.after(chosen).expect("the line is legal"), -value)
            };
            let (position, value) = self.best_line.iter().fold((self.position, value), play);
            let is_endless = position.can_repeat() && value.low == 0;
            if position.outcome().is_some() || is_endless && self.best_line.len() >= SHORT_LINE {
                return true;
            }
            // Where points decide, no search is long, and some cannot be made in parts.
            let budget = if is_for_points(&position) { UNLIMITED } else { SPELL / 4 };
            match (oracle.nodes() < limit)
                .then(|| move_reaching(oracle, &position, value.low, budget))
                .flatten()
            {
                Some(chosen) => self.best_line.push(chosen),
                None => return false,
            }
        }
    }

    fn findings(&self, oracle: &Oracle, is_finished: bool) -> Findings {
        let value = |candidate: &Candidate| {
            (candidate.chosen, Assessment::Proved(forecast(oracle, &self.position, candidate.value)))
        };
        let line = if self.best_line.is_empty() { &self.first_line } else { &self.best_line };
        Findings { values: self.candidates.iter().map(value).collect(), line: line.clone(), is_finished }
    }
}

/// `first`, and as many moves after it as a glance at each proves to keep the result.
fn first_line(oracle: &mut Oracle, position: &Position, first: Move, value: Bounds) -> Vec<Move> {
    let (mut line, mut value, mut next) = (vec![first], -value, position.after(first));
    while let Some(position) = next.filter(|position| position.outcome().is_none() && line.len() < SHORT_LINE)
    {
        let known = value.intersect(oracle.known(&position));
        value = oracle.narrow(&position, known, Goal::Score, GLANCE);
        let Some(chosen) = move_reaching(oracle, &position, value.low, GLANCE) else { break };
        line.push(chosen);
        (value, next) = (Bounds::of_sign(-value.low.signum()), position.after(chosen));
    }
    line
}

/// A move that is proved to score `target` or more, within `budget` nodes for each that is tried.
fn move_reaching(oracle: &mut Oracle, position: &Position, target: i32, budget: u64) -> Option<Move> {
    let mut reaches = |child: &Position| {
        let known = oracle.known(child);
        oracle.test(child, known, -target, budget).is_some_and(|reply| reply.high <= -target)
    };
    promising_first(position).into_iter().find(|(_, child)| reaches(child)).map(|(chosen, _)| chosen)
}

/// Between equal moves, a line then has the one that a person would expect.
fn promising_first(position: &Position) -> Vec<(Move, Position)> {
    let mut children: Vec<_> = position.children().collect();
    children.sort_by_cached_key(|(_, child)| lookahead::value(child, 1));
    children
}
