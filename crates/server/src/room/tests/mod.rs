mod friends;
mod notices;
mod pace;
mod rounds;

use noughts_game::live::{Request, Secret};
use noughts_game::referee::Offer;
use noughts_game::rules::Move;
use noughts_game::testing::record;

use super::seat::DAY;
use super::*;

const HERE: ServerId = 7;

fn key(number: u8) -> Key {
    Key::of(&Secret::from_bytes([number; 16]))
}

/// Someone who came by the code alone, on a page that is in sight.
fn visitor(number: u8) -> Visitor {
    Visitor { key: key(number), token: None, is_hidden: false }
}

fn limits() -> Limits {
    Limits { claim_after: 3 * DAY, ..Limits::default() }
}

/// The empty board of a game, which may be followed by options as in an address.
fn start(address: &str) -> Record {
    let (game, options) = address.split_once('?').unwrap_or((address, ""));
    record(&format!("{game}?vs=friend&{options}"))
}

/// Ann, who has key 1 and plays X, has made it for the game in this address.
fn invitation(address: &str) -> Room {
    let start = start(address);
    let plan = Plan { game: start.game(), options: start.options(), mark: Mark::X, name: "Ann".into() };
    Room::new(key(1).code(0), key(1), &plan, &limits(), 0).unwrap()
}

/// Bo has joined with key 2. Both are here, and these moves were made at time 0.
fn room(address: &str, moves: &[u8]) -> Room {
    let mut room = invitation(address);
    ask(&mut room, 2, Request::Join("Bo".into()), 0).unwrap();
    attend(&mut room, &[1, 2], 0);
    play(&mut room, moves, 0);
    room
}

fn play(room: &mut Room, moves: &[u8], now: Millis) {
    for &number in moves {
        let who = room.state.mover().unwrap().number() as u8;
        ask(room, who, Request::Move(Move(number)), now).unwrap();
    }
}

fn ask(room: &mut Room, who: u8, request: Request, now: Millis) -> Result<(), Refusal> {
    room.ask(key(who), room.state.stamp(), &request, &limits(), now)
}

/// Also sees that the request changed nothing.
fn refusal(room: &mut Room, who: u8, request: Request, now: Millis) -> Refusal {
    room.wake(now);
    let before = room.clone();
    let why = ask(room, who, request, now).unwrap_err();
    assert_eq!(*room, before);
    why
}

fn attend(room: &mut Room, who: &[u8], now: Millis) {
    room.attend(HERE, &who.iter().copied().map(visitor).collect::<Vec<_>>(), now);
}

/// Ann offers, and Bo accepts.
fn agree(room: &mut Room, offer: Offer, now: Millis) {
    for who in [1, 2] {
        ask(room, who, Request::Offer(offer), now).unwrap();
    }
}

fn another(address: &str) -> Offer {
    let start = start(address);
    Offer::Game(start.game(), start.options())
}

fn moves(room: &Room) -> String {
    room.state.referee.record().moves_text()
}

/// As a server finds it after a commit.
fn stored(room: &mut Room) -> Room {
    room.take_effects();
    let read = Room::read(&room.state.text(), &room.seats_text(), &limits()).unwrap();
    assert_eq!(read, *room);
    read
}
