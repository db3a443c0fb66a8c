//! One page's socket: holds it to its limits, and carries messages between it and the hub.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use noughts_game::address::LiveAddress;
use noughts_game::live::{Destination, FromServer, Refusal, Request, ToServer, Word};
use noughts_game::referee::Player;
use tokio::sync::mpsc;
use tokio::time::{Instant, sleep_until, timeout};
use tracing::debug;

use super::Web;
use super::admission::Permit;
use crate::hub::{Ask, Guest, Job, Snapshot, Update};
use crate::invitation::invitation;
use crate::metrics;
use crate::rate::{Rate, Spending};
use crate::room::{Key, Plan, Visitor};

/// After this much silence we ping. A browser answers even when it holds back a hidden page's timers.
const QUIET: Duration = Duration::from_secs(5);
/// How long a hello, a pong or a write may take.
const PATIENCE: Duration = Duration::from_secs(4);
/// We also ping after sending this many messages, which finds out a client that talks but never reads.
const UNREAD: u32 = 32;
const QUEUED_UPDATES: usize = 64;

/// Why a socket ends.
enum End {
    /// There is nobody left to tell.
    Gone,
    Refused(Refusal),
    /// The hub has let go of it, and has said why if there was more to say.
    Dismissed,
}

struct Socket {
    socket: WebSocket,
    web: Arc<Web>,
    spent: Spending,
    heard_at: Instant,
    /// The ping that awaits its pong: its contents, and when patience runs out.
    ping: Option<([u8; 4], Instant)>,
    sent_since_pong: u32,
}

pub async fn serve(socket: WebSocket, permit: Result<Permit, Refusal>, web: Arc<Web>) {
    let spent = Spending::default();
    let mut socket = Socket { socket, web, spent, heard_at: Instant::now(), ping: None, sent_since_pong: 0 };
    metrics::change_sockets(1);
    let end = match &permit {
        Ok(permit) => socket.visit(permit).await,
        Err(why) => End::Refused(*why),
    };
    // Boxed, like the other rare steps, so that an idle socket's task has no need to hold room for it.
    let _ = Box::pin(timeout(Duration::from_secs(1), socket.close(end))).await;
    metrics::change_sockets(-1);
}

impl Socket {
    async fn visit(&mut self, permit: &Permit) -> End {
        let (sender, mut updates) = mpsc::channel(QUEUED_UPDATES);
        let (key, page) = match Box::pin(self.greet(permit, sender)).await {
            Ok(greeted) => greeted,
            Err(end) => return end,
        };
        let state = match updates.recv().await {
            Some(Update::State(snapshot, you)) => (snapshot, you),
            Some(Update::Refused(why)) => return End::Refused(why),
            None => return End::Dismissed,
        };
        let code = state.0.code;
        let Err(end) = self.stay(permit, key, page, state, &mut updates).await;
        drop(updates);
        let _ = self.web.hub.jobs.send(Job::Leave(code, permit.number)).await;
        end
    }

    /// Takes the hello to the hub. Gives the guest's key and page.
    async fn greet(&mut self, permit: &Permit, updates: mpsc::Sender<Update>) -> Result<(Key, String), End> {
        let give_up_at = Instant::now() + 2 * PATIENCE;
        let hello = loop {
            let received =
                tokio::time::timeout_at(give_up_at, self.socket.recv()).await.map_err(|_| End::Gone)?;
            match self.read(received)? {
                Some(ToServer::Hello(hello)) => break hello,
                Some(_) => return Err(End::Refused(Refusal::Unreadable)),
                None => {}
            }
        };
        let visitor = Visitor::of(&hello);
        let guest = Guest { id: permit.number, visitor, address: permit.address, updates };
        self.post(match hello.destination {
            Destination::Room(code) => Job::Enter(guest, code),
            Destination::New(game, options, mark, name) => {
                Job::Make(guest, Plan { game, options, mark, name })
            }
        })
        .await?;
        Ok((visitor.key, hello.page))
    }

    async fn stay(
        &mut self,
        permit: &Permit,
        key: Key,
        page: String,
        mut state: (Arc<Snapshot>, Option<Player>),
        updates: &mut mpsc::Receiver<Update>,
    ) -> Result<std::convert::Infallible, End> {
        let code = state.0.code;
        if state.0.has_free_seat && state.1.is_some() {
            Box::pin(self.invite(&page, state.0.link)).await?;
        }
        self.send_state(&state).await?;
        // It is left to ring and then set again, which costs less than moving it at every message.
        let mut alarm = std::pin::pin!(sleep_until(Instant::now() + QUIET));
        loop {
            tokio::select! {
                biased;
                update = updates.recv() => match update.ok_or(End::Dismissed)? {
                    Update::State(snapshot, you) => {
                        state = (snapshot, you);
                        self.send_state(&state).await?;
                    }
                    Update::Refused(why) => self.refuse(why).await?,
                },
                received = self.socket.recv() => match self.read(received)? {
                    Some(ToServer::Ask(_, Request::Link(link))) => match state.1 {
                        None => self.refuse(Refusal::NoSeat).await?,
                        Some(_) if link.code() != Some(code) => self.refuse(Refusal::NotNow).await?,
                        Some(_) => Box::pin(self.invite(&page, link)).await?,
                    },
                    Some(ToServer::Ask(stamp, request)) => {
                        self.post(Job::Ask(code, Ask { guest: permit.number, key, stamp, request })).await?;
                    }
                    Some(ToServer::Ping | ToServer::Hello(_)) => self.send_state(&state).await?,
                    None => {}
                },
                () = &mut alarm => alarm.as_mut().reset(self.check_silence().await?),
            }
            if self.ping.is_none() && self.sent_since_pong >= UNREAD {
                alarm.as_mut().reset(self.send_ping().await?);
            }
        }
    }

