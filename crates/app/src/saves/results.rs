//! Wins, draws and losses, worked out from the rounds' endings and from what earlier releases had counted.

use std::collections::BTreeMap;

use noughts_game::address::Opponent;
use noughts_game::fields::{Fields, numbers};
use noughts_game::referee::RoundId;
use noughts_game::rules::Game;
use noughts_progress::{Fate, PlayerId};

use super::Saves;
use super::facts::Facts;
use super::notes::Topic;
use super::sorting::sorted;
use crate::round::{Round, Seating};

/// Stands for the opponent in rounds between two people at one device, where neither is "you".
const TOGETHER: &str = "together";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Totals {
    pub wins: u32,
    /// Wins with undo or the coach. They are not among `wins`, and they end a streak.
    pub helped_wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub streak: u32,
    pub best_streak: u32,
}

impl Totals {
    fn column(&mut self, fate: Fate) -> &mut u32 {
        match fate {
            Fate::Won => &mut self.wins,
            Fate::WonWithHelp => &mut self.helped_wins,
            Fate::Drew => &mut self.draws,
            Fate::Lost => &mut self.losses,
        }
    }

    fn add(&mut self, fate: Fate, rounds: i32) {
        *self.column(fate) = self.column(fate).saturating_add_signed(rounds);
    }

    pub fn rounds(self) -> u32 {
        [self.wins, self.helped_wins, self.draws, self.losses].into_iter().fold(0, u32::saturating_add)
    }
}

/// Rows are kept by pairing, such as `classic.easy`, so that those of a game which this version lacks survive.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Results(BTreeMap<String, Totals>);

/// The row that a round is counted in.
pub(super) fn pairing(round: &Round) -> String {
    let has_no_you = round.seating == Seating::SameDevice && round.shared_as.is_none();
    [round.game().id(), ".", if has_no_you { TOGETHER } else { round.seating.opponent().id() }].concat()
}

impl Results {
    pub fn of(saves: &Saves, player: PlayerId) -> Self {
        Self::from_facts(&saves.facts, player)
    }

    pub(super) fn from_facts(facts: &Facts, player: PlayerId) -> Self {
        let (mut results, (balances, relatives)) = (Self::default(), Balance::all(facts, player));
        balances.iter().for_each(|balance| results.add_balance(&balance.results));
        let endings = facts.rounds(player).filter_map(|round| Some((round.key.id, round.ending.as_ref()?)));
        for (id, ending) in sorted(endings, |(_, ending)| [ending.order.into(), 0]) {
            let Some(fate) = ending.fate else { continue };
            let totals = results.0.entry(ending.pairing.clone()).or_default();
            totals.add(fate, 1);
            // A round that is in a balance is taken out of it again, so that it counts once, with its latest result.
            let mut counted_as = balances.iter().filter_map(|balance| balance.counted.get(&id)).peekable();
            if counted_as.peek().is_none() {
                totals.streak = if fate == Fate::Won { totals.streak.saturating_add(1) } else { 0 };
            }
            counted_as.for_each(|&earlier| totals.add(earlier, -1));
            totals.best_streak = totals.best_streak.max(totals.streak).min(totals.wins);
        }
        relatives.iter().for_each(|relative| results.raise_to(&relative.results));
        results
    }

    /// As a release that kept counters wrote them.
    pub(super) fn read(fields: Fields<'_>) -> Option<Self> {
        let row = |(pairing, value): (&str, &str)| {
            let [wins, helped_wins, draws, losses, streak, best_streak] = numbers(value)?;
            Some((pairing.to_owned(), Totals { wins, helped_wins, draws, losses, streak, best_streak }))
        };
        fields.iter().map(row).collect::<Option<_>>().map(Self)
    }

    fn add_balance(&mut self, balance: &Self) {
        for (pairing, added) in &balance.0 {
            let (totals, mut added) = (self.0.entry(pairing.clone()).or_default(), *added);
            for fate in Fate::ALL {
                *totals.column(fate) = totals.column(fate).saturating_add(*added.column(fate));
            }
            totals.streak = totals.streak.max(added.streak);
            totals.best_streak = totals.best_streak.max(added.best_streak);
        }
    }

