//! A thousand games with PostgreSQL far away.

use std::time::Duration;

use crate::crowd::Crowd;
use crate::pair::Setup;
use crate::process::{Kind, Process, fresh_database};
use crate::proxy::Proxy;

/// With two servers, opponents are on different ones.
pub async fn run(servers: usize) -> anyhow::Result<()> {
    for round_trip in [20, 200, 700].map(Duration::from_millis) {
        let proxy = Proxy::start(&fresh_database(Kind::Postgres).await?.1).await?;
        let mut processes = Vec::new();
        for _ in 0..servers {
            processes.push(Process::start(&proxy.address).await?);
        }
        let ports: Vec<u16> = processes.iter().map(|process| process.port).collect();
        let crowd = Crowd::seat(1_000, Setup::of("four-in-a-row"), &ports).await?;
        proxy.delay(round_trip);
        let outcome = crowd.measure(&processes[0], Duration::from_secs(12)).await?;
        println!(
            "{round_trip:?} away, where the target is {:?}: {outcome}",
            round_trip * 3 + Duration::from_millis(50)
        );
    }
    Ok(())
}
