//! Counts the kinds of reason that hints give, in seeded games of Medium against Medium.

use std::cmp::Reverse;
use std::io::{self, Write};

use noughts_engine::Engine;
use noughts_engine::self_play::play_out;
use noughts_game::address::Level;
use noughts_game::messages::{Answer, Question, Reason};
use noughts_game::record::Record;

use crate::tournament::variants_of;

/// The reason of a hint in every position of some games.
fn reasons(blank: &Record, games: usize, seed: u64) -> Vec<Reason> {
    let (mut player, mut engine, mut reasons) = (Engine::new(seed), Engine::new(seed), Vec::new());
    for _ in 0..games {
        let game = play_out(blank, |record| player.choose(Level::Medium, record.position()));
        for length in 0..game.len() {
            engine.answer(&Question::Hint(game.truncated(length)), &mut |answer| {
                if let Answer::Hint(advice) = answer {
                    reasons.push(advice.reason);
                }
            });
        }
    }
    reasons
}

fn percent(reasons: &[Reason], counts: impl Fn(Reason) -> bool) -> f64 {
    100.0 * reasons.iter().filter(|&&reason| counts(reason)).count() as f64 / reasons.len() as f64
}

pub fn print_shares(games: usize, seed: u64, only: Option<&str>) -> io::Result<()> {
    let (mut out, variants) = (io::stdout(), variants_of(only)?);
    writeln!(out, "| Game | Hints | More than a verdict | Each kind, in percent |\n|---|---|---|---|")?;
    for (name, blank) in variants {
        let reasons = reasons(&blank, games, seed);
        let share = |id: &'static str| (id, percent(&reasons, |reason| reason.id() == id));
        let mut shares: Vec<_> = Reason::IDS.split(' ').map(share).filter(|share| share.1 > 0.0).collect();
        shares.sort_by_key(|share| Reverse(share.1.to_bits()));
        let kinds: Vec<String> = shares.iter().map(|(id, share)| format!("{id} {share:.1}")).collect();
        let explained = percent(&reasons, |reason| reason != Reason::Verdict);
        writeln!(out, "| {name} | {} | {explained:.1}% | {} |", reasons.len(), kinds.join(", "))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use noughts_engine::oracle::Oracle;
    use noughts_engine::self_play::variants;

    use super::*;

    #[test]
    #[ignore = "slow: asks for a hint at every move of whole rounds"]
    fn most_hints_say_more_than_a_verdict() {
        for (name, blank) in
            variants().iter().filter(|(_, blank)| Oracle::new(blank.position(), 1, false).is_some())
        {
            let games = if blank.position().vacant().len() > 9 { 8 } else { 60 };
            let explained = percent(&reasons(blank, games, 3), |reason| reason != Reason::Verdict);
            assert!(explained >= 85.0, "{name}: {explained}");
        }
    }
}
