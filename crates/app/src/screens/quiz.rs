//! Finding a better move in one position: the question, each answer's grade, and the punishment of a wrong one.

use noughts_game::messages::{Advice, Answer, Fault, Grade, Graded, Question, Reason};
use noughts_game::record::Record;
use noughts_game::referee::Millis;
use noughts_game::rules::{Action, Move};

use super::commentary::{Commentary, Detail, Headline, Marks};
use super::demonstration::Demonstration;
use super::feedback::RefusedPress;
use super::{Command, Remark, Sound, World};

pub struct Quiz {
    /// The game, up to the position that is asked about.
    pub before: Record,
    /// The move to beat, unless time ran out or a draw was agreed.
    played: Option<Move>,
    /// What was wrong with it, where a review has told.
    fault: Option<Fault>,
    /// What was played, until the worker has said what was wrong with it. An answer waits for that.
    unjudged: Option<Action>,
    /// Whether the person who is asked is the one who played it.
    is_own: bool,
    guess: Guess,
    /// How many answers have been wrong.
    pub misses: u32,
    pub refusal: Option<RefusedPress>,
    /// An answer that is not the best is played out, and then taken back.
    demonstration: Option<Demonstration>,
}

#[derive(Clone, Copy)]
pub enum Act {
    Press(Move),
    Reveal,
}

#[derive(Clone, Copy)]
enum Guess {
    Awaited,
    Checking(Move),
    Graded(Graded),
    /// The advice is absent until the worker has given it.
    Revealed(Option<Advice>),
}

impl Quiz {
    pub fn new(before: Record, played: Option<Move>) -> Self {
        let guess = Guess::Awaited;
        Self {
            before,
            played,
            fault: None,
            unjudged: None,
            is_own: true,
            guess,
            misses: 0,
            refusal: None,
            demonstration: None,
        }
    }

    /// At the action of a game that is numbered `ply`.
    pub fn at_fault(record: &Record, ply: usize, fault: Fault, is_own: bool) -> Self {
        Self { fault: Some(fault), unjudged: None, ..Self::unjudged(record, ply, is_own) }
    }

    /// The same, where the fault is not to hand.
    pub fn unjudged(record: &Record, ply: usize, is_own: bool) -> Self {
        let action = record.actions()[ply - 1];
        let played = if let Action::Place(played) = action { Some(played) } else { None };
        Self { unjudged: Some(action), is_own, ..Self::new(record.truncated(ply - 1), played) }
    }

    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    /// The number of the move that is asked for.
    pub fn ply(&self) -> usize {
        self.before.len() + 1
    }

    /// The last answer's.
    pub fn grade(&self) -> Option<Grade> {
        if let Guess::Graded(graded) = self.guess { Some(graded.grade) } else { None }
    }

    /// Whether the player has found the best move, as opposed to being shown it.
    pub fn is_solved(&self) -> bool {
        self.grade() == Some(Grade::Best)
    }

    /// Whether it still takes answers.
    pub fn is_open(&self) -> bool {
        !self.is_solved() && !matches!(self.guess, Guess::Revealed(_))
    }

    pub fn act(&mut self, act: Act, commands: &mut Vec<Command>) {
        let last_refusal = self.refusal.take();
        if !self.is_open() {
            return;
        }
        self.take_back();
        match act {
            Act::Press(chosen) => match self.before.position().target(chosen) {
                Ok(_) => self.guess = Guess::Checking(chosen),
                Err(why) => self.refusal = Some(RefusedPress::new(chosen, why, last_refusal, commands)),
            },
            Act::Reveal => {
                self.guess = Guess::Revealed(self.fault.map(|fault| fault.better));
                self.announce(commands);
            }
        }
    }

    /// What it needs of the worker now.
    pub fn question(&self) -> Option<Question> {
        if let Some(action) = self.unjudged {
            return Some(Question::Review(self.with(action)));
        }
        match self.guess {
            Guess::Checking(chosen) => Some(Question::Grade(self.with(Action::Place(chosen)), self.played)),
            Guess::Revealed(None) => Some(Question::Hint(self.before.clone())),
            _ => None,
        }
    }

    pub fn hear(&mut self, answer: &Answer, now: Millis, commands: &mut Vec<Command>) {
        match (answer, self.guess) {
            (Answer::Judgement(judgement), guess)
                if self.unjudged.is_some() && judgement.ply == self.ply() =>
            {
                (self.fault, self.unjudged) = (judgement.fault, None);
                if !matches!(guess, Guess::Awaited) {
                    return;
                }
            }
            (&Answer::Grade(graded), Guess::Checking(chosen)) if graded.advice.chosen == chosen => {
                self.guess = Guess::Graded(graded);
                self.misses += u32::from(graded.grade == Grade::Wrong);
                commands.push(Command::Play(if graded.grade == Grade::Wrong {
                    Sound::Refused
                } else {
                    Sound::Point
                }));
                if graded.grade != Grade::Best {
                    let line = [chosen].into_iter().chain(graded.reply.map(|reply| reply.chosen)).collect();
                    self.demonstration = Some(Demonstration::new(self.before.clone(), line, now));
                }
            }
            (&Answer::Hint(advice), Guess::Revealed(None)) => self.guess = Guess::Revealed(Some(advice)),
            _ => return,
        }
        self.announce(commands);
    }

