//! Puts a `.br` and a `.gz` copy beside each file, for servers that send them in its place.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;

use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;
use fs_err as fs;

/// Brotli's best takes seconds over a wasm file, so each file has a thread.
pub fn folder(site: &Path) -> io::Result<()> {
    let paths = compressible(site)?;
    thread::scope(|scope| {
        let threads: Vec<_> = paths.iter().map(|path| scope.spawn(|| file(path))).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("compressing does not panic"))
    })
}

fn compressible(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder)? {
        let path = entry?.path();
        if path.is_dir() {
            paths.extend(compressible(&path)?);
        } else if path.extension().is_none_or(|extension| extension != "png") {
            paths.push(path);
        }
    }
    Ok(paths)
}

fn file(path: &Path) -> io::Result<()> {
    let contents = fs::read(path)?;

    let mut with_brotli = Vec::new();
    brotli::BrotliCompress(&mut contents.as_slice(), &mut with_brotli, &BrotliEncoderParams::default())?;
    fs::write(path.with_added_extension("br"), with_brotli)?;

    let mut with_gzip = GzEncoder::new(Vec::new(), Compression::best());
    with_gzip.write_all(&contents)?;
    fs::write(path.with_added_extension("gz"), with_gzip.finish()?)
}

#[cfg(test)]
mod tests {
    use flate2::read::GzDecoder;

    use super::*;

    #[test]
    fn every_file_but_a_picture_gets_two_copies_that_unpack_to_it() -> io::Result<()> {
        let (site, script) = (tempfile::tempdir()?, "play(); ".repeat(50));
        fs::create_dir(site.path().join("code"))?;
        fs::write(site.path().join("code/page.js"), &script)?;
        fs::write(site.path().join("icon.png"), "")?;
        folder(site.path())?;

        let open = |name| fs::File::open(site.path().join(name));
        assert_eq!(io::read_to_string(brotli::Decompressor::new(open("code/page.js.br")?, 4096))?, script);
        assert_eq!(io::read_to_string(GzDecoder::new(open("code/page.js.gz")?))?, script);
        assert!(open("icon.png.br").is_err());
        Ok(())
    }
}
