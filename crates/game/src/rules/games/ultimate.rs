//! Nine small boards in a three by three. The square that one plays names the board for the reply.

use crate::rules::{
    About, BoardView, Cell, Cells, Group, Illegal, Layout, Mark, Marks, Move, OptionKind, Options, Outcome,
    Rules, Task,
};

/// A set of one board's squares, or of the nine boards. Bit 0 is number 1.
type Nine = u16;

const ALL_NINE: Nine = 0o777;
/// Each octal digit is a row.
const LINES: [Nine; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static ABOUT: About = About {
    id: "ultimate",
    name: "Ultimate",
    layout: Layout::nine_boards(),
    options: &[OptionKind::Time],
    sample: &[15, 57, 75, 51, 13, 37, 78, 87, 72, 21, 17, 54],
    lessons: &[
        &[53],
        &[59, 95, 58, 85, 57],
        &[59, 95, 58, 85, 57, 75],
        &[71, 15, 51, 17, 77, 75, 53, 33, 31, 13, 39, 95, 52, 27, 74, 43, 35],
        &[53, 37],
    ],
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ultimate {
    marks: Marks,
    /// X's boards, then O's.
    won: [Nine; 2],
    /// The boards that are won or full.
    closed: Nine,
    /// The board that the next move must be in. `None` is a free move.
    sent_to: Option<u8>,
}

impl Ultimate {
    /// The boards that the next move may be in.
    fn playable(&self) -> Nine {
        self.sent_to.map_or(ALL_NINE & !self.closed, bit)
    }

    fn cells_of(&self, boards: Nine) -> Cells {
        numbers(boards).map(|board| self.shape().group(board)).collect()
    }

    fn result_of(&self, board: u8) -> Option<Outcome> {
        let winner = Mark::BOTH.into_iter().find(|&mark| has(self.won[mark as usize], board));
        has(self.closed, board).then_some(winner.map_or(Outcome::Draw, Outcome::Won))
    }
}

impl Rules for Ultimate {
    fn new(_options: Options) -> Self {
        Self { marks: Marks::default(), won: [0; 2], closed: 0, sent_to: None }
    }

    fn about(&self) -> &'static About {
        &ABOUT
    }

    fn marks(&self) -> Marks {
        self.marks
    }

    fn target(&self, chosen: Move) -> Result<Cell, Illegal> {
        let cell = Cell(chosen.0);
        let (board, _) = cell.board_and_square();
        match self.sent_to {
            _ if !self.shape().cells().has(cell) => Err(Illegal::NoSuchCell(chosen)),
            Some(required) if board != required => Err(Illegal::WrongBoard(required)),
            _ if has(self.closed, board) => Err(Illegal::BoardClosed(board)),
            _ if self.marks.taken().has(cell) => Err(Illegal::SquareTaken(chosen)),
            _ => Ok(cell),
        }
    }

    fn place(&mut self, mover: Mark, cell: Cell) -> Option<Outcome> {
        let (board, square) = cell.board_and_square();
        self.marks.add(mover, cell);
        if has_line(squares(self.marks.of(mover), board)) {
            self.won[mover as usize] |= bit(board);
            self.closed |= bit(board);
        } else if squares(self.marks.taken(), board) == ALL_NINE {
            self.closed |= bit(board);
        }
        self.sent_to = (!has(self.closed, square)).then_some(square);
        if has_line(self.won[mover as usize]) {
            Some(Outcome::Won(mover))
        } else {
            (self.closed == ALL_NINE).then_some(Outcome::Draw)
        }
    }

    /// Each is all the cells of three boards.
    fn lines(&self, owner: Mark) -> Vec<Cells> {
        lines_within(self.won[owner as usize]).map(|line| self.cells_of(line)).collect()
    }

    fn is_solved(&self) -> bool {
        false
    }

    /// The board to play in goes above the last cell.
    fn side_key(&self, owner: Mark) -> u128 {
        self.marks.of(owner).0 | u128::from(self.sent_to.unwrap_or(0)) << 100
    }

    fn annotate(&self, mover: Mark, view: &mut BoardView) {
        view.task = self.sent_to.map_or(Task::PickAnyBoard, Task::PlayInBoard);
        for number in 1..=9 {
            let (cells, result) = (self.shape().group(number), self.result_of(number));
            let is_open = view.squares.iter().any(|square| square.is_open && cells.has(square.cell));
            view.groups.push(Group { number, cells, result, is_open });
        }
        for square in view.squares.iter_mut().filter(|square| square.is_open) {
            let mut after = *self;
            if after.place(mover, square.cell).is_none() {
                square.sends_to = after.cells_of(after.playable());
            }
        }
    }
}

fn bit(number: u8) -> Nine {
    1 << (number - 1)
}

fn has(set: Nine, number: u8) -> bool {
    set & bit(number) != 0
}

fn numbers(set: Nine) -> impl Iterator<Item = u8> {
    (1..10).filter(move |&number| has(set, number))
}

/// Those of `cells` that are in a board. Its nine are numbered in a run, from ten times its own number.
fn squares(cells: Cells, board: u8) -> Nine {
    (cells.0 >> (10 * board)) as Nine & ALL_NINE
}

fn lines_within(set: Nine) -> impl Iterator<Item = Nine> {
    LINES.into_iter().filter(move |&line| line & set == line)
}

fn has_line(set: Nine) -> bool {
    lines_within(set).next().is_some()
}
