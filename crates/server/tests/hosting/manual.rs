//! A client written from `docs/live.md` alone. It uses none of the project's own code for the protocol.

use std::collections::HashMap;

use futures_util::{SinkExt, StreamExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_tungstenite::{MaybeTlsStream, WebSocketStream, connect_async};
use tungstenite::Message;
use tungstenite::client::ClientRequestBuilder;

use crate::peer::PATIENCE;
use crate::server;

struct Client {
    socket: WebSocketStream<MaybeTlsStream<TcpStream>>,
    state: HashMap<String, String>,
}

impl Client {
    async fn hello(port: u16, secret: char, fields: &str) -> Self {
        let address = format!("ws://127.0.0.1:{port}/live").parse().unwrap();
        let request =
            ClientRequestBuilder::new(address).with_header("Origin", format!("http://127.0.0.1:{port}"));
        let mut client = Self { socket: connect_async(request).await.unwrap().0, state: HashMap::new() };
        client.send(format!("hello protocol=1&secret={}&{fields}", secret.to_string().repeat(32))).await;
        client.until("room", |_| true).await;
        client
    }

    async fn send(&mut self, text: String) {
        self.socket.send(Message::text(text)).await.unwrap();
    }

    async fn ask(&mut self, word: &str, fields: &str) {
        let played = self.state.get("moves").map_or(0, |moves| moves.split_terminator('-').count());
        let [round, undone, declined] = ["round", "undone", "declined"].map(|name| &self.state[name]);
        self.send(format!("{word} at={round}-{}-{undone}-{declined}&{fields}", played + 1)).await;
    }

    async fn until(&mut self, field: &str, is_wanted: impl Fn(&str) -> bool) {
        while !self.state.get(field).is_some_and(|value| is_wanted(value)) {
            let message = timeout(PATIENCE, self.socket.next()).await.unwrap().unwrap().unwrap();
            let Message::Text(text) = message else { continue };
            assert!(!text.starts_with("refused"), "{text}");
            if let Some(fields) = text.strip_prefix("state ") {
                let pairs = fields.split('&').filter_map(|pair| pair.split_once('='));
                self.state = pairs.map(|(name, value)| (name.into(), value.into())).collect();
            }
        }
    }
}

#[tokio::test]
async fn a_client_written_from_the_manual_plays_a_round_and_starts_the_next() {
    let (server, _database) = server(&[]).await;
    let ann = Client::hello(server.port, 'a', "game=classic&you=x&name=Ann").await;
    let bo = Client::hello(server.port, 'b', &format!("room={}", ann.state["room"])).await;
    let mut clients = [ann, bo];
    clients[1].ask("join", "name=Bo").await;
    for client in &mut clients {
        client.until("name2", |name| name == "Bo").await;
    }
    for (turn, cell) in ['1', '4', '2', '5', '3'].into_iter().enumerate() {
        clients[turn % 2].ask("move", &format!("move={cell}")).await;
        for client in &mut clients {
            client.until("moves", |moves| moves.ends_with(cell)).await;
        }
    }
    clients[0].ask("offer", "offer=next-round").await;
    clients[1].until("offer", |offer| offer == "next-round").await;
    clients[1].ask("offer", "offer=next-round").await;
    clients[0].until("series", |series| series == "2-1-0-0").await;
}
