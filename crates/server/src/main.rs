use std::process::ExitCode;

use noughts_server::settings::{Settings, Task};
use noughts_server::{Server, metrics, store};
use tracing::{error, warn};

/// For work that blocks, such as reading the site's files. Tokio would otherwise start up to 512.
const MOST_BLOCKING_THREADS: usize = 16;

fn main() -> ExitCode {
    let settings = Settings::read();
    tracing_subscriber::fmt()
        .with_max_level(settings.log)
        .with_target(false)
        .with_writer(std::io::stderr)
        .init();
    match run(settings) {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            error!("{why:#}");
            ExitCode::FAILURE
        }
    }
}

fn run(settings: Settings) -> anyhow::Result<()> {
    settings.warn_of_unread_variables();
    if let Some(Task::Backup { file }) = &settings.task {
        return store::backup(&settings.database()?, file);
    }
    // One thread does the least work for each move. More servers, on PostgreSQL, use more processors.
    let mut runtime = tokio::runtime::Builder::new_current_thread();
    runtime.enable_all().max_blocking_threads(MOST_BLOCKING_THREADS).build()?.block_on(serve(settings))
}

async fn serve(mut settings: Settings) -> anyhow::Result<()> {
    fit_file_limit(&mut settings.limits.max_connections);
    let mut stop = std::pin::pin!(stop_signal()?);
    if let Some(port) = settings.metrics_port {
        metrics::start_serving(port).await?;
    }
    // Starting waits for the database, which may take long.
    tokio::select! {
        started = Server::start(settings) => started?.run(stop).await,
        () = &mut stop => Ok(()),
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
