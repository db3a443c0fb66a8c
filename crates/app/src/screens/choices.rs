//! A game's choices: opponent, side and options, with the last ones preselected.

use noughts_game::address::{Address, Level, LiveAddress, Match, Opponent, Setup};
use noughts_game::record::Record;
use noughts_game::referee::{Player, Series};
use noughts_game::rules::{Game, Mark, OptionKind, Options};
use noughts_progress::{PlayerId, RoundKey};

use super::{Command, Input, Navigation, Screen, Signal, Step, World};
use crate::round::{Round, Seating};
use crate::saves::players::{self, Profile};
use crate::saves::preferences::{LastChoices, Playing};
use crate::saves::rounds::{self, SavedRound};
use crate::saves::saving;
use crate::saves::stars::Stars;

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
    pub names: [String; 2],
    /// The device's other players, and which of them sits opposite, unless that is a guest.
    pub others: Vec<Profile>,
    pub partner: Option<PlayerId>,
    pub stars: Stars,
    /// The latest of this game's rounds that await play, or else the last that was finished on this device.
    pub resumable: Option<Resumable>,
    /// How many more await play.
    pub more_waiting: usize,
    pub is_showing_help: bool,
}

pub struct Resumable {
    /// Who plays what, on an empty board.
    pub start: Round,
    /// If it is finished and needs nothing more: the score to play on from.
    pub score: Option<Series>,
    address: String,
}

#[derive(Clone)]
pub enum Act {
    Mode(Mode),
    ByLink(bool),
    Level(Level),
    Side(Mark),
    Option(OptionKind, usize),
    Name(Player, String),
    Partner(Option<PlayerId>),
    ShowHelp,
    Close,
    Start,
    Resume,
}

/// A game's options, but for when the clock runs if there is no clock.
pub fn options_in_force(game: Game, options: Options) -> impl Iterator<Item = OptionKind> {
    let has_effect = move |&kind: &OptionKind| kind != OptionKind::Timed || options.clock_seconds().is_some();
    game.about().options.iter().copied().filter(has_effect)
}

impl Choices {
    /// Preselects what Start was last pressed on, or else the opponent and options of the latest round.
    pub fn new(game: Game, world: &World<'_>) -> Self {
        let mut choices = Self {
            game,
            mode: Mode::Computer,
            by_link: false,
            level: Level::Easy,
            side: Mark::X,
            options: Options::default(),
            names: Default::default(),
            others: Vec::new(),
            partner: None,
            stars: Stars::default(),
            resumable: None,
            more_waiting: 0,
            is_showing_help: false,
        };
        choices.find_resumable(world);
        let latest = choices.resumable.as_ref().map(|resumable| match &resumable.start {
            start if start.seating.room().is_some() => {
                Address::Live(LiveAddress::New(game, start.record().options(), Mark::X))
            }
            start => {
                Address::Play(Match::new(Setup { you: Mark::X, ..start.setup() }, start.record().clone()))
            }
        });
        let chosen = world
            .saves
            .get::<LastChoices>()
            .0
            .get(game.id())
            .and_then(|address| Address::parse(address).ok());
        chosen.or(latest).into_iter().for_each(|address| choices.preselect(address));
        choices
    }

    fn preselect(&mut self, address: Address) {
        match address {
            Address::Live(LiveAddress::New(_, options, side)) => {
                (self.mode, self.options, self.side) = (Mode::Online, options, side)
            }
            Address::Play(Match { setup, record, .. }) => {
                (self.by_link, self.side, self.level) =
                    (setup.by_link, setup.you, setup.opponent.level().unwrap_or(self.level));
                self.mode = match setup.opponent {
                    Opponent::Computer(_) => Mode::Computer,
                    Opponent::Friend if setup.by_link => Mode::Online,
                    Opponent::Friend => Mode::SameDevice,
                };
                // A game by link has no clock, which says nothing of what the player likes.
                if !(setup.by_link && self.game.offers(OptionKind::Clock)) {
                    self.options = record.options();
                }
            }
            _ => {}
        }
    }

