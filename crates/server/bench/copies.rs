//! What a copy costs, and a thousand games beside devices that write copies and one client that abuses them.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures_util::future::join_all;
use noughts_game::fields::join;
use noughts_game::referee::RoundId;
use noughts_progress::copy::{Answer, Cursor, Request};
use noughts_progress::{Ending, Fact, Fate, PlayerId, RoundFact, RoundKey};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::sync::watch;
use tokio::time::{Instant, sleep};

use crate::crowd;
use crate::process::{Process, scratch_database};

/// The slow phone's download speed.
const BITS_PER_SECOND: f64 = 1.6e6;
/// Each finishes a round about once a second, far oftener than a player does.
const WRITERS: u32 = 100;
const ABUSERS_CONNECTIONS: usize = 8;

pub async fn run() -> anyhow::Result<()> {
    costs().await?;
    for (title, writers, is_abused) in
        [("no copies", 0, false), ("written", WRITERS, false), ("abused", WRITERS, true)]
    {
        let (_folder, database) = scratch_database()?;
        let server = Process::start(&database).await?;
        let (port, (stop, stopped)) = (server.port, watch::channel(false));
        // A thread of its own, so that its work is not counted as the games' delay.
        let load = std::thread::spawn(move || load(port, writers, is_abused, &stopped));
        let outcome = crowd::measure(&server, &[port], 1_000, Duration::from_secs(21)).await;
        stop.send_replace(true);
        let (written, abuser) = load.join().ok().context("the load failed")?;
        println!("{title}: games: {}; peak {:.1} MB", outcome?, server.peak_memory()? / 1000.0);
        println!("  the writers were answered {written:?}, and the abuser {abuser:?}");
        ensure!(written.keys().all(|answer| answer == "Changes"), "a well-behaved device was refused");
        ensure!(!is_abused || abuser.contains_key("TooFast"), "the abuser was never refused");
    }
    Ok(())
}

async fn costs() -> anyhow::Result<()> {
    let (_folder, database) = scratch_database()?;
    let server = Process::start(&database).await?;
    for (address, count) in (1..).zip([20, 2_000, 20_000]) {
        let mut device = Device::new(server.port, address);
        for batch in rounds(count).chunks(1_000) {
            device.exchange(batch.to_vec()).await?;
        }
        let (mut times, before) = (Vec::new(), device.bytes);
        for _ in 0..21 {
            let start = Instant::now();
            device.exchange(rounds(1)).await?;
            times.push(start.elapsed());
        }
        times.sort();
        print!(
            "{count} rounds: one more takes {:.1?} and {} bytes; ",
            times[10],
            (device.bytes - before) / 21
        );
        (device.cursor, device.bytes) = (Cursor::default(), 0);
        let (start, mut answers) = (Instant::now(), 1);
        while device.exchange(Vec::new()).await? {
            answers += 1;
        }
        let (time, bytes) = (start.elapsed(), device.bytes as f64);
        let download = bytes * 8.0 / BITS_PER_SECOND;
        println!(
            "all come back in {answers} answers, {time:.0?} and {:.0} kB ({download:.2} s at 1.6 Mbit/s)",
            bytes / 1e3
        );
    }
    Ok(())
}

/// How often each kind of answer came.
type Tally = BTreeMap<String, u32>;

/// Gives what the writers were answered, and the abuser.
#[tokio::main(flavor = "current_thread")]
async fn load(port: u16, writers: u32, is_abused: bool, stopped: &watch::Receiver<bool>) -> (Tally, Tally) {
    let write = async |address| {
        let (mut device, mut answers) = (Device::new(port, address), Vec::new());
        while !*stopped.borrow() {
            sleep(Duration::from_millis(fastrand::u64(..2_000))).await;
            answers.push(kind(device.post(&Request::Exchange(device.cursor, rounds(1)).text()).await));
        }
        answers
    };
    // The costliest requests that are allowed, with no pause: each is new, nearly the largest, and asks for everything.
    let abuse = async |_| {
        let (mut device, mut answers, mut text) = (Device::new(port, 0), Vec::new(), String::new());
        while is_abused && !*stopped.borrow() {
            if answers.last().is_none_or(|answer| answer == "Changes") {
                text = Request::Exchange(Cursor::default(), rounds(1_200)).text();
            }
            answers.push(kind(device.post(&text).await));
        }
        answers
    };
    let (written, abused) =
        tokio::join!(join_all((1..=writers).map(write)), join_all((0..ABUSERS_CONNECTIONS).map(abuse)));
    (tally(written.concat()), tally(abused.concat()))
}

