//! Stepping through a game while its verdicts arrive.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::messages::{Answer, Assessment, Fault, Judgement, Question, Verdict};
use noughts_game::record::Record;
use noughts_game::rules::{Action, Mark, Move, Outcome, Position};

use super::feedback::RefusedPress;
use super::moments::{Guess, Quiz, key_moments};
use super::{Command, Input, Navigation, Remark, Screen, Signal, Sound, Thinking, World};
use crate::saves::rounds;

pub struct Review {
    pub(super) played: Match,
    /// The side of the one person looking, if there is only one.
    pub own: Option<Mark>,
    /// For each action, once it is judged.
    pub judgements: Vec<Option<Judgement>>,
    /// How many actions are on the board.
    pub shown: usize,
    /// Whether to stay put rather than jump to the first key moment.
    is_settled: bool,
    /// The number of the action to jump to in place of the first key moment.
    wanted: Option<usize>,
    /// Whether every action has been judged.
    pub is_complete: bool,
    /// The numbers of the actions with most to teach.
    pub moments: Vec<usize>,
    pub quiz: Option<Quiz>,
    pub refusal: Option<RefusedPress>,
    pub thinking: Thinking,
}

#[derive(Clone, Copy)]
pub enum Act {
    GoTo(usize),
    /// Asks for a better move than the action with this number.
    Moment(usize),
    Guess(Move),
    Reveal,
    TryAgain,
    RetryThinking,
    Back,
}

