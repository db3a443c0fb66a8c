//! Turns each language's files in `assets/words/` into what a page downloads: `words-CODE.json`.

use std::io;
use std::path::Path;

use fs_err as fs;
use noughts_app::say;
use noughts_app::words::{self, Numbers, PARTS};
use serde_json::{Map, Value, json};

use crate::{lessons, notifications, sources};

pub struct Catalogues {
    /// Each file's name and contents: a language's catalogue, and its lessons.
    pub files: Vec<(String, String)>,
    /// Declares LANGUAGES for the scripts.
    pub languages: String,
    /// Declares SHELL: the English of the words that the page holds before the app starts.
    pub shell: String,
    /// Declares NOTIFICATION_WORDS for the service worker.
    pub notification_words: String,
    pub english_page: String,
}

struct Translation {
    code: String,
    name: String,
    direction: String,
    messages: String,
    page: String,
    notification_words: Value,
}

/// `page` gives the page's markup in the language being spoken.
pub fn build(folder: &Path, page: &dyn Fn() -> String) -> io::Result<Catalogues> {
    let mut all = Vec::new();
    for path in sources::list(folder, "txt")? {
        all.push(translation(folder, &path, page)?);
    }
    let english = all.iter().find(|translation| translation.code == "en");
    let english_page =
        english.ok_or_else(|| io::Error::other("assets/words/en.txt is missing"))?.page.clone();
    // The pages have the same tags in the same order, so what differs between them is words.
    let pages: Vec<Vec<String>> = all.iter().map(|translation| pieces(&translation.page)).collect();
    let english = pieces(&english_page);
    let is_first_use = |index: usize| !english[..index].contains(&english[index]);
    let is_words = |index: usize| pages.iter().any(|page| page[index] != english[index]);
    let places: Vec<usize> =
        (0..english.len()).filter(|&index| is_words(index) && is_first_use(index)).collect();
    let shell = |page: &[String]| json!(places.iter().map(|&index| &page[index]).collect::<Vec<_>>());
    let mut files = Vec::new();
    for (Translation { code, direction, messages, .. }, page) in all.iter().zip(&pages) {
        let catalogue =
            json!({ "language": code, "direction": direction, "messages": messages, "shell": shell(page) });
        files.push((format!("words-{code}.json"), catalogue.to_string()));
        files.push(lessons::file(code)?);
    }
    let languages: Vec<_> = all.iter().map(|translation| [&translation.code, &translation.name]).collect();
    let notification_words: Map<_, _> = all
        .iter()
        .map(|translation| (translation.code.clone(), translation.notification_words.clone()))
        .collect();
    Ok(Catalogues {
        files,
        languages: format!("const LANGUAGES = {};\n", json!(languages)),
        shell: format!("const SHELL = {};\n", shell(&english)),
        notification_words: format!("const NOTIFICATION_WORDS = {};\n", json!(notification_words)),
        english_page,
    })
}

fn translation(folder: &Path, main_file: &Path, page: &dyn Fn() -> String) -> io::Result<Translation> {
    let code = main_file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut messages = Vec::new();
    for (part, english) in PARTS {
        let path = folder.join(part).join(format!("{code}.txt"));
        let packed = words::pack(&fs::read_to_string(&path)?, english);
        messages.extend(packed.map_err(|why| sources::fault_in(&path, why))?.lines().map(String::from));
    }
    let messages = messages.join("\n");
    words::speak(&messages, Numbers::PLAIN);
    Ok(Translation {
        code,
        name: say!("language.name"),
        direction: say!("language.direction"),
        messages,
        page: page(),
        notification_words: notifications::words(),
    })
}

/// The page cut at its tags and quotes, and unescaped.
fn pieces(page: &str) -> Vec<String> {
    let unescaped = |piece: &str| {
        [("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""), ("&amp;", "&")]
            .iter()
            .fold(piece.to_owned(), |text, (entity, character)| text.replace(entity, character))
    };
    page.split(['<', '>', '"']).map(unescaped).collect()
}
