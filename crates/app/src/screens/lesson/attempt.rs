//! One position of a lesson, as the pupil works through it.

use noughts_game::lessons::{Exercise, Reply, Turn};
use noughts_game::messages::Grade;
use noughts_game::record::Record;
use noughts_game::referee::Millis;
use noughts_game::rules::{Action, Cells, Move, Outcome};

use crate::screens::demonstration::Demonstration;
use crate::screens::feedback::RefusedPress;
use crate::screens::{Command, Sound, World};

/// A press this soon after an answer is a child's second tap, and must not hide what came of the first.
const TIME_TO_SEE: Millis = 700;

pub struct Attempt {
    pub exercise: Exercise,
    /// The start, and the moves that have been accepted since, with their replies.
    record: Record,
    /// A move's line, while it is played out on the board.
    showing: Option<Demonstration>,
    /// What came of the last move, until the pupil asks for a hint.
    pub answer: Option<Answer>,
    pub help: Help,
    seen_at: Millis,
    pub refusal: Option<RefusedPress>,
}

/// Each hint, and each wrong move, brings the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Help {
    None,
    /// The marks to look at.
    Look,
    /// The move to play.
    Move,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Answer {
    pub grade: Grade,
    /// How many moves the line has, if the pupil loses the game by it.
    pub lost_after: Option<usize>,
}

impl Attempt {
    pub fn new(exercise: Exercise) -> Self {
        let (record, help) =
            (exercise.start.clone(), if exercise.is_guided { Help::Look } else { Help::None });
        Self { exercise, record, showing: None, answer: None, help, seen_at: 0, refusal: None }
    }

    /// What the board shows.
    pub fn shown(&self) -> &Record {
        self.showing.as_ref().map_or(&self.record, |showing| &showing.record)
    }

    fn turn(&self) -> Option<&Turn> {
        let placed = |action: &Action| if let Action::Place(chosen) = action { Some(*chosen) } else { None };
        let moves = self.record.actions()[self.exercise.start.len()..].iter().filter_map(placed);
        self.exercise.turn_after(&moves.collect::<Vec<_>>())
    }

    pub fn is_solved(&self) -> bool {
        self.turn().is_none()
    }

    pub fn is_showing(&self) -> bool {
        self.showing.is_some()
    }

    pub(super) fn is_answer_new(&self, now: Millis) -> bool {
        self.answer.is_some() && now < self.seen_at
    }

    /// The turn, if a press would be a move in it.
    fn awaited(&self) -> Option<&Turn> {
        self.turn().filter(|_| !self.is_showing())
    }

    pub fn awaits_move(&self) -> bool {
        self.awaited().is_some()
    }

    pub fn marked(&self) -> Cells {
        self.awaited().filter(|_| self.help >= Help::Look).map_or(Cells::NONE, |turn| turn.look)
    }

    pub fn suggested(&self) -> Option<Move> {
        self.awaited().filter(|_| self.help == Help::Move)?.answers().next()
    }

    pub(super) fn hint(&mut self, is_straight_to_move: bool) {
        (self.showing, self.answer, self.refusal) = (None, None, None);
        if is_straight_to_move { self.help = Help::Move } else { self.help_more() }
    }

    fn help_more(&mut self) {
        let has_marks = self.turn().is_some_and(|turn| !turn.look.is_empty());
        self.help = if self.help == Help::None && has_marks { Help::Look } else { Help::Move };
    }

    /// Whether it was a move. A press on a line that is being played out only cuts that short.
    pub(super) fn press(&mut self, chosen: Move, world: &World<'_>, commands: &mut Vec<Command>) -> bool {
        if self.showing.take().is_some() {
            return false;
        }
        if let Err(why) = self.record.position().target(chosen) {
            self.refusal = Some(RefusedPress::new(chosen, why, self.refusal, commands));
            return false;
        }
        let Some(Reply { grade, line }) = self.turn().and_then(|turn| turn.reply_to(chosen)).cloned() else {
            return false;
        };
        let mut end = self.record.clone();
        if line.iter().any(|&chosen| end.push(Action::Place(chosen)).is_err()) {
            return false;
        }
        let is_lost = end.outcome() == Some(Outcome::Won(self.record.position().to_move().other()));
        self.answer = Some(Answer { grade, lost_after: is_lost.then_some(line.len()) });
        self.seen_at = world.now + TIME_TO_SEE;
        (self.showing, self.refusal) = (Some(Demonstration::new(self.record.clone(), line, world.now)), None);
        if grade == Grade::Best {
            (self.record, self.help) = (end, Help::None);
        } else {
            self.help_more();
            commands.push(Command::Play(Sound::Refused));
        }
        true
    }

    /// Plays on. A good move's line stays on the board, and any other is taken back.
    pub(super) fn advance(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let showing = self.showing.take().and_then(|showing| showing.go_on(world, commands));
        self.showing = showing.filter(|showing| showing.record != self.record);
    }
}
