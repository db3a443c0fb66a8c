//! Solves a small game outright, working backwards from the wins, which also copes with cycles.

use noughts_game::rules::{Action, Game, Options, Outcome, Position};
use rustc_hash::FxHashMap;

use super::{Bounds, Effort, Solver, TranspositionTable};

/// A win scores this less the turn on which it comes, so that sooner is better. Beyond any game's length.
const HORIZON: i32 = 100_000;

pub(super) struct Retrograde {
    key: Key,
    /// Each position's place in `endings`.
    index: FxHashMap<u64, u32>,
    /// `None` is a draw, whether by a full board or by endless play.
    endings: Vec<Option<Ending>>,
}

/// How a game is decided with best play and no further time-outs.
#[derive(Clone, Copy)]
struct Ending {
    mover_wins: bool,
    plies: u8,
}

impl Retrograde {
    pub fn solve(game: Game) -> Self {
        Self::solve_by(plain_key, game)
    }

    pub fn solve_by(key: Key, game: Game) -> Self {
        let start = Position::new(game, Options::default().always_timed());
        let mut graph = Graph::default();
        graph.find_or_add(key, &start);
        while let Some((number, position)) = graph.unvisited.pop() {
            graph.visit(key, number, &position);
        }
        Self { key, index: std::mem::take(&mut graph.index), endings: graph.work_backwards() }
    }

    #[cfg(test)]
    pub fn position_count(&self) -> usize {
        self.endings.len()
    }
}

#[derive(Default)]
struct Graph {
    index: FxHashMap<u64, u32>,
    unvisited: Vec<(u32, Position)>,
    endings: Vec<Option<Ending>>,
    /// For each position, how many of its moves are not yet known to lose.
    moves_not_lost: Vec<u8>,
    /// For each position, the head of a list of its parents in `links`.
    first_link: Vec<Option<u32>>,
    /// A parent, and the next link to the same child.
    links: Vec<(u32, Option<u32>)>,
}

impl Graph {
    /// Not inlined, because a browser optimises a wasm function only between calls to it.
    #[inline(never)]
    fn visit(&mut self, key: Key, number: u32, position: &Position) {
        for (_, child) in position.children() {
            let child = self.find_or_add(key, &child);
            self.link(number, child);
        }
        if let Ok(timed_out) = position.play(Action::TimeOut) {
            self.find_or_add(key, &timed_out);
        }
    }

    fn find_or_add(&mut self, key: Key, position: &Position) -> u32 {
        *self.index.entry(key(position)).or_insert_with(|| {
            let number = self.endings.len() as u32;
            self.endings.push(match position.outcome() {
                Some(Outcome::Won(winner)) => {
                    Some(Ending { mover_wins: winner == position.to_move(), plies: 0 })
                }
                _ => None,
            });
            self.moves_not_lost.push(0);
            self.first_link.push(None);
            self.unvisited.push((number, *position));
            number
        })
    }

    fn link(&mut self, parent: u32, child: u32) {
        self.moves_not_lost[parent as usize] += 1;
        let next = self.first_link[child as usize].replace(self.links.len() as u32);
        self.links.push((parent, next));
    }

    /// Breadth first, so that a win is found by its shortest route and a loss by its longest.
    fn work_backwards(mut self) -> Vec<Option<Ending>> {
        let mut queue: Vec<(usize, Ending)> = self
            .endings
            .iter()
            .enumerate()
            .filter_map(|(position, &ending)| Some((position, ending?)))
            .collect();
        let mut done = 0;
        while let Some(&(child, ending)) = queue.get(done) {
            done += 1;
            let mut link = self.first_link[child];
            while let Some((parent, next)) = link.map(|link| self.links[link as usize]) {
                let parent = parent as usize;
                self.moves_not_lost[parent] -= 1;
                if self.endings[parent].is_none() && (!ending.mover_wins || self.moves_not_lost[parent] == 0)
                {
                    let earlier = Ending { mover_wins: !ending.mover_wins, plies: ending.plies + 1 };
                    self.endings[parent] = Some(earlier);
                    queue.push((parent, earlier));
                }
                link = next;
            }
        }
        self.endings
    }
}

/// Equal only for positions with the same future.
type Key = fn(&Position) -> u64;

fn plain_key(position: &Position) -> u64 {
    let [mover, opponent] = position.mover_view();
    (mover << 32 | opponent) as u64
}

/// Where the eight turns and reflections of three by three send each cell. 0 is no cell.
const IMAGES: [[u8; 10]; 8] = [
    [0, 1, 2, 3, 4, 5, 6, 7, 8, 9],
    [0, 3, 2, 1, 6, 5, 4, 9, 8, 7],
    [0, 7, 8, 9, 4, 5, 6, 1, 2, 3],
    [0, 9, 8, 7, 6, 5, 4, 3, 2, 1],
    [0, 1, 4, 7, 2, 5, 8, 3, 6, 9],
    [0, 7, 4, 1, 8, 5, 2, 9, 6, 3],
    [0, 3, 6, 9, 2, 5, 8, 1, 4, 7],
    [0, 9, 6, 3, 8, 5, 2, 7, 4, 1],
];

/// For Advanced, whose view of a side is its cells in order of age, four bits each. It leaves an eighth as much to solve.
pub(super) fn symmetric_key_for_advanced(position: &Position) -> u64 {
    let [mover, opponent] = position.mover_view();
    let cells = (mover << 12 | opponent) as usize;
    let turned = |image: &[u8; 10]| {
        (0..6).map(|place| u64::from(image[cells >> (4 * place) & 15]) << (4 * place)).sum()
    };
    IMAGES.iter().map(turned).fold(u64::MAX, u64::min)
}

impl Solver for Retrograde {
    fn bounds(&mut self, position: &Position) -> Bounds {
        let ending = match position.outcome() {
            Some(Outcome::Draw) => None,
            _ => self.endings[self.index[&self.key(position)] as usize],
        };
        Bounds::exact(ending.map_or(0, |Ending { mover_wins, plies }| {
            let size = HORIZON - position.turns() as i32 - i32::from(plies);
            if mover_wins { size } else { -size }
        }))
    }

    fn probe(
        &mut self,
        position: &Position,
        _alpha: i32,
        _table: &mut TranspositionTable,
        _effort: &mut Effort,
    ) -> i32 {
        self.bounds(position).low
    }

    fn last_turn(&self, _position: &Position, score: i32) -> Option<u32> {
        Some((HORIZON - score.abs()) as u32)
    }

    fn key(&self, position: &Position) -> u64 {
        (self.key)(position)
    }
}
