//! The last step of a build: turns what Trunk staged into the finished site.
//!
//! The page holds the menu, its styles and the start-up script, so that one small response paints. Everything else
//! moves into a folder named after its contents, so that a page can only ever load the code it was built with.

mod catalogues;
mod code;
mod compress;
mod hashes;
mod lessons;
mod live_server;
mod notifications;
mod page;
mod service_worker;
mod sources;

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, io};

use fs_err as fs;

use crate::live_server::LiveServer;
use crate::page::Options;

fn main() -> ExitCode {
    match finish() {
        Ok(()) => ExitCode::SUCCESS,
        Err(why) => {
            eprintln!("{why}");
            ExitCode::FAILURE
        }
    }
}

fn finish() -> io::Result<()> {
    let site = variable("TRUNK_STAGING_DIR").map(PathBuf::from);
    let site = site.ok_or_else(|| io::Error::other("Trunk runs this program: try `trunk build`"))?;
    let is_release = variable("TRUNK_PROFILE").is_some_and(|profile| profile == "release");
    let options = Options {
        is_offline: is_release || variable("NOUGHTS_OFFLINE").is_some(),
        public_url: variable("NOUGHTS_URL"),
        server: variable("NOUGHTS_SERVER").as_deref().map(LiveServer::parse).transpose()?.unwrap_or_default(),
    };

    let template = fs::read_to_string(site.join("index.html"))?;
    let catalogues = catalogues::build(Path::new("assets/words"), &|| page::with_words(&template))?;
    let folder = code::gather(&site, &catalogues)?;
    fs::write(site.join("index.html"), page::finished(&catalogues, &folder, &options)?)?;
    fs::write(site.join("sw.js"), service_worker::script(&site, &folder, &catalogues)?)?;
    if is_release {
        compress::folder(&site)?;
    }
    Ok(())
}

/// An empty variable counts as unset.
fn variable(name: &str) -> Option<String> {
    env::var(name).ok().filter(|value| !value.is_empty())
}
