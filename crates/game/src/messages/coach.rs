//! What the coach can say of a move, before it is made and after.

use serde::{Deserialize, Serialize};

use super::Assessment;
use crate::rules::{Cells, Mark, Move, Position};

/// A move and why.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub chosen: Move,
    pub reason: Reason,
    /// The count, cell or column that the reason names, or 0.
    pub number: u8,
    /// The cells that the reason speaks of.
    pub cells: Cells,
    /// Where the move leads, for its maker.
    pub outlook: Assessment,
}

/// Something true of a best move. A threat is a cell that would win; N is [`Advice::number`].
///
/// The first five, `CompletesLine` and `LeavesNoDefence` are proofs of a win. The rest only go with the move, and
/// need not be why it is best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Reason {
    WinsNow,
    /// Leaves two or more winning moves, and the opponent can stop only one.
    TwoThreats,
    /// The opponent's next move gives up cell N, and the mover then wins there.
    Vanishing,
    /// Begins a run of N threats, each of which must be answered, and the last cannot be.
    ForcingRun,
    /// Every reply makes a line that loses.
    Corners,

    /// Takes the cell where the opponent would win, and leaves them no other.
    Blocks,
    /// The opponent has a threat, and whatever the mover does, wins at once.
    TooManyThreats,
    /// The opponent has no threat yet, but whatever the mover does, wins at once.
    NoSafeMove,
    /// The opponent could have made, at cell or column N, a threat with no answer.
    StopsFork,
    /// The opponent had a run of forcing moves from cell or column N, and now has none.
    StopsRun,
    /// The opponent has a run of forcing moves from cell or column N, even after this.
    FacesRun,
    /// Makes one threat, at cell or column N, so that the reply is forced.
    Forces,

    /// Makes two threats, one on top of the other, in column N.
    Stacked,
    /// The mover has a threat in column N, and if the other columns fill, the opponent must play under it.
    GivesWay,
    /// Makes a threat in column N that cannot be played yet.
    LaysThreat,
    /// Keeps out of column N, where the opponent would win on top.
    NotUnder,
    /// Keeps out of column N, where the opponent would take the mover's threat on top.
    SavesThreat,

    /// Puts two marks that will stay in line with cell N, the opponent's oldest mark.
    Awaits,
    /// The opponent's two in a row are no threat, since the mark in cell N leaves first.
    FalseAlarm,

    /// Makes N points.
    Scores,
    /// Takes a cell where the opponent would make N points.
    Denies,
    /// Gives the mover N more cells that would score.
    Opens,
    /// Takes a cell that would give the opponent N more cells that would score, at least two.
    Closes,

    /// Where a line loses: leaves each vacant cell with a vacant opposite, and each mark opposite the other's.
    Mirrors,
    /// Where a line loses: keeps off cell N, which would make one.
    AvoidsLine,
    /// Where a line loses: leaves cell N, which would make one for the opponent.
    LeavesTrap,
    /// Where a line loses: shares no line that could still be made with another of the mover's marks.
    KeepsApart,
    /// Where a line loses: lies on N lines that the mover could still make. No move lies on fewer.
    FewestLines,
    /// Where a line loses: every move makes one.
    Cornered,

    /// Takes the middle cell or column, which is on more lines than any other.
    Centre,
    /// Adds to N lines that the mover has begun and can still make. No move adds to more.
    Builds,
    /// Spoils N lines that the opponent had begun and could still make. No move spoils more.
    Spoils,
    /// Lies on N lines that the mover can still make. No move lies on more.
    MostLines,
    /// Neither player has the room and the turns to make another line.
    NoLinesLeft,

    /// Nothing to point at, but every other move loses.
    OnlyDraw,
    /// Nothing to point at but where it leads.
    Verdict,

    /// Ultimate, as are the rest: wins board N, and with it the game.
    CompletesLine,
    /// Every reply lets the mover win at once.
    LeavesNoDefence,
    /// Wins a board, and so board N, which the mover can still win, would now win the game.
    LinesUpBoards,
    /// Wins board N.
    TakesBoard,
    /// Another move would let the opponent win the game at once in board N. This one lets them win in none.
    GuardsGame,
    /// Takes the one square where the opponent would win board N.
    SavesBoard,
    /// Sends the opponent to board N, which they can win at once.
    GivesBoard,
    /// Sends the opponent to board N, which is closed, and so gives them a choice of boards.
    GivesFreeMove,
    /// Gives the mover a new square that would win board N.
    ThreatensBoard,
    /// Another move would let the opponent win board N at once. This one lets them win none.
    KeepsFromBoard,
    /// Sends the opponent to board N, where the moves on these cells would give them a choice of boards.
    DeniesFreeMove,
    /// Every line of boards has one that is closed against each player.
    NoBoardsInLine,
    /// Sends the opponent to board N, where no move of theirs makes two in an open line.
    SendsToQuietBoard,
}

