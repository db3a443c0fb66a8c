//! The state of a board, and how an action changes it.

use super::{Action, Cell, Cells, Game, Illegal, Mark, Move, Options, Shape};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// That player won.
    Won(Mark),
    /// Neither did.
    Draw,
}

/// A board and whose turn it is. Small enough to copy, so playing a move returns a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    game: Game,
    options: Options,
    marks: [Cells; 2],
    /// In games with a mark limit, each player's cells by age: a byte each, the oldest lowest.
    ages: [u64; 2],
    turns: u32,
    outcome: Option<Outcome>,
}

impl Position {
    /// The empty board.
    pub fn new(game: Game, options: Options) -> Self {
        let offered = game.rules().options().iter();
        let options = offered.fold(Options::default(), |kept, &kind| kept.with(kind, options.choice(kind)));
        Self { game, options, marks: [Cells::NONE; 2], ages: [0; 2], turns: 0, outcome: None }
    }

    /// The game being played.
    pub fn game(&self) -> Game {
        self.game
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Mark {
        Mark::BOTH[self.turns as usize % 2]
    }

    /// The result, once there is one.
    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The mark that a cell holds.
    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks(mark).has(cell))
    }

    /// The moves that [`Position::play`] accepts, in ascending order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        self.shape().moves().filter(move |&chosen| position.target(chosen).is_ok())
    }

    /// The position after an action.
    ///
    /// An agreed draw also depends on the game's history, which [`crate::record::Record`] checks.
    ///
    /// # Errors
    /// When the rules refuse the action.
    pub fn play(&self, action: Action) -> Result<Self, Illegal> {
        let mut next = Self { turns: self.turns + 1, ..*self };
        match action {
            _ if self.outcome.is_some() => return Err(Illegal::GameOver),
            Action::Place(chosen) => next.place(self.to_move(), self.target(chosen)?),
            Action::TimeOut if self.clock_seconds().is_some() => next.remove_oldest(self.to_move()),
            Action::TimeOut => return Err(Illegal::NoClock),
            Action::AgreeDraw if self.game.rules().mark_limit().is_some() => {
                next.outcome = Some(Outcome::Draw)
            }
            Action::AgreeDraw => return Err(Illegal::NoRepetition),
        }
        Ok(next)
    }

    fn place(&mut self, mover: Mark, cell: Cell) {
        let rules = self.game.rules();
        if let Some(limit) = rules.mark_limit() {
            if self.marks(mover).len() == limit {
                self.remove_oldest(mover);
            }
            self.ages[mover as usize] |= u64::from(cell.0) << (8 * self.marks(mover).len());
        }
        self.marks[mover as usize] = self.marks(mover) | cell.into();
        self.outcome = rules.judge(self, mover);
    }

    fn remove_oldest(&mut self, owner: Mark) {
        self.marks[owner as usize] = self.marks(owner) - self.oldest(owner).into_iter().collect();
        self.ages[owner as usize] >>= 8;
    }

    /// The position after a move, if it is legal.
    pub(crate) fn after(&self, chosen: Move) -> Option<Self> {
        self.play(Action::Place(chosen)).ok()
    }

    /// Each legal move with the position that it leads to.
    pub(crate) fn children(&self) -> impl Iterator<Item = (Move, Self)> + use<> {
        let position = *self;
        self.shape().moves().filter_map(move |chosen| Some((chosen, position.after(chosen)?)))
    }

    /// The same board with the other player to move, for asking what they threaten.
    pub(crate) fn passed(&self) -> Self {
        Self { turns: self.turns + 1, ..*self }
    }

    /// The cell that a move would fill.
    pub(crate) fn target(&self, chosen: Move) -> Result<Cell, Illegal> {
        match self.outcome {
            Some(_) => Err(Illegal::GameOver),
            None => self.shape().target(chosen, self.taken()),
        }
    }

    pub(crate) fn options(&self) -> Options {
        self.options
    }

    pub(crate) fn shape(&self) -> &'static Shape {
        self.game.shape()
    }

    /// How many actions led here.
    pub(crate) fn turns(&self) -> u32 {
        self.turns
    }

    pub(crate) fn marks(&self, owner: Mark) -> Cells {
        self.marks[owner as usize]
    }

    pub(crate) fn taken(&self) -> Cells {
        self.marks[0] | self.marks[1]
    }

    pub(crate) fn vacant(&self) -> Cells {
        self.shape().cells() - self.taken()
    }

    /// A player's oldest mark, in games with a mark limit.
    pub(crate) fn oldest(&self, owner: Mark) -> Option<Cell> {
        Some(Cell(self.ages[owner as usize] as u8)).filter(|cell| cell.0 != 0)
    }

    /// The mark that the player's next move will remove.
    pub(crate) fn next_to_go(&self, owner: Mark) -> Option<Cell> {
        self.oldest(owner).filter(|_| self.game.rules().mark_limit() == Some(self.marks(owner).len()))
    }

    /// The time allowed for this turn, if it is timed.
    pub(crate) fn clock_seconds(&self) -> Option<u32> {
        let timed = self.outcome.is_none() && self.game.rules().is_timed(self);
        self.options.clock_seconds().filter(|_| timed)
    }

    /// The lines that count for a player: those that won, or those that make up the score.
    pub(crate) fn lines(&self, owner: Mark) -> Vec<Cells> {
        self.game.rules().counted_lines(self.marks(owner), self.options)
    }

    /// How many more lines count for a player than for the opponent.
    pub(crate) fn lead(&self, player: Mark) -> i32 {
        self.lines(player).len() as i32 - self.lines(player.other()).len() as i32
    }

    /// All that decides how play can go on: the mover's marks, then the opponent's, by age where age matters.
    pub(crate) fn mover_view(&self) -> [u64; 2] {
        let side = |mark: Mark| match self.ages[mark as usize] {
            0 => self.marks(mark).0,
            ages => ages,
        };
        [side(self.to_move()), side(self.to_move().other())]
    }

    /// Whether this is `earlier` come round again.
    pub(crate) fn repeats(&self, earlier: &Self) -> bool {
        self.marks == earlier.marks && self.ages == earlier.ages && self.to_move() == earlier.to_move()
    }
}
