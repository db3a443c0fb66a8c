//! Requests that have yet to reach their rooms. They are this device's alone, and outlast a reload.

use noughts_game::live::{Code, Request, Stamp, ToServer};

use super::preferences::{Preference, read_texts, write_texts};
use super::{Change, Entries, Saves};
use noughts_game::fields::Fields;

/// For each room, by its code, the message as it would be sent.
#[derive(Default)]
struct Unsent(Entries);

impl Preference for Unsent {
    const NAME: &str = "unsent";

    fn read(fields: Fields<'_>) -> Option<Self> {
        read_texts(fields).map(Self)
    }

    fn write(&self) -> String {
        write_texts(&self.0)
    }
}

pub fn find(saves: &Saves, code: Code) -> Option<(Stamp, Request)> {
    match ToServer::parse(saves.get::<Unsent>().0.get(&code.to_string())?) {
        Ok(ToServer::Ask(stamp, request)) => Some((stamp, request)),
        _ => None,
    }
}

pub fn keep(saves: &Saves, code: Code, request: Option<(Stamp, &Request)>) -> Change {
    saves.edit(|unsent: &mut Unsent| match request {
        Some((stamp, request)) => {
            _ = unsent.0.insert(code.to_string(), ToServer::Ask(stamp, request.clone()).text())
        }
        None => _ = unsent.0.remove(&code.to_string()),
    })
}
