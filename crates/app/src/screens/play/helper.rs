//! The Helper: shows a young player the squares that matter, and asks before a move that loses at once.

use noughts_game::referee::Player;
use noughts_game::rules::{Cell, Cells, Mark, Move, Outcome, Position};

use super::{Play, Step};
use crate::saves::Saves;
use crate::saves::aids::Aid;
use crate::screens::hints::Stage;
use crate::screens::{Command, Pointer, Remark, Sound};

/// What the Helper shows and has asked in the position on the board.
#[derive(Default)]
pub struct Helping {
    /// The squares where the player would make a line: a win, points or a small board.
    pub winning: Cells,
    /// Those where the opponent would.
    pub to_block: Cells,
    /// The move that it is asking about.
    pub doubt: Option<Move>,
    /// Every move that it has asked about.
    doubted: Vec<Move>,
    has_looked: bool,
}

impl Helping {
    pub(super) fn remark(&self) -> Option<Remark> {
        let pointer = if self.winning.is_empty() { Pointer::Block } else { Pointer::Win };
        (!(self.winning | self.to_block).is_empty()).then_some(Remark::Helper(pointer))
    }
}

impl Play {
    /// Whether whoever has a seat has an aid on. A guest, the computer and a friend elsewhere have none.
    pub(super) fn has_aid(&self, aid: Aid, seat: Player, saves: &Saves) -> bool {
        let round = &self.round;
        let own_seat = round.seating.me().or(round.shared_as).unwrap_or(Player::One);
        let sitter = if seat == own_seat { Some(round.key.player) } else { round.partner };
        sitter.is_some_and(|player| aid.is_on(saves, player))
    }

    pub fn has_helper(&self, seat: Player) -> bool {
        self.helpers[seat as usize]
    }

    /// The seat to move, if it has the Helper.
    pub(super) fn helped_turn(&self) -> Option<Player> {
        Some(self.round.referee.series().player(self.turn_here()?)).filter(|&seat| self.has_helper(seat))
    }

    /// Follows the switches, and marks the position once.
    pub(super) fn help(&mut self, step: &mut Step<'_>) {
        let may_help = self.round.seating.room().is_none();
        self.helpers = [Player::One, Player::Two]
            .map(|seat| may_help && self.has_aid(Aid::Helper, seat, step.world.saves));
        let Some(seat) = self.helped_turn() else { return self.turn.helping = Helping::default() };
        let (helping, position) = (&mut self.turn.helping, self.round.record().position());
        if !std::mem::replace(&mut helping.has_looked, true) {
            helping.winning = line_squares(position);
            helping.to_block = line_squares(&position.passed()) - helping.winning;
            step.commands.extend(helping.remark().map(Command::Announce));
        }
        self.round.had_helper[seat as usize] |= helping.remark().is_some();
    }

    /// The hint's next step, with no nudge before the square.
    pub(super) fn hint_at_once(&mut self) {
        let is_covered = self.turn.refusal.take().is_some() | self.turn.helping.doubt.take().is_some();
        let hints = &mut self.turn.coaching.hints;
        if hints.stage() < Stage::Move { hints.skip_to(Stage::Move) } else { hints.ask(is_covered) }
    }

    /// Whether the Helper holds a move back to ask about it. That it does not is help too.
    pub(super) fn doubts(&mut self, chosen: Move, step: &mut Step<'_>) -> bool {
        let Some(seat) = self.helped_turn() else { return false };
        self.round.had_helper[seat as usize] = true;
        if self.turn.helping.doubted.contains(&chosen)
            || !loses_needlessly(self.round.record().position(), chosen)
        {
            return false;
        }
        self.turn.helping.doubted.push(chosen);
        (self.turn.helping.doubt, self.turn.refusal) = (Some(chosen), None);
        step.commands.push(Command::Play(Sound::Refused));
        step.announce(Remark::Helper(Pointer::Doubt(chosen)));
        true
    }
}

/// The squares where the mover gains by a line. If any wins the game, only those that do.
fn line_squares(position: &Position) -> Cells {
    let (mover, shape) = (position.to_move(), position.shape());
    let squares = |counts: &dyn Fn(Cell, &Position) -> bool| -> Cells {
        let filled =
            position.children().filter_map(|(chosen, child)| Some((position.target(chosen).ok()?, child)));
        filled.filter(|(cell, child)| counts(*cell, child)).map(|(cell, _)| cell).collect()
    };
    let gains = |cell: Cell, child: &Position| match child.points(mover) {
        points @ Some(_) => points > position.points(mover),
        None => position.lines_win() && shape.lines_within(child.marks(mover)).any(|line| line.has(cell)),
    };
    let winning = squares(&|cell, child| gains(cell, child) && has_won(mover, child));
    if winning.is_empty() { squares(&gains) } else { winning }
}

fn has_won(player: Mark, position: &Position) -> bool {
    position.outcome() == Some(Outcome::Won(player))
}

/// Whether a move loses, or lets the opponent win with their next, when another would not.
fn loses_needlessly(position: &Position, chosen: Move) -> bool {
    let opponent = position.to_move().other();
    let loses = |child: Position| {
        has_won(opponent, &child) || child.children().any(|(_, next)| has_won(opponent, &next))
    };
    position.after(chosen).is_some_and(loses) && !position.children().all(|(_, child)| loses(child))
}
