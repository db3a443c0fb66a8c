//! Keeps a round, its save and its address in step, when another tab or device may be playing the same round.

use noughts_game::address::{Address, Match};
use noughts_game::referee::{Clock, Offer};
use noughts_progress::Fact;

use super::{FOLLOWER_PAUSE, NATURAL_PAUSE, Play, Step};
use crate::round::{Origin, Round};
use crate::saves::arrival::{Awaited, Opening};
use crate::saves::{rounds, saving};
use crate::screens::{Navigation, Remark, World};

#[derive(Default)]
pub(super) struct Saving {
    /// The save's text when this tab last looked.
    seen: Option<String>,
    /// The round when it was last saved or loaded, and the seconds then on its clock.
    last: Option<(Round, Option<u32>)>,
    /// What the address brought besides the round, until it is saved.
    news: Vec<Fact>,
    /// For a round that is not saved: its address as it arrived, until the round changes.
    arrived: Option<Match>,
    awaited: Option<Awaited>,
}

fn snapshot(round: &Round, world: &World<'_>) -> Option<(Round, Option<u32>)> {
    Some((round.clone(), round.referee.clock().seconds(world.now)))
}

fn saved_text(round: &Round, world: &World<'_>) -> Option<String> {
    rounds::find(world.saves, round.key).map(|saved| saved.text().to_owned())
}

impl Saving {
    pub fn of(opening: &Opening, world: &World<'_>) -> Self {
        Self {
            seen: saved_text(&opening.round, world),
            last: snapshot(&opening.round, world).filter(|_| opening.is_saved),
            news: opening.news.clone(),
            arrived: Some(opening.round.played()),
            awaited: opening.awaited.clone(),
        }
    }
}

impl Play {
    /// A live room saves its own rounds.
    pub(super) fn is_saved_here(&self) -> bool {
        self.remote.is_none() && matches!(self.round.origin, Origin::Played | Origin::Settled)
    }

    /// Takes on whatever has been done to this round elsewhere.
    pub(super) fn catch_up(&mut self, step: &mut Step<'_>) {
        let (world, saves) = (step.world, step.world.saves);
        if let Some(awaited) = self.saving.awaited.take_if(|awaited| awaited.has_come(saves)) {
            // What is on show was a guess, and must not be saved.
            (self.round.origin, self.saving.arrived) = (Origin::Practice(0), None);
            return step.go(Navigation::Replace(awaited.address));
        }
        if !self.is_saved_here() {
            return;
        }
        if rounds::is_deleted(saves, self.round.key) {
            self.round.origin = Origin::Practice(0);
            self.saving.arrived = None;
            return;
        }
        let saved = rounds::find(saves, self.round.key);
        if saved.map(|saved| saved.text()) == self.saving.seen.as_deref() {
            return;
        }
        let newer = saved.and_then(|saved| Opening::resuming(saves, saved));
        let newer = newer.unwrap_or_else(|| self.following(false, world));
        let has_moved = (newer.round.key, newer.round.record()) != (self.round.key, self.round.record());
        self.round = newer.round.clone();
        if has_moved {
            self.begin_turn(FOLLOWER_PAUSE, step);
        }
        self.pause_if_covered(world);
        // Writing back what another tab has just written would start the two echoing each other.
        self.saving = Saving { last: snapshot(&self.round, world), ..Saving::of(&newer, world) };
    }

    /// Saves any change, and a running clock each second, since a tab may be killed without warning.
    pub(super) fn save(&mut self, step: &mut Step<'_>) {
        step.save_all(std::mem::take(&mut self.saving.news));
        let played = self.round.played();
        let is_untouched = self.saving.arrived.as_ref() == Some(&played);
        // The server's copy may be about to say that a friend's link is of a round of ours, and from which seat.
        if is_untouched && self.saving.awaited.is_some() && step.world.saves.expects_news() {
            return;
        }
        if self.is_saved_here() {
            self.saving.awaited = None;
            let seconds = self.round.referee.clock().seconds(step.world.now);
            if self.saving.last.as_ref().is_none_or(|last| (&last.0, last.1) != (&self.round, seconds)) {
                self.write(step);
            }
            step.go(Navigation::Follow(played.address("")));
        } else if self.remote.is_none() && !is_untouched {
            let from = if let Origin::Practice(from) = self.round.origin {
                from.min(self.round.record().len())
            } else {
                0
            };
            (self.round.origin, self.saving.arrived, self.saving.awaited) =
                (Origin::Practice(from), None, None);
            step.go(Navigation::Follow(Address::Retry(self.round.played(), Some(from)).text()));
        }
    }

    fn write(&mut self, step: &mut Step<'_>) {
        let (round, world) = (&self.round, step.world);
        if round.is_worth_saving() || self.saving.seen.is_some() {
            step.save_all(saving::save(world.saves, round, world.now));
        }
        self.saving.seen = round.is_worth_saving().then(|| saving::text(round, world.now));
        self.saving.last = snapshot(round, world);
    }

    /// Leaving stops the clock where it stands.
    pub(super) fn leave(&mut self, step: &mut Step<'_>) {
        let is_running = matches!(self.round.referee.clock(), Clock::Running { .. });
        if is_running && self.is_saved_here() && saved_text(&self.round, step.world) == self.saving.seen {
            self.write(step);
        }
    }

    /// The series' next round, which may have been begun already, or even finished.
    fn following(&self, changes_sides: bool, world: &World<'_>) -> Opening {
        let (later, key) = rounds::later_in_series(world.saves, &self.round);
        let known = later.and_then(|saved| Opening::resuming(world.saves, saved));
        known.unwrap_or_else(|| {
            Opening::unsaved(Round { date: world.date, ..self.round.next(key, changes_sides) })
        })
    }

    /// Restarts, or goes on to the next round.
    pub(super) fn begin_round(&mut self, offer: Offer, step: &mut Step<'_>) {
        let (last, world) = (self.round.clone(), step.world);
        // By link both friends may begin the next round, and it must be the same one whichever button they press.
        let changes_sides = offer == Offer::NextRound || last.seating.is_link() && last.record().is_over();
        // A round that nobody else has seen needs no successor.
        let is_unseen = last.record().len() <= usize::from(last.seating.is_link_owed());
        match last.origin {
            Origin::Practice(from @ 1..) if offer == Offer::Restart => self.round = last.restarted(from),
            Origin::Practice(_) | Origin::SomeoneElse => {
                let ordinary = Match { round: None, ..last.next(last.key, changes_sides).played() };
                return step.go(Navigation::Replace(ordinary.address("")));
            }
            Origin::Played if is_unseen && last.undone.is_empty() => self.round = last.restarted(0),
            Origin::Played | Origin::Settled => {
                let next = self.following(changes_sides, world);
                step.save_all(saving::give_up(world.saves, &last));
                (self.saving, self.round) = (Saving::of(&next, world), next.round);
            }
        }
        (self.overlay, self.tip) = (None, None);
        self.begin_turn(NATURAL_PAUSE, step);
        step.announce(Remark::NewRound);
    }
}
