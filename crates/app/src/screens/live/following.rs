//! What follows from a change in the server's room: sounds, speech, saves and results to count.

use noughts_game::address::LiveAddress;
use noughts_game::live::RoomState;
use noughts_game::referee::{Clock, Millis, Player, Referee};
use noughts_game::rules::{Action, Outcome};

use super::{Live, LiveCommand, Note, Overlay, Step};
use crate::round::{Origin, Round, Seating};
use crate::saves::seats::Seat;
use crate::saves::tables;
use crate::screens::feedback::sounds_of;
use crate::screens::play::RESULT_BEAT;
use crate::screens::{Command, Navigation, Remark, Sound, World};

const NEWS_TIME: Millis = 6_000;
const BUBBLE_TIME: Millis = 5_000;

impl Live {
    pub(super) fn tell(&mut self, note: Note, step: &mut Step<'_>) {
        step.live(LiveCommand::Announce(note.clone()));
        self.news = Some((note, step.world.now + NEWS_TIME));
    }

    /// The round as the server has confirmed it.
    fn confirmed_round(&self, world: &World<'_>) -> Option<Round> {
        let room = self.room()?;
        let (referee, seating) =
            (room.referee.clone(), Seating::Live { code: room.code, me: self.client.you() });
        let names = room.seats.clone().map(|sitter| sitter.unwrap_or_default().name);
        let blank =
            Round::new(room.round_id, world.date, seating, referee.record().clone(), referee.series());
        Some(Round { referee, names, origin: Origin::Begun, ..blank })
    }

    pub(super) fn shown_round(&self, world: &World<'_>) -> Option<Round> {
        let round = self.confirmed_round(world)?;
        let (referee, mut record) = (&round.referee, round.record().clone());
        let has_moved =
            self.client.pending_move().is_some_and(|chosen| record.push(Action::Place(chosen)).is_ok());
        let clock = match referee.clock() {
            _ if has_moved => Clock::Off,
            Clock::Running { deadline } => Clock::Running { deadline: self.client.local_time(deadline) },
            stopped => stopped,
        };
        let offer = referee.offer().filter(|_| !has_moved);
        Some(Round {
            referee: Referee::restored(record, referee.series(), clock, offer, referee.conceded()),
            ..round
        })
    }

    pub(super) fn follow(&mut self, before: Option<&RoomState>, step: &mut Step<'_>) {
        let Some(room) = self.room().cloned() else { return };
        self.problem = None;
        step.commands.push(Command::Go(Navigation::Follow(LiveAddress::Room(room.code).text())));
        let is_new = |before: &RoomState| {
            (before.stamp(), before.referee.outcome(), before.has_free_seat())
                != (room.stamp(), room.referee.outcome(), room.has_free_seat())
        };
        if before.is_none_or(is_new) {
            self.keep(step.world);
        }
        match before {
            None => self.overlay = room.referee.outcome().map(|_| Overlay::Result),
            Some(before) => {
                self.notice_play(before, &room, step);
                self.notice_people(before, &room, step);
            }
        }
    }

    pub(super) fn save_seat(&self, world: &World<'_>) {
        let Some(room) = self.room() else { return };
        let counted = room.referee.outcome().map(|_| room.round_id);
        world.saves.save_seat(
            room.code,
            &Seat { secret: self.client.hello().secret.clone(), date: world.date, counted },
        );
    }

    /// Puts a round that is on in the menu, and one that is over in the statistics and My games.
    fn keep(&self, world: &World<'_>) {
        let (Some(round), Some(_)) = (self.confirmed_round(world), self.client.you()) else { return };
        let counted = round.seating.room().and_then(|code| world.saves.seat(code)?.counted);
        let tables::Table { name, round } = tables::Table::of(round);
        if round.referee.outcome().is_none() {
            world.saves.save_table(&name, &round, self.client.server_time(world.now));
        } else if counted != Some(round.id) {
            world.saves.count(&round);
            world.saves.remove(&name);
        }
        self.save_seat(world);
    }

    fn notice_play(&mut self, before: &RoomState, room: &RoomState, step: &mut Step<'_>) {
        let (old, new) = (before.referee.record(), room.referee.record());
        if room.round != before.round {
            (self.news, self.result_due) = (None, None);
            self.overlay.take_if(|overlay| {
                matches!(overlay, Overlay::Result | Overlay::Review | Overlay::ConfirmResign)
            });
            step.commands.push(Command::Announce(Remark::NewRound));
        } else if room.undone != before.undone {
            self.tell(Note::Plain(Remark::TookBack(new.position().to_move())), step);
        } else if let Some((&position, action)) = new.last().filter(|_| new.len() > old.len()) {
            if action == Action::TimeOut {
                step.commands.extend(sounds_of(&position, action));
                self.tell(Note::TimeUp(position), step);
            } else if self.round.as_ref().is_none_or(|shown| shown.record() != new) {
                // Our own move is on show already, and was heard when it was pressed.
                self.news = None;
                step.commands.extend(sounds_of(&position, action));
                step.commands.push(Command::Announce(Remark::Played(position, action)));
            }
        }
        if (room.round, new) != (before.round, old) {
            (self.refusal, self.seconds) = (None, None);
        }
        let was_over = before.round == room.round && before.referee.outcome().is_some();
        if let Some(outcome) = room.referee.outcome().filter(|_| !was_over) {
            let has_lost =
                self.client.you().is_some_and(|you| outcome == Outcome::Won(room.mark(you.other())));
            let sound = match outcome {
                Outcome::Draw => Sound::Draw,
                Outcome::Won(_) if has_lost => Sound::Loss,
                Outcome::Won(_) => Sound::Win,
            };
            step.commands.push(Command::Play(sound));
            (self.news, self.result_due) = (None, Some(step.world.now + RESULT_BEAT));
        }
    }

    fn notice_people(&mut self, before: &RoomState, room: &RoomState, step: &mut Step<'_>) {
        let (Some(round), you) = (self.confirmed_round(step.world), self.client.you()) else { return };
        if before.has_free_seat() && !room.has_free_seat() && you == Some(Player::One) {
            self.overlay = None;
            step.commands.push(Command::Play(Sound::YourTurn));
            self.tell(Note::Joined(round.who(Player::Two)), step);
        }
        let had_offered = |you| before.referee.offer().is_some_and(|(maker, _)| maker == before.mark(you));
        if let Some(you) = you.filter(|&you| room.declined != before.declined && had_offered(you)) {
            self.tell(Note::Declined(round.who(you.other())), step);
        }
        for player in Player::BOTH.into_iter().filter(|&player| !self.is_muted || Some(player) == you) {
            let [old, new] = [before, room].map(|room| room.sitter(player).and_then(|sitter| sitter.remark));
            if let Some((_, phrase)) = new.filter(|_| new != old) {
                self.bubbles[player as usize] = Some((phrase, step.world.now + BUBBLE_TIME));
                step.live(LiveCommand::Announce(Note::Said(round.who(player), phrase)));
            }
        }
    }
}
