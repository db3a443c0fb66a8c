//! Many games at once, each moving every three seconds.

use std::fmt;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use noughts_game::live::{Code, Secret};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep, sleep_until};

use crate::pair::{Pair, Setup};
use crate::process::{Process, scratch_database};

pub const PACE: Duration = Duration::from_secs(3);

pub async fn run(files: u64) -> anyhow::Result<()> {
    let most = (files.saturating_sub(64) as usize / 2).min(10_000);
    for games in [1_000, 3_000].into_iter().filter(|&games| games < most).chain([most]) {
        let (_folder, database) = scratch_database()?;
        let server = Process::start(&database).await?;
        let empty = server.peak_memory()?;
        let outcome = measure(&server, &[server.port], games, Duration::from_secs(45)).await?;
        let memory = (server.peak_memory()? - empty) / games as f64;
        println!("{games} games: {outcome}; {memory:.1} kB a game");
    }
    Ok(())
}

pub struct Outcome {
    /// From when each move was due to when the opponent had it, sorted.
    delays: Vec<Duration>,
    processor_seconds: f64,
    pub length: Duration,
    reconnections: u32,
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = self.delays.len();
        let [median, p99, worst] = percentiles(&self.delays);
        let busy = self.processor_seconds / self.length.as_secs_f64() * 100.0;
        let each = self.processor_seconds / moves as f64 * 1e6;
        write!(f, "median {median:.1?}, p99 {p99:.1?}, worst {worst:.1?} ({moves} moves); ")?;
        write!(f, "{busy:.0}% of a core, {each:.0} µs a move; {} sockets lost", self.reconnections)
    }
}

/// The median, the 99th percentile and the worst, of sorted times.
pub fn percentiles(times: &[Duration]) -> [Duration; 3] {
    [50, 99, 100].map(|rank| times[(times.len() * rank).div_ceil(100) - 1])
}

/// Seats games of Four in a row, and then times them for that long.
pub async fn measure(
    server: &Process,
    ports: &[u16],
    games: usize,
    length: Duration,
) -> anyhow::Result<Outcome> {
    Crowd::seat(games, Setup::of("four-in-a-row"), ports).await?.measure(server, length).await
}

/// Games that are each at a random stage, and wait to be timed.
pub struct Crowd {
    pub seats: Vec<(Code, Secret)>,
    playing: JoinSet<anyhow::Result<(Vec<Duration>, u32)>>,
    schedule: watch::Sender<Schedule>,
}

/// When a crowd starts and stops, once each is known.
#[derive(Clone, Copy, Default)]
struct Schedule {
    start: Option<Instant>,
    end: Option<Instant>,
}

impl Crowd {
    pub async fn seat(games: usize, setup: Setup, ports: &[u16]) -> anyhow::Result<Self> {
        let mut crowd =
            Self { seats: Vec::new(), playing: JoinSet::new(), schedule: watch::Sender::default() };
        let mut seating = stream::iter(0..games).map(|_| seat(setup, ports.to_vec())).buffer_unordered(100);
        while let Some(pair) = seating.next().await.transpose()? {
            let code = pair.room()?.code;
            crowd.seats.extend(pair.secrets().map(|secret| (code, secret)));
            crowd.playing.spawn(play(pair, crowd.schedule.subscribe()));
        }
        Ok(crowd)
    }

    pub async fn measure(self, server: &Process, length: Duration) -> anyhow::Result<Outcome> {
        self.measure_during(server, async || {
            sleep(length).await;
            Ok(())
        })
        .await
    }

    /// They start after one [`PACE`].
    pub async fn measure_during(
        self,
        server: &Process,
        wait: impl AsyncFnOnce() -> anyhow::Result<()>,
    ) -> anyhow::Result<Outcome> {
        let start = Instant::now() + PACE;
        self.schedule.send_modify(|schedule| schedule.start = Some(start));
        sleep_until(start).await;
        let before = server.processor_seconds()?;
        wait().await?;
        self.schedule.send_modify(|schedule| schedule.end = Some(Instant::now()));
        let (length, processor_seconds) = (start.elapsed(), server.processor_seconds()? - before);
        let mut outcome = Outcome { delays: Vec::new(), processor_seconds, length, reconnections: 0 };
        for played in self.playing.join_all().await {
            let (delays, reconnections) = played?;
            outcome.delays.extend(delays);
            outcome.reconnections += reconnections;
        }
        outcome.delays.sort();
        Ok(outcome)
    }
}

async fn seat(setup: Setup, ports: Vec<u16>) -> anyhow::Result<Pair> {
    let mut pair = Pair::seat(setup, ports).await?;
    for _ in 0..fastrand::u32(..setup.warm_up) {
        pair.play().await?;
        pair.carry_on().await?;
    }
    Ok(pair)
}

async fn play(mut pair: Pair, schedule: watch::Receiver<Schedule>) -> anyhow::Result<(Vec<Duration>, u32)> {
    let start = loop {
        if let Some(start) = schedule.borrow().start {
            break start;
        }
        pair.idle(Instant::now() + PACE / 2).await?;
    };
    let (mut due, mut delays) = (start + PACE.mul_f64(fastrand::f64()), Vec::new());
    loop {
        pair.idle(due).await?;
        if schedule.borrow().end.is_some_and(|end| end <= due) {
            break;
        }
        // From the schedule and not from the sending, so that a stall on either side counts in full.
        delays.push(pair.play().await? - due);
        pair.carry_on().await?;
        due += PACE;
    }
    // Leaving is a write, which must not hold up the last moves of the others.
    pair.idle(Instant::now() + Duration::from_secs(1)).await?;
    Ok((delays, pair.reconnections))
}
