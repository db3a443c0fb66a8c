//! The cookie that says whose copy a request is about.
//!
//! It has no `Path`, so a browser keeps it for the folder of the address that set it. That is the site's folder,
//! wherever a proxy has put it.

use axum::http::{HeaderMap, HeaderValue, header};
use axum::response::Response;

use crate::copies::CopySecret;

/// The longest that browsers allow.
const LIFE_SECONDS: u32 = 400 * 24 * 3600;

/// Each has a cookie of its own name. So the name tells a renewal which it is, which no header of a navigation does.
#[derive(Clone, Copy)]
pub enum Scheme {
    Http,
    Https,
}

impl Scheme {
    /// The page's `Origin` tells, even behind a proxy.
    pub fn of_page(headers: &HeaderMap) -> Self {
        let is_https =
            headers.get(header::ORIGIN).is_some_and(|origin| origin.as_bytes().starts_with(b"https:"));
        if is_https { Self::Https } else { Self::Http }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Http => "noughts-copy",
            Self::Https => "__Secure-noughts-copy",
        }
    }
}

/// A browser puts the cookie of the nearest folder first.
pub fn read(headers: &HeaderMap, scheme: Scheme) -> Option<CopySecret> {
    // Another program's cookie on this host need not be ASCII.
    let cookies =
        headers.get_all(header::COOKIE).iter().flat_map(|line| line.as_bytes().split(|&byte| byte == b';'));
    let mut pairs = cookies.filter_map(|cookie| str::from_utf8(cookie).ok()?.trim().split_once('='));
    CopySecret::parse(pairs.find(|&(name, _)| name == scheme.name())?.1)
}

/// With no secret, it removes the cookie.
pub fn write(response: &mut Response, scheme: Scheme, secret: Option<&CopySecret>) {
    let (value, life) = secret.map_or((String::new(), 0), |secret| (secret.reveal(), LIFE_SECONDS));
    let secure = if matches!(scheme, Scheme::Https) { "; Secure" } else { "" };
    // Lax, so that a visit by a link from elsewhere renews it too.
    let cookie = format!("{}={value}; Max-Age={life}; HttpOnly; SameSite=Lax{secure}", scheme.name());
    response.headers_mut().append(header::SET_COOKIE, cookie.try_into().expect("it is plain ASCII"));
}

/// Gives the cookie its full life again, if this is a navigation. Safari may cut a cookie that any other kind of
/// request sets to seven days.
pub fn renew(request: &HeaderMap, response: &mut Response) {
    let is_navigation =
        request.get(header::ACCEPT).is_some_and(|kinds| kinds.as_bytes().starts_with(b"text/html"));
    for scheme in [Scheme::Http, Scheme::Https] {
        if is_navigation && let Some(secret) = read(request, scheme) {
            write(response, scheme, Some(&secret));
            // No shared cache may keep an answer that holds a secret.
            response
                .headers_mut()
                .insert(header::CACHE_CONTROL, HeaderValue::from_static("private, no-cache"));
        }
    }
}
