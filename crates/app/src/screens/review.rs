//! A game's review: its key moments, and stepping through it while its verdicts arrive.

use noughts_game::address::{Address, Level, Match, Opponent, Setup};
use noughts_game::messages::{Advice, Answer, Assessment, Fault, Judgement, Question, Reason};
use noughts_game::record::Record;
use noughts_game::rules::{Mark, Outcome};

use super::commentary::{Commentary, Detail, Headline};
use super::moments::{Moments, mover_at};
use super::quiz::{self, Quiz};
use super::{Command, Input, Navigation, Remark, Screen, Signal, Thinking, World};
use crate::saves::rounds;

pub struct Review {
    pub(super) played: Match,
    /// The side of the one person looking, if there is only one.
    pub own: Option<Mark>,
    /// For each action, once it is judged.
    pub judgements: Vec<Option<Judgement>>,
    /// How many actions the player has stepped through.
    pub shown: usize,
    /// Whether the player is going through the moves, and not from one key moment to the next.
    pub is_stepping: bool,
    /// The number of the action to open on in place of the first key moment.
    wanted: Option<usize>,
    /// Whether it is a screen by itself. In a live room the address is the room's.
    has_own_address: bool,
    /// Whether every action has been judged.
    pub is_complete: bool,
    pub moments: Moments,
    pub quiz: Option<Quiz>,
    pub thinking: Thinking,
}

