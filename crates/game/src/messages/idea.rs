//! The ideas that a player can learn. Hints, reviews, lessons and puzzles all name them from this one list.

use serde::{Deserialize, Serialize};

use super::{Advice, Reason};
use crate::rules::{Cell, Cells, Mark, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Idea {
    Win,
    Block,
    Fork,
    StopFork,
    Centre,
    /// Choosing a square by the open lines that run through it.
    Lines,
    Forcing,
    OppositeCorners,

    Diagonal,
    OpenThree,
    UnderThreat,
    Stacked,
    OddEven,
    OutOfMoves,

    Vanishing,

    Score,
    Deny,
    SetUp,

    OwnLine,
    Mirror,
    Trap,

    TakeBoard,
    Sending,
    FreeMove,
    KeyBoards,
    GiveBoard,
    BoardsInLine,
    Finishing,

    /// No rule of thumb finds the move.
    LookAhead,
}

impl Idea {
    /// In the order of the variants.
    const IDS: &str = "win block fork stop-fork centre lines forcing opposite-corners \
        diagonal open-three under-threat stacked odd-even out-of-moves vanishing score deny set-up \
        own-line mirror trap take-board sending free-move key-boards give-board boards-in-line finishing \
        look-ahead";

    /// Its name in markup and in data.
    pub fn id(self) -> &'static str {
        Self::IDS.split(' ').nth(self as usize).unwrap_or_default()
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(|number| super::decode(&[number]))
    }

    pub fn from_id(id: &str) -> Option<Self> {
        Self::all().find(|idea| idea.id() == id)
    }
}

impl Advice {
    /// The idea behind this move, which is made in `position`.
    pub fn idea(&self, position: &Position) -> Option<Idea> {
        let shape = position.shape();
        // Two lines of four that share all but their ends.
        let is_open_three = shape.marks_fall && self.cells.len() == 5;
        Some(match self.reason {
            _ if self.needs_looking_ahead() => Idea::LookAhead,
            Reason::Diverts | Reason::StopsFork if faces_opposite_corners(position) => Idea::OppositeCorners,
            Reason::WinsNow | Reason::Blocks if shape.marks_fall && is_diagonal(position, self.cells) => {
                Idea::Diagonal
            }
            Reason::TwoThreats | Reason::StopsFork if is_open_three && is_straight(position, self.cells) => {
                Idea::OpenThree
            }
            Reason::WinsNow => Idea::Win,
            Reason::Blocks | Reason::SavesBoard => Idea::Block,
            Reason::TwoThreats => Idea::Fork,
            Reason::StopsFork | Reason::TooManyThreats => Idea::StopFork,
            Reason::Diverts if !shape.marks_fall => Idea::StopFork,
            Reason::ForcingRun
            | Reason::Diverts
            | Reason::Forces
            | Reason::Prepares
            | Reason::Sidesteps
            | Reason::StopsRun
            | Reason::FacesRun => Idea::Forcing,
            Reason::Stacked => Idea::Stacked,
            Reason::LaysThreat if self.is_on_own_row(position) => Idea::OddEven,
            Reason::GivesWay | Reason::SavesThreat => Idea::OutOfMoves,
            Reason::NoSafeMove if shape.has_groups => Idea::Finishing,
            Reason::NoSafeMove if shape.marks_fall => Idea::OutOfMoves,
            Reason::LaysThreat | Reason::NotUnder => Idea::UnderThreat,
            Reason::Vanishing | Reason::FalseAlarm | Reason::FirstToGo | Reason::NoSafeMove => {
                Idea::Vanishing
            }
            Reason::Scores => Idea::Score,
            Reason::Denies => Idea::Deny,
            Reason::Opens | Reason::Closes => Idea::SetUp,
            Reason::Mirrors => Idea::Mirror,
            Reason::Corners | Reason::LeavesTrap | Reason::StaysOff => Idea::Trap,
            Reason::AvoidsLine
            | Reason::KeepsApart
            | Reason::FewestLines
            | Reason::Cornered
            | Reason::KeepsSafeSquares => Idea::OwnLine,
            Reason::Centre => Idea::Centre,
            Reason::DoublesUp
            | Reason::Builds
            | Reason::Spoils
            | Reason::MostLines
            | Reason::ThreatensBoard
            | Reason::ThreatensGame => Idea::Lines,
            Reason::Waits if shape.marks_fall => Idea::OutOfMoves,
            Reason::CompletesLine | Reason::LeavesNoDefence | Reason::GuardsGame => Idea::Finishing,
            Reason::LinesUpBoards => Idea::BoardsInLine,
            Reason::TakesBoard => Idea::TakeBoard,
            Reason::KeepsFromBoard | Reason::SendsToQuietBoard => Idea::Sending,
            Reason::GivesLoneBoard => Idea::GiveBoard,
            Reason::DeniesFreeMove => Idea::FreeMove,
            Reason::ForksLater
            | Reason::WinsLater
            | Reason::LosesLater
            | Reason::Holds
            | Reason::Verdict
            | Reason::Sends => Idea::LookAhead,
            Reason::NoLinesLeft | Reason::LastSquare | Reason::NoBoardsInLine | Reason::Waits => return None,
        })
    }

    /// Whether the winning square in its column is on a row that falls to the mover as the board fills: an odd one
    /// from the bottom for X, and an even one for O.
    fn is_on_own_row(&self, position: &Position) -> bool {
        let shape = position.shape();
        let is_odd = |cell: Cell| (shape.rows - shape.place(cell).0) % 2 == 1;
        let gaps = self.cells & position.vacant();
        let gap = gaps.iter().find(|&cell| shape.move_to(cell).0 == self.number);
        gap.is_some_and(|gap| is_odd(gap) == (position.to_move() == Mark::X))
    }
}

/// On Classic's board, the mover has only the centre, and the opponent two corners in line with it.
fn faces_opposite_corners(position: &Position) -> bool {
    let (mover, shape) = (position.to_move(), position.shape());
    let theirs = position.marks(mover.other());
    (shape.columns, shape.rows) == (3, 3)
        && position.marks(mover) == Cell(5).into()
        && [[1, 9], [3, 7]].into_iter().any(|corners| theirs == corners.into_iter().map(Cell).collect())
}

/// The (rows, columns) from each cell to the next.
fn steps(position: &Position, cells: Cells) -> impl Iterator<Item = (u8, u8)> {
    let places = move || cells.iter().map(|cell| position.shape().place(cell));
    places().zip(places().skip(1)).map(|(from, to)| (to.0 - from.0, to.1.wrapping_sub(from.1)))
}

fn is_straight(position: &Position, cells: Cells) -> bool {
    steps(position, cells).min() == steps(position, cells).max()
}

fn is_diagonal(position: &Position, cells: Cells) -> bool {
    steps(position, cells).all(|(rows, columns)| rows != 0 && columns != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_idea_has_its_own_name_for_its_id() {
        assert_eq!(Idea::all().count(), Idea::IDS.split(' ').count());
        for idea in Idea::all() {
            assert_eq!(idea.id().replace('-', ""), format!("{idea:?}").to_lowercase());
            assert_eq!(Idea::from_id(idea.id()), Some(idea));
        }
    }
}
