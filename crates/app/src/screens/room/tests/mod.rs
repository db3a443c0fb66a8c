mod board;
mod friends;
mod lobby;
mod offers;
mod unsent;

use noughts_game::address::Address;
use noughts_game::live::{Code, FromServer, Phrase, Waits};
use noughts_game::referee::{Millis, Offer, Player};
use noughts_game::rules::{Mark, Move};

use super::{Act as LobbyAct, *};
use crate::round::Who;
use crate::saves;
use crate::screens::menu::Menu;
use crate::screens::play::{Act, Overlay};
use crate::screens::{Navigation, Remark};
use crate::testing::{Tab, address, followed, new_secret, replaced};

const ROOM: &str = "#/live/KD7M2Q";
const TOKEN: &str = "000102030405060708090a0b0c0d0e0f";
/// The server's clock is nothing like the tab's.
const SKEW: Millis = 1_700_000_000_000;

/// A tab showing a room, with the test as its server.
struct Visit {
    tab: Tab,
    live: Room,
    you: Option<Player>,
    version: u32,
}

impl Visit {
    fn to(address: &str, tab: Tab, you: Option<Player>) -> Self {
        let Ok(Address::Live(address)) = Address::parse(address) else { panic!("{address}") };
        let live = tab.make(|world| Room::new(address, new_secret, "https://example.org/".into(), world));
        Self { tab, live, you, version: 0 }
    }

    /// Player 1, who holds X, against Bo.
    fn seated(fields: &str) -> Self {
        let mut visit = Self::to(ROOM, Tab::new(), Some(Player::One));
        visit.state(fields);
        visit
    }

    /// The same room in a new page of the same browser, which has yet to connect.
    fn reload(&self) -> Self {
        Self { version: self.version, ..Self::to(ROOM, self.tab.beside(), self.you) }
    }

    /// These fields go ahead of the usual ones, and so override them.
    fn state(&mut self, fields: &str) -> Vec<Command> {
        self.room(&format!("{fields}&name2=Bo"))
    }

    fn room(&mut self, fields: &str) -> Vec<Command> {
        self.version += 1;
        let usual =
            "room=KD7M2Q&game=advanced&id=0123abcd&series=1-0-0-0&round=1&undone=0&declined=0&moves=&name1=";
        let room = format!("{fields}&version={}&{usual}", self.version);
        self.hear(&FromServer::state_text(&room, self.you, SKEW + self.tab.now))
    }

    fn hear(&mut self, text: &str) -> Vec<Command> {
        self.socket(live::Input::Heard(text.into()))
    }

    fn socket(&mut self, input: live::Input) -> Vec<Command> {
        self.tab.signal(&mut self.live, Signal::Socket(input))
    }

    fn game(&self) -> &Play {
        self.live.game.as_ref().unwrap()
    }

    fn remote(&self) -> &Remote {
        self.game().remote.as_ref().unwrap()
    }

    fn act(&mut self, act: Act) -> Vec<Command> {
        self.in_lobby(LobbyAct::Game(act))
    }

    fn in_lobby(&mut self, act: LobbyAct) -> Vec<Command> {
        self.tab.act(&mut self.live, act)
    }

    fn wait(&mut self, millis: Millis) -> Vec<Command> {
        self.tab.wait(&mut self.live, millis)
    }

    fn shown(&self) -> String {
        self.game().round.record().moves_text()
    }

    /// Whom each room on the menu waits for.
    fn listed(&self) -> Vec<Waits> {
        let saves = self.tab.saves();
        saves::friends::all(&saves, saves.player()).iter().map(saves::friends::Friend::waits).collect()
    }

    fn unsent(&self) -> Option<Request> {
        saves::unsent::find(&self.tab.saves(), Code::parse("KD7M2Q").unwrap()).map(|(_, request)| request)
    }

    fn resume_address(&self) -> Option<String> {
        self.tab
            .show(Menu::default())
            .resume_address(noughts_game::testing::game("advanced"))
            .map(String::from)
    }
}

fn bo() -> Who {
    Who::Named("Bo".into())
}

fn sent(commands: &[Command]) -> Vec<&str> {
    let texts = commands.iter().filter_map(|command| match command {
        Command::Live(LiveCommand::Send(text)) => Some(text.as_str()),
        _ => None,
    });
    texts.collect()
}

fn said(commands: &[Command]) -> Vec<LiveRemark> {
    let remarks = commands.iter().filter_map(|command| match command {
        Command::Announce(Remark::Live(remark)) => Some(remark.clone()),
        _ => None,
    });
    remarks.collect()
}

fn sounds(commands: &[Command]) -> usize {
    commands.iter().filter(|command| matches!(command, Command::Play(_))).count()
}
