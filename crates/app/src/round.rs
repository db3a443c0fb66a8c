//! A round as one device knows it: the referee's state, who sits where, and what only this device has seen.

use noughts_game::address::{Level, Match, Opponent, Setup};
use noughts_game::live::{Code, RoomState};
use noughts_game::record::Record;
use noughts_game::referee::{Player, Referee, RoundId, Series};
use noughts_game::rules::{Action, Game, Mark, Outcome};
use noughts_game::typed::look_alike;
use noughts_progress::{Fate, PlayerId, RoundKey};

use crate::saves::people::kept_name;
use crate::words;

/// Seconds since 1970. 0 stands for a date that was never recorded.
pub type Date = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seating {
    /// The person is Player 1.
    Computer(Level),
    SameDevice,
    Link {
        /// Who holds this device. Version 1 did not record that, so its games learn it from their next move.
        me: Option<Player>,
        /// Whether the friend has yet to be sent the game as it stands.
        is_owed: bool,
    },
    Live {
        code: Code,
        /// `None` for a watcher.
        me: Option<Player>,
    },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    /// Where it is saved.
    pub key: RoundKey,
    /// Its id in addresses. That is its key's, unless one link went to two friends and began two games.
    pub id: RoundId,
    /// When it was last played.
    pub date: Date,
    pub seating: Seating,
    /// Where two of the device's players sit together: which of the two this round's player is, and who the other is.
    pub shared_as: Option<Player>,
    pub partner: Option<PlayerId>,
    /// The names that Player 1 and Player 2 have in this series, if any.
    pub names: [String; 2],
    pub referee: Referee,
    /// By link: the round before, until a link has certainly carried its end to the friend.
    pub previous: Option<(RoundId, Record)>,
    /// Actions taken back, the next to redo last.
    pub undone: Vec<Action>,
    /// Whether undo or the coach has been used.
    pub is_helped: bool,
    /// Whether Player 1, and Player 2, have had the Helper.
    pub had_helper: [bool; 2],
    /// Whether the board shows where every move leads.
    pub shows_values: bool,
    /// Whether the "Time's up" dialog is waiting.
    pub is_time_up: bool,
    pub origin: Origin,
}

/// Where a round came from, which decides whether it is saved and counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Played,
    /// An earlier release saved it, and had counted it or never would.
    Settled,
    /// A position to try, which lives in its address alone. Restart goes back to this many moves, or with 0 begins a real round.
    Practice(usize),
    /// A finished game that came in an address. Nobody in it is "you".
    SomeoneElse,
}

impl Seating {
    pub fn opponent(self) -> Opponent {
        match self {
            Self::Computer(level) => Opponent::Computer(level),
            Self::SameDevice | Self::Link { .. } | Self::Live { .. } => Opponent::Friend,
        }
    }

    /// The seat of `me` as a round's key holds it: 0 for none.
    pub fn seat_number(self) -> u8 {
        self.me().map_or(0, |me| me.number() as u8)
    }

    /// The one person at this device, if there is only one.
    pub fn me(self) -> Option<Player> {
        match self {
            Self::Computer(_) => Some(Player::One),
            Self::SameDevice => None,
            Self::Link { me, .. } | Self::Live { me, .. } => me,
        }
    }

    pub fn room(self) -> Option<Code> {
        if let Self::Live { code, .. } = self { Some(code) } else { None }
    }

    pub fn is_watching(self) -> bool {
        matches!(self, Self::Live { me: None, .. })
    }

    pub fn is_link(self) -> bool {
        matches!(self, Self::Link { .. })
    }

    /// Whether the opponent is a person at another device.
    pub fn is_apart(self) -> bool {
        matches!(self, Self::Link { .. } | Self::Live { .. })
    }

    pub fn with_link_owed(self, is_owed: bool) -> Self {
        if let Self::Link { me, .. } = self { Self::Link { me, is_owed } } else { self }
    }

    pub fn is_link_owed(self) -> bool {
        matches!(self, Self::Link { is_owed: true, .. })
    }
}

