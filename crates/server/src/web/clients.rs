//! Which address a request's limits count against.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Mutex, PoisonError};

use axum::http::{HeaderMap, HeaderName, header};
use tracing::warn;

use super::headers::text;

/// So many sockets in a row from one private address suggest that it is a proxy's.
const SUSPICIOUS_RUN: u32 = 20;

pub struct Clients {
    proxy_header: Option<HeaderName>,
    proxy_hops: usize,
    run: Mutex<Run>,
}

/// The latest sockets, as far back as they came from one address.
#[derive(Default)]
struct Run {
    address: Option<IpAddr>,
    length: u32,
    has_warned: bool,
}

impl Clients {
    pub fn new(proxy_header: Option<HeaderName>, proxy_hops: u8) -> Self {
        Self { proxy_header, proxy_hops: proxy_hops.into(), run: Mutex::default() }
    }

    pub fn address(&self, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
        household(self.forwarded(headers).unwrap_or(peer))
    }

    /// Each of our proxies adds an entry at the end. Any before theirs are the client's own say-so.
    fn forwarded(&self, headers: &HeaderMap) -> Option<IpAddr> {
        let lines = headers.get_all(self.proxy_header.as_ref()?).iter().rev();
        let entries = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        address_in(str::from_utf8(entries.take(self.proxy_hops).last()?).ok()?)
    }

    /// Warns, once, if all players seem to share a proxy's address and so its limits.
    pub fn note_socket(&self, address: IpAddr, headers: &HeaderMap) {
        let host = text(headers, header::HOST);
        let is_own_browser = self.proxy_header.is_none()
            && !headers.contains_key("x-forwarded-for")
            && ["localhost", "127.", "[::1]"].iter().any(|own| host.starts_with(own))
            && is_this_computer(address);
        let mut run = self.run.lock().unwrap_or_else(PoisonError::into_inner);
        run.length =
            if run.address.replace(address) == Some(address) { run.length.saturating_add(1) } else { 1 };
        if run.length >= SUSPICIOUS_RUN && is_private(address) && !is_own_browser && !run.has_warned {
            run.has_warned = true;
            let remedy = match &self.proxy_header {
                None => "give --proxy-header X-Forwarded-For".into(),
                Some(name) => {
                    format!("check that it sends {name}, or give --proxy-hops {}", self.proxy_hops + 1)
                }
            };
            warn!(
                "all players seem to come from one private address, and share its limits. If it is a proxy's, {remedy}"
            );
        }
    }
}

/// An entry is an address, perhaps with a port. In `Forwarded` it is one parameter of several: `for="[::1]";proto=https`.
fn address_in(entry: &str) -> Option<IpAddr> {
    let entry = entry.to_ascii_lowercase();
    let named = entry.split(';').find_map(|parameter| parameter.trim().strip_prefix("for="));
    let address = named.unwrap_or(&entry).trim().trim_matches('"');
    let with_port = || address.parse().ok().map(|with_port: SocketAddr| with_port.ip());
    address.trim_matches(['[', ']']).parse().ok().or_else(with_port)
}

/// One household has a whole /64 of IPv6 to choose from.
pub fn household(address: IpAddr) -> IpAddr {
    match address.to_canonical() {
        IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
        address => address,
    }
}

/// The household of `::1` is `::`.
fn is_this_computer(household: IpAddr) -> bool {
    household.is_loopback() || household.is_unspecified()
}

fn is_private(household: IpAddr) -> bool {
    is_this_computer(household)
        || match household {
            // Hosting platforms also use 100.64.0.0/10.
            IpAddr::V4(ip) => {
                ip.is_private() || ip.is_link_local() || matches!(ip.octets(), [100, 64..128, ..])
            }
            IpAddr::V6(ip) => ip.is_unique_local() || ip.is_unicast_link_local(),
        }
}

#[cfg(test)]
mod tests {
    use axum::http::HeaderValue;

    use super::*;

    const NAME: HeaderName = HeaderName::from_static("x-forwarded-for");

    fn client(lines: &[&str], header: Option<HeaderName>, hops: u8) -> String {
        let headers =
            lines.iter().map(|line| (NAME, HeaderValue::from_bytes(line.as_bytes()).unwrap())).collect();
        Clients::new(header, hops).address([127, 0, 0, 1].into(), &headers).to_string()
    }

    #[test]
    fn the_proxy_s_own_entry_is_the_client_and_only_when_asked() {
        assert_eq!(client(&["192.0.2.1"], None, 1), "127.0.0.1");
        for (line, address) in [
            ("192.0.2.1, 192.0.2.2", "192.0.2.2"),
            ("é, 192.0.2.3:5000", "192.0.2.3"),
            ("2001:db8:1:2:3:4:5:6", "2001:db8:1:2::"),
            ("::ffff:192.0.2.4", "192.0.2.4"),
            ("for=192.0.2.1, proto=https;For=192.0.2.5", "192.0.2.5"),
            ("for=\"[2001:db8::1]:4711\"", "2001:db8::"),
            ("for=\"[2001:db8::1]\"", "2001:db8::"),
            ("nonsense", "127.0.0.1"),
        ] {
            assert_eq!(client(&[line], Some(NAME), 1), address);
        }
    }

    #[test]
    fn each_trusted_hop_passes_over_one_entry() {
        assert_eq!(client(&["192.0.2.1, 192.0.2.2, 10.0.0.1"], Some(NAME), 2), "192.0.2.2");
        assert_eq!(client(&["192.0.2.1, 192.0.2.2", "10.0.0.1"], Some(NAME), 2), "192.0.2.2");
        assert_eq!(client(&["192.0.2.2"], Some(NAME), 2), "192.0.2.2", "it came past the first proxy");
    }
}
