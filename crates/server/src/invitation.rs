//! The link that brings a friend or another device, and its QR code. Making them here spares every page the bytes.

use std::fmt::Write;
use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use axum::http::Uri;
use noughts_game::live::Invitation;
use qrcodegen::{QrCode, QrCodeEcc};

/// The blank margin that scanners need, in modules.
const QUIET_ZONE: i32 = 4;

/// `None` unless `page` is a web address. `route` follows the `#/`, and `listening` is where this server is.
pub fn invitation(page: &str, route: &str, listening: IpAddr) -> Option<Invitation> {
    let link = link(page, route, || network_addresses(listening).into_iter().next())?;
    let qr = QrCode::encode_text(&link, QrCodeEcc::Medium).ok()?;
    Some(Invitation { link, size: (qr.size() + 2 * QUIET_ZONE).cast_unsigned(), path: path(&qr) })
}

/// Where a browser can find a server that listens there.
pub fn reachable_addresses(listening: SocketAddr) -> Vec<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return vec![listening];
    }
    let addresses = [Ipv4Addr::LOCALHOST].into_iter().chain(network_addresses(listening.ip()));
    addresses.map(|address| (address, listening.port()).into()).collect()
}

/// This computer's addresses, if it serves its network, the likeliest to be its home network's first.
fn network_addresses(listening: IpAddr) -> Vec<Ipv4Addr> {
    if !listening.is_unspecified() {
        return Vec::new();
    }
    let mut found = Vec::new();
    for interface in if_addrs::get_if_addrs().unwrap_or_default() {
        let IpAddr::V4(address) = interface.ip() else { continue };
        let is_virtual =
            ["br-", "docker", "virbr", "vmnet"].iter().any(|kind| interface.name.starts_with(kind));
        if !address.is_loopback() && !address.is_link_local() {
            let is_at_home = address.octets()[..2] == [192, 168];
            let doubts = [
                !interface.is_oper_up(),
                is_virtual || interface.is_p2p(),
                !address.is_private(),
                !is_at_home,
            ];
            found.push((doubts, address));
        }
    }
    found.sort();
    found.into_iter().map(|(_, address)| address).collect()
}

/// A page opened as `localhost` has an address that means nothing on a phone, so it gets the network's.
fn link(page: &str, route: &str, on_network: impl FnOnce() -> Option<Ipv4Addr>) -> Option<String> {
    let uri: Uri = page.parse().ok()?;
    let (scheme, host) = (uri.scheme_str().filter(|scheme| ["http", "https"].contains(scheme))?, uri.host()?);
    let is_local = host == "localhost"
        || host
            .trim_matches(['[', ']'])
            .parse()
            .is_ok_and(|ip: IpAddr| ip.is_loopback() || ip.is_unspecified());
    let host = is_local.then(on_network).flatten().map_or(host.to_owned(), |address| address.to_string());
    let port = uri.port().map_or(String::new(), |port| format!(":{port}"));
    // Only the folder's address has a picture for link previews.
    let folder =
        uri.path().strip_suffix("/index.html").map_or(uri.path().to_owned(), |path| format!("{path}/"));
    Some(format!("{scheme}://{host}{port}{folder}#/{route}"))
}

/// A rectangle for each run of dark modules.
fn path(qr: &QrCode) -> String {
    let mut path = String::new();
    for y in 0..qr.size() {
        for x in (0..qr.size()).filter(|&x| qr.get_module(x, y) && !qr.get_module(x - 1, y)) {
            let run = (x..).take_while(|&x| qr.get_module(x, y)).count();
            let _ = write!(path, "M{},{}h{run}v1h-{run}z", x + QUIET_ZONE, y + QUIET_ZONE);
        }
    }
    path
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_page_on_this_computer_gets_the_network_s_address() {
        let route = "live/KD7M2Q";
        let on_lan = |page| link(page, route, || Some([192, 168, 1, 5].into()));
        for page in
            ["http://localhost:8080/", "http://127.0.0.1:8080/", "http://[::1]:8080", "http://0.0.0.0:8080/"]
        {
            assert_eq!(on_lan(page).unwrap(), "http://192.168.1.5:8080/#/live/KD7M2Q");
        }
        assert_eq!(
            on_lan("https://example.org/games/index.html?from=mail").unwrap(),
            "https://example.org/games/#/live/KD7M2Q"
        );
        assert_eq!(link("http://localhost/", route, || None).unwrap(), "http://localhost/#/live/KD7M2Q");
        assert_eq!([on_lan(""), on_lan("javascript://a/"), on_lan("/path")], [None, None, None]);
    }
}
