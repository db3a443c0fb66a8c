//! Analysis in Ultimate: an estimate for every move, which sharpens until it is proved or the search has done enough.

use noughts_game::messages::{Assessment, Findings};
use noughts_game::rules::Move;

use crate::ultimate::coach::assess;
use crate::ultimate::search::Search;
use crate::ultimate::short_wins::counted_line;
use crate::ultimate::state::State;

/// A spell shares this many playouts evenly among the moves, and gives as many again to those that look best.
const PLAYOUTS: u32 = 12_000;
/// About twenty seconds in a browser. More would only drain a battery.
const MOST_SPELLS: u32 = 150;
/// A move with fewer is too much of a guess to be in the best line.
const FEWEST_VISITS: u32 = 50;
const LONGEST_LINE: usize = 12;

pub(super) struct Survey {
    pub state: State,
    spells: u32,
    values: Vec<(Move, Assessment)>,
}

impl Survey {
    pub fn new(state: State) -> Self {
        Self { state, spells: 0, values: Vec::new() }
    }

    pub fn go_on(&mut self, search: &mut Search) -> Findings {
        search.go_to(&self.state);
        search.run(PLAYOUTS);
        let count = search.moves().len();
        (0..count).for_each(|index| search.run_through(index, PLAYOUTS / count as u32));
        self.spells += 1;

        let values = search.moves().iter().enumerate().map(|(index, node)| match self.values.get(index) {
            // Counting the moves to a win is slow, so it is done once.
            Some(&proved @ (_, Assessment::Proved(_))) => proved,
            _ if node.result().is_some() => (node.spot.into(), assess(&self.state, node)),
            // In whole percentages of score, and never 0% or 100%, which would be a sure thing.
            _ => (
                node.spot.into(),
                Assessment::Estimated(2 * ((50.0 * node.value).round() as i32).clamp(-49, 49)),
            ),
        });
        self.values = values.collect();
        let is_all_proved = search.moves().iter().all(|node| node.result().is_some());
        Findings {
            values: self.values.clone(),
            line: self.line(search),
            is_finished: is_all_proved || self.spells >= MOST_SPELLS,
        }
    }

    /// The tree proves that a round is decided, but need not hold the fastest win or the longest defence.
    fn line(&self, search: &Search) -> Vec<Move> {
        let counted = search.result().and_then(|_| counted_line(&self.state));
        let line = counted.unwrap_or_else(|| search.best_line(FEWEST_VISITS));
        line.into_iter().take(LONGEST_LINE).map(Move::from).collect()
    }
}