impl Reason {
    /// Its name in markup and in the catalogue.
    pub fn id(self) -> &'static str {
        // One string is much smaller in wasm than a match.
        Self::IDS.split(' ').nth(self as usize).unwrap_or_default()
    }

    /// In the order of the variants.
    pub const IDS: &str = "wins-now two-threats vanishing forcing-run corners \
        blocks too-many-threats no-safe-move stops-fork stops-run faces-run forces \
        stacked gives-way lays-threat not-under saves-threat awaits false-alarm scores denies opens closes \
        mirrors avoids-line leaves-trap keeps-apart fewest-lines cornered \
        centre builds spoils most-lines no-lines-left only-draw verdict \
        completes-line leaves-no-defence lines-up-boards takes-board guards-game saves-board gives-board \
        gives-free-move threatens-board keeps-from-board denies-free-move no-boards-in-line sends-to-quiet-board";

    /// Its id, unless it says no more than who wins.
    pub fn kind(self) -> &'static str {
        if self.is_verdict() { Self::Verdict.id() } else { self.id() }
    }

    /// Whether it says no more than who wins.
    pub fn is_verdict(self) -> bool {
        matches!(self, Self::OnlyDraw | Self::Verdict)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judgement {
    /// The action's number, from 1.
    pub ply: usize,
    /// For X, before and after the action.
    pub standing: [Assessment; 2],
    /// Absent where the standing is only estimated.
    pub verdict: Option<Verdict>,
    /// Present for every mistake, and for a blunder whatever the verdict.
    pub fault: Option<Fault>,
}

impl Judgement {
    /// Of the action made in `before`. Each standing is for the player to move, before the action and after it.
    pub fn new(
        before: &Position,
        [then, now]: [Assessment; 2],
        verdict: Option<Verdict>,
        fault: Option<Fault>,
    ) -> Self {
        let standing = match before.to_move() {
            Mark::X => [then, now.reversed()],
            Mark::O => [then.reversed(), now],
        };
        Self { ply: before.turns() as usize + 1, standing, verdict, fault }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// Proved as good as any other move.
    Best,
    /// Keeps the result.
    Good,
    /// Worsens the result.
    Mistake,
}

/// What was wrong with a move, and what to play instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub flag: Option<Flag>,
    /// Present when the move worsens the result, or seems to.
    pub harm: Option<Harm>,
    /// The cells that show it.
    pub cells: Cells,
    pub better: Move,
    /// The reply that takes advantage.
    pub reply: Option<Move>,
}

/// A blunder that anyone can see, which may or may not change the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flag {
    /// The mover could have won at once.
    MissedWin,
    /// The opponent threatened to win at once, some move would have stopped that, and this one did not.
    MissedBlock,
    /// There was no such threat, some move would have kept it so, and this one lets the opponent win at once.
    GaveWin,
    /// The game was lost already, but could have lasted at least twice as long, and three moves longer.
    LostSooner,
}

impl Flag {
    /// Its name in markup.
    pub fn id(self) -> &'static str {
        match self {
            Self::MissedWin => "missed-win",
            Self::MissedBlock => "missed-block",
            Self::GaveWin => "gave-win",
            Self::LostSooner => "lost-sooner",
        }
    }
}

/// What a mistake did, or let the opponent do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Harm {
    /// Ended the game, as a loss.
    Lost,
    /// Ended the game, as a draw.
    WinSlipped,
    AllowedDraw,
    /// This many points at once, and a win in the end.
    AllowedPoints(u32),
    AllowedWinAtOnce,
    AllowedTwoThreats,
    AllowedVanishing,
    AllowedForcedWin,
    /// Nothing is proved, but the estimate fell by `cost`.
    Seeming {
        slip: Slip,
        cost: u8,
    },
}

impl Harm {
    /// A proved harm outweighs any that is estimated.
    pub fn weight(self) -> u8 {
        if let Self::Seeming { cost, .. } = self { cost } else { u8::MAX }
    }
}

/// What a move in Ultimate did that the better move does not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Slip {
    /// Let the opponent win this board at once.
    GaveBoard(u8),
    /// Won no board, where the better move wins this one.
    MissedBoard(u8),
    GaveFreeMove,
    Other,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::messages::decode;

    #[test]
    fn each_reason_has_its_own_name_for_its_id() {
        let reasons: Vec<Reason> = (0..).map_while(|number| decode(&[number])).collect();
        assert_eq!(reasons.len(), Reason::IDS.split(' ').count());
        for reason in reasons {
            assert_eq!(reason.id().replace('-', ""), format!("{reason:?}").to_lowercase());
        }
    }
}
