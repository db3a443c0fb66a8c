//! Solves a random sample of each book again, with no book to help.

use std::io::{self, Write};

use fastrand::Rng;
use noughts_engine::notes::{self, Note};
use noughts_engine::oracle::{Goal, Oracle};
use noughts_engine::self_play::variants;
use noughts_engine::solvers::{Bounds, five_by_five, four_in_a_row};
use noughts_game::rules::{Count, Move, Position};

const TABLE_MEGABYTES: usize = 256;

/// What a book says of a position.
type Claim = (Position, Bounds);

pub fn check(sample: usize, seed: u64) -> io::Result<()> {
    let (mut rng, mut wrong) = (Rng::with_seed(seed), 0);
    for (_, blank) in variants() {
        let start = blank.position();
        for (book, claims) in [opening_claims(start, sample, &mut rng), note_claims(start, sample, &mut rng)]
            .into_iter()
            .flatten()
        {
            let mut oracle =
                Oracle::new(start, TABLE_MEGABYTES, false).expect("a game with a book has a solver");
            let untrue: Vec<&Claim> = claims.iter().filter(|claim| !holds(&mut oracle, claim)).collect();
            for (position, value) in &untrue {
                eprintln!("{book} says {value:?} of {position:?}");
            }
            writeln!(io::stdout(), "{book}: {} wrong of {}", untrue.len(), claims.len())?;
            wrong += untrue.len();
        }
    }
    if wrong == 0 {
        Ok(())
    } else {
        Err(io::Error::other(format!("{wrong} entries are wrong, with seed {seed}")))
    }
}

fn holds(oracle: &mut Oracle, (position, claimed): &Claim) -> bool {
    let found = oracle.solve(position, if claimed.score().is_some() { Goal::Score } else { Goal::Outcome });
    found.sign() == claimed.sign() && claimed.score().is_none_or(|score| found.score() == Some(score))
}

/// Positions at the depth of the game's opening book, reached at random. A book's move is checked too.
fn opening_claims(start: &Position, sample: usize, rng: &mut Rng) -> Option<(&'static str, Vec<Claim>)> {
    let (book, plies) = match (start.game().id(), start.options().count()) {
        ("four-in-a-row", _) => ("four-in-a-row-opening.bin", four_in_a_row::opening::PLIES as u32),
        ("five-by-five", Count::Once) => ("five-by-five-once-opening.bin", five_by_five::opening::PLIES),
        _ => return None,
    };
    let (mut oracle, mut claims) = (Oracle::new(start, 1, true)?, Vec::new());
    while claims.len() < sample {
        let step = |position: Position, _| {
            position.after(rng.choice(position.legal_moves().collect::<Vec<Move>>())?)
        };
        let Some(position) = (0..plies).try_fold(*start, step) else { continue };
        let value = oracle.known(&position);
        let mut replies = position.children().map(|(_, child)| (child, oracle.known(&child)));
        claims.push((position, value));
        claims.extend(replies.find(|(_, reply)| reply.sign().is_some() && reply.high <= -value.low));
    }
    Some((book, claims))
}

/// The positions before and after the moves of some notes.
fn note_claims(start: &Position, sample: usize, rng: &mut Rng) -> Option<(&'static str, Vec<Claim>)> {
    let (book, text) = notes::shipped(start)?;
    let claims = |note: Note| {
        let (before, after) = note.positions(*start).expect("a book holds legal games");
        [(before, note.value), (after, -note.value)]
    };
    let mut notes: Vec<Note> = text.lines().filter_map(Note::parse).collect();
    rng.shuffle(&mut notes);
    Some((book, notes.into_iter().flat_map(claims).take(sample).collect()))
}

#[cfg(test)]
mod tests {
    use noughts_game::testing::play;

    use super::*;

    #[test]
    #[ignore = "slow: solves openings without their books"]
    fn a_sample_of_every_book_holds() {
        check(6, 4).unwrap();
    }

    #[test]
    fn a_false_claim_is_caught() {
        let position = play("four-in-a-row", "112233");
        let mut oracle = Oracle::new(&position, 1, false).unwrap();
        let claims =
            [Bounds::exact(18), Bounds::of_sign(1), Bounds::exact(17), Bounds::exact(0), Bounds::of_sign(-1)];
        assert_eq!(
            claims.map(|value| holds(&mut oracle, &(position, value))),
            [true, true, false, false, false]
        );
    }
}
