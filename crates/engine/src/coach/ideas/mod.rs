//! What can be pointed at on the board to explain a move. Nothing here searches for the result.

mod lanes;
mod leaving;
mod lines;
mod losing_lines;
mod points;
#[cfg(test)]
mod tests;
mod threats;

use noughts_game::messages::Reason;
use noughts_game::rules::{Cell, Cells, Mark, Move, Position};

pub(super) use threats::winning_lines;

use crate::lookahead::is_for_points;
use crate::tactics;

#[derive(Clone, Copy, Debug)]
pub struct Idea {
    pub reason: Reason,
    pub number: u8,
    pub cells: Cells,
}

impl Idea {
    fn new(reason: Reason, number: u8, cells: Cells) -> Self {
        Self { reason, number, cells }
    }
}

/// A position, with what is the same for all of its moves.
pub struct Scene {
    position: Position,
    /// 1, 0 or -1: the mover's result with best play.
    sign: i32,
    /// The opponent's run of forcing moves, if it were their turn.
    danger: Option<Vec<Move>>,
    /// What to look for, the most telling first.
    finders: &'static [Finder],
}

/// One move in a scene.
struct Play<'a> {
    scene: &'a Scene,
    before: &'a Position,
    after: Position,
    chosen: Move,
    cell: Cell,
    mover: Mark,
}

type Finder = fn(&Play<'_>) -> Option<Idea>;

const WHERE_A_LINE_WINS: &[Finder] = &[
    threats::wins_now,
    threats::two_threats,
    leaving::vanishing,
    lanes::stacked,
    threats::blocks,
    threats::cannot_be_stopped,
    threats::forcing_run,
    threats::meets_run,
    leaving::awaits,
    leaving::false_alarm,
    lanes::gives_way,
    lanes::lays_threat,
    threats::forces,
    lanes::not_under,
    lanes::saves_threat,
    lines::centre,
    lines::builds,
    lines::spoils,
    lines::most_lines,
    lines::no_lines_left,
];
const WHERE_A_LINE_SCORES: &[Finder] = &[
    points::scores,
    points::denies,
    points::opens_several,
    points::closes,
    points::opens,
    lines::centre,
    lines::builds,
    lines::spoils,
    lines::most_lines,
    lines::no_lines_left,
];
const WHERE_A_LINE_LOSES: &[Finder] = &[
    losing_lines::corners,
    losing_lines::mirrors,
    losing_lines::avoids_line,
    losing_lines::leaves_trap,
    losing_lines::keeps_apart,
    losing_lines::cornered,
    losing_lines::fewest_lines,
];

impl Scene {
    pub fn new(position: &Position, sign: i32) -> Self {
        let (finders, danger) = if !position.lines_win() {
            (WHERE_A_LINE_LOSES, None)
        } else if is_for_points(position) {
            (WHERE_A_LINE_SCORES, None)
        } else {
            (WHERE_A_LINE_WINS, tactics::forcing_run(&position.passed()))
        };
        Self { position: *position, sign, danger, finders }
    }

    /// The most telling idea that is true of a move, with its place in that order.
    pub fn idea(&self, chosen: Move) -> Option<(usize, Idea)> {
        let before = &self.position;
        let (after, cell) = (before.after(chosen)?, before.target(chosen).ok()?);
        let play = Play { scene: self, before, after, chosen, cell, mover: before.to_move() };
        self.finders.iter().enumerate().find_map(|(rank, find)| Some((rank, find(&play)?)))
    }
}

/// The lines that hold none of the other player's marks and are not yet made.
fn open_lines(position: &Position, player: Mark) -> impl Iterator<Item = Cells> + use<> {
    let own = position.marks(player);
    position.shape().lines_within(own | position.vacant()).filter(move |&line| !own.covers(line))
}
