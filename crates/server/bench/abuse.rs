//! A thousand games beside one client that misbehaves, and comes straight back each time that it is dropped.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use futures_util::SinkExt;
use noughts_game::live::{Destination, ToServer};
use noughts_game::rules::{Mark, Options};
use noughts_game::testing::game;
use tokio::io::AsyncWriteExt;
use tokio::sync::oneshot;
use tokio::time::sleep;
use tungstenite::Message;

use crate::crowd;
use crate::phone::{Socket, connect, hello};
use crate::process::{Process, scratch_database};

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
