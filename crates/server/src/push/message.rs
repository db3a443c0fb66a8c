//! A notification as a request to a push service (RFC 8030), encrypted for one browser (RFC 8291).

use std::time::Duration;

use axum::body::Body;
use axum::http::{HeaderValue, Request, Uri, header};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use noughts_game::live::Code;
use noughts_game::live::friends::Subscription;
use p256::PublicKey;
use sha2::{Digest, Sha256};
use web_push_native::WebPushBuilder;

use super::vapid::Vapid;

/// How long a service keeps it for a phone that is off. By then a relaxed round can be claimed.
const LIFE: Duration = Duration::from_secs(3 * 24 * 3600);

/// A subscription whose parts have been read.
pub struct Recipient {
    pub endpoint: Uri,
    key: PublicKey,
    secret: [u8; 16],
}

impl Recipient {
    pub fn read(subscription: &Subscription) -> Option<Self> {
        let bytes = |text: &str| BASE64.decode(text.trim_end_matches('=')).ok();
        Some(Self {
            endpoint: subscription.endpoint.parse().ok()?,
            key: PublicKey::from_sec1_bytes(&bytes(&subscription.p256dh)?).ok()?,
            secret: bytes(&subscription.auth)?.try_into().ok()?,
        })
    }

    /// The same for all of a room's messages to this browser, so that a service keeps only the latest. It is a hash,
    /// since the service can read it.
    pub fn topic(&self, room: Code) -> String {
        let hash = Sha256::new().chain_update(self.secret).chain_update(format!("{room}{}", self.endpoint));
        BASE64.encode(&hash.finalize()[..24])
    }

    pub fn request(&self, topic: &str, text: &str, vapid: &Vapid) -> anyhow::Result<Request<Body>> {
        let builder = WebPushBuilder::new(self.endpoint.clone(), self.key, self.secret.into());
        let mut request = builder.with_valid_duration(LIFE).build(text)?.map(Body::from);
        let headers = request.headers_mut();
        headers.insert(header::AUTHORIZATION, vapid.authorization(&self.endpoint).try_into()?);
        headers.insert("topic", topic.try_into()?);
        // Anything less waits until a sleeping phone wakes by itself.
        headers.insert("urgency", HeaderValue::from_static("high"));
        Ok(request)
    }
}
