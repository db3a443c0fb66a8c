//! How a player has done in a stream of puzzles. Each try is a fact of its own, so the tries of two devices add up.

use noughts_game::fields::{join, numbers};
use noughts_game::puzzle::{Rating, Score, StreamPuzzle};
use noughts_game::rules::Game;
use noughts_progress::{Fact, Note};

use super::Saves;
use super::notes::Topic;
use super::sorting::sorted;
use crate::round::Date;

const WEEK: Date = 7 * 24 * 3600;

struct FirstTry {
    key: String,
    /// How many puzzles had been tried before it, on its device. Unlike the date, no wrong clock can upset this.
    order: u32,
    date: Date,
    score: Score,
}

pub struct History {
    game: Game,
    /// The oldest first.
    tries: Vec<FirstTry>,
}

impl History {
    pub fn of(saves: &Saves, game: Game) -> Self {
        let start = name(game, "");
        let read = |(which, note): (&str, &Note)| {
            let [order, difficulty, is_solved] = numbers(&note.text)?;
            let score = Score { difficulty: difficulty.try_into().ok()?, is_solved: is_solved == 1 };
            Some(FirstTry { key: which[start.len()..].to_owned(), order, date: !note.revision, score })
        };
        let tries = Topic::Puzzle.beginning(&saves.facts, saves.player(), &start).filter_map(read);
        Self { game, tries: sorted(tries, |first| [first.order.into(), first.date.into()]) }
    }

    pub fn is_empty(&self) -> bool {
        self.tries.is_empty()
    }

    pub fn has(&self, key: &str) -> bool {
        self.tries.iter().any(|first| first.key == key)
    }

    pub fn seen(&self) -> Vec<String> {
        self.tries.iter().map(|first| first.key.clone()).collect()
    }

    /// How many were solved at the first try.
    pub fn solved(&self) -> usize {
        self.tries.iter().filter(|first| first.score.is_solved).count()
    }

    pub fn rating(&self) -> Rating {
        Rating::of(self.tries.iter().map(|first| first.score))
    }

    /// What the last seven days have added to a rating that is older than that.
    pub fn gain_this_week(&self, now: Date) -> Option<i32> {
        let older = || {
            self.tries.iter().filter(|first| now.saturating_sub(first.date) > WEEK).map(|first| first.score)
        };
        older().next().map(|_| self.rating().value() - Rating::of(older()).value())
    }

    /// The puzzles that were missed and have not been solved since, with the one that was last tried longest ago first.
    pub fn misses(&self, saves: &Saves) -> Vec<String> {
        let missed =
            self.tries.iter().filter(|first| !first.score.is_solved).filter_map(|first| match Topic::Retried
                .find(&saves.facts, saves.player(), name(self.game, &first.key))
            {
                Some(retry) if retry.text == SOLVED => None,
                retry => Some((retry.map_or(0, |retry| retry.revision), &first.key)),
            });
        sorted(missed, |&(retries, _)| [retries.into(), 0]).into_iter().map(|(_, key)| key.clone()).collect()
    }

    /// Only a first try is rated. If two devices each made one, the earlier has the higher revision, and so is kept.
    pub fn note_try(&self, saves: &Saves, puzzle: &StreamPuzzle, is_solved: bool, date: Date) -> Fact {
        let which = name(self.game, &puzzle.key);
        if self.has(&puzzle.key) {
            let text = if is_solved { SOLVED } else { "missed" };
            return Topic::Retried.revised(&saves.facts, saves.player(), which, text.into());
        }
        let text = join(&[self.tries.len() as u32, puzzle.difficulty as u32, is_solved.into()]);
        Topic::Puzzle.note(saves.player(), which, !date, text)
    }
}

const SOLVED: &str = "solved";

fn name(game: Game, key: &str) -> String {
    format!("{}.{key}", game.id())
}

/// A puzzle that has been begun and not left.
pub struct InHand<'a> {
    pub key: &'a str,
    pub moves: &'a str,
    pub is_missed: bool,
}

pub fn in_hand(saves: &Saves, game: Game) -> Option<InHand<'_>> {
    let mut parts = Topic::Attempt.find(&saves.facts, saves.player(), game.id())?.text.split(':');
    Some(InHand { key: parts.next()?, moves: parts.next()?, is_missed: parts.next().is_some() })
}

pub fn keep_in_hand(saves: &Saves, game: Game, in_hand: Option<InHand<'_>>) -> Fact {
    let text =
        |InHand { key, moves, is_missed }| format!("{key}:{moves}{}", if is_missed { ":missed" } else { "" });
    Topic::Attempt.revised(&saves.facts, saves.player(), game.id(), in_hand.map(text).unwrap_or_default())
}
