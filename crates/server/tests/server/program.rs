//! `noughts-server`, running.

use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::TcpStream;
use tokio::process::{Child, ChildStderr, Command};
use tokio::time::{sleep, timeout};

use crate::database::Database;
use crate::peer::PATIENCE;

pub struct Program {
    child: Child,
    log: BufReader<ChildStderr>,
    pub port: u16,
    /// What it logged before it was ready.
    #[allow(dead_code, reason = "the hosting tests use it")]
    pub start_log: String,
}

pub fn command(database: &str, flags: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_noughts-server"));
    command
        .args(["--port", "0", "--database", database])
        .args(flags)
        .env_remove("PGSSLMODE")
        .env_remove("PGSSLROOTCERT")
        .stderr(Stdio::piped())
        .kill_on_drop(true);
    command
}

/// Runs a server that must refuse to start, and gives its log.
pub async fn failure(command: &mut Command) -> String {
    let output = timeout(PATIENCE, command.output()).await.expect("it started").unwrap();
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

pub async fn eventually(mut is_so: impl AsyncFnMut() -> bool) {
    let wait = async {
        while !is_so().await {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(PATIENCE, wait).await.expect("it never came about");
}

/// Two servers on PostgreSQL, or one on SQLite.
pub struct Servers(Vec<Program>);

impl Servers {
    pub async fn start(database: &Database, flags: &[&str]) -> Self {
        let starts = (0..if database.is_sqlite() { 1 } else { 2 }).map(|_| Program::start(database, flags));
        Self(futures_util::future::join_all(starts).await)
    }

    pub fn pair(&self) -> [&Program; 2] {
        [&self.0[0], &self.0[self.0.len() - 1]]
    }
}

impl Program {
    pub async fn start(database: &Database, flags: &[&str]) -> Self {
        Self::spawn(&mut command(&database.address, flags)).await
    }

    pub async fn spawn(command: &mut Command) -> Self {
        let mut child = command.spawn().unwrap();
        let (mut log, mut said) = (BufReader::new(child.stderr.take().unwrap()), String::new());
        loop {
            assert_ne!(log.read_line(&mut said).await.unwrap(), 0, "it did not start: {said}");
            if let Some((_, port)) = said.split_once("server listening at http://127.0.0.1:") {
                let port = port.trim_end_matches(['/', '\n']).parse().unwrap();
                return Self { child, log, port, start_log: said };
            }
        }
    }

    pub fn id(&self) -> u32 {
        self.child.id().unwrap()
    }

    /// Gives the next line of its log that holds this text.
    pub async fn wait_for_log(&mut self, text: &str) -> String {
        let mut log = String::new();
        while !log.contains(text) {
            let read = timeout(PATIENCE, self.log.read_line(&mut log)).await;
            assert!(matches!(read, Ok(Ok(1..))), "it never said {text:?}: {log}");
        }
        log.lines().last().unwrap().into()
    }

    pub async fn is_healthy(&self) -> bool {
        let (head, _) = self.get("/health", "").await;
        assert!(head.starts_with("http/1.1 200") || head.starts_with("http/1.1 503"), "{head}");
        head.starts_with("http/1.1 200")
    }

    pub async fn wait_for_health(&self, is_healthy: bool) {
        eventually(async || self.is_healthy().await == is_healthy).await;
    }

    pub async fn kill(mut self) {
        self.child.kill().await.unwrap();
    }

    /// Asks it to stop. Gives how it did, and all that it has logged.
    pub async fn stop(mut self) -> (ExitStatus, String) {
        Command::new("sh").args(["-c", &format!("kill {}", self.id())]).status().await.unwrap();
        let mut log = String::new();
        self.log.read_to_string(&mut log).await.unwrap();
        (self.child.wait().await.unwrap(), log)
    }

    /// The response's head in lower case, and its body. The path is sent exactly as given.
    pub async fn get(&self, path: &str, headers: &str) -> (String, Vec<u8>) {
        self.send(format!("GET {path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n{headers}\r\n"))
            .await
    }

    pub async fn post(&self, path: &str, headers: &str, body: &str) -> (String, Vec<u8>) {
        let head = format!("POST {path} HTTP/1.1\r\nhost: localhost\r\nconnection: close\r\n{headers}");
        self.send(format!("{head}content-length: {}\r\n\r\n{body}", body.len())).await
    }

    pub async fn send(&self, request: String) -> (String, Vec<u8>) {
        let mut stream = TcpStream::connect(("127.0.0.1", self.port)).await.unwrap();
        // A server that refuses a request hangs up without reading the rest, but its answer still arrives.
        let _ = stream.write_all(request.as_bytes()).await;
        let mut response = Vec::new();
        let _ = stream.read_to_end(&mut response).await;
        let body = response.split_off(response.windows(4).position(|end| end == b"\r\n\r\n").unwrap() + 4);
        (String::from_utf8(response).unwrap().to_lowercase(), body)
    }
}
