//! Making rooms, and making way for them. It is a task of its own, which hands each maker to the hub once their room is stored.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use noughts_game::live::{Code, Refusal};
use noughts_game::referee::{Millis, Player};
use sha2::{Digest, Sha256};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender};
use tracing::debug;

use super::Shared;
use super::channels::{Guest, News};
use super::draft::{Version, expiry};
use crate::limits::Limits;
use crate::rate::{AddressRate, HOUR};
use crate::room::{Plan, Room};
use crate::store::{AddressGroup, Row, Store, Write};

/// How many codes a maker tries. Even in a full server, few need a second.
const ATTEMPTS: u32 = 8;
const LARGEST_BATCH: usize = 512;

pub struct Maker {
    guest: Guest,
    plan: Plan,
    /// How many of their codes have turned out to be someone else's.
    attempt: u32,
}

impl Maker {
    pub fn new(guest: Guest, plan: Plan) -> Self {
        Self { guest, plan, attempt: 0 }
    }

    fn code(&self) -> Code {
        self.guest.visitor.key.code(self.attempt)
    }
}

pub struct Making {
    store: Store,
    shared: Arc<Shared>,
    limits: Limits,
    news: UnboundedSender<News>,
    rooms_made: AddressRate,
    /// Keeps anyone from choosing an address in another's group.
    salt: Vec<u8>,
}

/// One transaction, as it is put together.
#[derive(Default)]
struct Batch {
    now: Millis,
    /// The most rooms that it may come to make.
    size: usize,
    /// Rooms, counting what this batch makes and empties.
    stored: u64,
    stored_by: HashMap<AddressGroup, u64>,
    /// Rooms that could make way, of one group or of all. They are read only when they are needed.
    spare: HashMap<Option<AddressGroup>, std::vec::IntoIter<Write>>,
    writes: HashMap<Code, Write>,
}

impl Making {
    pub async fn new(
        store: Store,
        shared: Arc<Shared>,
        limits: Limits,
        news: UnboundedSender<News>,
    ) -> anyhow::Result<Self> {
        let salt = store.secret("address-salt", getrandom::u64()?.to_le_bytes().into()).await?;
        Ok(Self {
            rooms_made: AddressRate::new(limits.rooms_per_hour, HOUR),
            store,
            shared,
            limits,
            news,
            salt,
        })
    }

    /// Each maker ends up entering their room, or is turned away.
    pub async fn run(mut self, mut arrivals: UnboundedReceiver<Maker>) {
        let mut makers = Vec::new();
        while arrivals.recv_many(&mut makers, LARGEST_BATCH).await > 0 {
            while !makers.is_empty() {
                if let Err(why) = self.try_codes(&mut makers).await {
                    self.shared.health.fail(&why);
                    makers.extend(std::iter::from_fn(|| arrivals.try_recv().ok()));
                    makers.drain(..).for_each(|maker| maker.guest.refuse(Refusal::Unavailable));
                }
            }
        }
    }

