//! The old entries that are not rounds: results, stars, puzzles, solved mistakes and seats.

use noughts_game::address::Opponent;
use noughts_game::calendar::PuzzleId;
use noughts_game::fields::{Fields, check_value, numbers};
use noughts_game::live::{Code, Secret};
use noughts_game::referee::RoundId;
use noughts_game::rules::{Game, Options, Position};
use noughts_progress::{DeviceId, Fact, Fate, PlayerId};

use crate::saves::notes::Topic;
use crate::saves::puzzles::attempt_parts;
use crate::saves::results::{Balance, Results, Totals};
use crate::saves::seats::{self, Seat};
use crate::saves::stars::{LADDER, draw_is_enough, star_name};

const PLAYER: PlayerId = PlayerId::FIRST;
/// An attempt was stored under one number, in which each kind of puzzle had a range of this size.
const NUMBERS_PER_KIND: u32 = 7_000_000;

#[derive(Default)]
pub(super) struct Counters {
    /// More than one only if an entry that was set aside can be read again.
    results: Vec<(String, Results)>,
    /// What the latest rounds were counted as, the oldest first.
    counted: Vec<(RoundId, Fate)>,
    has_stars: bool,
    notes: Vec<Fact>,
}

fn listed<'a>(fields: Fields<'a>, key: &str) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
    Some(fields.get(key)?.split(',').filter(|item| !item.is_empty()))
}

impl Counters {
    /// Gives `None` if it cannot read the entry.
    pub fn read(&mut self, name: &str, body: &str) -> Option<()> {
        let fields = Fields(body);
        match name {
            "adopted" => {}
            "results" => self.results.push((body.to_owned(), Results::read(fields)?)),
            "counted" => {
                let known = Balance::read(&format!("/{body}"))?.counted;
                self.counted.extend(
                    fields
                        .iter()
                        .filter_map(|(id, _)| known.get_key_value(&RoundId::parse(id)?))
                        .map(|(&id, &fate)| (id, fate)),
                );
            }
            "stars" => {
                self.notes.extend(listed(fields, "earned")?.map(|star| Topic::Star.mark(PLAYER, star)));
                self.has_stars = true;
            }
            "days" => {
                let runs = listed(fields, "solved")?.filter(|run| numbers::<2>(run).is_some());
                self.notes.extend(runs.map(|run| Topic::Days.mark(PLAYER, run)));
            }
            // Move 0 said that a game had nothing left to solve, but not for which side, so the game is judged again.
            "mended" => {
                let solved = listed(fields, "solved")?.filter(|mistake| !mistake.ends_with(".0"));
                self.notes.extend(solved.map(|mistake| Topic::Mistake.mark(PLAYER, mistake)));
            }
            "puzzles" => self.notes.extend(streak(fields)?),
            "attempts" => self.notes.extend(fields.iter().map(attempt).collect::<Option<Vec<_>>>()?),
            _ => {
                let code = Code::parse(name.strip_prefix("seat.")?)?;
                let seat = Seat { player: PLAYER, secret: Secret::parse(fields.get("secret")?)? };
                self.notes.push(seats::keep(code, &seat, DeviceId::default()));
            }
        }
        Some(())
    }

    pub fn counted_as(&self, id: RoundId) -> Option<Fate> {
        self.counted.iter().find(|row| row.0 == id).map(|row| row.1)
    }

    /// Every archived round was counted, even if the list of ids has since lost it.
    pub fn include(&mut self, id: RoundId, fate: Fate) {
        if self.counted_as(id).is_none() {
            self.counted.insert(0, (id, fate));
        }
    }

    pub fn facts(mut self) -> Vec<Fact> {
        let counted: Vec<String> =
            self.counted.iter().map(|&(id, fate)| format!("{id}={}", fate as u32)).collect();
        let mut counted = counted.join("&");
        // The entry itself sorts after any copies of it, and the ids are its own.
        for (text, results) in self.results.iter().rev() {
            let balance = format!("{text}/{}", std::mem::take(&mut counted));
            self.notes.push(Topic::Balance.note(PLAYER, check_value(&balance), 0, balance));
            self.notes.extend(stars_earned(results, !self.has_stars));
        }
        self.notes
    }
}

/// Version 1 kept only the latest streak and the best.
fn streak(fields: Fields<'_>) -> Option<Vec<Fact>> {
    let ([last, length, best], [tried_on, failures]) = (fields.numbers("solved")?, fields.numbers("tried")?);
    let notes = [
        (
            length,
            Topic::Days.mark(PLAYER, format!("{}-{last}", last.saturating_sub(length.saturating_sub(1)))),
        ),
        (best, Topic::BestStreak.note(PLAYER, "", best, String::new())),
        (failures, Topic::Tries.note(PLAYER, tried_on, failures, String::new())),
    ];
    Some(notes.into_iter().filter(|note| note.0 > 0).map(|note| note.1).collect())
}

fn attempt((stored, moves): (&str, &str)) -> Option<Fact> {
    let stored: u32 = stored.parse().ok()?;
    let kinds = [PuzzleId::Daily, PuzzleId::Practice, PuzzleId::FiveByFive, PuzzleId::Ultimate];
    let (kind, puzzle) =
        attempt_parts(kinds.get((stored / NUMBERS_PER_KIND) as usize)?(stored % NUMBERS_PER_KIND));
    Some(Topic::Attempt.note(PLAYER, kind, 0, puzzle + moves))
}

/// Version 1 had no stars, and did not record whether a draw was helped. Its draws get the benefit of the doubt.
fn stars_earned(results: &Results, with_draws: bool) -> Vec<Fact> {
    let mut stars = Vec::new();
    for (game, level) in Game::all().flat_map(|game| LADDER.map(|level| (game, level))) {
        let Totals { wins, draws, .. } = results.get(game, Opponent::Computer(level)).unwrap_or_default();
        if wins > 0 || with_draws && draws > 0 && any_start(game).any(|start| draw_is_enough(level, &start)) {
            stars.push(Topic::Star.mark(PLAYER, star_name(game, level)));
        }
    }
    stars
}

/// A game's empty board by default, and with each other value of each option.
fn any_start(game: Game) -> impl Iterator<Item = Position> {
    let mut variants = vec![Options::default()];
    for &kind in game.about().options {
        variants.extend((1..kind.values().len()).map(|choice| Options::default().with(kind, choice)));
    }
    variants.into_iter().map(move |options| Position::new(game, options))
}
