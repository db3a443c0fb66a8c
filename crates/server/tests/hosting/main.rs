//! The real program as a host meets it, on loopback: its settings, proxies, crowds and monitoring.

// The `server` tests' helpers, of which these use only some.
#[allow(unused)]
#[path = "../server/browser.rs"]
mod browser;
#[allow(unused)]
#[path = "../server/database.rs"]
mod database;
#[allow(unused)]
#[path = "../server/peer.rs"]
mod peer;
#[allow(unused)]
#[path = "../server/program.rs"]
mod program;

mod connections;
mod friends;
mod manual;
mod metrics;
mod proxies;
mod settings;
mod site;

use database::Database;
use program::Program;

async fn server(flags: &[&str]) -> (Program, Database) {
    let database = Database::sqlite();
    (Program::start(&database, flags).await, database)
}
