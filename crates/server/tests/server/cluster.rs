//! A PostgreSQL of one test's own, on loopback, which it may restart or replace. Its programs must be on the `PATH`.

use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, ensure};
use tempfile::TempDir;

/// PostgreSQL refuses to run as root.
const NOBODY: u32 = 65_534;

pub struct Cluster {
    folder: TempDir,
    pub port: u16,
}

impl Cluster {
    /// It is not started yet.
    pub fn new() -> anyhow::Result<Self> {
        let cluster = Self::empty()?;
        cluster.run(
            "initdb --pgdata data --username noughts --auth trust --encoding UTF8 --no-locale --no-sync",
        )?;
        Ok(cluster)
    }

    /// One that follows this one, and is read-only. It is not started yet.
    pub fn standby(&self) -> anyhow::Result<Self> {
        let (standby, port) = (Self::empty()?, self.port);
        standby.run(&format!(
            "pg_basebackup --pgdata data --host 127.0.0.1 --port {port} --username noughts \
             --write-recovery-conf --checkpoint fast --no-sync"
        ))?;
        Ok(standby)
    }

    fn empty() -> anyhow::Result<Self> {
        let folder = tempfile::tempdir_in("/tmp")?;
        if folder.path().metadata()?.uid() == 0 {
            chown(folder.path(), Some(NOBODY), Some(NOBODY))?;
        }
        // Below the ports that the system hands out, so that nothing takes it while PostgreSQL is stopped.
        let is_free = |&port: &u16| std::net::TcpListener::bind(("127.0.0.1", port)).is_ok();
        let port = std::iter::repeat_with(|| fastrand::u16(20_000..32_000)).take(100).find(is_free);
        Ok(Self { folder, port: port.context("no port is free")? })
    }

    pub fn address(&self) -> String {
        format!("postgres://noughts@127.0.0.1:{}/postgres", self.port)
    }

    pub fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// With TLS if `data/` has a certificate.
    pub fn start(&self) -> anyhow::Result<()> {
        let (port, has_tls) = (self.port, self.file("data/server.crt").exists());
        let options = format!("-h 127.0.0.1 -p {port} -c unix_socket_directories= -c ssl={has_tls}");
        self.run(&format!("pg_ctl start --pgdata data --log log --options '{options}'"))
    }

    /// As in a crash.
    pub fn stop(&self) -> anyhow::Result<()> {
        self.run("pg_ctl stop --pgdata data --mode immediate")
    }

    /// Runs a shell command in its folder, as its owner.
    pub fn run(&self, command: &str) -> anyhow::Result<()> {
        let mut shell = Command::new("sh");
        if self.folder.path().metadata()?.uid() == NOBODY {
            shell.uid(NOBODY).gid(NOBODY);
        }
        let output = shell.args(["-c", command]).current_dir(self.folder.path()).output()?;
        ensure!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
        Ok(())
    }
}

impl Drop for Cluster {
    fn drop(&mut self) {
        let _ = self.stop();
    }
}
