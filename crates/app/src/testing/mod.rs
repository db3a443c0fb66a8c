//! A browser in miniature, for tests: storage, a clock that moves only when told, and tabs that show screens.

mod browser;
mod server;

use std::cell::{Cell, Ref, RefCell};
use std::rc::Rc;

use noughts_game::live::Secret;
use noughts_game::messages::{Answer, Question};
use noughts_game::referee::Millis;
use noughts_game::rules::Move;
use noughts_game::testing::played;
use noughts_progress::RoundKey;

pub use browser::Browser;
pub use server::Server;

use crate::round::{Date, Round};
use crate::saves::arrival::Opening;
use crate::saves::backup::{self, Added, BadBackup, Members};
use crate::saves::results::{Results, Totals};
use crate::saves::stars::Stars;
use crate::saves::{Change, Saves, copy, players, rounds};
use crate::screens::my_games::{self, MyGames};
use crate::screens::play::{Act, Play};
use crate::screens::route::Route;
use crate::screens::{self, Command, Input, Navigation, Screen, Shared, Signal, World};

thread_local! {
    static RANDOM: RefCell<fastrand::Rng> = const { RefCell::new(fastrand::Rng::with_seed(0)) };
}

fn entropy() -> u64 {
    RANDOM.with_borrow_mut(|random| random.u64(..))
}

pub fn new_secret() -> Secret {
    Secret::from_bytes(u128::from(entropy()).to_le_bytes())
}

pub fn members(json: &str) -> Members {
    let object: serde_json::Map<String, serde_json::Value> = serde_json::from_str(json).unwrap();
    object.into_iter().map(|(name, text)| (name, text.as_str().unwrap().to_owned())).collect()
}

pub struct Tab {
    pub browser: Rc<RefCell<Browser>>,
    number: u64,
    saves: RefCell<Saves>,
    /// How many of the browser's messages it has had.
    heard: Cell<usize>,
    /// While this is set, what other tabs write has yet to reach it.
    pub is_lagging: bool,
    pub now: Millis,
    pub date: Date,
    pub today: u32,
    pub is_hidden: bool,
}

impl Tab {
    /// In a browser of its own.
    pub fn new() -> Self {
        Self::in_browser(Rc::default())
    }

    /// In a browser whose `localStorage` holds these.
    pub fn with_entries(entries: Members) -> Self {
        Self::in_browser(Rc::new(RefCell::new(Browser {
            entries: entries.into_iter().collect(),
            ..Browser::default()
        })))
    }

    /// Another tab of the same browser, which starts from what is on the disk.
    pub fn beside(&self) -> Self {
        Self::in_browser(self.browser.clone())
    }

    fn in_browser(browser: Rc<RefCell<Browser>>) -> Self {
        let number = entropy();
        let saves = RefCell::new(browser.borrow_mut().load(number));
        // With no cookie there is no copy to wait for.
        if browser.borrow().cookie.is_none() {
            saves.borrow_mut().copy.server = copy::ServerState::Working;
        }
        let heard = Cell::new(browser.borrow().messages.len());
        Self {
            browser,
            number,
            saves,
            heard,
            is_lagging: false,
            now: 0,
            date: 1_800_000_000,
            today: 20_808,
            is_hidden: false,
        }
    }

