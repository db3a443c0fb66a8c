//! A game's key moments, and finding the better move at one of them.

use noughts_game::messages::{Flag, Harm, Judgement};
use noughts_game::rules::{Mark, Move};

const MOST: usize = 3;

/// The player is at the action numbered `ply`, which was a fault, with the board as it was before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Quiz {
    pub ply: usize,
    pub guess: Guess,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Guess {
    Awaited,
    Checking(Move),
    Wrong(Move),
    Right { chosen: Move, is_proved: bool },
}

pub fn mover_at(ply: usize) -> Mark {
    Mark::BOTH[(ply + 1) % 2]
}

/// The numbers of the actions with most to teach: those of `own` first, and then the plainest and latest.
pub fn key_moments(judgements: &[Option<Judgement>], own: Option<Mark>) -> Vec<usize> {
    let mut moments = Vec::new();
    while moments.len() < MOST {
        let others = judgements.iter().flatten().filter(|judgement| !moments.contains(&judgement.ply));
        let ranked = others.filter_map(|judgement| {
            let fault = judgement.fault?;
            let is_at_once = fault.flag.is_some_and(|flag| flag != Flag::LostSooner);
            let is_own = own == Some(mover_at(judgement.ply));
            Some((is_own, is_at_once, fault.harm.map(Harm::weight), !fault.cells.is_empty(), judgement.ply))
        });
        let Some((.., ply)) = ranked.max() else { break };
        moments.push(ply);
    }
    moments
}