fn kind(answer: anyhow::Result<Answer>) -> String {
    match answer {
        Ok(Answer::Refused(why)) => format!("{why:?}"),
        Ok(_) => "Changes".into(),
        Err(_) => "cut off".into(),
    }
}

fn tally(answers: Vec<String>) -> Tally {
    let mut tally = Tally::new();
    for answer in answers {
        *tally.entry(answer).or_default() += 1;
    }
    tally
}

/// Finished rounds of 10 to 40 random moves.
fn rounds(count: usize) -> Vec<Fact> {
    let round = |_| {
        let moves: Vec<u8> = (0..fastrand::u8(10..=40)).map(|_| fastrand::u8(1..=42)).collect();
        let text = format!("game=four-in-a-row&vs=hard&name1=Tiger&moves={}", join(&moves));
        let (order, pairing) = (fastrand::u32(..), "four-in-a-row.hard".into());
        let ending = Some(Ending { revision: 1, order, pairing, fate: fastrand::choice(Fate::ALL), text });
        let key = RoundKey { player: PlayerId::FIRST, id: RoundId::from_bits(fastrand::u64(..)), seat: 0 };
        Fact::Round(RoundFact { ending, ..RoundFact::new(key) })
    };
    (0..count).map(round).collect()
}

struct Device {
    port: u16,
    address: Ipv4Addr,
    cookie: String,
    cursor: Cursor,
    /// Sent and received, with the headers.
    bytes: usize,
}

impl Device {
    fn new(port: u16, number: u32) -> Self {
        let address = Ipv4Addr::from_bits(172 << 24 | 16 << 16 | number);
        Self { port, address, cookie: String::new(), cursor: Cursor::default(), bytes: 0 }
    }

    /// Says whether there is more to fetch.
    async fn exchange(&mut self, facts: Vec<Fact>) -> anyhow::Result<bool> {
        match self.post(&Request::Exchange(self.cursor, facts).text()).await? {
            Answer::Changes(changes) => Ok(changes.has_more),
            other => bail!("{other:?}"),
        }
    }

    async fn post(&mut self, text: &str) -> anyhow::Result<Answer> {
        let Self { address, cookie, .. } = &self;
        let request = format!(
            "POST /copy HTTP/1.1\r\nhost: localhost\r\norigin: http://localhost\r\nconnection: close\r\n\
             accept-encoding: gzip\r\nx-forwarded-for: {address}\r\ncookie: {cookie}\r\ncontent-length: {}\r\n\r\n{text}",
            text.len()
        );
        let (mut stream, mut response) = (TcpStream::connect(("127.0.0.1", self.port)).await?, Vec::new());
        // A server that refuses a request hangs up without reading the rest.
        let _ = stream.write_all(request.as_bytes()).await;
        let _ = stream.read_to_end(&mut response).await;
        self.bytes += request.len() + response.len();
        let (head, body) = response
            .split_at(response.windows(4).position(|end| end == b"\r\n\r\n").context("no answer")? + 4);
        let head = str::from_utf8(head)?;
        if let Some(cookie) =
            head.lines().find_map(|line| line.strip_prefix("set-cookie: ")?.split(';').next())
        {
            self.cookie = cookie.into();
        }
        let text = match head.contains("content-encoding: gzip") {
            true => std::io::read_to_string(flate2::read::GzDecoder::new(body))?,
            false => str::from_utf8(body)?.into(),
        };
        let answer = Answer::parse(&text).context("not an answer")?;
        if let Answer::Changes(changes) = &answer {
            self.cursor = changes.cursor;
        }
        Ok(answer)
    }
}
