//! Addresses: the part of a URL after `#`. They are public, so every form read here must stay readable.

use std::fmt;

use super::fields::{Fields, check_value, excerpt};
use super::setup::{Opponent, Setup};
use super::{BadMoves, Record};
use crate::rules::{Game, Mark, OptionKind, Options};

/// Room for 10,000 moves with every separator percent-encoded.
const LONGEST: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Address {
    Menu,
    Choices(Game),
    Play(Match),
    Review(Match),
    /// A game taken up again from its review. It is never saved or counted.
    Retry(Match),
    /// Today's puzzle, or a numbered one for practice.
    Puzzle(Option<u32>),
    Statistics,
    Settings,
    Farewell,
}

/// A game and who is playing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Match {
    pub setup: Setup,
    pub record: Record,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BadAddress {
    UnknownGame(String),
    UnknownPage(String),
    UnknownValue { key: &'static str, value: String, allowed: String },
    Moves(BadMoves),
    CutShort,
    TooLong,
}

impl fmt::Display for BadAddress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::UnknownGame(id) => write!(f, "There is no game called “{id}”"),
            Self::UnknownPage(page) => write!(f, "There is no page called “{page}”"),
            Self::UnknownValue { key, value, allowed } => write!(f, "Unknown {key} “{value}”: use {allowed}"),
            Self::Moves(why) => why.fmt(f),
            Self::CutShort => f.write_str("This link was cut short or changed on its way. Ask for it again"),
            Self::TooLong => f.write_str("This address is too long: the limit is 10,000 moves"),
        }
    }
}

impl Address {
    pub fn parse(fragment: &str) -> Result<Self, BadAddress> {
        if fragment.len() > LONGEST {
            return Err(BadAddress::TooLong);
        }
        let text = decode(fragment).to_ascii_lowercase();
        let text = text.trim_end_matches(|c| " \n.,;:!)]}>\"'".contains(c));
        let (path, query) = text.split_once('?').unwrap_or((text, ""));
        let path = path.trim_matches(['#', '/', ' ']);
        let (name, page) = path.split_once('/').unwrap_or((path, ""));
        let game = match (name, page) {
            ("", _) => return Ok(Self::Menu),
            ("statistics", "") => return Ok(Self::Statistics),
            ("settings", "") => return Ok(Self::Settings),
            ("goodbye", "") => return Ok(Self::Farewell),
            ("puzzle", "") => return Ok(Self::Puzzle(None)),
            ("puzzle", number) => {
                let number = number.parse().map_err(|_| BadAddress::UnknownPage(excerpt(path)))?;
                return Ok(Self::Puzzle(Some(number)));
            }
            _ => Game::from_id(name).ok_or_else(|| BadAddress::UnknownGame(excerpt(name)))?,
        };
        let open = match page {
            "" if query.is_empty() => return Ok(Self::Choices(game)),
            "" => Self::Play,
            "review" => Self::Review,
            "retry" => Self::Retry,
            _ => return Err(BadAddress::UnknownPage(excerpt(path))),
        };
        Match::from_link(game, Fields(query)).map(open)
    }

    /// The address in full, with its `#`.
    pub fn text(&self) -> String {
        match self {
            Self::Menu => "#/".into(),
            Self::Choices(game) => format!("#/{}", game.id()),
            Self::Play(played) => played.address(""),
            Self::Review(played) => played.address("/review"),
            Self::Retry(played) => played.address("/retry"),
            Self::Puzzle(None) => "#/puzzle".into(),
            Self::Puzzle(Some(number)) => format!("#/puzzle/{number}"),
            Self::Statistics => "#/statistics".into(),
            Self::Settings => "#/settings".into(),
            Self::Farewell => "#/goodbye".into(),
        }
    }
}

