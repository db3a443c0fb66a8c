//! How a push service knows that a message is from the server that a browser subscribed to (RFC 8292).

use std::net::IpAddr;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use anyhow::Context;
use axum::http::Uri;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use p256::ecdsa::signature::Signer;
use p256::ecdsa::{Signature, SigningKey};
use p256::elliptic_curve::rand_core::OsRng;

/// Half of the longest allowed, which leaves room for a clock that is wrong.
const TOKEN_LIFE: Duration = Duration::from_secs(12 * 3600);

pub struct Vapid {
    key: SigningKey,
    public_key: String,
    contact: Option<String>,
    /// The public origin that a page last came from.
    site: Mutex<String>,
}

/// A private key, for the database to keep.
pub fn new_key() -> Vec<u8> {
    SigningKey::random(&mut OsRng).to_bytes().to_vec()
}

impl Vapid {
    pub fn new(key: &[u8], contact: Option<String>) -> anyhow::Result<Self> {
        let key = SigningKey::from_slice(key).ok();
        let key = key.context(
            "the database's key for notifications is damaged: restore a backup, or give --push off",
        )?;
        let public_key = BASE64.encode(key.verifying_key().to_encoded_point(false));
        Ok(Self { key, public_key, contact, site: Mutex::new("https://localhost".into()) })
    }

    pub fn public_key(&self) -> &str {
        &self.public_key
    }

    /// Apple's service is reported to refuse a contact at `localhost`, so only a public name counts.
    pub fn note_origin(&self, origin: &str) {
        let Some(host) = origin.strip_prefix("https://") else { return };
        let name = host.split(':').next().unwrap_or_default();
        let is_plain = host.len() < 256
            && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-.:".contains(&byte));
        if is_plain && name.contains('.') && !name.ends_with(".localhost") && name.parse::<IpAddr>().is_err()
        {
            origin.clone_into(&mut self.site());
        }
    }

    /// The value of the `Authorization` header. Nothing that goes into its JSON can hold a quote or a backslash.
    pub fn authorization(&self, endpoint: &Uri) -> String {
        let host = endpoint.authority().map_or("", |host| host.as_str());
        let service = host.strip_suffix(":443").unwrap_or(host).to_ascii_lowercase();
        let expiry = (SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default() + TOKEN_LIFE).as_secs();
        let contact = self.contact.clone().unwrap_or_else(|| self.site().clone());
        let claims = format!(r#"{{"aud":"https://{service}","exp":{expiry},"sub":"{contact}"}}"#);
        let token = format!("{}.{}", BASE64.encode(r#"{"typ":"JWT","alg":"ES256"}"#), BASE64.encode(claims));
        let signature: Signature = self.key.sign(token.as_bytes());
        format!("vapid t={token}.{}, k={}", BASE64.encode(signature.to_bytes()), self.public_key)
    }

    fn site(&self) -> MutexGuard<'_, String> {
        self.site.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn claims(vapid: &Vapid) -> String {
        let header = vapid.authorization(&Uri::from_static("https://Push.example.org:443/a"));
        String::from_utf8(BASE64.decode(header.split('.').nth(1).unwrap()).unwrap()).unwrap()
    }

    #[test]
    fn the_contact_is_the_one_given_or_else_the_site_s_public_origin() {
        for (given, named) in
            [(None, "https://example.org"), (Some("mailto:a@example.org"), "mailto:a@example.org")]
        {
            let vapid = Vapid::new(&new_key(), given.map(String::from)).unwrap();
            for origin in [
                "https://example.org",
                "http://example.net",
                "https://localhost",
                "https://192.0.2.1",
                "https://a.b\"",
            ] {
                vapid.note_origin(origin);
            }
            let claims = claims(&vapid);
            assert!(claims.starts_with(r#"{"aud":"https://push.example.org","exp":"#), "{claims}");
            assert!(claims.ends_with(&format!(r#""sub":"{named}"}}"#)), "{claims}");
        }
    }
}
