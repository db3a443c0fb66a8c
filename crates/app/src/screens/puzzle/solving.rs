//! What every puzzle's screen has: the player's moves, the defence to them, the coach's help, and the idea at the end.

use noughts_game::messages::{Answer, Forecast, Idea, Question};
use noughts_game::puzzle::{Attempt, Standing};
use noughts_game::referee::Millis;
use noughts_game::rules::{Mark, Move};

use crate::saves::aids::Aid;
use crate::screens::feedback::{RefusedPress, sounds_of};
use crate::screens::hints::{Hints, Stage};
use crate::screens::{Command, Remark, Sound, Thinking, World};

/// The pause before the defence.
pub(super) const BEAT: Millis = 600;

#[derive(Default)]
pub struct Solving {
    /// Absent until the worker has sent the puzzle.
    pub attempt: Option<Attempt>,
    pub hints: Hints,
    pub refusal: Option<RefusedPress>,
    pub thinking: Thinking,
    /// What the coach has answered, once the puzzle was solved, about the idea behind it.
    idea: Option<Option<Idea>>,
    /// The defence to come, and when.
    defence: Option<(Move, Forecast, Millis)>,
}

#[derive(Clone, Copy)]
pub enum Act {
    Press(Move),
    TryAgain,
    PlayAgain,
    /// The hint's next step.
    Hint,
    ShowSolution,
    StopShowing,
    RetryThinking,
}

/// What a screen may have to save.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Event {
    /// The board has changed, and the player now stands so.
    Moved(Standing),
    Helped(Stage),
}

impl Solving {
    pub fn standing(&self) -> Standing {
        self.attempt.as_ref().map_or(Standing::Loading, Attempt::standing)
    }

    /// The player's side.
    pub fn mark(&self) -> Mark {
        self.attempt.as_ref().map_or(Mark::X, Attempt::mark)
    }

    /// It is named only once the puzzle is solved.
    pub fn idea(&self) -> Option<Idea> {
        self.idea.flatten().filter(|_| self.standing() == Standing::Solved)
    }

    /// A refusal, or a hint, or else how the puzzle stands.
    pub fn remark(&self) -> Remark {
        let hint = || self.hints.remark(self.attempt.as_ref()?.record.position(), None);
        let other = self.refusal.map(|refusal| Remark::Refused(refusal.why)).or_else(hint);
        other.unwrap_or_else(|| self.verdict())
    }

    fn verdict(&self) -> Remark {
        Remark::Puzzle(self.standing(), self.mark(), self.idea())
    }

    pub(super) fn sound_moves(&self) -> String {
        self.attempt.as_ref().map(Attempt::sound_moves).unwrap_or_default()
    }

    /// Clears the board for another puzzle. An answer that is still to come would be about this one.
    pub(super) fn clear(&mut self, commands: &mut Vec<Command>) {
        self.thinking.forget(commands);
        *self = Self::default();
    }

    pub(super) fn act(&mut self, act: Act, world: &World<'_>, commands: &mut Vec<Command>) -> Option<Event> {
        let was_showing = self.hints.interrupt();
        match (act, &mut self.attempt) {
            (Act::RetryThinking, _) => self.thinking.forget(commands),
            (Act::Press(chosen), Some(attempt)) if attempt.awaits_move() && !was_showing => {
                match attempt.press(chosen) {
                    Ok(()) => return self.report_move(commands),
                    Err(why) => self.refusal = Some(RefusedPress::new(chosen, why, self.refusal, commands)),
                }
            }
            (Act::TryAgain | Act::Press(_), Some(attempt))
                if matches!(attempt.standing(), Standing::Refuted(_)) =>
            {
                attempt.retry();
                commands.push(Command::Announce(self.verdict()));
            }
            (Act::PlayAgain, Some(attempt)) if attempt.standing() == Standing::Solved => {
                attempt.restart();
                commands.push(Command::Announce(self.verdict()));
                return Some(Event::Moved(self.standing()));
            }
            (Act::Hint | Act::ShowSolution, _) => return self.help(matches!(act, Act::ShowSolution), world),
            _ => {}
        }
        None
    }

