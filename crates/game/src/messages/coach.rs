//! What the coach can say for a move.

use serde::{Deserialize, Serialize};

use super::Assessment;
use crate::rules::{Cell, Cells, Move, Position};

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
    /// Whether the reason is as true of a move that is known to be worse.
    pub is_shared: bool,
}

impl Advice {
    /// Whether its reason only narrows the choice.
    pub fn needs_looking_ahead(&self) -> bool {
        self.is_shared && !self.reason.is_plain_gain()
    }
}

/// Something true of a best move. A threat is a cell that would win; N is [`Advice::number`].
///
/// The first five, `CompletesLine` and `LeavesNoDefence` are proofs of a win. The rest only go with the move, so
/// one that sets it apart from the moves that are known to be worse is preferred.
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
    /// The opponent had a run of forcing moves, but must now answer at cell or column N, which begins none.
    Diverts,
    /// Makes one threat, at cell or column N, so that the reply is forced.
    Forces,
    /// Gives the mover a run of forcing moves, unless the opponent stops it.
    Prepares,
    /// Allows no run of forcing moves, as cell or column N would.
    Sidesteps,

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

    /// The opponent's two in a row are no threat, since the mark in cell N leaves first.
    FalseAlarm,
    /// Places the game's first mark, which will be the first to leave. No cell is on fewer lines.
    FirstToGo,

    /// Makes N points. No move makes more.
    Scores,
    /// Takes a cell where the opponent would make N points. No cell would give them more.
    Denies,
    /// Gives the mover N more cells that would score.
    Opens,
    /// Takes a cell that would give the opponent N more cells that would score, at least two.
    Closes,

    /// Where a line loses: leaves each vacant cell with a vacant opposite, and each mark opposite the other's.
    Mirrors,
    /// Where a line loses: keeps off cell N, which would make one.
    AvoidsLine,
    /// Where a line loses: wins, and leaves cell N, which would make one for the opponent.
    LeavesTrap,
    /// Where a line loses: shares no line that could still be made with another of the mover's marks.
    KeepsApart,
    /// Where a line loses: wins, and spoils none of the lines that the opponent has begun.
    StaysOff,
    /// Where a line loses: lies on N lines that the mover could still make. No move lies on fewer.
    FewestLines,
    /// Where a line loses: every move makes one.
    Cornered,
    /// Where a line loses: leaves N squares that would make no line for the mover. Some other move leaves fewer.
    KeepsSafeSquares,

    /// Takes the middle cell or column, which is on more lines than any other.
    Centre,
    /// Adds to a line that the mover has begun, and spoils one of the opponent's. Both could still be made.
    DoublesUp,
    /// Adds to N lines that the mover has begun and can still make.
    Builds,
    /// Spoils N lines that the opponent had begun and could still make.
    Spoils,
    /// Lies on N lines that the mover can still make.
    MostLines,
    /// Neither player has the room and the turns to make another line.
    NoLinesLeft,
    /// Fills the board, and makes no line.
    LastSquare,
    /// Lies on no line that the mover can still make, or that the opponent has begun and can.
    Waits,

    /// Wins, and one course of best play ends in two threats at once, on these cells. Nothing nearer sets the move apart.
    ForksLater,
    /// The same, but it ends on these cells' line with no such fork, since the loser has run out of safe moves.
    WinsLater,
    /// Loses, and one course of best play ends on these cells' line.
    LosesLater,
    /// Draws, where cell or column N loses, and one course of best play after that ends on these cells' line.
    Holds,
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
    /// Gives the mover a new square that would win board N.
    ThreatensBoard,
    /// The same, in a board that would win the game.
    ThreatensGame,
    /// Another move would let the opponent win board N at once. This one lets them win none.
    KeepsFromBoard,
    /// Sends the opponent to board N, where the moves on these cells, a third of all or more, would give them a choice of boards.
    DeniesFreeMove,
    /// Every line of boards has one that is closed against each player.
    NoBoardsInLine,
    /// Sends the opponent to board N, where no move of theirs makes two in an open line, as one would elsewhere.
    SendsToQuietBoard,
    /// Lets the opponent win board N. They have other boards, but none in an open line with it.
    GivesLoneBoard,
    /// Sends the opponent to board N. Nothing else sets it apart.
    Sends,
}

