//! Grading an answer against the move that was played: by proofs where there are any, and else by estimates.

use noughts_game::messages::{Assessment, Forecast, Grade, Graded};
use noughts_game::rules::{Action, Move, Position};

use super::reasons;
use super::review::NOTICEABLE;
use super::study::{Study, lean};
use crate::coach::faults::blunder;
use crate::ultimate::search::Search;
use crate::ultimate::short_wins::HORIZON;

pub fn grade(search: &mut Search, position: &Position, answer: Move, played: Option<Move>) -> Graded {
    let before = Study::of(position, search);
    let mut study = |chosen| Study::of(&position.after(chosen).expect("an answer is legal"), search);
    let after = study(answer);
    let (worth, is_blunder) = (after.worth(), blunder(position, Action::Place(answer)).is_some());
    let grade = if played == Some(answer) {
        Grade::Wrong
    } else if before.best == Some(answer.into()) {
        Grade::Best
    } else {
        let merit = |standing| if is_lost(before.standing) { resistance(standing) } else { lean(standing) };
        let is_near_best = merit(worth) + NOTICEABLE > merit(before.standing) && !is_blunder;
        match played.map(|played| merit(worth) - merit(study(played).worth())) {
            None | Some(1..) if is_near_best => Grade::Best,
            Some(NOTICEABLE..) if !is_lost(worth) || is_lost(before.standing) => Grade::Better,
            _ => Grade::Wrong,
        }
    };
    let advice = reasons::advice(&before.state, answer.into(), worth, &before.rivals(played), |_| true);
    Graded {
        grade,
        advice,
        possible: before.standing,
        reply: after.reply().filter(|_| grade == Grade::Wrong),
    }
}

fn is_lost(standing: Assessment) -> bool {
    matches!(standing, Assessment::Proved(Forecast::Loss(_)))
}

/// How long a lost game lasts, on a scale on which one move is noticeable.
fn resistance(standing: Assessment) -> i32 {
    let counted = if let Assessment::Proved(Forecast::Loss(moves)) = standing { moves } else { None };
    NOTICEABLE * counted.unwrap_or(HORIZON + 1) as i32
}
