//! How many connections, sockets or requests may be open, in all and from one address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use noughts_game::live::Refusal;
use noughts_game::referee::Millis;

use crate::rate::AddressRate;

pub struct Admission {
    most: u32,
    most_per_address: u32,
    count: Mutex<Count>,
}

struct Count {
    open: u32,
    by_address: HashMap<IpAddr, u32>,
    opened: Option<AddressRate>,
    permits_given: u64,
}

/// A place among the open sockets or requests, which is given back when this is dropped.
pub struct Permit {
    pub number: u64,
    pub address: IpAddr,
    admission: Arc<Admission>,
}

impl Admission {
    pub fn new(most: u32, most_per_address: u32, per_minute: Option<u32>) -> Self {
        let opened = per_minute.map(|count| AddressRate::new(count, 60_000));
        let count = Mutex::new(Count { open: 0, by_address: HashMap::new(), opened, permits_given: 0 });
        Self { most, most_per_address, count }
    }

    /// `now` matters only where there is a rate.
    pub fn admit(self: &Arc<Self>, address: IpAddr, now: Millis) -> Result<Permit, Refusal> {
        let mut count = self.count();
        if count.open >= self.most {
            return Err(Refusal::ServerFull);
        }
        let held = count.by_address.get(&address).copied().unwrap_or(0);
        if held >= self.most_per_address
            || count.opened.as_mut().is_some_and(|rate| !rate.spend(address, now))
        {
            return Err(Refusal::TooManyConnections);
        }
        count.by_address.insert(address, held + 1);
        count.open += 1;
        count.permits_given += 1;
        Ok(Permit { number: count.permits_given, address, admission: self.clone() })
    }

    pub fn is_empty(&self) -> bool {
        self.count().open == 0
    }

    fn count(&self) -> MutexGuard<'_, Count> {
        self.count.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Permit {
    /// Whether over half of the places are taken, of this address's or of all.
    pub fn is_crowded(&self) -> bool {
        let Admission { most, most_per_address, .. } = *self.admission;
        let count = self.admission.count();
        count.open > most / 2
            || count.by_address.get(&self.address).is_some_and(|&held| held > most_per_address / 2)
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut count = self.admission.count();
        count.open -= 1;
        if let Some(held @ 2..) = count.by_address.remove(&self.address) {
            count.by_address.insert(self.address, held - 1);
        }
    }
}
