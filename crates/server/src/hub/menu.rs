//! The answer to the menu's request. It is read apart from the hub, which hears only of the few rooms that it changes.
//!
//! No guess is counted: an answer says nothing of a room to anyone without its secret.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::join_all;
use noughts_game::fields::Fields;
use noughts_game::live::friends::{Inquiry, MOST_ROUNDS, Report, SeatInquiry, Standing};
use noughts_game::live::{Code, KEPT_ROUNDS, PastRound, Refusal};
use noughts_game::referee::Millis;
use tokio::sync::{Semaphore, mpsc, oneshot};

use super::{Job, Shared};
use crate::limits::Limits;
use crate::room::{Errand, Key, Room};
use crate::store::{Roster, Row, Store};

/// Replaying many rounds would hold up the sockets, so it is done on this many other threads.
const READERS: usize = 2;

pub struct Menu {
    store: Store,
    shared: Arc<Shared>,
    limits: Limits,
    jobs: mpsc::Sender<Job>,
    readers: Arc<Semaphore>,
}

/// A seat that was asked about, as it is stored.
struct Found {
    seat: SeatInquiry,
    standing: Standing,
    /// What must be committed before the answer is true.
    errand: Option<Errand>,
}

impl Menu {
    pub fn new(store: Store, shared: Arc<Shared>, limits: Limits, jobs: mpsc::Sender<Job>) -> Self {
        Self { store, shared, limits, jobs, readers: Arc::new(Semaphore::new(READERS)) }
    }

    pub async fn report(&self, inquiry: Inquiry) -> Result<Report, Refusal> {
        let rooms = if inquiry.seats.is_empty() { Ok(Vec::new()) } else { self.standings(inquiry).await };
        let rooms =
            rooms.inspect_err(|why| self.shared.health.report(why)).map_err(|_| Refusal::Unavailable)?;
        Ok(Report { now: self.shared.clock.now(), push_key: None, rooms })
    }

    async fn standings(&self, inquiry: Inquiry) -> anyhow::Result<Vec<(Code, Standing)>> {
        let codes: Vec<Code> = inquiry.seats.iter().map(|seat| seat.code).collect();
        let (rows, roster) = self.store.look_up(&codes).await?;
        let (limits, now) = (self.limits.clone(), self.shared.clock.now());
        let mut found = self.aside(move || find(inquiry, &rows, &roster, &limits, now)).await?;
        join_all(found.iter_mut().map(|found| self.run_errand(found))).await;
        let missed: Vec<(Code, u32)> = found.iter().flat_map(Found::missed_rounds).collect();
        if !missed.is_empty() {
            let texts = self.store.rounds(&missed, MOST_ROUNDS).await?;
            found = self.aside(move || with_rounds(found, &texts)).await?;
        }
        Ok(found.into_iter().map(|found| (found.seat.code, found.standing)).collect())
    }

    /// If it cannot be committed, the room is reported as it is stored, and the page sees that nothing was done.
    async fn run_errand(&self, found: &mut Found) {
        let Some(errand) = found.errand.take() else { return };
        let (reply, replied) = oneshot::channel();
        let _ = self.jobs.send(Job::Errand(found.seat.code, errand, Some(reply))).await;
        if let Ok(room) = replied.await {
            found.standing = room.standing(Key::of(&found.seat.secret));
        }
    }

    async fn aside<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> anyhow::Result<T> {
        let turn = self.readers.clone().acquire_owned().await?;
        Ok(tokio::task::spawn_blocking(move || (work(), turn).0).await?)
    }
}

impl Found {
    fn missed_rounds(&self) -> impl Iterator<Item = (Code, u32)> {
        let last = if let Standing::Open { room, .. } = &self.standing { room.results() } else { 0 };
        let known = self.seat.after.max(last.saturating_sub(KEPT_ROUNDS));
        (known..last).map(|before| (self.seat.code, before + 1))
    }
}

/// A room that only a later server can read is left out, since a page forgets one that is reported gone.
fn find(inquiry: Inquiry, rows: &[Row], roster: &Roster, limits: &Limits, now: Millis) -> Vec<Found> {
    let read = |row: &Row| {
        let mut room = Room::read(&row.state, &row.seats, limits)?;
        roster.outages.iter().for_each(|&[from, to]| room.excuse(from, to));
        Some(room)
    };
    let living = rows.iter().filter(|row| row.expires_at > now && !row.state.is_empty());
    let rooms: HashMap<Code, Option<Room>> = living.map(|row| (row.code, read(row))).collect();
    let mut asked = HashSet::new();
    let find_one = |seat: SeatInquiry| {
        let (standing, errand) = match rooms.get(&seat.code) {
            None => (Standing::Gone(Refusal::UnknownRoom), None),
            Some(room) => {
                let (room, errand) = (room.as_ref()?, Errand::of(&seat, inquiry.push.as_ref()));
                let is_needed = room.needs(&errand, &roster.servers, limits, now);
                (room.standing(Key::of(&seat.secret)), is_needed.then_some(errand))
            }
        };
        Some(Found { seat, standing, errand })
    };
    let is_new = |seat: &SeatInquiry| asked.insert((seat.code, seat.secret.reveal().to_owned()));
    inquiry.seats.into_iter().filter(is_new).filter_map(find_one).collect()
}

fn with_rounds(mut found: Vec<Found>, texts: &[String]) -> Vec<Found> {
    let past: Vec<PastRound> = texts.iter().filter_map(|text| PastRound::read(Fields(text))).collect();
    for Found { seat, standing, .. } in &mut found {
        if let Standing::Open { rounds, .. } = standing {
            rounds.extend(
                past.iter().filter(|round| round.code == seat.code && round.number > seat.after).cloned(),
            );
        }
    }
    found
}
