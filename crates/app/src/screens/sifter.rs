//! Looks through My games for the player's mistakes, the newest game first. The worker judges each game only once.

use std::collections::BTreeSet;

use noughts_game::address::Match;
use noughts_game::messages::{Answer, Judgement, Question};
use noughts_game::symmetry;
use noughts_progress::RoundKey;

use super::moments::{Moments, mover_at};
use super::{Command, Thinking, World};
use crate::saves::mistakes::{GameMistakes, Learnt, Slip};
use crate::saves::{Change, rounds};

/// A position in which the player went wrong, and the latest round in which they did.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    pub key: String,
    pub round: RoundKey,
    pub ply: usize,
    pub learnt: Learnt,
}

struct Judging {
    round: RoundKey,
    game: GameMistakes,
    played: Match,
    judgements: Vec<Option<Judgement>>,
}

pub struct Sifter {
    /// The rounds still to look through, the newest last.
    waiting: Vec<RoundKey>,
    judging: Option<Judging>,
    /// The games and the positions that have been met.
    met: BTreeSet<String>,
    /// Each position once, whether it is due or not.
    pub found: Vec<Mistake>,
}

impl Sifter {
    pub(super) fn new(world: &World<'_>) -> Self {
        let ended = rounds::ended(world.saves, world.saves.player()).into_iter().rev();
        let waiting = ended.filter(|saved| saved.fate.is_some()).map(|saved| saved.key).collect();
        Self { waiting, judging: None, met: BTreeSet::new(), found: Vec::new() }
    }

    /// Whether every round has been looked through.
    pub fn is_finished(&self) -> bool {
        self.waiting.is_empty() && self.judging.is_none()
    }

    /// The days until the next of the resting positions returns.
    pub fn next_return(&self, today: u32) -> Option<u32> {
        self.found.iter().filter_map(|mistake| mistake.learnt.due_in(today)).filter(|&days| days > 0).min()
    }

    /// Takes up the next round. It is false if there is none, or if the worker must answer first.
    pub(super) fn step(&mut self, world: &World<'_>) -> bool {
        let Some(round) = self.judging.is_none().then(|| self.waiting.pop()).flatten() else { return false };
        let saved = rounds::ending(world.saves, round).filter(|saved| !saved.moves().is_empty());
        let Some(game) = saved.and_then(GameMistakes::of).filter(|game| self.met.insert(game.name())) else {
            return true;
        };
        if let Some(slips) = game.slips(world.saves) {
            slips.into_iter().for_each(|(ply, key)| self.add(round, ply, Learnt::of(world.saves, &key), key));
        } else if let Some(played) = saved.and_then(|saved| Some(saved.replayed()?.played())) {
            self.judging = Some(Judging { round, game, judgements: vec![None; played.record.len()], played });
        }
        true
    }

    fn add(&mut self, round: RoundKey, ply: usize, learnt: Learnt, key: String) {
        if self.met.insert(key.clone()) {
            self.found.push(Mistake { key, round, ply, learnt });
        }
    }

    pub(super) fn question(&self) -> Option<Question> {
        self.judging.as_ref().map(|judging| Question::Review(judging.played.record.clone()))
    }

    pub(super) fn hear(
        &mut self,
        answer: &Answer,
        thinking: &mut Thinking,
        world: &World<'_>,
        commands: &mut Vec<Command>,
    ) {
        let (Some(Question::Review(_)), Some(judging)) = (thinking.hear(answer), &mut self.judging) else {
            return;
        };
        if let Answer::Judgement(judgement) = answer
            && let Some(slot) = judging.judgements.get_mut(judgement.ply.wrapping_sub(1))
        {
            *slot = Some(**judgement);
        }
        if let Some(judged) = self.judging.take_if(|_| *answer == Answer::Done) {
            // The next round may have the same moves, played from the other side.
            thinking.forget(commands);
            self.settle(judged, world, commands);
        }
    }

    /// Saves a game's mistakes. One that was solved under an earlier release counts as solved once, today.
    fn settle(
        &mut self,
        Judging { round, game, played, judgements }: Judging,
        world: &World<'_>,
        commands: &mut Vec<Command>,
    ) {
        let (saves, solved) = (world.saves, game.solved_earlier(world.saves));
        let mut plies = Moments::of(&played, &judgements, game.own).faults;
        plies.retain(|ply| !solved.contains(ply));
        plies.extend(solved.iter().filter(|ply| (1..=played.record.len()).contains(ply)));
        plies.retain(|&ply| game.own.is_none_or(|own| own == mover_at(ply)));
        let slips: Vec<Slip> =
            plies.into_iter().map(|ply| (ply, symmetry::key(&played.record.positions()[ply - 1]))).collect();
        commands.push(Command::Save(Change::Fact(game.note_slips(saves, &slips))));
        for (ply, key) in slips {
            let mut learnt = Learnt::of(saves, &key);
            if learnt.times == 0 && solved.contains(&ply) {
                learnt = learnt.solved(world.today);
                commands.push(Command::Save(Change::Fact(learnt.note(saves, &key))));
                // A later game may have had the same position.
                self.found
                    .iter_mut()
                    .filter(|found| found.key == key)
                    .for_each(|found| found.learnt = learnt);
            }
            self.add(round, ply, learnt, key);
        }
    }
}