impl Round {
    pub fn new(key: RoundKey, date: Date, seating: Seating, record: Record, series: Series) -> Self {
        Self {
            key,
            id: key.id,
            date,
            seating,
            shared_as: None,
            partner: None,
            names: Default::default(),
            // Nobody is timed but at their own device.
            referee: Referee::new(record, series, seating.me().map(Player::other)),
            previous: None,
            undone: Vec::new(),
            is_helped: false,
            had_helper: [false; 2],
            shows_values: false,
            is_time_up: false,
            origin: Origin::Played,
        }
    }

    /// The game that an address describes, with no score. A link comes on one's own turn.
    pub fn addressed(played: &Match, key: RoundKey, date: Date) -> Self {
        let Match { setup, record, .. } = played;
        let series =
            Series { x: if setup.you == Mark::X { Player::One } else { Player::Two }, ..Series::default() };
        let seating = match setup.opponent.level() {
            Some(level) => Seating::Computer(level),
            None if setup.by_link => {
                let me = (!record.is_over()).then(|| series.player(record.position().to_move()));
                Seating::Link { me, is_owed: false }
            }
            None => Seating::SameDevice,
        };
        Self::new(key, date, seating, record.clone(), series)
    }

    /// The round that a room is on, as seen from the seat `me` or by a watcher.
    pub fn in_room(room: &RoomState, me: Option<Player>, player: PlayerId, date: Date) -> Self {
        let (referee, seating) = (room.referee.clone(), Seating::Live { code: room.code, me });
        let key = RoundKey { player, id: room.round_id, seat: seating.seat_number() };
        let names = room.seats.clone().map(|sitter| sitter.unwrap_or_default().name);
        let start = Self::new(key, date, seating, referee.record().truncated(0), referee.series());
        Self { referee, names, ..start }
    }

    /// The same round, at another point.
    pub fn at(self, record: Record) -> Self {
        Self {
            referee: Referee::new(record, self.referee.series(), self.seating.me().map(Player::other)),
            ..self
        }
    }

    /// The same round, with this score before it.
    pub fn with_series(self, series: Series) -> Self {
        Self {
            referee: Referee::new(self.record().clone(), series, self.seating.me().map(Player::other)),
            ..self
        }
    }

    /// The same round afresh, from its first `length` moves. By link, a friend who is to start needs the link for that.
    pub fn restarted(&self, length: usize) -> Self {
        let fresh = Self {
            undone: Vec::new(),
            is_helped: false,
            had_helper: [false; 2],
            shows_values: false,
            is_time_up: false,
            ..self.clone()
        };
        let round = fresh.at(self.record().truncated(length));
        let is_owed = round.turn_here().is_none() || round.previous.is_some() && self.seating.is_link_owed();
        Self { seating: round.seating.with_link_owed(is_owed), ..round }
    }

    /// The round that follows in the series. By link its id follows from this one's, so it is the same whoever begins it.
    pub fn next(&self, key: RoundKey, changes_sides: bool) -> Self {
        let score = self.referee.score();
        let series = Series { x: if changes_sides { score.x.other() } else { score.x }, ..score };
        let id = if self.id == self.key.id { key.id } else { self.id.next(0) };
        // The friend lacks a result that was not sent, and always the news of a restart.
        let is_news = self.seating.is_link_owed() || self.seating.is_link() && !self.record().is_over();
        let previous = is_news.then(|| (self.id, self.record().clone()));
        let seating = self.seating.with_link_owed(is_news);
        Self { key, id, seating, previous, origin: Origin::Played, ..self.clone() }
            .with_series(series)
            .restarted(0)
    }

    pub fn record(&self) -> &Record {
        self.referee.record()
    }

    pub fn game(&self) -> Game {
        self.record().game()
    }

    /// The mark of the one person at this device, if there is only one.
    pub fn my_mark(&self) -> Option<Mark> {
        Some(self.referee.series().mark(self.seating.me()?))
    }

    /// The side of the player whose round it is, if it has one.
    pub fn own_mark(&self) -> Option<Mark> {
        let own = self.seating.me().or(self.shared_as).filter(|_| self.origin != Origin::SomeoneElse)?;
        Some(self.referee.series().mark(own))
    }

