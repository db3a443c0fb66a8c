//! Several devices, each with two tabs, play at random through all that can go wrong. The model is a plain set of the
//! rounds that have reached a result, and at the end every device must hold just that.

use std::collections::BTreeSet;

use fastrand::Rng;
use noughts_progress::RoundKey;
use noughts_progress::copy::Request;

use super::*;
use crate::round::Origin;
use crate::saves::backup::Members;
use crate::screens::Signal;

struct Seat {
    tab: Tab,
    play: Play,
}

#[derive(Default)]
struct Model {
    server: Server,
    counted: BTreeSet<RoundKey>,
    deleted: BTreeSet<RoundKey>,
    addresses: Vec<String>,
    files: Vec<Members>,
    /// Requests that the network has held on to, and may deliver again.
    requests: Vec<Request>,
}

fn seat(tab: Tab) -> Seat {
    Seat { play: tab.open(FRIEND), tab }
}

impl Model {
    fn act(&mut self, Seat { tab, play }: &mut Seat, act: Act) {
        tab.act(play, act);
        if play.round.origin == Origin::Played && play.outcome().is_some() {
            self.counted.insert(play.round.key);
        }
        self.addresses.push(address(play));
    }

    fn exchange(&mut self, tab: &Tab, rng: &mut Rng) {
        let request = tab.saves().next_exchange().unwrap();
        // One in four is lost on the way there, and one in four on the way back.
        let fate = rng.u8(..4);
        let answer = (fate > 0).then(|| self.server.exchange(&mut Some(1), &request)).filter(|_| fate > 1);
        tab.change(|saves| saves.hear_from_copy(&request, answer.as_ref(), 0));
        self.requests.push(request);
    }

    fn step(&mut self, device: &mut [Seat; 2], rng: &mut Rng) {
        let seat = &mut device[rng.usize(..2)];
        match rng.u8(..100) {
            0..55 => {
                let chosen = rng.choice(Vec::from_iter(seat.play.round.record().position().legal_moves()));
                self.act(seat, chosen.map_or(Act::NextRound, Act::Press));
            }
            55..62 => self.act(seat, rng.choice([Act::Undo, Act::Undo, Act::Redo, Act::Restart]).unwrap()),
            62..65 => seat.play = seat.tab.open(FRIEND),
            65..71 => {
                let old = rng.choice(&self.addresses).map_or(FRIEND, String::as_str);
                seat.play = if rng.bool() { seat.tab.open(old) } else { seat.tab.revisit(old) };
            }
            71..73 => {
                let games = seat.tab.show(MyGames::default());
                let rows = Vec::from_iter(games.under_way.rows.iter().chain(&games.finished.rows));
                if let Some(row) = rng.choice(rows) {
                    seat.tab.delete(row.start.key);
                    self.deleted.insert(row.start.key);
                }
            }
            73..75 => self.files.extend(Some(seat.tab.export()).filter(|file| file.len() > 1)),
            75..77 => drop(rng.choice(&self.files).map(|file| seat.tab.import(file.clone()).unwrap())),
            77..81 => seat.tab.is_lagging ^= true,
            81..83 => *seat = self::seat(seat.tab.beside()),
            83..86 => drop(rng.choice(&self.requests).map(|old| self.server.exchange(&mut Some(1), old))),
            86..99 => self.exchange(&seat.tab, rng),
            // Storage is erased after days away, by when the copy has everything.
            _ => {
                seat.tab.beside().sync(&mut self.server);
                seat.tab.browser.borrow_mut().erase_storage();
                *device = [0, 1].map(|index| self::seat(device[index].tab.beside()));
            }
        }
    }
}

#[test]
fn every_device_ends_equal_with_every_round_counted_once() {
    let (mut counted, mut deleted) = (0, 0);
    for seed in 0..30 {
        let (mut rng, mut model) = (Rng::with_seed(seed), Model::default());
        let first = Tab::new();
        model.counted.insert(first.play(FRIEND, &X_WINS).round.key);
        first.sync(&mut model.server);
        let mut devices = [first, Tab::new(), Tab::new()].map(|tab| {
            tab.browser.borrow_mut().cookie = Some(1);
            [seat(tab.beside()), seat(tab)]
        });
        for _ in 0..600 {
            model.step(&mut devices[rng.usize(..3)], &mut rng);
        }
        for Seat { tab, play } in devices.iter_mut().flatten() {
            tab.signal(play, Signal::Leave);
        }
        // Each starts again from its disk, so nothing may have been left in a tab alone.
        let tabs = devices.map(|[seat, _]| seat.tab.beside());
        tabs.iter().chain(&tabs).for_each(|tab| _ = tab.sync(&mut model.server));
        let facts = |tab: &Tab| Vec::from_iter(tab.saves().facts.iter().cloned());
        for tab in &tabs {
            assert_eq!(facts(&tab.beside()), facts(&tabs[0]), "seed {seed}");
            assert_eq!(together(tab) as usize, model.counted.len(), "seed {seed}");
            assert_eq!(tab.finished().len(), model.counted.difference(&model.deleted).count(), "seed {seed}");
        }
        (counted, deleted) = (counted + model.counted.len(), deleted + model.deleted.len());
    }
    assert!(counted > 400 && deleted > 100, "the walk reaches results and deletions: {counted}, {deleted}");
}
