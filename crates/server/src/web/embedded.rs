//! The site inside the program, as a file system for `ServeDir`. `build.rs` chooses it.

use std::future::{Ready, ready};
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::{Duration, SystemTime};

use include_dir::{Dir, include_dir};
use tokio::io::{AsyncRead, AsyncSeek, ReadBuf};
use tower_http::services::fs::{Backend, File, Metadata};

static SITE: Dir<'_> = include_dir!("$EMBEDDED_SITE");

#[derive(Clone)]
pub struct Embedded;

/// A file's metadata and its contents alike.
#[derive(Clone)]
pub struct EmbeddedFile(Cursor<&'static [u8]>);

pub fn has_site() -> bool {
    SITE.contains("index.html")
}

fn find(path: &Path) -> Ready<io::Result<EmbeddedFile>> {
    // `ServeDir` starts every path with `./`.
    let file = SITE.get_file(path.strip_prefix(".").unwrap_or(path)).ok_or(io::ErrorKind::NotFound.into());
    ready(file.map(|file| EmbeddedFile(Cursor::new(file.contents()))))
}

impl Backend for Embedded {
    type File = EmbeddedFile;
    type Metadata = EmbeddedFile;
    type OpenFuture = Ready<io::Result<EmbeddedFile>>;
    type MetadataFuture = Ready<io::Result<EmbeddedFile>>;

    fn open(&self, path: PathBuf) -> Self::OpenFuture {
        find(&path)
    }

    fn metadata(&self, path: PathBuf) -> Self::MetadataFuture {
        find(&path)
    }
}

impl Metadata for EmbeddedFile {
    fn is_dir(&self) -> bool {
        false
    }

    fn modified(&self) -> io::Result<SystemTime> {
        let seconds = env!("EMBEDDED_SITE_BUILT_AT").parse().map_err(io::Error::other)?;
        Ok(SystemTime::UNIX_EPOCH + Duration::from_secs(seconds))
    }

    fn len(&self) -> u64 {
        self.0.get_ref().len() as u64
    }
}

impl File for EmbeddedFile {
    type Metadata = Self;
    type MetadataFuture<'a> = Ready<io::Result<Self>>;

    fn metadata(&self) -> Self::MetadataFuture<'_> {
        ready(Ok(self.clone()))
    }
}

impl AsyncRead for EmbeddedFile {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        into: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        Pin::new(&mut self.0).poll_read(context, into)
    }
}

impl AsyncSeek for EmbeddedFile {
    fn start_seek(mut self: Pin<&mut Self>, position: io::SeekFrom) -> io::Result<()> {
        Pin::new(&mut self.0).start_seek(position)
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<u64>> {
        Pin::new(&mut self.0).poll_complete(context)
    }
}
