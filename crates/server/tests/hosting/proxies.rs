//! What proxies do to requests, and what the log tells their hosts.

use noughts_game::live::Refusal;

use crate::peer::Peer;
use crate::program::Program;
use crate::server;

/// The status of the answer to a socket's handshake.
async fn handshake(server: &Program, origin: &str, host: &str) -> String {
    let upgrade = "connection: upgrade\r\nupgrade: websocket\r\nsec-websocket-version: 13\r\n\
                   sec-websocket-key: AAAAAAAAAAAAAAAAAAAAAA==";
    let mut connection = crate::connections::Connection::open(server).await;
    connection.ask(&format!("GET /live HTTP/1.1\r\nhost: {host}\r\norigin: {origin}\r\n{upgrade}")).await
        [9..12]
        .into()
}

async fn forwarded(server: &Program, addresses: &str) -> Peer {
    let origin = format!("http://127.0.0.1:{}", server.port);
    Peer::connect_with(server, &[("origin", &origin), ("x-forwarded-for", addresses)]).await.unwrap()
}

#[tokio::test]
async fn a_usual_port_is_the_same_as_none() {
    let (server, _database) = server(&[]).await;
    for (origin, host, status) in [
        ("https://example.org", "example.org:443", "101"),
        ("http://example.org", "Example.org:80", "101"),
        ("https://example.org:8443", "example.org:8443", "101"),
        ("https://example.org:8443", "example.org:443", "403"),
        ("https://example.org", "example.org:8443", "403"),
    ] {
        assert_eq!(handshake(&server, origin, host).await, status, "{origin} at {host}");
    }
    let copy = "POST /copy HTTP/1.1\r\nhost: example.org:443\r\norigin: https://example.org\r\nconnection: close\r\n\r\n";
    assert!(server.send(copy.into()).await.0.starts_with("http/1.1 200"));
}

#[tokio::test]
async fn each_refused_origin_is_logged_once_with_its_remedy() {
    let (server, _database) = server(&[]).await;
    for origin in ["https://one.test", "https://one.test", "https://two.test"] {
        assert_eq!(handshake(&server, origin, "127.0.0.1").await, "403");
    }
    server.post("/copy", "origin: https://three.test\r\n", "").await;
    let (_, log) = server.stop().await;
    for remedy in ["--allow-origin https://one.test", "--allow-origin https://two.test", "pass Host on"] {
        assert_eq!(log.matches(remedy).count(), 1, "{log}");
    }
}

#[tokio::test]
async fn players_behind_a_platform_s_own_hop_have_limits_of_their_own() {
    for (hops, expected) in [("1", Refusal::TooManyConnections), ("2", Refusal::Unreadable)] {
        let flags =
            ["--proxy-header", "x-forwarded-for", "--proxy-hops", hops, "--connections-per-address", "1"];
        let (server, _database) = server(&flags).await;
        let _first = forwarded(&server, "192.0.2.1, 10.0.0.1").await;
        let mut second = forwarded(&server, "192.0.2.1, 192.0.2.2, 10.0.0.1").await;
        second.send("nonsense").await;
        assert_eq!(second.refusal().await, expected);
    }
}

#[tokio::test]
async fn the_log_warns_when_all_players_seem_to_share_a_private_address() {
    for (flags, remedy) in [
        (&[][..], Some("give --proxy-header X-Forwarded-For")),
        (&["--proxy-header", "x-forwarded-for"], Some("give --proxy-hops 2")),
        (&["--proxy-header", "x-mistyped"], Some("check that it sends x-mistyped")),
        (&["--proxy-header", "x-forwarded-for", "--proxy-hops", "2"], None),
    ] {
        let (server, _database) = server(flags).await;
        for _ in 0..25 {
            forwarded(&server, "192.0.2.1, 10.0.0.1").await;
        }
        let (_, log) = server.stop().await;
        assert_eq!(log.matches("one private address").count(), usize::from(remedy.is_some()), "{log}");
        assert!(log.contains(remedy.unwrap_or("stopped")) && !log.contains("10.0.0.1"), "{log}");
    }
}

#[tokio::test]
async fn a_proxy_that_adds_no_header_is_told_from_a_browser_on_this_computer() {
    for (host, warnings) in [("example.org", 1), ("localhost:8080", 0)] {
        let (server, _database) = server(&[]).await;
        for _ in 0..25 {
            handshake(&server, &format!("http://{host}"), host).await;
        }
        assert_eq!(server.stop().await.1.matches("one private address").count(), warnings, "{host}");
    }
}

#[tokio::test]
async fn a_page_on_any_site_can_ask_whether_the_server_is_back() {
    let (server, _database) = server(&[]).await;
    let (head, _) = server.get("/live", "origin: https://site.test\r\n").await;
    assert!(head.starts_with("http/1.1 204") && head.contains("access-control-allow-origin: *"), "{head}");
}