impl Match {
    /// Reads a query, and holds it to its check value if it has one.
    fn from_link(game: Game, fields: Fields<'_>) -> Result<Self, BadAddress> {
        let played = Self::from_fields(game, fields);
        // Our links go on from the check value to `vs`, so one that stops sooner has been cut.
        let begins_check =
            !fields.0.is_empty() && "check".starts_with(fields.0) || fields.get("check").is_some();
        let lacks_players = fields.get("vs").is_none_or(str::is_empty);
        match (fields.get("check"), played) {
            _ if begins_check && lacks_players => Err(BadAddress::CutShort),
            (None, played) => played,
            (Some(check), Ok(played)) if check == check_value(&played.address("")) => Ok(played),
            (Some(_), _) => Err(BadAddress::CutShort),
        }
    }

    pub fn from_fields(game: Game, fields: Fields<'_>) -> Result<Self, BadAddress> {
        let opponent = Opponent::from_index(choose(fields, "vs", &Opponent::IDS)?);
        let you = Mark::BOTH[choose(fields, "you", &Mark::BOTH.map(Mark::id))?];
        let mut options = Options::default();
        for kind in OptionKind::ALL {
            let spec = kind.spec();
            let allowed: Vec<&str> = spec.values.iter().map(|value| value.0).collect();
            options = options.with(kind, choose(fields, spec.key, &allowed)?);
        }
        let mut record = Record::new(game, options);
        record.replay(fields.get("moves").unwrap_or("")).map_err(BadAddress::Moves)?;
        Ok(Self { setup: Setup::new(opponent, you, fields.get("by") == Some("link")), record })
    }

    /// The fields in their one fixed order, leaving out defaults. Check values depend on this exact form.
    pub fn fields(&self) -> String {
        let mut text = format!("vs={}", self.setup.opponent.id());
        let mut add = |key: &str, value: &str| text.extend(["&", key, "=", value]);
        if self.setup.you == Mark::O {
            add("you", "o");
        }
        if self.setup.by_link {
            add("by", "link");
        }
        let options = self.record.options();
        for kind in OptionKind::ALL {
            if options.choice(kind) != 0 {
                add(kind.spec().key, options.value(kind));
            }
        }
        if self.record.len() > 0 {
            add("moves", &self.record.moves_text());
        }
        text
    }

    /// The address of one of this game's pages.
    pub fn address(&self, page: &str) -> String {
        format!("#/{}{page}?{}", self.record.game().id(), self.fields())
    }

    /// An address to send. Its check value comes first, so that it survives if the end is cut off.
    pub fn link(&self) -> String {
        let check = check_value(&self.address(""));
        format!("#/{}?check={check}&{}", self.record.game().id(), self.fields())
    }
}

/// Which of `allowed` a field names; the first if the field is absent or empty.
fn choose(fields: Fields<'_>, key: &'static str, allowed: &[&str]) -> Result<usize, BadAddress> {
    let Some(value) = fields.get(key).filter(|value| !value.is_empty()) else { return Ok(0) };
    let unknown = || BadAddress::UnknownValue { key, value: excerpt(value), allowed: allowed.join(", ") };
    allowed.iter().position(|&known| known == value).ok_or_else(unknown)
}

/// Undoes percent-encoding, and the `+` for a space and `&amp;` for `&` that forms and mail leave behind.
fn decode(text: &str) -> String {
    let hex = |digit: u8| char::from(digit).to_digit(16);
    let mut bytes = Vec::new();
    let mut rest = text.as_bytes();
    while let [first, after @ ..] = rest {
        let (byte, skip) = match (first, after) {
            (b'%', &[high, low, ..]) => {
                hex(high).zip(hex(low)).map_or((b'%', 0), |(h, l)| ((h * 16 + l) as u8, 2))
            }
            (b'&', [b'a', b'm', b'p', b';', ..]) => (b'&', 4),
            (b'+', _) => (b' ', 0),
            _ => (*first, 0),
        };
        bytes.push(byte);
        rest = &after[skip..];
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
