//! My games: those under way and those finished, a page at a time.

use noughts_game::address::{Address, Match, Setup};
use noughts_game::referee::Concession;
use noughts_game::rules::{Mark, Outcome, Position};
use noughts_progress::{Fate, RoundKey};

use super::friends::Friends;
use super::{Command, Input, Remark, Screen, Shared, Signal, Unsent, World};
use crate::round::Round;
use crate::saves::friends::{self, Friend};
use crate::saves::rounds::{self, SavedRound};
use crate::saves::{Change, Saves, saving};

const PAGE: usize = 24;
/// A longer game's row has no picture of its board, which only replaying it would give.
const MOST_MOVES_DRAWN: usize = 300;

#[derive(Default)]
pub struct MyGames {
    pub friends: Friends,
    pub under_way: List,
    pub finished: List,
    pub overlay: Option<Overlay>,
}

#[derive(Default)]
pub struct List {
    pub rows: Vec<Row>,
    /// How many more there are.
    pub hidden: usize,
    further_pages: usize,
}

pub struct Row {
    /// Who plays what, on an empty board.
    pub start: Round,
    pub position: Option<Position>,
    pub to_move: Mark,
    pub outcome: Option<Outcome>,
    /// Who lost it off the board, and how.
    pub conceded: Option<(Mark, Concession)>,
    pub fate: Option<Fate>,
    /// The game's while it is under way, and then its review's.
    pub address: String,
    /// For the last round of a series: where to play on.
    pub play_on: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    ConfirmDelete(RoundKey),
    Link(Unsent),
}

#[derive(Clone)]
pub enum Act {
    Share(RoundKey),
    AskToDelete(RoundKey),
    Delete,
    MoreUnderWay,
    MoreFinished,
    Close,
}

impl Screen for MyGames {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let saves = world.saves;
        // Filling a list sorts the whole history and replays a page of rounds.
        let is_stale =
            matches!(input, Input::Signal(Signal::Wake) | Input::Act(Act::MoreUnderWay | Act::MoreFinished));
        match input {
            Input::Act(Act::Share(key)) => {
                let round =
                    finished(saves).into_iter().find(|saved| saved.key == key).and_then(SavedRound::replayed);
                return round
                    .map(|round| Command::Share(link_to_look_at(&round), None))
                    .into_iter()
                    .collect();
            }
            Input::Act(Act::AskToDelete(key)) => self.overlay = Some(Overlay::ConfirmDelete(key)),
            Input::Act(Act::Delete) => {
                if let Some(Overlay::ConfirmDelete(key)) = self.overlay.take() {
                    return vec![
                        Command::Save(Change::Fact(saving::delete(saves, key))),
                        Command::Announce(Remark::Deleted),
                    ];
                }
            }
            Input::Act(Act::MoreUnderWay) => self.under_way.further_pages += 1,
            Input::Act(Act::MoreFinished) => self.finished.further_pages += 1,
            Input::Act(Act::Close) => self.overlay = None,
            Input::Signal(Signal::Shared(Shared::Unsent(unsent))) => {
                self.overlay = Some(Overlay::Link(unsent))
            }
            Input::Signal(Signal::Leave) => return Vec::new(),
            Input::Signal(_) => {}
        }
        if is_stale {
            self.under_way.fill(&rounds::under_way(saves, saves.player()), "", saves);
            self.finished.fill(&finished(saves), "/review", saves);
        }
        self.friends.refresh(world)
    }
}

impl MyGames {
    /// The rooms where a round is on. Those rounds are the server's, so they cannot be deleted here.
    pub fn in_rooms(&self) -> impl Iterator<Item = &Friend> {
        self.friends
            .rooms
            .iter()
            .filter(|friend| !friend.room.has_free_seat() && !friend.room.referee.is_over())
    }
}

/// A round that was never counted is listed only as the way back to its series' score.
fn finished(saves: &Saves) -> Vec<SavedRound<'_>> {
    let has_score =
        |saved: SavedRound<'_>| saved.start().is_some_and(|start| start.referee.series().has_score());
    let mut ended = rounds::ended(saves, saves.player());
    ended.retain(|&saved| saved.fate.is_some() || has_score(saved));
    ended
}

impl Row {
    /// `page` is as for [`Match::address`].
    pub fn of(saved: SavedRound<'_>, page: &str, saves: &Saves) -> Option<Self> {
        let length = saved.moves().split_terminator('-').count();
        let replayed = (length <= MOST_MOVES_DRAWN).then(|| saved.replayed()).flatten();
        Some(Self {
            start: friends::nicknamed(saves, saved.start()?),
            position: replayed.map(|round| *round.record().position()),
            to_move: Mark::BOTH[length % 2],
            outcome: saved.outcome(),
            conceded: saved.conceded(),
            fate: saved.fate,
            address: saved.address(page)?,
            play_on: saved.address("").filter(|_| rounds::ends_its_series(saves, saved)),
        })
    }
}

impl List {
    fn fill(&mut self, all: &[SavedRound<'_>], page: &str, saves: &Saves) {
        let shown = all.len().min(PAGE * (1 + self.further_pages));
        let row = |&saved: &SavedRound<'_>| Row::of(saved, page, saves);
        (self.rows, self.hidden) = (all[..shown].iter().filter_map(row).collect(), all.len() - shown);
    }
}

/// A game that was given up could be played on from its own link, so it gets its review's.
fn link_to_look_at(round: &Round) -> String {
    let played = Match { setup: Setup { by_link: false, ..round.setup() }, ..round.played() };
    if played.record.is_over() { played.link() } else { Address::Review(played).text() }
}
