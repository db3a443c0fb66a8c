//! The facts that save a round, give it up or delete it. A round is counted by having an ending, so it counts once.

use noughts_game::referee::{Millis, Player};
use noughts_progress::{Ending, Fact, Fate, Line, RoundFact, RoundKey};

use super::rounds::{self, Lines};
use super::{Saves, results, round_text, stars};
use crate::round::{Origin, Round};

/// What a round is saved as. `now` is the time by which its clock is read.
pub fn text(round: &Round, now: Millis) -> String {
    round_text::write(round, now)
}

/// The round as it stands, for its player and for any other of this device's players who sits opposite.
pub fn save(saves: &Saves, round: &Round, now: Millis) -> Vec<Fact> {
    let mut facts = Vec::new();
    for round in for_each_player(round) {
        let (mut fact, revision) = with_lines_closed(saves, round.key, &mut facts);
        if round.referee.outcome().is_some() {
            fact.ending = Some(ending(saves, &round, fact.ending.take(), revision));
            facts.extend(stars::earned_by(saves, &round));
        }
        if round.is_worth_saving() && round.referee.outcome().is_none() || round.seating.is_link_owed() {
            let (follows, text) =
                (fact.ending.as_ref().map_or(0, |ending| ending.revision), text(&round, now));
            fact.lines.insert(saves.device(), Line { revision, is_closed: false, follows, text });
        }
        if fact.is_deleted {
            fact.delete();
        }
        facts.push(Fact::Round(fact));
    }
    facts
}

/// Takes a round off the list of those under way. Any result that it had stays.
pub fn give_up(saves: &Saves, round: &Round) -> Vec<Fact> {
    let mut facts = Vec::new();
    for round in for_each_player(round).into_iter().filter(|round| rounds::find(saves, round.key).is_some()) {
        let (mut fact, _) = with_lines_closed(saves, round.key, &mut facts);
        // The friend may yet finish it. Any real ending outranks revision 0.
        if round.seating.is_link() && fact.ending.is_none() {
            let nameless = Round { names: Default::default(), ..round };
            fact.ending = Some(Ending { order: 0, ..ending(saves, &nameless, None, 0) });
        }
        facts.push(Fact::Round(fact));
    }
    facts
}

pub fn delete(saves: &Saves, key: RoundKey) -> Fact {
    let mut fact = known_or_new(saves, key);
    fact.delete();
    Fact::Round(fact)
}

fn for_each_player(round: &Round) -> Vec<Round> {
    let partners = round.partner.map(|player| Round {
        key: RoundKey { player, ..round.key },
        shared_as: round.shared_as.map(Player::other),
        ..round.clone()
    });
    [round.clone()].into_iter().chain(partners).collect()
}

fn known_or_new(saves: &Saves, key: RoundKey) -> RoundFact {
    saves.facts.round(key).cloned().unwrap_or(RoundFact::new(key))
}

/// The round's fact with every line closed but those that have parted on other devices, and its next revision.
/// If this device's own line has parted, it goes into `facts` as a round of its own.
fn with_lines_closed(saves: &Saves, key: RoundKey, facts: &mut Vec<Fact>) -> (RoundFact, u32) {
    let known = known_or_new(saves, key);
    let (Lines { parted, .. }, mut fact) = (rounds::lines(saves, &known), known.clone());
    for (device, line) in known.open_lines() {
        match parted.iter().find(|parted| parted.0 == device) {
            Some(_) if device != saves.device() => continue,
            Some((_, own)) => {
                let lines = [(device, Line { follows: 0, ..line.clone() })].into();
                facts.push(Fact::Round(RoundFact { lines, ..RoundFact::new(own.key) }));
            }
            None => {}
        }
        fact.lines.insert(device, Line::closed(line.revision));
    }
    (fact, known.next_revision())
}

fn ending(saves: &Saves, round: &Round, earlier: Option<Ending>, revision: u32) -> Ending {
    let text = text(&Round { seating: round.seating.with_link_owed(false), ..round.clone() }, 0);
    let fate = round.fate().filter(|_| round.origin == Origin::Played);
    match earlier.filter(|earlier| earlier.revision > 0) {
        Some(earlier) if earlier.text == text => earlier,
        Some(earlier) => {
            // Undoing a win and winning again changes no count, so that studying a win never takes it away.
            let is_won_again = (earlier.fate, fate) == (Some(Fate::Won), Some(Fate::WonWithHelp));
            Ending { revision, fate: if is_won_again { earlier.fate } else { fate }, text, ..earlier }
        }
        None => {
            let order = round.date.max(saves.facts.last_order().saturating_add(1));
            Ending { revision, order, pairing: results::pairing(round), fate, text }
        }
    }
}
