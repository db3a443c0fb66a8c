//! The page's own client logic, on a real socket.

use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::Context;
use futures_util::{SinkExt, StreamExt};
use noughts_game::live::friends::{Inquiry, Report};
use noughts_game::live::{Client, Destination, Hello, Input, Output, Secret};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::Instant;
use tokio_tungstenite::WebSocketStream;
use tungstenite::Message;
use tungstenite::client::ClientRequestBuilder;
use tungstenite::protocol::WebSocketConfig;

pub type Socket = WebSocketStream<TcpStream>;

pub struct Phone {
    pub client: Client,
    socket: Option<Socket>,
    /// Each connection tries the next, as through a balancer with no sticky sessions.
    ports: Vec<u16>,
    address: Ipv4Addr,
    born: Instant,
}

pub async fn connect(port: u16, address: Ipv4Addr) -> anyhow::Result<Socket> {
    let stream = TcpStream::connect(("127.0.0.1", port)).await?;
    stream.set_nodelay(true)?;
    let request = ClientRequestBuilder::new(format!("ws://127.0.0.1:{port}/live").parse()?)
        .with_header("origin", format!("http://127.0.0.1:{port}"))
        .with_header("x-forwarded-for", address.to_string());
    let config = WebSocketConfig::default().read_buffer_size(1024).write_buffer_size(0);
    Ok(tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?.0)
}

pub fn random_address() -> Ipv4Addr {
    Ipv4Addr::from_bits(10 << 24 | fastrand::u32(..1 << 24))
}

/// Sends a method and a path on a new connection, and gives the answer's body.
pub async fn http(port: u16, start: &str, body: &str) -> anyhow::Result<String> {
    let (address, length) = (random_address(), body.len());
    let request = format!(
        "{start} HTTP/1.1\r\nhost: localhost\r\norigin: http://localhost\r\nconnection: close\r\n\
         x-forwarded-for: {address}\r\ncontent-length: {length}\r\n\r\n{body}"
    );
    let (mut stream, mut response) = (TcpStream::connect(("127.0.0.1", port)).await?, String::new());
    stream.write_all(request.as_bytes()).await?;
    stream.read_to_string(&mut response).await?;
    Ok(response.split_once("\r\n\r\n").context("no answer")?.1.into())
}

/// The menu's request, and how long it took.
pub async fn inquire(port: u16, inquiry: &Inquiry) -> anyhow::Result<(Report, Duration)> {
    let (text, start) = (inquiry.text(), Instant::now());
    let answer = http(port, "POST /friends", &text).await?;
    let took = start.elapsed();
    Ok((Report::parse(&answer).context(answer)?, took))
}

pub fn hello(destination: Destination) -> Hello {
    let secret = Secret::from_bytes(fastrand::u128(..).to_le_bytes());
    Hello::new(destination, secret, "https://example.org/".into())
}

impl Phone {
    pub fn new(hello: Hello, ports: Vec<u16>) -> Self {
        Self {
            client: Client::new(hello),
            socket: None,
            ports,
            address: random_address(),
            born: Instant::now(),
        }
    }

    fn now(&self) -> u64 {
        self.born.elapsed().as_millis() as u64
    }

    pub fn next_tick(&self) -> Option<Instant> {
        self.client.next_tick(self.now()).map(|time| self.born + Duration::from_millis(time))
    }

    /// Safe to cancel.
    pub async fn receive(&mut self) -> Input {
        let Some(socket) = &mut self.socket else { return std::future::pending().await };
        loop {
            match socket.next().await {
                Some(Ok(Message::Text(text))) => return Input::Heard(text.to_string()),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return Input::Closed,
            }
        }
    }

    /// Carries out what the client asks of the network, and gives the rest.
    pub async fn handle(&mut self, input: Input) -> Vec<Output> {
        let (mut inputs, mut rest) = (vec![input], Vec::new());
        while let Some(input) = inputs.pop() {
            for output in self.client.handle(input, self.now()) {
                match (output, &mut self.socket) {
                    (Output::Connect, _) => {
                        self.socket = Box::pin(connect(self.ports[0], self.address)).await.ok();
                        self.ports.rotate_left(1);
                        inputs.push(if self.socket.is_some() { Input::Opened } else { Input::Closed });
                    }
                    (Output::Disconnect, _) => self.socket = None,
                    // A failure shows at the next read.
                    (Output::Send(text), Some(socket)) => drop(socket.send(Message::text(text)).await),
                    (other, _) => rest.push(other),
                }
            }
        }
        rest
    }
}
