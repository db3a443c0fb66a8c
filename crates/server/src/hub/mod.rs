//! The one task that changes rooms.
//!
//! It never waits for the database. Each room goes round by itself: it is read if it may be out of date, its requests are
//! applied to a draft, the draft is committed, and its guests are told. Only the rooms on their way round wait, and they
//! share their trips to the database with each other.

mod channels;
mod draft;
mod guesses;
mod guests;
mod making;
mod menu;
mod open_room;
mod pipeline;
mod shared;
mod trips;
mod upkeep;

pub use channels::{Ask, Guest, Job, Snapshot, Update};
pub use shared::Shared;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;
use std::time::Duration;

use noughts_game::live::friends::{Inquiry, Report};
use noughts_game::live::{Code, Refusal};
use noughts_game::referee::Millis;
use tokio::sync::mpsc::{self, UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;
use tokio::time::{Instant, sleep_until};

use crate::clock::SharedClock;
use crate::health::Health;
use crate::limits::Limits;
use crate::metrics;
use crate::rate::HOUR;
use crate::room::Notice;
use crate::store::{Change, Roster, Row, Store};
use channels::News;
use draft::Draft;
use guesses::Guesses;
use making::{Maker, Making};
use menu::Menu;
use open_room::OpenRoom;
use pipeline::Pipeline;

/// Sockets wait to post more.
const QUEUED_JOBS: usize = 1024;
/// More are dropped.
const QUEUED_NOTICES: usize = 1024;

/// The sockets' end of the hub.
pub struct Handle {
    pub jobs: mpsc::Sender<Job>,
    pub shared: Arc<Shared>,
    menu: Menu,
}

impl Handle {
    pub async fn report(&self, inquiry: Inquiry) -> Result<Report, Refusal> {
        self.menu.report(inquiry).await
    }
}

pub struct Hub {
    store: Store,
    limits: Limits,
    shared: Arc<Shared>,
    jobs: mpsc::Receiver<Job>,
    changes: UnboundedReceiver<Change>,
    news: UnboundedReceiver<News>,
    makers: UnboundedSender<Maker>,
    notices: mpsc::Sender<Notice>,
    /// Making rooms, and upkeep. They end with the hub.
    _tasks: JoinSet<()>,
    rooms: HashMap<Code, OpenRoom>,
    /// Rooms that have something to do, and are not waiting for the database.
    due: HashSet<Code>,
    /// Rooms to try again at the next heartbeat.
    failed: HashSet<Code>,
    timers: BTreeSet<(Millis, Code)>,
    reads: Pipeline<Code, (Vec<Row>, Roster)>,
    commits: Pipeline<(Code, Draft), Vec<Code>>,
    /// As it was just after the latest read.
    roster: Roster,
    round_trip: Duration,
    guesses: Guesses,
}

impl Hub {
    pub async fn start(
        store: Store,
        changes: UnboundedReceiver<Change>,
        limits: Limits,
    ) -> anyhow::Result<(Self, Handle, mpsc::Receiver<Notice>)> {
        let ((_, roster), health) = (store.load(&[]).await?, Health::default());
        // The time since the last server stopped is on record before any room is read.
        store.beat(&roster, true).await.unwrap_or_else(|why| health.fail(&why));
        let clock = SharedClock::new(roster.now);
        // A count that takes too long is no reason not to start: the first sweep counts again.
        let stored_rooms =
            store.count_rooms().await.inspect_err(|why| health.report(why)).unwrap_or(0).into();
        let shared = Arc::new(Shared { clock, health, stored_rooms });
        let (sender, jobs) = mpsc::channel(QUEUED_JOBS);
        let ((tell, news), (makers, new_makers)) = (unbounded_channel(), unbounded_channel());
        let making = Making::new(store.clone(), shared.clone(), limits.clone(), tell.clone()).await?;
        let mut tasks = JoinSet::new();
        tasks.spawn(making.run(new_makers));
        tasks.spawn(upkeep::beat(store.clone(), shared.clone(), tell));
        tasks.spawn(upkeep::clean(store.clone(), shared.clone(), Duration::from_millis(limits.sweep_every)));
        let menu = Menu::new(store.clone(), shared.clone(), limits.clone(), sender.clone());
        let (notices, to_send) = mpsc::channel(QUEUED_NOTICES);
        let hub = Self {
            guesses: Guesses::new(&limits),
            store,
            limits,
            shared: shared.clone(),
            jobs,
            changes,
            news,
            makers,
            notices,
            _tasks: tasks,
            rooms: HashMap::new(),
            due: HashSet::new(),
            failed: HashSet::new(),
            timers: BTreeSet::new(),
            reads: Pipeline::new(),
            commits: Pipeline::new(),
            roster,
            round_trip: Duration::ZERO,
        };
        Ok((hub, Handle { jobs: sender, shared, menu }, to_send))
    }

    /// Stopping starts no new write: to the next server, a clean stop and a crash look the same.
    pub async fn run(mut self, stop: impl Future<Output = ()>) {
        let mut stop = std::pin::pin!(stop);
        let mut jobs = Vec::new();
        loop {
            let alarm = self.next_alarm();
            tokio::select! {
                biased;
                () = &mut stop => break,
                Some((drafts, saved)) = self.commits.next() => self.finish_commit(drafts, saved),
                Some((codes, read)) = self.reads.next() => self.finish_read(codes, read),
                Some(news) = self.news.recv() => self.hear(news),
                Some(change) = self.changes.recv() => self.note(change),
                1.. = self.jobs.recv_many(&mut jobs, QUEUED_JOBS) => jobs.drain(..).for_each(|job| self.take(job)),
                () = sleep_until(alarm) => {}
            }
            // All that has come in goes into the same batch.
            while let Ok(job) = self.jobs.try_recv() {
                self.take(job);
            }
            while let Ok(news) = self.news.try_recv() {
                self.hear(news);
            }
            self.fire_timers();
            self.advance_due_rooms();
            self.start_batches();
        }
        while let Some((drafts, saved)) = self.commits.next().await {
            self.finish_commit(drafts, saved);
        }
    }

    fn next_alarm(&self) -> Instant {
        let wait =
            self.timers.first().map_or(HOUR, |&(time, _)| time.saturating_sub(self.shared.clock.now()));
        let batches = [self.reads.next_start(self.round_trip), self.commits.next_start(self.round_trip)];
        batches
            .into_iter()
            .flatten()
            .fold(Instant::now() + Duration::from_millis(wait.min(HOUR)), Instant::min)
    }

    fn take(&mut self, job: Job) {
        match job {
            Job::Make(guest, plan) => drop(self.makers.send(Maker::new(guest, plan))),
            Job::Enter(guest, code) => self.open(code, |room| room.enter(guest)),
            Job::Errand(code, errand, reply) => self.open(code, |room| room.run(errand, reply)),
            Job::Ask(code, ask) => self.touch(code, |room| room.ask(ask)),
            Job::Leave(code, id) => self.touch(code, |room| room.leave(id)),
        }
    }

    fn hear(&mut self, news: News) {
        match news {
            News::Made(code, guest) => self.take(Job::Enter(guest, code)),
            News::Emptied(codes) => self.reread(codes),
            News::Heartbeat { servers, round_trip } => {
                self.round_trip = round_trip;
                let mut codes: Vec<Code> = self.failed.drain().collect();
                codes.extend(
                    self.rooms
                        .iter()
                        .filter(|(_, room)| room.is_held_outside(&servers))
                        .map(|(code, _)| code),
                );
                self.reread(codes);
                metrics::set_rooms(self.rooms.len(), self.shared.stored_rooms());
            }
            News::NoHeartbeat => {
                self.rooms.values_mut().for_each(|room| room.was_cut_off = true);
                self.failed.extend(self.rooms.keys());
            }
        }
    }

    fn note(&mut self, change: Change) {
        self.reread(match change {
            Change::Rooms(codes) => codes,
            Change::Missed => self.rooms.keys().copied().collect(),
        });
    }

    fn fire_timers(&mut self) {
        let now = self.shared.clock.now();
        while let Some(&(_, code)) = self.timers.first().filter(|&&(time, _)| time <= now) {
            self.timers.pop_first();
            // A read also shows which servers are running, and nobody runs out of time because theirs has stopped.
            self.touch(code, |room| (room.wake_at, room.is_stale) = (None, true));
        }
    }

    fn reread(&mut self, codes: Vec<Code>) {
        codes.into_iter().for_each(|code| self.touch(code, |room| room.is_stale = true));
    }

    fn open(&mut self, code: Code, change: impl FnOnce(&mut OpenRoom)) {
        self.rooms.entry(code).or_default();
        self.touch(code, change);
    }

    fn touch(&mut self, code: Code, change: impl FnOnce(&mut OpenRoom)) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        change(room);
        room.has_work = true;
        if !room.is_waiting {
            self.due.insert(code);
        }
    }
}
