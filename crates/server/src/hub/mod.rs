//! The one task that changes rooms.
//!
//! It takes all the jobs that are waiting, and carries them out in one commit. Whatever comes in meanwhile makes up the
//! next, so the busier the server is, the less each move costs.

mod channels;
mod making;
mod open_room;

pub use channels::{Ask, Guest, Job, Snapshot, Update};

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use noughts_game::live::Code;
use noughts_game::referee::Millis;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior, interval, sleep_until};
use tracing::{debug, error};

use crate::clock::SharedClock;
use crate::rate::{AddressRate, HOUR};
use crate::room::{Plan, ServerId};
use crate::settings::Limits;
use crate::store::{Change, Store};
use open_room::OpenRoom;

/// The most jobs in one commit. Sockets wait to post more.
const BATCH: usize = 1024;
/// How often we look for servers that have stopped, and try again what the store failed.
const TICK: Duration = Duration::from_millis(500);

/// The sockets' end of the hub.
pub struct Handle {
    pub jobs: mpsc::Sender<Job>,
    pub shared: Arc<Shared>,
}

pub struct Shared {
    pub clock: SharedClock,
    /// Whether the database answered when it was last asked the time.
    pub is_healthy: AtomicBool,
}

pub struct Hub {
    store: Store,
    limits: Limits,
    shared: Arc<Shared>,
    jobs: mpsc::Receiver<Job>,
    changes: mpsc::UnboundedReceiver<Change>,
    rooms: HashMap<Code, OpenRoom>,
    makers: Vec<(Guest, Plan)>,
    /// Rooms to commit now.
    due: HashSet<Code>,
    /// Rooms to commit at the next tick.
    failed: HashSet<Code>,
    timers: BTreeSet<(Millis, Code)>,
    /// The servers that are running.
    alive: Vec<ServerId>,
    needs_roster: bool,
    /// As last counted, with those made here since.
    room_count: u64,
    swept_at: Millis,
    reported_at: Option<Instant>,
    rooms_made: AddressRate,
    wrong_codes: AddressRate,
}

impl Hub {
    pub async fn start(
        mut store: Store,
        changes: mpsc::UnboundedReceiver<Change>,
        limits: Limits,
    ) -> anyhow::Result<(Self, Handle)> {
        let roster = store.roster().await?;
        let shared = Arc::new(Shared { clock: SharedClock::new(roster.now), is_healthy: true.into() });
        let (sender, jobs) = mpsc::channel(BATCH);
        let hub = Self {
            room_count: store.sweep(roster.now).await?,
            swept_at: roster.now,
            reported_at: None,
            rooms_made: AddressRate::new(limits.rooms_per_hour, HOUR),
            wrong_codes: AddressRate::new(limits.wrong_codes_per_hour, HOUR),
            store,
            limits,
            shared: shared.clone(),
            jobs,
            changes,
            rooms: HashMap::new(),
            makers: Vec::new(),
            due: HashSet::new(),
            failed: HashSet::new(),
            timers: BTreeSet::new(),
            alive: roster.servers,
            needs_roster: false,
        };
        Ok((hub, Handle { jobs: sender, shared }))
    }

