//! A round as one device knows it: the referee's state, who sits where, and what only this device has seen.

use noughts_game::address::{Level, LiveAddress, Match, Opponent, Setup};
use noughts_game::live::{Code, RoomState};
use noughts_game::record::Record;
use noughts_game::referee::{Player, Referee, RoundId, Series};
use noughts_game::rules::{Action, Game, Mark, Outcome};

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

/// How a round went for the side that it is counted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Won,
    WonWithHelp,
    Drew,
    Lost,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Round {
    pub id: RoundId,
    /// When it was last played.
    pub date: Date,
    pub seating: Seating,
    /// The names that Player 1 and Player 2 have given, if any.
    pub names: [String; 2],
    pub referee: Referee,
    /// Actions taken back, the next to redo last.
    pub undone: Vec<Action>,
    /// Whether undo or the coach has been used.
    pub is_helped: bool,
    /// Whether the "Time's up" dialog is waiting.
    pub is_time_up: bool,
    pub origin: Origin,
}

/// Where a round came from, as far as that bears on counting it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    Begun,
    /// An address that names no round, at an earlier point of this past round.
    Replay(RoundId),
    /// It arrived finished, or version 1 has counted it.
    Settled,
}

impl Seating {
    pub fn opponent(self) -> Opponent {
        match self {
            Self::Computer(level) => Opponent::Computer(level),
            Self::SameDevice | Self::Link { .. } | Self::Live { .. } => Opponent::Friend,
        }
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

    pub fn is_link_owed(self) -> bool {
        matches!(self, Self::Link { is_owed: true, .. })
    }
}

impl Round {
    pub fn new(id: RoundId, date: Date, seating: Seating, record: Record, series: Series) -> Self {
        let origin = if record.is_over() { Origin::Settled } else { Origin::Begun };
        // Nobody is timed but at their own device.
        let referee = Referee::new(record, series, seating.me().map(Player::other));
        let names = Default::default();
        Self {
            id,
            date,
            seating,
            names,
            referee,
            undone: Vec::new(),
            is_helped: false,
            is_time_up: false,
            origin,
        }
    }

    /// The round that an address describes, to someone who has not seen it before. A link comes on one's own turn.
    pub fn addressed(played: &Match, id: RoundId, date: Date) -> Self {
        let Match { setup, record, round } = played;
        let (id, mut series) = round.filter(|_| setup.by_link).unwrap_or((id, Series::default()));
        let seating = match setup.opponent.level() {
            Some(level) => {
                series.x = if setup.you == Mark::X { Player::One } else { Player::Two };
                Seating::Computer(level)
            }
            None if setup.by_link => {
                let me = (!record.is_over()).then(|| series.player(record.position().to_move()));
                Seating::Link { me, is_owed: false }
            }
            None => Seating::SameDevice,
        };
        Self::new(id, date, seating, record.clone(), series)
    }

    /// The round that a room is on, as its player `me` or a watcher sees it.
    pub fn in_room(room: &RoomState, me: Option<Player>, date: Date) -> Self {
        let (referee, seating) = (room.referee.clone(), Seating::Live { code: room.code, me });
        let names = room.seats.clone().map(|sitter| sitter.unwrap_or_default().name);
        let blank = Self::new(room.round_id, date, seating, referee.record().truncated(0), referee.series());
        Self { referee, names, ..blank }
    }

    /// The same round, further on.
    pub fn continued(&self, record: &Record, date: Date) -> Self {
        let fresh = Self::new(self.id, date, self.seating, record.clone(), self.referee.series());
        Self { names: self.names.clone(), is_helped: self.is_helped, origin: self.origin, ..fresh }
    }

    /// The same, with this score before it.
    pub fn with_series(self, series: Series) -> Self {
        let scored = Self::new(self.id, self.date, self.seating, self.record().clone(), series);
        Self { referee: scored.referee, ..self }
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

    /// As in the address bar and in links: only a game by link needs to name its round there.
    pub fn played(&self) -> Match {
        let round = self.seating.is_link().then_some((self.id, self.referee.series()));
        Match { setup: self.setup(), record: self.record().clone(), round }
    }

    /// An address that opens this very round, however it has gone on since.
    pub fn resume_address(&self) -> String {
        if let Some(code) = self.seating.room() {
            return LiveAddress::Room(code).text();
        }
        Match { round: Some((self.id, self.referee.series())), ..self.played() }.address("")
    }

    /// Whether an address has the same players, sides and options.
    pub fn is_set_up_as(&self, played: &Match) -> bool {
        self.setup() == played.setup && self.record().positions()[0] == played.record.positions()[0]
    }

    /// Whether there is a game to finish or a link to send.
    pub fn is_under_way(&self) -> bool {
        self.record().is_under_way() || self.seating.is_link_owed()
    }

    /// Whether there is a game or a score to come back to.
    pub fn is_worth_keeping(&self) -> bool {
        self.is_under_way() || self.referee.score().has_score()
    }

    /// Whether losing it would be a loss: one finished game is in the archive, but a game under way or a longer score is not.
    pub fn is_irreplaceable(&self) -> bool {
        self.is_under_way() || self.referee.series().has_score()
    }

    /// Whether the menu should invite the player back: to a game, or to a round that is set up and waiting.
    pub fn awaits_play(&self) -> bool {
        let is_set_up = self.is_worth_keeping() || self.seating.room().is_some();
        self.is_under_way() || is_set_up && !self.record().is_over()
    }

    /// The result for the person, or for X where two share the device.
    pub fn fate(&self) -> Option<Fate> {
        Some(match self.referee.outcome()? {
            Outcome::Draw => Fate::Drew,
            Outcome::Won(winner) if winner != self.my_mark().unwrap_or_default() => Fate::Lost,
            Outcome::Won(_) if self.is_helped => Fate::WonWithHelp,
            Outcome::Won(_) => Fate::Won,
        })
    }

    pub fn who_plays(&self, mark: Mark) -> Who {
        self.who(self.referee.series().player(mark))
    }

    /// Who a player is, to whoever holds this device.
    pub fn who(&self, player: Player) -> Who {
        let given = |index: usize| Some(self.names[index].clone()).filter(|name| !name.is_empty());
        match (self.seating, self.seating.me()) {
            (Seating::Live { .. }, Some(me)) if me == player => Who::You(given(player as usize)),
            (Seating::Live { .. }, me) => given(player as usize)
                .map_or(if me.is_some() { Who::Friend } else { Who::Numbered(player) }, Who::Named),
            (_, Some(me)) if me == player => Who::You(given(0)),
            (Seating::Computer(level), _) => Who::Computer(level, self.game()),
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
