//! Who may open a socket, or ask about a copy.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::http::{HeaderMap, HeaderName, header};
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
    opened: AddressRate,
    permits_given: u64,
}

/// A place among the open sockets or requests, which is given back when this is dropped.
pub struct Permit {
    pub number: u64,
    pub address: IpAddr,
    admission: Arc<Admission>,
}

impl Admission {
    pub fn new(most: u32, most_per_address: u32, per_minute: u32) -> Self {
        let opened = AddressRate::new(per_minute, 60_000);
        let count = Mutex::new(Count { open: 0, by_address: HashMap::new(), opened, permits_given: 0 });
        Self { most, most_per_address, count }
    }

    pub fn admit(self: &Arc<Self>, address: IpAddr, now: Millis) -> Result<Permit, Refusal> {
        let mut count = self.count();
        if count.open >= self.most {
            return Err(Refusal::ServerFull);
        }
        let held = count.by_address.get(&address).copied().unwrap_or(0);
        if held >= self.most_per_address || !count.opened.spend(address, now) {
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

impl Drop for Permit {
    fn drop(&mut self) {
        let mut count = self.admission.count();
        count.open -= 1;
        if let Some(held @ 2..) = count.by_address.remove(&self.address) {
            count.by_address.insert(self.address, held - 1);
        }
    }
}

/// Whether a request comes from a page on the host that it names, or on a listed origin.
pub fn is_from_our_page(headers: &HeaderMap, listed: &[String]) -> bool {
    let text = |name| headers.get(name).and_then(|value| value.to_str().ok());
    let Some(origin) = text(header::ORIGIN) else { return false };
    let hosts = origin.split_once("://").map(|(_, host)| host).zip(text(header::HOST));
    hosts.is_some_and(|(theirs, ours)| theirs.eq_ignore_ascii_case(ours))
        || listed.iter().any(|known| known == origin)
}

/// The address that limits count against.
pub fn client_address(peer: IpAddr, headers: &HeaderMap, proxy_header: Option<&HeaderName>) -> IpAddr {
    let forwarded = || {
        // Our proxy adds the last entry. Any before it are the client's own say-so.
        let last =
            headers.get_all(proxy_header?).iter().next_back()?.to_str().ok()?.rsplit(',').next()?.trim();
        last.parse().ok().or_else(|| last.parse().ok().map(|with_port: SocketAddr| with_port.ip()))
    };
    match forwarded().unwrap_or(peer).to_canonical() {
        // One household has a whole /64 to choose from.
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_proxy_s_own_entry_is_the_client_and_only_when_asked() {
        let name = HeaderName::from_static("x-forwarded-for");
        let client = |value: &str, header| {
            let headers = HeaderMap::from_iter([(name.clone(), value.parse().unwrap())]);
            client_address([127, 0, 0, 1].into(), &headers, header).to_string()
        };
        assert_eq!(client("192.0.2.1", None), "127.0.0.1");
        assert_eq!(client("192.0.2.1, 192.0.2.2", Some(&name)), "192.0.2.2");
        assert_eq!(client("192.0.2.3:5000", Some(&name)), "192.0.2.3");
        assert_eq!(client("2001:db8:1:2:3:4:5:6", Some(&name)), "2001:db8:1:2::");
        assert_eq!(client("::ffff:192.0.2.4", Some(&name)), "192.0.2.4");
        assert_eq!(client("nonsense", Some(&name)), "127.0.0.1");
    }
}
