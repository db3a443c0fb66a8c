//! The server under test, as a process of its own with the default limits.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::time::Duration;

use anyhow::Context;
use tempfile::TempDir;

pub struct Process {
    child: Child,
    pub port: u16,
    database: String,
}

/// A fresh SQLite file beside the build, since the temporary folder may be in memory, where a commit is free.
pub fn scratch_database() -> anyhow::Result<(TempDir, String)> {
    let folder = tempfile::tempdir_in(release_folder()?)?;
    let file = folder.path().join("rooms.sqlite").display().to_string();
    Ok((folder, file))
}

fn release_folder() -> anyhow::Result<PathBuf> {
    std::env::current_exe()?.ancestors().nth(2).map(Path::to_owned).context("run this from target/")
}

pub fn load_average() -> anyhow::Result<String> {
    Ok(fs::read_to_string("/proc/loadavg")?.split(' ').take(1).collect())
}

impl Process {
    pub async fn start(database: &str) -> anyhow::Result<Self> {
        let port = std::net::TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let process = Self { child: spawn(port, database)?, port, database: database.into() };
        for _ in 0..500 {
            if tokio::net::TcpStream::connect(("127.0.0.1", port)).await.is_ok() {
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
        self.child = spawn(self.port, &self.database)?;
        Ok(())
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
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.kill();
    }
}

/// Each phone gives an address of its own in a header, as if through a proxy, so that no limit need be raised.
fn spawn(port: u16, database: &str) -> anyhow::Result<Child> {
    let mut command = Command::new(release_folder()?.join("noughts-server"));
    command.args(["--port", &port.to_string(), "--database", database]);
    Ok(command.args(["--proxy-header", "x-forwarded-for", "--log", "error"]).spawn()?)
}