    /// A balance that was left out may hold rounds that are nowhere else, and no figure may fall below its own.
    fn raise_to(&mut self, balance: &Self) {
        for (pairing, least) in &balance.0 {
            let (totals, mut least) = (self.0.entry(pairing.clone()).or_default(), *least);
            if totals.rounds() < least.rounds() {
                Fate::ALL
                    .into_iter()
                    .for_each(|fate| *totals.column(fate) = (*totals.column(fate)).max(*least.column(fate)));
            }
            totals.best_streak = totals.best_streak.max(least.best_streak).min(totals.wins);
        }
    }

    pub fn get(&self, game: Game, opponent: Opponent) -> Option<Totals> {
        self.0.get(&[game.id(), ".", opponent.id()].concat()).copied()
    }

    /// How many rounds two people have played at one device, with neither as "you".
    pub fn together(&self, game: Game) -> u32 {
        self.0.get(&[game.id(), ".", TOGETHER].concat()).map_or(0, |totals| totals.rounds())
    }

    pub fn rounds(&self) -> u32 {
        self.0.values().map(|totals| totals.rounds()).fold(0, u32::saturating_add)
    }
}

/// The counters of one browser under an earlier release, with the ids of the latest rounds in them.
/// Its text is the counters' fields, a slash, and a field for each of those rounds.
pub(super) struct Balance {
    results: Results,
    pub counted: BTreeMap<RoundId, Fate>,
}

impl Balance {
    pub fn read(text: &str) -> Option<Self> {
        let (results, counted) = text.split_once('/')?;
        let row = |(id, fate): (&str, &str)| {
            Some((RoundId::parse(id)?, *Fate::ALL.get(fate.parse::<usize>().ok()?)?))
        };
        let rows = Fields(counted).iter().filter(|_| !counted.is_empty());
        let counted: Vec<(RoundId, Fate)> = rows.map(row).collect::<Option<_>>()?;
        let results = if results.is_empty() { Results::default() } else { Results::read(Fields(results))? };
        Some(Self { results, counted: counted.into_iter().collect() })
    }

    /// A player's balances that are to be added up, and the rest. Each of those shares its past with a larger one, as
    /// when an old export is imported, and the rounds that it alone has are counted by their own facts.
    fn all(facts: &Facts, player: PlayerId) -> (Vec<Self>, Vec<Self>) {
        let all = Topic::Balance.all(facts, player).filter_map(|(_, note)| Self::read(&note.text));
        let (mut largest, mut relatives): (Vec<Self>, Vec<Self>) = Default::default();
        for balance in sorted(all, |balance| [-i64::from(balance.results.rounds()), 0]) {
            let is_relative = largest.iter().any(|larger| larger.shares_past_with(&balance));
            if is_relative { &mut relatives } else { &mut largest }.push(balance);
        }
        (largest, relatives)
    }

    fn rounds_without_ids(&self) -> u32 {
        self.results.rounds().saturating_sub(self.counted.len() as u32)
    }

    /// Version 1 had no ids, so its rounds can be recognised only by their numbers.
    fn shares_past_with(&self, smaller: &Self) -> bool {
        let (ours, theirs) = (self.rounds_without_ids(), smaller.rounds_without_ids());
        let rounds = |pairing: &String| self.results.0.get(pairing).map_or(0, |totals| totals.rounds());
        let fits = || smaller.results.0.iter().all(|(pairing, totals)| totals.rounds() <= rounds(pairing));
        smaller.counted.keys().any(|id| self.counted.contains_key(id))
            || if smaller.counted.is_empty() {
                theirs <= ours && fits()
            } else {
                theirs == ours && theirs > 0
            }
    }
}

/// Whether an earlier release counted the round.
pub fn was_counted_before(saves: &Saves, round: &Round) -> bool {
    Balance::all(&saves.facts, round.key.player)
        .0
        .iter()
        .any(|balance| balance.counted.contains_key(&round.key.id))
}
