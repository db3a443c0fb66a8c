//! What follows from the referee's events: sounds, speech, tips and results to count.

use noughts_game::referee::{Event, Offer, Request, RoundId};
use noughts_game::rules::{Action, Mark, Outcome, Position};

use super::{NATURAL_PAUSE, Play, Step};
use crate::round::{Origin, Round, Seating, Who};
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
                    self.set_link_owed(false);
                    self.begin_turn(NATURAL_PAUSE, step);
                    step.announce(Remark::TookBack(self.round.record().position().to_move()));
                }
                Event::Declined(..) => {
                    self.turn.is_draw_declined = true;
                    step.announce(self.remark());
                }
                Event::Ended(outcome) => self.ended(outcome, step),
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
        self.new_star = self.saving.count(&self.round, step.world);
        let sound = match outcome {
            _ if self.new_star.is_some() => Sound::Star,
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

    /// Gives the round that the referee has just begun its own identity, after `last`.
    pub(super) fn renew(&mut self, last: &Round, offer: Offer, step: &mut Step<'_>) {
        self.overlay = None;
        let round = &mut self.round;
        // By link both friends may begin the next round, and it must be the same one.
        let successor = RoundId::derived_from(&format!("{} {}", last.id, offer == Offer::NextRound));
        round.id = if round.seating.is_link() { successor } else { step.world.new_round_id() };
        (round.date, round.origin) = (step.world.date, Origin::Begun);
        (round.is_helped, round.is_time_up, self.tip) = (false, false, None);
        round.undone.clear();
        // If the friend starts, they need the link to start from.
        self.set_link_owed(self.round.turn_here().is_none());
        self.saving.move_on(last, &mut self.round, step);
        self.begin_turn(NATURAL_PAUSE, step);
        step.announce(Remark::NewRound);
    }

    /// A tip is shown only once, so it waits until nothing else needs its place.
    pub(super) fn look_for_tip(&mut self, step: &mut Step<'_>) {
        let is_free =
            matches!(self.remark(), Remark::Prompt(..) | Remark::Thinking(..) | Remark::YourTurn(..));
        if is_free
            && self.overlay.is_none()
            && let Some(tip) = take_new_tip(&self.round, step.world)
        {
            self.tip = Some(tip);
            if self.remote.is_some() {
                step.announce(Remark::Tip(tip));
            }
        }
    }
}
