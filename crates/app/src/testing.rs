//! A browser in miniature, for tests: storage, a clock that moves only when told, and tabs that show screens.

use std::cell::Cell;

use noughts_game::messages::{Answer, Question};
use noughts_game::referee::Millis;
use noughts_game::rules::Move;

use crate::round::Date;
use crate::saves::Saves;
use crate::saves::backup::{Backup, Members};
use crate::saves::memory::MemoryStore;
use crate::saves::results::{Results, Totals};
use crate::screens::play::{Act, Play};
use crate::screens::route::Route;
use crate::screens::{Command, Input, Navigation, Screen, Shared, Signal, World};

pub const VERSION_1: &str = include_str!("../../../tests/fixtures/saves-v1.json");

thread_local! {
    static ENTROPY: Cell<u64> = const { Cell::new(0) };
}

pub fn members(json: &str) -> Members {
    let object: serde_json::Map<String, serde_json::Value> = serde_json::from_str(json).unwrap();
    object.into_iter().map(|(name, text)| (name, text.as_str().unwrap().to_owned())).collect()
}

pub struct Tab {
    pub store: MemoryStore,
    pub saves: Saves,
    pub now: Millis,
    pub date: Date,
    pub today: u32,
    pub is_hidden: bool,
}

impl Tab {
    /// In a browser of its own.
    pub fn new() -> Self {
        Self::over(MemoryStore::default())
    }

    /// Another tab of the same browser.
    pub fn beside(&self) -> Self {
        Self::over(self.store.clone())
    }

    fn over(store: MemoryStore) -> Self {
        let saves = Saves::new(Box::new(store.clone()));
        Self { store, saves, now: 0, date: 1_800_000_000, today: 20_808, is_hidden: false }
    }

    pub fn world(&self) -> World<'_> {
        let entropy = ENTROPY.replace(ENTROPY.get() + 1);
        World {
            saves: &self.saves,
            now: self.now,
            date: self.date,
            today: self.today,
            is_hidden: self.is_hidden,
            entropy,
        }
    }

    pub fn import(&self, json: &str) {
        self.saves.import(&Backup::check(members(json)).unwrap()).unwrap();
    }

    pub fn route(&self, address: &str, is_revisit: bool) -> Route {
        Route::to(address, is_revisit, &self.world())
    }

    pub fn open(&self, address: &str) -> Play {
        self.play_at(self.route(address, false))
    }

    /// As by reload, Back or Forward.
    pub fn revisit(&self, address: &str) -> Play {
        self.play_at(self.route(address, true))
    }

    fn play_at(&self, route: Route) -> Play {
        let Route::Play(opening) = route else { panic!("{route:?}") };
        self.show(Play::new(opening, &self.world()))
    }

    pub fn show<S: Screen>(&self, mut screen: S) -> S {
        self.signal(&mut screen, Signal::Wake);
        screen
    }

    pub fn act<S: Screen>(&self, screen: &mut S, act: S::Act) -> Vec<Command> {
        screen.update(Input::Act(act), &self.world())
    }

    pub fn signal<S: Screen>(&self, screen: &mut S, signal: Signal) -> Vec<Command> {
        screen.update(Input::Signal(signal), &self.world())
    }

    pub fn wait<S: Screen>(&mut self, screen: &mut S, millis: Millis) -> Vec<Command> {
        self.now += millis;
        self.signal(screen, Signal::Wake)
    }

    /// The worker's whole reply to a question.
    pub fn answer<S: Screen>(&self, screen: &mut S, answer: Answer) -> Vec<Command> {
        [answer, Answer::Done]
            .into_iter()
            .flat_map(|answer| self.signal(screen, Signal::Heard(answer)))
            .collect()
    }

    pub fn press(&self, play: &mut Play, moves: &[u8]) -> Vec<Command> {
        moves.iter().flat_map(|&chosen| self.act(play, Act::Press(Move(chosen)))).collect()
    }

    /// Sends the game through the share sheet, and gives its link.
    pub fn send_link(&self, play: &mut Play) -> String {
        let link = self.act(play, Act::Share).into_iter().find_map(|command| match command {
            Command::Share(link, _) => Some(link),
            _ => None,
        });
        self.signal(play, Signal::Shared(Shared::Sent));
        link.unwrap()
    }

    /// The wins, helped wins, draws and losses of the pairing in an address.
    pub fn results(&self, address: &str) -> [u32; 4] {
        let played = noughts_game::testing::played(address);
        let totals = self.saves.load::<Results>().get(played.record.game(), played.setup.opponent);
        let Totals { wins, helped_wins, draws, losses, .. } = totals.unwrap_or_default();
        [wins, helped_wins, draws, losses]
    }
}

pub fn moves(play: &Play) -> String {
    play.round.record().moves_text()
}

pub fn asked(commands: &[Command]) -> Option<&Question> {
    commands
        .iter()
        .find_map(|command| if let Command::Ask(question) = command { Some(question) } else { None })
}

/// The address that a screen has replaced its own with.
pub fn replaced(commands: &[Command]) -> Option<&str> {
    commands.iter().find_map(|command| match command {
        Command::Go(Navigation::Replace(address)) => Some(address.as_str()),
        _ => None,
    })
}
