//! Games through a stalled, a restarted and a full database, and a backup.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use noughts_game::fields::Fields;
use noughts_game::live::RoomState;
use noughts_server::store::Store;
use tokio::time::{Instant, sleep};

use crate::cluster::Cluster;
use crate::load::Load;
use crate::pair::Setup;
use crate::process::{Kind, Process, fresh_database, program, scratch_database};
use crate::proxy::Proxy;

const BACKUPS: u32 = 10;

pub async fn stall() -> anyhow::Result<()> {
    let proxy = Proxy::start(&fresh_database(Kind::Postgres).await?.1).await?;
    let server = Process::start(&proxy.address).await?;
    let fail = |is_failing| {
        proxy.stall(is_failing);
        Ok(())
    };
    outlast(&server, Duration::from_secs(60), fail).await?;
    println!("{} connections to the database at the end", proxy.connections());
    Ok(())
}

pub async fn restart() -> anyhow::Result<()> {
    let cluster = Cluster::new()?;
    cluster.start()?;
    let server = Process::start(&cluster.address()).await?;
    outlast(
        &server,
        Duration::from_secs(8),
        |is_failing| if is_failing { cluster.stop() } else { cluster.start() },
    )
    .await
}

pub async fn full_disk() -> anyhow::Result<()> {
    let (_folder, database) = scratch_database()?;
    let server = Process::start(&database).await?;
    outlast(&server, Duration::from_secs(15), |is_failing| server.fill_disk(is_failing)).await
}

async fn outlast(
    server: &Process,
    length: Duration,
    fail: impl Fn(bool) -> anyhow::Result<()>,
) -> anyhow::Result<()> {
    let load = Load::start(Setup::of("four-in-a-row"), &[server.port]).await?;
    sleep(Duration::from_secs(3)).await;
    let (descriptors, memory) = (server.descriptors()?, server.peak_memory()? / 1000.0);
    fail(true)?;
    let (end, mut most) = (Instant::now() + length, descriptors);
    while Instant::now() < end {
        sleep(Duration::from_millis(100)).await;
        most = most.max(server.descriptors()?);
    }
    let peak = server.peak_memory()? / 1000.0;
    fail(false)?;
    let resumed = load.time_to_resume().await?;
    let report = load.finish().await?;
    println!("a failure of {length:?}: every game had moved {resumed:.1?} after it; {report}");
    println!(
        "descriptors {descriptors} before, at most {most} during; peak memory {memory:.1} MB, then {peak:.1} MB"
    );
    ensure!(report.broken == 0, "moves were lost or doubled");
    Ok(())
}

pub async fn backup() -> anyhow::Result<()> {
    let (folder, database) = scratch_database()?;
    let server = Process::start(&database).await?;
    let load = Load::start(Setup::of("four-in-a-row"), &[server.port]).await?;
    for number in 0..BACKUPS {
        load.random_moment().await?;
        let (confirmed, file) =
            (load.ledger().latest.clone(), folder.path().join(format!("backup-{number}")));
        let mut command = tokio::process::Command::new(program()?);
        let output = command.arg("backup").arg(&file).args(["--database", &database]).output().await?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let store = open(&file).await?;
        for game in confirmed {
            let row = store.look_up(&[game.code]).await?.0.pop().context("a backup lacks a room")?;
            let room = RoomState::read(Fields(&row.state)).context("a backup has a damaged room")?;
            ensure!(
                (room.round, room.referee.record().len()) >= game.progress,
                "a backup lacks a confirmed move"
            );
        }
    }
    println!("{BACKUPS} backups each held every move confirmed before it; {}", load.finish().await?);
    Ok(())
}

async fn open(file: &Path) -> anyhow::Result<Store> {
    Ok(Store::open(&file.display().to_string()).await?.0)
}
