//! The only places that notifications go. An endpoint comes from a client, who could otherwise aim us at anything.

use std::str::FromStr;

use anyhow::ensure;
use axum::http::Uri;

/// Of Chrome and most of its kin, of Chromium, Firefox, Safari and Edge.
const BROWSER_MAKERS: [&str; 5] = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
];

/// A host, with its port unless that is 443. A leading `*` stands for any subdomain.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PushHost(String);

impl FromStr for PushHost {
    type Err = anyhow::Error;

    fn from_str(text: &str) -> anyhow::Result<Self> {
        let text = text.trim().to_ascii_lowercase();
        let host = text.strip_prefix("https://").unwrap_or(&text).trim_end_matches('/');
        let host = host.strip_suffix(":443").unwrap_or(host);
        ensure!(
            is_plain(host.strip_prefix("*.").unwrap_or(host)),
            "a host looks like push.example.org or *.example.org:8443"
        );
        Ok(Self(host.into()))
    }
}

impl PushHost {
    pub fn name(&self) -> &str {
        &self.0
    }

    fn covers(&self, host: &str) -> bool {
        self.0.strip_prefix('*').map_or(host == self.0, |ending| host.ends_with(ending))
    }
}

pub struct Hosts(Vec<PushHost>);

impl Hosts {
    pub fn with(more: &[PushHost]) -> Self {
        Self(
            BROWSER_MAKERS
                .map(|host| PushHost(host.into()))
                .into_iter()
                .chain(more.iter().cloned())
                .collect(),
        )
    }

    pub fn all(&self) -> &[PushHost] {
        &self.0
    }

    /// The place in [`Self::all`] of the host that allows it.
    pub fn find(&self, endpoint: &Uri) -> Option<usize> {
        let host = endpoint.authority()?.as_str().to_ascii_lowercase();
        let host = host.strip_suffix(":443").unwrap_or(&host);
        let is_sound = endpoint.scheme_str() == Some("https") && is_plain(host);
        self.0.iter().position(|known| is_sound && known.covers(host))
    }
}

/// A name and perhaps a port, with nothing that two parsers might read differently.
fn is_plain(host: &str) -> bool {
    let (name, port) = host.split_once(':').unwrap_or((host, "443"));
    let is_label = |label: &str| {
        !label.is_empty() && label.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    name.split('.').all(is_label) && port.parse::<u16>().is_ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(more: &[&str], endpoint: &str) -> bool {
        let more: Vec<PushHost> = more.iter().map(|host| host.parse().unwrap()).collect();
        endpoint.parse().is_ok_and(|endpoint| Hosts::with(&more).find(&endpoint).is_some())
    }

    #[test]
    fn the_browser_makers_services_are_allowed() {
        for endpoint in [
            "https://fcm.googleapis.com/fcm/send/a:b",
            "https://FCM.googleapis.com:443/wp/a",
            "https://updates.push.services.mozilla.com/wpush/v2/a",
            "https://web.push.apple.com/a",
            "https://wns2-db5p.notify.windows.com/w/?token=a%2b",
        ] {
            assert!(allows(&[], endpoint), "{endpoint}");
        }
    }

    #[test]
    fn nothing_that_only_looks_like_one_is() {
        for endpoint in [
            "http://fcm.googleapis.com/a",
            "https://fcm.googleapis.com:8443/a",
            "https://fcm.googleapis.com.example.org/a",
            "https://fcm.googleapis.com@example.org/a",
            "https://example.org@web.push.apple.com/a",
            "https://example.org/.push.apple.com",
            "https://example.org#.push.apple.com",
            "https://example.org\\.push.apple.com/",
            "https://example.org:1.push.apple.com/",
            "https://notpush.apple.com/a",
            "https://.push.apple.com/a",
            "https://storage.googleapis.com/a",
            "https://127.0.0.1/a",
            "https://[::1]/a",
            "fcm.googleapis.com",
            "/a",
        ] {
            assert!(!allows(&[], endpoint), "{endpoint}");
        }
    }

    #[test]
    fn a_host_adds_just_what_it_names() {
        let more = ["https://Push.example.org/", "*.example.net:8443"];
        assert!(allows(&more, "https://push.example.org/a") && allows(&more, "https://a.example.net:8443/a"));
        for endpoint in
            ["https://a.push.example.org/", "https://push.example.org:8443/", "https://a.example.net/"]
        {
            assert!(!allows(&more, endpoint), "{endpoint}");
        }
        for host in
            ["", "*", "*.", "*example.org", "http://example.org", "example.org/path", "example.org:port"]
        {
            assert!(host.parse::<PushHost>().is_err(), "{host}");
        }
    }
}
