//! A hub in miniature, which holds every change of its one room to the rules.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use noughts_game::live::friends::{PushChange, Subscription};
use noughts_game::live::{
    FromServer, Hello, Input, Pace, PastRound, Refusal, Request, RoomState, Secret, Stamp, ToServer,
};
use noughts_game::referee::{Concession, INCREMENT, Millis, Offer, Player, Series};
use noughts_game::rules::{Game, Mark, Outcome};
use noughts_server::room::{Errand, Key, Plan, Room, ServerId, Visitor};
use noughts_server::settings::Limits;

use crate::{Line, Seen, any_game};

const CLAIM_AFTER: Millis = 15_000;

pub struct Server {
    /// What it has to send.
    pub outbox: Vec<(Line, Input)>,
    room: Room,
    limits: Limits,
    id: ServerId,
    now: Millis,
    /// While it is down: since when, and until when.
    outage: Option<(Millis, Millis)>,
    /// Each connection that has said hello, and when it was last heard.
    guests: BTreeMap<Line, (Visitor, Millis)>,
    /// The keys that have come by a link to a seat.
    new_devices: Vec<Key>,
    /// Every version that has been committed.
    history: HashMap<u32, RoomState>,
    rounds: Vec<PastRound>,
    turn_began: Millis,
}

impl Server {
    pub fn new(maker: &Secret, rng: &mut Rng) -> Self {
        let (limits, maker) = (Limits { claim_after: CLAIM_AFTER, ..Limits::default() }, Key::of(maker));
        let ((game, options), mark) = (any_game(rng), Mark::BOTH[rng.usize(..2)]);
        let plan = Plan { game, options, mark, name: "Ann".into() };
        let mut room = Room::new(maker.code(0), maker, &plan, &limits, 0).unwrap();
        let subscription = Subscription { endpoint: "ann".into(), p256dh: "key".into(), auth: "auth".into() };
        room.run(
            &Errand::Visit { key: maker, unsent: None, push: Some(PushChange::On(subscription)) },
            &limits,
            0,
        );
        Self {
            outbox: Vec::new(),
            history: HashMap::from([(1, room.state().clone())]),
            room,
            limits,
            id: 1,
            now: 0,
            outage: None,
            guests: BTreeMap::new(),
            new_devices: Vec::new(),
            rounds: Vec::new(),
            turn_began: 0,
        }
    }

    pub fn room(&self) -> &Room {
        &self.room
    }

    pub fn is_up(&self) -> bool {
        self.outage.is_none()
    }

    /// The next server has only what was stored.
    pub fn kill(&mut self, down_for: Millis) {
        let stored = Room::read(&self.room.state().text(), &self.room.seats_text(), &self.limits);
        assert_eq!(stored.as_ref(), Some(&self.room));
        self.outage = Some((self.outage.map_or(self.now, |(since, _)| since), self.now + down_for));
        self.id += 1;
        self.guests.clear();
    }

    pub fn tick(&mut self, now: Millis, seen: &mut Seen) {
        self.now = now;
        let has_lost_guest =
            self.guests.extract_if(.., |_, (_, heard_at)| *heard_at + 9_000 <= now).count() > 0;
        let is_time_up = self.room.state().referee.time_out_at().is_some_and(|time| time <= now);
        match self.outage.take_if(|(_, until)| *until <= now) {
            Some((since, _)) => self.recover(since, seen),
            None if self.is_up() && (has_lost_guest || is_time_up) => self.commit(self.room.clone(), seen),
            None => {}
        }
    }

    /// In a timed round, each has exactly the time that they had when the server failed.
    fn recover(&mut self, since: Millis, seen: &mut Seen) {
        let times_left = |room: &Room, now| Mark::BOTH.map(|mark| room.state().referee.time_left(mark, now));
        let (before, mut draft) = (times_left(&self.room, since), self.room.clone());
        draft.excuse(since, self.now);
        draft.forget_stopped_servers(&[self.id], self.now);
        self.commit(draft, seen);
        assert_eq!(times_left(&self.room, self.now), before);
        if self.room.state().referee.is_timed() && self.room.state().referee.clock().is_running() {
            seen.count("given back");
        }
    }

