//! A request about a copy: who may make it, and its way to the worker and back.

use std::net::IpAddr;
use std::time::Duration;

use axum::body::{HttpBody, to_bytes};
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use noughts_game::live;
use noughts_progress::copy::{CopyRefusal, MOST_BYTES};
use tokio::time::timeout;

use super::cookie::{self, Scheme};
use super::{Web, admission};
use crate::copies::{Call, CookieChange, Reply};

/// Enough for the largest request at 40 kbit/s.
const BODY_PATIENCE: Duration = Duration::from_secs(60);

/// A refusal has status 200 like any other answer, since a proxy may replace the text of an error.
pub async fn serve(web: &Web, address: IpAddr, request: Request) -> Response {
    // `--allow-origin` does not count here: a page on another site has no cookie of ours.
    if !admission::is_from_our_page(request.headers(), &[]) {
        return (StatusCode::FORBIDDEN, "Only this site's own page may use its copies.\n").into_response();
    }
    let scheme = Scheme::of_page(request.headers());
    let reply = ask(web, address, scheme, request).await.unwrap_or_else(Reply::refusal);
    let headers = [
        (header::CONTENT_TYPE, "text/plain; charset=utf-8"),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    let mut response = (headers, reply.body).into_response();
    if reply.is_gzipped {
        response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static("gzip"));
    }
    match reply.cookie_change {
        CookieChange::Keep => {}
        CookieChange::Set(secret) => cookie::write(&mut response, scheme, Some(&secret)),
        CookieChange::Remove => cookie::write(&mut response, scheme, None),
    }
    response
}

async fn ask(web: &Web, address: IpAddr, scheme: Scheme, request: Request) -> Result<Reply, CopyRefusal> {
    let _permit = web.copy_admission.admit(address, web.hub.shared.clock.now()).map_err(|why| match why {
        live::Refusal::ServerFull => CopyRefusal::Unavailable,
        _ => CopyRefusal::TooFast,
    })?;
    let (head, body) = request.into_parts();
    if body.size_hint().lower() > MOST_BYTES as u64 {
        return Err(CopyRefusal::TooLarge);
    }
    let body =
        timeout(BODY_PATIENCE, to_bytes(body, MOST_BYTES)).await.map_err(|_| CopyRefusal::Unreadable)?;
    let call = Call {
        path: head.uri.path().trim_start_matches('/').to_owned(),
        // The only other cause is a broken connection, which no answer will reach.
        body: body.map_err(|_| CopyRefusal::TooLarge)?,
        cookie: cookie::read(&head.headers, scheme),
        address,
        accepts_gzip: accepts_gzip(&head.headers),
    };
    web.copies.ask(call).await
}

fn accepts_gzip(headers: &HeaderMap) -> bool {
    let accepted = headers.get(header::ACCEPT_ENCODING).and_then(|value| value.to_str().ok());
    accepted.is_some_and(|list| list.split(',').any(|encoding| encoding.trim() == "gzip"))
}
