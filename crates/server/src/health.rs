//! Whether moves can be saved, and what the log says when they cannot.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;
use tracing::{error, info};

use crate::{metrics, store};

/// A disk that has just refused a move may still have room for a heartbeat, so for this long only a move ends a failure.
const DOUBT: Duration = Duration::from_secs(3);
const REPORT_EVERY: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Health(Mutex<State>);

#[derive(Default)]
struct State {
    /// The latest failure, until it is over.
    failed_at: Option<Instant>,
    /// It lasts, since only some of a damaged file's pages may fail.
    is_damaged: bool,
    reported_at: Option<Instant>,
}

impl Health {
    /// The error is fit for anyone to read. The log has the details.
    pub fn check(&self) -> Result<(), &'static str> {
        match *self.state() {
            State { is_damaged: true, .. } => Err("the database is damaged"),
            State { failed_at: Some(_), .. } => Err("the database cannot save moves"),
            _ => Ok(()),
        }
    }

    /// For a failure that has stopped, or would stop, a move.
    pub fn fail(&self, why: &anyhow::Error) {
        let mut state = self.state();
        if state.failed_at.replace(Instant::now()).is_none() {
            state.reported_at = None;
        }
        state.report(why);
    }

    /// For any other.
    pub fn report(&self, why: &anyhow::Error) {
        self.state().report(why);
    }

    pub fn note_commit(&self) {
        self.recover_after(Duration::ZERO);
    }

    pub fn note_heartbeat(&self) {
        self.recover_after(DOUBT);
    }

    fn recover_after(&self, quiet: Duration) {
        if self.state().failed_at.take_if(|time| time.elapsed() >= quiet).is_some() {
            info!("the database saves moves again");
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn report(&mut self, why: &anyhow::Error) {
        metrics::count_database_failure();
        let was_damaged = self.is_damaged;
        self.is_damaged |= store::is_damage(why);
        if self.is_damaged != was_damaged
            || self.reported_at.is_none_or(|time| time.elapsed() >= REPORT_EVERY)
        {
            self.reported_at = Some(Instant::now());
            error!("the database failed: {why:#}");
        }
    }
}
