//! The menu's request, which asks about all of a device's seats at once, and its answer. Each is a message to a line.

use super::fields::{time, word};
use super::{Code, FromServer, PastRound, Refusal, Request, RoomState, Secret, Stamp, ToServer, Word};
use crate::fields::{FieldWriter, Fields};
use crate::referee::{Millis, Player};

/// Where it is posted, relative to the site.
pub const PATH: &str = "friends";
pub const MOST_SEATS: usize = 200;
/// The size of a request, in bytes.
pub const LONGEST: usize = 32 * 1024;
/// Past rounds in one answer. A page that lacks more asks again.
pub const MOST_ROUNDS: usize = 200;
const LONGEST_ENDPOINT: usize = 2048;
const LONGEST_KEY: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Inquiry {
    pub seats: Vec<SeatInquiry>,
    /// It applies to every one of the seats.
    pub push: Option<PushChange>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatInquiry {
    pub code: Code,
    pub secret: Secret,
    /// The number of the last [`PastRound`] that this device has.
    pub after: u32,
    /// A request to carry out first, which the room's own connection did not deliver.
    pub unsent: Option<(Stamp, Request)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PushChange {
    On(Subscription),
    /// Ends the subscription with this endpoint.
    Off(String),
}

/// Where a browser takes notifications, as its `PushSubscription` gives it. The keys are in base64url.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subscription {
    pub endpoint: String,
    pub p256dh: String,
    pub auth: String,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    pub now: Millis,
    /// The key to subscribe with, in base64url, unless the server sends no notifications.
    pub push_key: Option<String>,
    pub rooms: Vec<(Code, Standing)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Standing {
    Open {
        room: Box<RoomState>,
        you: Player,
        /// Those after the one that was named, the oldest first.
        rounds: Vec<PastRound>,
    },
    /// A wrong secret, an unknown code and an expired room are all [`Refusal::UnknownRoom`].
    Gone(Refusal),
}

impl Subscription {
    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        fields.text("endpoint", &self.endpoint).text("p256dh", &self.p256dh).text("auth", &self.auth).finish()
    }

    pub fn read(fields: Fields<'_>) -> Option<Self> {
        let text = |key, longest| fields.text(key).filter(|text| (1..=longest).contains(&text.len()));
        Some(Self {
            endpoint: text("endpoint", LONGEST_ENDPOINT)?,
            p256dh: text("p256dh", LONGEST_KEY)?,
            auth: text("auth", LONGEST_KEY)?,
        })
    }
}

impl SeatInquiry {
    fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        fields.add("room", &self.code.to_string()).add("secret", self.secret.reveal());
        fields.numbers("after", &[self.after]);
        if let Some((stamp, request)) = self.unsent.clone() {
            fields.text("unsent", &ToServer::Ask(stamp, request).text());
        }
        fields.finish()
    }

    fn read(fields: Fields<'_>) -> Option<Self> {
        let unsent = match fields.text("unsent").map(|text| ToServer::parse(&text)) {
            Some(Ok(ToServer::Ask(stamp, request))) if request.needs_no_connection() => {
                Some((stamp, request))
            }
            Some(_) => return None,
            None => None,
        };
        Some(Self {
            code: Code::parse(fields.get("room")?)?,
            secret: Secret::parse(fields.get("secret")?)?,
            after: fields.get("after").unwrap_or("0").parse().ok()?,
            unsent,
        })
    }
}

impl Inquiry {
    pub fn text(&self) -> String {
        let seats = self.seats.iter().map(|seat| format!("seat {}\n", seat.text()));
        let push = self.push.iter().map(|change| match change {
            PushChange::On(subscription) => format!("subscribe {}\n", subscription.text()),
            PushChange::Off(endpoint) => {
                format!("unsubscribe {}\n", FieldWriter::default().text("endpoint", endpoint).finish())
            }
        });
        seats.chain(push).collect()
    }

    /// # Errors
    /// `TooLarge` for too many seats, and `Unreadable` for any line that is not one of these messages.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let mut inquiry = Self::default();
        for (kind, fields) in messages(text) {
            inquiry.read_line(kind, fields).ok_or(Refusal::Unreadable)?;
        }
        if inquiry.seats.len() > MOST_SEATS { Err(Refusal::TooLarge) } else { Ok(inquiry) }
    }

    fn read_line(&mut self, kind: &str, fields: Fields<'_>) -> Option<()> {
        match kind {
            "seat" => self.seats.push(SeatInquiry::read(fields)?),
            "subscribe" => self.push = Some(PushChange::On(Subscription::read(fields)?)),
            "unsubscribe" => self.push = Some(PushChange::Off(fields.text("endpoint")?)),
            _ => return None,
        }
        Some(())
    }
}

impl Report {
    pub fn text(&self) -> String {
        let mut heading = FieldWriter::default();
        heading.add("now", &self.now.to_string());
        if let Some(key) = &self.push_key {
            heading.text("push", key);
        }
        let mut lines = vec![format!("report {}", heading.finish())];
        for (code, standing) in &self.rooms {
            match standing {
                Standing::Open { room, you, rounds } => {
                    lines.push(FromServer::state_text(&room.text(), Some(*you), self.now));
                    lines.extend(rounds.iter().map(|round| format!("round {}", round.text())));
                }
                Standing::Gone(why) => lines.push(format!("gone room={code}&why={}", why.word())),
            }
        }
        lines.join("\n")
    }

    /// `None` for what is no report, such as a static host's page. A line that cannot be read is skipped.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = messages(text);
        let (_, heading) = lines.next().filter(|(kind, _)| *kind == "report")?;
        let mut report =
            Self { now: time(heading, "now")?, push_key: heading.text("push"), rooms: Vec::new() };
        for (kind, fields) in lines {
            report.read_line(kind, fields);
        }
        Some(report)
    }

    fn read_line(&mut self, kind: &str, fields: Fields<'_>) -> Option<()> {
        let code = Code::parse(fields.get("room")?)?;
        match (kind, self.rooms.last_mut()) {
            ("state", _) => {
                let (room, you) = (Box::new(RoomState::read(fields)?), word(fields, "you")?);
                self.rooms.push((code, Standing::Open { room, you, rounds: Vec::new() }));
            }
            ("round", Some((last, Standing::Open { rounds, .. }))) if *last == code => {
                rounds.push(PastRound::read(fields)?);
            }
            ("gone", _) => self.rooms.push((code, Standing::Gone(word(fields, "why")?))),
            _ => {}
        }
        Some(())
    }
}

fn messages(text: &str) -> impl Iterator<Item = (&str, Fields<'_>)> {
    text.lines().filter(|line| !line.is_empty()).map(|line| {
        let (kind, fields) = line.split_once(' ').unwrap_or((line, ""));
        (kind, Fields(fields))
    })
}
