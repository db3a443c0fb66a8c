//! `NOUGHTS_SERVER`: where a site that is hosted elsewhere finds its live rooms.

use std::io;

/// The default is the site's own address, which needs neither.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct LiveServer {
    /// Its address, ending in a slash.
    pub folder: String,
    /// What it adds to the Content-Security-Policy.
    pub policy: String,
}

impl LiveServer {
    pub fn parse(address: &str) -> io::Result<Self> {
        // Nothing that would need escaping in the page or its policy.
        let is_plain = |rest: &str| rest.chars().all(|c| c.is_ascii_alphanumeric() || "-._~:/[]".contains(c));
        let (scheme, rest) = address.split_once("://").unwrap_or_default();
        let host = rest.split('/').next().unwrap_or_default();
        if !matches!(scheme, "http" | "https") || host.is_empty() || !is_plain(rest) {
            return Err(io::Error::other(format!(
                "NOUGHTS_SERVER must look like https://example.org, not {address}"
            )));
        }
        Ok(Self {
            folder: format!("{}/", address.trim_end_matches('/')),
            policy: format!(
                "; connect-src 'self' {scheme}://{host} {}://{host}",
                scheme.replace("http", "ws")
            ),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_policy_allows_just_that_origin_s_requests_and_sockets() {
        let server = LiveServer::parse("https://example.org:8443/rooms").unwrap();
        assert_eq!(server.folder, "https://example.org:8443/rooms/");
        assert_eq!(server.policy, "; connect-src 'self' https://example.org:8443 wss://example.org:8443");
    }

    #[test]
    fn anything_but_a_web_address_is_refused() {
        for address in
            ["example.org", "ftp://example.org", "https://", "https://a; script-src *", "https://a\"b"]
        {
            assert!(
                LiveServer::parse(address).unwrap_err().to_string().contains("NOUGHTS_SERVER"),
                "{address}"
            );
        }
    }
}
