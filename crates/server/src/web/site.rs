//! The built site's files. The build has put a `.br` and a `.gz` beside each that is worth compressing.

use std::path::PathBuf;

use axum::extract::Request;
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use tower_http::services::ServeDir;
use tower_http::services::fs::{Backend, DefaultServeDirFallback};
use tracing::warn;

use super::embedded::{self, Embedded};
use super::preview::Preview;

const NOT_FOUND: (StatusCode, &str) = (StatusCode::NOT_FOUND, "Not found\n");

pub enum Site {
    Embedded,
    Folder(PathBuf),
}

impl Site {
    pub fn choose(given: Option<PathBuf>) -> Self {
        if given.is_none() && embedded::has_site() {
            return Self::Embedded;
        }
        let folder = given.unwrap_or_else(|| "dist".into());
        if !folder.join("index.html").is_file() {
            warn!("{} holds no site, so only live rooms are served: see scripts/build", folder.display());
        }
        Self::Folder(folder)
    }

    pub async fn serve(&self, mut request: Request) -> Response {
        let path = request.uri().path();
        if !is_built(path) {
            return NOT_FOUND.into_response();
        }
        // The code's folder is named after its contents.
        let caching =
            if path.starts_with("/code-") { "public, max-age=31536000, immutable" } else { "no-cache" };
        let mut preview = None;
        if path == "/" {
            preview = Preview::take_from(&mut request);
            *request.uri_mut() = Uri::from_static("/index.html");
        }
        let found = match self {
            Self::Embedded => file(ServeDir::with_backend("", Embedded), request).await,
            Self::Folder(folder) => file(ServeDir::new(folder), request).await,
        };
        let Some(mut response) = found else { return NOT_FOUND.into_response() };
        let headers = response.headers_mut();
        headers.insert(header::CACHE_CONTROL, HeaderValue::from_static(caching));
        headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
        if headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind == "text/html") {
            headers.insert(header::CONTENT_TYPE, HeaderValue::from_static("text/html; charset=utf-8"));
        }
        match preview {
            Some(preview) => preview.complete(response).await,
            None => response,
        }
    }
}

async fn file(files: ServeDir<DefaultServeDirFallback, impl Backend>, request: Request) -> Option<Response> {
    let mut files = files.precompressed_br().precompressed_gzip().append_index_html_on_directories(false);
    let response = files.try_call(request).await.ok()?;
    (response.status() != StatusCode::NOT_FOUND).then(|| response.into_response())
}

/// Whether the build makes such a file. The folder may hold others, even the database.
fn is_built(path: &str) -> bool {
    let is_plain =
        |name: &str| name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(&byte));
    let has_kind = |name: &str, kinds: &[&str]| {
        name.split_once('.')
            .is_some_and(|(stem, kind)| !stem.is_empty() && is_plain(stem) && kinds.contains(&kind))
    };
    let Some(path) = path.strip_prefix('/') else { return false };
    match path.split_once('/') {
        None => ["", "index.html", "manifest.json", "sw.js"].contains(&path),
        Some(("icons", name)) => has_kind(name, &["png", "svg"]),
        Some((folder, name)) => {
            folder.starts_with("code-")
                && is_plain(folder)
                && has_kind(name, &["bin", "css", "js", "json", "txt", "wasm"])
        }
    }
}