    /// A browser answers the server's own pings, however long its page has nothing to say.
    pub fn hear_pong(&mut self, line: Line) {
        self.guests.entry(line).and_modify(|(_, heard_at)| *heard_at = self.now);
    }

    pub fn serve(&mut self, line: Line, text: &str, seen: &mut Seen) {
        let message = ToServer::parse(text).unwrap();
        let mut visitor = match (&message, self.guests.get(&line)) {
            (ToServer::Hello(hello), _) if self.is_up() => Visitor::of(hello),
            (_, Some(&(visitor, _))) => visitor,
            (_, None) => return self.outbox.push((line, Input::Closed)),
        };
        if let ToServer::Ask(_, Request::Hidden(is_hidden)) = message {
            visitor.is_hidden = is_hidden;
        }
        if self.guests.insert(line, (visitor, self.now)).is_none_or(|(known, _)| known != visitor) {
            self.commit(self.room.clone(), seen);
        }
        let answer = match message {
            ToServer::Ask(stamp, request) => self.ask(visitor.key, stamp, &request, seen),
            _ => Ok(()),
        };
        self.send_state(line, &visitor);
        self.outbox.extend(answer.err().map(|why| (line, Input::Heard(FromServer::Refused(why).text()))));
    }

    fn ask(&mut self, key: Key, stamp: Stamp, request: &Request, seen: &mut Seen) -> Result<(), Refusal> {
        let mut draft = self.room.clone();
        if let Err(why) = draft.ask(key, stamp, request, &self.limits, self.now) {
            assert_eq!(draft, self.room, "{why:?} changed the room");
            seen.count(if why == Refusal::Late { "late" } else { "refused" });
            return Err(why);
        }
        if let Some(player) = self.room.seat(key) {
            self.judge(player, stamp, request, draft.state(), seen);
        }
        match request {
            Request::Rejoin(_) => {
                self.new_devices.push(key);
                seen.count("rejoined");
            }
            Request::Move(_) if self.new_devices.contains(&key) => seen.count("moved by a new device"),
            _ => {}
        }
        self.commit(draft, seen);
        Ok(())
    }

    /// Holds a request that was carried out to the rules, as the docs give them.
    fn judge(&self, player: Player, stamp: Stamp, request: &Request, after: &RoomState, seen: &mut Seen) {
        let before = self.room.state();
        let (old, new) = (before.referee.record(), after.referee.record());
        if after.round != before.round || after.undone != before.undone {
            let Request::Offer(offer) = *request else { panic!("{request:?} accepted an offer") };
            assert_eq!((before.offer(), stamp), (Some((player.other(), offer)), before.stamp()));
            let terms = before.referee.terms(before.mark(player.other()), offer);
            if offer == Offer::TakeBack {
                assert_eq!((old.len() - new.len(), after.mover()), (terms.moves_back, Some(player.other())));
                seen.count("take-back");
            } else {
                let starter = if terms.maker_starts { player.other() } else { player };
                assert_eq!(
                    (new.game(), new.options(), after.mover()),
                    (terms.game, terms.options, Some(starter))
                );
                seen.count(if new.game() == old.game() { "next round" } else { "another game" });
            }
        }
        match request {
            Request::Move(_) => {
                assert_eq!(
                    (before.mover(), stamp.round, stamp.undone),
                    (Some(player), before.round, before.undone)
                );
                assert_eq!(stamp.number as usize, new.len(), "a move landed in another's place");
            }
            Request::Claim => {
                assert!(before.mover() == Some(player.other()) && old.len() >= 2);
                if before.pace() == Pace::TurnClock {
                    assert!(before.is_away(player.other()));
                    seen.count("claimed by absence");
                } else {
                    assert!(
                        self.now >= self.turn_began + CLAIM_AFTER && !before.referee.clock().is_running()
                    );
                    seen.count("claimed");
                }
            }
            Request::CallOff => {
                assert!(old.len() < 2 && after.referee.score() == before.referee.score());
                seen.count("called off");
            }
            Request::Decline | Request::Withdraw => seen.count("offer gone"),
            _ => {}
        }
        for mark in Mark::BOTH.into_iter().filter(|_| after.round == before.round) {
            let is_timed_move = matches!(request, Request::Move(_)) && before.referee.clock().is_running();
            let gain = if is_timed_move && mark == before.mark(player) { INCREMENT } else { 0 };
            let left = before.referee.time_left(mark, self.now).map(|left| left + gain);
            assert_eq!(after.referee.time_left(mark, self.now), left, "after {request:?}");
        }
    }

