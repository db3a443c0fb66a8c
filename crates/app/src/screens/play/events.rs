//! What follows from the referee's events: sounds, speech, tips and results to count.

use noughts_game::referee::{Event, Request};
use noughts_game::rules::{Action, Mark, Outcome, Position};

use super::{NATURAL_PAUSE, Play, Step};
use crate::round::{Seating, Who};
use crate::saves::stars;
use crate::screens::feedback::sounds_of;
use crate::screens::tips::take_new_tip;
use crate::screens::{Command, LiveRemark, Remark, Sound};

impl Play {
    /// Puts a request to the referee on this device.
    pub(super) fn request(&mut self, seat: Mark, request: Request, step: &mut Step<'_>) {
        let events = self.round.referee.act(seat, request, step.world.now);
        self.react(events, step);
    }

    pub(super) fn react(&mut self, events: Vec<Event>, step: &mut Step<'_>) {
        for event in events {
            match event {
                Event::Played(before, action) => self.played(before, action, step),
                Event::TookBack(actions) => {
                    self.round.undone.extend(actions);
                    (self.round.is_helped, self.round.is_time_up, self.tip) = (true, false, None);
                    // An empty board may still carry the end of the round before.
                    self.set_link_owed(self.round.previous.is_some());
                    self.begin_turn(NATURAL_PAUSE, step);
                    step.announce(Remark::TookBack(self.round.record().position().to_move()));
                }
                Event::Declined(..) => {
                    self.turn.is_draw_declined = true;
                    step.announce(self.remark());
                }
                Event::Ended(outcome) => {
                    // A loss on time comes with no move.
                    self.begin_turn(NATURAL_PAUSE, step);
                    self.ended(outcome, step);
                }
                Event::Refused(..) | Event::Offered(..) | Event::NewRound => {}
            }
        }
    }

    pub(super) fn played(&mut self, before: Position, action: Action, step: &mut Step<'_>) {
        let (round, mover) = (&mut self.round, before.to_move());
        round.date = step.world.date;
        if round.undone.pop() != Some(action) {
            round.undone.clear();
        }
        if round.seating.is_link() {
            round.seating = Seating::Link { me: Some(round.referee.series().player(mover)), is_owed: true };
            round.previous.take_if(|_| before.turns() > 0);
        }
        if round.my_mark().is_none_or(|mine| mine == mover) {
            self.tip = None;
        }
        step.commands.extend(sounds_of(&before, action));
        // The "Time's up" dialog reads itself out. A live round has none, since it cannot wait.
        if action == Action::TimeOut && self.remote.is_some() {
            self.tell(LiveRemark::TimeUp(before).into(), step);
        } else if !round.is_time_up {
            step.announce(Remark::Played(before, action));
        }
        self.begin_turn(NATURAL_PAUSE, step);
    }

    pub(super) fn ended(&mut self, outcome: Outcome, step: &mut Step<'_>) {
        let sound = match outcome {
            _ if stars::first_earned_by(step.world.saves, &self.round).is_some() => Sound::Star,
            Outcome::Draw => Sound::Draw,
            Outcome::Won(_) if self.has_lost() => Sound::Loss,
            Outcome::Won(_) => Sound::Win,
        };
        step.commands.push(Command::Play(sound));
        step.announce(match self.result(outcome) {
            // Moves are spoken by their marks, so a winner with no name is too.
            Remark::Ended(_, Some(Who::Numbered(_))) => Remark::Ended(outcome, None),
            result => result,
        });
    }

    /// A tip is shown only once, so it waits until nothing else needs its place.
    pub(super) fn look_for_tip(&mut self, step: &mut Step<'_>) {
        let is_free =
            matches!(self.remark(), Remark::Prompt(..) | Remark::Thinking(..) | Remark::YourTurn(..));
        if is_free
            && self.overlay.is_none()
            && let Some(tip) = take_new_tip(&self.round, step)
        {
            self.tip = Some(tip);
            if self.remote.is_some() {
                step.announce(Remark::Tip(tip));
            }
        }
    }
}
