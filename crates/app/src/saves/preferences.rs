//! What belongs to this device alone. Each preference is an entry of `localStorage`, which can be read before the first paint.

use noughts_game::fields::{FieldWriter, Fields, check_value};
use noughts_progress::{BadFact, DeviceId, PlayerId};

use super::{Change, Entries};

/// The version of the entries and of the export file. A change to what is written needs a new one, a migration and a fixture.
pub(super) const VERSION: u32 = 3;

pub trait Preference: Default {
    const NAME: &str;
    fn read(fields: Fields<'_>) -> Option<Self>;
    fn write(&self) -> String;
}

pub fn seal(body: &str) -> String {
    format!("v={VERSION}&check={}&{body}", check_value(body))
}

/// An entry's fields, which follow its version and check value.
pub(super) fn unseal(text: &str) -> Result<&str, BadFact> {
    let (head, mut parts) = (Fields(text), text.splitn(3, '&'));
    match (head.number("v"), parts.nth(2)) {
        (Some(version), _) if version > VERSION => Err(BadFact::FromLaterVersion),
        (Some(1..), Some(body)) if head.get("check") == Some(&check_value(body)) => Ok(body),
        _ => Err(BadFact::Damaged),
    }
}

pub(super) fn read<T: Preference>(entries: &Entries) -> Option<T> {
    T::read(Fields(unseal(entries.get(T::NAME)?).ok()?))
}

pub fn change<T: Preference>(preference: &T) -> Change {
    Change::Entry(T::NAME.into(), seal(&preference.write()))
}

/// This browser's number, once it has saved a fact.
#[derive(Default)]
pub(super) struct Device(pub Option<DeviceId>);

impl Preference for Device {
    const NAME: &str = "device";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(Some(DeviceId(fields.number("id")?))))
    }

    fn write(&self) -> String {
        FieldWriter::default().numbers("id", &[self.0.unwrap_or_default().0]).finish()
    }
}

/// Who is playing, and which other player, if any, last sat down with them.
#[derive(Default)]
pub struct Playing {
    pub player: PlayerId,
    pub partner: Option<PlayerId>,
    /// What was typed for their side of a game in place of their own name, which only Settings changes.
    pub alias: Option<String>,
}

impl Preference for Playing {
    const NAME: &str = "playing";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self {
            player: PlayerId(fields.number("player")?),
            partner: fields.number("partner").map(PlayerId),
            alias: fields.text("alias"),
        })
    }

    fn write(&self) -> String {
        let partner = self.partner.map(|partner| partner.0.to_string()).unwrap_or_default();
        let mut fields = FieldWriter::default();
        fields.numbers("player", &[self.player.0]).add("partner", &partner);
        if let Some(alias) = &self.alias {
            fields.text("alias", alias);
        }
        fields.finish()
    }
}

/// Whether to keep a copy of the progress on the server.
pub struct KeepsCopy(pub bool);

impl Default for KeepsCopy {
    fn default() -> Self {
        Self(true)
    }
}

impl Preference for KeepsCopy {
    const NAME: &str = "copy";

    fn read(fields: Fields<'_>) -> Option<Self> {
        fields.switch("kept").map(Self)
    }

    fn write(&self) -> String {
        FieldWriter::default().switch("kept", self.0).finish()
    }
}

/// The check value of the unreadable data that the player was last told of.
#[derive(Default)]
pub(super) struct Told(pub String);

impl Preference for Told {
    const NAME: &str = "told";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(fields.get("of")?.into()))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("of", &self.0).finish()
    }
}

/// Whether opponents' phrases are hidden.
#[derive(Default)]
pub struct Muted(pub bool);

impl Preference for Muted {
    const NAME: &str = "muted";

    fn read(fields: Fields<'_>) -> Option<Self> {
        fields.switch("phrases").map(Self)
    }

    fn write(&self) -> String {
        FieldWriter::default().switch("phrases", self.0).finish()
    }
}

/// For each game, by its id, the address that Start last led to.
#[derive(Default)]
pub struct LastChoices(pub Entries);

impl Preference for LastChoices {
    const NAME: &str = "choices";

    fn read(fields: Fields<'_>) -> Option<Self> {
        read_texts(fields).map(Self)
    }

    fn write(&self) -> String {
        write_texts(&self.0)
    }
}

pub(super) fn read_texts(fields: Fields<'_>) -> Option<Entries> {
    let keys = fields.iter().map(|(key, _)| key).filter(|key| !key.is_empty());
    keys.map(|key| Some((key.to_owned(), fields.text(key)?))).collect()
}

pub(super) fn write_texts(texts: &Entries) -> String {
    let mut fields = FieldWriter::default();
    for (key, text) in texts {
        fields.text(key, text);
    }
    fields.finish()
}

/// Whether the player has said if they want notifications, and so need not be offered them.
#[derive(Default)]
pub struct Notify {
    pub is_answered: bool,
}

impl Preference for Notify {
    const NAME: &str = "notify";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self { is_answered: fields.switch("answered")? })
    }

    fn write(&self) -> String {
        FieldWriter::default().switch("answered", self.is_answered).finish()
    }
}
