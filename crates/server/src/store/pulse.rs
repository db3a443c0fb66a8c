//! The heartbeat that all servers keep in the database, and the gaps in it: times when nobody could move.

use noughts_game::fields::join;
use noughts_game::referee::Millis;

/// A longer silence is an outage, even if nobody saw anything fail.
const LONGEST_SILENCE: Millis = 4_000;
/// The latest are kept. They matter only until the clocks and claims that they cut into have run out.
const KEPT_OUTAGES: usize = 32;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pulse {
    /// 0 until the first.
    pub(super) beat_at: Millis,
    /// When each began and ended, the oldest first.
    outages: Vec<[Millis; 2]>,
}

impl Pulse {
    pub(super) fn read(beat_at: i64, outages: &str) -> Self {
        let times: Vec<Millis> = outages.split('-').filter_map(|time| time.parse().ok()).collect();
        Self { beat_at: beat_at.cast_unsigned(), outages: times.as_chunks().0.into() }
    }

    pub(super) fn outages_text(&self) -> String {
        join(self.outages.as_flattened())
    }

    /// The pulse as a beat at that time leaves it. After a failure or a start, even a short silence was an outage.
    pub fn after_beat(&self, now: Millis, was_cut_off: bool) -> Self {
        let mut outages = self.outages.clone();
        if (1..now).contains(&self.beat_at) && (was_cut_off || now - self.beat_at > LONGEST_SILENCE) {
            match outages.last_mut() {
                // A server that keeps failing was never really back.
                Some([_, ended_at]) if *ended_at == self.beat_at => *ended_at = now,
                _ => outages.push([self.beat_at, now]),
            }
            outages.drain(..outages.len().saturating_sub(KEPT_OUTAGES));
        }
        Self { beat_at: now, outages }
    }

    /// With any that has lasted until now, and that no heartbeat has recorded yet.
    pub fn outages(&self, now: Millis) -> Vec<[Millis; 2]> {
        self.after_beat(now, false).outages
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_silence_is_an_outage_if_it_is_long_or_follows_a_failure() {
        let pulse = Pulse::default().after_beat(10_000, true).after_beat(11_000, false);
        assert!(pulse.outages(12_000).is_empty());
        assert_eq!(pulse.outages(20_000), [[11_000, 20_000]]);
        let pulse = pulse.after_beat(11_500, true).after_beat(12_000, true).after_beat(13_000, false);
        let pulse = Pulse::read(13_000, &pulse.outages_text()).after_beat(60_000, false);
        assert_eq!(pulse.outages(60_001), [[11_000, 12_000], [13_000, 60_000]]);
    }
}