    pub fn saves(&self) -> Ref<'_, Saves> {
        if let Ok(mut saves) = self.saves.try_borrow_mut()
            && !self.is_lagging
        {
            let browser = self.browser.borrow();
            let news = &browser.messages[self.heard.replace(browser.messages.len())..];
            news.iter()
                .filter(|message| message.0 != self.number)
                .for_each(|message| saves.hear_record(&message.1));
            browser
                .entries
                .iter()
                .for_each(|(name, text)| saves.load_entry(name.clone(), Some(text.clone())));
        }
        self.saves.borrow()
    }

    /// Changes the saves, and writes what follows.
    pub fn change<T>(&self, edit: impl FnOnce(&mut Saves) -> T) -> T {
        drop(self.saves());
        let mut saves = self.saves.borrow_mut();
        let result = edit(&mut saves);
        self.browser.borrow_mut().write(self.number, &mut saves);
        result
    }

    pub fn apply(&self, change: Change) {
        self.change(|saves| saves.apply(change));
    }

    pub fn with_world<T>(&self, look: impl FnOnce(&World<'_>) -> T) -> T {
        let Self { now, date, today, is_hidden, .. } = *self;
        look(&World { saves: &self.saves(), now, date, today, is_hidden, entropy: entropy() })
    }

    pub fn export(&self) -> Members {
        backup::export(&self.saves())
    }

    pub fn import(&self, file: Members) -> Result<Added, BadBackup> {
        let (changes, added) = backup::import(&self.saves(), file)?;
        changes.into_iter().for_each(|change| self.apply(change));
        Ok(added)
    }

    /// Exchanges until the copy and this tab are level, and gives the bytes that it sent.
    pub fn sync(&self, server: &mut Server) -> usize {
        let mut bytes = 0;
        loop {
            let Some(request) = self.saves().next_exchange() else { return bytes };
            bytes += request.text().len();
            let answer = server.exchange(&mut self.browser.borrow_mut().cookie, &request);
            if !self.change(|saves| saves.hear_from_copy(&request, Some(&answer), self.date)) {
                return bytes;
            }
        }
    }

    pub fn route(&self, address: &str, is_revisit: bool) -> Route {
        self.with_world(|world| Route::to(address, is_revisit, world))
    }

    pub fn open(&self, address: &str) -> Play {
        self.play_at(self.route(address, false))
    }

    /// As by reload, Back or Forward.
    pub fn revisit(&self, address: &str) -> Play {
        self.play_at(self.route(address, true))
    }

    /// A real round, as if the address's moves had been played here. Opening the address would give a position to try.
    pub fn begin(&self, address: &str) -> Play {
        self.make(|world| {
            let key = RoundKey { player: world.saves.player(), id: world.new_round_id(), seat: 0 };
            let round = Round {
                names: players::suggested_names(world.saves),
                ..Round::addressed(&played(address), key, world.date)
            };
            Play::new(Opening::unsaved(round), world)
        })
    }

    /// A new round, played by these presses.
    pub fn play(&self, address: &str, moves: &[u8]) -> Play {
        let mut play = self.open(address);
        self.press(&mut play, moves);
        play
    }

    fn play_at(&self, route: Route) -> Play {
        let Route::Play(opening) = route else { panic!("{route:?}") };
        self.make(|world| Play::new(*opening, world))
    }

    pub fn make<S: Screen>(&self, create: impl FnOnce(&World<'_>) -> S) -> S {
        self.show(self.with_world(create))
    }

    pub fn show<S: Screen>(&self, mut screen: S) -> S {
        self.signal(&mut screen, Signal::Wake);
        screen
    }

    /// As the page does, it makes the screen's saves and then wakes it to see them.
    fn send<S: Screen>(&self, screen: &mut S, input: Input<S::Act>) -> Vec<Command> {
        let is_leaving = matches!(input, Input::Signal(Signal::Leave));
        let mut commands = self.with_world(|world| screen.update(input, world));
        if self.change(|saves| screens::apply_saves(&commands, saves)) && !is_leaving {
            commands.extend(self.signal(screen, Signal::Wake));
        }
        commands
    }

    pub fn act<S: Screen>(&self, screen: &mut S, act: S::Act) -> Vec<Command> {
        self.send(screen, Input::Act(act))
    }

    pub fn signal<S: Screen>(&self, screen: &mut S, signal: Signal) -> Vec<Command> {
        self.send(screen, Input::Signal(signal))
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

    /// Deletes a round in My games.
    pub fn delete(&self, key: RoundKey) {
        let mut games = self.show(MyGames::default());
        self.act(&mut games, my_games::Act::AskToDelete(key));
        self.act(&mut games, my_games::Act::Delete);
    }

    pub fn statistics(&self) -> Results {
        Results::of(&self.saves(), self.saves().player())
    }

    /// The wins, helped wins, draws and losses of the pairing in an address.
    pub fn results(&self, address: &str) -> [u32; 4] {
        let played = played(address);
        let totals = self.statistics().get(played.record.game(), played.setup.opponent);
        let Totals { wins, helped_wins, draws, losses, .. } = totals.unwrap_or_default();
        [wins, helped_wins, draws, losses]
    }

    pub fn stars(&self) -> Stars {
        Stars::of(&self.saves(), self.saves().player())
    }

    /// The moves of each round under way, in the order of their text.
    pub fn under_way(&self) -> Vec<String> {
        let saves = self.saves();
        let mut moves: Vec<String> =
            rounds::under_way(&saves, saves.player()).iter().map(|saved| saved.moves().into()).collect();
        moves.sort();
        moves
    }

    /// The moves of each finished round, the latest first.
    pub fn finished(&self) -> Vec<String> {
        let saves = self.saves();
        rounds::ended(&saves, saves.player())
            .iter()
            .filter(|saved| saved.fate.is_some())
            .map(|saved| saved.moves().into())
            .collect()
    }

    /// All that the browser has stored, as one text.
    pub fn stored(&self) -> String {
        let browser = self.browser.borrow();
        format!("{:?} {:?}", browser.records, browser.entries)
    }
}

pub fn moves(play: &Play) -> String {
    play.round.record().moves_text()
}

/// What the address bar shows for a saved round.
pub fn address(play: &Play) -> String {
    play.round.played().address("")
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

/// The last address that a screen has put in the address bar without navigating.
pub fn followed(commands: &[Command]) -> Option<&str> {
    commands.iter().rev().find_map(|command| match command {
        Command::Go(Navigation::Follow(address)) => Some(address.as_str()),
        _ => None,
    })
}
