//! The real room and the page's real client, on a seeded network that delays, loses, repeats and reorders.

use std::collections::{BTreeMap, HashMap};

use fastrand::Rng;
use noughts_game::live::{
    Client, Destination, FromServer, Hello, Input, Output, Phrase, Request, RoomState, Secret, ToServer, Word,
};
use noughts_game::referee::{Millis, Offer};
use noughts_game::rules::{Action, Game, Mark, Move, Options};
use noughts_server::room::{Key, Plan, Room};
use noughts_server::settings::Limits;

const STEP: Millis = 100;
const STORM: Millis = 120_000;
/// Long enough for every clock to have run down, too.
const CALM: Millis = 90_000;

/// A page, and which of its connections.
type Line = (usize, u32);

enum Packet {
    Up(Line, String),
    Down(Line, Input),
}

struct Page {
    client: Client,
    connection: u32,
    /// Its clock has an origin of its own.
    offset: Millis,
    /// The move that it is showing, and its place in the game.
    shown: Option<(usize, Move)>,
}

struct World {
    rng: Rng,
    limits: Limits,
    now: Millis,
    in_flight: Vec<(Millis, Packet)>,
    pages: Vec<Page>,
    room: Room,
    server: u32,
    /// Each connection that has said hello: its key, and when it was last heard.
    guests: BTreeMap<Line, (Key, Millis)>,
    /// Every version that has been committed.
    history: HashMap<u32, String>,
    seen: Seen,
}

/// What happened, to show that the runs do reach it all.
#[derive(Default)]
struct Seen {
    confirmed: u32,
    withdrawn: u32,
    time_outs: u32,
}

impl World {
    /// The maker has two tabs, and two others race for the second seat.
    fn new(seed: u64, limits: &Limits) -> Self {
        let mut rng = Rng::with_seed(seed);
        let secrets = [1, 1, 2, 3].map(|owner| Secret::from_bytes([owner; 16]));
        let (maker, game) = (Key::of(&secrets[0]), rng.choice(Game::all().collect::<Vec<_>>()).unwrap());
        let (options, mark) = (Options::default().always_timed(), Mark::BOTH[rng.usize(..2)]);
        let plan = Plan { game, options, mark, name: String::new() };
        let room = Room::new(maker.code(0), maker, &plan, limits, 0).unwrap();
        let page = |secret| {
            let client = Client::new(Hello::new(Destination::Room(maker.code(0)), secret, String::new()));
            Page { client, connection: 0, offset: rng.u64(..1 << 40), shown: None }
        };
        let pages = secrets.map(page).into();
        let history = HashMap::from([(1, room.state().text())]);
        let (in_flight, guests, seen, limits) =
            (Vec::new(), BTreeMap::new(), Seen::default(), limits.clone());
        Self { rng, limits, now: 0, in_flight, pages, room, server: 1, guests, history, seen }
    }

    fn step(&mut self) {
        self.now += STEP;
        let mut due: Vec<_> = self.in_flight.extract_if(.., |(time, _)| *time <= self.now).collect();
        self.rng.shuffle(&mut due);
        for (_, packet) in due {
            match packet {
                Packet::Up(line, text) => self.serve(line, &text),
                Packet::Down((page, connection), input) if connection == self.pages[page].connection => {
                    self.feed(page, input);
                }
                Packet::Down(..) => {}
            }
        }
        self.guests.retain(|_, (_, heard_at)| *heard_at + 9_000 > self.now);
        if self.now < STORM && self.rng.u32(..400) == 0 {
            self.restart_server();
        }
        self.commit(|_, _| {});
        for page in 0..self.pages.len() {
            self.feed(page, Input::Tick);
            if self.now < STORM && self.rng.u32(..8) == 0 {
                let input = self.whim(page);
                self.feed(page, input);
            }
        }
    }

    fn restart_server(&mut self) {
        let (state, seats) = (self.room.state().text(), self.room.seats_text());
        assert_eq!(Room::read(&state, &seats, &self.limits).as_ref(), Some(&self.room));
        self.server += 1;
        self.guests.clear();
    }

    fn whim(&mut self, page: usize) -> Input {
        let client = &self.pages[page].client;
        let Some(state) = client.room() else { return Input::Woke };
        let moves: Vec<Move> = state.referee.record().position().legal_moves().collect();
        Input::Ask(match (self.rng.u32(..60), state.referee.offer()) {
            _ if client.you().is_none() && state.has_free_seat() => Request::Join(format!("page {page}")),
            (0, _) => return Input::Closed,
            (1, _) => return Input::Woke,
            (2, _) if self.rng.bool() => Request::Resign,
            (3, _) => Request::Claim,
            (4, _) => Request::Say(self.rng.choice(Phrase::WORDS).unwrap().0),
            (5..8, _) => Request::Offer(
                self.rng.choice([Offer::TakeBack, Offer::Draw, Offer::Restart, Offer::NextRound]).unwrap(),
            ),
            (8..16, Some(_)) => Request::Decline,
            (16..30, Some((_, offer))) => Request::Offer(offer),
            _ => self.rng.choice(moves).map_or(Request::Offer(Offer::NextRound), Request::Move),
        })
    }

    fn post(&mut self, packet: impl Fn() -> Packet) {
        if self.now >= STORM {
            return self.in_flight.push((self.now, packet()));
        }
        for _ in 0..self.rng.choice([0, 1, 1, 1, 1, 1, 2, 3]).unwrap() {
            let longest = self.rng.choice([200, 200, 200, 1_500, 1_500, 12_000]).unwrap();
            self.in_flight.push((self.now + self.rng.u64(..longest), packet()));
        }
    }

