//! The coach for the levels below Perfect, and for a game that has no solver. It guesses, says so, and passes no verdict.

use fastrand::Rng;
use noughts_game::address::Level;
use noughts_game::messages::{Advice, Answer, Assessment, Flag, Grade, Graded, Judgement, Reason, Stake};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Mark, Move, Position};

use super::Coach;
use super::faults::{blunder, fault};
use super::ideas::Explainer;
use crate::levels;
use crate::lookahead::{self, WIN};

const DEPTH: u8 = 2;
const LINE_LENGTH: usize = 3;
/// The look-ahead's value that counts as half-way to a sure win.
const CLEAR_EDGE: i32 = 30;

pub struct EstimatingCoach<'a> {
    pub level: Level,
    pub rng: &'a mut Rng,
}

impl EstimatingCoach<'_> {
    fn reply(&mut self, position: &Position) -> Option<Advice> {
        let (chosen, outlook) = position.outcome().is_none().then(|| self.best_move(position))?;
        Some(Explainer::new(position, outlook).only(Reason::is_punishment).advice(chosen))
    }
}

impl Coach for EstimatingCoach<'_> {
    fn choose(&mut self, position: &Position) -> Move {
        levels::choose(self.level, position, self.rng)
    }

    fn sees_forced_win(&mut self, player: Mark, position: &Position) -> bool {
        levels::sees_forced_win(self.level, player, position)
    }

    fn hint(&mut self, position: &Position) -> Advice {
        let (chosen, outlook) = self.best_move(position);
        Explainer::new(position, outlook).advice(chosen)
    }

    fn values(&mut self, position: &Position, send: &mut dyn FnMut(Answer)) {
        for (chosen, child) in position.children() {
            send(Answer::Value(chosen, estimate(&child).reversed()));
        }
    }

    fn review(&mut self, record: &Record, send: &mut dyn FnMut(Answer)) {
        let mut after = (record.position(), estimate(record.position()));
        for (position, action) in record.steps().rev() {
            let before = estimate(position);
            let fault = blunder(position, action).map(|flag| {
                let stake = if flag == Flag::MissedWin { Stake::Win } else { Stake::Edge(0) };
                fault([position, after.0], Some(flag), stake, self.hint(position), self.reply(after.0))
            });
            send(Answer::Judgement(Box::new(Judgement::new(position, [before, after.1], None, fault))));
            after = (position, before);
        }
    }

    /// Its reviews find only blunders, so any move that is none will do.
    fn grade(&mut self, position: &Position, answer: Move, played: Option<Move>) -> Graded {
        let after = position.after(answer).expect("an answer is legal");
        let is_wrong = played == Some(answer) || blunder(position, Action::Place(answer)).is_some();
        Graded {
            grade: if is_wrong { Grade::Wrong } else { Grade::Best },
            advice: Explainer::new(position, estimate(&after).reversed()).advice(answer),
            possible: estimate(position),
            reply: self.reply(&after).filter(|_| is_wrong),
        }
    }

    fn line(&mut self, position: &Position, first: Move) -> Vec<Move> {
        let next = |&(position, chosen): &(Position, Move)| {
            let child = position.after(chosen).filter(|child| child.outcome().is_none())?;
            Some((child, self.choose(&child)))
        };
        let steps = std::iter::successors(Some((*position, first)), next);
        steps.take(LINE_LENGTH).map(|(_, chosen)| chosen).collect()
    }

    fn best_move(&mut self, position: &Position) -> (Move, Assessment) {
        let chosen = self.choose(position);
        let child = position.after(chosen).expect("the computer plays legal moves");
        (chosen, estimate(&child).reversed())
    }
}

/// For the mover.
fn estimate(position: &Position) -> Assessment {
    let value = lookahead::value(position, DEPTH);
    let is_forced = value.abs() >= WIN;
    Assessment::Estimated(if is_forced {
        100 * value.signum()
    } else {
        100 * value / (value.abs() + CLEAR_EDGE)
    })
}
