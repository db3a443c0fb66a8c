//! What the server says.

use super::fields::{time, word};
use super::{Refusal, RoomState, Word};
use crate::fields::{FieldWriter, Fields};
use crate::referee::{Millis, Player};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FromServer {
    /// The room as committed, the reader's seat in it, and the server's clock as this was sent.
    State {
        room: Box<RoomState>,
        you: Option<Player>,
        now: Millis,
    },
    Invitation(Invitation),
    Refused(Refusal),
}

/// How to bring a friend. The server makes it, since it knows an address that their phone can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub link: String,
    /// The side of the link's QR code, in modules, with its quiet zone.
    pub size: u32,
    /// The dark modules, as an SVG path.
    pub path: String,
}

impl FromServer {
    /// Takes the room as text, which the server writes once for all who are in the room.
    pub fn state_text(room: &str, you: Option<Player>, now: Millis) -> String {
        ["state you=", you.map_or("none", Player::word), "&now=", &now.to_string(), "&", room].concat()
    }

    pub fn text(&self) -> String {
        match self {
            Self::State { room, you, now } => Self::state_text(&room.text(), *you, *now),
            Self::Invitation(Invitation { link, size, path }) => {
                let mut fields = FieldWriter::default();
                fields.text("link", link).numbers("size", &[*size]).text("path", path);
                format!("invitation {}", fields.finish())
            }
            Self::Refused(why) if why.general() == *why => format!("refused why={}", why.word()),
            Self::Refused(why) => format!("refused why={}&cause={}", why.general().word(), why.word()),
        }
    }

    /// `None` for a message that a later server has added, which is safe to skip.
    pub fn parse(text: &str) -> Option<Self> {
        Self::parse_knowing(text, None)
    }

    /// Every ping is answered with the whole room. One that has the version of `known` is not replayed again.
    pub(super) fn parse_knowing(text: &str, known: Option<&RoomState>) -> Option<Self> {
        let (kind, fields) = text.split_once(' ')?;
        let fields = Fields(fields);
        let state = || {
            let unchanged = known.filter(|known| fields.number("version") == Some(known.version));
            let room = Box::new(unchanged.cloned().or_else(|| RoomState::read(fields))?);
            Some(Self::State { room, you: word(fields, "you"), now: time(fields, "now")? })
        };
        Some(match kind {
            // Most likely a game that this page does not have yet.
            "state" => state().unwrap_or(Self::Refused(Refusal::Outdated)),
            "invitation" => Self::Invitation(Invitation {
                link: fields.text("link")?,
                size: fields.number("size")?,
                path: fields.text("path")?,
            }),
            "refused" => {
                Self::Refused(word(fields, "cause").or(word(fields, "why")).unwrap_or(Refusal::NotNow))
            }
            _ => return None,
        })
    }
}
