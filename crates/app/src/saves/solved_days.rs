//! Every day whose puzzle was solved, for the calendar. Days are puzzle numbers.

use noughts_game::fields::{FieldWriter, Fields};

use super::Entry;

/// Runs of days, each as `FIRST-LAST`, joined by commas.
#[derive(Default)]
pub struct SolvedDays(String);

impl SolvedDays {
    fn runs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.split(',').filter_map(|run| {
            let (first, last) = run.split_once('-')?;
            Some((first.parse().ok()?, last.parse().ok()?))
        })
    }

    pub fn has(&self, day: u32) -> bool {
        self.runs().any(|(first, last)| (first..=last).contains(&day))
    }

    /// Notes a run of days, in place of any that it takes in.
    pub fn note(&mut self, (first, last): (u32, u32)) {
        if self.runs().any(|run| run.0 <= first && last <= run.1) {
            return;
        }
        let others = self.runs().filter(|run| run.0 < first || last < run.1);
        self.0 = others
            .chain([(first, last)])
            .map(|(first, last)| format!("{first}-{last}"))
            .collect::<Vec<_>>()
            .join(",");
    }
}

impl Entry for SolvedDays {
    const NAME: &str = "days";

    fn read(fields: Fields<'_>) -> Option<Self> {
        Some(Self(fields.get("solved")?.to_owned()))
    }

    fn write(&self) -> String {
        FieldWriter::default().add("solved", &self.0).finish()
    }
}
