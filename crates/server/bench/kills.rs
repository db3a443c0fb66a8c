//! Servers killed under load.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, ensure};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::crowd;
use crate::pair::{Broken, Pair, seat_all};
use crate::process::{Process, scratch_database};

const GAMES: usize = 200;
const KILLS: u32 = 100;

pub async fn with_sqlite() -> anyhow::Result<()> {
    let (folder, database) = scratch_database()?;
    let mut server = Process::start(&database).await?;
    let load = Load::start(&[server.port]).await?;
    for _ in 0..KILLS {
        load.random_moment().await?;
        server.kill()?;
        server.restart()?;
    }
    let report = load.finish().await?;
    println!("{KILLS} kills: {report}");
    ensure!(report.broken == 0, "moves were lost or doubled");

    // The ledger must be able to fail: this really loses the latest commits.
    let load = Load::start(&[server.port]).await?;
    load.random_moment().await?;
    server.kill()?;
    let files = ["rooms.sqlite", "rooms.sqlite-wal"].map(|name| folder.path().join(name));
    let copies = [std::fs::read(&files[0])?, std::fs::read(&files[1])?];
    server.restart()?;
    load.random_moment().await?;
    server.kill()?;
    files.iter().zip(copies).try_for_each(|(file, copy)| std::fs::write(file, copy))?;
    server.restart()?;
    let report = load.finish().await?;
    println!("control, with the database put back to an older copy: {report}");
    ensure!(report.broken > 0, "the ledger missed a real loss");
    Ok(())
}

pub async fn with_postgres() -> anyhow::Result<()> {
    let database = std::env::var("NOUGHTS_TEST_POSTGRES").context("run this through scripts/bench")?;
    let mut servers = [Process::start(&database).await?, Process::start(&database).await?];
    let ports = [servers[0].port, servers[1].port];
    let outcome = crowd::measure(&servers[0], &ports, 1_000, Duration::from_secs(15)).await?;
    println!("1000 games, opponents on different servers (processor time is one server's): {outcome}");
    let load = Load::start(&ports).await?;
    for kill in 1..=KILLS {
        load.random_moment().await?;
        let server = &mut servers[kill as usize % 2];
        server.kill()?;
        if kill < KILLS {
            server.restart()?;
        }
    }
    let report = load.finish().await?;
    println!("{KILLS} kills of each server in turn, the last for good: {report}");
    ensure!(report.broken == 0, "moves were lost or doubled");
    Ok(())
}

/// Games that move about eight times a second.
struct Load {
    games: JoinSet<anyhow::Result<()>>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    moves: AtomicU32,
    is_ending: AtomicBool,
}

struct Report {
    moves: u32,
    finished: usize,
    broken: usize,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, finished, broken } = self;
        write!(
            f,
            "{moves} moves confirmed; {broken} games lost or doubled one; {finished} of {GAMES} finished"
        )
    }
}

impl Load {
    async fn start(ports: &[u16]) -> anyhow::Result<Self> {
        let shared = Arc::new(Shared::default());
        let pairs = seat_all(GAMES, "four-in-a-row", ports).await?;
        Ok(Self { games: pairs.into_iter().map(|pair| play(pair, shared.clone())).collect(), shared })
    }

    /// Comes back while moves are in full flow, so that no kill falls on an idle server.
    async fn random_moment(&self) -> anyhow::Result<()> {
        let target = self.shared.moves.load(Relaxed) + fastrand::u32(300..1500);
        let give_up_at = Instant::now() + Duration::from_secs(30);
        while self.shared.moves.load(Relaxed) < target {
            ensure!(Instant::now() < give_up_at, "play has stopped");
            sleep(Duration::from_millis(1)).await;
        }
        Ok(())
    }

    async fn finish(self) -> anyhow::Result<Report> {
        self.shared.is_ending.store(true, Relaxed);
        let (mut finished, mut broken) = (0, 0);
        for game in self.games.join_all().await {
            match game {
                Ok(()) => finished += 1,
                Err(why) if why.is::<Broken>() => broken += 1,
                Err(why) => return Err(why),
            }
        }
        Ok(Report { moves: self.shared.moves.load(Relaxed), finished, broken })
    }
}

async fn play(mut pair: Pair, shared: Arc<Shared>) -> anyhow::Result<()> {
    while !(pair.is_over() && shared.is_ending.load(Relaxed)) {
        pair.carry_on().await?;
        pair.idle(Instant::now() + Duration::from_millis(fastrand::u64(50..200))).await?;
        pair.play().await?;
        shared.moves.fetch_add(1, Relaxed);
    }
    pair.audit().await
}
