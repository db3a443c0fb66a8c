//! Solves a small game outright, working backwards from the wins, which also copes with cycles.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use super::{Bounds, Effort, Solver, Table};
use crate::rules::{Action, Game, OptionKind, Options, Outcome, Position, Timed};

/// A win scores this less the turn on which it comes, so that sooner is better. Beyond any game's length.
const HORIZON: i32 = 100_000;

pub(super) struct Retrograde {
    /// Each position's place in `plies`.
    index: FxHashMap<u64, u32>,
    /// Plies to the end with best play and no further time-outs: odd if the mover wins, even if not.
    /// `None` is a draw, whether by a full board or by endless play.
    plies: Vec<Option<u8>>,
}

impl Retrograde {
    pub fn solve(game: Game) -> Self {
        // Timing every turn reaches each position that any choice of options can.
        let start = Position::new(game, Options::default().with(OptionKind::Timed, Timed::Every as usize));
        let mut index = FxHashMap::from_iter([(key(&start), 0)]);
        let mut unvisited = vec![(0, start)];
        let mut graph = Graph::default();
        graph.add(&start);
        while let Some((parent, position)) = unvisited.pop() {
            let moves = position.children().map(|(_, child)| (true, child));
            for (is_move, child) in moves.chain(position.play(Action::TimeOut).map(|child| (false, child))) {
                let child = match index.entry(key(&child)) {
                    Entry::Occupied(known) => *known.get(),
                    Entry::Vacant(new) => {
                        let added = graph.add(&child);
                        unvisited.push((added, child));
                        *new.insert(added)
                    }
                };
                if is_move {
                    graph.link(parent, child);
                }
            }
        }
        Self { index, plies: graph.work_backwards() }
    }

    #[cfg(test)]
    pub fn position_count(&self) -> usize {
        self.plies.len()
    }
}

#[derive(Default)]
struct Graph {
    plies: Vec<Option<u8>>,
    /// For each position, how many of its moves are not yet known to lose.
    hopes: Vec<u8>,
    /// For each position, the head of a list of its parents in `links`.
    first_link: Vec<Option<u32>>,
    /// A parent, and the next link to the same child.
    links: Vec<(u32, Option<u32>)>,
}

impl Graph {
    fn add(&mut self, position: &Position) -> u32 {
        self.plies.push(matches!(position.outcome(), Some(Outcome::Won(_))).then_some(0));
        self.hopes.push(0);
        self.first_link.push(None);
        self.plies.len() as u32 - 1
    }

    fn link(&mut self, parent: u32, child: u32) {
        self.hopes[parent as usize] += 1;
        let next = self.first_link[child as usize].replace(self.links.len() as u32);
        self.links.push((parent, next));
    }

    /// Breadth first, so that a win is found by its shortest route and a loss by its longest.
    fn work_backwards(mut self) -> Vec<Option<u8>> {
        let mut queue: Vec<(usize, u8)> =
            self.plies.iter().enumerate().filter_map(|(position, &plies)| Some((position, plies?))).collect();
        let mut done = 0;
        while let Some(&(child, plies)) = queue.get(done) {
            done += 1;
            let mut link = self.first_link[child];
            while let Some((parent, next)) = link.map(|link| self.links[link as usize]) {
                let parent = parent as usize;
                self.hopes[parent] -= 1;
                if self.plies[parent].is_none() && (plies % 2 == 0 || self.hopes[parent] == 0) {
                    self.plies[parent] = Some(plies + 1);
                    queue.push((parent, plies + 1));
                }
                link = next;
            }
        }
        self.plies
    }
}

fn key(position: &Position) -> u64 {
    let [mover, opponent] = position.mover_view();
    mover << 32 | opponent
}

impl Solver for Retrograde {
    fn bounds(&mut self, position: &Position) -> Bounds {
        let plies = match position.outcome() {
            Some(Outcome::Draw) => None,
            _ => self.plies[self.index[&key(position)] as usize],
        };
        Bounds::exact(plies.map_or(0, |plies| {
            let size = HORIZON - position.turns() as i32 - i32::from(plies);
            if plies % 2 == 1 { size } else { -size }
        }))
    }

    fn probe(&mut self, position: &Position, _alpha: i32, _table: &mut Table, _effort: &mut Effort) -> i32 {
        self.bounds(position).low
    }

    fn last_turn(&self, _position: &Position, score: i32) -> Option<u32> {
        Some((HORIZON - score.abs()) as u32)
    }

    fn key(&self, position: &Position) -> u64 {
        key(position)
    }
}
