//! The built site. Each file is read and compressed once, and again only if it changes on disk.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::SystemTime;

use axum::body::Bytes;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use flate2::Compression;
use flate2::write::GzEncoder;
use sha2::{Digest, Sha256};
use tokio::sync::Mutex;
use tokio::task::spawn_blocking;

pub struct Site {
    folder: PathBuf,
    files: Mutex<HashMap<PathBuf, Arc<File>>>,
}

struct File {
    modified: SystemTime,
    tag: String,
    plain: Bytes,
    gzip: Option<Bytes>,
    /// The best brotli takes a second or so, during which gzip is served.
    brotli: OnceLock<Bytes>,
}

impl Site {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, files: Mutex::default() }
    }

    pub async fn respond(&self, path: &str, request: &HeaderMap) -> Option<Response> {
        let name = if path == "/" { "index.html" } else { path.strip_prefix('/')? };
        // This also keeps out `..`, hidden files, and anything that would need decoding.
        let is_plain = |part: &str| {
            part.starts_with(|c: char| c.is_ascii_alphanumeric() || c == '_')
                && part.chars().all(|c| c.is_ascii_alphanumeric() || "._-".contains(c))
        };
        if !name.split('/').all(is_plain) {
            return None;
        }
        let file = self.file(self.folder.join(name)).await.ok()?;
        let kind = mime_guess::from_path(name).first_or_octet_stream();
        let kind = if kind.type_() == "text" { format!("{kind}; charset=utf-8") } else { kind.to_string() };
        // The code's folder is named after its contents.
        let caching =
            if name.starts_with("code-") { "public, max-age=31536000, immutable" } else { "no-cache" };
        let headers = [
            (header::CONTENT_TYPE, kind.as_str()),
            (header::CACHE_CONTROL, caching),
            (header::ETAG, &file.tag),
            (header::VARY, "accept-encoding"),
            (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        ];
        if list(request, header::IF_NONE_MATCH).any(|tag| tag == file.tag) {
            return Some((StatusCode::NOT_MODIFIED, headers).into_response());
        }
        let encodings = [("br", file.brotli.get()), ("gzip", file.gzip.as_ref())];
        let best = encodings
            .into_iter()
            .find_map(|(name, body)| Some((name, body.filter(|_| accepts(request, name))?)));
        let mut response = (headers, best.map_or(&file.plain, |(_, body)| body).clone()).into_response();
        if let Some((name, _)) = best {
            response.headers_mut().insert(header::CONTENT_ENCODING, HeaderValue::from_static(name));
        }
        Some(response)
    }

    async fn file(&self, path: PathBuf) -> io::Result<Arc<File>> {
        let modified = tokio::fs::metadata(&path).await?.modified()?;
        let mut files = self.files.lock().await;
        if let Some(file) = files.get(&path).filter(|file| file.modified == modified) {
            return Ok(file.clone());
        }
        let source = path.clone();
        let file = spawn_blocking(move || read(&source, modified)).await??;
        // An earlier build's files go when the next one's come.
        files.retain(|old, _| old.exists());
        files.insert(path, file.clone());
        Ok(file)
    }
}

fn read(path: &Path, modified: SystemTime) -> io::Result<Arc<File>> {
    let plain = Bytes::from(std::fs::read(path)?);
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(&plain)?;
    // Pictures are compressed already.
    let gzip = Some(Bytes::from(encoder.finish()?)).filter(|gzip| gzip.len() < plain.len() * 9 / 10);
    let tag = format!("W/\"{:.16x}\"", Sha256::digest(&plain));
    let file = Arc::new(File { modified, tag, plain, gzip, brotli: OnceLock::new() });
    if file.gzip.is_some() {
        let file = file.clone();
        // A thread of its own, which stopping the server does not wait for.
        std::thread::spawn(move || {
            let mut brotli = Vec::new();
            if brotli::BrotliCompress(&mut &file.plain[..], &mut brotli, &Default::default()).is_ok() {
                file.brotli.get_or_init(|| brotli.into());
            }
        });
    }
    Ok(file)
}

fn list(request: &HeaderMap, name: header::HeaderName) -> impl Iterator<Item = &str> {
    let values = request.get_all(name).into_iter().filter_map(|value| value.to_str().ok());
    values.flat_map(|value| value.split(',')).map(str::trim)
}

fn accepts(request: &HeaderMap, encoding: &str) -> bool {
    list(request, header::ACCEPT_ENCODING).any(|entry| {
        let (name, weight) = entry.split_once(';').unwrap_or((entry, ""));
        name.trim() == encoding && weight.trim().strip_prefix("q=").is_none_or(|q| q.parse() != Ok(0.0))
    })
}
