//! A page with someone at it who presses anything.

use fastrand::Rng;
use noughts_game::live::{
    Client, Destination, Hello, Input, Output, Phrase, Request, RoomState, Secret, Token, Word,
};
use noughts_game::referee::{Millis, Offer};
use noughts_game::rules::{Action, Move};

use crate::{Seen, any_game};

pub struct Page {
    pub client: Client,
    pub connection: u32,
    /// Its clock has an origin of its own.
    pub offset: Millis,
    pub opens_at: Millis,
    /// That of the last link that it made to the friend's seat.
    pub seat_token: Option<Token>,
    /// The move that it is showing, and its place in the game.
    shown: Option<(usize, Move)>,
    /// Whether that move was made before a reload.
    is_resumed: bool,
}

pub fn secret(owner: u8) -> Secret {
    Secret::from_bytes([owner; 16])
}

impl Page {
    /// Some come by the room's link, and some by its code.
    pub fn new(owner: u8, room: &RoomState, rng: &mut Rng) -> Self {
        let hello = Hello::new(Destination::Room(room.code), secret(owner), String::new());
        let client = Client::new(Hello { token: room.token.filter(|_| rng.bool()), ..hello });
        let offset = rng.u64(..1 << 40);
        Self { client, connection: 0, offset, opens_at: 0, seat_token: None, shown: None, is_resumed: false }
    }

    /// It opens again with only what a page saves.
    pub fn close_until(&mut self, time: Millis) {
        let old = self.client.clone();
        self.client = Client::new(old.hello().clone());
        if let Some((room, you)) = old.room().zip(old.you()) {
            let unsent = old.unsent().map(|(stamp, request)| (stamp, request.clone()));
            self.client = self.client.clone().resuming(room.clone(), you, unsent);
        }
        self.shown.take_if(|_| old.you().is_none());
        (self.connection, self.opens_at, self.is_resumed) = (self.connection + 1, time, self.shown.is_some());
    }

    pub fn is_left_waiting(&self) -> bool {
        let seated = self.client.room().zip(self.client.you());
        seated.is_some_and(|(room, you)| room.is_away(you.other()) && room.claim_time(you).is_some())
    }

    /// `passed_on` is a link to a seat that someone has sent it.
    pub fn whim(&mut self, passed_on: Option<Token>, rng: &mut Rng) -> Input {
        let Some(room) = self.client.room() else { return Input::Woke };
        let moves: Vec<Move> = room.referee.record().position().legal_moves().collect();
        let (game, options) = any_game(rng);
        let offers =
            [Offer::TakeBack, Offer::Draw, Offer::Restart, Offer::NextRound, Offer::Game(game, options)];
        let is_visitor = self.client.you().is_none();
        Input::Ask(match (rng.u32(..70), room.offer(), passed_on) {
            _ if is_visitor && room.has_free_seat() => Request::Join("a name".into()),
            (0..2, _, Some(token)) if is_visitor => Request::Rejoin(token),
            (6.., ..) if is_visitor => return Input::Tick,
            (0, ..) => return Input::Closed,
            (1, ..) => return Input::Woke,
            _ if self.is_left_waiting() => Request::Claim,
            (2, ..) => rng.choice([Request::Resign, Request::CallOff, Request::Withdraw]).unwrap(),
            (3, ..) => Request::Claim,
            (4, ..) if rng.bool() => Request::Invite(*self.seat_token.insert(Token(rng.u128(..)))),
            (4, ..) => Request::Say(rng.choice(Phrase::WORDS).unwrap().0),
            (5, ..) => Request::Hidden(rng.u32(..3) == 0),
            (6..11, ..) => Request::Offer(rng.choice(offers).unwrap()),
            (11..16, Some(_), _) => rng.choice([Request::Decline, Request::Withdraw]).unwrap(),
            (16..30, Some((_, offer)), _) => Request::Offer(offer),
            _ => rng.choice(moves).map_or(Request::Offer(Offer::NextRound), Request::Move),
        })
    }

    /// A move that it showed must be confirmed, or visibly withdrawn.
    pub fn feed(&mut self, input: Input, now: Millis, seen: &mut Seen) -> Vec<Output> {
        let outputs = self.client.handle(input, now + self.offset);
        let actions = self.client.room().map_or(&[][..], |room| room.referee.record().actions());
        match (self.shown, self.client.pending_move()) {
            (None, pending) => {
                (self.shown, self.is_resumed) = (pending.map(|chosen| (actions.len(), chosen)), false)
            }
            (Some((_, chosen)), Some(pending)) => assert_eq!(chosen, pending),
            (Some(_), None) if outputs.contains(&Output::Withdrawn) => {
                self.shown = None;
                seen.count("withdrawn");
            }
            (Some((place, chosen)), None) => {
                assert_eq!(actions.get(place), Some(&Action::Place(chosen)));
                self.shown = None;
                seen.count(if self.is_resumed { "resumed" } else { "confirmed" });
            }
        }
        outputs
    }
}
