//! Two phones in a room, and a ledger that holds every state they are sent to the moves that they made.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use noughts_game::live::{Destination, Hello, Input, Output, Refusal, Request, RoomState, Secret};
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::{Action, Game, Mark, Options};
use noughts_game::testing::game;
use tokio::time::{Instant, sleep_until};

use crate::phone::{Phone, hello};

const PATIENCE: Duration = Duration::from_secs(100);

/// A confirmed move has gone, or one is there that was not made.
#[derive(Debug)]
pub struct Broken(&'static str);

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

#[derive(Default)]
pub struct Pair {
    phones: Vec<Phone>,
    /// The moves made in each round.
    made: Vec<Vec<Action>>,
    /// The furthest round and move that each phone has been sent.
    confirmed: [(u32, usize); 2],
    pub reconnections: u32,
    /// Whether the database may refuse a request. It is then made again, as a player would.
    pub expects_failures: bool,
    was_refused: bool,
}

/// What a pair plays.
#[derive(Clone, Copy)]
pub struct Setup {
    pub game: Game,
    pub options: Options,
    /// Whether their pages are out of sight, so that each move sends a notification.
    pub is_hidden: bool,
    /// A crowd's games each start after fewer moves than this.
    pub warm_up: u32,
}

impl Setup {
    pub fn of(id: &str) -> Self {
        Self { game: game(id), options: Options::default(), is_hidden: false, warm_up: 20 }
    }
}

/// Seats that many pairs, some at a time.
pub async fn seat_all(count: usize, setup: Setup, ports: &[u16]) -> anyhow::Result<Vec<Pair>> {
    stream::iter(0..count)
        .map(|_| Pair::seat(setup, ports.to_vec()))
        .buffer_unordered(100)
        .try_collect()
        .await
}

impl Pair {
    /// With two servers, the phones start on different ones.
    pub async fn seat(setup: Setup, mut ports: Vec<u16>) -> anyhow::Result<Self> {
        let phone = |destination, ports| {
            Phone::new(Hello { is_hidden: setup.is_hidden, ..hello(destination) }, ports)
        };
        let phones =
            vec![phone(Destination::New(setup.game, setup.options, Mark::X, "Tiger".into()), ports.clone())];
        let mut pair = Self { phones, made: vec![Vec::new()], ..Self::default() };
        pair.wait(|phones| phones[0].client.room().is_some()).await?;
        ports.rotate_left(1);
        pair.phones.push(phone(Destination::Room(pair.room()?.code), ports));
        pair.wait(|phones| phones[1].client.room().is_some()).await?;
        pair.feed(1, Input::Ask(Request::Join("Panda".into()))).await?;
        pair.wait(|phones| phones.iter().all(|phone| shows(phone, |room| !room.has_free_seat()))).await?;
        Ok(pair)
    }

    pub fn secrets(&self) -> impl Iterator<Item = Secret> {
        self.phones.iter().map(|phone| phone.client.hello().secret.clone())
    }

    pub fn room(&self) -> anyhow::Result<&RoomState> {
        self.phones[0].client.room().context("no room")
    }

    pub fn is_over(&self) -> bool {
        shows(&self.phones[0], |room| room.referee.outcome().is_some())
    }

    /// Makes a random move, and gives the moment at which the opponent had it.
    pub async fn play(&mut self) -> anyhow::Result<Instant> {
        let referee = &self.room()?.referee;
        let mover = referee.series().player(referee.turn().context("the round is over")?);
        let chosen = fastrand::choice(referee.record().position().legal_moves().collect::<Vec<_>>());
        let (chosen, length) = (chosen.context("no legal move")?, referee.record().len() + 1);
        self.made.last_mut().context("no round")?.push(Action::Place(chosen));
        let has_it = |player: Player| {
            move |phones: &[Phone]| {
                shows(&phones[player as usize], |room| room.referee.record().len() == length)
            }
        };
        self.insist(&[mover], Request::Move(chosen), has_it(mover.other())).await?;
        let arrived = Instant::now();
        self.wait(has_it(mover)).await?;
        Ok(arrived)
    }

    /// Both press "Next round", if this one is over.
    pub async fn carry_on(&mut self) -> anyhow::Result<()> {
        if self.is_over() {
            self.made.push(Vec::new());
            let round = self.made.len() as u32;
            let has_begun =
                |phones: &[Phone]| phones.iter().all(|phone| shows(phone, |room| room.round == round));
            self.insist(&Player::BOTH, Request::Offer(Offer::NextRound), has_begun).await?;
        }
        Ok(())
    }

    /// After each refusal they wait a second, and one time in four they reload the page.
    async fn insist(
        &mut self,
        players: &[Player],
        request: Request,
        is_done: impl Fn(&[Phone]) -> bool,
    ) -> anyhow::Result<()> {
        let stamp = self.room()?.stamp();
        let give_up_at = Instant::now() + PATIENCE;
        let mut ask_at = Some(Instant::now());
        while !is_done(&self.phones) {
            ensure!(Instant::now() < give_up_at, "a game was stuck");
            if ask_at.take_if(|time| *time <= Instant::now()).is_some() {
                for &player in players {
                    if shows(&self.phones[player as usize], |room| room.is_current(stamp, &request)) {
                        self.feed(player as usize, Input::Ask(request.clone())).await?;
                    }
                }
            }
            self.step(ask_at.unwrap_or(give_up_at)).await?;
            if std::mem::take(&mut self.was_refused) {
                ask_at = Some(Instant::now() + Duration::from_secs(1));
                if fastrand::u8(..4) == 0 {
                    self.feed(players[0] as usize, Input::Closed).await?;
                }
            }
        }
        Ok(())
    }

    /// Has both phones read the room afresh from whatever server is running.
    pub async fn audit(&mut self) -> anyhow::Result<()> {
        for side in 0..2 {
            self.feed(side, Input::Closed).await?;
        }
        self.wait(|phones| phones.iter().all(|phone| phone.client.is_connected())).await
    }

    pub async fn idle(&mut self, until: Instant) -> anyhow::Result<()> {
        while Instant::now() < until {
            self.step(until).await?;
        }
        Ok(())
    }

    async fn wait(&mut self, is_done: impl Fn(&[Phone]) -> bool) -> anyhow::Result<()> {
        let give_up_at = Instant::now() + PATIENCE;
        while !is_done(&self.phones) {
            ensure!(Instant::now() < give_up_at, "a game was stuck");
            self.step(give_up_at).await?;
        }
        Ok(())
    }

    async fn step(&mut self, until: Instant) -> anyhow::Result<()> {
        let wake_at = self.phones.iter().filter_map(Phone::next_tick).fold(until, Instant::min);
        let (first, rest) = self.phones.split_first_mut().context("no phone")?;
        let heard = tokio::select! {
            biased;
            input = first.receive() => Some((0, input)),
            Some(input) = async { Some(rest.first_mut()?.receive().await) } => Some((1, input)),
            () = sleep_until(wake_at) => None,
        };
        if let Some((side, input)) = heard {
            self.reconnections += u32::from(input == Input::Closed);
            return self.feed(side, input).await;
        }
        for side in 0..self.phones.len() {
            self.feed(side, Input::Tick).await?;
        }
        Ok(())
    }

    async fn feed(&mut self, side: usize, input: Input) -> anyhow::Result<()> {
        let outputs = self.phones[side].handle(input).await;
        if outputs.iter().any(|output| matches!(output, Output::Changed(_))) {
            self.check(side)?;
        }
        for output in outputs {
            match output {
                Output::Refused(Refusal::NotSaved) if self.expects_failures => self.was_refused = true,
                Output::Refused(Refusal::Unavailable) | Output::Withdrawn if self.expects_failures => {}
                Output::Refused(why) => bail!("refused: {why:?}"),
                Output::Withdrawn => bail!("a move was withdrawn"),
                _ => {}
            }
        }
        Ok(())
    }

    fn check(&mut self, side: usize) -> anyhow::Result<()> {
        let room = self.phones[side].client.room().context("no room")?;
        let actions = room.referee.record().actions();
        let made = self.made.get(room.round as usize - 1);
        ensure!(made.is_some_and(|made| made.starts_with(actions)), Broken("doubled"));
        ensure!((room.round, actions.len()) >= self.confirmed[side], Broken("lost"));
        self.confirmed[side] = (room.round, actions.len());
        Ok(())
    }
}

fn shows(phone: &Phone, test: impl Fn(&RoomState) -> bool) -> bool {
    phone.client.room().is_some_and(test)
}
