//! What a judged game comes down to: its turning point, its best move, and a line that sums it up.

use noughts_game::address::Match;
use noughts_game::messages::{Assessment, Flag, Idea, Judgement, Praise, Reason, Stake, Verdict};
use noughts_game::rules::{Mark, Outcome};

/// The most faults that a review asks about.
const MOST: usize = 3;

/// Each moment is an action's number.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Moments {
    /// Absent for a player who won, or who gave nothing away.
    pub turning_point: Option<usize>,
    /// Absent unless it earned praise, or won the game.
    pub best: Option<usize>,
    /// The faults with most to teach: the turning point, the player's others, and then the opponent's.
    pub faults: Vec<usize>,
    pub summary: Summary,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The player, if their opponent could force a win from the empty board and never let it go.
    pub lost_from_the_start: Option<Mark>,
    pub done_well: Option<Idea>,
    pub to_learn: Option<Idea>,
    /// Whether every move is proved to have given nothing away.
    pub is_faultless: bool,
    pub has_estimates: bool,
}

pub fn mover_at(ply: usize) -> Mark {
    Mark::BOTH[(ply + 1) % 2]
}

impl Moments {
    /// For the player `own`. With no such player it coaches the loser, or in a draw both sides.
    pub fn of(played: &Match, judgements: &[Option<Judgement>], own: Option<Mark>) -> Self {
        let winner = match played.record.outcome() {
            Some(Outcome::Won(winner)) => Some(winner),
            _ => played.conceded.map(|(loser, _)| loser.other()),
        };
        let pupil = own.or(winner.map(Mark::other));
        let has_won = own.is_some() && own == winner;
        let all = || judgements.iter().flatten();
        let pupils = || all().filter(|judgement| pupil.is_none_or(|pupil| pupil == mover_at(judgement.ply)));

        let turning_point = pupils().filter(|_| !has_won).filter_map(gravity).max().map(|grave| grave.2);
        let mut faults = Vec::from_iter(turning_point);
        while faults.len() < MOST {
            let others = all().filter(|judgement| !faults.contains(&judgement.ply));
            let Some((.., ply)) = others.filter_map(|judgement| plainness(judgement, pupil)).max() else {
                break;
            };
            faults.push(ply);
        }
        let is_candidate = |judgement: &&Judgement| own.is_none_or(|own| own == mover_at(judgement.ply));
        let best = all().filter(is_candidate).filter_map(merit).max();
        let best = best.filter(|best| best.0.is_some() || has_won).map(|best| best.2);

        let to_learn =
            faults.iter().find_map(|&ply| pupils().find(|judgement| judgement.ply == ply)?.fault?.idea);
        let idea_of =
            |judgement: &Judgement| judgement.deed?.idea(&played.record.positions()[judgement.ply - 1]);
        let deeds = pupils().filter_map(|judgement| Some((merit(judgement)?, idea_of(judgement)?)));
        let deeds = deeds.filter(|((praise, gain, _), _)| praise.is_some() || *gain > 0);
        let was_missed =
            |idea| pupils().any(|judgement| judgement.fault.is_some_and(|fault| fault.idea == Some(idea)));
        let has_estimates = all().any(|judgement| judgement.verdict.is_none());
        let summary = Summary {
            lost_from_the_start: pupil.filter(|&pupil| !has_won && was_always_lost(judgements, pupil)),
            done_well: deeds.filter(|deed| !was_missed(deed.1)).max().map(|deed| deed.1),
            to_learn,
            is_faultless: !has_estimates && all().all(|judgement| judgement.fault.is_none()),
            has_estimates,
        };
        Self { turning_point, best, faults, summary }
    }

    /// Every moment, in the order in which a review offers them. It opens on the first.
    pub fn in_order(&self) -> Vec<usize> {
        let others = self.faults.iter().copied().filter(|&ply| Some(ply) != self.turning_point);
        self.turning_point.into_iter().chain(self.best).chain(others).collect()
    }
}

fn was_always_lost(judgements: &[Option<Judgement>], player: Mark) -> bool {
    let for_x = if player == Mark::X { -1 } else { 1 };
    let is_lost = |standing| matches!(standing, Assessment::Proved(forecast) if forecast.sign() == for_x);
    !judgements.is_empty() && judgements.iter().flatten().all(|judgement| is_lost(judgement.standing[0]))
}

/// The greatest is the turning point: the last move that worsened the result, or else the one that gave away most.
/// One that was made while the game still looked open comes before any in a position that is proved lost.
fn gravity(judgement: &Judgement) -> Option<(u8, u8, usize)> {
    let (kind, size) = match judgement.fault?.stake {
        _ if judgement.verdict == Some(Verdict::Mistake) => (2, 0),
        Stake::Edge(fall) => (1, fall),
        Stake::Points(size) | Stake::Time(size) => (0, size),
        // A win put off, and not let go.
        Stake::Win | Stake::Draw => (0, 0),
    };
    Some((kind, size, judgement.ply))
}

/// The greatest has most to teach: the pupil's own, then what ends a game at once, then what changes its result.
fn plainness(judgement: &Judgement, pupil: Option<Mark>) -> Option<(bool, bool, u8, usize)> {
    let fault = judgement.fault.filter(|fault| fault.is_notable())?;
    let is_at_once = fault.flag.is_some_and(|flag| flag != Flag::LostSooner);
    let weight = match fault.stake {
        _ if judgement.verdict == Some(Verdict::Mistake) => u8::MAX,
        Stake::Edge(fall) => fall,
        _ => 0,
    };
    Some((pupil == Some(mover_at(judgement.ply)), is_at_once, weight, judgement.ply))
}

/// The greatest is the best move: the highest praise, then the plainest gain, then the latest.
fn merit(judgement: &Judgement) -> Option<(Option<Praise>, u8, usize)> {
    let deed = judgement.deed?;
    let gain = match deed.reason {
        Reason::WinsNow | Reason::CompletesLine => u8::MAX,
        Reason::Scores => 1 + deed.number,
        Reason::Blocks | Reason::Denies | Reason::Centre => 1,
        Reason::TakesBoard | Reason::LinesUpBoards | Reason::Corners => 2,
        _ => 0,
    };
    Some((judgement.praise, gain, judgement.ply))
}
