//! The figures for live play. `scripts/bench live` runs it. It reads `/proc`, so it needs Linux.

mod abuse;
mod copies;
mod crowd;
mod kills;
mod pair;
mod phone;
mod process;
mod rate;

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    const ROWS: [&str; 6] = ["rate", "crowd", "kills", "postgres", "abuse", "copies"];
    let chosen: Vec<String> = std::env::args().skip(1).collect();
    anyhow::ensure!(
        chosen.iter().all(|row| ROWS.contains(&row.as_str())),
        "the rows are {}",
        ROWS.join(", ")
    );
    let files = rlimit::increase_nofile_limit(u64::MAX)?;
    for row in ROWS.into_iter().filter(|row| chosen.is_empty() || chosen.iter().any(|one| one == row)) {
        println!("\n== {row} (load average {})", process::load_average()?);
        match row {
            "rate" => rate::run().await?,
            "crowd" => crowd::run(files).await?,
            "kills" => kills::with_sqlite().await?,
            "postgres" => kills::with_postgres().await?,
            "copies" => copies::run().await?,
            _ => abuse::run().await?,
        }
    }
    Ok(())
}
