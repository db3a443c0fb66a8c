//! The ladder: four stars for each game. A star, once earned, stays.

use noughts_game::address::{Level, Opponent};
use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::rules::{Game, Options, Position};

use super::results::{Results, Totals};
use super::{Entry, Saves};
use crate::round::{Fate, Round};

/// The levels that have a star.
pub const LADDER: [Level; 4] = [Level::Easy, Level::Medium, Level::Hard, Level::Perfect];

/// Each star as `GAME.LEVEL`, so that those of a game which this version lacks survive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Stars(Vec<String>);

/// Whether a draw is the best that anyone can do against a level, and so earns its star.
pub fn draw_is_enough(level: Level, start: &Position) -> bool {
    level == Level::Perfect && start.game().is_solved() && !start.is_won_for_x()
}

/// The level whose star a round's result is good for.
pub fn star_for(round: &Round) -> Option<Level> {
    round.seating.opponent().level().filter(|&level| match round.fate() {
        Some(Fate::Won) => LADDER.contains(&level),
        Some(Fate::Drew) => !round.is_helped && draw_is_enough(level, round.record().position()),
        _ => false,
    })
}

fn star_name(game: Game, level: Level) -> String {
    [game.id(), ".", level.id()].concat()
}

impl Stars {
    pub fn has(&self, game: Game, level: Level) -> bool {
        self.0.contains(&star_name(game, level))
    }

    pub fn count(&self, game: Game) -> usize {
        LADDER.into_iter().filter(|&level| self.has(game, level)).count()
    }

    fn add(&mut self, game: Game, level: Level) {
        if !self.has(game, level) {
            self.0.push(star_name(game, level));
        }
    }

    /// Adds the stars that wins have earned, and that draws have if `with_draws`. Version 1 did not record whether
    /// a draw was helped, or its options, so its draws get the benefit of the doubt.
    pub(super) fn add_earned(&mut self, results: &Results, with_draws: bool) {
        for game in Game::all() {
            for level in LADDER {
                let Totals { wins, draws, .. } =
                    results.get(game, Opponent::Computer(level)).unwrap_or_default();
                if wins > 0
                    || with_draws && draws > 0 && any_start(game).any(|start| draw_is_enough(level, &start))
                {
                    self.add(game, level);
                }
            }
        }
    }
}

/// A game's empty board by default, and with each other value of each option.
fn any_start(game: Game) -> impl Iterator<Item = Position> {
    let mut variants = vec![Options::default()];
    for &kind in game.about().options {
        variants.extend((1..kind.values().len()).map(|choice| Options::default().with(kind, choice)));
    }
    variants.into_iter().map(move |options| Position::new(game, options))
}

impl Saves {
    pub fn stars(&self) -> Stars {
        let mut stars: Stars = self.load();
        // Until this version has counted a round, all the results are version 1's.
        stars.add_earned(&self.load(), self.body(Stars::NAME).is_none());
        stars
    }

    /// To be called before a round joins the results. Gives the level whose star it has earned, if that is new.
    pub(super) fn award_star(&self, round: &Round) -> Option<Level> {
        let (game, mut stars) = (round.game(), self.stars());
        let new = star_for(round).filter(|&level| !stars.has(game, level));
        if let Some(level) = new {
            stars.add(game, level);
        }
        self.update(move |stored: &mut Stars| {
            stored.0.retain(|star| !stars.0.contains(star));
            stored.0.extend_from_slice(&stars.0);
        });
        new
    }
}

impl Entry for Stars {
    const NAME: &str = "stars";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(
            fields.get("earned")?.split(',').filter(|star| !star.is_empty()).map(str::to_owned).collect(),
        ))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("earned", &self.0.join(",")).finish()
    }
}
