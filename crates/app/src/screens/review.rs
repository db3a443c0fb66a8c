//! Stepping through a game while its verdicts arrive.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::messages::{Answer, Assessment, Judgement, Mistake, Question, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Mark, Outcome, Position};

use super::{Command, Input, Narration, Navigation, Screen, Signal, Thinking, World};

pub struct Review {
    played: Match,
    /// For each action, once it is judged.
    pub judgements: Vec<Option<Judgement>>,
    /// How many actions are on the board.
    pub shown: usize,
    /// Whether to stay put rather than jump to the turning point.
    is_settled: bool,
    pub thinking: Thinking,
}

#[derive(Clone, Copy)]
pub enum Act {
    GoTo(usize),
    TryAgain,
    RetryThinking,
    Back,
}

/// What there is to say at one point of a game. An outlook is for X, and absent once the game is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Commentary {
    Start { outlook: Option<Assessment> },
    Mistake { before: Position, action: Action, mistake: Mistake },
    Move { before: Position, action: Action, praise: Option<Praise>, outlook: Option<Assessment> },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Praise {
    Best,
    NoMistakes,
}

impl Review {
    pub fn new(played: Match) -> Self {
        let length = played.record.len();
        Self {
            played,
            judgements: vec![None; length],
            shown: length,
            is_settled: false,
            thinking: Thinking::default(),
        }
    }

    pub fn record(&self) -> &Record {
        &self.played.record
    }

    pub fn judged(&self) -> usize {
        self.judgements.iter().flatten().count()
    }

    /// The verdict on the action numbered `ply`.
    pub fn verdict(&self, ply: usize) -> Option<Verdict> {
        self.judgements[ply.checked_sub(1)?]?.verdict
    }

    /// How X stands after `length` actions, if that is known yet.
    pub fn standing(&self, length: usize) -> Option<Assessment> {
        let (index, side) = length.checked_sub(1).map_or((0, 0), |index| (index, 1));
        Some(self.judgements.get(index)?.as_ref()?.standing[side])
    }

    pub fn commentary(&self) -> Commentary {
        let record = self.record();
        let outlook =
            self.standing(self.shown).filter(|_| record.positions()[self.shown].outcome().is_none());
        let Some(last) = self.shown.checked_sub(1) else { return Commentary::Start { outlook } };
        let (before, action) = (record.positions()[last], record.actions()[last]);
        let praise = match self.verdict(self.shown) {
            Some(Verdict::Mistake(mistake)) => return Commentary::Mistake { before, action, mistake },
            Some(_) if !self.is_settled && self.judged() == record.len() => Some(Praise::NoMistakes),
            Some(Verdict::Best) => Some(Praise::Best),
            Some(Verdict::Good) | None => None,
        };
        Commentary::Move { before, action, praise, outlook }
    }

    /// The game to play on from: before the move shown if that was a mistake or the last, else after it. The person
    /// keeps their side, and it is their turn.
    fn retry(&self) -> Match {
        let (record, setup) = (self.record(), self.played.setup);
        let is_mistake = matches!(self.verdict(self.shown), Some(Verdict::Mistake(_)));
        let outcome = record.truncated(self.shown).outcome();
        let mut length = self.shown - usize::from(is_mistake || outcome.is_some());
        let side = match (setup.opponent, outcome) {
            (Opponent::Computer(_), _) => setup.you,
            (Opponent::Friend, Some(Outcome::Won(winner))) => winner.other(),
            (Opponent::Friend, _) => Mark::BOTH[length % 2],
        };
        if Mark::BOTH[length % 2] != side {
            // After the computer's mistake, the point is to take advantage of it.
            length = if is_mistake && outcome.is_none() { length + 1 } else { length.saturating_sub(1) };
        }
        let level = setup.opponent.level().unwrap_or(Level::Perfect);
        Match::new(Setup::new(Opponent::Computer(level), side, false), record.truncated(length))
    }

    fn go_to(&mut self, shown: usize, commands: &mut Vec<Command>) {
        let (shown, before) = (shown.min(self.record().len()), self.shown);
        (self.shown, self.is_settled) = (shown, true);
        if shown != before {
            commands.push(Command::Narrate(Narration::Review(self.commentary())));
        }
    }

    /// Verdicts come last move first, so the first mistake to arrive is the one that decided the game.
    fn receive(&mut self, judgement: Judgement, commands: &mut Vec<Command>) {
        if let Some(slot) = self.judgements.get_mut(judgement.ply.wrapping_sub(1)) {
            *slot = Some(judgement);
        }
        if !self.is_settled && matches!(judgement.verdict, Some(Verdict::Mistake(_))) {
            self.go_to(judgement.ply, commands);
        }
    }
}

impl Screen for Review {
    type Act = Act;

    const IS_DEFERRED: bool = true;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        match input {
            Input::Act(Act::GoTo(shown)) => self.go_to(shown, &mut commands),
            Input::Act(Act::TryAgain) => {
                commands.push(Command::Go(Navigation::Push(Address::Retry(self.retry()).text())));
            }
            Input::Act(Act::RetryThinking) => self.thinking.forget(&mut commands),
            Input::Act(Act::Back) => commands.push(Command::Go(Navigation::Up(self.played.address("")))),
            Input::Signal(Signal::Heard(answer)) => {
                self.thinking.hear(&answer);
                if let Answer::Judgement(judgement) = answer {
                    self.receive(judgement, &mut commands);
                }
            }
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(_) => {}
        }
        self.thinking.want(Some(Question::Review(self.record().clone())), world, &mut commands);
        commands
    }
}
