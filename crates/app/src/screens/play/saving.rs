//! Keeps a round, its save and its address in step, when another tab may be writing to the same table.

use noughts_game::address::{Level, Match};
use noughts_game::referee::Clock;

use super::{Opening, Step};
use crate::round::Round;
use crate::saves::tables::Table;
use crate::screens::{Navigation, World};

pub(super) enum Saving {
    Saved(Box<SavedRound>),
    /// The game as it arrived.
    Visit(Match),
    Practice,
    /// A live room saves its own rounds.
    ByRoom,
}

pub(super) struct SavedRound {
    name: String,
    /// The table's text when this tab last looked.
    seen: Option<String>,
    /// The round when it was last saved or loaded, and the seconds then on its clock.
    last: (Round, Option<u32>),
}

fn snapshot(round: &Round, world: &World<'_>) -> (Round, Option<u32>) {
    (round.clone(), round.referee.clock().seconds(world.now))
}

impl SavedRound {
    fn of(table: &Table, world: &World<'_>) -> Self {
        Self {
            name: table.name.clone(),
            seen: world.saves.table_text(&table.name),
            last: snapshot(&table.round, world),
        }
    }

    fn is_current(&self, world: &World<'_>) -> bool {
        world.saves.table_text(&self.name) == self.seen
    }

    fn save(&mut self, round: &Round, world: &World<'_>) {
        world.saves.save_table(&self.name, round, world.now);
        (self.seen, self.last) = (world.saves.table_text(&self.name), snapshot(round, world));
    }
}

impl Saving {
    pub fn begin(opening: Opening, world: &World<'_>) -> (Self, Round) {
        match opening {
            Opening::Table(table) => (Self::Saved(Box::new(SavedRound::of(&table, world))), table.round),
            Opening::Visit(round) => (Self::Visit(round.played()), round),
            Opening::Practice(round) => (Self::Practice, round),
        }
    }

    pub fn is_saved(&self) -> bool {
        matches!(self, Self::Saved(_))
    }

    pub fn is_practice(&self) -> bool {
        matches!(self, Self::Practice)
    }

    /// Whether the round as it stands would outlast the page.
    pub fn is_stored(&self, world: &World<'_>) -> bool {
        matches!(self, Self::Saved(saved) if world.saves.is_stored(&saved.name))
    }

    /// The saved round, if something else has changed it.
    pub fn newer(&mut self, world: &World<'_>) -> Option<Round> {
        let Self::Saved(saved) = self else { return None };
        if saved.is_current(world) {
            return None;
        }
        saved.seen = world.saves.table_text(&saved.name);
        Some(world.saves.table(&saved.name)?.round)
    }

    /// Writing back what another tab has just written would start the two echoing each other.
    pub fn mark_as_saved(&mut self, round: &Round, world: &World<'_>) {
        if let Self::Saved(saved) = self {
            saved.last = snapshot(round, world);
        }
    }

    /// Saves any change, and a running clock each second, since a tab may be killed without warning.
    pub fn keep(&mut self, round: &Round, step: &mut Step<'_>) {
        let (world, played) = (step.world, round.played());
        match self {
            Self::Saved(saved) => {
                if (&saved.last.0, saved.last.1) != (round, round.referee.clock().seconds(world.now)) {
                    saved.save(round, world);
                }
                step.go(Navigation::Follow(played.address("")));
            }
            Self::Visit(arrived) if *arrived == played => {}
            Self::ByRoom => {}
            Self::Visit(_) | Self::Practice => {
                *self = Self::Practice;
                step.go(Navigation::Follow(played.address("/retry")));
            }
        }
    }

    /// Counts a finished round, and gives the level whose star it has earned, if that is new.
    pub fn count(&mut self, round: &Round, world: &World<'_>) -> Option<Level> {
        let Self::Saved(saved) = self else { return None };
        saved.save(round, world);
        world.saves.count(round)
    }

    /// Finds a place for the round that follows `last`.
    pub fn move_on(&mut self, last: &Round, next: &mut Round, step: &mut Step<'_>) {
        let saves = step.world.saves;
        match self {
            Self::Saved(saved) if next.seating.is_link() => {
                // A round keeps its table while the friend may yet answer it, or has not been sent its result.
                let is_unknown_to_friend = last.record().len() <= usize::from(last.seating.is_link_owed());
                if is_unknown_to_friend || !last.is_under_way() {
                    saves.remove(&saved.name);
                }
                let mut table = Table::of(next.clone());
                // The next round may have been begun already, or even finished.
                let past =
                    || saves.past_games(Some(next.game())).into_iter().find(|past| past.round.id == next.id);
                match saves.table(&table.name).or_else(|| past().map(|past| Table::of(past.round))) {
                    Some(known) => table = known,
                    None => saves.open_table(&table),
                }
                **saved = SavedRound::of(&table, step.world);
                *next = table.round;
            }
            Self::Saved(_) | Self::ByRoom => {}
            // A visit and practice have no rounds: what follows is an ordinary new game.
            Self::Visit(_) | Self::Practice => {
                step.go(Navigation::Replace(Match { round: None, ..next.played() }.address("")));
            }
        }
    }

    /// Leaving stops the clock where it stands, unless the table has since been given to another round.
    pub fn leave(&mut self, round: &Round, world: &World<'_>) {
        if let (Self::Saved(saved), Clock::Running { .. }) = (self, round.referee.clock())
            && saved.is_current(world)
        {
            saved.save(round, world);
        }
    }
}
