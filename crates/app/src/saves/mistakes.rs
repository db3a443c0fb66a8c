//! Where the player went wrong in past games, and when each such position is to be asked again.

use noughts_game::fields::check_value;
use noughts_game::rules::Mark;
use noughts_progress::Fact;

use super::Saves;
use super::notes::Topic;
use super::rounds::SavedRound;

/// The days until a position returns, once it has been solved once and twice. Solved a third time, it retires.
const RESTS: [u32; 2] = [3, 14];

/// The number of an action that was a mistake, and the key of the position before it.
pub type Slip = (usize, String);

/// A game, as played from one side or from both. The same game has the same mistakes, whichever round it was.
pub struct GameMistakes {
    key: String,
    pub own: Option<Mark>,
}

impl GameMistakes {
    pub fn of(saved: SavedRound<'_>) -> Option<Self> {
        let start = saved.start()?;
        let count = start.record().options().count() as u8;
        let key = check_value(&format!("{} {count} {}", start.game().id(), saved.moves()));
        Some(Self { key, own: start.own_mark() })
    }

    pub fn name(&self) -> String {
        format!("{}.{}", self.key, self.own.map_or("both", Mark::id))
    }

    /// Absent until the game has been judged.
    pub fn slips(&self, saves: &Saves) -> Option<Vec<Slip>> {
        let slip = |text: &str| {
            text.split_once('.').and_then(|(ply, key)| Some((ply.parse().ok()?, key.to_owned())))
        };
        Some(
            Topic::Judged
                .find(&saves.facts, saves.player(), self.name())?
                .text
                .split('-')
                .filter_map(slip)
                .collect(),
        )
    }

    pub fn note_slips(&self, saves: &Saves, slips: &[Slip]) -> Fact {
        let slips: Vec<String> = slips.iter().map(|(ply, key)| format!("{ply}.{key}")).collect();
        Topic::Judged.note(saves.player(), self.name(), 0, slips.join("-"))
    }

    /// The numbers of the actions that were solved under a release that kept mistakes by game.
    pub fn solved_earlier(&self, saves: &Saves) -> Vec<usize> {
        let start = format!("{}.", self.key);
        let notes = Topic::Mistake.beginning(&saves.facts, saves.player(), &start);
        notes.filter_map(|(which, _)| which[start.len()..].parse().ok()).collect()
    }
}

/// How often a position has been solved, and on which day last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Learnt {
    pub times: u32,
    day: u32,
}

impl Learnt {
    pub fn of(saves: &Saves, key: &str) -> Self {
        let note = Topic::Learnt.find(&saves.facts, saves.player(), key);
        note.map_or(Self::default(), |note| Self {
            times: note.revision,
            day: note.text.parse().unwrap_or(0),
        })
    }

    /// The days that it rests after its last solving. A retired one has none.
    pub fn rest(self) -> Option<u32> {
        self.times.checked_sub(1).map_or(Some(0), |index| RESTS.get(index as usize).copied())
    }

    /// In how many days it is to be asked, unless it has retired. A day far ahead came of a wrong date.
    pub fn due_in(self, today: u32) -> Option<u32> {
        Some(self.rest()?.saturating_sub(today.abs_diff(self.day)))
    }

    #[must_use]
    pub fn solved(self, today: u32) -> Self {
        Self { times: self.times.saturating_add(1), day: today }
    }

    pub fn note(self, saves: &Saves, key: &str) -> Fact {
        Topic::Learnt.note(saves.player(), key, self.times, self.day.to_string())
    }
}
