//! The command line.

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::Context;
use axum::http::{HeaderName, Uri};
use clap::{Args, Parser, ValueEnum, value_parser};
use noughts_game::referee::Millis;

/// Serves Noughts, its live rooms, and copies of its players' progress.
#[derive(Clone, Parser)]
#[command(name = "noughts-server", version, args_override_self = true)]
pub struct Settings {
    /// 0.0.0.0 also serves phones on the same network
    #[arg(long, default_value = "127.0.0.1")]
    pub address: IpAddr,
    /// 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// The folder that scripts/build made
    #[arg(long, value_name = "FOLDER", default_value = "dist")]
    pub site: PathBuf,
    /// An SQLite file, or a postgres:// address [default: noughts/rooms.sqlite in your data folder]
    #[arg(long, env = "NOUGHTS_DATABASE", hide_env_values = true)]
    database: Option<String>,
    /// Another site whose pages may use this server, such as https://example.org. May be repeated
    #[arg(long, value_name = "ORIGIN", value_parser = origin)]
    pub allow_origin: Vec<String>,
    /// The header in which your proxy gives the client's address, such as X-Forwarded-For
    #[arg(long, value_name = "HEADER")]
    pub proxy_header: Option<HeaderName>,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
    #[command(flatten, next_help_heading = "Limits")]
    pub limits: Limits,
    #[command(flatten, next_help_heading = "Copies of progress")]
    pub copy_limits: CopyLimits,
}

#[derive(Clone, Args)]
pub struct Limits {
    /// The size of a message
    #[arg(long, value_name = "BYTES", default_value_t = 2048)]
    pub max_message: usize,
    /// Messages on one connection, which may save up three seconds' worth
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..))]
    pub messages_per_second: u32,
    /// Rooms made by one address
    #[arg(long, value_name = "N", default_value_t = 120)]
    pub rooms_per_hour: u32,
    /// Codes of no room tried by one address
    #[arg(long, value_name = "N", default_value_t = 60)]
    pub wrong_codes_per_hour: u32,
    /// Sockets opened by one address
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub connections_per_minute: u32,
    /// Sockets held by one address
    #[arg(long, value_name = "N", default_value_t = 200)]
    pub connections_per_address: u32,
    /// Watchers of one room, on each server
    #[arg(long, value_name = "N", default_value_t = 20)]
    pub max_watchers: usize,
    /// Rooms in the database
    #[arg(long, value_name = "N", default_value_t = 200_000)]
    pub max_rooms: u64,
    /// Sockets on this server
    #[arg(long, value_name = "N", default_value_t = 25_000)]
    pub max_connections: u32,
    /// The length of a name
    #[arg(long, value_name = "CHARACTERS", default_value_t = 20)]
    pub max_name: usize,
    /// How long a room is kept after its last use
    #[arg(long, value_name = "TIME", default_value = "30d", value_parser = millis)]
    pub keep: Millis,
    /// The same for a room that nobody has joined
    #[arg(long, value_name = "TIME", default_value = "7d", value_parser = millis)]
    pub keep_unjoined: Millis,
    /// How often expired rooms and copies are removed
    #[arg(long, value_name = "TIME", default_value = "5m", value_parser = millis)]
    pub sweep_every: Millis,
    /// How long a player may be away before the other can claim the round
    #[arg(long, value_name = "TIME", default_value = "1m", value_parser = millis)]
    pub claim_after: Millis,
    /// How long after its deadline a move still counts
    #[arg(long, value_name = "TIME", default_value = "1s", value_parser = millis)]
    pub lag_allowance: Millis,
}

#[derive(Clone, Args)]
pub struct CopyLimits {
    /// Whether to keep an encrypted copy of each device's progress
    #[arg(long, value_name = "SWITCH", default_value = "on")]
    pub copies: Switch,
    /// The size of one copy
    #[arg(long, value_name = "MB", default_value_t = 32)]
    pub max_copy: u32,
    /// The size of all copies together
    #[arg(long, value_name = "MB", default_value_t = 4000)]
    pub max_all_copies: u32,
    /// Devices at one address that get their first copy
    #[arg(long, value_name = "N", default_value_t = 120)]
    pub copies_per_hour: u32,
    /// Requests from one address
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub copy_requests_per_minute: u32,
    /// What one address sends and is sent, before compression
    #[arg(long, value_name = "MB", default_value_t = 100)]
    pub copy_traffic_per_hour: u32,
    /// How long a copy is kept after its last use
    #[arg(long, value_name = "TIME", default_value = "400d", value_parser = millis)]
    pub keep_copies: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Switch {
    On,
    Off,
}

impl Default for Limits {
    fn default() -> Self {
        Settings::parse_from(["noughts-server"]).limits
    }
}

impl Settings {
    pub fn database(&self) -> anyhow::Result<String> {
        if let Some(given) = &self.database {
            return Ok(given.clone());
        }
        let folder = dirs::data_dir().context("you have no data folder, so please give --database")?;
        Ok(folder.join("noughts").join("rooms.sqlite").to_string_lossy().into_owned())
    }
}

fn millis(text: &str) -> anyhow::Result<Millis> {
    const CENTURY: u128 = 100 * 365 * 24 * 3600 * 1000;
    let millis = humantime::parse_duration(text)?.as_millis();
    anyhow::ensure!(millis <= CENTURY, "the most is 100 years");
    Ok(millis as Millis)
}

/// As a browser writes it, whatever path, case or usual port it was given with.
fn origin(text: &str) -> anyhow::Result<String> {
    let uri: Uri = text.parse()?;
    let (scheme, host) =
        uri.scheme().zip(uri.authority()).context("an origin looks like https://example.org")?;
    let origin = format!("{scheme}://{host}").to_ascii_lowercase();
    let usual_port = if origin.starts_with("https:") { ":443" } else { ":80" };
    Ok(origin.strip_suffix(usual_port).unwrap_or(&origin).to_owned())
}

#[cfg(test)]
mod tests {
    #[test]
    fn an_origin_is_kept_as_a_browser_sends_it() {
        for (given, sent) in [
            ("HTTPS://Example.org:443/game/", "https://example.org"),
            ("http://example.org:80", "http://example.org"),
            ("http://example.org:443", "http://example.org:443"),
        ] {
            assert_eq!(super::origin(given).unwrap(), sent);
        }
    }
}
