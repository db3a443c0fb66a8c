//! Notifications by Web Push.

mod hosts;

pub use hosts::{Hosts, PushHost};
