//! What a host can set. Each flag can also come from a variable, as `reading` says.

mod reading;

use std::net::IpAddr;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use axum::http::{HeaderName, Uri};
use clap::{Args, Parser, Subcommand, ValueEnum, value_parser};
use noughts_game::referee::Millis;

pub use crate::limits::Limits;
use crate::limits::millis;
use crate::push::PushHost;

/// Serves Noughts, its live rooms, and copies of its players' progress.
#[derive(Clone, Parser)]
#[command(name = "noughts-server", version, args_override_self = true)]
pub struct Settings {
    #[command(subcommand)]
    pub task: Option<Task>,
    /// 0.0.0.0 also serves phones on the same network
    #[arg(long, default_value = "127.0.0.1")]
    pub address: IpAddr,
    /// 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    pub port: u16,
    /// The folder that scripts/build made [default: the site inside this program, or else dist]
    #[arg(long, value_name = "FOLDER", value_parser = folder)]
    pub site: Option<PathBuf>,
    /// An SQLite file, or a postgres:// address [default: noughts/rooms.sqlite in your data folder]
    #[arg(long, global = true)]
    database: Option<String>,
    /// Another site whose pages may use this server, such as https://example.org. May be repeated
    #[arg(long, value_name = "ORIGIN", value_delimiter = ',', value_parser = origin)]
    pub allow_origin: Vec<String>,
    /// The header in which your proxy gives the client's address, such as X-Forwarded-For
    #[arg(long, value_name = "HEADER")]
    pub proxy_header: Option<HeaderName>,
    /// How many proxies of yours add an address to that header
    #[arg(long, value_name = "N", default_value_t = 1, requires = "proxy_header", value_parser = value_parser!(u8).range(1..))]
    pub proxy_hops: u8,
    /// How long an idle HTTP connection stays open. It must be longer than your proxy keeps one
    #[arg(long, value_name = "TIME", default_value = "130s", value_parser = keep_alive)]
    pub keep_alive: Millis,
    /// Serves Prometheus metrics at /metrics on this port of 127.0.0.1
    #[arg(long, value_name = "PORT")]
    pub metrics_port: Option<u16>,
    /// error, warn, info or debug
    #[arg(long, value_name = "LEVEL", default_value = "info")]
    pub log: tracing::Level,
    #[command(flatten, next_help_heading = "Limits")]
    pub limits: Limits,
    /// Requests from one address in which a menu asks about its friends
    #[arg(long, value_name = "N", default_value_t = 600)]
    pub inquiries_per_minute: u32,
    #[command(flatten, next_help_heading = "Notifications")]
    pub notifications: Notifications,
    #[command(flatten, next_help_heading = "Copies of progress")]
    pub copy_limits: CopyLimits,
}

#[derive(Clone, Subcommand)]
pub enum Task {
    /// Copies an SQLite database whole, while games go on. To restore it, serve the copy
    Backup {
        /// Where the copy goes
        file: PathBuf,
    },
}

#[derive(Clone, Args)]
pub struct Notifications {
    /// Whether to tell players who ask for it when it is their move
    #[arg(long, value_name = "SWITCH", default_value = "on")]
    pub push: Switch,
    /// A push service to allow besides the browser makers', such as push.example.org. May be repeated
    #[arg(long, value_name = "HOST", value_delimiter = ',')]
    pub push_host: Vec<PushHost>,
    /// An email or https:// address at which a push service can reach you [default: the site's own]
    #[arg(long, value_name = "ADDRESS", value_parser = contact)]
    pub push_contact: Option<String>,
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

impl Settings {
    pub fn database(&self) -> anyhow::Result<String> {
        if let Some(given) = &self.database {
            return Ok(given.clone());
        }
        let folder = dirs::data_dir().context("you have no data folder, so please give --database")?;
        Ok(folder.join("noughts").join("rooms.sqlite").to_string_lossy().into_owned())
    }
}

fn folder(text: &str) -> anyhow::Result<PathBuf> {
    let path = PathBuf::from(text);
    ensure!(
        path.is_dir(),
        "there is no such folder. Give the one that scripts/build made, or leave this out"
    );
    Ok(path)
}

fn keep_alive(text: &str) -> anyhow::Result<Millis> {
    let time = millis(text)?;
    ensure!(time >= 1_000, "the least is 1s");
    Ok(time)
}

/// As a `mailto:` or `https:` address that needs no escaping.
fn contact(text: &str) -> anyhow::Result<String> {
    let email = text.strip_prefix("mailto:").unwrap_or(text);
    let is_email = !email.contains(':') && email.split_once('@').is_some_and(|(_, host)| host.contains('.'));
    let is_site = text.starts_with("https://") && text.parse::<Uri>().is_ok();
    let is_plain = text.bytes().all(|byte| byte.is_ascii_graphic() && !b"\"\\<>".contains(&byte));
    ensure!(is_plain && (is_email || is_site), "a contact looks like you@example.org or https://example.org");
    Ok(if is_email { format!("mailto:{email}") } else { text.into() })
}

/// As a browser writes it, whatever path, case or usual port it was given with.
fn origin(text: &str) -> anyhow::Result<String> {
    let uri = text.trim().parse::<Uri>().unwrap_or_default();
    let host = uri.authority().filter(|host| !host.as_str().contains(['@', '*']));
    let (scheme, host) = uri.scheme().zip(host).context("an origin looks like https://example.org")?;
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
