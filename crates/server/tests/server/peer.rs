//! A client that says just what a test tells it to.

use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use noughts_game::live::{Code, FromServer, Refusal, Request, RoomState, Secret, ToServer};
use noughts_game::referee::Player;
use noughts_game::rules::Move;
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream};
use tungstenite::Message;
use tungstenite::client::ClientRequestBuilder;

use crate::program::Program;

pub const PATIENCE: Duration = Duration::from_secs(30);

pub struct Peer {
    pub socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    room: Option<Box<RoomState>>,
    pub you: Option<Player>,
    /// The server's time in the last state.
    pub now: u64,
}

pub fn secret(owner: u8) -> String {
    Secret::from_bytes([owner; 16]).reveal().into()
}

/// Owner 1 makes a room on the first server, and owner 2 joins it on the second.
pub async fn seated(servers: [&Program; 2], game: &str) -> [Peer; 2] {
    Peer::pair(servers, [1, 2], game).await
}

/// Plays moves from X's turn, waiting until both have each.
pub async fn play(peers: &mut [Peer; 2], moves: &[u8]) {
    for (index, &number) in moves.iter().enumerate() {
        let length = peers[0].room().referee.record().len() + 1;
        peers[index % 2].ask(Request::Move(Move(number))).await;
        for peer in &mut *peers {
            peer.until(|room| room.referee.record().len() == length).await;
        }
    }
}

impl Peer {
    pub async fn pair(servers: [&Program; 2], owners: [u8; 2], game: &str) -> [Self; 2] {
        let mut maker = Self::hello(servers[0], owners[0], &format!("game={game}&you=x&name=Annabel")).await;
        let mut friend = Self::enter(servers[1], owners[1], maker.state().await.code).await;
        friend.ask(Request::Join("Boris".into())).await;
        for peer in [&mut maker, &mut friend] {
            peer.until(|room| !room.has_free_seat()).await;
        }
        [maker, friend]
    }

    pub async fn connect_with(server: &Program, headers: &[(&str, &str)]) -> tungstenite::Result<Self> {
        let request =
            ClientRequestBuilder::new(format!("ws://127.0.0.1:{}/live", server.port).parse().unwrap());
        let request =
            headers.iter().fold(request, |request, &(name, value)| request.with_header(name, value));
        Ok(Self { socket: tokio_tungstenite::connect_async(request).await?.0, room: None, you: None, now: 0 })
    }

    pub async fn connect(server: &Program) -> Self {
        Self::connect_with(server, &[("origin", &format!("http://127.0.0.1:{}", server.port))]).await.unwrap()
    }

    pub async fn hello(server: &Program, owner: u8, fields: &str) -> Self {
        let mut peer = Self::connect(server).await;
        peer.send(&format!("hello protocol=1&secret={}&{fields}", secret(owner))).await;
        peer
    }

    pub async fn enter(server: &Program, owner: u8, code: Code) -> Self {
        let mut peer = Self::hello(server, owner, &format!("room={code}")).await;
        peer.state().await;
        peer
    }

    pub async fn send(&mut self, text: &str) {
        self.socket.send(Message::text(text)).await.unwrap();
    }

    pub async fn ask(&mut self, request: Request) {
        self.send(&ToServer::Ask(self.room().stamp(), request).text()).await;
    }

    pub fn room(&self) -> &RoomState {
        self.room.as_ref().unwrap()
    }

    pub fn moves(&self) -> String {
        self.room().referee.record().moves_text()
    }

    /// `None` once the server has closed the socket.
    pub async fn receive(&mut self) -> Option<FromServer> {
        let text = async {
            loop {
                if let Message::Text(text) = self.socket.next().await?.ok()? {
                    return Some(text);
                }
            }
        };
        let message = FromServer::parse(&timeout(PATIENCE, text).await.expect("no answer")?).unwrap();
        if let FromServer::State { room, you, now } = &message {
            (self.room, self.you, self.now) = (Some(room.clone()), *you, *now);
        }
        Some(message)
    }

    pub async fn state(&mut self) -> &RoomState {
        let message = self.receive().await;
        assert!(matches!(message, Some(FromServer::State { .. })), "{message:?}");
        self.room()
    }

    pub async fn until(&mut self, test: impl Fn(&RoomState) -> bool) {
        while !test(self.room()) {
            self.state().await;
        }
    }

    pub async fn refusal(&mut self) -> Refusal {
        loop {
            if let FromServer::Refused(why) = self.receive().await.expect("closed with no reason") {
                return why;
            }
        }
    }

    /// The reason, after which the socket must close.
    pub async fn dismissal(mut self) -> Refusal {
        let why = self.refusal().await;
        assert_eq!(self.receive().await, None);
        why
    }
}
