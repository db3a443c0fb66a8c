//! The page for a chat app that previews a link. Its picture needs a whole address, which the build cannot know.

use std::io::Read;

use axum::body::{Body, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::read::GzEncoder;

use super::headers::{accepts_gzip, text, without_usual_port};

/// How the build leaves it, unless it was given `NOUGHTS_URL`.
const RELATIVE_PICTURE: &str = r#"property="og:image" content="./"#;

pub struct Preview {
    /// The site's public address, without its last slash.
    site: String,
    accepts_gzip: bool,
}

impl Preview {
    /// Changes the request to ask for the page whole and uncompressed. A browser says what it fetches for, and is
    /// left to get the smaller file that the build made.
    pub fn take_from(request: &mut Request) -> Option<Self> {
        if request.method() != Method::GET || request.headers().contains_key("sec-fetch-dest") {
            return None;
        }
        let headers = request.headers_mut();
        let preview = Self { site: public_address(headers)?, accepts_gzip: accepts_gzip(headers) };
        headers.remove(header::ACCEPT_ENCODING);
        headers.remove(header::RANGE);
        Some(preview)
    }

    pub async fn complete(self, response: Response) -> Response {
        if response.status() != StatusCode::OK {
            return response;
        }
        let (mut head, body) = response.into_parts();
        let Ok(page) = to_bytes(body, usize::MAX).await else {
            return StatusCode::INTERNAL_SERVER_ERROR.into_response();
        };
        let absolute = RELATIVE_PICTURE.replace('.', &self.site);
        let mut page = String::from_utf8_lossy(&page).replacen(RELATIVE_PICTURE, &absolute, 1).into_bytes();
        let mut packed = Vec::new();
        if self.accepts_gzip
            && GzEncoder::new(&page[..], Compression::default()).read_to_end(&mut packed).is_ok()
        {
            head.headers.insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
            page = packed;
        }
        head.headers.remove(header::CONTENT_LENGTH);
        // It follows headers that anyone can send, so no shared cache may keep it.
        head.headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("private, no-cache"));
        Response::from_parts(head, Body::from(page))
    }
}

/// `None` if it would need escaping in the page.
fn public_address(headers: &HeaderMap) -> Option<String> {
    let host = text(headers, header::HOST);
    let is_https = text(headers, "x-forwarded-proto").starts_with("https") || host.ends_with(":443");
    let folder = text(headers, "x-forwarded-prefix").trim_matches('/');
    let address =
        format!("{}://{}/{folder}", if is_https { "https" } else { "http" }, without_usual_port(host));
    let is_plain = address.chars().all(|c| c.is_ascii_alphanumeric() || "-._~:/[]%".contains(c));
    (is_plain && !host.is_empty()).then(|| address.trim_end_matches('/').to_owned())
}
