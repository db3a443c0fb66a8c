//! What a lesson's position can ask for.

use noughts_engine::lookahead::is_for_points;
use noughts_engine::tactics::{blockers, gain, most_gain, wins};
use noughts_engine::ultimate::grid::{self, LINES};
use noughts_engine::ultimate::state::{Spot, State};
use noughts_game::rules::{Move, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Win with at most this many moves, and play them all.
    WinIn(u32),
    /// One move that keeps a win, however far off that is.
    Win,
    /// This many moves in turn, none of which loses.
    Hold(u32),
    /// One move, with as much of something as any move has.
    Most(Merit),
}

/// Something that a move does at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merit {
    /// Neither loses nor lets the opponent win with their next move.
    Survive,
    /// Sends the opponent to this board.
    Send(u8),
    TakeBoard,
    /// Leaves the opponent no square that wins the board in play.
    SaveBoard,
    /// Lets the opponent win no board with their next move.
    KeepBoards,
    NoFreeMove,
    /// The lines of boards that the mover can still make, through the board that the move wins.
    KeyBoard,
    /// Wins a board, after which one more would win the game.
    LineUp,
    /// The points that it makes.
    Score,
    /// How few points the opponent can make with their next move.
    Deny,
    /// The squares that would then score for the mover.
    SetUp,
}

impl Goal {
    /// As in a `position` line: `hold`, or `win-in:2`.
    pub fn named(text: &str) -> Option<Self> {
        let (name, number) = text.split_once(':').unwrap_or((text, ""));
        Some(match name {
            // Where a line loses, the win comes with the opponent's reply.
            "win-now" | "trap" => Self::WinIn(1),
            "win-in" => Self::WinIn(number.parse().ok().filter(|&moves| moves > 0)?),
            "win" => Self::Win,
            "hold" | "block" | "no-line" => Self::Hold(1),
            "hold-on" => Self::Hold(number.parse().ok()?),
            "survive" => Self::Most(Merit::Survive),
            "send" => Self::Most(Merit::Send(number.parse().ok().filter(|board| (1..=9).contains(board))?)),
            "take-board" => Self::Most(Merit::TakeBoard),
            "save-board" => Self::Most(Merit::SaveBoard),
            "keep-boards" => Self::Most(Merit::KeepBoards),
            "no-free-move" => Self::Most(Merit::NoFreeMove),
            "key-board" => Self::Most(Merit::KeyBoard),
            "line-up" => Self::Most(Merit::LineUp),
            "score" => Self::Most(Merit::Score),
            "deny" => Self::Most(Merit::Deny),
            "set-up" => Self::Most(Merit::SetUp),
            _ => return None,
        })
    }

    /// What is still asked after a good move and the reply to it.
    pub fn rest(self) -> Option<Self> {
        match self {
            Self::WinIn(moves @ 2..) => Some(Self::WinIn(moves - 1)),
            Self::Hold(moves @ 2..) => Some(Self::Hold(moves - 1)),
            _ => None,
        }
    }

    /// Whether it can be asked, and graded, in this position's game.
    pub fn suits(self, position: &Position) -> bool {
        match self {
            Self::WinIn(_) | Self::Most(Merit::Survive) => true,
            Self::Win | Self::Hold(_) => position.game().is_solved(),
            Self::Most(Merit::Score | Merit::Deny | Merit::SetUp) => is_for_points(position),
            Self::Most(_) => position.shape().has_groups,
        }
    }

    /// Whether it is about what the opponent could do, and not what the mover can.
    pub fn is_defensive(self) -> bool {
        use Merit::{Deny, KeepBoards, SaveBoard, Survive};
        matches!(self, Self::Hold(_) | Self::Most(Survive | SaveBoard | KeepBoards | Deny))
    }
}

impl Merit {
    /// How much of it a legal move has.
    pub fn of(self, position: &Position, chosen: Move, child: &Position) -> i32 {
        match self {
            Self::Survive => wins(child).is_empty().into(),
            Self::Score => gain(position, child) as i32,
            Self::Deny => -(most_gain(child) as i32),
            Self::SetUp => blockers(child).len() as i32,
            _ => self.among_boards(&State::of(position), chosen.into()),
        }
    }

    fn among_boards(self, before: &State, spot: Spot) -> i32 {
        let (after, mover, board) = (before.after(spot), before.mover(), spot.board());
        let is_taken = grid::has(after.won(mover), board);
        let is_in_danger = |board| grid::has(after.open(), board) && after.takers(mover.other(), board) != 0;
        let has_room = |line: &&u16| **line & !(after.won(mover) | after.open()) == 0;
        match self {
            Self::Send(wanted) => (after.sent_to() == Some(usize::from(wanted) - 1)).into(),
            Self::TakeBoard => is_taken.into(),
            Self::SaveBoard => (!is_in_danger(board)).into(),
            Self::KeepBoards => (!grid::places(after.playable()).any(is_in_danger)).into(),
            Self::NoFreeMove => grid::has(after.open(), spot.square()).into(),
            Self::KeyBoard if is_taken => {
                LINES.iter().filter(has_room).filter(|&&line| grid::has(line, board)).count() as i32
            }
            Self::LineUp => (is_taken && after.deciders(mover) & !before.deciders(mover) != 0).into(),
            _ => 0,
        }
    }
}
