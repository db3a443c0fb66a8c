//! The game on bitboards.

use std::array;

use noughts_game::rules::{Cell, Mark, Move, Outcome, Position};

use super::grid::{self, FULL, Grid};

/// A square of a board, each numbered from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot(u8);

impl Spot {
    pub fn new(board: usize, square: usize) -> Self {
        Self((board << 4 | square) as u8)
    }

    pub fn board(self) -> usize {
        usize::from(self.0 >> 4)
    }

    pub fn square(self) -> usize {
        usize::from(self.0 & 0xF)
    }
}

impl From<Spot> for Move {
    fn from(spot: Spot) -> Self {
        Self((10 * (spot.board() + 1) + spot.square() + 1) as u8)
    }
}

impl From<Spot> for Cell {
    fn from(spot: Spot) -> Self {
        Self(Move::from(spot).0)
    }
}

impl From<Move> for Spot {
    fn from(Move(digits): Move) -> Self {
        Self::new(usize::from(digits / 10 - 1), usize::from(digits % 10 - 1))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    /// By player, then board.
    marks: [[Grid; 9]; 2],
    won: [Grid; 2],
    /// The boards that are neither won nor full.
    open: Grid,
    /// The boards that the mover may play in: none once the game is over.
    playable: Grid,
    plies: u8,
}

impl State {
    pub const START: Self = Self { marks: [[0; 9]; 2], won: [0; 2], open: FULL, playable: FULL, plies: 0 };

    /// The position must be one of Ultimate.
    pub fn of(position: &Position) -> Self {
        let marks = Mark::BOTH.map(|player| {
            let cells = position.marks(player);
            array::from_fn(|board| grid::those(|square| cells.has(Spot::new(board, square).into())))
        });
        let won = marks.map(|marks: [Grid; 9]| grid::those(|board| grid::has_line(marks[board])));
        let full = grid::those(|board| marks[0][board] | marks[1][board] == FULL);
        let boards = position.legal_moves().map(|chosen| grid::only(Spot::from(chosen).board()));
        let playable = boards.fold(0, |all, board| all | board);
        Self { marks, won, open: FULL & !(won[0] | won[1] | full), playable, plies: position.turns() as u8 }
    }

    pub fn plies(&self) -> u8 {
        self.plies
    }

    pub fn mover(&self) -> Mark {
        if self.plies.is_multiple_of(2) { Mark::X } else { Mark::O }
    }

    pub fn marks(&self, player: Mark, board: usize) -> Grid {
        self.marks[player as usize][board]
    }

    pub fn vacant(&self, board: usize) -> Grid {
        FULL & !(self.marks[0][board] | self.marks[1][board])
    }

    pub fn won(&self, player: Mark) -> Grid {
        self.won[player as usize]
    }

    pub fn open(&self) -> Grid {
        self.open
    }

    pub fn playable(&self) -> Grid {
        self.playable
    }

    /// The board that the mover must play in, unless there is a choice.
    pub fn sent_to(&self) -> Option<usize> {
        self.playable.is_power_of_two().then(|| self.playable.trailing_zeros() as usize)
    }

    pub fn is_over(&self) -> bool {
        self.playable == 0
    }

    pub fn outcome(&self) -> Option<Outcome> {
        let last = self.mover().other();
        self.is_over()
            .then(|| if grid::has_line(self.won(last)) { Outcome::Won(last) } else { Outcome::Draw })
    }

    /// In ascending order.
    pub fn moves(&self) -> impl Iterator<Item = Spot> {
        grid::places(self.playable)
            .flat_map(|board| grid::places(self.vacant(board)).map(move |square| Spot::new(board, square)))
    }

    /// The move must be legal.
    #[inline(always)]
    pub fn play(&mut self, spot: Spot) {
        let (mover, board) = (self.mover() as usize, spot.board());
        self.plies += 1;
        self.marks[mover][board] |= grid::only(spot.square());
        if grid::has_line(self.marks[mover][board]) {
            self.won[mover] |= grid::only(board);
            self.open &= !grid::only(board);
            if grid::has_line(self.won[mover]) {
                self.playable = 0;
                return;
            }
        } else if self.vacant(board) == 0 {
            self.open &= !grid::only(board);
        }
        let named = self.open & grid::only(spot.square());
        self.playable = if named == 0 { self.open } else { named };
    }

    pub fn after(&self, spot: Spot) -> Self {
        let mut next = *self;
        next.play(spot);
        next
    }

    /// How many ways there are to make the next `length` moves.
    pub fn sequences(&self, length: u32) -> u64 {
        match length {
            0 => 1,
            1 => self.moves().count() as u64,
            _ => self.moves().map(|spot| self.after(spot).sequences(length - 1)).sum(),
        }
    }

    /// The squares that would win an open board for the player.
    pub fn takers(&self, player: Mark, board: usize) -> Grid {
        grid::completions(self.marks(player, board)) & self.vacant(board)
    }

    /// The open boards that would win the game for the player.
    pub fn deciders(&self, player: Mark) -> Grid {
        grid::completions(self.won(player)) & self.open
    }

    pub fn can_win_at_once(&self) -> bool {
        let mover = self.mover();
        grid::places(self.deciders(mover) & self.playable).any(|board| self.takers(mover, board) != 0)
    }

    /// Whether some line of boards has none that is closed against the player.
    pub fn has_room_to_win(&self, player: Mark) -> bool {
        grid::has_line(self.won(player) | self.open)
    }
}
