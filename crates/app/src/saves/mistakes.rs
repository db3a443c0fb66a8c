//! Which mistakes from past games have been solved since. The same game has the same mistakes, whichever round it was.

use noughts_game::fields::check_value;
use noughts_game::rules::Mark;
use noughts_progress::Fact;

use super::Saves;
use super::notes::Topic;
use super::rounds::SavedRound;

/// A game, as played from one side or from both.
#[derive(Clone)]
pub struct GameMistakes {
    key: String,
    side: &'static str,
}

impl GameMistakes {
    pub fn of(saved: SavedRound<'_>) -> Option<Self> {
        let start = saved.start()?;
        let count = start.record().options().count() as u8;
        let key = check_value(&format!("{} {count} {}", start.game().id(), saved.moves()));
        Some(Self { key, side: start.own_mark().map_or("both", Mark::id) })
    }

    pub fn is_solved(&self, saves: &Saves, ply: usize) -> bool {
        Topic::Mistake.find(&saves.facts, saves.player(), format!("{}.{ply}", self.key)).is_some()
    }

    pub fn solve(&self, saves: &Saves, ply: usize) -> Fact {
        Topic::Mistake.mark(saves.player(), format!("{}.{ply}", self.key))
    }

    /// Whether it has been judged, and had nothing left to solve.
    pub fn is_cleared(&self, saves: &Saves) -> bool {
        Topic::Mistake.find(&saves.facts, saves.player(), format!("{}.{}", self.key, self.side)).is_some()
    }

    pub fn clear(&self, saves: &Saves) -> Fact {
        Topic::Mistake.mark(saves.player(), format!("{}.{}", self.key, self.side))
    }
}
