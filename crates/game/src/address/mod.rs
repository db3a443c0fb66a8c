//! Addresses: the part of a URL after `#`. They are public, so every form read here must stay readable.

mod analysis;
mod device;
mod lesson;
mod live;
mod played;
mod setup;
#[cfg(test)]
mod tests;
mod tidy;

pub use analysis::Study;
pub use device::DeviceLink;
pub use live::LiveAddress;
pub use played::Match;
pub use setup::{Level, Opponent, Setup};

use crate::calendar::{NUMBERS_PER_KIND, PuzzleId, date_text, parse_date};
use crate::fields::{Fields, excerpt};
use crate::lessons::LessonId;
use crate::live::Code;
use crate::puzzle::stream_games;
use crate::record::BadMoves;
use crate::rules::Game;

/// Room for 10,000 moves with every separator percent-encoded.
const LONGEST: usize = 200_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Address {
    Menu,
    Choices(Game),
    Play(Match),
    Review(Match),
    /// The review, opened at the action with this number.
    Moment(Match, usize),
    /// A position to try, which is never saved or counted. It may say how many of its moves were there at the start.
    Retry(Match, Option<usize>),
    /// With no id, today's puzzle.
    Puzzle(Option<PuzzleId>),
    /// The puzzles' home.
    Puzzles,
    Stream(Game),
    /// Your mistakes, perhaps from the position that has this key.
    Mistakes(Option<String>),
    Analyse(Study),
    Live(LiveAddress),
    /// Asks for a room's code, perhaps with a wrong one to correct.
    Join(Option<Code>),
    Device(DeviceLink),
    Friends,
    /// The paths of lessons, perhaps open at one game's.
    Learn(Option<Game>),
    Lesson(LessonId),
    MyGames,
    Statistics,
    Settings,
    Farewell,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BadAddress {
    UnknownGame(String),
    UnknownPage(String),
    NotACode(String),
    NoSuchLesson(Game, String),
    UnknownValue {
        key: &'static str,
        value: String,
        allowed: &'static [&'static str],
    },
    Moves(BadMoves),
    /// The puzzle of a day that is still to come for this player.
    NotYet(u32),
    CutShort,
    TooLong,
}

impl Address {
    pub fn parse(fragment: &str) -> Result<Self, BadAddress> {
        if fragment.len() > LONGEST {
            return Err(BadAddress::TooLong);
        }
        let text = tidy::tidied(fragment);
        // A second `?` begins whatever a mail program has added.
        let mut parts = text.split('?');
        let path = parts.next().unwrap_or("").trim_matches(['#', '/', ' ']);
        let query = parts.next().unwrap_or("");
        Self::read(path, query).or_else(|why| {
            // Words may follow a link that has no query. A game's query is never dropped, for it is the game.
            let is_whole = |link: &&str| !link.is_empty() && (query.is_empty() || link.contains('/'));
            let links = tidy::before_foreign_text(path, "/-").into_iter().filter(is_whole);
            let mut pages = links.filter_map(|link| Self::read(link.trim_end_matches('/'), "").ok());
            pages.find(|page| !page.needs_query()).ok_or(why)
        })
    }

    /// Whether it would say something else if the end of it were lost.
    fn needs_query(&self) -> bool {
        matches!(self, Self::Menu | Self::Review(_) | Self::Retry(..) | Self::Analyse(_) | Self::Join(_))
    }

