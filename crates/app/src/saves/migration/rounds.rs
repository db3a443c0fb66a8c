//! The old entries that are rounds: version 1's `game.GAME`, and version 2's `play.GAME…` and `past.ORDER.GAME.ID`.

use noughts_game::fields::{Fields, check_value, join};
use noughts_game::referee::RoundId;
use noughts_game::rules::Game;
use noughts_progress::{DeviceId, Ending, Fact, Fate, Line, PlayerId, RoundFact, RoundKey};

use super::counters::Counters;
use crate::round::{Origin, Round};
use crate::saves::round_text;

/// Whatever is played after the migration has a higher one.
const REVISION: u32 = 1;

#[derive(Default)]
pub(super) struct OldRounds {
    /// Those in My games, each after its place there.
    archive: Vec<(u32, Round)>,
    /// Those that were last on a board, finished or not.
    on_boards: Vec<Round>,
}

impl OldRounds {
    /// Gives `None` if it cannot read the entry. `adopted` lists the games of version 1 that version 2 had copied.
    pub fn read(&mut self, name: &str, body: &str, adopted: Option<Fields<'_>>) -> Option<()> {
        match name.split('.').collect::<Vec<_>>()[..] {
            // The copy may have been played on, or deleted.
            ["game", game] if adopted.and_then(|adopted| adopted.get(game)) == Some(&check_value(body)) => {}
            ["game", game] => self.on_boards.push(version_1(game, body)?),
            ["play", game, ..] => self.on_boards.push(version_2(game, body)?),
            ["past", order, game, _] => self.archive.push((order.parse().ok()?, version_2(game, body)?)),
            _ => return None,
        }
        Some(())
    }

    pub fn archived(&self) -> impl Iterator<Item = (RoundId, Fate)> {
        self.archive.iter().filter_map(|(_, round)| Some((round.id, round.fate()?)))
    }

    pub fn facts(self, counters: &Counters, shows_values: bool) -> Vec<Fact> {
        let ended = |round: &Round, order| RoundFact {
            ending: Some(ending(round, order, counters)),
            ..RoundFact::new(round.key)
        };
        let mut facts: Vec<RoundFact> =
            self.archive.iter().map(|(order, round)| ended(round, *order)).collect();
        for mut round in self.on_boards {
            let is_archived = self.archive.iter().any(|(_, past)| past.key == round.key);
            let is_over = round.referee.outcome().is_some();
            if is_over && !is_archived {
                let mut fact = ended(&round, round.date);
                // It was deleted from My games. Its series goes on from the next round.
                if counters.counted_as(round.id).is_some() && !round.seating.is_link_owed() {
                    fact.delete();
                    let next = round.next(RoundKey { id: round.id.next(0), ..round.key }, true);
                    facts.extend(round.referee.series().has_score().then(|| open(&next, 0)));
                }
                facts.push(fact);
            }
            if round.is_worth_saving() && (!is_over || round.seating.is_link_owed()) {
                // It was a setting of the device's, and now belongs to a round.
                round.shows_values = shows_values && !round.seating.is_apart();
                facts.push(open(&round, if is_archived || is_over { REVISION } else { 0 }));
            }
        }
        facts.into_iter().map(Fact::Round).collect()
    }
}

fn ending(round: &Round, order: u32, counters: &Counters) -> Ending {
    let pairing = [round.game().id(), ".", round.seating.opponent().id()].concat();
    let text = round_text::write(&Round { seating: round.seating.with_link_owed(false), ..round.clone() }, 0);
    Ending { revision: REVISION, order, pairing, fate: counters.counted_as(round.id), text }
}

/// Of two old states of one round, the longer is taken for the later.
fn open(round: &Round, follows: u32) -> RoundFact {
    let revision = REVISION + round.record().len() as u32;
    let line = Line { revision, is_closed: false, follows, text: round_text::write(round, 0) };
    RoundFact { lines: [(DeviceId::default(), line)].into(), ..RoundFact::new(round.key) }
}

/// Its fields are today's, but for the game and the key of the moves.
fn version_2(game: &str, body: &str) -> Option<Round> {
    let (fields, text) = (Fields(body), format!("{}&game={game}", body.replace("&moves=", "&played=")));
    let key = RoundKey { player: PlayerId::FIRST, id: RoundId::parse(fields.get("round")?)?, seat: 0 };
    let mut round = round_text::read(key, &text)?;
    if round.seating.is_apart() {
        round.key.seat = round.seating.seat_number();
    }
    // A replay of a past round was never a round of its own.
    if fields.get("replays").is_some() {
        round.origin = Origin::Settled;
    }
    Some(round)
}

/// It had no ids or dates, kept the score by mark, and said whether it had counted the round.
fn version_1(game: &str, body: &str) -> Option<Round> {
    let (fields, id) = (Fields(body), RoundId::derived_from(&[Game::from_id(game)?.id(), body].concat()));
    let [x_wins, o_wins, draws] = fields.numbers("rounds")?;
    let series =
        if fields.get("you") == Some("o") { [2, o_wins, x_wins, draws] } else { [1, x_wins, o_wins, draws] };
    let settled = fields.number("counted")?.min(1);
    version_2(game, &format!("{body}&round={id}&series={}&date=0&settled={settled}", join(&series)))
}
