//! What a page and the server say to each other about the copy of a device's progress.
//!
//! Each request is a `POST` of plain text to an address beside the page, and the cookie says whose copy is meant. The
//! first line of a request or an answer is `key=value` fields, and any further lines are facts.

use noughts_game::fields::{FieldWriter, Fields};
use noughts_game::live::Word;

use crate::Fact;

/// The most bytes in one request. The longest fact fits several times over.
pub const MOST_BYTES: usize = 256_000;

/// A server that keeps copies sends this header with its page, so that a page on a static host can tell, and send nothing.
pub const HEADER: &str = "noughts-copies";

/// How much of a copy a device has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cursor {
    /// A random number for the copy, or 0 for none. It is no secret. When it changes, the device sends everything again,
    /// so the server changes it if a device is ahead of it, as after the database was restored from a backup.
    pub copy: u32,
    /// The device has every change up to this one. It is ignored unless `copy` is right.
    pub since: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// Merges these facts into the copy, and asks for its changes. With facts and no copy, it makes one. With neither, it
    /// stores nothing, and is answered with the cursor of no copy.
    Exchange(Cursor, Vec<Fact>),
    /// Erases the copy. The other devices that share it are then refused with [`CopyRefusal::Erased`], once each.
    Erase,
    /// This device leaves the copy, which stays for the others. If there are none, it goes.
    Forget,
    /// Asks for a link by which one more device can share the copy, making an empty copy if there is none. The number is
    /// the player's, and ends the link: `PAGE#/device/TOKEN-PLAYER`. A token is lower-case letters and digits.
    Invite { page: String, player: u32 },
    /// Takes up a link's token: this device leaves its own copy, as by `Forget`, and shares the other.
    Join(String),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer {
    Changes(Changes),
    /// The link, and its QR code as an SVG path on a square of that size.
    Invitation {
        link: String,
        size: u32,
        path: String,
    },
    /// To `Erase`, `Forget` and `Join`.
    Done,
    Refused(CopyRefusal),
}

/// The facts that have changed since the request's cursor, as merged. Those just sent may be left out if the copy now has
/// them exactly as they were sent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Changes {
    pub cursor: Cursor,
    /// Whether there were too many for one answer.
    pub has_more: bool,
    /// How many devices share the copy.
    pub devices: u32,
    /// As text, since the server may be of a later version than the page.
    pub lines: Vec<String>,
}

/// A refused request changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CopyRefusal {
    /// The host keeps no copies.
    Off,
    Unreadable,
    TooLarge,
    CopyFull,
    /// Too many new copies have come from this address.
    TooManyCopies,
    ServerFull,
    TooFast,
    /// Another device has erased the copy.
    Erased,
    /// The link is used, too old or unknown.
    BadLink,
    /// The database did not answer.
    Unavailable,
}

impl Word for CopyRefusal {
    const WORDS: &'static [(Self, &'static str)] = &[
        (Self::Off, "off"),
        (Self::Unreadable, "unreadable"),
        (Self::TooLarge, "too-large"),
        (Self::CopyFull, "copy-full"),
        (Self::TooManyCopies, "too-many-copies"),
        (Self::ServerFull, "server-full"),
        (Self::TooFast, "too-fast"),
        (Self::Erased, "erased"),
        (Self::BadLink, "bad-link"),
        (Self::Unavailable, "unavailable"),
    ];
}

impl Cursor {
    pub fn fields(self) -> FieldWriter {
        let mut fields = FieldWriter::default();
        fields.numbers("copy", &[self.copy]).numbers("since", &[self.since]);
        fields
    }

    pub fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self { copy: fields.number("copy")?, since: fields.number("since")? })
    }
}

impl Request {
    /// Relative to the page. None is in a folder, since a cookie belongs to the folder of the address that sets it.
    pub fn path(&self) -> &'static str {
        match self {
            Self::Exchange(..) => "copy",
            Self::Erase => "copy-erase",
            Self::Forget => "copy-forget",
            Self::Invite { .. } => "copy-invite",
            Self::Join(_) => "copy-join",
        }
    }

    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        match self {
            Self::Exchange(cursor, facts) => {
                let facts = facts.iter().map(Fact::to_string);
                [cursor.fields().finish()].into_iter().chain(facts).collect::<Vec<_>>().join("\n")
            }
            Self::Erase | Self::Forget => String::new(),
            Self::Invite { page, player } => fields.text("page", page).numbers("player", &[*player]).finish(),
            Self::Join(token) => fields.text("token", token).finish(),
        }
    }

    pub fn parse(path: &str, text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let fields = Fields(lines.next().unwrap_or_default());
        Some(match path {
            "copy" => {
                let facts = lines.map(|line| Fact::parse(line).ok()).collect::<Option<_>>()?;
                Self::Exchange(Cursor::read(fields)?, facts)
            }
            "copy-erase" => Self::Erase,
            "copy-forget" => Self::Forget,
            "copy-invite" => Self::Invite { page: fields.text("page")?, player: fields.number("player")? },
            "copy-join" => Self::Join(fields.text("token")?),
            _ => return None,
        })
    }
}

impl Answer {
    pub fn text(&self) -> String {
        let mut fields = FieldWriter::default();
        match self {
            Self::Changes(Changes { cursor, has_more, devices, lines }) => {
                let first =
                    cursor.fields().switch("more", *has_more).numbers("devices", &[*devices]).finish();
                [&[first], &lines[..]].concat().join("\n")
            }
            Self::Invitation { link, size, path } => {
                fields.text("link", link).numbers("size", &[*size]).text("path", path).finish()
            }
            Self::Done => fields.switch("done", true).finish(),
            Self::Refused(why) => fields.add("refused", why.word()).finish(),
        }
    }

    /// None for anything else, such as a static host's page for an address that it does not have.
    pub fn parse(text: &str) -> Option<Self> {
        let mut lines = text.lines();
        let fields = Fields(lines.next()?);
        Some(match fields.iter().next()? {
            ("copy", _) => Self::Changes(Changes {
                cursor: Cursor::read(fields)?,
                has_more: fields.switch("more")?,
                devices: fields.number("devices")?,
                lines: lines.map(str::to_owned).collect(),
            }),
            ("link", _) => Self::Invitation {
                link: fields.text("link")?,
                size: fields.number("size")?,
                path: fields.text("path")?,
            },
            ("done", _) => Self::Done,
            ("refused", word) => Self::Refused(CopyRefusal::from_word(word)?),
            _ => return None,
        })
    }
}
