//! A game's choices: opponent, side and options, with the last ones preselected.

use noughts_game::address::{Level, LiveAddress, Match, Opponent, Setup};
use noughts_game::record::Record;
use noughts_game::referee::Player;
use noughts_game::rules::{Game, Mark, OptionKind, Options};

use super::{Command, Input, Navigation, Screen, World};
use crate::round::{Round, Seating};
use crate::saves::people::People;
use crate::saves::stars::Stars;
use crate::saves::tables::Table;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Computer,
    SameDevice,
    Online,
}

impl Mode {
    pub const ALL: [Self; 3] = [Self::Computer, Self::SameDevice, Self::Online];
}

pub struct Choices {
    pub game: Game,
    pub mode: Mode,
    /// Whether Online means sending links, and not a live room.
    pub by_link: bool,
    pub level: Level,
    pub side: Mark,
    pub options: Options,
    pub people: People,
    pub stars: Stars,
    /// This game's rounds that await play, the latest first.
    pub resumable: Vec<Round>,
    /// The latest finished round on this device, whose score can be played on from.
    pub finished: Option<Round>,
    pub overlay: Option<Overlay>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Overlay {
    Help,
    /// Starting would discard this.
    ConfirmStart(Box<Round>),
}

#[derive(Clone)]
pub enum Act {
    Mode(Mode),
    ByLink(bool),
    Level(Level),
    Side(Mark),
    Option(OptionKind, usize),
    Name(Player, String),
    ShowHelp,
    Close,
    Start,
    ConfirmStart,
    Resume,
}

impl Choices {
    pub fn new(game: Game, world: &World<'_>) -> Self {
        let last = world.saves.tables_of(game).into_iter().next().map(|table| table.round);
        let (mode, level) = match last.as_ref().map(|round| round.seating) {
            None => (Mode::Computer, Level::Easy),
            Some(Seating::Computer(level)) => (Mode::Computer, level),
            Some(Seating::SameDevice) => (Mode::SameDevice, Level::Easy),
            Some(Seating::Link { .. } | Seating::Live { .. }) => (Mode::Online, Level::Easy),
        };
        let by_link = last.as_ref().is_some_and(|round| round.seating.is_link());
        // A game by link has no clock, which says nothing of what the player likes.
        let home = world.saves.home_table(game).map(|table| table.round);
        let options = home.as_ref().map(|round| round.record().options());
        let options = options
            .or(last.filter(|_| !game.offers(OptionKind::Clock)).map(|round| round.record().options()));
        Self {
            game,
            mode,
            by_link,
            level,
            side: home.map_or(Mark::X, |round| round.setup().you),
            options: options.unwrap_or_default(),
            people: People::default(),
            stars: Stars::default(),
            resumable: Vec::new(),
            finished: None,
            overlay: None,
        }
    }

    /// The options that apply: a clock cannot run on a game by link.
    pub fn offered(&self) -> impl Iterator<Item = OptionKind> {
        let is_of_clock = |kind: &OptionKind| matches!(kind, OptionKind::Clock | OptionKind::Timed);
        self.game
            .about()
            .options
            .iter()
            .copied()
            .filter(move |kind| self.mode != Mode::Online || !self.by_link || !is_of_clock(kind))
    }

    pub fn is_live(&self) -> bool {
        self.mode == Mode::Online && !self.by_link
    }

    fn chosen(&self) -> Match {
        let opponent =
            if self.mode == Mode::Computer { Opponent::Computer(self.level) } else { Opponent::Friend };
        let by_link = self.mode == Mode::Online;
        let options = if by_link { self.options.untimed() } else { self.options };
        Match::new(Setup::new(opponent, self.side, by_link), Record::new(self.game, options))
    }

    /// The saves are read afresh, since another tab may have begun a game while the choices were open.
    fn start(&mut self, confirmed: Option<&Round>, world: &World<'_>) -> Option<Command> {
        if self.is_live() {
            return Some(Command::Go(Navigation::Replace(
                LiveAddress::New(self.game, self.options, self.side).text(),
            )));
        }
        let table = Table::of(Round::addressed(&self.chosen(), world.new_round_id(), world.date));
        let displaced =
            world.saves.table(&table.name).map(|displaced| displaced.round).filter(Round::is_irreplaceable);
        if let Some(displaced) =
            displaced.filter(|displaced| confirmed.is_none_or(|seen| seen.id != displaced.id))
        {
            self.overlay = Some(Overlay::ConfirmStart(Box::new(displaced)));
            return None;
        }
        world.saves.open_table(&table);
        Some(Command::Go(Navigation::Replace(table.round.resume_address())))
    }

    fn act(&mut self, act: Act, world: &World<'_>) -> Option<Command> {
        match act {
            Act::Mode(mode) => self.mode = mode,
            Act::ByLink(by_link) => self.by_link = by_link,
            Act::Level(level) => self.level = level,
            Act::Side(side) => self.side = side,
            Act::Option(kind, choice) => self.options = self.options.with(kind, choice),
            Act::Name(player, name) => world.saves.rename(player, &name),
            Act::ShowHelp => self.overlay = Some(Overlay::Help),
            Act::Close => self.overlay = None,
            Act::Start => return self.start(None, world),
            Act::ConfirmStart => {
                let Some(Overlay::ConfirmStart(seen)) = self.overlay.take() else { return None };
                return self.start(Some(&seen), world);
            }
            Act::Resume => {
                let round = self.resumable.first().or(self.finished.as_ref())?;
                return Some(Command::Go(Navigation::Replace(round.resume_address())));
            }
        }
        None
    }
}

impl Screen for Choices {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let command = if let Input::Act(act) = input { self.act(act, world) } else { None };
        let rounds = || world.saves.tables_of(self.game).into_iter().map(|table| table.round);
        let is_local = |round: &Round| matches!(round.seating, Seating::Computer(_) | Seating::SameDevice);
        self.resumable = rounds().filter(Round::awaits_play).collect();
        self.finished = rounds().find(|round| is_local(round) && round.record().is_over());
        (self.people, self.stars) = (world.saves.load(), world.saves.stars());
        command.into_iter().collect()
    }
}