    /// The seat to move, if someone at this device holds it.
    pub fn turn_here(&self) -> Option<Mark> {
        let is_ours =
            |&seat: &Mark| !self.seating.is_watching() && self.my_mark().is_none_or(|mine| mine == seat);
        self.referee.turn().filter(is_ours)
    }

    /// The computer's level, if it is its turn.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.seating
            .opponent()
            .level()
            .filter(|_| self.referee.turn().is_some() && self.turn_here().is_none())
    }

    pub fn setup(&self) -> Setup {
        Setup::new(self.seating.opponent(), self.my_mark().unwrap_or_default(), self.seating.is_link())
    }

    /// As in the address bar and in links. Only a friend needs the score, and a position to try has no id.
    pub fn played(&self) -> Match {
        let series = if self.seating.is_link() { self.referee.series() } else { Series::default() };
        let round = Some((self.id, series)).filter(|_| !matches!(self.origin, Origin::Practice(_)));
        let (previous, conceded) = (self.previous.clone(), self.referee.conceded());
        Match { setup: self.setup(), record: self.record().clone(), round, previous, conceded }
    }

    /// Whether an address has the same players, sides and options.
    pub fn is_set_up_as(&self, played: &Match) -> bool {
        self.setup() == played.setup && self.record().positions()[0] == played.record.positions()[0]
    }

    /// Whether there is anything to come back to: a move, a score, a link to send, or a friend who is waiting.
    pub fn is_worth_saving(&self) -> bool {
        let has_begun =
            !self.record().is_empty() || !self.undone.is_empty() || self.referee.series().has_score();
        has_begun
            || self.previous.is_some()
            || self.seating.room().is_some()
            || self.seating.is_link_owed()
            || self.seating.is_link() && self.turn_here().is_none()
    }

    /// Whether the round's player has, or X where it has none. The other side's Helper is no help to them.
    pub fn has_had_help(&self) -> bool {
        let own = self.referee.series().player(self.own_mark().unwrap_or_default());
        self.is_helped || self.had_helper[own as usize]
    }

    /// The result for the round's player, or for X where it has none.
    pub fn fate(&self) -> Option<Fate> {
        Some(match self.referee.outcome()? {
            Outcome::Draw => Fate::Drew,
            Outcome::Won(winner) if winner != self.own_mark().unwrap_or_default() => Fate::Lost,
            Outcome::Won(_) if self.has_had_help() => Fate::WonWithHelp,
            Outcome::Won(_) => Fate::Won,
        })
    }

    pub fn who_plays(&self, mark: Mark) -> Who {
        self.who(self.referee.series().player(mark))
    }

    /// Who a player is, to whoever holds this device. A name that the other also goes by gets the player's number.
    pub fn who(&self, player: Player) -> Who {
        let mut who = self.as_named(player);
        if let Who::You(Some(name)) | Who::Named(name) = &mut who
            && look_alike(name, &words::name(&self.as_named(player.other())))
        {
            *name = format!("{name} ({})", player.number());
        }
        who
    }

    fn as_named(&self, player: Player) -> Who {
        let given = |index: usize| Some(kept_name(&self.names[index])).filter(|name| !name.is_empty());
        match (self.seating, self.seating.me()) {
            (Seating::Computer(level), _) if player == Player::Two => Who::Computer(level, self.game()),
            _ if self.origin == Origin::SomeoneElse => Who::Numbered(player),
            (Seating::Live { .. }, Some(me)) if me == player => Who::You(given(player as usize)),
            (Seating::Live { .. }, me) => given(player as usize)
                .map_or(if me.is_some() { Who::Friend } else { Who::Numbered(player) }, Who::Named),
            (_, Some(me)) if me == player => Who::You(given(0)),
            (_, Some(_)) => Who::Friend,
            (Seating::SameDevice, _) => given(player as usize).map_or(Who::Numbered(player), Who::Named),
            _ => Who::Numbered(player),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Who {
    /// The one person at this device, and any name that they have given.
    You(Option<String>),
    /// What a level is called depends on the game.
    Computer(Level, Game),
    /// At the other end of a link, or in a live room with no name.
    Friend,
    Named(String),
    Numbered(Player),
}