    fn commit(&mut self, mut draft: Room, seen: &mut Seen) {
        let visitors: Vec<Visitor> = self.guests.values().map(|&(visitor, _)| visitor).collect();
        draft.attend(self.id, &visitors, self.now);
        let stamp = draft.state().stamp();
        draft.wake(self.now);
        if draft.state().stamp() != stamp {
            seen.count("time-out");
        }
        let effects = draft.take_effects();
        for _ in effects.notices {
            assert!(visitors.iter().all(|page| page.is_hidden || draft.seat(page.key) != Some(Player::One)));
            seen.count("notified");
        }
        for round in effects.rounds {
            if let Some((loser, Concession::OutOfTime)) = round.referee.conceded() {
                assert_eq!(self.room.state().referee.time_left(loser, self.now), Some(0));
                seen.count("lost on time");
            }
            self.rounds.push(round);
        }
        let turn = |room: &Room| Stamp { declined: 0, ..room.state().stamp() };
        self.turn_began = if turn(&draft) == turn(&self.room) { self.turn_began } else { self.now };
        if draft.advance_version(&self.room) {
            self.history.insert(draft.state().version, draft.state().clone());
            self.room = draft;
            self.guests.clone().into_iter().for_each(|(line, (visitor, _))| self.send_state(line, &visitor));
        }
    }

    fn send_state(&mut self, line: Line, visitor: &Visitor) {
        let text = FromServer::state_text(&self.text_for(visitor), self.room.seat(visitor.key), self.now);
        self.outbox.push((line, Input::Heard(text)));
    }

    fn text_for(&self, visitor: &Visitor) -> String {
        let state = self.room.state();
        if self.room.shows_names_to(visitor) { state.text() } else { state.anonymous().text() }
    }

    /// The room as that page should have it, and its seat.
    pub fn view(&self, hello: &Hello) -> (String, Option<Player>) {
        (self.text_for(&Visitor::of(hello)), self.room.seat(Key::of(&hello.secret)))
    }

    pub fn assert_committed(&self, shown: &RoomState) {
        let state = &self.history[&shown.version];
        assert_eq!(shown.text(), if shown.token.is_some() { state.text() } else { state.anonymous().text() });
    }

    pub fn assert_each_result_was_kept_once(&self) {
        let state = self.room.state();
        assert!(self.rounds.iter().map(|round| round.number).eq(1..=state.results()));
        let score_in = |game: Game| {
            let mut score = Series::default();
            for round in self.rounds.iter().filter(|round| round.referee.record().game() == game) {
                match round.referee.outcome().unwrap() {
                    Outcome::Won(mark) => score.wins[round.referee.series().player(mark) as usize] += 1,
                    Outcome::Draw => score.draws += 1,
                }
            }
            score.has_score().then_some((game, score))
        };
        assert_eq!(state.scores(), Game::all().filter_map(score_in).collect::<Vec<_>>());
    }
}
