//! Two phones in a room, and a ledger that holds every state they are sent to the moves that they made.

use std::fmt;
use std::net::Ipv4Addr;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use noughts_game::live::{Destination, Input, Output, Request, RoomState};
use noughts_game::referee::{Offer, Player};
use noughts_game::rules::{Action, Mark, Options};
use noughts_game::testing::game;
use tokio::time::{Instant, sleep_until};

use crate::phone::Phone;

/// A confirmed move has gone, or one is there that was not made.
#[derive(Debug)]
pub struct Broken(&'static str);

impl fmt::Display for Broken {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)
    }
}

pub struct Pair {
    phones: Vec<Phone>,
    /// The moves made in each round.
    made: Vec<Vec<Action>>,
    /// The furthest round and move that each phone has been sent.
    confirmed: [(u32, usize); 2],
    pub reconnections: u32,
}

/// Seats that many pairs, some at a time.
pub async fn seat_all(count: usize, id: &'static str, ports: &[u16]) -> anyhow::Result<Vec<Pair>> {
    stream::iter(0..count).map(|_| Pair::seat(id, ports.to_vec())).buffer_unordered(100).try_collect().await
}

impl Pair {
    /// With two servers, the phones start on different ones.
    pub async fn seat(id: &str, mut ports: Vec<u16>) -> anyhow::Result<Self> {
        let address = || Ipv4Addr::from_bits(10 << 24 | fastrand::u32(..1 << 24));
        let destination = Destination::New(game(id), Options::default(), Mark::X, "Tiger".into());
        let phones = vec![Phone::new(destination, ports.clone(), address())];
        let mut pair = Self { phones, made: vec![Vec::new()], confirmed: [(0, 0); 2], reconnections: 0 };
        pair.wait(|phones| phones[0].client.room().is_some()).await?;
        ports.rotate_left(1);
        pair.phones.push(Phone::new(Destination::Room(pair.room()?.code), ports, address()));
        pair.wait(|phones| phones[1].client.room().is_some()).await?;
        pair.feed(1, Input::Ask(Request::Join("Panda".into()))).await?;
        pair.wait(|phones| phones.iter().all(|phone| shows(phone, |room| !room.has_free_seat()))).await?;
        Ok(pair)
    }

    fn room(&self) -> anyhow::Result<&RoomState> {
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
        self.feed(mover as usize, Input::Ask(Request::Move(chosen))).await?;
        let has_it = |player: Player| {
            move |phones: &[Phone]| {
                shows(&phones[player as usize], |room| room.referee.record().len() == length)
            }
        };
        self.wait(has_it(mover.other())).await?;
        let arrived = Instant::now();
        self.wait(has_it(mover)).await?;
        Ok(arrived)
    }

    /// Both press "Next round", if this one is over.
    pub async fn carry_on(&mut self) -> anyhow::Result<()> {
        if self.is_over() {
            self.made.push(Vec::new());
            let round = self.made.len() as u32;
            for side in 0..2 {
                self.feed(side, Input::Ask(Request::Offer(Offer::NextRound))).await?;
            }
            self.wait(|phones| phones.iter().all(|phone| shows(phone, |room| room.round == round))).await?;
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
        let give_up_at = Instant::now() + Duration::from_secs(60);
        while !is_done(&self.phones) {
            ensure!(Instant::now() < give_up_at, "a game was stuck for a minute");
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
