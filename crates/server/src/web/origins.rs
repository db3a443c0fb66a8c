//! Which sites' pages may use this server.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};
use tracing::warn;

use super::headers::{text, without_usual_port};
use crate::metrics;

/// Anyone can send a made-up origin, so the log takes only so many warnings in a period, and each once.
const MOST_WARNINGS: usize = 100;
const WARNING_PERIOD: Duration = Duration::from_secs(600);

pub struct Origins {
    listed: Vec<String>,
    /// When the period began, and its warnings.
    warned: Mutex<(Instant, HashSet<String>)>,
}

impl Origins {
    pub fn new(listed: Vec<String>) -> Self {
        Self { listed, warned: Mutex::new((Instant::now(), HashSet::new())) }
    }

    pub fn admits_to_rooms(&self, headers: &HeaderMap) -> bool {
        let origin = text(headers, header::ORIGIN);
        if is_own(headers) || self.listed.iter().any(|listed| listed == origin) {
            return true;
        }
        metrics::count_refusal("origin");
        self.warn_once(match origin {
            "" => "refused a client with no Origin header. It must send this server's address in one".into(),
            _ => format!("{}. To allow it, give --allow-origin {origin:.200}", refusal(headers)),
        });
        false
    }

    /// `--allow-origin` does not count here: a page on another site has no cookie of ours.
    pub fn admits_to_copies(&self, headers: &HeaderMap) -> bool {
        if is_own(headers) {
            return true;
        }
        metrics::count_copy_refusal("origin");
        let remedy = "Copies ignore --allow-origin, so if the page is yours, have your proxy pass Host on";
        self.warn_once(format!("{}. {remedy}", refusal(headers)));
        false
    }

    fn warn_once(&self, warning: String) {
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if warned.0.elapsed() >= WARNING_PERIOD {
            *warned = (Instant::now(), HashSet::new());
        }
        if warned.1.len() < MOST_WARNINGS && warned.1.insert(warning.clone()) {
            warn!("{warning}");
        }
    }
}

fn refusal(headers: &HeaderMap) -> String {
    let (origin, host) = (text(headers, header::ORIGIN), text(headers, header::HOST));
    format!("refused a page from {origin:.200}, which asked for the host {host:.200}")
}

/// Whether a request comes from a page on the host that it names.
fn is_own(headers: &HeaderMap) -> bool {
    let Some((_, theirs)) = text(headers, header::ORIGIN).split_once("://") else { return false };
    without_usual_port(theirs).eq_ignore_ascii_case(without_usual_port(text(headers, header::HOST)))
}
