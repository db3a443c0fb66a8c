//! What a player can do before there is a board.

use noughts_game::address::{LiveAddress, Match, Opponent, Setup};
use noughts_game::live::{Destination, Request};
use noughts_game::record::Record;
use noughts_game::referee::Player;

use super::Room;
use crate::saves::people::kept_name;
use crate::saves::players;
use crate::screens::{Command, Navigation, Step, Unsent, play};

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Help,
    Settings,
    ConfirmCancel,
    Link(Unsent),
}

#[derive(Clone)]
pub enum Act {
    Name(String),
    Join,
    Invite,
    /// Ends an invitation that nobody has taken up. Asks first.
    Cancel,
    /// Starts the game that the server could not, by link.
    PlayByLink,
    /// Comes back to a room from which other tabs have pushed this one out.
    Reconnect,
    Open(Overlay),
    Close,
    Game(play::Act),
}

impl Room {
    pub(super) fn act(&mut self, act: Act, step: &mut Step<'_>) {
        match act {
            Act::Name(name) => {
                self.name = kept_name(&name);
                step.save(players::rename(step.world.saves, Player::One, &name));
            }
            Act::Join => {
                // Saved first, so that the seat is still ours if the answer never reaches this page.
                self.save_seat(step);
                self.join_refusal = None;
                step.requests.push(match self.address {
                    LiveAddress::Seat(_, token) => Request::Rejoin(token),
                    _ => Request::Join(self.name.clone()),
                });
            }
            Act::Invite => step.commands.extend(self.client.link().map(|link| Command::Share(link, None))),
            Act::Cancel if self.overlay != Some(Overlay::ConfirmCancel) => {
                self.overlay = Some(Overlay::ConfirmCancel)
            }
            Act::Cancel => {
                self.overlay = None;
                step.requests.push(Request::Cancel);
                // The menu delivers it, and there is nothing left to do here.
                if !self.client.is_connected() {
                    step.go(Navigation::Menu);
                }
            }
            Act::PlayByLink => {
                if let Destination::New(game, options, mark, _) = self.client.hello().destination {
                    let (setup, record) =
                        (Setup::new(Opponent::Friend, mark, true), Record::new(game, options.untimed()));
                    step.go(Navigation::Replace(Match::new(setup, record).address("")));
                }
            }
            Act::Reconnect => self.start_afresh(self.client.hello().clone(), step.world),
            Act::Open(overlay) => self.overlay = Some(overlay),
            Act::Close => self.overlay = None,
            Act::Game(act) => self.game.iter_mut().for_each(|game| game.act(act.clone(), step)),
        }
    }
}
