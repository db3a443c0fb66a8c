//! Best-first tree search. A playout walks down to a leaf, has the network judge all of its moves, and carries the
//! news back up, with whatever has been proved.

use noughts_game::rules::Outcome;

use super::grid;
use super::network::Network;
use super::state::{Spot, State};
use super::tree::{Node, ROOT, Tree};

/// What the search can be tuned by.
#[derive(Clone, Copy, Debug)]
pub struct Tuning {
    /// How much a move gains by having had few visits.
    pub exploration: f32,
    /// How far a node's value leans from its best child's to the mean by visits, which evens out the network's errors.
    pub averaging: f32,
    /// How much the final choice distrusts a move with few visits.
    pub caution: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { exploration: 0.2, averaging: 0.25, caution: 0.5 }
    }
}

/// Added to a win for each ply by which it comes before the last possible.
const HASTE: f32 = 1.0 / 128.0;
const LAST_PLY: u8 = 81;
/// The playouts between two looks at whether the best move is settled.
const SPELL: u32 = 500;

pub struct Search {
    pub tuning: Tuning,
    network: Network,
    tree: Tree,
    root: State,
    /// The nodes that the playout in hand has passed.
    path: Vec<usize>,
}

impl Search {
    pub fn new(network: Network, megabytes: usize) -> Self {
        let (tuning, tree) = (Tuning::default(), Tree::new(megabytes));
        Self { tuning, network, tree, root: State::START, path: Vec::new() }
    }

    /// Moves the root to a position, and forgets everything.
    pub fn start_afresh(&mut self, state: &State) {
        self.tree.clear();
        self.root = *state;
    }

    /// Moves the root to a position. If the tree holds it, what is known of it is kept.
    pub fn go_to(&mut self, state: &State) {
        match self.find(state, ROOT, &self.root) {
            Some(ROOT) => {}
            Some(root) => self.tree.keep(root, 0),
            None => self.tree.clear(),
        }
        self.root = *state;
    }

    /// The node for `wanted`, at or under the node `index`, which is for `state`.
    fn find(&self, wanted: &State, index: usize, state: &State) -> Option<usize> {
        if state.plies() >= wanted.plies() {
            return (state == wanted).then_some(index);
        }
        self.tree.nodes[index].children().find_map(|child| {
            let spot = self.tree.nodes[child].spot;
            let is_on_the_way = grid::has(wanted.marks(state.mover(), spot.board()), spot.square());
            is_on_the_way.then(|| self.find(wanted, child, &state.after(spot)))?
        })
    }

    pub fn state(&self) -> &State {
        &self.root
    }

    /// The root's moves. There are none before the first playout.
    pub fn moves(&self) -> &[Node] {
        self.tree.children(ROOT)
    }

    /// The playouts that the tree holds, with those kept from earlier moves.
    #[cfg(test)]
    pub fn playouts_made(&self) -> u32 {
        self.tree.nodes[ROOT].visits - 1
    }

    /// The memory that the tree has taken.
    #[cfg(test)]
    pub fn bytes(&self) -> usize {
        self.tree.nodes.capacity() * size_of::<Node>()
    }

    /// The mover's result with best play, if it is proved: -1, 0 or 1.
    pub fn result(&self) -> Option<i8> {
        self.tree.nodes[ROOT].result().map(|for_opponent| -for_opponent)
    }

    /// Whether more playouts would tell nothing.
    pub fn is_finished(&self) -> bool {
        let root = &self.tree.nodes[ROOT];
        self.root.is_over() || (root.result().is_some() && !root.is_leaf())
    }

    /// Makes this many playouts, or fewer if the result is proved, and says how many.
    pub fn run(&mut self, playouts: u32) -> u32 {
        for made in 0..playouts {
            if self.is_finished() {
                return made;
            }
            self.play_out(None);
        }
        playouts
    }

    /// Searches until the tree holds this many playouts, counting those that it has kept, and says how many it made.
    /// It stops sooner once the best move is so far ahead in playouts that the rest could not catch it up.
    pub fn settle(&mut self, playouts: u32) -> u32 {
        let mut made = self.run(1);
        loop {
            let (best, left) = (self.best(), playouts.saturating_sub(self.tree.nodes[ROOT].visits));
            let others = self.moves().iter().filter(|node| node.spot != best.spot);
            let lead = best.visits.saturating_sub(others.map(|node| node.visits).max().unwrap_or(0));
            if lead >= left || self.is_finished() {
                return made;
            }
            made += self.run(SPELL.min(left));
        }
    }

    /// Makes up to this many playouts that all begin with the root's move of that index.
    pub fn run_through(&mut self, index: usize, playouts: u32) {
        for _ in 0..playouts {
            if self.moves()[index].result().is_some() {
                break;
            }
            self.play_out(Some(index));
        }
    }

