//! The server under test, as a process of its own with the default limits, and a database for it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::Context;
use tempfile::TempDir;

use crate::phone::http;

#[derive(Clone, Copy)]
pub enum Kind {
    Sqlite,
    Postgres,
}

pub struct Process {
    command: Command,
    child: Child,
    pub port: u16,
}

/// A fresh SQLite file beside the build, since the temporary folder may be in memory, where a commit is free.
pub fn scratch_database() -> anyhow::Result<(TempDir, String)> {
    let folder = tempfile::tempdir_in(release_folder()?)?;
    let file = folder.path().join("rooms.sqlite").display().to_string();
    Ok((folder, file))
}

/// An SQLite file goes with its folder, and a PostgreSQL database when the script ends.
pub async fn fresh_database(kind: Kind) -> anyhow::Result<(Option<TempDir>, String)> {
    if let Kind::Sqlite = kind {
        return scratch_database().map(|(folder, file)| (Some(folder), file));
    }
    let address = std::env::var("NOUGHTS_TEST_POSTGRES").context("run this through scripts/bench")?;
    let name = format!("bench_{}", fastrand::u32(..));
    execute(&address, &format!("CREATE DATABASE {name}")).await?;
    Ok((None, format!("{}/{name}", address.rsplit_once('/').context("no database is named")?.0)))
}

pub async fn execute(database: &str, sql: &str) -> anyhow::Result<()> {
    if !database.starts_with("postgres:") {
        return Ok(rusqlite::Connection::open(database)?.execute_batch(sql)?);
    }
    Ok(connect(database).await?.batch_execute(sql).await?)
}

pub async fn finds_a_row(database: &str, select: &str) -> anyhow::Result<bool> {
    if !database.starts_with("postgres:") {
        return Ok(rusqlite::Connection::open(database)?.prepare(select)?.exists([])?);
    }
    Ok(!connect(database).await?.query(select, &[]).await?.is_empty())
}

async fn connect(database: &str) -> anyhow::Result<tokio_postgres::Client> {
    let (client, connection) = tokio_postgres::connect(database, tokio_postgres::NoTls).await?;
    tokio::spawn(connection);
    Ok(client)
}

fn release_folder() -> anyhow::Result<PathBuf> {
    std::env::current_exe()?.ancestors().nth(2).map(Path::to_owned).context("run this from target/")
}

pub fn program() -> anyhow::Result<PathBuf> {
    Ok(release_folder()?.join("noughts-server"))
}

pub fn load_average() -> anyhow::Result<String> {
    Ok(fs::read_to_string("/proc/loadavg")?.split(' ').take(1).collect())
}

impl Process {
    pub async fn start(database: &str) -> anyhow::Result<Self> {
        Self::with_flags(database, &[]).await
    }

    /// Each phone gives an address of its own in a header, as if through a proxy, so that no limit need be raised.
    pub async fn with_flags(database: &str, flags: &[&str]) -> anyhow::Result<Self> {
        let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        // With that signal ignored, a write past the limit on a file's size fails as on a full disk.
        let mut command = Command::new("sh");
        command.args(["-c", "trap '' XFSZ; exec \"$0\" \"$@\""]).arg(program()?);
        command.args(["--port", &port.to_string(), "--database", database]).args(flags);
        command.args(["--proxy-header", "x-forwarded-for", "--log", "error"]).stderr(Stdio::piped());
        let process = Self { child: spawn(&mut command)?, command, port };
        for _ in 0..3_000 {
            if http(port, "GET /health", "").await.is_ok_and(|body| body == "ok\n") {
                return Ok(process);
            }
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        anyhow::bail!("the server did not start")
    }

    /// With SIGKILL.
    pub fn kill(&mut self) -> anyhow::Result<()> {
        self.child.kill()?;
        self.child.wait()?;
        Ok(())
    }

    pub fn restart(&mut self) -> anyhow::Result<()> {
        self.child = spawn(&mut self.command)?;
        Ok(())
    }

    pub fn fill_disk(&self, is_full: bool) -> anyhow::Result<()> {
        let limit = (if is_full { 0 } else { rlimit::INFINITY }, rlimit::INFINITY);
        Ok(rlimit::prlimit(self.child.id().try_into()?, rlimit::Resource::FSIZE, Some(limit), None)?)
    }

    /// User and system time of all its threads, past and present.
    pub fn processor_seconds(&self) -> anyhow::Result<f64> {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.child.id()))?;
        let ticks = stat.split(' ').skip(13).take(2).map(str::parse::<f64>).sum::<Result<f64, _>>()?;
        Ok(ticks / 100.0)
    }

    /// The most memory that it has had resident, in kB of 1,000 bytes.
    pub fn peak_memory(&self) -> anyhow::Result<f64> {
        let status = fs::read_to_string(format!("/proc/{}/status", self.child.id()))?;
        let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?;
        Ok(line.trim_end_matches("kB").trim().parse::<f64>()? * 1.024)
    }

    /// Its sockets, and a few files.
    pub fn descriptors(&self) -> anyhow::Result<usize> {
        Ok(fs::read_dir(format!("/proc/{}/fd", self.child.id()))?.count())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Its log comes through a pipe, which a full disk does not stop.
fn spawn(command: &mut Command) -> anyhow::Result<Child> {
    let mut child = command.spawn()?;
    let mut log = child.stderr.take().context("no log")?;
    std::thread::spawn(move || std::io::copy(&mut log, &mut std::io::stderr()));
    Ok(child)
}