/// What there is to say at one point of a game. An outlook is for X, and absent once the game is over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Commentary {
    Start {
        outlook: Option<Assessment>,
    },
    /// `outlook` is what the better move keeps.
    Fault {
        before: Position,
        action: Action,
        fault: Fault,
        outlook: Option<Assessment>,
    },
    Quiz {
        before: Position,
        action: Action,
        guess: Guess,
        is_own: bool,
    },
    Move {
        before: Position,
        action: Action,
        praise: Option<Praise>,
        outlook: Option<Assessment>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Praise {
    Best,
    NoMistakes,
}

impl Review {
    /// A saved round knows its player's side. One that is unknown is someone else's, and practice is as its address says.
    pub fn new(played: Match, own: Option<Mark>, world: &World<'_>) -> Self {
        let own = own.or_else(|| match played.round {
            Some((id, _)) => rounds::find_by_id(world.saves, id)?.start()?.own_mark(),
            None => played.setup.opponent.level().map(|_| played.setup.you),
        });
        Self::of_side(played, own)
    }

    pub fn of_side(played: Match, own: Option<Mark>) -> Self {
        let length = played.record.len();
        Self {
            played,
            judgements: vec![None; length],
            shown: length,
            own,
            is_settled: false,
            wanted: None,
            is_complete: false,
            moments: Vec::new(),
            quiz: None,
            refusal: None,
            thinking: Thinking::default(),
        }
    }

    /// Until the game is judged, the board is as it was before that action.
    pub fn opening_at(self, ply: Option<usize>) -> Self {
        let wanted = ply.filter(|ply| (1..=self.record().len()).contains(ply));
        Self { wanted, shown: wanted.map_or(self.shown, |ply| ply - 1), ..self }
    }

    /// The number of the action that is asked about, or else of the last on the board.
    pub fn current(&self) -> usize {
        self.quiz.map_or(self.shown, |quiz| quiz.ply)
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

    fn is_all_proved(&self) -> bool {
        self.judgements.iter().flatten().all(|judgement| judgement.verdict.is_some())
    }

    pub fn fault(&self, ply: usize) -> Option<Fault> {
        self.judgements[ply.checked_sub(1)?]?.fault
    }

    /// The loser, if the winner could force a win from the empty board and never let it go.
    pub fn lost_from_the_start(&self) -> Option<Mark> {
        let Some(Outcome::Won(winner)) = self.record().outcome() else { return None };
        let sign = if winner == Mark::X { 1 } else { -1 };
        let is_won = |length: usize| matches!(self.standing(length), Some(Assessment::Proved(forecast)) if forecast.sign() == sign);
        (0..self.record().len()).all(is_won).then(|| winner.other())
    }

    /// How X stands after `length` actions, if that is known yet.
    pub fn standing(&self, length: usize) -> Option<Assessment> {
        let (index, when) = length.checked_sub(1).map_or((0, 0), |index| (index, 1));
        Some(self.judgements.get(index)?.as_ref()?.standing[when])
    }

    pub fn commentary(&self) -> Commentary {
        let record = self.record();
        if let Some(Quiz { guess, .. }) = self.quiz {
            let (before, action) = (record.positions()[self.shown], record.actions()[self.shown]);
            return Commentary::Quiz { before, action, guess, is_own: self.own == Some(before.to_move()) };
        }
        let outlook =
            self.standing(self.shown).filter(|_| record.positions()[self.shown].outcome().is_none());
        let Some(last) = self.shown.checked_sub(1) else { return Commentary::Start { outlook } };
        let (before, action) = (record.positions()[last], record.actions()[last]);
        if let Some(fault) = self.fault(self.shown) {
            return Commentary::Fault { before, action, fault, outlook: self.standing(last) };
        }
        let praise = match self.verdict(self.shown) {
            Some(_) if !self.is_settled && self.is_complete && self.is_all_proved() => {
                Some(Praise::NoMistakes)
            }
            Some(Verdict::Best) => Some(Praise::Best),
            _ => None,
        };
        Commentary::Move { before, action, praise, outlook }
    }

    /// The game to play on from: before the move shown if that was a mistake or the last, else after it. The person
    /// keeps their side, and it is their turn.
    fn retry(&self) -> Match {
        let (record, setup) = (self.record(), self.played.setup);
        let shown = self.current();
        let is_mistake = self.fault(shown).is_some();
        let outcome = record.truncated(shown).outcome();
        let mut length = shown - usize::from(is_mistake || outcome.is_some());
        let side = match (self.own, outcome) {
            (Some(own), _) => own,
            (None, Some(Outcome::Won(winner))) => winner.other(),
            (None, _) => Mark::BOTH[length % 2],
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
        if self.quiz.take().is_some() || shown != before {
            commands.push(Command::Announce(Remark::Review(self.commentary())));
        }
    }

    fn set_quiz(&mut self, ply: usize, guess: Guess, commands: &mut Vec<Command>) {
        (self.shown, self.is_settled, self.quiz) = (ply - 1, true, Some(Quiz { ply, guess }));
        commands.push(Command::Announce(Remark::Review(self.commentary())));
    }

    fn guess(&mut self, chosen: Move, last_refusal: Option<RefusedPress>, commands: &mut Vec<Command>) {
        let Some(quiz) = self.quiz.as_mut().filter(|quiz| !matches!(quiz.guess, Guess::Right { .. })) else {
            return;
        };
        match self.played.record.positions()[self.shown].target(chosen) {
            Ok(_) => quiz.guess = Guess::Checking(chosen),
            Err(why) => self.refusal = Some(RefusedPress::new(chosen, why, last_refusal, commands)),
        }
    }

    fn hear(&mut self, answer: Answer, commands: &mut Vec<Command>) {
        self.thinking.hear(&answer);
        match (answer, self.quiz) {
            (Answer::Judgement(judgement), _) if !self.is_complete => {
                if let Some(slot) = self.judgements.get_mut(judgement.ply.wrapping_sub(1)) {
                    *slot = Some(judgement);
                }
            }
            (Answer::Judgement(judgement), Some(Quiz { ply, guess: Guess::Checking(chosen) })) => {
                let is_right =
                    judgement.fault.is_none() && self.record().actions()[ply - 1] != Action::Place(chosen);
                let is_proved = judgement.verdict.is_some();
                let guess = if is_right { Guess::Right { chosen, is_proved } } else { Guess::Wrong(chosen) };
                self.set_quiz(ply, guess, commands);
                commands.push(Command::Play(if is_right { Sound::Point } else { Sound::Refused }));
            }
            (Answer::Done, _) if !self.is_complete => {
                (self.is_complete, self.moments) = (true, key_moments(&self.judgements, self.own));
                match self.wanted.or(self.moments.first().copied()).filter(|_| !self.is_settled) {
                    Some(ply) if self.fault(ply).is_some() => self.set_quiz(ply, Guess::Awaited, commands),
                    Some(ply) => self.go_to(ply, commands),
                    None => {}
                }
            }
            _ => {}
        }
    }

    fn question(&self) -> Option<Question> {
        match self.quiz {
            _ if !self.is_complete => Some(Question::Review(self.record().clone())),
            Some(Quiz { guess: Guess::Checking(chosen), .. }) => {
                let mut tried = self.record().truncated(self.shown);
                tried.push(Action::Place(chosen)).ok().map(|()| Question::Judge(tried))
            }
            _ => self.thinking.unfinished(),
        }
    }
}

impl Screen for Review {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        let refusal = self.refusal.take_if(|_| matches!(input, Input::Act(_)));
        match input {
            Input::Act(Act::GoTo(shown)) => self.go_to(shown, &mut commands),
            Input::Act(Act::Moment(ply)) => self.set_quiz(ply, Guess::Awaited, &mut commands),
            Input::Act(Act::Guess(chosen)) => self.guess(chosen, refusal, &mut commands),
            Input::Act(Act::Reveal) => self.go_to(self.current(), &mut commands),
            Input::Act(Act::TryAgain) => {
                commands.push(Command::Go(Navigation::Push(Address::Retry(self.retry(), None).text())));
            }
            Input::Act(Act::RetryThinking) => self.thinking.forget(&mut commands),
            Input::Act(Act::Back) => commands.push(Command::Go(Navigation::Up(self.played.address("")))),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, &mut commands),
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(_) => {}
        }
        // A long game gets thousands of answers, and the question is as long as the game.
        if !self.is_complete && self.thinking.has_asked() {
            self.thinking.go_on_waiting(world, &mut commands);
        } else {
            self.thinking.want(self.question(), world, &mut commands);
        }
        commands
    }
}
