//! Games that move about eight times a second through any failure, and a ledger of what was confirmed.

use std::fmt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use anyhow::{Context, ensure};
use noughts_game::live::Code;
use noughts_game::referee::{INCREMENT, Millis};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep};

use crate::pair::{Broken, Pair, Setup, seat_all};

pub const GAMES: usize = 200;
/// For the rounding of the server's clock.
const LEEWAY: Duration = Duration::from_millis(10);

pub struct Load {
    games: JoinSet<anyhow::Result<()>>,
    ledger: Arc<Mutex<Ledger>>,
}

#[derive(Default)]
pub struct Ledger {
    moves: u32,
    is_ending: bool,
    pub latest: Vec<Confirmed>,
    /// When no server was running.
    pub outages: Vec<[Instant; 2]>,
    /// Of timed turns that an outage cut into: how many there were, and how many paid for any of it.
    cut_turns: u32,
    overcharged_turns: u32,
}

/// A game's latest move.
#[derive(Clone, Copy)]
pub struct Confirmed {
    pub code: Code,
    /// Its round, and the round's length.
    pub progress: (u32, usize),
    pub at: Instant,
}

pub struct Report {
    moves: u32,
    finished: usize,
    pub broken: usize,
    pub cut_turns: u32,
    pub overcharged_turns: u32,
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { moves, finished, broken, .. } = self;
        write!(
            f,
            "{moves} moves confirmed; {broken} games lost or doubled one; {finished} of {GAMES} finished"
        )
    }
}

fn lock(ledger: &Mutex<Ledger>) -> MutexGuard<'_, Ledger> {
    ledger.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Load {
    pub async fn start(setup: Setup, ports: &[u16]) -> anyhow::Result<Self> {
        let (ledger, mut games) = (Arc::new(Mutex::default()), JoinSet::new());
        for (index, pair) in seat_all(GAMES, setup, ports).await?.into_iter().enumerate() {
            lock(&ledger).latest.push(confirmed(&pair)?);
            games.spawn(play(pair, index, ledger.clone()));
        }
        Ok(Self { games, ledger })
    }

    pub fn ledger(&self) -> MutexGuard<'_, Ledger> {
        lock(&self.ledger)
    }

    /// Comes back while moves are in full flow, so that no failure falls on an idle server.
    pub async fn random_moment(&self) -> anyhow::Result<()> {
        let target = self.ledger().moves + fastrand::u32(200..800);
        self.until(|ledger| ledger.moves >= target).await
    }

    /// How long it is from now until every game has moved.
    pub async fn time_to_resume(&self) -> anyhow::Result<Duration> {
        let start = Instant::now();
        self.until(|ledger| ledger.latest.iter().all(|latest| latest.at > start)).await?;
        Ok(start.elapsed())
    }

    async fn until(&self, is_so: impl Fn(&Ledger) -> bool) -> anyhow::Result<()> {
        let give_up_at = Instant::now() + Duration::from_secs(30);
        while !is_so(&self.ledger()) {
            ensure!(Instant::now() < give_up_at, "play has stopped");
            sleep(Duration::from_millis(1)).await;
        }
        Ok(())
    }

    pub async fn finish(self) -> anyhow::Result<Report> {
        self.ledger().is_ending = true;
        let (mut finished, mut broken) = (0, 0);
        for game in self.games.join_all().await {
            match game {
                Ok(()) => finished += 1,
                Err(why) if why.is::<Broken>() => broken += 1,
                Err(why) => return Err(why),
            }
        }
        let Ledger { moves, cut_turns, overcharged_turns, .. } = *lock(&self.ledger);
        Ok(Report { moves, finished, broken, cut_turns, overcharged_turns })
    }
}

impl Ledger {
    /// A turn that lay between these times may cost its player only the part in which a server was running.
    fn note_timed_turn(&mut self, [from, to]: [Instant; 2], cost: Millis) {
        let overlap =
            |&[began, ended]: &[Instant; 2]| ended.min(to).saturating_duration_since(began.max(from));
        let lost: Duration = self.outages.iter().map(overlap).sum();
        self.cut_turns += u32::from(!lost.is_zero());
        self.overcharged_turns += u32::from(Duration::from_millis(cost) + lost > to - from + LEEWAY);
    }
}

fn confirmed(pair: &Pair) -> anyhow::Result<Confirmed> {
    let room = pair.room()?;
    Ok(Confirmed { code: room.code, progress: (room.round, room.referee.record().len()), at: Instant::now() })
}

async fn play(mut pair: Pair, index: usize, ledger: Arc<Mutex<Ledger>>) -> anyhow::Result<()> {
    pair.expects_failures = true;
    // What each mark had left after its last move, and when the last move was sent.
    let (mut banked, mut last_sent_at) = ([0; 2], Instant::now());
    while !(pair.is_over() && lock(&ledger).is_ending) {
        pair.carry_on().await?;
        pair.idle(Instant::now() + Duration::from_millis(fastrand::u64(50..200))).await?;
        let referee = &pair.room()?.referee;
        let (mover, is_timed) = (referee.turn().context("the round is over")?, referee.clock().is_running());
        let turn_began = std::mem::replace(&mut last_sent_at, Instant::now());
        let arrived = pair.play().await?;
        let mut ledger = lock(&ledger);
        ledger.moves += 1;
        ledger.latest[index] = confirmed(&pair)?;
        if let Some(left) = pair.room()?.referee.time_left(mover, 0).filter(|_| !pair.is_over()) {
            let had = std::mem::replace(&mut banked[mover as usize], left);
            if is_timed {
                ledger.note_timed_turn([turn_began, arrived], (had + INCREMENT).saturating_sub(left));
            }
        }
    }
    pair.audit().await
}
