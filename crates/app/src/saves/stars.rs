//! The ladder: four stars for each game. A star, once earned, stays.

use noughts_game::address::Level;
use noughts_game::rules::{Game, Position};
use noughts_progress::{Fact, Fate, PlayerId};

use super::Saves;
use super::notes::Topic;
use crate::round::{Origin, Round};

/// The levels that have a star.
pub const LADDER: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

/// Each star as `GAME.LEVEL`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stars(Vec<String>);

/// Whether a draw is the best that anyone can do against a level, and so earns its star.
pub fn draw_is_enough(level: Level, start: &Position) -> bool {
    level == Level::Perfect && start.game().is_solved() && !start.is_won_for_x()
}

/// The level whose star a round's result is good for.
pub fn star_for(round: &Round) -> Option<Level> {
    round.seating.opponent().level().filter(|&level| match round.fate() {
        _ if round.origin != Origin::Played => false,
        Some(Fate::Won) => LADDER.contains(&level),
        Some(Fate::Drew) => !round.has_had_help() && draw_is_enough(level, round.record().position()),
        _ => false,
    })
}

/// The star's note, which names the round that first earned it.
pub(super) fn earned_by(saves: &Saves, round: &Round) -> Option<Fact> {
    let name = star_name(round.game(), first_earned_by(saves, round)?);
    Some(Topic::Star.note(round.key.player, name, 0, round.key.id.to_string()))
}

/// The level whose star this round has earned, if no round had before.
pub fn first_earned_by(saves: &Saves, round: &Round) -> Option<Level> {
    let note = |level| Topic::Star.find(&saves.facts, round.key.player, star_name(round.game(), level));
    star_for(round).filter(|&level| note(level).is_none_or(|note| note.text == round.key.id.to_string()))
}

pub(super) fn star_name(game: Game, level: Level) -> String {
    [game.id(), ".", level.id()].concat()
}

impl Stars {
    pub fn of(saves: &Saves, player: PlayerId) -> Self {
        Self(Topic::Star.all(&saves.facts, player).map(|(star, _)| star.to_owned()).collect())
    }

    pub fn has(&self, game: Game, level: Level) -> bool {
        self.0.contains(&star_name(game, level))
    }

    pub fn count(&self, game: Game) -> usize {
        LADDER.into_iter().filter(|&level| self.has(game, level)).count()
    }
}
