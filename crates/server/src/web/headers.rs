//! Reading a request's headers.

use axum::http::header::AsHeaderName;
use axum::http::{HeaderMap, header};

/// Empty unless it is printable ASCII.
pub fn text(headers: &HeaderMap, name: impl AsHeaderName) -> &str {
    headers.get(name).and_then(|value| value.to_str().ok()).unwrap_or_default()
}

pub fn accepts_gzip(headers: &HeaderMap) -> bool {
    text(headers, header::ACCEPT_ENCODING).split(',').any(|encoding| encoding.trim() == "gzip")
}

/// Either port, since a proxy may end HTTPS on one and pass the request on to the other.
pub fn without_usual_port(host: &str) -> &str {
    host.strip_suffix(":443").or_else(|| host.strip_suffix(":80")).unwrap_or(host)
}