    fn find_resumable(&mut self, world: &World<'_>) {
        let (saves, player) = (world.saves, world.saves.player());
        let is_of_game = |saved: &SavedRound<'_>| saved.game() == Some(self.game);
        let waiting: Vec<_> = rounds::under_way(saves, player).into_iter().filter(is_of_game).collect();
        let resumable = |saved: SavedRound<'_>| {
            let start = saved.start()?;
            let score = saved
                .outcome()
                .filter(|_| !start.seating.is_link_owed())
                .map(|outcome| start.referee.series().after(outcome));
            Some(Resumable { start, score, address: saved.address("")? })
        };
        let finished = || {
            let ended = rounds::ended(saves, player).into_iter().filter(is_of_game);
            let mut here = ended.filter(|saved| saved.start().is_some_and(|start| !start.seating.is_apart()));
            here.next().filter(|&saved| rounds::ends_its_series(saves, saved))
        };
        self.more_waiting = waiting.len().saturating_sub(1);
        self.resumable = waiting.first().copied().or_else(finished).and_then(resumable);
    }

    /// The options that apply: a clock cannot run on a game by link.
    pub fn offered(&self) -> impl Iterator<Item = OptionKind> {
        let is_of_clock = |kind: &OptionKind| matches!(kind, OptionKind::Clock | OptionKind::Timed);
        options_in_force(self.game, self.options)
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

    /// It discards nothing: every round under way stays in My games.
    fn start(&self, step: &mut Step<'_>) {
        let mut address = match self.is_live() {
            true => LiveAddress::New(self.game, self.options, self.side).text(),
            false => self.chosen().address(""),
        };
        step.edit(|last: &mut LastChoices| _ = last.0.insert(self.game.id().into(), address.clone()));
        // Whoever opens a link takes the side to move, so a round that the friend starts must be saved as ours first.
        if self.mode == Mode::Online && self.by_link && self.side == Mark::O {
            let (world, saves) = (step.world, step.world.saves);
            let key = RoundKey { player: saves.player(), id: world.new_round_id(), seat: 1 };
            let (seating, series) = (
                Seating::Link { me: Some(Player::One), is_owed: true },
                Series { x: Player::Two, ..Series::default() },
            );
            let names = [self.names[0].clone(), String::new()];
            let round = Round { names, ..Round::new(key, world.date, seating, self.chosen().record, series) };
            step.save_all(saving::save(saves, &round, world.now));
            address = round.played().address("");
        }
        step.go(Navigation::Replace(address));
    }

    fn act(&mut self, act: Act, step: &mut Step<'_>) {
        match act {
            Act::Mode(mode) => self.mode = mode,
            Act::ByLink(by_link) => self.by_link = by_link,
            Act::Level(level) => self.level = level,
            Act::Side(side) => self.side = side,
            Act::Option(kind, choice) => self.options = self.options.with(kind, choice),
            Act::Name(player, name) => step.save(players::rename(step.world.saves, player, &name)),
            Act::Partner(partner) => step.edit(|playing: &mut Playing| playing.partner = partner),
            Act::ShowHelp => self.is_showing_help = true,
            Act::Close => self.is_showing_help = false,
            Act::Start => self.start(step),
            Act::Resume => {
                self.resumable.iter().for_each(|round| step.go(Navigation::Replace(round.address.clone())))
            }
        }
    }
}

impl Screen for Choices {
    type Act = Act;

    fn update(&mut self, input: Input<Act>, world: &World<'_>) -> Vec<Command> {
        let (mut step, saves) = (Step::new(world), world.saves);
        match input {
            Input::Act(act) => self.act(act, &mut step),
            Input::Signal(Signal::Wake) => self.find_resumable(world),
            Input::Signal(_) => {}
        }
        (self.names, self.stars) = (players::suggested_names(saves), Stars::of(saves, saves.player()));
        self.others = players::all(saves).into_iter().filter(|other| other.id != saves.player()).collect();
        self.partner = players::partner(saves).map(|partner| partner.id);
        step.commands
    }
}
