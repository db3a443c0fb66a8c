//! Keeps a session and its save in step, when another tab may be writing to the same save.

use crate::platform::storage::saves;
use crate::platform::time;
use crate::rules::{Game, Outcome};
use crate::saves::results::Results;
use crate::session::Session;

pub(super) struct Saving {
    game: Game,
    /// The save's text when this tab last looked.
    seen: Option<String>,
    /// Whether that text was sound, so that it may be overwritten without a second look.
    is_sound: bool,
    /// The session when it was last saved or loaded, and the seconds then on its clock.
    saved: Option<(Session, Option<u32>)>,
}

impl Saving {
    pub fn new(game: Game) -> Self {
        Self { game, seen: saves().session_text(game), is_sound: false, saved: None }
    }

    /// Whether nothing else has written to the save since this tab looked.
    pub fn is_current(&self) -> bool {
        saves().session_text(self.game) == self.seen
    }

    /// The saved session, if something else has changed it.
    pub fn newer(&mut self) -> Option<Session> {
        if self.is_current() {
            return None;
        }
        *self = Self::new(self.game);
        saves().session(self.game)
    }

    /// Writing back what another tab has just written would start the two echoing each other.
    pub fn mark_as_saved(&mut self, session: &Session) {
        self.saved = Some((session.clone(), session.clock.seconds(time::now())));
    }

    /// A running clock is saved each second, since a tab may be killed without warning.
    pub fn save_if_changed(&mut self, session: &Session) {
        let seconds = session.clock.seconds(time::now());
        if self.saved.as_ref().is_none_or(|saved| (&saved.0, saved.1) != (session, seconds)) {
            self.save(session);
        }
    }

    pub fn save(&mut self, session: &Session) {
        self.is_sound =
            saves().save_session(session, time::now(), self.seen.as_deref().filter(|_| self.is_sound));
        self.seen = saves().session_text(self.game);
        self.mark_as_saved(session);
    }

    /// The game goes first: it records that it has been counted, so no tab that sees the result counts it again.
    pub fn count(&mut self, session: &Session, outcome: Outcome) {
        self.save(session);
        saves().update(|results: &mut Results| results.add(session, outcome));
    }
}
