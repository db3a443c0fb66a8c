//! The real room and the page's real client, on a seeded network that delays, loses, repeats and reorders.

mod page;
mod server;

use std::collections::BTreeMap;

use fastrand::Rng;
use noughts_game::live::{Input, Output, Request, RoomState};
use noughts_game::referee::{Millis, Player};
use noughts_game::rules::{Game, OptionKind, Options};

use page::Page;
use server::Server;

const STEP: Millis = 100;
const STORM: Millis = 150_000;
/// How long nothing must happen before the pages are compared.
const CALM: Millis = 30_000;

/// A page, and which of its connections.
type Line = (usize, u32);

/// How often each thing has happened, to show that the runs do reach it all.
#[derive(Default)]
struct Seen(BTreeMap<&'static str, u32>);

impl Seen {
    fn count(&mut self, what: &'static str) {
        *self.0.entry(what).or_default() += 1;
    }
}

enum Packet {
    Up(Line, String),
    Down(Line, Input),
}

struct World<'a> {
    rng: Rng,
    now: Millis,
    in_flight: Vec<(Millis, Packet)>,
    pages: Vec<Page>,
    server: Server,
    /// Whether the server is killed now and then, which leaves no time for a long absence.
    is_unreliable: bool,
    seen: &'a mut Seen,
}

/// Mostly with whatever clock the game can have.
fn any_game(rng: &mut Rng) -> (Game, Options) {
    let has_turn_clock = rng.u32(..5) < 2;
    let games = Game::all().filter(|game| game.offers(OptionKind::Clock) == has_turn_clock);
    let game = rng.choice(games.collect::<Vec<_>>()).unwrap();
    let against_clock = Options::default().always_timed().with(OptionKind::Time, 1);
    (game, if rng.u32(..4) > 0 { against_clock } else { Options::default().untimed() }.offered_by(game))
}

impl<'a> World<'a> {
    /// The maker has two tabs, and three others race for the second seat. Those who lose may be invited onto a seat.
    fn new(seed: u64, seen: &'a mut Seen) -> Self {
        let mut rng = Rng::with_seed(seed);
        let server = Server::new(&page::secret(1), &mut rng);
        let pages = [1, 1, 2, 3, 4].map(|owner| Page::new(owner, server.room().state(), &mut rng)).into();
        Self {
            rng,
            now: 0,
            in_flight: Vec::new(),
            pages,
            server,
            is_unreliable: seed.is_multiple_of(2),
            seen,
        }
    }

    fn step(&mut self) {
        self.now += STEP;
        let mut due: Vec<_> = self.in_flight.extract_if(.., |(time, _)| *time <= self.now).collect();
        self.rng.shuffle(&mut due);
        self.server.tick(self.now, self.seen);
        for (_, packet) in due {
            match packet {
                Packet::Up(line, text) => self.server.serve(line, &text, self.seen),
                Packet::Down((page, connection), input) if connection == self.pages[page].connection => {
                    self.server.hear_pong((page, connection));
                    self.feed(page, input);
                }
                Packet::Down(..) => {}
            }
        }
        for (line, input) in std::mem::take(&mut self.server.outbox) {
            self.post(|| Packet::Down(line, input.clone()));
        }
        if self.now < STORM && self.is_unreliable && self.rng.u32(..400) == 0 {
            let longest = self.rng.choice([1, 5_000, 90_000]).unwrap();
            self.server.kill(self.rng.u64(..longest));
        }
        // A player walks away from all their devices.
        if self.now < STORM && self.rng.u32(..1_000) == 0 {
            let leaver = self.rng.choice(Player::BOTH);
            let pages = self.pages.iter_mut().filter(|page| page.client.you() == leaver);
            pages.for_each(|page| page.close_until(self.now + 90_000));
        }
        (0..self.pages.len()).for_each(|page| self.stir(page));
    }

    fn stir(&mut self, index: usize) {
        let is_stormy = self.now < STORM;
        if is_stormy && self.pages[index].opens_at <= self.now && self.rng.u32(..600) == 0 {
            let longest = self.rng.choice([1, 20_000]).unwrap();
            self.pages[index].close_until(self.now + self.rng.u64(..longest));
        }
        if self.now < self.pages[index].opens_at {
            return;
        }
        self.feed(index, Input::Tick);
        if is_stormy && self.rng.u32(..8) == 0 {
            let passed_on = self.pages[self.rng.usize(..self.pages.len())].seat_token;
            let input = self.pages[index].whim(passed_on, &mut self.rng);
            self.feed(index, input);
        } else if self.pages[index].is_left_waiting() && self.now.is_multiple_of(2_000) {
            self.feed(index, Input::Ask(Request::Claim));
        }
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
        for output in self.pages[index].feed(input, self.now, self.seen) {
            let page = &mut self.pages[index];
            page.connection += u32::from(matches!(output, Output::Connect | Output::Disconnect));
            let line = (index, page.connection);
            match output {
                Output::Connect => self.in_flight.push((self.now, Packet::Down(line, Input::Opened))),
                Output::Send(text) => self.post(|| Packet::Up(line, text.clone())),
                Output::Changed(_) => self.server.assert_committed(page.client.room().unwrap()),
                _ => {}
            }
        }
    }

    /// Every page is open, the server is up, and every clock has run down.
    fn is_at_rest(&self) -> bool {
        let are_open = self.pages.iter().all(|page| page.opens_at <= self.now);
        let is_running = self.server.room().state().referee.clock().is_running();
        self.now > STORM && are_open && self.server.is_up() && !is_running
    }
}

#[test]
fn every_page_ends_with_the_server_s_game() {
    let mut seen = Seen::default();
    for seed in 0..300 {
        let (mut world, mut stirred_at) = (World::new(seed, &mut seen), 0);
        while world.now < stirred_at + CALM {
            world.step();
            stirred_at = if world.is_at_rest() { stirred_at } else { world.now };
        }
        for Page { client, offset, .. } in &world.pages {
            let (text, you) = world.server.view(client.hello());
            assert_eq!((client.room().map(RoomState::text), client.you()), (Some(text), you), "seed {seed}");
            assert_eq!((client.pending(), client.is_connected()), (None, true), "seed {seed}");
            assert!(client.server_time(world.now + offset).abs_diff(world.now) <= STEP, "seed {seed}");
        }
        world.server.assert_each_result_was_kept_once();
    }
    let expected = "confirmed, withdrawn, resumed, late, time-out, lost on time, given back, claimed, claimed by absence, \
        called off, next round, another game, take-back, offer gone, rejoined, moved by a new device, notified";
    for what in expected.split(", ") {
        assert!(seen.0.get(what) >= Some(&10), "the runs were too tame for {what:?}: {:?}", seen.0);
    }
}
