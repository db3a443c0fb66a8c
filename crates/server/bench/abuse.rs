//! A thousand games beside one client that misbehaves, and comes straight back each time that it is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Context;
use futures_util::{SinkExt, StreamExt};
use noughts_game::live::{Code, Destination, Hello, ToServer};
use noughts_game::referee::Player;
use noughts_game::rules::{Mark, Options};
use noughts_game::testing::game;
use noughts_server::store::Store;
use tokio::io::AsyncWriteExt;
use tokio::sync::oneshot;
use tokio::time::{Instant, interval, sleep};
use tungstenite::Message;

use crate::crowd::{self, Crowd, percentiles};
use crate::pair::Setup;
use crate::phone::{Socket, connect, hello, random_address};
use crate::process::{Process, scratch_database};
use crate::stored::{Model, secret};

#[derive(Clone, Copy, Debug)]
enum Abuse {
    Garbage,
    Flood,
    /// It stays within its rate, so only its not reading can give it away.
    NeverReading,
}

pub async fn run() -> anyhow::Result<()> {
    for abuse in [None, Some(Abuse::Garbage), Some(Abuse::Flood), Some(Abuse::NeverReading)] {
        let (_folder, database) = scratch_database()?;
        let server = Process::start(&database).await?;
        let (port, drops) = (server.port, Arc::new(AtomicU32::new(0)));
        let (stop, stopped) = oneshot::channel::<()>();
        let counter = drops.clone();
        // A thread of its own, so that its work is not counted as the other games' delay.
        let abuser = abuse.map(|abuse| std::thread::spawn(move || misbehave(abuse, port, &counter, stopped)));
        let outcome = crowd::measure(&server, &[port], 1_000, Duration::from_secs(21)).await?;
        drop(stop);
        abuser
            .map(std::thread::JoinHandle::join)
            .transpose()
            .map_err(|_| anyhow::anyhow!("the abuser failed"))?;
        let (drops, memory) = (drops.load(Relaxed), server.peak_memory()? / 1000.0);
        println!("{abuse:?}: dropped {drops} times; others: {outcome}; peak {memory:.1} MB");
        anyhow::ensure!(abuse.is_none() || drops > 0, "it was never dropped");
    }
    Ok(())
}

/// Someone enters a very long round eight times a second, with nobody else in it to keep it in memory.
pub async fn long_round() -> anyhow::Result<()> {
    const MOVES: usize = 9_920;
    let (_folder, database) = scratch_database()?;
    let (store, _) = Store::open(&database).await?;
    let (mut model, code) = (Model::joined("advanced", store.look_up(&[]).await?.1.now)?, Code::from_bits(1));
    model.play(MOVES)?;
    store.save(vec![model.stencil().write(code, false)]).await?;
    drop(store);
    let server = Process::start(&database).await?;
    let crowd = Crowd::seat(1_000, Setup::of("four-in-a-row"), &[server.port]).await?;
    let greeting =
        ToServer::Hello(Hello { secret: secret(Player::One), ..hello(Destination::Room(code)) }).text();
    let enter = async {
        let (mut times, mut tick) = (Vec::new(), interval(Duration::from_millis(125)));
        for _ in 0..120 {
            tick.tick().await;
            let (mut socket, start) = (connect(server.port, random_address()).await?, Instant::now());
            socket.send(Message::text(&greeting)).await?;
            let state = socket.next().await.context("closed")??;
            anyhow::ensure!(state.len() > MOVES, "{state}");
            times.push(start.elapsed());
        }
        Ok(times)
    };
    let (mut times, outcome) = tokio::try_join!(enter, crowd.measure(&server, Duration::from_secs(12)))?;
    times.sort();
    println!("entering a round of {MOVES} moves takes {:.1?}; others: {outcome}", percentiles(&times)[0]);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn misbehave(abuse: Abuse, port: u16, drops: &AtomicU32, stopped: oneshot::Receiver<()>) {
    let destination = Destination::New(game("classic"), Options::default(), Mark::X, String::new());
    let greeting = ToServer::Hello(hello(destination)).text();
    let again_and_again = async {
        while let Ok(socket) = connect(port, [192, 0, 2, 1].into()).await {
            let Err(_) = until_dropped(abuse, socket, &greeting).await;
            drops.fetch_add(1, Relaxed);
        }
    };
    tokio::select! {
        () = again_and_again => {}
        _ = stopped => {}
    }
}

async fn until_dropped(
    abuse: Abuse,
    mut socket: Socket,
    greeting: &str,
) -> anyhow::Result<std::convert::Infallible> {
    socket.send(Message::text(greeting)).await?;
    loop {
        match abuse {
            Abuse::Garbage => {
                let bytes: Vec<u8> = std::iter::repeat_with(|| fastrand::u8(..)).take(4096).collect();
                socket.get_mut().write_all(&bytes).await?;
            }
            Abuse::Flood => {
                socket.send(Message::text(format!("join at=1-1-0-0&name={}", fastrand::u32(..)))).await?
            }
            Abuse::NeverReading => {
                socket.send(Message::text("ping")).await?;
                sleep(Duration::from_millis(125)).await;
            }
        }
    }
}
