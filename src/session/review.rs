//! Stepping through a game while its verdicts arrive.

use super::narration::{action_report, forecast_phrase};
use crate::protocol::{Forecast, Judgement, Verdict};
use crate::record::Record;
use crate::rules::Mark;

pub(crate) struct Review {
    pub record: Record,
    /// For each action, once it is proved.
    pub judgements: Vec<Option<Judgement>>,
    /// How many actions are on the board.
    pub shown: usize,
    /// Whether to stay put rather than jump to the turning point.
    settled: bool,
}

impl Review {
    pub fn new(record: Record) -> Self {
        Self { judgements: vec![None; record.len()], shown: record.len(), record, settled: false }
    }

    /// Verdicts come last move first, so the first mistake to arrive is the one that decided the game.
    pub fn receive(&mut self, judgement: Judgement) {
        if !self.settled && matches!(judgement.verdict, Verdict::Mistake(..)) {
            self.go_to(judgement.ply);
        }
        if let Some(slot) = self.judgements.get_mut(judgement.ply.wrapping_sub(1)) {
            *slot = Some(judgement);
        }
    }

    pub fn go_to(&mut self, shown: usize) {
        self.shown = shown.min(self.record.len());
        self.settled = true;
    }

    pub fn judged(&self) -> usize {
        self.judgements.iter().flatten().count()
    }

    /// The verdict on the last action shown.
    pub fn verdict(&self) -> Option<&Verdict> {
        Some(&self.judgements[self.shown.checked_sub(1)?].as_ref()?.verdict)
    }

    /// How X stands after `length` actions, if that is proved yet.
    pub fn standing(&self, length: usize) -> Option<Forecast> {
        let (index, side) = length.checked_sub(1).map_or((0, 0), |index| (index, 1));
        Some(self.judgements.get(index)?.as_ref()?.standing[side])
    }

    /// The game to play on from: before the move shown if that was a mistake or the last, else after it.
    pub fn retry_point(&self) -> Record {
        let over = self.record.positions()[self.shown].outcome().is_some();
        let take_back = over || matches!(self.verdict(), Some(Verdict::Mistake(..)));
        self.record.truncated(self.shown - usize::from(take_back))
    }

    /// What happened at the action shown.
    pub fn commentary(&self) -> String {
        let outlook = match self.standing(self.shown) {
            _ if self.record.positions()[self.shown].outcome().is_some() => String::new(),
            None => String::new(),
            Some(standing) if standing.sign() == 0 => " With best play it is a draw.".into(),
            Some(standing) => {
                let (leader, forecast) =
                    if standing.sign() > 0 { (Mark::X, standing) } else { (Mark::O, standing.reversed()) };
                format!(" With best play {leader} {}.", forecast_phrase(forecast))
            }
        };
        let Some(last) = self.shown.checked_sub(1) else { return format!("The start.{outlook}") };
        let report = action_report(&self.record.positions()[last], self.record.actions()[last]);
        let praise = match self.verdict() {
            Some(Verdict::Mistake(better, _)) => return better.text.clone(),
            Some(_) if !self.settled && self.judged() == self.record.len() => " Neither side made a mistake.",
            Some(Verdict::Best) => " A best move.",
            Some(Verdict::Good) | None => "",
        };
        format!("Move {}: {report}{praise}{outlook}", self.shown)
    }
}
