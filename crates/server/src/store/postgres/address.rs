//! A `postgres://` address, with what the environment adds to it. It may hold a password, so no message repeats it.

use std::net::IpAddr;
use std::time::Duration;

use anyhow::{Context, bail};
use percent_encoding::percent_decode_str;
use tokio_postgres::Config;
use tokio_postgres::config::{Host, SslMode, TargetSessionAttrs};
use tokio_postgres_rustls::MakeRustlsConnect;

use super::tls::{self, Check};

#[derive(Clone)]
pub struct Address {
    pub config: Config,
    pub tls: MakeRustlsConnect,
}

/// An address, read.
struct Wishes {
    config: Config,
    /// `None` for no TLS.
    check: Option<Check>,
    root_file: Option<String>,
}

impl Address {
    pub fn parse(address: &str) -> anyhow::Result<Self> {
        let Wishes { mut config, check, root_file } = Wishes::read(address, |name| std::env::var(name).ok())?;
        config.ssl_mode(if check.is_some() { SslMode::Require } else { SslMode::Disable });
        Ok(Self { config, tls: tls::connector(check.unwrap_or(Check::Nothing), root_file.as_deref())? })
    }
}

impl Wishes {
    fn read(address: &str, environment: impl Fn(&str) -> Option<String>) -> anyhow::Result<Self> {
        let variable = |name| environment(name).filter(|value| !value.is_empty());
        // The driver knows only some of the modes, and no file of roots.
        let (address, mode) = take_parameter(address, "sslmode");
        let (address, root_file) = take_parameter(&address, "sslrootcert");
        let mode = mode.or_else(|| variable("PGSSLMODE"));
        let root_file = root_file.or_else(|| variable("PGSSLROOTCERT"));
        let mut config: Config = address.parse().context(
            "cannot read the PostgreSQL address, which looks like postgres://user@host:5432/name?sslmode=require",
        )?;
        if let (None, Some(password)) = (config.get_password(), variable("PGPASSWORD")) {
            config.password(password);
        }
        if config.get_application_name().is_none() {
            config.application_name("noughts-server");
        }
        if config.get_connect_timeout().is_none() {
            // For each host, so that one that is down does not hide the next.
            config.connect_timeout(Duration::from_secs(3));
        }
        config.target_session_attrs(TargetSessionAttrs::ReadWrite).keepalives_idle(Duration::from_secs(30));
        let check = match mode.as_deref() {
            None | Some("prefer" | "allow") if is_on_this_machine(&config) && root_file.is_none() => None,
            None | Some("prefer" | "allow" | "require") => Some(Check::NameUnlessListed),
            Some("verify-full") => Some(Check::Name),
            Some("verify-ca") => Some(Check::Issuer),
            Some("no-verify") => Some(Check::Nothing),
            Some("disable") => None,
            Some(_) => bail!("sslmode must be verify-full, verify-ca, require, no-verify or disable"),
        };
        // PostgreSQL has no TLS on a Unix socket.
        let has_network = config.get_hosts().iter().any(|host| matches!(host, Host::Tcp(_)));
        let check = check.filter(|_| has_network || !config.get_hostaddrs().is_empty());
        Ok(Self { config, check, root_file: root_file.filter(|file| file != "system") })
    }
}

/// Gives the address without that parameter, and the parameter's value.
fn take_parameter(address: &str, name: &str) -> (String, Option<String>) {
    // As the driver reads it, a password may hold a question mark.
    let host_at = address.find('@').unwrap_or(0);
    let Some(query_at) = address[host_at..].find('?') else { return (address.into(), None) };
    let (start, query) = address.split_at(host_at + query_at + 1);
    let prefix = format!("{name}=");
    let (taken, rest): (Vec<_>, Vec<_>) = query.split('&').partition(|pair| pair.starts_with(&prefix));
    let value = taken.last().map(|pair| percent_decode_str(&pair[prefix.len()..]).decode_utf8_lossy().into());
    (format!("{start}{}", rest.join("&")), value)
}

fn is_on_this_machine(config: &Config) -> bool {
    let is_local = |host: &Host| match host {
        Host::Tcp(name) => {
            name == "localhost" || name.parse().is_ok_and(|address: IpAddr| address.is_loopback())
        }
        #[cfg(unix)]
        Host::Unix(_) => true,
    };
    match config.get_hostaddrs() {
        [] => config.get_hosts().iter().all(is_local),
        addresses => addresses.iter().all(IpAddr::is_loopback),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(rest: &str, variables: &[(&str, &str)]) -> Wishes {
        let environment = |name: &str| variables.iter().find(|pair| pair.0 == name).map(|pair| pair.1.into());
        Wishes::read(&format!("postgres://{rest}"), environment).unwrap()
    }

    #[test]
    fn tls_is_on_and_checked_unless_nothing_leaves_the_machine() {
        let checked = Some(Check::NameUnlessListed);
        for (address, expected) in [
            ("ann@db.test/rooms", checked),
            ("ann@db.test/rooms?sslmode=prefer", checked),
            ("ann@192.0.2.1/rooms?sslmode=allow", checked),
            ("ann@localhost,db.test/rooms", checked),
            ("ann@localhost/rooms?host=db.test", checked),
            ("ann@localhost/rooms?hostaddr=192.0.2.1", checked),
            ("ann@localhost/rooms?sslrootcert=ca.pem", checked),
            ("ann:why?sslmode=disable&@db.test/rooms", checked),
            ("ann@db.test/rooms?sslmode=verify-full&channel_binding=require", Some(Check::Name)),
            ("ann@db.test/rooms?sslmode=disable", None),
            ("ann@localhost/rooms", None),
            ("ann@127.0.0.1,[::1]/rooms?sslmode=prefer", None),
            #[cfg(unix)]
            ("ann@%2Frun%2Fpostgresql/rooms?sslmode=require", None),
        ] {
            assert_eq!(read(address, &[]).check, expected, "{address}");
        }
    }

    #[test]
    fn the_environment_fills_in_what_the_address_leaves_out() {
        let variables = [("PGSSLMODE", "verify-full"), ("PGPASSWORD", "theirs"), ("PGSSLROOTCERT", "system")];
        let bare = read("ann@localhost/rooms", &variables);
        assert_eq!(
            (bare.check, bare.config.get_password(), bare.root_file),
            (Some(Check::Name), Some(&b"theirs"[..]), None)
        );
        let full = read("ann:ours@localhost/rooms?sslrootcert=my%20ca.pem&sslmode=verify-ca", &variables);
        assert_eq!(
            (full.check, full.config.get_password(), full.root_file.as_deref()),
            (Some(Check::Issuer), Some(&b"ours"[..]), Some("my ca.pem"))
        );
    }
}
