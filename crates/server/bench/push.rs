//! A thousand games in which every move sends a notification, to a push service on loopback that hangs or fails.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::ensure;
use noughts_game::live::friends::{Inquiry, PushChange, SeatInquiry, Subscription};
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use tokio::time::sleep;

use crate::crowd::Crowd;
use crate::pair::Setup;
use crate::phone::inquire;
use crate::process::{Process, scratch_database};

/// Any point on the curve will do. This is P-256's generator.
const PUBLIC_KEY: &str =
    "BGsX0fLhLEJH-Lzm5WOkQPJ3A32BLeszoPShOUXYmMKWT-NC4v4af5uO5-tKfA-eFivOM1drMV7Oy7ZAaDe_UfU";
const LENGTH: Duration = Duration::from_secs(21);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Service {
    Unused,
    Hangs,
    Fails,
}

pub async fn run() -> anyhow::Result<()> {
    for service in [Service::Unused, Service::Hangs, Service::Fails] {
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let (host, calls) = (listener.local_addr()?.to_string(), Arc::new(AtomicU32::new(0)));
        let mut mock = JoinSet::new();
        mock.spawn(serve(listener, service, calls.clone()));
        let (_folder, database) = scratch_database()?;
        let server = Process::with_flags(&database, &["--push-host", &host]).await?;
        let crowd =
            Crowd::seat(1_000, Setup { is_hidden: true, ..Setup::of("four-in-a-row") }, &[server.port])
                .await?;
        for (number, (code, secret)) in
            crowd.seats.iter().cloned().enumerate().filter(|_| service != Service::Unused)
        {
            let (endpoint, auth) = (format!("https://{host}/{number}"), "A".repeat(22));
            let push = Some(PushChange::On(Subscription { endpoint, p256dh: PUBLIC_KEY.into(), auth }));
            let seats = vec![SeatInquiry { code, secret, after: u32::MAX, unsent: None }];
            ensure!(
                inquire(server.port, &Inquiry { seats, push }).await?.0.push_key.is_some(),
                "it was refused"
            );
        }
        let halfway = async {
            sleep(LENGTH * 2 / 3).await;
            server.peak_memory()
        };
        let (outcome, halfway) = tokio::try_join!(crowd.measure(&server, LENGTH), halfway)?;
        let (halfway, end, calls) = (halfway / 1000.0, server.peak_memory()? / 1000.0, calls.load(Relaxed));
        println!(
            "{service:?}, called {calls} times: {outcome}; peak {halfway:.1} MB halfway, {end:.1} MB at the end"
        );
        ensure!((calls == 0) == (service == Service::Unused), "the notifications went astray");
    }
    Ok(())
}

async fn serve(listener: TcpListener, service: Service, calls: Arc<AtomicU32>) {
    while let Ok((mut stream, _)) = listener.accept().await {
        calls.fetch_add(1, Relaxed);
        if service == Service::Hangs {
            tokio::spawn(async move { tokio::io::copy(&mut stream, &mut tokio::io::sink()).await });
        }
    }
}