impl Reason {
    /// Its name in markup and in the catalogue.
    pub fn id(self) -> &'static str {
        // One string is much smaller in wasm than a match.
        Self::IDS.split(' ').nth(self as usize).unwrap_or_default()
    }

    /// In the order of the variants.
    pub const IDS: &str = "wins-now two-threats vanishing forcing-run corners \
        blocks too-many-threats no-safe-move stops-fork stops-run faces-run diverts forces prepares sidesteps \
        stacked gives-way lays-threat not-under saves-threat false-alarm first-to-go scores denies opens closes \
        mirrors avoids-line leaves-trap keeps-apart stays-off fewest-lines cornered keeps-safe-squares \
        centre doubles-up builds spoils most-lines no-lines-left last-square waits \
        forks-later wins-later loses-later holds verdict \
        completes-line leaves-no-defence lines-up-boards takes-board guards-game saves-board \
        threatens-board threatens-game keeps-from-board denies-free-move no-boards-in-line \
        sends-to-quiet-board gives-lone-board sends";

    /// A plain gain or rescue is a part of why a move works, even if some other move gains as much and then fails.
    pub fn is_plain_gain(self) -> bool {
        matches!(
            self,
            Self::Scores
                | Self::Denies
                | Self::StopsFork
                | Self::Sidesteps
                | Self::LinesUpBoards
                | Self::TakesBoard
                | Self::GuardsGame
                | Self::SavesBoard
                | Self::KeepsFromBoard
        )
    }

    /// Whether it is enough to show how a reply takes advantage of the move before.
    pub fn is_punishment(self) -> bool {
        let is_quiet = matches!(
            self,
            Self::DoublesUp
                | Self::Builds
                | Self::Spoils
                | Self::MostLines
                | Self::NoLinesLeft
                | Self::LastSquare
                | Self::Waits
                | Self::FirstToGo
                | Self::KeepsApart
                | Self::StaysOff
                | Self::KeepsSafeSquares
                | Self::SendsToQuietBoard
                | Self::GivesLoneBoard
        );
        self.is_deed() && !is_quiet && !matches!(self, Self::Forces | Self::LosesLater | Self::KeepsFromBoard)
    }

    /// The same for a reply that wins, which a mere defence does not explain.
    pub fn is_attack(self) -> bool {
        self.is_punishment() && !matches!(self, Self::Blocks | Self::StopsFork | Self::StopsRun)
    }

    /// Whether it can be told of a move that has been played. The others advise, or tell what the move cannot help.
    pub fn is_deed(self) -> bool {
        !matches!(
            self,
            Self::TooManyThreats
                | Self::NoSafeMove
                | Self::FacesRun
                | Self::NotUnder
                | Self::SavesThreat
                | Self::FalseAlarm
                | Self::FewestLines
                | Self::Cornered
                | Self::Sidesteps
                | Self::Holds
                | Self::Verdict
                | Self::GuardsGame
                | Self::DeniesFreeMove
                | Self::NoBoardsInLine
                | Self::Sends
        )
    }
}

/// What a move in Ultimate has handed to the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gift {
    /// Whether they have a choice of boards.
    pub is_free_move: bool,
    /// A board that they can take at once.
    pub board: Option<u8>,
}

impl Gift {
    /// To the player to move. It is empty in any other game.
    pub fn to_mover(position: &Position) -> Self {
        let taken = |chosen| position.group_taken_by(chosen);
        let boards = || position.legal_moves().map(|chosen| Cell(chosen.0).board_and_square().0);
        let is_on = position.shape().has_groups && position.outcome().is_none();
        Self {
            is_free_move: is_on && boards().min() != boards().max(),
            board: is_on.then(|| position.legal_moves().find_map(taken)).flatten(),
        }
    }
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
