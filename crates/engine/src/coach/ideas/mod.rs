//! What can be pointed at on the board to explain a move. Nothing here searches for the result.

mod candidate;
mod falling;
mod leaving;
mod lines;
mod losing_lines;
mod points;
#[cfg(test)]
mod tests;
mod threats;

use noughts_game::messages::{Advice, Assessment, Reason};
use noughts_game::rules::{Move, Position};

use self::candidate::{Candidate, Finding};
use super::rivals::{Rivals, pick};
use crate::lookahead::is_for_points;
use crate::tactics;

/// Finds the ideas behind a position's moves. It works out once what is the same for all of them.
pub struct Explainer {
    position: Position,
    /// Where the moves that it is asked about lead.
    outlook: Assessment,
    is_wanted: fn(Reason) -> bool,
    rivals: Rivals,
    danger: Option<Vec<Move>>,
    /// What to look for, the most telling first.
    finders: &'static [Finder],
}

type Finder = fn(&Candidate<'_>) -> Option<Finding>;

const WHERE_A_LINE_WINS: &[Finder] = &[
    threats::wins_now,
    lines::last_square,
    threats::two_threats,
    leaving::vanishing,
    falling::stacked,
    threats::blocks,
    threats::cannot_be_stopped,
    threats::forcing_run,
    threats::meets_run,
    leaving::false_alarm,
    falling::gives_way,
    falling::lays_threat,
    threats::diverts,
    threats::forces,
    falling::not_under,
    falling::saves_threat,
    lines::centre,
    threats::prepares,
    threats::sidesteps,
    lines::builds_most,
    lines::spoils_most,
    lines::doubles_up,
    lines::most_lines,
    lines::builds,
    lines::spoils,
    leaving::first_to_go,
    lines::on_lines,
    lines::no_lines_left,
    lines::waits,
];
const WHERE_A_LINE_SCORES: &[Finder] = &[
    points::scores,
    points::denies,
    points::opens_several,
    points::closes,
    points::opens,
    lines::centre,
    lines::builds_most,
    lines::spoils_most,
    lines::doubles_up,
    lines::most_lines,
    lines::builds,
    lines::spoils,
    lines::on_lines,
    lines::no_lines_left,
    lines::waits,
];
const WHERE_A_LINE_LOSES: &[Finder] = &[
    lines::last_square,
    losing_lines::corners,
    losing_lines::mirrors,
    losing_lines::avoids_line,
    losing_lines::leaves_trap,
    losing_lines::keeps_apart,
    losing_lines::cornered,
    losing_lines::stays_off,
    losing_lines::fewest_lines,
    losing_lines::keeps_safe_squares,
];

impl Explainer {
    pub fn new(position: &Position, outlook: Assessment) -> Self {
        let (finders, danger) = if !position.lines_win() {
            (WHERE_A_LINE_LOSES, None)
        } else if is_for_points(position) {
            (WHERE_A_LINE_SCORES, None)
        } else {
            (WHERE_A_LINE_WINS, tactics::forcing_run(&position.passed()))
        };
        Self { position: *position, outlook, is_wanted: |_| true, rivals: Rivals::default(), danger, finders }
    }

    /// The same, but it gives only some kinds of reason.
    pub fn only(self, is_wanted: fn(Reason) -> bool) -> Self {
        Self { is_wanted, ..self }
    }

    /// The same, but it prefers a reason that these moves do not share.
    pub fn apart_from(self, rivals: Rivals) -> Self {
        Self { rivals, ..self }
    }

    /// A legal move, with its reason.
    pub fn advice(&self, chosen: Move) -> Advice {
        let bare = || Finding::new(Reason::Verdict, 0, self.position.target(chosen).into_iter().collect());
        self.idea(chosen).map_or_else(|| self.advise(chosen, bare()), |(_, advice)| advice)
    }

    /// The most telling idea that is true of a move, with its place in that order.
    pub fn idea(&self, chosen: Move) -> Option<(usize, Advice)> {
        let candidate = self.candidate(chosen)?;
        pick(self.finders.iter().map(|find| {
            let finding = find(&candidate).filter(|finding| (self.is_wanted)(finding.reason))?;
            let claim = |rival| find(&self.candidate(rival)?).map(|found| (found.reason, found.number));
            self.rivals.weigh(self.advise(chosen, finding), claim)
        }))
    }

    fn advise(&self, chosen: Move, Finding { reason, number, cells }: Finding) -> Advice {
        Advice { chosen, reason, number, cells, outlook: self.outlook, is_shared: false }
    }

    fn candidate(&self, chosen: Move) -> Option<Candidate<'_>> {
        let (before, rivals) = (&self.position, &self.rivals);
        let (after, cell) = (before.after(chosen)?, before.target(chosen).ok()?);
        let (sign, danger) = (self.outlook.sign(), self.danger.as_deref());
        Some(Candidate { before, after, chosen, cell, mover: before.to_move(), sign, danger, rivals })
    }
}
