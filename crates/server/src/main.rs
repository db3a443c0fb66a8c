use std::process::ExitCode;

use clap::Parser;
use noughts_server::Server;
use noughts_server::settings::Settings;
use tracing::{error, warn};

// One thread does the least work for each move. More servers, on PostgreSQL, use more processors.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let mut settings = Settings::parse();
    tracing_subscriber::fmt()
        .with_max_level(settings.log)
        .with_target(false)
        .with_writer(std::io::stderr)
        .init();
    fit_file_limit(&mut settings.limits.max_connections);
    let serve = async {
        let stop = stop_signal()?;
        Server::start(settings).await?.run(stop).await
    };
    match serve.await {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            error!("{why:#}");
            ExitCode::FAILURE
        }
    }
}

/// A server with no file descriptors left could not even say that it is full.
fn fit_file_limit(max_connections: &mut u32) {
    const SPARE: u32 = 64;
    let Ok(files) = rlimit::increase_nofile_limit(u64::MAX) else { return };
    let possible = u32::try_from(files).unwrap_or(u32::MAX).saturating_sub(SPARE);
    if possible < *max_connections {
        warn!("the limit on open files allows only {possible} connections");
        *max_connections = possible;
    }
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
