//! Moves for each second of the server's processor time, beside boardgame.io.
//!
//! Both play whole games of 5 x 5, so many at once, each moving as soon as both players have the last move.
//! Seating is not timed.

use std::process::{Command, Stdio};

use anyhow::ensure;
use futures_util::future::try_join_all;

use crate::pair::{Pair, Setup, seat_all};
use crate::process::{Process, scratch_database};

const MOVES: usize = 24;

pub async fn run(games: usize, waves: usize) -> anyhow::Result<()> {
    let mut ratios = Vec::new();
    for _ in 0..3 {
        let (ours, theirs) = (ours(games, waves).await?, theirs(games, waves)?);
        println!(
            "{games} games at once: ours {ours:.0}, boardgame.io {theirs:.0}: {:.1} times",
            ours / theirs
        );
        ratios.push(ours / theirs);
    }
    ratios.sort_by(f64::total_cmp);
    println!("median: {:.1} times", ratios[1]);
    Ok(())
}

/// An extra wave comes first, to warm up.
async fn ours(games: usize, waves: usize) -> anyhow::Result<f64> {
    let (_folder, database) = scratch_database()?;
    let server = Process::start(&database).await?;
    let mut seconds = Vec::new();
    for _ in 0..=waves {
        let mut pairs = seat_all(games, Setup::of("five-by-five"), &[server.port]).await?;
        let before = server.processor_seconds()?;
        try_join_all(pairs.iter_mut().map(play_out)).await?;
        seconds.push(server.processor_seconds()? - before);
    }
    Ok((games * waves * MOVES) as f64 / seconds[1..].iter().sum::<f64>())
}

async fn play_out(pair: &mut Pair) -> anyhow::Result<()> {
    for _ in 0..MOVES {
        pair.play().await?;
    }
    ensure!(pair.is_over(), "a game did not end");
    Ok(())
}

fn theirs(games: usize, waves: usize) -> anyhow::Result<f64> {
    let mut node = Command::new("node");
    node.args(["tests/bench/boardgame.js", &games.to_string(), &waves.to_string()]).stderr(Stdio::inherit());
    let output = node.output()?;
    ensure!(output.status.success(), "the boardgame.io run failed");
    Ok(String::from_utf8(output.stdout)?.trim().parse()?)
}
