//! Any game's state, with what all games share: whose turn it is, and whether it is over.

use super::games::State;
use super::{
    Action, BoardView, Cell, Cells, Game, Illegal, Mark, Move, Options, Outcome, Rules, Shape, Square, Task,
};

/// A board and whose turn it is. Small enough to copy, so playing a move returns a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    state: State,
    game: Game,
    options: Options,
    turns: u32,
    outcome: Option<Outcome>,
}

impl Position {
    /// The empty board. Options that the game does not offer are dropped.
    pub fn new(game: Game, options: Options) -> Self {
        let options = options.offered_by(game);
        Self { state: game.start(options), game, options, turns: 0, outcome: None }
    }

    fn rules(&self) -> &dyn Rules {
        self.state.rules()
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn options(&self) -> Options {
        self.options
    }

    pub fn shape(&self) -> &'static Shape {
        self.rules().shape()
    }

    /// How many actions led here.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Mark {
        Mark::BOTH[self.turns as usize % 2]
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// The position after an action. An agreed draw also depends on the history, which a record checks.
    pub fn play(&self, action: Action) -> Result<Self, Illegal> {
        let (mover, mut next) = (self.to_move(), self.passed());
        match action {
            _ if self.outcome.is_some() => return Err(Illegal::GameOver),
            Action::Place(chosen) => next.outcome = next.state.rules_mut().place(mover, self.target(chosen)?),
            Action::TimeOut if self.clock_seconds().is_some() => next.state.rules_mut().penalise(mover),
            Action::TimeOut => return Err(Illegal::NoClock),
            Action::AgreeDraw if self.can_repeat() => next.outcome = Some(Outcome::Draw),
            Action::AgreeDraw => return Err(Illegal::NoRepetition),
        }
        Ok(next)
    }

    /// The position after a move, if it is legal.
    pub fn after(&self, chosen: Move) -> Option<Self> {
        self.play(Action::Place(chosen)).ok()
    }

    /// The same board with the other player to move, for asking what they threaten.
    pub fn passed(&self) -> Self {
        Self { turns: self.turns + 1, ..*self }
    }

    /// The cell that a move would fill.
    pub fn target(&self, chosen: Move) -> Result<Cell, Illegal> {
        match self.outcome {
            Some(_) => Err(Illegal::GameOver),
            None => self.rules().target(chosen),
        }
    }

    /// In ascending order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let position = *self;
        self.shape().moves().filter(move |&chosen| position.target(chosen).is_ok())
    }

    /// Each legal move with the position that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (Move, Self)> + use<> {
        let position = *self;
        self.shape().moves().filter_map(move |chosen| Some((chosen, position.after(chosen)?)))
    }

    pub fn marks(&self, owner: Mark) -> Cells {
        self.rules().marks().of(owner)
    }

    pub fn mark_at(&self, cell: Cell) -> Option<Mark> {
        Mark::BOTH.into_iter().find(|&mark| self.marks(mark).has(cell))
    }

    pub fn taken(&self) -> Cells {
        self.rules().marks().taken()
    }

    pub fn vacant(&self) -> Cells {
        self.shape().cells() - self.taken()
    }

    /// The lines that count for or against a player: those that ended the game, or make up the points.
    pub fn lines(&self, owner: Mark) -> Vec<Cells> {
        self.rules().lines(owner)
    }

    /// A player's points, where points decide the game.
    pub fn points(&self, owner: Mark) -> Option<u32> {
        self.rules().points(owner)
    }

    /// How many more points a player has than the opponent.
    pub fn lead(&self, player: Mark) -> Option<i32> {
        Some(self.points(player)? as i32 - self.points(player.other())? as i32)
    }

    /// The number of the small board that a move wins, where there are any.
    pub fn group_taken_by(&self, chosen: Move) -> Option<u8> {
        let view = self.after(chosen)?.view();
        let group = view.group_of(self.target(chosen).ok()?)?;
        (group.winner() == Some(self.to_move())).then_some(group.number)
    }

    /// Whether a line is good for its maker.
    pub fn lines_win(&self) -> bool {
        self.rules().lines_win()
    }

    /// The game's own rough guess at what a player's marks may yet bring.
    pub fn prospects(&self, player: Mark) -> i32 {
        self.rules().prospects(player)
    }

    /// Whether X can force a win from the empty board, with these options.
    pub fn is_won_for_x(&self) -> bool {
        self.rules().is_won_for_x()
    }

    /// The mark that the player's next move will remove.
    pub fn next_to_go(&self, owner: Mark) -> Option<Cell> {
        self.rules().next_to_go(owner)
    }

    /// The time allowed for this turn, if it is timed.
    pub fn clock_seconds(&self) -> Option<u32> {
        self.rules().turn_seconds(self.to_move()).filter(|_| self.outcome.is_none())
    }

    /// All that decides how play can go on: a number for the mover's marks, then one for the opponent's.
    pub fn mover_view(&self) -> [u128; 2] {
        [self.to_move(), self.to_move().other()].map(|owner| self.rules().side_key(owner))
    }

    /// Whether a position of this game can come up again.
    pub fn can_repeat(&self) -> bool {
        self.rules().can_repeat()
    }

    /// Whether this is `earlier` come round again.
    pub fn repeats(&self, earlier: &Self) -> bool {
        self.to_move() == earlier.to_move() && self.state == earlier.state
    }

    pub fn view(&self) -> BoardView {
        let shape = self.shape();
        let open: Cells = shape.moves().filter_map(|chosen| self.target(chosen).ok()).collect();
        let is_on = self.outcome.is_none();
        let square = |cell: Cell| {
            let mark = self.mark_at(cell);
            let is_leaving = is_on && mark.and_then(|owner| self.next_to_go(owner)) == Some(cell);
            let is_open = open.has(cell);
            Square { cell, mark, is_open, leaving_order: None, is_leaving, sends_to: Cells::NONE }
        };
        let mut lines = Vec::new();
        for owner in Mark::BOTH {
            lines.extend(self.lines(owner).into_iter().map(|line| (owner, line)));
        }
        let squares = shape.cells().iter().map(square).collect();
        let has_won_by_it = |owner| self.outcome == Some(Outcome::Won(owner)) && self.points(owner).is_none();
        let winning_cells = lines.iter().filter(|line| has_won_by_it(line.0)).map(|line| line.1).collect();
        let (groups, task) = (Vec::new(), Task::PickSquare);
        let mut view = BoardView { shape, squares, groups, lines, winning_cells, score: None, task };
        self.rules().annotate(self.to_move(), &mut view);
        view
    }
}