    /// Plays the punishment on, or takes it back, if that is due.
    pub fn advance(&mut self, world: &World<'_>, commands: &mut Vec<Command>) {
        let mut own = Vec::new();
        self.demonstration = self.demonstration.take().and_then(|playing| playing.go_on(world, &mut own));
        // The coach's sentence names both moves, and must not be spoken over.
        commands.extend(own.into_iter().filter(|command| !matches!(command, Command::Announce(_))));
    }

    /// Ends the punishment at once.
    pub fn take_back(&mut self) {
        self.demonstration = None;
    }

    fn announce(&self, commands: &mut Vec<Command>) {
        commands.push(Command::Announce(Remark::Review(self.commentary())));
    }

    fn with(&self, action: Action) -> Record {
        let mut record = self.before.clone();
        record.push(action).expect("it was played, or was checked when it was pressed");
        record
    }

    /// What the board shows.
    pub fn scene(&self) -> (Record, Marks) {
        let marks = self.commentary().marks();
        match (self.guess, &self.demonstration) {
            (_, Some(playing)) => (playing.record.clone(), Marks { barred: None, foreseen: None, ..marks }),
            (Guess::Graded(graded), _) if self.is_solved() => {
                (self.with(Action::Place(graded.advice.chosen)), marks)
            }
            _ => (self.before.clone(), marks),
        }
    }

    pub fn commentary(&self) -> Commentary {
        let before = *self.before.position();
        let (chosen, headline, detail) = match self.guess {
            Guess::Awaited if self.unjudged.is_some() => (None, Headline::Checking, Detail::Nothing),
            Guess::Awaited => {
                let stake = self.fault.map(|fault| fault.stake);
                (self.played, Headline::Ask { stake, is_own: self.is_own }, self.clue())
            }
            Guess::Checking(chosen) => (Some(chosen), Headline::Checking, Detail::Nothing),
            Guess::Graded(Graded { grade, advice, possible, reply }) => {
                let detail = match grade {
                    Grade::Wrong => self.rebuke(advice.chosen, reply),
                    Grade::Better if reads_as_the_move_to_find(advice) => {
                        self.fault.map_or(Detail::Nothing, |fault| Detail::Nudge(fault.better))
                    }
                    Grade::Best | Grade::Better => Detail::Reason(advice),
                };
                (Some(advice.chosen), Headline::Answered { grade, outlook: advice.outlook, possible }, detail)
            }
            Guess::Revealed(None) => (None, Headline::Checking, Detail::Nothing),
            Guess::Revealed(Some(advice)) => {
                (Some(advice.chosen), Headline::Revealed { outlook: advice.outlook }, Detail::Reason(advice))
            }
        };
        Commentary { before, action: chosen.map(Action::Place), headline, detail }
    }

    /// What a wrong answer allows. If the reply shows nothing, it is of more use to say what to look for.
    fn rebuke(&self, answer: Move, reply: Option<Advice>) -> Detail {
        // In Ultimate, any reply at least shows where the answer sends.
        let is_mute = reply.is_some_and(|reply| reply.reason == Reason::Verdict)
            && !self.before.position().shape().has_groups;
        match self.fault.map(|fault| fault.better) {
            Some(better) if is_mute => Detail::Nudge(better),
            _ => Detail::punishing(self.before.position(), Action::Place(answer), reply),
        }
    }

    /// What the move played allowed, or else what it missed, without saying where.
    fn clue(&self) -> Detail {
        match (self.fault, self.played) {
            (Some(fault), Some(played)) if fault.is_punished => {
                Detail::punishing(self.before.position(), Action::Place(played), fault.reply)
            }
            (Some(fault), _) => Detail::Nudge(fault.better),
            (None, _) => Detail::Nothing,
        }
    }
}

/// Some reasons end with "Try this", and some give only a verdict. Both are bad advice while there is a better move.
fn reads_as_the_move_to_find(advice: Advice) -> bool {
    use Reason::{FalseAlarm, NoSafeMove, NotUnder, SavesThreat, Sends, TooManyThreats, Verdict};
    advice.needs_looking_ahead()
        || matches!(
            advice.reason,
            FalseAlarm | NoSafeMove | NotUnder | SavesThreat | TooManyThreats | Sends | Verdict
        )
}
