//! Our side of `scripts/bench ultimate`.

use std::io::{self, Write};
use std::time::Instant;

use fastrand::Rng;
use noughts_engine::Engine;
use noughts_engine::self_play::play_out;
use noughts_engine::ultimate::random_play::{random_move, random_playout};
use noughts_engine::ultimate::state::State;
use noughts_game::address::{Level, Match, Setup};
use noughts_game::record::Record;
use noughts_game::rules::{Game, Move, Options, Outcome};

/// The move numbers at which Expert is timed. Later, it often has a proof before its playouts run out.
const TIMED_PLIES: [usize; 3] = [4, 14, 24];

fn blank() -> Record {
    Record::new(Game::from_id("ultimate").expect("Ultimate is registered"), Options::default())
}

pub fn print_counts(longest: u32) -> io::Result<()> {
    (1..=longest).try_for_each(|length| writeln!(io::stdout(), "{}", State::START.sequences(length)))
}

/// A line for each game: each turn as `move:legal,moves`, then the result. Fails if the bitboards and the rules differ.
pub fn print_random_games(count: u32) -> io::Result<()> {
    let (mut rng, mut out) = (Rng::with_seed(1), io::BufWriter::new(io::stdout()));
    for _ in 0..count {
        let (mut state, mut position) = (State::START, *blank().position());
        while !state.is_over() {
            let spot = random_move(&state, &mut rng);
            let legal: Vec<String> = position.legal_moves().map(|chosen| chosen.0.to_string()).collect();
            write!(out, "{}:{} ", Move::from(spot).0, legal.join(","))?;
            state.play(spot);
            position = position
                .after(spot.into())
                .filter(|next| {
                    state.moves().map(Move::from).eq(next.legal_moves()) && state.outcome() == next.outcome()
                })
                .ok_or_else(|| {
                    io::Error::other(format!("the bitboards and the rules differ at {state:?}"))
                })?;
        }
        writeln!(
            out,
            "{}",
            if let Some(Outcome::Won(winner)) = position.outcome() { winner.id() } else { "draw" }
        )?;
    }
    out.flush()
}

pub fn print_playouts(count: u32) -> io::Result<()> {
    let mut rng = Rng::with_seed(1);
    let draws = (0..count).filter(|_| random_playout(State::START, &mut rng) == Outcome::Draw).count();
    writeln!(io::stdout(), "{draws} of {count} were drawn")
}

/// For a game of Hard against Hard: `perfect`, an address and Expert's milliseconds for some of its positions, and then
/// `review` and the whole game's address.
pub fn print_timings(seed: u64) -> io::Result<()> {
    let mut engine = Engine::new(seed);
    let game = play_out(&blank(), |record| engine.choose(Level::Hard, record.position()));
    let address = |record: Record| Match::new(Setup::default(), record).address("");
    for plies in TIMED_PLIES.into_iter().filter(|&plies| plies < game.len()) {
        // This leaves no tree for Expert to start from.
        engine.choose(Level::Easy, blank().position());
        let started = Instant::now();
        engine.choose(Level::Perfect, &game.positions()[plies]);
        let milliseconds = started.elapsed().as_millis();
        writeln!(io::stdout(), "perfect\t{}\t{milliseconds}", address(game.truncated(plies)))?;
    }
    writeln!(io::stdout(), "review\t{}", address(game))
}
