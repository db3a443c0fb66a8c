//! The streams' stock, and choosing from it. A line is a game, an aim, a difficulty and the moves that set the puzzle up.

use noughts_game::fields::{check_value, hash};
use noughts_game::puzzle::{Aim, StreamPuzzle, Wish, blank};
use noughts_game::rules::Game;

/// The worker fetches this when it first needs it.
#[cfg(not(target_arch = "wasm32"))]
pub const STOCK: &str = include_str!("../../../assets/books/streams.txt");

/// Puzzles this near to each other in difficulty come in a shuffled order, so that their kinds are mixed.
const SHUFFLE: u32 = 60;

/// A puzzle whose moves have yet to be played.
pub struct Entry<'a> {
    game: Game,
    key: String,
    aim: Aim,
    difficulty: i32,
    moves: &'a str,
}

impl Entry<'_> {
    pub fn puzzle(&self) -> StreamPuzzle {
        let mut setting = blank(self.game);
        setting.replay(self.moves).expect("puzzles are legal games");
        StreamPuzzle { key: self.key.clone(), setting, aim: self.aim, difficulty: self.difficulty }
    }
}

pub fn entries(stock: &str, game: Game) -> impl Iterator<Item = Entry<'_>> {
    stock.lines().filter_map(move |line| {
        let mut words = line.strip_prefix(game.id())?.strip_prefix(' ')?.split(' ');
        let (aim, difficulty) = (Aim::parse(words.next()?)?, words.next()?.parse().ok()?);
        let moves = words.next().unwrap_or_default();
        Some(Entry { game, key: check_value(moves), aim, difficulty, moves })
    })
}

/// The same wish always gets the same puzzle. There is none once all have been seen.
pub fn deal(stock: &str, wish: &Wish) -> Option<StreamPuzzle> {
    let entries: Vec<_> = entries(stock, wish.blank.game()).collect();
    let named = wish.named.iter().find_map(|key| entries.iter().find(|entry| entry.key == *key));
    let distance = |entry: &&Entry<'_>| {
        let luck = hash(&format!("{} {}", wish.seen.len(), entry.key)) % SHUFFLE;
        entry.difficulty.abs_diff(wish.difficulty) + luck
    };
    let nearest = || entries.iter().filter(|entry| !wish.seen.contains(&entry.key)).min_by_key(distance);
    named.or_else(nearest).map(Entry::puzzle)
}
