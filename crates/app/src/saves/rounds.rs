//! Finding and listing the rounds that are saved, with no game replayed until one is opened.

use noughts_game::address::{LiveAddress, Match};
use noughts_game::fields::Fields;
use noughts_game::live::{Code, Word};
use noughts_game::referee::{Concession, RoundId};
use noughts_game::rules::{Game, Mark, Outcome};
use noughts_progress::{DeviceId, Ending, Fate, Line, PlayerId, RoundFact, RoundKey};

use super::sorting::sorted;
use super::{Saves, round_text};
use crate::round::{Date, Round};

/// One state of a round: where a device has got to in it, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SavedRound<'a> {
    pub key: RoundKey,
    text: &'a str,
    /// How it is counted, if this is its ending.
    pub fate: Option<Fate>,
}

impl<'a> SavedRound<'a> {
    fn of_ending(key: RoundKey, ending: &'a Ending) -> Option<Self> {
        (!ending.text.is_empty()).then_some(Self { key, text: &ending.text, fate: ending.fate })
    }

    pub fn text(self) -> &'a str {
        self.text
    }

    pub fn game(self) -> Option<Game> {
        Game::from_id(Fields(self.text).get("game")?)
    }

    pub fn room(self) -> Option<Code> {
        Code::parse(Fields(self.text).get("room")?)
    }

    pub fn date(self) -> Date {
        Fields(self.text).number("date").unwrap_or(0)
    }

    /// As in an address.
    pub fn moves(self) -> &'a str {
        round_text::moves(self.text)
    }

    pub fn outcome(self) -> Option<Outcome> {
        round_text::outcome(self.text)
    }

    /// Who lost it off the board, and how.
    pub fn conceded(self) -> Option<(Mark, Concession)> {
        let fields = Fields(self.text);
        Some((Mark::from_word(fields.get("loser")?)?, Concession::from_word(fields.get("conceded")?)?))
    }

    /// Who plays what, on an empty board.
    pub fn start(self) -> Option<Round> {
        round_text::read_start(self.key, self.text).map(|start| self.under_own_id(start))
    }

    pub fn replayed(self) -> Option<Round> {
        round_text::read(self.key, self.text).map(|round| self.under_own_id(round))
    }

    /// A line that has parted from its round has an id of its own. By link, the friend still knows it by the old one.
    fn under_own_id(self, round: Round) -> Round {
        if round.seating.is_link() { round } else { Round { id: self.key.id, ..round } }
    }

    /// The address of one of its pages, as for [`Match::address`].
    pub fn address(self, page: &str) -> Option<String> {
        let start = self.start()?;
        if let Some(code) = start.seating.room().filter(|_| page.is_empty()) {
            return Some(LiveAddress::Room(code).text());
        }
        let address = Match { conceded: self.conceded(), ..start.played() }.address(page);
        Some(if self.moves().is_empty() { address } else { [&address, "&moves=", self.moves()].concat() })
    }
}

/// A round's open lines, sorted out. Those that another line or the ending has overtaken are in neither part.
#[derive(Default)]
pub(super) struct Lines<'a> {
    /// The one that this device plays on.
    pub main: Option<SavedRound<'a>>,
    /// Those that went another way on some device. Each is shown as a round of its own.
    pub parted: Vec<(DeviceId, SavedRound<'a>)>,
}

/// Whether the moves `later` are `earlier`, or go on from them.
fn continues(later: &str, earlier: &str) -> bool {
    later
        .strip_prefix(earlier)
        .is_some_and(|rest| earlier.is_empty() || rest.is_empty() || rest.starts_with('-'))
}

pub(super) fn lines<'a>(saves: &Saves, fact: &'a RoundFact) -> Lines<'a> {
    let device = saves.device();
    let moves = |line: &'a Line| round_text::moves(&line.text);
    let is_current = |line: &Line| line.follows == fact.ending.as_ref().map_or(0, |ending| ending.revision);
    // The longest comes first, so that a line is seen after any that continues it.
    let open =
        sorted(fact.open_lines(), |&(owner, line)| [(owner != device).into(), -i64::from(line.revision)]);
    let open = sorted(open, |&(_, line)| [(!is_current(line)).into(), -(moves(line).len() as i64)]);
    let mut kept: Vec<(DeviceId, &Line)> = Vec::new();
    for (owner, line) in open {
        let ending = fact.ending.iter().filter(|_| !is_current(line)).map(|ending| &ending.text);
        let is_in_room = Fields(&line.text).get("room").is_some();
        let mut others = ending.chain(kept.iter().map(|other| &other.1.text));
        if !others.any(|other| is_in_room || continues(round_text::moves(other), moves(line))) {
            kept.push((owner, line));
        }
    }
    let mut lines = Lines::default();
    for (owner, line) in sorted(kept, |&(owner, _)| [(owner != device).into(), 0]) {
        let saved = SavedRound { key: fact.key, text: &line.text, fate: None };
        let id = RoundId::derived_from(&format!("{} {} {}", fact.key.id, owner.0, line.revision));
        let key = RoundKey { id, ..fact.key };
        if lines.main.is_none() && is_current(line) {
            lines.main = Some(saved);
        } else if !is_taken(saves, key) {
            lines.parted.push((owner, SavedRound { key, ..saved }));
        }
    }
    lines
}

