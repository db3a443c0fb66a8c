//! Rooms that are put straight into a database.

use anyhow::{Context, anyhow};
use noughts_game::live::{Code, PastRound, Request, Secret};
use noughts_game::referee::{Millis, Offer, Player};
use noughts_game::rules::{Mark, Options};
use noughts_game::testing::game;
use noughts_server::room::{Key, Plan, Room};
use noughts_server::settings::Limits;
use noughts_server::store::{Row, Stage, Write};

pub fn secret(player: Player) -> Secret {
    Secret::from_bytes([player as u8; 16])
}

/// One room, from which any number are copied. Their players all have the same two secrets.
pub struct Model {
    room: Room,
    limits: Limits,
    now: Millis,
}

/// The model's texts.
pub struct Stencil {
    row: Row,
    rounds: Vec<PastRound>,
}

impl Model {
    pub fn joined(id: &str, now: Millis) -> anyhow::Result<Self> {
        let plan = Plan {
            game: game(id),
            options: Options::default().untimed(),
            mark: Mark::X,
            name: "Tiger".into(),
        };
        let limits = Limits::default();
        let room = Room::new(Code::from_bits(0), Key::of(&secret(Player::One)), &plan, &limits, now);
        let mut model = Self { room: room.map_err(|why| anyhow!("{why:?}"))?, limits, now };
        model.ask(Player::Two, Request::Join("Panda".into()))?;
        Ok(model)
    }

    /// Makes random moves, none of which ends the round.
    pub fn play(&mut self, moves: usize) -> anyhow::Result<()> {
        for _ in 0..moves {
            let state = self.room.state();
            let quiet =
                state.referee.record().position().children().filter(|(_, next)| next.outcome().is_none());
            let (chosen, _) =
                fastrand::choice(quiet.collect::<Vec<_>>()).context("every move ends the round")?;
            self.ask(state.mover().context("the round is over")?, Request::Move(chosen))?;
        }
        Ok(())
    }

    pub fn next_round(&mut self) -> anyhow::Result<()> {
        self.ask(Player::One, Request::Resign)?;
        Player::BOTH.into_iter().try_for_each(|player| self.ask(player, Request::Offer(Offer::NextRound)))
    }

    fn ask(&mut self, player: Player, request: Request) -> anyhow::Result<()> {
        let (key, stamp) = (Key::of(&secret(player)), self.room.state().stamp());
        self.room.ask(key, stamp, &request, &self.limits, self.now).map_err(|why| anyhow!("{why:?}"))
    }

    pub fn stencil(mut self) -> Stencil {
        let (rounds, state) = (self.room.take_effects().rounds, self.room.state());
        let (code, expires_at) = (state.code, self.now + self.limits.keep);
        Stencil {
            row: Row { code, version: 1, expires_at, state: state.text(), seats: self.room.seats_text() },
            rounds,
        }
    }
}

impl Stencil {
    pub fn write(&self, code: Code, has_rounds: bool) -> Write {
        let state = self.row.state.replacen(&self.row.code.to_string(), &code.to_string(), 1);
        let rounds = self.rounds.iter().filter(|_| has_rounds);
        Write {
            rounds: rounds.map(|round| (round.number, PastRound { code, ..round.clone() }.text())).collect(),
            maker: Some(fastrand::u16(..)),
            ..Write::new(Row { code, state, ..self.row.clone() }, Stage::Played)
        }
    }
}
