//! What each request does to a room, once `RoomState::check` has allowed it.

use noughts_game::live::{Refusal, Request, RoomState, Sitter, Stamp, Token};
use noughts_game::record::Record;
use noughts_game::referee::{self, Concession, Event, Millis, Offer, Player, Referee, Series};
use noughts_game::rules::{Action, Outcome};

use super::seat::{DAY, MOST_DEVICES, SeatLink};
use super::{Closing, Effects, Key, NoticeKind, Room, plain_name, round_id};
use crate::limits::Limits;

/// How long a device that came by a link is unable to hide that from the seat's other devices.
const NEW_DEVICE: Millis = 7 * DAY;

impl Room {
    /// A request that is refused changes nothing.
    pub fn ask(
        &mut self,
        key: Key,
        stamp: Stamp,
        request: &Request,
        limits: &Limits,
        now: Millis,
    ) -> Result<(), Refusal> {
        self.refusal_for(key).map_or(Ok(()), Err)?;
        self.wake(now);
        match *request {
            // These concern a socket, and not the room.
            Request::Hidden(_) | Request::Link(_) => return Ok(()),
            Request::Join(ref name) => self.join(key, plain_name(name, limits)?)?,
            Request::Rejoin(token) => self.rejoin(key, token)?,
            _ => {
                let player = self.seat(key).ok_or(Refusal::NoSeat)?;
                if !self.state.is_current(stamp, request) {
                    return Err(Refusal::Late);
                }
                self.state.check(player, request, now)?;
                self.carry_out(player, request, limits, now)?;
                if !matches!(request, Request::Say(_) | Request::Invite(_)) {
                    self.note_act(player, key, now);
                }
            }
        }
        self.effects.is_use = true;
        self.settle(now);
        Ok(())
    }

    fn carry_out(
        &mut self,
        player: Player,
        request: &Request,
        limits: &Limits,
        now: Millis,
    ) -> Result<(), Refusal> {
        let mark = self.state.mark(player);
        if matches!(request, Request::Resign | Request::Claim | Request::CallOff) {
            self.drop_offer();
        }
        match *request {
            Request::Move(chosen) => self.put_to_referee(player, referee::Request::Move(chosen), now),
            Request::Offer(offer) => self.put_to_referee(player, referee::Request::Offer(offer), now),
            Request::Decline => {
                self.put_to_referee(player, referee::Request::Decline, now);
                self.state.decliner = Some(player);
            }
            Request::Withdraw => self.put_to_referee(player, referee::Request::Withdraw, now),
            Request::Resign => self.concede(player, Concession::Resigned, player, now),
            Request::Claim => self.concede(player.other(), Concession::Left, player, now),
            Request::CallOff => self.state.referee.call_off(mark),
            Request::Say(phrase) => {
                let sitter = self.sitter(player);
                sitter.remark = Some((sitter.remark.map_or(1, |(count, _)| count.wrapping_add(1)), phrase));
            }
            Request::Cancel => self.close(Closing::Cancelled, limits),
            Request::TurnAway => self.close(Closing::TurnedAway, limits),
            Request::Remove => self.close(Closing::RemovedBy(player), limits),
            Request::Invite(token) => return self.invite(player.other(), token, now),
            Request::Join(_) | Request::Rejoin(_) | Request::Hidden(_) | Request::Link(_) => {}
        }
        Ok(())
    }

    /// Whoever acts has seen what there was to see.
    fn note_act(&mut self, player: Player, key: Key, now: Millis) {
        let seat = &mut self.seats[player as usize];
        seat.notified = None;
        let is_new_device =
            seat.keys.last() == Some(&key) && seat.link.is_some_and(|link| now < link.made_at + NEW_DEVICE);
        self.sitter(player).new_device.take_if(|whose| *whose != player || !is_new_device);
    }

    /// For a round that is about to end with no move. Uncounted, a late acceptance would pass for a new offer.
    pub(super) fn drop_offer(&mut self) {
        self.state.declined += u32::from(self.state.offer().is_some());
    }

    fn sitter(&mut self, player: Player) -> &mut Sitter {
        self.state.seats[player as usize].get_or_insert_default()
    }

    fn join(&mut self, key: Key, name: String) -> Result<(), Refusal> {
        match (self.seat(key), self.state.has_free_seat()) {
            (Some(maker), true) => self.sitter(maker).name = name,
            (None, true) => {
                self.seats[Player::Two as usize].keys.push(key);
                (self.sitter(Player::Two).name, self.state.is_new) = (name, true);
                self.notify(Player::One, NoticeKind::Joined);
            }
            // Once there is an opponent to read it, a name that could change would be free text.
            (Some(_), false) => return Err(Refusal::Late),
            (None, false) => return Err(Refusal::SeatTaken),
        }
        Ok(())
    }