/// A round as it stands on this device, unless it is unknown, deleted or was given up.
pub fn find(saves: &Saves, key: RoundKey) -> Option<SavedRound<'_>> {
    let Some(fact) = saves.facts.round(key) else {
        return under_way(saves, key.player).into_iter().find(|saved| saved.key == key);
    };
    lines(saves, fact).main.or_else(|| ending(saves, key))
}

/// How a round ended, even if it has been undone since.
pub fn ending(saves: &Saves, key: RoundKey) -> Option<SavedRound<'_>> {
    SavedRound::of_ending(key, saves.facts.round(key)?.ending.as_ref()?)
}

/// The round with this id, whichever player of this device has it and from whichever seat.
pub fn find_by_id(saves: &Saves, id: RoundId) -> Option<SavedRound<'_>> {
    keys_with_id(saves, id).find_map(|key| find(saves, key))
}

/// The current player's come first.
pub(super) fn keys_with_id(saves: &Saves, id: RoundId) -> impl Iterator<Item = RoundKey> {
    super::players::current_first(saves)
        .into_iter()
        .flat_map(move |player| (0..3).map(move |seat| RoundKey { player, id, seat }))
}

/// Whether anything has ever been saved under this key.
pub fn is_taken(saves: &Saves, key: RoundKey) -> bool {
    saves.facts.round(key).is_some()
}

pub fn is_deleted(saves: &Saves, key: RoundKey) -> bool {
    saves.facts.round(key).is_some_and(|fact| fact.is_deleted)
}

/// The rounds that await a move or a link, the latest played first. A room's round is the room's to list.
pub fn under_way(saves: &Saves, player: PlayerId) -> Vec<SavedRound<'_>> {
    let mut rounds = open(saves, player);
    rounds.retain(|saved| saved.room().is_none());
    rounds
}

pub(super) fn open(saves: &Saves, player: PlayerId) -> Vec<SavedRound<'_>> {
    let mut rounds = Vec::new();
    for fact in saves.facts.open_rounds(player) {
        let Lines { main, parted } = lines(saves, fact);
        rounds.extend(main.into_iter().chain(parted.into_iter().map(|parted| parted.1)));
    }
    sorted(rounds, |saved| [-i64::from(saved.date()), 0])
}

/// The rounds that have ended, the latest first. Those that an earlier release kept without counting have no fate.
pub fn ended(saves: &Saves, player: PlayerId) -> Vec<SavedRound<'_>> {
    let endings = saves.facts.rounds(player).filter_map(|fact| Some((fact.key, fact.ending.as_ref()?)));
    let endings = sorted(endings.filter(|(_, ending)| ending.revision > 0), |(_, ending)| {
        [-i64::from(ending.order), 0]
    });
    endings.into_iter().filter_map(|(key, ending)| SavedRound::of_ending(key, ending)).collect()
}

/// Whether a round is finished and the last of its series, which can therefore be played on from it.
pub fn ends_its_series(saves: &Saves, saved: SavedRound<'_>) -> bool {
    saved.room().is_none()
        && !later_keys(saves, saved.key).any(|key| find(saves, key).is_some())
        && find(saves, saved.key).is_some_and(|now| now.outcome().is_some())
}

/// The keys of the rounds that have followed one in its series. A next round's id comes from the last one's and from the
/// device that begins it, so that two devices which each play on have a round each. By link it comes from no device.
fn later_keys(saves: &Saves, key: RoundKey) -> impl Iterator<Item = RoundKey> {
    let own = saves.device().0;
    let next = move |last: &RoundKey| {
        let devices = [own, 0].into_iter().chain(saves.facts.devices());
        devices.map(|device| RoundKey { id: last.id.next(device), ..*last }).find(|&key| is_taken(saves, key))
    };
    std::iter::successors(next(&key), next)
}

/// Where a series has got to after a round: the last later round that can still be opened, and the key for one more.
pub fn later_in_series<'a>(saves: &'a Saves, round: &Round) -> (Option<SavedRound<'a>>, RoundKey) {
    let later: Vec<RoundKey> = later_keys(saves, round.key).collect();
    let (last, device) =
        (later.last().unwrap_or(&round.key), if round.seating.is_link() { 0 } else { saves.device().0 });
    (later.iter().rev().find_map(|&key| find(saves, key)), RoundKey { id: last.id.next(device), ..*last })
}
