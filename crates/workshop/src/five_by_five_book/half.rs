//! Every way to fill half of the board, numbered within its class.

use std::collections::HashMap;

/// The cells of X and of O.
pub type Filling = [u32; 2];
/// How many marks X and O have.
pub type Class = [u32; 2];

pub fn class_of(filling: Filling) -> Class {
    filling.map(u32::count_ones)
}

pub struct Half {
    cells: u32,
    classes: HashMap<Class, Vec<Filling>>,
    numbers: HashMap<Filling, u32>,
}

impl Half {
    pub fn new(cells: u32) -> Self {
        let mut half = Self { cells, classes: HashMap::new(), numbers: HashMap::new() };
        for x in subsets(cells) {
            for o in subsets(cells & !x) {
                let class = half.classes.entry(class_of([x, o])).or_default();
                half.numbers.insert([x, o], class.len() as u32);
                class.push([x, o]);
            }
        }
        half
    }

    pub fn classes(&self) -> impl Iterator<Item = Class> {
        self.classes.keys().copied()
    }

    pub fn fillings(&self, class: Class) -> &[Filling] {
        self.classes.get(&class).map_or(&[], Vec::as_slice)
    }

    /// The class and number of this half's part of a whole board.
    pub fn locate(&self, board: Filling) -> (Class, usize) {
        let part = board.map(|marks| marks & self.cells);
        (class_of(part), self.numbers[&part] as usize)
    }

    /// For each filling of a class, the numbers of those that have one more of the player's marks.
    pub fn successors(&self, class: Class, player: usize) -> Vec<Vec<u32>> {
        let of = |&filling: &Filling| {
            let vacant = self.cells & !(filling[0] | filling[1]);
            let after = |cell: u32| {
                let mut next = filling;
                next[player] |= cell;
                self.numbers[&next]
            };
            (0..32).map(|cell| 1 << cell).filter(|cell| vacant & cell != 0).map(after).collect()
        };
        self.fillings(class).iter().map(of).collect()
    }
}

fn subsets(set: u32) -> impl Iterator<Item = u32> {
    std::iter::successors(Some(set), move |&subset| Some(subset.checked_sub(1)? & set))
}
