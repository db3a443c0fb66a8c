//! A browser that keeps a cookie, and a page in it that keeps facts.

use std::collections::BTreeMap;
use std::io::Read;

use noughts_game::referee::RoundId;
use noughts_progress::copy::{Answer, Changes, Cursor, Request};
use noughts_progress::{Ending, Fact, Fate, Key, Note, PlayerId, RoundFact, RoundKey};

use crate::program::Program;

#[derive(Clone, Default)]
pub struct Browser {
    /// As `name=value`.
    pub cookie: Option<String>,
    pub cursor: Cursor,
    pub facts: BTreeMap<Key, Fact>,
    /// Any more headers to send, each with its line ending.
    pub headers: String,
    /// The size of the last answer's body, as it came.
    pub bytes_received: usize,
}

pub fn round(number: u32, revision: u32) -> Fact {
    let mut round =
        RoundFact::new(RoundKey { player: PlayerId::FIRST, id: RoundId::from_bits(number.into()), seat: 0 });
    let text = "moves=1-4-2-5-3&name1=Annabel&name2=Boris".into();
    round.ending =
        Some(Ending { revision, order: number, pairing: "classic.easy".into(), fate: Some(Fate::Won), text });
    Fact::Round(round)
}

pub fn note(name: &str, revision: u32, text: &str) -> Fact {
    Fact::Note(Note { player: PlayerId::FIRST, name: name.into(), revision, text: text.into() })
}

pub fn set_cookie(head: &str) -> Option<&str> {
    head.lines().find_map(|line| line.strip_prefix("set-cookie: "))
}

impl Browser {
    pub async fn with(server: &Program, facts: &[Fact]) -> Self {
        let mut browser = Self::default();
        browser.send(server, facts).await;
        browser
    }

    /// The same browser after its storage has been erased.
    pub fn emptied(&self) -> Self {
        Self { cookie: self.cookie.clone(), ..Self::default() }
    }

    pub async fn ask(&mut self, server: &Program, request: Request) -> Answer {
        self.post(server, request.path(), &request.text()).await
    }

    pub async fn post(&mut self, server: &Program, path: &str, text: &str) -> Answer {
        let cookie =
            self.cookie.as_ref().map_or(String::new(), |cookie| format!("cookie: other=熊; {cookie}\r\n"));
        let headers =
            format!("origin: http://localhost\r\naccept-encoding: gzip, br\r\n{cookie}{}", self.headers);
        let (head, body) = server.post(&format!("/{path}"), &headers, text).await;
        assert!(head.starts_with("http/1.1 200") && head.contains("cache-control: no-store"), "{head}");
        if let Some(cookie) = set_cookie(&head) {
            self.cookie =
                cookie.split(';').next().filter(|_| !cookie.contains("max-age=0")).map(str::to_owned);
        }
        self.bytes_received = body.len();
        let mut text = String::new();
        if head.contains("content-encoding: gzip") {
            flate2::read::GzDecoder::new(&body[..]).read_to_string(&mut text).unwrap();
        } else {
            text = String::from_utf8(body).unwrap();
        }
        Answer::parse(&text).unwrap()
    }

    /// One exchange, whose answer is not taken in.
    pub async fn offer(&mut self, server: &Program, facts: &[Fact]) -> Answer {
        self.ask(server, Request::Exchange(self.cursor, facts.to_vec())).await
    }

    /// One exchange, which must not be refused.
    pub async fn send(&mut self, server: &Program, facts: &[Fact]) -> Changes {
        let changes = match self.offer(server, facts).await {
            Answer::Changes(changes) => changes,
            other => panic!("{other:?}"),
        };
        self.cursor = changes.cursor;
        self.keep(facts.iter().cloned().chain(changes.lines.iter().map(|line| Fact::parse(line).unwrap())));
        changes
    }

    /// Gives how many answers it took.
    pub async fn catch_up(&mut self, server: &Program) -> usize {
        let mut answers = 1;
        while self.send(server, &[]).await.has_more {
            answers += 1;
        }
        answers
    }

    pub fn keep(&mut self, facts: impl IntoIterator<Item = Fact>) {
        for fact in facts {
            let merged = self.facts.remove(&fact.key()).into_iter().fold(fact, Fact::merged);
            self.facts.insert(merged.key(), merged);
        }
    }

    /// Gives the link's token.
    pub async fn invite(&mut self, server: &Program) -> String {
        let answer = self
            .ask(server, Request::Invite { page: "https://example.org/game/?a=b".into(), player: 7 })
            .await;
        let Answer::Invitation { link, size, path } = answer else { panic!("{answer:?}") };
        assert!(size > 21 && path.starts_with("M4,4h7"), "a QR code starts with its corner square: {path}");
        link.strip_prefix("https://example.org/game/#/device/")
            .unwrap()
            .strip_suffix("-7")
            .unwrap()
            .to_owned()
    }

    /// Another browser, which has joined this one's copy.
    pub async fn companion(&mut self, server: &Program) -> Self {
        let mut other = Self::default();
        assert_eq!(other.ask(server, Request::Join(self.invite(server).await)).await, Answer::Done);
        other
    }
}