    fn feed(&mut self, index: usize, input: Input) {
        let page = &mut self.pages[index];
        let outputs = page.client.handle(input, self.now + page.offset);
        self.check(index, &outputs);
        for output in outputs {
            let page = &mut self.pages[index];
            page.connection += u32::from(matches!(output, Output::Connect | Output::Disconnect));
            let line = (index, page.connection);
            match output {
                Output::Connect => self.in_flight.push((self.now, Packet::Down(line, Input::Opened))),
                Output::Send(text) => self.post(|| Packet::Up(line, text.clone())),
                _ => {}
            }
        }
    }

    /// A page shows only what was committed, and a move that it showed is confirmed or visibly withdrawn.
    fn check(&mut self, index: usize, outputs: &[Output]) {
        let Page { client, shown, .. } = &mut self.pages[index];
        let Some(state) = client.room() else { return };
        if outputs.iter().any(|output| matches!(output, Output::Changed(_))) {
            assert_eq!(state.text(), self.history[&state.version]);
        }
        let actions = state.referee.record().actions();
        match (*shown, client.pending_move()) {
            (None, pending) => *shown = pending.map(|chosen| (actions.len(), chosen)),
            (Some((_, chosen)), Some(pending)) => assert_eq!(chosen, pending),
            (Some(_), None) if outputs.contains(&Output::Withdrawn) => {
                (*shown, self.seen.withdrawn) = (None, self.seen.withdrawn + 1);
            }
            (Some((place, chosen)), None) => {
                assert_eq!(actions.get(place), Some(&Action::Place(chosen)));
                (*shown, self.seen.confirmed) = (None, self.seen.confirmed + 1);
            }
        }
    }

    fn serve(&mut self, line: Line, text: &str) {
        let message = ToServer::parse(text).unwrap();
        let key = match (&message, self.guests.get(&line)) {
            (ToServer::Hello(hello), _) => Key::of(&hello.secret),
            (_, Some(&(key, _))) => key,
            (_, None) => return self.post(|| Packet::Down(line, Input::Closed)),
        };
        self.guests.insert(line, (key, self.now));
        let (now, mut answer) = (self.now, Ok(()));
        self.commit(|room, limits| {
            let ToServer::Ask(stamp, request) = &message else { return };
            let before = room.state().clone();
            answer = room.ask(key, *stamp, request, limits, now);
            let (old, new) = (before.referee.record(), room.state().referee.record());
            if new.len() > old.len() && matches!(request, Request::Move(_)) {
                assert_eq!(room.seat(key).map(|player| before.mark(player)), before.referee.turn());
                assert_eq!((stamp.round, stamp.undone), (before.round, before.undone));
                assert_eq!(stamp.number as usize, new.len(), "a move landed in another's place");
            }
        });
        self.send_state(line, key);
        if let Err(why) = answer {
            self.post(|| Packet::Down(line, Input::Heard(FromServer::Refused(why).text())));
        }
    }

    fn commit(&mut self, change: impl FnOnce(&mut Room, &Limits)) {
        let keys: Vec<Key> = self.guests.values().map(|&(key, _)| key).collect();
        let mut draft = self.room.clone();
        draft.forget_stopped_servers(&[self.server], self.now);
        draft.note_presence(self.server, &keys, &self.limits, self.now);
        let length = |state: &RoomState| state.referee.record().len();
        draft.wake(self.now);
        self.seen.time_outs += u32::from(length(draft.state()) > length(self.room.state()));
        change(&mut draft, &self.limits);
        draft.note_presence(self.server, &keys, &self.limits, self.now);
        draft.take_effects();
        if draft.advance_version(&self.room) {
            self.history.insert(draft.state().version, draft.state().text());
            self.room = draft;
            self.guests.clone().into_iter().for_each(|(line, (key, _))| self.send_state(line, key));
        }
    }

    fn send_state(&mut self, line: Line, key: Key) {
        let text = FromServer::state_text(&self.room.state().text(), self.room.seat(key), self.now);
        self.post(|| Packet::Down(line, Input::Heard(text.clone())));
    }
}

#[test]
fn every_page_ends_with_the_server_s_game() {
    let limits = Limits { claim_after: 5_000, ..Limits::default() };
    let mut reached = [0; 6];
    for seed in 0..400 {
        let mut world = World::new(seed, &limits);
        while world.now < STORM + CALM {
            world.step();
        }
        let state = world.room.state();
        for Page { client, offset, .. } in &world.pages {
            assert_eq!(client.room().map(RoomState::text), Some(state.text()), "seed {seed}");
            assert_eq!(client.you(), world.room.seat(Key::of(&client.hello().secret)), "seed {seed}");
            assert_eq!((client.pending(), client.is_connected()), (None, true), "seed {seed}");
            assert!(client.server_time(world.now + offset).abs_diff(world.now) <= STEP, "seed {seed}");
        }
        let Seen { confirmed, withdrawn, time_outs } = world.seen;
        let counts = [confirmed, withdrawn, time_outs, state.round - 1, state.undone, state.declined];
        reached.iter_mut().zip(counts).for_each(|(total, count)| *total += count);
    }
    assert!(reached.iter().all(|&total| total >= 20), "the runs were too tame: {reached:?}");
}
