//! What a host's monitoring is told.

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;

use crate::peer::{PATIENCE, Peer, play, seated};
use crate::server;

async fn scrape(port: u16) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).await.unwrap();
    stream.write_all(b"GET /metrics HTTP/1.0\r\n\r\n").await.unwrap();
    let mut text = String::new();
    stream.read_to_string(&mut text).await.unwrap();
    text
}

#[tokio::test]
async fn metrics_count_play_and_refusals_and_name_nobody() {
    let (server, _database) = server(&["--metrics-port", "0"]).await;
    let (_, address) = server.start_log.split_once("metrics at http://127.0.0.1:").unwrap();
    let port = address.split('/').next().unwrap().parse().unwrap();
    let mut peers = seated([&server; 2], "classic").await;
    play(&mut peers, &[5, 1, 9]).await;
    Peer::hello(&server, 3, "room=222222").await.dismissal().await;
    server.post("/copy", "origin: http://localhost\r\n", "nonsense").await;

    let expected = [
        "noughts_sockets 2",
        "noughts_open_rooms 1",
        "noughts_stored_rooms 1",
        "noughts_moves_total 3",
        r#"noughts_refusals_total{cause="unknown-room"} 1"#,
        r#"noughts_copy_refusals_total{cause="unreadable"} 1"#,
    ];
    let mut text = String::new();
    let settled = async {
        while !expected.iter().all(|wanted| text.lines().any(|line| line == *wanted)) {
            text = scrape(port).await;
            tokio::time::sleep(PATIENCE / 600).await;
        }
    };
    assert!(timeout(PATIENCE, settled).await.is_ok(), "{text}");
    assert!(
        text.contains("noughts_commit_seconds_count") && !text.contains("noughts_commit_seconds_count 0")
    );
    for private in ["Annabel", "127.0.0.1", &peers[0].room().code.to_string()] {
        assert!(!text.contains(private), "{text}");
    }
    assert!(server.get("/metrics", "").await.0.starts_with("http/1.1 404"), "they are not public");
}
