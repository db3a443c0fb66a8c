//! What the playing screen's buttons do.

use yew::prelude::*;

use super::{Message, Play};
use crate::platform::share::{Unshared, share};
use crate::platform::storage::saves;
use crate::platform::{history, time};
use crate::record::address::Address;
use crate::saves::settings::Settings;
use crate::session::Event;
use crate::ui::settings::toggle_sound;

#[derive(Clone, PartialEq)]
pub(in crate::ui) enum Overlay {
    Menu,
    Help,
    Moves,
    Settings,
    ConfirmRestart,
    ConfirmExit,
    Result,
    Link(Unshared),
}

#[derive(Clone)]
pub(in crate::ui) enum Command {
    Send(Event),
    Open(Overlay),
    Close,
    Hint,
    DismissCoach,
    ToggleValues,
    ToggleSound,
    Share,
    Review,
    Exit,
    RetryThinking,
}

impl Play {
    pub(super) fn obey(&mut self, context: &Context<Self>, command: Command) {
        match command {
            // Practice has no rounds: a restart is an ordinary new game.
            Command::Send(event @ (Event::Restart | Event::SwapSides)) if self.saving.is_none() => {
                let mut fresh = self.session.clone();
                fresh.apply(event, time::now());
                history::replace(&fresh.played.address(""));
            }
            Command::Send(event) => {
                self.overlay = None;
                self.send(context, event);
            }
            Command::Open(overlay) => self.overlay = Some(overlay),
            Command::Close => self.overlay = None,
            Command::Hint => self.coaching.ask_for_hint(&self.session),
            Command::DismissCoach => self.coaching.stop_asking(),
            Command::ToggleValues => {
                saves().update(|settings: &mut Settings| settings.values ^= true);
                self.overlay = None;
            }
            Command::ToggleSound => toggle_sound(),
            Command::Share => {
                self.send(context, Event::LinkSent);
                self.overlay = self.overlay.take().filter(|overlay| *overlay == Overlay::Result);
                self.link_owed = false;
                let fall_back =
                    context.link().callback(|unshared| Message::Do(Command::Open(Overlay::Link(unshared))));
                share(None, &history::url_of(&self.session.played.link()), fall_back);
            }
            Command::Review => history::push(&Address::Review(self.session.played.clone()).text()),
            Command::Exit => history::replace(&Address::Farewell.text()),
            Command::RetryThinking => self.thinker.reset(),
        }
    }
}
