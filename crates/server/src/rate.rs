//! Limits on how often something may happen.

use std::collections::HashMap;
use std::net::IpAddr;

use noughts_game::referee::Millis;

pub const HOUR: Millis = 3_600_000;

/// So many in a period, which may come all at once.
#[derive(Clone, Copy)]
pub struct Rate {
    pub count: u32,
    pub period: Millis,
}

/// A leaky bucket.
#[derive(Clone, Copy, Default)]
pub struct Spending {
    /// When all that has been spent will have been earned back, in units that make one event cost `period`.
    clear_at: u128,
}

impl Spending {
    fn owed(self, rate: Rate, now: Millis) -> u128 {
        self.clear_at.saturating_sub(u128::from(now) * u128::from(rate.count))
    }

    pub fn has_room(self, rate: Rate, now: Millis) -> bool {
        self.owed(rate, now) + u128::from(rate.period) <= u128::from(rate.period) * u128::from(rate.count)
    }

    /// Counts one more, if the rate allows it.
    pub fn spend(&mut self, rate: Rate, now: Millis) -> bool {
        let has_room = self.has_room(rate, now);
        if has_room {
            self.charge(rate, now, 1);
        }
        has_room
    }

    fn charge(&mut self, rate: Rate, now: Millis, count: u64) {
        let cost = u128::from(count) * u128::from(rate.period);
        self.clear_at = u128::from(now) * u128::from(rate.count) + self.owed(rate, now) + cost;
    }
}

/// A rate for each address.
pub struct AddressRate {
    rate: Rate,
    spent: HashMap<IpAddr, Spending>,
    forgot_at: Millis,
}

impl AddressRate {
    pub fn new(count: u32, period: Millis) -> Self {
        Self { rate: Rate { count, period }, spent: HashMap::new(), forgot_at: 0 }
    }

    pub fn has_room(&self, address: IpAddr, now: Millis) -> bool {
        self.spent.get(&address).copied().unwrap_or_default().has_room(self.rate, now)
    }

    pub fn spend(&mut self, address: IpAddr, now: Millis) -> bool {
        let rate = self.rate;
        self.spending(address, now).spend(rate, now)
    }

    /// Counts what has already happened, even past the rate.
    pub fn charge(&mut self, address: IpAddr, now: Millis, count: u64) {
        let rate = self.rate;
        self.spending(address, now).charge(rate, now, count);
    }

    fn spending(&mut self, address: IpAddr, now: Millis) -> &mut Spending {
        if now >= self.forgot_at + 60_000 {
            self.spent.retain(|_, spending| spending.owed(self.rate, now) > 0);
            self.forgot_at = now;
        }
        self.spent.entry(address).or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_gets_its_count_at_once_and_then_earns_it_back() {
        let (first, second) = (IpAddr::from([127, 0, 0, 1]), IpAddr::from([127, 0, 0, 2]));
        let mut rate = AddressRate::new(3, 3_000);
        assert_eq!([0; 4].map(|_| rate.spend(first, 500)), [true, true, true, false]);
        assert!(rate.spend(second, 500));
        assert_eq!([1_499, 1_500, 1_500].map(|now| rate.spend(first, now)), [false, true, false]);
        rate.spend(second, 100_000);
        assert_eq!(rate.spent.len(), 1, "an address that owes nothing is forgotten");
    }
}
