//! The flags that limit rooms and sockets.

use clap::Parser;
use noughts_game::referee::Millis;

#[derive(Clone, Parser)]
pub struct Limits {
    /// The size of a message
    #[arg(long, value_name = "BYTES", default_value_t = 2048, value_parser = at_least::<usize, 256>)]
    pub max_message: usize,
    /// Messages on one connection, which may save up three seconds' worth
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = at_least::<u32, 1>)]
    pub messages_per_second: u32,
    /// Rooms made by one address
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = at_least::<u32, 1>)]
    pub rooms_per_hour: u32,
    /// Rooms in the database that one address made, once the server is half full
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = at_least::<u64, 1>)]
    pub rooms_per_address: u64,
    /// Codes of no room tried by one address
    #[arg(long, value_name = "N", default_value_t = 300)]
    pub wrong_codes_per_hour: u32,
    /// Codes of no room tried by all addresses together
    #[arg(long, value_name = "N", default_value_t = 6000)]
    pub all_wrong_codes_per_hour: u32,
    /// Sockets opened by one address
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = at_least::<u32, 1>)]
    pub connections_per_minute: u32,
    /// Sockets held by one address
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = at_least::<u32, 1>)]
    pub connections_per_address: u32,
    /// Watchers of one room, on each server
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub max_watchers: usize,
    /// Rooms in the database
    #[arg(long, value_name = "N", default_value_t = 200_000, value_parser = at_least::<u64, 1>)]
    pub max_rooms: u64,
    /// Sockets on this server
    #[arg(long, value_name = "N", default_value_t = 25_000, value_parser = at_least::<u32, 1>)]
    pub max_connections: u32,
    /// The length of a name
    #[arg(long, value_name = "CHARACTERS", default_value_t = 20)]
    pub max_name: usize,
    /// How long a room is kept after its last use
    #[arg(long, value_name = "TIME", default_value = "365d", value_parser = some_millis)]
    pub keep: Millis,
    /// The same for a room that nobody has joined
    #[arg(long, value_name = "TIME", default_value = "7d", value_parser = some_millis)]
    pub keep_unjoined: Millis,
    /// How often expired rooms and copies are removed
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = some_millis)]
    pub sweep_every: Millis,
    /// How long a relaxed round waits for a move before the other player can claim it
    #[arg(long, value_name = "TIME", default_value = "3d", value_parser = millis)]
    pub claim_after: Millis,
    /// How long after its deadline a move still counts
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = millis)]
    pub lag_allowance: Millis,
}

impl Default for Limits {
    fn default() -> Self {
        Self::parse_from(["noughts-server"])
    }
}

pub(crate) fn millis(text: &str) -> anyhow::Result<Millis> {
    const CENTURY: u128 = 100 * 365 * 24 * 3600 * 1000;
    let millis = humantime::parse_duration(text)?.as_millis();
    anyhow::ensure!(millis <= CENTURY, "the most is 100 years");
    Ok(millis as Millis)
}

fn some_millis(text: &str) -> anyhow::Result<Millis> {
    let millis = millis(text)?;
    anyhow::ensure!(millis > 0, "it cannot be no time at all. For never, give a long time, such as 100y");
    Ok(millis)
}

fn at_least<Number: TryFrom<u64>, const LEAST: u64>(text: &str) -> anyhow::Result<Number> {
    let number: u64 = text.parse()?;
    anyhow::ensure!(
        number >= LEAST,
        "nobody could play with less than {LEAST}. For no limit, give a large number"
    );
    Number::try_from(number).map_err(|_| anyhow::anyhow!("that is too large"))
}