    /// Takes back a wrong move first.
    fn help(&mut self, is_whole_solution: bool, world: &World<'_>) -> Option<Event> {
        let attempt = self.attempt.as_mut()?;
        attempt.retry();
        if !attempt.awaits_move() {
            return None;
        }
        let is_covered = self.refusal.take().is_some();
        if is_whole_solution {
            self.hints.skip_to(Stage::Line)
        } else if self.hints.stage() < Stage::Move && Aid::Helper.is_on(world.saves, world.saves.player()) {
            self.hints.skip_to(Stage::Move)
        } else {
            self.hints.ask(is_covered)
        }
        Some(Event::Helped(self.hints.stage()))
    }

    pub(super) fn hear(&mut self, answer: &Answer, world: &World<'_>, commands: &mut Vec<Command>) {
        let question = self.thinking.hear(answer);
        let Some(attempt) = &self.attempt else { return };
        match (answer, question) {
            (&Answer::Defence(chosen, forecast), _) => {
                self.defence = Some((chosen, forecast, world.now + BEAT))
            }
            (Answer::Hint(advice), Some(Question::Hint(asked)))
                if attempt.standing() == Standing::Solved && *asked == attempt.setting() =>
            {
                self.idea = Some(advice.idea(asked.position()));
                commands.extend(self.idea().map(|idea| Command::Announce(Remark::PuzzleIdea(idea))));
            }
            // A hint that was still on its way when the player moved is for another position.
            _ if self.hints.stage() != Stage::Unasked => self.hints.hear(answer, &attempt.record, world),
            _ => {}
        }
    }

    /// Sounds and speaks the move just made.
    fn report_move(&mut self, commands: &mut Vec<Command>) -> Option<Event> {
        let attempt = self.attempt.as_ref()?;
        let ((&before, action), standing) = (attempt.record.last()?, attempt.standing());
        // Where one move is asked for, it is found right with no further move.
        if standing != Standing::Solved || attempt.record.is_over() {
            commands.extend(sounds_of(&before, action));
            commands.push(Command::Announce(Remark::Played(before, action)));
        }
        commands.push(Command::Announce(self.verdict()));
        commands.extend((standing == Standing::Solved).then_some(Command::Play(Sound::Win)));
        (self.refusal, self.hints) = (None, Hints::default());
        Some(Event::Moved(standing))
    }

    /// Plays the defence if it is due.
    pub(super) fn keep_time(&mut self, world: &World<'_>, commands: &mut Vec<Command>) -> Option<Event> {
        let due = self.defence.take_if(|defence| defence.2 <= world.now);
        commands.extend(self.defence.map(|defence| Command::WakeIn(defence.2 - world.now)));
        let (chosen, forecast, _) = due?;
        self.attempt.as_mut()?.defend(chosen, forecast);
        self.report_move(commands)
    }

    /// The last step of an update. `for_puzzle` is what to ask while there is none.
    pub(super) fn think(
        &mut self,
        for_puzzle: Option<Question>,
        world: &World<'_>,
        commands: &mut Vec<Command>,
    ) {
        let Some(attempt) = &self.attempt else {
            return self.thinking.want(for_puzzle.or_else(|| self.thinking.unfinished()), world, commands);
        };
        self.hints.advance(attempt.record.position(), None, world, commands);
        let question = match attempt.standing() {
            Standing::Defending => Some(Question::Defence(attempt.record.clone())),
            Standing::Solved if self.idea.is_none() => Some(Question::Hint(attempt.setting())),
            _ => self.thinking.unfinished().or_else(|| self.hints.question(&attempt.record)),
        };
        self.thinking.want(question, world, commands);
    }
}
