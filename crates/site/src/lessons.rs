//! Joins the lessons' words in one language to their positions, as the page downloads them: `lessons-CODE.txt`.

use std::io;
use std::path::Path;

use fs_err as fs;
use noughts_app::words;

use crate::sources;

const FOLDER: &str = "assets/lessons";

/// The file's name and contents. Its words are checked against the English, as a catalogue's are.
pub fn file(code: &str) -> io::Result<(String, String)> {
    let path_of = |code: &str| Path::new(FOLDER).join(format!("words/{code}.txt"));
    let (source, english) = (fs::read_to_string(path_of(code))?, fs::read_to_string(path_of("en"))?);
    words::pack(&source, &english).map_err(|why| sources::fault_in(&path_of(code), why))?;
    let positions = fs::read_to_string(Path::new(FOLDER).join("positions.txt"))?;
    Ok((format!("lessons-{code}.txt"), format!("{source}\n{positions}")))
}