    /// Stopping writes nothing: to the next server, a clean stop and a crash look the same.
    pub async fn run(mut self, stop: impl Future<Output = ()>) {
        let mut stop = std::pin::pin!(stop);
        let mut tick = interval(TICK);
        tick.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut jobs = Vec::new();
        loop {
            let timer =
                self.timers.first().map_or(HOUR, |&(time, _)| time.saturating_sub(self.shared.clock.now()));
            tokio::select! {
                biased;
                () = &mut stop => return,
                _ = tick.tick() => self.tick().await,
                1.. = self.jobs.recv_many(&mut jobs, BATCH) => {}
                Some(change) = self.changes.recv() => self.note(change),
                () = std::future::ready(()), if !self.due.is_empty() => {}
                () = sleep_until(Instant::now() + Duration::from_millis(timer.min(HOUR))) => {}
            }
            jobs.drain(..).for_each(|job| self.take(job));
            while let Ok(change) = self.changes.try_recv() {
                self.note(change);
            }
            if !self.makers.is_empty() {
                self.make_rooms().await;
            }
            self.fire_timers();
            self.commit_due_rooms().await;
        }
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Make(guest, plan) => self.makers.push((guest, plan)),
            Job::Enter(guest, code) => {
                self.rooms.entry(code).or_default().enter(guest);
                self.due.insert(code);
                // They may have come because their server has stopped.
                self.needs_roster = true;
            }
            Job::Ask(code, ask) => self.touch(code, |room| room.ask(ask)),
            Job::Leave(code, id) => self.touch(code, |room| room.leave(id)),
        }
    }

    fn touch(&mut self, code: Code, change: impl FnOnce(&mut OpenRoom)) {
        if let Some(room) = self.rooms.get_mut(&code) {
            change(room);
            self.due.insert(code);
        }
    }

    fn note(&mut self, change: Change) {
        let codes = match change {
            Change::Rooms(codes) => codes,
            Change::Missed => self.rooms.keys().copied().collect(),
        };
        codes.into_iter().for_each(|code| self.touch(code, |room| room.is_stale = true));
    }

    fn fire_timers(&mut self) {
        let now = self.shared.clock.now();
        while let Some(&(_, code)) = self.timers.first().filter(|&&(time, _)| time <= now) {
            self.timers.pop_first();
            self.touch(code, |room| room.wake_at = None);
            // Nobody runs out of time because their server has stopped.
            self.needs_roster = true;
        }
    }

    async fn tick(&mut self) {
        self.due.extend(self.failed.drain());
        self.needs_roster = true;
        let now = self.shared.clock.now();
        if now >= self.swept_at + self.limits.sweep_every {
            self.swept_at = now;
            match self.store.sweep(now).await {
                Ok(count) => self.room_count = count,
                Err(why) => self.report(&why),
            }
            debug!(stored = self.room_count, open = self.rooms.len(), "swept");
        }
    }

    async fn commit_due_rooms(&mut self) {
        let codes: Vec<Code> = self.due.drain().filter(|code| self.rooms.contains_key(code)).collect();
        if let Err(why) = self.commit(&codes).await {
            self.report(&why);
            for code in codes {
                if let Some(room) = self.rooms.get_mut(&code) {
                    room.fail();
                    self.failed.insert(code);
                }
            }
        }
    }

    async fn commit(&mut self, codes: &[Code]) -> anyhow::Result<()> {
        self.refresh(codes).await?;
        let now = self.shared.clock.now();
        let mut drafts = Vec::new();
        for &code in codes {
            let Some(room) = self.rooms.get_mut(&code) else { continue };
            room.admit(&mut self.wrong_codes, &self.limits, now);
            drafts.push((code, room.draft(self.store.server(), &self.alive, &self.limits, now)));
        }
        let rows = drafts.iter().filter_map(|(_, draft)| draft.row()).collect();
        let saved: HashSet<Code> = self.store.save(rows).await?.into_iter().collect();
        for (code, draft) in drafts {
            if saved.contains(&code) || !draft.is_change() {
                self.accept(code, draft);
            } else {
                // Another server wrote first, so the same requests are put to its version.
                self.touch(code, |room| room.is_stale = true);
            }
        }
        Ok(())
    }

    fn accept(&mut self, code: Code, draft: open_room::Draft) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        let was_deserted = room.is_deserted();
        if room.accept(draft) {
            // A socket was dropped, which may mean that a player has left.
            self.due.insert(code);
        }
        let wake_at = room.next_event().filter(|_| !was_deserted);
        if let Some(time) = std::mem::replace(&mut room.wake_at, wake_at) {
            self.timers.remove(&(time, code));
        }
        self.timers.extend(wake_at.map(|time| (time, code)));
        if was_deserted {
            self.rooms.remove(&code);
        }
    }

    async fn refresh(&mut self, codes: &[Code]) -> anyhow::Result<()> {
        let stale: Vec<Code> = codes.iter().copied().filter(|code| self.rooms[code].is_stale).collect();
        let rows = self.store.load(stale.clone()).await?;
        let mut rows: HashMap<Code, _> = rows.into_iter().map(|row| (row.code, row)).collect();
        for code in stale {
            let Some(room) = self.rooms.get_mut(&code) else { continue };
            room.refresh(code, rows.remove(&code), &self.limits);
            // The roster is read after the rooms, so a server that has just started is not taken for dead.
            self.needs_roster |= room.is_held_outside(&self.alive);
        }
        if self.needs_roster { self.read_roster().await } else { Ok(()) }
    }

    async fn read_roster(&mut self) -> anyhow::Result<()> {
        let roster = self.store.roster().await;
        self.shared.is_healthy.store(roster.is_ok(), Relaxed);
        let roster = roster?;
        self.shared.clock.set(roster.now);
        self.needs_roster = false;
        if roster.servers != self.alive {
            self.alive = roster.servers;
            let orphaned = self.rooms.iter().filter(|(_, room)| room.is_held_outside(&self.alive));
            self.due.extend(orphaned.map(|(&code, _)| code));
        }
        Ok(())
    }

    /// At most once a second, however many moves are failing.
    fn report(&mut self, why: &anyhow::Error) {
        if self.reported_at.is_none_or(|time| time.elapsed() >= Duration::from_secs(1)) {
            self.reported_at = Some(Instant::now());
            error!("the database failed: {why:#}");
        }
    }
}
