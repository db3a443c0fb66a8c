//! The built site's files. The build has put a `.br` and a `.gz` beside each that is worth compressing.

use std::path::Path;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use tower_http::services::ServeDir;

const NOT_FOUND: (StatusCode, &str) = (StatusCode::NOT_FOUND, "Not found\n");

pub async fn serve(folder: &Path, request: Request) -> Response {
    let path = request.uri().path();
    // `ServeDir` would serve hidden files. None of ours is hidden, or has a name that needs escaping.
    if path.contains("/.") || path.contains(['%', '\\']) {
        return NOT_FOUND.into_response();
    }
    // The code's folder is named after its contents.
    let caching = if path.starts_with("/code-") { "public, max-age=31536000, immutable" } else { "no-cache" };
    let mut files =
        ServeDir::new(folder).precompressed_br().precompressed_gzip().redirect_to_trailing_slash(false);
    let mut response = match files.try_call(request).await {
        Ok(response) if response.status() != StatusCode::NOT_FOUND => response.into_response(),
        _ => return NOT_FOUND.into_response(),
    };
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    if headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "text/html") {
        headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("text/html; charset=utf-8"));
    }
    response
}