#[derive(Clone, Copy)]
pub enum Act {
    GoTo(usize),
    /// Goes to the action with this number, and asks for a better move if it had a fault.
    Moment(usize),
    Quiz(quiz::Act),
    TryAgain,
    RetryThinking,
    Back,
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
            is_stepping: false,
            wanted: None,
            has_own_address: false,
            is_complete: false,
            moments: Moments::default(),
            quiz: None,
            thinking: Thinking::default(),
        }
    }

    /// As its address opens it. Until the game is judged, the board is as it was before that action.
    pub fn opening_at(self, ply: Option<usize>) -> Self {
        let wanted = ply.filter(|&ply| ply <= self.record().len());
        Self {
            wanted,
            has_own_address: true,
            shown: wanted.map_or(self.shown, |ply| ply.saturating_sub(1)),
            ..self
        }
    }

    /// The number of the action that is asked about, or else of the last on the board.
    pub fn current(&self) -> usize {
        self.quiz.as_ref().map_or(self.shown, Quiz::ply)
    }

    pub fn record(&self) -> &Record {
        &self.played.record
    }

    pub fn judged(&self) -> usize {
        self.judgements.iter().flatten().count()
    }

    /// Of the action numbered `ply`.
    pub fn judgement(&self, ply: usize) -> Option<&Judgement> {
        self.judgements.get(ply.checked_sub(1)?)?.as_ref()
    }

    pub fn fault(&self, ply: usize) -> Option<Fault> {
        self.judgement(ply)?.fault
    }

    /// The key moments that are the faults of the person looking, or of either side where two share the device.
    pub fn own_mistakes(&self) -> Vec<usize> {
        let is_own = |&ply: &usize| self.own.is_none_or(|own| own == mover_at(ply));
        self.moments.faults.iter().copied().filter(is_own).collect()
    }

    /// The key moment after the one on show.
    pub fn next_moment(&self) -> Option<usize> {
        let mut rest = self.moments.in_order().into_iter().skip_while(|&ply| ply != self.current());
        rest.nth(1).filter(|_| !self.is_stepping)
    }

    /// How X stands after `length` actions, if that is known yet.
    pub fn standing(&self, length: usize) -> Option<Assessment> {
        let (index, when) = length.checked_sub(1).map_or((0, 0), |index| (index, 1));
        Some(self.judgements.get(index)?.as_ref()?.standing[when])
    }

    pub fn commentary(&self) -> Commentary {
        if let Some(quiz) = &self.quiz {
            return quiz.commentary();
        }
        let (record, judgement) = (self.record(), self.judgement(self.shown));
        let outlook =
            self.standing(self.shown).filter(|_| record.positions()[self.shown].outcome().is_none());
        let before = record.positions()[self.shown.saturating_sub(1)];
        let action = self.shown.checked_sub(1).map(|last| record.actions()[last]);
        let (headline, detail) = match (action, self.fault(self.shown)) {
            (None, _) => (Headline::Start { outlook }, Detail::Nothing),
            (Some(action), Some(fault @ Fault { better, .. })) => (
                Headline::Fault(fault),
                if fault.is_punished {
                    Detail::punishing(&before, action, fault.reply)
                } else if better.reason == Reason::Verdict {
                    Detail::Nothing
                } else {
                    Detail::Reason(better)
                },
            ),
            (Some(action), None) => {
                let detail =
                    self.about_sound_move().unwrap_or_else(|| Detail::punishing(&before, action, None));
                (Headline::Move { praise: judgement.and_then(|judgement| judgement.praise), outlook }, detail)
            }
        };
        Commentary { before, action, headline, detail }
    }

    /// What the move on show does. If that is nothing, or is beside the point, it is what the opponent can do next.
    fn about_sound_move(&self) -> Option<Detail> {
        let deed = self.judgement(self.shown)?.deed.filter(|deed| deed.reason != Reason::Verdict);
        let next = self.judgement(self.shown + 1);
        let next = next.and_then(|next| next.fault.map(|fault| fault.better).or(next.deed));
        match (deed, next) {
            (_, Some(next)) if matches!(next.reason, Reason::WinsNow | Reason::CompletesLine) => {
                Some(Detail::Reply(next))
            }
            // Nothing is left to choose, so it does not matter what else would have done the same.
            (Some(deed), _) => Some(Detail::Reason(Advice { is_shared: false, ..deed })),
            (None, next) => next.filter(|next| next.reason.is_punishment()).map(Detail::Reply),
        }
    }

    /// How many actions are on the board, outside a quiz. The last is left off while the coach explains a better one.
    pub fn drawn(&self) -> usize {
        self.shown - usize::from(self.commentary().looks_back())
    }

    /// The game to play on from: before the move shown if that was a mistake or the last, else after it. The person
    /// keeps their side, and it is their turn.
    fn retry(&self) -> Match {
        let (record, setup) = (self.record(), self.played.setup);
        let shown = self.current();
        let is_mistake = self.quiz.is_some() || self.fault(shown).is_some_and(|fault| fault.is_notable());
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
        (self.shown, self.is_stepping) = (shown, true);
        if self.quiz.take().is_some() || shown != before {
            commands.push(Command::Announce(Remark::Review(self.commentary())));
        }
    }

    fn open_moment(&mut self, ply: usize, commands: &mut Vec<Command>) {
        let is_own = self.own == Some(mover_at(ply));
        self.quiz = self.fault(ply).map(|fault| Quiz::at_fault(self.record(), ply, fault, is_own));
        (self.shown, self.is_stepping) = (ply - usize::from(self.quiz.is_some()), false);
        commands.push(Command::Announce(Remark::Review(self.commentary())));
    }

    /// Coming back from a lesson, or reloading, then finds the same move.
    fn follow(&self) -> Option<Command> {
        let address = Address::Moment(self.played.clone(), self.current());
        self.has_own_address.then(|| Command::Go(Navigation::Follow(address.text())))
    }

    fn hear(&mut self, answer: Answer, world: &World<'_>, commands: &mut Vec<Command>) {
        self.thinking.hear(&answer);
        match (answer, &mut self.quiz) {
            (Answer::Judgement(judgement), _) => {
                if let Some(slot) = self.judgements.get_mut(judgement.ply.wrapping_sub(1)) {
                    *slot = Some(*judgement);
                }
            }
            (Answer::Done, _) if !self.is_complete => {
                self.is_complete = true;
                self.moments = Moments::of(&self.played, &self.judgements, self.own);
                let moments = self.moments.in_order();
                match self.wanted.or(moments.first().copied()).filter(|_| !self.is_stepping) {
                    Some(ply) if moments.contains(&ply) => self.open_moment(ply, commands),
                    Some(ply) => self.go_to(ply, commands),
                    None => self.is_stepping = true,
                }
            }
            (answer, Some(quiz)) => quiz.hear(&answer, world.now, commands),
            _ => {}
        }
    }

    fn question(&self) -> Option<Question> {
        if !self.is_complete {
            return Some(Question::Review(self.record().clone()));
        }
        self.quiz.as_ref().and_then(Quiz::question).or_else(|| self.thinking.unfinished())
    }
}

impl Screen for Review {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let mut commands = Vec::new();
        match input {
            Input::Act(Act::GoTo(shown)) => {
                self.go_to(shown, &mut commands);
                commands.extend(self.follow());
            }
            Input::Act(Act::Moment(ply)) => {
                self.open_moment(ply, &mut commands);
                commands.extend(self.follow());
            }
            Input::Act(Act::Quiz(act)) => self.quiz.iter_mut().for_each(|quiz| quiz.act(act, &mut commands)),
            Input::Act(Act::TryAgain) => {
                commands.push(Command::Go(Navigation::Push(Address::Retry(self.retry(), None).text())));
            }
            Input::Act(Act::RetryThinking) => self.thinking.forget(&mut commands),
            Input::Act(Act::Back) => commands.push(Command::Go(Navigation::Up(self.played.address("")))),
            Input::Signal(Signal::Heard(answer)) => self.hear(answer, world, &mut commands),
            Input::Signal(Signal::ThinkerFailed) => self.thinking.fail(),
            Input::Signal(_) => {}
        }
        if let Some(quiz) = &mut self.quiz {
            quiz.advance(world, &mut commands);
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
