//! HTTP connections that are idle, busy or many, and crowds at one address.

use std::net::Ipv4Addr;
use std::time::Duration;

use futures_util::future::join_all;
use noughts_game::live::{FromServer, Request};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpSocket, TcpStream};
use tokio::time::{sleep, timeout};

use crate::browser::{Browser, round};
use crate::peer::{PATIENCE, Peer};
use crate::program::Program;
use crate::server;

/// Its answer has no body.
const POLL: &str = "GET /live HTTP/1.1\r\nhost: localhost";

pub struct Connection(BufReader<TcpStream>);

impl Connection {
    pub async fn open(server: &Program) -> Self {
        Self::open_from(server, Ipv4Addr::LOCALHOST).await
    }

    async fn open_from(server: &Program, own: Ipv4Addr) -> Self {
        let socket = TcpSocket::new_v4().unwrap();
        socket.bind((own, 0).into()).unwrap();
        Self(BufReader::new(socket.connect((Ipv4Addr::LOCALHOST, server.port).into()).await.unwrap()))
    }

    /// The head of the answer, which is empty if the server has closed the connection.
    pub async fn ask(&mut self, head: &str) -> String {
        let _ = self.0.write_all(format!("{head}\r\n\r\n").as_bytes()).await;
        let mut answer = String::new();
        while self.0.read_line(&mut answer).await.is_ok_and(|length| length > 2) {}
        answer
    }

    async fn closed(mut self) {
        timeout(PATIENCE, self.0.read_to_end(&mut Vec::new())).await.unwrap().unwrap();
    }
}

#[tokio::test]
async fn an_idle_connection_outlasts_one_that_never_spoke() {
    let (server, _database) = server(&[]).await;
    let mut reused = Connection::open(&server).await;
    reused.ask(POLL).await;
    Connection::open(&server).await.closed().await;
    sleep(Duration::from_millis(200)).await;
    assert!(reused.ask(POLL).await.contains("204"));
}

#[tokio::test]
async fn an_idle_connection_is_closed_in_the_end() {
    let (server, _database) = server(&["--keep-alive", "1s"]).await;
    let mut connection = Connection::open(&server).await;
    connection.ask(POLL).await;
    connection.closed().await;
}

#[tokio::test]
async fn a_request_under_way_is_answered_when_the_server_stops() {
    let (server, _database) = server(&[]).await;
    let (mut busy, mut idle) = (Connection::open(&server).await, Connection::open(&server).await);
    idle.ask(POLL).await;
    let head =
        "POST /copy HTTP/1.1\r\nhost: a\r\norigin: http://a\r\nexpect: 100-continue\r\ncontent-length: 4";
    assert!(busy.ask(head).await.contains("100 Continue"));
    let finish = async {
        idle.closed().await;
        // The four bytes of the body.
        busy.ask("").await
    };
    let (answer, (status, _)) = tokio::join!(finish, server.stop());
    assert!(answer.contains("200 OK") && status.success(), "{answer}");
}

// Other systems have only the one loopback address.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn one_address_s_idle_connections_leave_room_for_everyone() {
    // With the 200 for files, an address may hold 210.
    let (server, _database) = server(&["--connections-per-address", "10"]).await;
    let mut held = Vec::new();
    for count in 1..=110 {
        let mut connection = Connection::open(&server).await;
        let answer = connection.ask(POLL).await;
        assert_eq!(answer.contains("connection: close"), count > 105, "{count}: {answer}");
        held.push(connection);
    }
    for _ in 0..210 {
        held.push(Connection::open(&server).await);
    }
    assert_eq!(Connection::open(&server).await.ask(POLL).await, "");
    assert!(Connection::open_from(&server, [127, 0, 0, 2].into()).await.ask(POLL).await.contains("204"));
}

#[tokio::test]
async fn a_class_at_one_address_gets_through_on_the_defaults() {
    let (server, _database) = server(&[]).await;
    let pupil = async |number: u8| {
        let mut connections = Vec::new();
        for _ in 0..6 {
            connections.push(Connection::open(&server).await);
            assert!(connections.last_mut().unwrap().ask(POLL).await.contains("204"));
        }
        let mut browser = Browser::default();
        for played in 0..10 {
            browser.send(&server, &[round(played, 1)]).await;
        }
        // Each invites one friend, and joins another from a second tab.
        let mut maker = Peer::hello(&server, number, "game=classic&you=x").await;
        let mut friend = Peer::enter(&server, 100 + number, maker.state().await.code).await;
        friend.ask(Request::Join("Boris".into())).await;
        friend.until(|room| !room.has_free_seat()).await;
        (connections, maker, friend)
    };
    join_all((1..=30).map(pupil)).await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_burst_of_invitations_takes_few_threads() {
    let (server, _database) = server(&["--rooms-per-hour", "200"]).await;
    let threads = || std::fs::read_dir(format!("/proc/{}/task", server.id())).unwrap().count();
    let before = threads();
    let invited = async |number| {
        let mut maker = Peer::hello(&server, number, "game=classic&you=x&page=https://example.org/").await;
        assert!(matches!(maker.receive().await, Some(FromServer::Invitation(_))));
    };
    join_all((1..=100).map(invited)).await;
    assert!(threads() <= before + 16, "{before} threads became {}", threads());
}