    /// `None` for a frame that holds no message.
    fn read(&mut self, received: Option<Result<Message, axum::Error>>) -> Result<Option<ToServer>, End> {
        let message = received.ok_or(End::Gone)?.map_err(|why| match why.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => End::Refused(Refusal::TooLarge),
            Some(tungstenite::Error::Utf8(_)) => End::Refused(Refusal::Unreadable),
            _ => End::Gone,
        })?;
        self.heard_at = Instant::now();
        let rate =
            Rate { count: self.web.settings.limits.messages_per_second.saturating_mul(3), period: 3_000 };
        match message {
            Message::Pong(contents) if self.ping.is_some_and(|(sent, _)| contents == sent[..]) => {
                (self.ping, self.sent_since_pong) = (None, 0);
                Ok(None)
            }
            _ if !self.spent.spend(rate, self.web.hub.shared.clock.now()) => {
                Err(End::Refused(Refusal::TooFast))
            }
            Message::Text(text) => ToServer::parse(&text).map(Some).map_err(End::Refused),
            Message::Binary(_) => Err(End::Refused(Refusal::Unreadable)),
            Message::Ping(_) | Message::Pong(_) => Ok(None),
            Message::Close(_) => Err(End::Dismissed),
        }
    }

    /// Gives the time to check again.
    async fn check_silence(&mut self) -> Result<Instant, End> {
        let now = Instant::now();
        match self.ping {
            Some((_, give_up_at)) if give_up_at <= now => Err(End::Gone),
            Some((_, give_up_at)) => Ok(give_up_at),
            None if self.heard_at + QUIET <= now => self.send_ping().await,
            None => Ok(self.heard_at + QUIET),
        }
    }

    async fn send_ping(&mut self) -> Result<Instant, End> {
        let (contents, give_up_at) = (fastrand::u32(..).to_le_bytes(), Instant::now() + PATIENCE);
        self.ping = Some((contents, give_up_at));
        self.send(Message::Ping(contents.to_vec().into())).await?;
        Ok(give_up_at)
    }

    async fn invite(&mut self, page: &str, link: LiveAddress) -> Result<(), End> {
        let (page, route, listening) = (page.to_owned(), link.route(), self.web.settings.address);
        let turn = self.web.qr_turns.acquire().await;
        let drawn = tokio::task::spawn_blocking(move || invitation(&page, &route, listening)).await;
        drop(turn);
        match drawn {
            Ok(Some(invitation)) => self.send(Message::text(FromServer::Invitation(invitation).text())).await,
            _ => Ok(()),
        }
    }

    async fn send_state(&mut self, (snapshot, you): &(Arc<Snapshot>, Option<Player>)) -> Result<(), End> {
        let text = FromServer::state_text(&snapshot.state, *you, self.web.hub.shared.clock.now());
        self.send(Message::text(text)).await
    }

    async fn refuse(&mut self, why: Refusal) -> Result<(), End> {
        metrics::count_refusal(why.word());
        self.send(Message::text(FromServer::Refused(why).text())).await
    }

    async fn send(&mut self, message: Message) -> Result<(), End> {
        self.sent_since_pong += 1;
        timeout(PATIENCE, self.socket.send(message)).await.map_err(|_| End::Gone)?.map_err(|_| End::Gone)
    }

    async fn post(&mut self, job: Job) -> Result<(), End> {
        self.web.hub.jobs.send(job).await.map_err(|_| End::Dismissed)
    }

    async fn close(&mut self, end: End) -> Result<(), End> {
        let code = match end {
            End::Gone => return Ok(()),
            End::Dismissed => close_code::AWAY,
            End::Refused(why) => {
                debug!(why = why.word(), "closed a socket");
                self.refuse(why).await?;
                close_code::POLICY
            }
        };
        // A client that closed first has its answer queued, and reading sends it.
        let _ = self.send(Message::Close(Some(CloseFrame { code, reason: "".into() }))).await;
        // Closing with data unread would reset the connection, and could lose the reason on its way.
        for _ in 0..QUEUED_UPDATES {
            let Some(Ok(_)) = self.socket.recv().await else { break };
        }
        Ok(())
    }
}
