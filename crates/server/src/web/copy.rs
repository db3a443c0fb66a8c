//! A request about a copy: who may make it, and its way to the worker and back.

use std::net::IpAddr;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use noughts_game::live::{self, Word};
use noughts_progress::copy::{CopyRefusal, MOST_BYTES};

use super::cookie::{self, Scheme};
use super::headers::accepts_gzip;
use super::{Web, body};
use crate::copies::{Call, CookieChange, Reply};
use crate::metrics;

/// A refusal has status 200 like any other answer, since a proxy may replace the text of an error.
pub async fn serve(web: &Web, address: IpAddr, request: Request) -> Response {
    if !web.origins.admits_to_copies(request.headers()) {
        return (StatusCode::FORBIDDEN, "Only this site's own page may use its copies.\n").into_response();
    }
    let scheme = Scheme::of_page(request.headers());
    let reply = ask(web, address, scheme, request).await.unwrap_or_else(Reply::refusal);
    if let Some(why) = refusal_in(&reply) {
        metrics::count_copy_refusal(why.word());
    }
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
    let body = body::read(body, MOST_BYTES).await.map_err(|why| match why {
        live::Refusal::TooLarge => CopyRefusal::TooLarge,
        _ => CopyRefusal::Unreadable,
    })?;
    let call = Call {
        path: head.uri.path().trim_start_matches('/').to_owned(),
        body,
        cookie: cookie::read(&head.headers, scheme),
        address,
        accepts_gzip: accepts_gzip(&head.headers),
    };
    web.copies.ask(call).await
}

fn refusal_in(reply: &Reply) -> Option<CopyRefusal> {
    CopyRefusal::from_word(str::from_utf8(reply.body.strip_prefix(b"refused=")?).ok()?)
}
