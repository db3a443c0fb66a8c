//! The figures for live play. `scripts/bench live` runs it. It reads `/proc`, so it needs Linux.

mod abuse;
#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/server/cluster.rs"]
mod cluster;
mod copies;
mod crowd;
mod distant;
mod failures;
mod kills;
mod load;
mod million;
mod pair;
mod phone;
mod process;
#[path = "../tests/server/proxy.rs"]
mod proxy;
mod push;
mod rate;
mod stored;

use futures_util::FutureExt;
use futures_util::future::LocalBoxFuture;

use process::Kind::{Postgres, Sqlite};

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    let files = rlimit::increase_nofile_limit(u64::MAX)?;
    // A row does nothing until it is awaited.
    let rows: [(&str, LocalBoxFuture<'_, anyhow::Result<()>>); _] = [
        ("rate", rate::run(200, 6).boxed_local()),
        ("rate-few", rate::run(20, 30).boxed_local()),
        ("crowd", crowd::run(files).boxed_local()),
        ("sweep", million::sweep(Sqlite).boxed_local()),
        ("sweep-postgres", million::sweep(Postgres).boxed_local()),
        ("menu", million::menu(Sqlite).boxed_local()),
        ("menu-postgres", million::menu(Postgres).boxed_local()),
        ("distant", distant::run(1).boxed_local()),
        ("distant-two", distant::run(2).boxed_local()),
        ("stall", failures::stall().boxed_local()),
        ("restart", failures::restart().boxed_local()),
        ("full-disk", failures::full_disk().boxed_local()),
        ("backup", failures::backup().boxed_local()),
        ("kills", kills::with_sqlite().boxed_local()),
        ("postgres", kills::with_postgres().boxed_local()),
        ("timed", kills::in_timed_rounds(Sqlite).boxed_local()),
        ("timed-postgres", kills::in_timed_rounds(Postgres).boxed_local()),
        ("push", push::run().boxed_local()),
        ("abuse", abuse::run().boxed_local()),
        ("long-round", abuse::long_round().boxed_local()),
        ("copies", copies::run().boxed_local()),
    ];
    let (chosen, names) = (std::env::args().skip(1).collect::<Vec<_>>(), rows.each_ref().map(|row| row.0));
    anyhow::ensure!(
        chosen.iter().all(|row| names.contains(&row.as_str())),
        "the rows are {}",
        names.join(", ")
    );
    for (name, row) in rows {
        if chosen.is_empty() || chosen.iter().any(|one| one == name) {
            println!("\n== {name} (load average {})", process::load_average()?);
            row.await?;
        }
    }
    Ok(())
}