    fn invite(&mut self, friend: Player, token: Token, now: Millis) -> Result<(), Refusal> {
        let (seat, key) = (&mut self.seats[friend as usize], Key::of_token(token));
        if seat.link.is_some_and(|link| link.key == key) {
            return Err(Refusal::Late);
        }
        if seat.keys.len() >= MOST_DEVICES {
            return Err(Refusal::TooManyDevices);
        }
        // Every watcher with the room's link has its token, which must never give a seat.
        if self.state.token == Some(token) {
            return Err(Refusal::NotNow);
        }
        seat.link = Some(SeatLink { key, made_at: now, is_spent: false });
        self.sitter(friend).seat_link = Some(token.check());
        Ok(())
    }

    fn rejoin(&mut self, key: Key, token: Token) -> Result<(), Refusal> {
        if self.seat(key).is_some() {
            return Err(Refusal::Late);
        }
        let is_opened = |player: &Player| self.seats[*player as usize].is_opened_by(token);
        let player = Player::BOTH.into_iter().find(is_opened).ok_or(Refusal::UsedLink)?;
        let seat = &mut self.seats[player as usize];
        seat.keys.push(key);
        seat.link = seat.link.map(|link| SeatLink { is_spent: true, ..link });
        self.state.seats.iter_mut().flatten().for_each(|sitter| sitter.new_device = Some(player));
        Ok(())
    }

    /// Erases all but the code and the keys.
    fn close(&mut self, closing: Closing, limits: &Limits) {
        let RoomState { code, version, round_id, ref referee, ref seats, .. } = self.state;
        let record = Record::new(referee.record().game(), referee.record().options());
        let blank = RoomState {
            version,
            seats: seats.each_ref().map(|sitter| sitter.as_ref().map(|_| Sitter::default())),
            ..RoomState::new(code, round_id, Referee::new(record, Series::default(), None), Sitter::default())
        };
        let open = std::mem::replace(self, Self::around(blank, self.maker(), limits));
        for (seat, old) in self.seats.iter_mut().zip(open.seats) {
            seat.keys = old.keys;
        }
        self.closing = Some(closing);
        self.effects = Effects { erases_rounds: true, ..Effects::default() };
    }

    fn concede(&mut self, loser: Player, how: Concession, actor: Player, now: Millis) {
        let mark = self.state.mark(loser);
        self.state.referee.bank_time(now);
        self.state.referee.concede(mark, how);
        self.follow(vec![Event::Ended(Outcome::Won(mark.other()))], Some(actor), now);
    }

    fn put_to_referee(&mut self, player: Player, request: referee::Request, now: Millis) {
        let (game, mark) = (self.state.referee.record().game(), self.state.mark(player));
        let events = self.state.referee.act(mark, request, now);
        if events.contains(&Event::NewRound) {
            let all = self.state.other_games.with_rest(game, self.state.referee.series());
            self.state.other_games = all.without(self.state.referee.record().game());
        }
        self.follow(events, Some(player), now);
    }

    /// Does what follows from the referee's events. `actor` is the player who caused them, unless time did.
    pub(super) fn follow(&mut self, events: Vec<Event>, actor: Option<Player>, now: Millis) {
        for event in events {
            self.state.decliner = None;
            match event {
                Event::Played(_, Action::Place(_)) => {
                    self.state.is_new &= actor != Some(Player::One);
                    self.pass_turn(NoticeKind::Moved, actor, now);
                }
                Event::Played(..) => self.pass_turn(NoticeKind::Turn, actor, now),
                Event::TookBack(_) => {
                    self.state.undone += 1;
                    self.pass_turn(NoticeKind::Turn, actor, now);
                }
                Event::NewRound => {
                    self.state.round += 1;
                    self.state.round_id = round_id(self.maker(), self.state.round);
                    self.count_absence_afresh();
                    self.pass_turn(NoticeKind::Turn, actor, now);
                }
                Event::Offered(maker, offer) => {
                    let is_of_game = matches!(offer, Offer::NextRound | Offer::Game(..));
                    let kind = if is_of_game { NoticeKind::Offers } else { NoticeKind::Asks };
                    self.notify(self.state.referee.series().player(maker.other()), kind);
                }
                Event::Declined(..) => self.state.declined += 1,
                Event::Ended(outcome) => {
                    self.effects.rounds.extend(self.state.finished(now));
                    for player in Player::BOTH.into_iter().filter(|&player| Some(player) != actor) {
                        self.notify(player, NoticeKind::of_result(outcome, self.state.mark(player)));
                    }
                }
                Event::Refused(..) => debug_assert!(false, "the referee refused what the room allowed"),
            }
        }
    }

    fn pass_turn(&mut self, kind: NoticeKind, actor: Option<Player>, now: Millis) {
        self.begin_turn(now);
        if let Some(mover) = self.state.mover().filter(|&mover| Some(mover) != actor) {
            self.notify(mover, kind);
        }
    }
}
