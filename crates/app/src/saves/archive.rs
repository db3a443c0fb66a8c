//! Finished games, an entry each, so that the archive grows and shrinks without being rewritten.

use noughts_game::fields::Fields;
use noughts_game::rules::Game;

use super::{Saves, round};
use crate::round::Round;

pub const MOST_GAMES: usize = 200;
/// Then comes a number of ten digits by which the names sort from oldest to newest, the game and the round's id.
pub(super) const PREFIX: &str = "past.";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PastGame {
    pub name: String,
    pub round: Round,
}

pub(super) fn game_of(name: &str) -> Option<Game> {
    Game::from_id(name.strip_prefix(PREFIX)?.split('.').nth(1)?)
}

impl Saves {
    /// The newest first: of one game, or of all.
    pub fn past_games(&self, only: Option<Game>) -> Vec<PastGame> {
        let read = |name: String| {
            let game = game_of(&name).filter(|&game| only.is_none_or(|only| only == game))?;
            let round = round::read(game, Fields(&self.body(&name)?))?;
            Some(PastGame { name, round })
        };
        self.names(PREFIX).into_iter().rev().filter_map(read).take(MOST_GAMES).collect()
    }

    /// Adds a finished round, in place of any earlier ending that it had.
    pub(super) fn archive(&self, finished: &Round) {
        let ending = format!(".{}.{}", finished.game().id(), finished.id);
        let (earlier, others): (Vec<String>, Vec<String>) =
            self.names(PREFIX).into_iter().partition(|name| name.ends_with(&ending));
        let surplus = (others.len() + 1).saturating_sub(MOST_GAMES);
        for name in earlier.iter().chain(&others[..surplus]) {
            self.remove(name);
        }
        // The newest stays last even if the date has been set back.
        let last = others.last().and_then(|name| name.split('.').nth(1)?.parse::<u32>().ok());
        let order = finished.date.max(last.map_or(0, |last| last.saturating_add(1)));
        self.put(&format!("{PREFIX}{order:010}{ending}"), Some(round::write(finished, 0)));
    }

    /// Gives up past games, the oldest first, until `write` succeeds. If it never does, they are all put back.
    pub(super) fn make_room(&self, wanted: &str, write: &dyn Fn() -> bool) -> bool {
        let mut given_up = Vec::new();
        for name in self.names(PREFIX).iter().take_while(|&name| name != wanted) {
            let Some(text) = self.raw(name) else { continue };
            // A store that refuses even what it already holds is not short of room.
            if !self.set_raw(name, Some(&text)) {
                break;
            }
            self.set_raw(name, None);
            if write() {
                return true;
            }
            given_up.push((name.clone(), text));
        }
        for (name, text) in given_up {
            self.set_raw(&name, Some(&text));
        }
        false
    }
}
