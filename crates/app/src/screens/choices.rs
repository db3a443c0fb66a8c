//! A game's choices: opponent, side and options, with the last ones preselected.

use noughts_game::address::{Address, Level, LiveAddress, Match, Opponent, Setup};
use noughts_game::live::Code;
use noughts_game::record::Record;
use noughts_game::referee::{Player, Series};
use noughts_game::rules::{Game, Mark, OptionKind, Options};
use noughts_progress::{PlayerId, RoundKey};

use super::{Command, Input, Navigation, Screen, Signal, Step, World};
use crate::round::{Round, Seating};
use crate::saves::friends::{self, Friend};
use crate::saves::inquiry::Contact;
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
    /// Those who have joined, and which of them is to be offered the game, unless someone is to be invited.
    pub friends: Vec<Friend>,
    pub friend: Option<Code>,
    /// Whether the live server has failed to answer.
    pub is_out_of_reach: bool,
    has_asked_server: bool,
    pub level: Level,
    pub side: Mark,
    pub options: Options,
    pub names: [String; 2],
    /// The device's other players, and which of them sits opposite, unless that is a guest.
    pub others: Vec<Profile>,
    pub partner: Option<PlayerId>,
    pub stars: Stars,
    /// The latest of this game's rounds that await play, or else the last that was finished on this device.
    /// Online has only rounds with someone elsewhere.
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
    Friend(Option<Code>),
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

/// Goes to a game's choices. They open as they were last left, so they are left ready to invite someone.
pub(super) fn open_to_invite(game: Game, step: &mut Step<'_>) {
    let Choices { options, side, .. } = Choices::new(game, step.world);
    let invitation = LiveAddress::New(game, options, side).text();
    step.edit(|last: &mut LastChoices| _ = last.0.insert(game.id().into(), invitation));
    step.go(Navigation::Push(Address::Choices(game).text()));
}

impl Choices {
    /// Preselects what Start was last pressed on, or else the opponent and options of the latest round.
    pub fn new(game: Game, world: &World<'_>) -> Self {
        let mut choices = Self {
            game,
            mode: Mode::Computer,
            by_link: false,
            friends: Vec::new(),
            friend: None,
            is_out_of_reach: false,
            has_asked_server: false,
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
        choices.find_friends(world);
        choices.friend =
            choices.friends.first().filter(|friend| friend.is_free()).map(|friend| friend.room.code);
        let latest = choices.resumable.as_ref().map(|Resumable { start, .. }| {
            Address::Play(Match::new(Setup { you: Mark::X, ..start.setup() }, start.record().clone()))
        });
        let chosen = world
            .saves
            .get::<LastChoices>()
            .0
            .get(game.id())
            .and_then(|address| Address::parse(address).ok());
        chosen.or(latest).into_iter().for_each(|address| choices.preselect(address));
        choices.find_resumable(world);
        choices
    }

    fn preselect(&mut self, address: Address) {
        match address {
            Address::Live(LiveAddress::New(_, options, side)) => {
                (self.mode, self.options, self.side, self.friend) = (Mode::Online, options, side, None)
            }
            Address::Live(LiveAddress::Offer(_, _, options)) => {
                (self.mode, self.options) = (Mode::Online, options)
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
        let is_apart = |saved: &SavedRound<'_>| saved.start().is_some_and(|start| start.seating.is_apart());
        let belongs = |saved: &SavedRound<'_>| {
            saved.game() == Some(self.game) && (self.mode != Mode::Online || is_apart(saved))
        };
        let waiting: Vec<_> = rounds::under_way(saves, player).into_iter().filter(belongs).collect();
        let resumable = |saved: SavedRound<'_>| {
            let start = saved.start()?;
            let score = saved
                .outcome()
                .filter(|_| !start.seating.is_link_owed())
                .map(|outcome| start.referee.series().after(outcome));
            Some(Resumable { start, score, address: saved.address("")? })
        };
        let finished = || {
            let ended = rounds::ended(saves, player).into_iter().filter(belongs);
            let mut here = ended.filter(|saved| saved.start().is_some_and(|start| !start.seating.is_apart()));
            here.next().filter(|&saved| rounds::ends_its_series(saves, saved))
        };
        self.more_waiting = waiting.len().saturating_sub(1);
        self.resumable = waiting.first().copied().or_else(finished).and_then(resumable);
    }

    /// Those who are free to play come first.
    fn find_friends(&mut self, world: &World<'_>) {
        let joined = friends::all(world.saves, world.saves.player())
            .into_iter()
            .filter(|friend| !friend.room.has_free_seat());
        let (free, playing): (Vec<_>, Vec<_>) = joined.partition(Friend::is_free);
        self.friends = [free, playing].concat();
        self.is_out_of_reach = world.saves.contact == Contact::Silent;
    }

    /// The options that apply: no clock can run on a game by link, and the computer is never timed.
    pub fn offered(&self) -> impl Iterator<Item = OptionKind> {
        let is_by_link = self.mode == Mode::Online && self.by_link;
        options_in_force(self.game, self.options).filter(move |kind| match kind {
            OptionKind::Clock | OptionKind::Timed => !is_by_link,
            OptionKind::Time => !is_by_link && self.mode != Mode::Computer,
            OptionKind::Count => true,
        })
    }

    /// The friend whom Start would offer the game to.
    pub fn chosen_friend(&self) -> Option<&Friend> {
        self.friends.iter().find(|friend| self.is_live() && self.friend == Some(friend.room.code))
    }

    /// At one device the start alternates from X, and in a room that has had a round it alternates too.
    pub fn has_choice_of_side(&self) -> bool {
        self.mode != Mode::SameDevice && self.chosen_friend().is_none()
    }

    pub fn is_live(&self) -> bool {
        self.mode == Mode::Online && !self.by_link
    }

    fn chosen(&self) -> Match {
        let opponent =
            if self.mode == Mode::Computer { Opponent::Computer(self.level) } else { Opponent::Friend };
        let by_link = self.mode == Mode::Online;
        let options = match self.mode {
            Mode::Computer => self.options.without_time(),
            Mode::SameDevice => self.options,
            Mode::Online => self.options.untimed(),
        };
        Match::new(Setup::new(opponent, self.side, by_link), Record::new(self.game, options))
    }

    /// It discards nothing: every round under way stays in My games.
    fn start(&self, step: &mut Step<'_>) {
        let mut address = match self.chosen_friend() {
            Some(friend) if !friend.is_free() => {
                return step.go(Navigation::Replace(LiveAddress::Room(friend.room.code).text()));
            }
            Some(friend) => LiveAddress::Offer(friend.room.code, self.game, self.options).text(),
            None if self.is_live() => LiveAddress::New(self.game, self.options, self.side).text(),
            None => self.chosen().address(""),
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
            Act::Mode(mode) => {
                self.mode = mode;
                self.find_resumable(step.world);
            }
            Act::ByLink(by_link) => self.by_link = by_link,
            Act::Friend(code) => self.friend = code,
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
            Input::Signal(Signal::Wake) => {
                self.find_resumable(world);
                self.find_friends(world);
            }
            Input::Signal(_) => {}
        }
        if self.is_live() && !std::mem::replace(&mut self.has_asked_server, true) {
            step.commands.push(Command::AskForRooms);
        }
        (self.names, self.stars) = (players::suggested_names(saves), Stars::of(saves, saves.player()));
        self.others = players::all(saves).into_iter().filter(|other| other.id != saves.player()).collect();
        self.partner = players::partner(saves).map(|partner| partner.id);
        step.commands
    }
}
