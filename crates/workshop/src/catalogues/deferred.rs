//! Which messages only deferred screens use, and so can load with them.

use std::collections::BTreeSet;
use std::path::Path;
use std::{fs, io};

use noughts_app::words;

use crate::files::{naming, read_text};

/// Files and folders whose code runs only once `more.wasm` has loaded. Leaving one out costs only bytes.
const DEFERRED: [&str; 14] = [
    "crates/app/src/words/backup.rs",
    "crates/app/src/words/coach.rs",
    "crates/app/src/words/hints.rs",
    "crates/app/src/words/live.rs",
    "src/platform/live.rs",
    "src/ui/live",
    "src/ui/mistakes.rs",
    "src/ui/my_games.rs",
    "src/ui/puzzle.rs",
    "src/ui/puzzle_shelf.rs",
    "src/ui/quiz.rs",
    "src/ui/review.rs",
    "src/ui/settings.rs",
    "src/ui/statistics.rs",
];

/// Their numbers, going by the source under `root`.
pub fn messages(root: &Path) -> io::Result<BTreeSet<usize>> {
    let (mut early, mut late) = (BTreeSet::new(), BTreeSet::new());
    let mut unread = vec![root.join("src"), root.join("crates/app/src")];
    while let Some(path) = unread.pop() {
        if path.is_dir() {
            unread.extend(fs::read_dir(&path).map_err(naming(&path))?.flatten().map(|entry| entry.path()));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let is_deferred = DEFERRED.iter().any(|part| path.starts_with(root.join(part)));
            let source = read_text(&path)?;
            // A key is a whole string literal, or else is made from an id, which any screen may do.
            let used =
                source.split('"').filter(|key| words::worked_out(key).is_none()).filter_map(words::find);
            if is_deferred { late.extend(used) } else { early.extend(used) }
        }
    }
    Ok(&late - &early)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_message_waits_only_if_no_early_screen_uses_it() {
        let deferred = messages(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")).unwrap();
        let waits = |key| deferred.contains(&words::number_of(key));
        assert!(waits("review.graph") && waits("live.claim"));
        assert!(!waits("review.name") && !waits("play.undo") && !waits("game.five-by-five.name"));
    }
}
