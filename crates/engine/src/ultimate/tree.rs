//! The search's nodes, in one block of memory that never grows.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

use super::state::Spot;

pub const ROOT: usize = 0;
const MOST_MOVES: usize = 81;

/// A move, and what is known of it for the player who makes it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Node {
    pub spot: Spot,
    /// The expected result, from -1 to 1. A proved win or loss is beyond that, and further the sooner it comes.
    pub value: f32,
    /// The playouts that have passed through it, and one for its first estimate.
    pub visits: u32,
    /// The result is proved to be at least this: -1 for a loss, 0 for a draw or 1 for a win.
    pub at_least: i8,
    pub at_most: i8,
    first_child: u32,
    child_count: u8,
}

impl Node {
    pub fn new(spot: Spot, value: f32, at_least: i8, at_most: i8) -> Self {
        Self { spot, value, visits: 1, at_least, at_most, first_child: 0, child_count: 0 }
    }

    /// The result, if it is proved.
    pub fn result(&self) -> Option<i8> {
        (self.at_least == self.at_most).then_some(self.at_least)
    }

    pub fn is_leaf(&self) -> bool {
        self.child_count == 0
    }

    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }
}

/// A node's children are side by side, and somewhere after it.
pub struct Tree {
    pub nodes: Vec<Node>,
}

impl Tree {
    pub fn new(megabytes: usize) -> Self {
        let mut tree = Self { nodes: Vec::with_capacity((megabytes << 20) / size_of::<Node>()) };
        tree.clear();
        tree
    }

    pub fn clear(&mut self) {
        self.nodes.clear();
        self.nodes.push(Node::new(Spot::default(), 0.0, -1, 1));
    }

    pub fn children(&self, parent: usize) -> &[Node] {
        &self.nodes[self.nodes[parent].children()]
    }

    pub fn add_children(&mut self, parent: usize, children: impl Iterator<Item = Node>) {
        let first = self.nodes.len();
        children.for_each(|child| self.nodes.push(child));
        self.nodes[parent].child_count = (self.nodes.len() - first) as u8;
        self.nodes[parent].first_child = first as u32;
    }

    /// Leaves room for any node's children. A full tree loses its least visited branches, until half is free.
    pub fn make_room(&mut self) {
        if self.nodes.len() + MOST_MOVES > self.nodes.capacity() {
            let mut fewest_visits = 4;
            while self.nodes.len() > self.nodes.capacity() / 2 {
                self.keep(ROOT, fewest_visits);
                fewest_visits *= 2;
            }
        }
    }

    /// Keeps only what is under `root`. A node with fewer than `fewest_visits` becomes a leaf.
    ///
    /// Families slide towards the front in the order that they stand, so none lands on one that has yet to move.
    pub fn keep(&mut self, root: usize, fewest_visits: u32) {
        self.nodes[ROOT] = self.nodes[root];
        let mut kept = 1;
        let mut waiting = BinaryHeap::from([Reverse((self.nodes[ROOT].first_child, ROOT as u32))]);
        while let Some(Reverse((_, parent))) = waiting.pop() {
            let family = self.nodes[parent as usize].children();
            let moved = kept..kept + family.len();
            self.nodes.copy_within(family, kept);
            self.nodes[parent as usize].first_child = kept as u32;
            kept = moved.end;
            for index in moved {
                let node = &mut self.nodes[index];
                if node.is_leaf() || node.visits < fewest_visits {
                    (node.first_child, node.child_count) = (0, 0);
                } else {
                    waiting.push(Reverse((node.first_child, index as u32)));
                }
            }
        }
        self.nodes.truncate(kept);
    }
}