    /// Leaves in `makers` those who must try again.
    async fn try_codes(&mut self, makers: &mut Vec<Maker>) -> anyhow::Result<()> {
        let codes: Vec<Code> = makers.iter().map(Maker::code).collect();
        let groups: Vec<AddressGroup> = makers.iter().map(|maker| self.group(maker.guest.address)).collect();
        let ((rows, _), stored_by) =
            tokio::try_join!(self.store.look_up(&codes), self.store.count_rooms_made_by(&groups))?;
        let taken: HashMap<Code, Row> = rows.into_iter().map(|row| (row.code, row)).collect();
        let (now, stored) = (self.shared.clock.now(), self.shared.stored_rooms());
        let mut batch = Batch { now, size: makers.len(), stored, stored_by, ..Batch::default() };
        let mut made = Vec::new();
        for index in (0..makers.len()).rev() {
            let (maker, code) = (&mut makers[index], codes[index]);
            match taken.get(&code) {
                Some(row) if self.is_theirs(row, maker, now) => self.let_in(makers.swap_remove(index)),
                Some(_) if maker.attempt + 1 < ATTEMPTS => maker.attempt += 1,
                Some(_) => makers.swap_remove(index).guest.refuse(Refusal::ServerFull),
                // Whatever is stored next time decides whose the code is.
                None if batch.writes.contains_key(&code) => {}
                None => match self.add_room(&mut batch, maker).await? {
                    Ok(()) => made.push(maker.guest.id),
                    Err(why) => makers.swap_remove(index).guest.refuse(why),
                },
            }
        }
        if batch.writes.is_empty() {
            return Ok(());
        }
        let mut saved: HashSet<Code> =
            self.store.save(batch.writes.into_values().collect()).await?.into_iter().collect();
        self.shared.stored_rooms.fetch_add(batch.stored - stored, Relaxed);
        for maker in
            makers.extract_if(.., |maker| made.contains(&maker.guest.id) && saved.remove(&maker.code()))
        {
            debug!(room = %maker.code(), "made");
            self.let_in(maker);
        }
        // The rest made way, and may have someone in them.
        let _ = self.news.send(News::Emptied(saved.into_iter().collect()));
        Ok(())
    }

    /// The outer error is the database's.
    async fn add_room(&mut self, batch: &mut Batch, maker: &Maker) -> anyhow::Result<Result<(), Refusal>> {
        let (guest, group) = (&maker.guest, self.group(maker.guest.address));
        let room = match Room::new(maker.code(), guest.visitor.key, &maker.plan, &self.limits, batch.now) {
            Ok(room) if self.rooms_made.has_room(guest.address, batch.now) => room,
            Ok(_) => return Ok(Err(Refusal::TooManyRooms)),
            Err(why) => return Ok(Err(why)),
        };
        let stored_by_group = batch.stored_by.get(&group).copied().unwrap_or(0);
        // While there is plenty of room, a school may keep all that its pupils make in a year.
        if stored_by_group >= self.limits.rooms_per_address && batch.stored >= self.limits.max_rooms / 2 {
            if !self.make_way(batch, Some(group)).await? {
                return Ok(Err(Refusal::TooManyRooms));
            }
        } else {
            if batch.stored < self.limits.max_rooms {
                batch.stored += 1;
            } else if !self.make_way(batch, None).await? {
                return Ok(Err(Refusal::ServerFull));
            }
            batch.stored_by.insert(group, stored_by_group + 1);
        }
        self.rooms_made.spend(guest.address, batch.now);
        let expires_at = expiry(&room, 0, &self.limits, batch.now);
        let write = Version::new(room, expires_at).write();
        batch.writes.insert(maker.code(), Write { maker: Some(group), ..write });
        Ok(Ok(()))
    }

    /// Empties one room, of that group or of any. False if all have a finished round.
    async fn make_way(&self, batch: &mut Batch, group: Option<AddressGroup>) -> anyhow::Result<bool> {
        let spare = match batch.spare.entry(group) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => {
                unknown.insert(self.store.spare_rooms(group, batch.size, batch.now).await?.into_iter())
            }
        };
        let Some(write) = spare.find(|write| !batch.writes.contains_key(&write.row.code)) else {
            return Ok(false);
        };
        batch.writes.insert(write.row.code, write);
        Ok(true)
    }

    /// They have asked before, and did not hear the answer.
    fn is_theirs(&self, row: &Row, maker: &Maker, now: Millis) -> bool {
        let room = Room::read(&row.state, &row.seats, &self.limits).filter(|_| row.expires_at > now);
        room.and_then(|room| room.seat(maker.guest.visitor.key)) == Some(Player::One)
    }

    fn let_in(&self, maker: Maker) {
        let _ = self.news.send(News::Made(maker.code(), maker.guest));
    }

    fn group(&self, address: IpAddr) -> AddressGroup {
        let digest = Sha256::new().chain_update(&self.salt).chain_update(address.to_string()).finalize();
        AddressGroup::from_le_bytes([digest[0], digest[1]])
    }
}
