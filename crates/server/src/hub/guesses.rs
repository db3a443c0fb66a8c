//! Keeping the guessing of codes slow.

use std::net::IpAddr;

use noughts_game::referee::Millis;

use crate::limits::Limits;
use crate::rate::{AddressRate, HOUR, Rate, Spending};

pub struct Guesses {
    by_address: AddressRate,
    rate_of_all: Rate,
    spent_by_all: Spending,
}

impl Guesses {
    pub fn new(limits: &Limits) -> Self {
        Self {
            by_address: AddressRate::new(limits.wrong_codes_per_hour, HOUR),
            rate_of_all: Rate { count: limits.all_wrong_codes_per_hour, period: HOUR },
            spent_by_all: Spending::default(),
        }
    }

    pub fn allows(&self, address: IpAddr, now: Millis) -> bool {
        self.by_address.has_room(address, now) && self.spent_by_all.has_room(self.rate_of_all, now)
    }

    pub fn count_wrong(&mut self, address: IpAddr, now: Millis) {
        self.by_address.spend(address, now);
        self.spent_by_all.spend(self.rate_of_all, now);
    }
}