    fn read(path: &str, query: &str) -> Result<Self, BadAddress> {
        let (name, page) = path.split_once('/').unwrap_or((path, ""));
        let unknown_page = || BadAddress::UnknownPage(excerpt(path));
        let game = match (name, page) {
            ("", _) => return Ok(Self::Menu),
            ("live", "") => return Ok(Self::Join(Fields(query).get("code").and_then(Code::parse))),
            ("live", code) => return LiveAddress::room(code, Fields(query)),
            ("device", link) => return DeviceLink::parse(link).map(Self::Device).ok_or(BadAddress::CutShort),
            ("friends", "") => return Ok(Self::Friends),
            ("learn", "") => return Ok(Self::Learn(None)),
            ("learn", page) => return lesson::read(page),
            ("games", "") => return Ok(Self::MyGames),
            ("statistics", "") => return Ok(Self::Statistics),
            ("settings", "") => return Ok(Self::Settings),
            ("goodbye", "") => return Ok(Self::Farewell),
            ("puzzles", "") => return Ok(Self::Puzzles),
            ("puzzles", id) => {
                let game = stream_games().find(|game| game.id() == id);
                return game.map(Self::Stream).ok_or_else(unknown_page);
            }
            ("puzzle", "") => return Ok(Self::Puzzle(None)),
            ("puzzle", "mistakes") => return Ok(Self::Mistakes(Fields(query).get("at").map(excerpt))),
            ("puzzle", date) if date.contains('-') && !date.contains('/') => {
                return parse_date(date)
                    .map(|day| Self::Puzzle(Some(PuzzleId::Daily(day))))
                    .ok_or_else(unknown_page);
            }
            ("puzzle", page) => {
                let (game, digits) = page.split_once('/').unwrap_or(("", page));
                let number = digits.parse::<u32>().map_err(|_| unknown_page())? % NUMBERS_PER_KIND;
                return Ok(Self::Puzzle(Some(match game {
                    "five-by-five" => PuzzleId::FiveByFive(number),
                    "ultimate" => PuzzleId::Ultimate(number),
                    _ if digits == page => PuzzleId::Practice(number),
                    _ => return Err(unknown_page()),
                })));
            }
            _ => Game::from_id(name).ok_or_else(|| BadAddress::UnknownGame(excerpt(name)))?,
        };
        let fields = Fields(query);
        let number = |key| fields.number(key).map(|number| number as usize);
        match page {
            // A chat app may have added a parameter of its own.
            "" if !played::is_of_game(fields) => Ok(Self::Choices(game)),
            "" if fields.get("vs") == Some("online") => LiveAddress::new_room(game, fields),
            "" => Match::from_link(game, fields).map(Self::Play),
            "review" => Match::from_review(game, fields).map(|played| match number("at") {
                Some(ply) => Self::Moment(played, ply),
                None => Self::Review(played),
            }),
            "analyse" | "analyze" => Study::read(game, fields).map(Self::Analyse),
            "retry" => Match::from_link(game, fields).map(|played| Self::Retry(played, number("from"))),
            _ => Err(unknown_page()),
        }
    }

    /// The address in full, with its `#`.
    pub fn text(&self) -> String {
        match self {
            Self::Menu => "#/".into(),
            Self::Choices(game) => format!("#/{}", game.id()),
            Self::Play(played) => played.address(""),
            Self::Review(played) => played.address("/review"),
            Self::Moment(played, ply) => played.address("/review").replacen('?', &format!("?at={ply}&"), 1),
            Self::Retry(played, None) => played.address("/retry"),
            Self::Retry(played, Some(from)) => {
                played.address("/retry").replacen('?', &format!("?from={from}&"), 1)
            }
            Self::Puzzle(None) => "#/puzzle".into(),
            Self::Puzzle(Some(PuzzleId::Daily(day))) => format!("#/puzzle/{}", date_text(*day)),
            Self::Puzzle(Some(PuzzleId::Practice(number))) => format!("#/puzzle/{number}"),
            Self::Puzzle(Some(PuzzleId::FiveByFive(number))) => format!("#/puzzle/five-by-five/{number}"),
            Self::Puzzle(Some(PuzzleId::Ultimate(number))) => format!("#/puzzle/ultimate/{number}"),
            Self::Puzzles => "#/puzzles".into(),
            Self::Stream(game) => format!("#/puzzles/{}", game.id()),
            Self::Mistakes(None) => "#/puzzle/mistakes".into(),
            Self::Mistakes(Some(key)) => format!("#/puzzle/mistakes?at={key}"),
            Self::Analyse(study) => study.address(),
            Self::Live(live) => live.text(),
            Self::Join(None) => "#/live".into(),
            Self::Join(Some(code)) => format!("#/live?code={code}"),
            Self::Device(link) => link.text(),
            Self::Friends => "#/friends".into(),
            Self::Learn(None) => "#/learn".into(),
            Self::Learn(Some(game)) => format!("#/learn/{}", game.id()),
            Self::Lesson(lesson) => format!("#/learn/{}/{}", lesson.game.id(), lesson.number),
            Self::MyGames => "#/games".into(),
            Self::Statistics => "#/statistics".into(),
            Self::Settings => "#/settings".into(),
            Self::Farewell => "#/goodbye".into(),
        }
    }
}
