//! Keeps a round, its save and its address in step, when another tab may be writing to the same table.

use noughts_game::address::{Level, Match};
use noughts_game::referee::Clock;

use super::{Opening, Step};
use crate::round::Round;
use crate::saves::tables::Table;
use crate::screens::{Navigation, World};

pub(super) enum Keeping {
    Saved(Box<Saving>),
    /// The game as it arrived.
    Visit(Match),
    Practice,
}

pub(super) struct Saving {
    name: String,
    /// The table's text when this tab last looked.
    seen: Option<String>,
    /// The round when it was last saved or loaded, and the seconds then on its clock.
    saved: (Round, Option<u32>),
}

fn snapshot(round: &Round, world: &World<'_>) -> (Round, Option<u32>) {
    (round.clone(), round.referee.clock().seconds(world.now))
}

impl Saving {
    fn of(table: &Table, world: &World<'_>) -> Self {
        Self {
            name: table.name.clone(),
            seen: world.saves.table_text(&table.name),
            saved: snapshot(&table.round, world),
        }
    }

    fn is_current(&self, world: &World<'_>) -> bool {
        world.saves.table_text(&self.name) == self.seen
    }

    fn save(&mut self, round: &Round, world: &World<'_>) {
        world.saves.save_table(&self.name, round, world.now);
        (self.seen, self.saved) = (world.saves.table_text(&self.name), snapshot(round, world));
    }
}

impl Keeping {
    pub fn begin(opening: Opening, world: &World<'_>) -> (Self, Round) {
        match opening {
            Opening::Table(table) => (Self::Saved(Box::new(Saving::of(&table, world))), table.round),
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
        matches!(self, Self::Saved(saving) if world.saves.is_stored(&saving.name))
    }

    /// The saved round, if something else has changed it.
    pub fn newer(&mut self, world: &World<'_>) -> Option<Round> {
        let Self::Saved(saving) = self else { return None };
        if saving.is_current(world) {
            return None;
        }
        saving.seen = world.saves.table_text(&saving.name);
        Some(world.saves.table(&saving.name)?.round)
    }

    /// Writing back what another tab has just written would start the two echoing each other.
    pub fn mark_as_saved(&mut self, round: &Round, world: &World<'_>) {
        if let Self::Saved(saving) = self {
            saving.saved = snapshot(round, world);
        }
    }

    /// Saves any change, and a running clock each second, since a tab may be killed without warning.
    pub fn keep(&mut self, round: &Round, step: &mut Step<'_>) {
        let (world, played) = (step.world, round.played());
        match self {
            Self::Saved(saving) => {
                if (&saving.saved.0, saving.saved.1) != (round, round.referee.clock().seconds(world.now)) {
                    saving.save(round, world);
                }
                step.go(Navigation::Follow(played.address("")));
            }
            Self::Visit(arrived) if *arrived == played => {}
            Self::Visit(_) | Self::Practice => {
                *self = Self::Practice;
                step.go(Navigation::Follow(played.address("/retry")));
            }
        }
    }

    /// Counts a finished round, and gives the level whose star it has earned, if that is new.
    pub fn count(&mut self, round: &Round, world: &World<'_>) -> Option<Level> {
        let Self::Saved(saving) = self else { return None };
        saving.save(round, world);
        world.saves.count(round)
    }

    /// Finds a place for the round that follows `last`.
    pub fn move_on(&mut self, last: &Round, next: &mut Round, step: &mut Step<'_>) {
        let saves = step.world.saves;
        match self {
            Self::Saved(saving) if next.seating.is_link() => {
                // A round keeps its table while the friend may yet answer it, or has not been sent its result.
                let is_unknown_to_friend = last.record().len() <= usize::from(last.seating.is_link_owed());
                if is_unknown_to_friend || !last.is_under_way() {
                    saves.remove(&saving.name);
                }
                let mut table = Table::of(next.clone());
                // The next round may have been begun already, or even finished.
                let past =
                    || saves.past_games(Some(next.game())).into_iter().find(|past| past.round.id == next.id);
                match saves.table(&table.name).or_else(|| past().map(|past| Table::of(past.round))) {
                    Some(known) => table = known,
                    None => saves.open_table(&table),
                }
                **saving = Saving::of(&table, step.world);
                *next = table.round;
            }
            Self::Saved(_) => {}
            // A visit and practice have no rounds: what follows is an ordinary new game.
            Self::Visit(_) | Self::Practice => {
                step.go(Navigation::Replace(Match { round: None, ..next.played() }.address("")));
            }
        }
    }

    /// Leaving stops the clock where it stands, unless the table has since been given to another round.
    pub fn leave(&mut self, round: &Round, world: &World<'_>) {
        if let (Self::Saved(saving), Clock::Running { .. }) = (self, round.referee.clock())
            && saving.is_current(world)
        {
            saving.save(round, world);
        }
    }
}
