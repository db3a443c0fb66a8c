//! The menu's request about a device's seats: who may make it, and its way to the rooms and back.

use std::net::IpAddr;

use axum::body::Body;
use axum::extract::Request;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use noughts_game::live::friends::{Inquiry, LONGEST, PushChange, Report};
use noughts_game::live::{FromServer, Refusal, Word};

use super::{Web, body};
use crate::metrics;

/// A refusal has status 200 like any other answer, since a proxy may replace the text of an error.
pub async fn serve(web: &Web, address: IpAddr, request: Request) -> Response {
    let (head, body) = request.into_parts();
    let origin = match web.admit_page(&head.headers) {
        Ok(origin) => origin,
        Err(refusal) => return refusal.into_response(),
    };
    let text = match report(web, address, body).await {
        Ok(report) => report.text(),
        Err(why) => {
            metrics::count_refusal(why.word());
            FromServer::Refused(why).text()
        }
    };
    // It is a POST of plain text with no cookie, so a page on another site needs no preflight.
    let headers = [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, origin),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    ];
    (headers, text).into_response()
}

async fn report(web: &Web, address: IpAddr, body: Body) -> Result<Report, Refusal> {
    let _permit = web.inquiry_admission.admit(address, web.hub.shared.clock.now())?;
    let text = body::read(body, LONGEST).await?;
    let mut inquiry = Inquiry::parse(str::from_utf8(&text).map_err(|_| Refusal::Unreadable)?)?;
    let mut push = web.push.as_ref();
    if let Some(PushChange::On(subscription)) = &inquiry.push {
        // With no key in the report, the page says that this site sends it no notifications.
        push = push.filter(|push| push.accepts(subscription));
        inquiry.push = inquiry.push.filter(|_| push.is_some());
    }
    let report = web.hub.report(inquiry).await?;
    Ok(Report { push_key: push.map(|push| push.public_key().into()), ..report })
}
