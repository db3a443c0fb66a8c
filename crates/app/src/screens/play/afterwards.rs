//! What the result offers, and in what order.

use super::{Act, Play};
use crate::screens::LiveRemark;

/// The result's buttons. The first has the focus.
#[derive(Debug, PartialEq)]
pub struct WaysOn {
    /// The one or two that most players will want.
    pub main: Vec<Act>,
    pub rest: Vec<Act>,
}

impl Play {
    pub fn ways_on(&self) -> WaysOn {
        let (seating, is_live) = (self.round.seating, self.remote.is_some());
        if seating.is_watching() {
            return WaysOn { main: vec![Act::Review, Act::Exit], rest: Vec::new() };
        }
        let beside_next_round = (self.next_level().map(Act::Challenge))
            .or(self.has_lost().then_some(Act::Review))
            .or(is_live.then_some(Act::AnotherGame));
        let main = match self.standing() {
            Some(LiveRemark::Offered(_, terms)) => vec![Act::Accept(terms.offer), Act::Decline],
            Some(LiveRemark::Asked(..)) => vec![Act::Withdraw, Act::AnotherGame],
            // Next round would leave the position for an ordinary game.
            _ if self.is_retry() => vec![Act::Restart, Act::Exit],
            _ if seating.is_link_owed() => vec![Act::Share, Act::NextRound],
            _ => [Act::NextRound].into_iter().chain(beside_next_round).collect(),
        };
        let mut rest = vec![Act::NextRound, Act::AnotherGame, Act::Restart, Act::Review, Act::Exit];
        rest.retain(|act| match act {
            _ if main.contains(act) => false,
            Act::NextRound => !main.contains(&Act::Withdraw),
            Act::AnotherGame => is_live,
            _ => true,
        });
        WaysOn { main, rest }
    }
}