    /// The move to make. The game must be unfinished, and there must have been a playout.
    pub fn best(&self) -> &Node {
        let worth = |node: &Node| match node.result() {
            Some(_) => node.value,
            None => {
                let doubt = self.tuning.caution / (node.visits as f32).sqrt();
                within(node.value - doubt, node.at_least, node.at_most)
            }
        };
        let floor = -self.tree.nodes[ROOT].at_most;
        let candidates = self.moves().iter().filter(|node| node.at_least == floor || node.at_most > floor);
        // Of two draws, the one that took longer to prove gives the opponent more ways to go wrong.
        let best = candidates.max_by(|a, b| worth(a).total_cmp(&worth(b)).then(a.visits.cmp(&b.visits)));
        best.expect("a playout has listed the moves")
    }

    /// The best move, and after it the moves that look best, for as long as they have had `fewest_visits` or are proved.
    pub fn best_line(&self, fewest_visits: u32) -> Vec<Spot> {
        let next = |node: &&Node| {
            let replies = self.tree.nodes[node.children()].iter();
            let is_sure = |reply: &&Node| reply.visits >= fewest_visits || node.result().is_some();
            replies.filter(is_sure).max_by(|a, b| a.value.total_cmp(&b.value))
        };
        std::iter::successors(Some(self.best()), next).map(|node| node.spot).collect()
    }

    fn play_out(&mut self, first: Option<usize>) {
        self.tree.make_room();
        let (mut index, mut state) = (ROOT, self.root);
        let mut forced = first.map(|first| self.tree.nodes[ROOT].children().start + first);
        while !self.tree.nodes[index].is_leaf() {
            self.path.push(index);
            index = forced.take().unwrap_or_else(|| self.most_promising(index));
            state.play(self.tree.nodes[index].spot);
        }
        self.network.visit(&state);
        self.tree.add_children(index, state.moves().map(|spot| first_look(&self.network, &state, spot)));
        self.update(index);
        while let Some(index) = self.path.pop() {
            self.update(index);
        }
    }

    /// The child to look into, by UCT, among those that could beat what the mover is already sure of.
    fn most_promising(&self, parent: usize) -> usize {
        let parent = &self.tree.nodes[parent];
        let assured = -parent.at_most;
        let reach = self.tuning.exploration * (parent.visits.ilog2() as f32).sqrt();
        let (mut best, mut best_promise) = (0, f32::MIN);
        for (index, child) in self.tree.nodes[parent.children()].iter().enumerate() {
            let promise = child.value + reach / (child.visits as f32).sqrt();
            let promise = if child.at_most > assured { promise } else { f32::MIN };
            if promise > best_promise {
                (best, best_promise) = (index, promise);
            }
        }
        parent.children().start + best
    }

    /// Works a node out afresh from its children, which are the opponent's moves.
    fn update(&mut self, index: usize) {
        let (mut at_least, mut at_most, mut best) = (-1, -1, f32::MIN);
        let (mut total, mut visits) = (0.0, 0.0);
        for child in self.tree.children(index) {
            at_least = child.at_least.max(at_least);
            at_most = child.at_most.max(at_most);
            best = if child.value > best { child.value } else { best };
            // Nobody would play a move that is proved to lose.
            let weight = if child.at_most < 0 { 0.0 } else { child.visits as f32 };
            total += weight * child.value;
            visits += weight;
        }
        let value = if at_least == at_most && at_least != 0 {
            best
        } else {
            within(best + self.tuning.averaging * (total / visits - best), at_least, at_most)
        };
        let node = &mut self.tree.nodes[index];
        (node.value, node.at_least, node.at_most) = (-value, -at_most, -at_least);
        node.visits = node.visits.saturating_add(1);
    }
}

/// A new leaf: what the rules prove of a move at a glance, and the network's opinion of the rest.
fn first_look(network: &Network, parent: &State, spot: Spot) -> Node {
    let win_at = |ply: u8| 1.0 + HASTE * f32::from(LAST_PLY + 1 - ply);
    let child = parent.after(spot);
    match child.outcome() {
        Some(Outcome::Won(_)) => Node::new(spot, win_at(child.plies()), 1, 1),
        Some(Outcome::Draw) => Node::new(spot, 0.0, 0, 0),
        None if child.can_win_at_once() => Node::new(spot, -win_at(child.plies() + 1), -1, -1),
        None => {
            let at_least = -i8::from(child.has_room_to_win(child.mover()));
            let at_most = i8::from(child.has_room_to_win(parent.mover()));
            let value = -network.value_of_child(&child, spot);
            Node::new(spot, within(value, at_least, at_most), at_least, at_most)
        }
    }
}

/// Not `clamp`, whose panic would bring the printing of floats into the worker.
fn within(value: f32, at_least: i8, at_most: i8) -> f32 {
    let (at_least, at_most) = (f32::from(at_least), f32::from(at_most));
    if value < at_least {
        at_least
    } else if value > at_most {
        at_most
    } else {
        value
    }
}
