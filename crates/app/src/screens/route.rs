//! Which screen an address opens.

use noughts_game::address::{Address, BadAddress, DeviceLink, LiveAddress, Match, Study};
use noughts_game::calendar::PuzzleId;
use noughts_game::lessons::LessonId;
use noughts_game::live::Code;
use noughts_game::rules::Game;

use super::{World, puzzle};
use crate::saves::arrival::{Arrival, Opening};
use crate::words;

#[derive(Clone, Debug, PartialEq)]
pub enum Route {
    /// With what was wrong with the address, if it led here instead.
    Menu(Option<BadAddress>),
    Choices(Game),
    Play(Box<Opening>),
    /// With the number of any action to open at.
    Review(Match, Option<usize>),
    /// With no id, today's puzzle.
    Puzzle(Option<PuzzleId>),
    /// With what was wrong with a stream's address, if that led here instead.
    Puzzles(Option<BadAddress>),
    Stream(Game),
    /// With the key of any position to begin at.
    Mistakes(Option<String>),
    Analysis(Study),
    Live(LiveAddress),
    /// With any wrong code to correct.
    Join(Option<Code>),
    JoinDevice(DeviceLink),
    Friends,
    /// With no game, every path. It has what was wrong with a lesson's address, if that led here instead.
    Learn(Option<Game>, Option<BadAddress>),
    Lesson(LessonId),
    MyGames,
    Statistics,
    Settings,
    Farewell,
}

impl Route {
    /// `is_revisit` says that this tab has shown the address before.
    pub fn to(fragment: &str, is_revisit: bool, world: &World<'_>) -> Self {
        let (saves, new_id, date, name_of) =
            (world.saves, world.new_round_id(), world.date, words::player_name);
        match Address::parse(fragment) {
            Err(why @ BadAddress::NoSuchLesson(game, _)) => Self::Learn(Some(game), Some(why)),
            Err(BadAddress::UnknownPage(page)) if page.starts_with("puzzles/") => {
                Self::Puzzles(Some(BadAddress::UnknownPage(page)))
            }
            Err(why) => Self::Menu(Some(why)),
            Ok(Address::Menu) => Self::Menu(None),
            Ok(Address::Friends) => Self::Friends,
            Ok(Address::Learn(game)) => Self::Learn(game, None),
            Ok(Address::Lesson(id)) => Self::Lesson(id),
            Ok(Address::Choices(game)) => Self::Choices(game),
            Ok(Address::Play(ref addressed)) => {
                Self::Play(Arrival { saves, addressed, is_revisit, new_id, date, name_of }.open().into())
            }
            Ok(Address::Retry(ref addressed, from)) => {
                let from =
                    from.unwrap_or(if addressed.record.is_over() { 0 } else { addressed.record.len() });
                Self::Play(
                    Arrival { saves, addressed, is_revisit, new_id, date, name_of }.practice(from).into(),
                )
            }
            Ok(Address::Review(played)) => Self::Review(played, None),
            Ok(Address::Moment(played, ply)) => Self::Review(played, Some(ply)),
            Ok(Address::Puzzle(Some(PuzzleId::Daily(day)))) if !puzzle::is_out(day, world) => {
                Self::Menu(Some(BadAddress::NotYet(day)))
            }
            Ok(Address::Puzzle(id)) => Self::Puzzle(id),
            Ok(Address::Puzzles) => Self::Puzzles(None),
            Ok(Address::Stream(game)) => Self::Stream(game),
            Ok(Address::Mistakes(from)) => Self::Mistakes(from),
            Ok(Address::Analyse(study)) => Self::Analysis(study),
            Ok(Address::Live(live)) => Self::Live(live),
            Ok(Address::Join(code)) => Self::Join(code),
            Ok(Address::Device(link)) => Self::JoinDevice(link),
            Ok(Address::MyGames) => Self::MyGames,
            Ok(Address::Statistics) => Self::Statistics,
            Ok(Address::Settings) => Self::Settings,
            Ok(Address::Farewell) => Self::Farewell,
        }
    }
}
