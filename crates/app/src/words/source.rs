//! Checks a catalogue's file against the English one, and packs it as the page reads it.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use super::lines::{self, Line};

/// Each folder of `assets/words/` that holds a part of every catalogue, with its English. `build.rs` lists them.
pub const PARTS: [(&str, &str); 4] = include!(concat!(env!("OUT_DIR"), "/parts.rs"));

/// The whole English catalogue.
pub(super) fn english() -> String {
    PARTS.map(|(_, english)| english).concat()
}

/// For whoever is writing a catalogue, so it is in English.
#[derive(Debug, PartialEq, Eq)]
pub enum BadCatalogue {
    Unreadable { line: usize },
    UnknownKey { line: usize, key: String },
    GivenTwice { line: usize, key: String },
    Slots { line: usize, wanted: Vec<String> },
    MissingKey(String),
}

impl fmt::Display for BadCatalogue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unreadable { line } => {
                write!(f, "line {line} is not `key = message`, with no tab in the message")
            }
            Self::UnknownKey { line, key } => write!(f, "line {line}: en.txt has no key `{key}`"),
            Self::GivenTwice { line, key } => write!(f, "line {line}: `{key}` is given twice"),
            Self::Slots { line, wanted } => {
                write!(
                    f,
                    "line {line}: the slots must be {wanted:?}, each in braces, and any forms as in {{n|one=# move|# moves}}"
                )
            }
            Self::MissingKey(key) => {
                write!(f, "`{key}` is missing: it needs a line with no form, or with `.other`")
            }
        }
    }
}

impl std::error::Error for BadCatalogue {}

/// A line for each of `model`'s keys, in its order. A line holds a tab-separated `FORM message` for each special
/// plural form, and then the ordinary message.
pub fn pack(source: &str, model: &str) -> Result<String, BadCatalogue> {
    let models: Vec<Line<'_>> = lines::read(model).flatten().filter(is_ordinary).collect();
    let mut given: BTreeMap<&str, Vec<Line<'_>>> = BTreeMap::new();
    for line in lines::read(source) {
        let line = line.map_err(|line| BadCatalogue::Unreadable { line })?;
        let others = given.entry(line.key).or_default();
        check(&line, models.iter().find(|model| model.key == line.key), others)?;
        others.push(line);
    }
    let packed = models.iter().map(|model| {
        let forms = given.remove(model.key).unwrap_or_default();
        let ordinary = forms.iter().find(|line| is_ordinary(line));
        let ordinary = ordinary.ok_or_else(|| BadCatalogue::MissingKey(model.key.into()))?;
        let special = forms.iter().filter(|line| !is_ordinary(line));
        let special: String =
            special.flat_map(|line| [line.form.unwrap_or(""), " ", line.message, "\t"]).collect();
        Ok(special + ordinary.message)
    });
    Ok(packed.collect::<Result<Vec<_>, _>>()?.join("\n"))
}

fn is_ordinary(line: &Line<'_>) -> bool {
    matches!(line.form, None | Some("other"))
}

fn check(line: &Line<'_>, model: Option<&Line<'_>>, others: &[Line<'_>]) -> Result<(), BadCatalogue> {
    let (number, key) = (line.number, line.key.to_owned());
    let Some(model) = model else { return Err(BadCatalogue::UnknownKey { line: number, key }) };
    if line.message.is_empty() || line.message.contains('\t') {
        return Err(BadCatalogue::Unreadable { line: number });
    }
    if others.iter().any(|other| other.form.unwrap_or("other") == line.form.unwrap_or("other")) {
        return Err(BadCatalogue::GivenTwice { line: number, key });
    }
    let (mut found, wanted) = (slots(line.message), slots(model.message));
    // A special form may spell its number out: "one move".
    if !is_ordinary(line) && wanted.contains("count") {
        found.insert("count");
    }
    if found != wanted {
        return Err(BadCatalogue::Slots {
            line: number,
            wanted: wanted.into_iter().map(String::from).collect(),
        });
    }
    Ok(())
}

/// The names that stand in braces. One that is never closed, or has bad plural forms, matches no slot.
pub(super) fn slots(message: &str) -> BTreeSet<&str> {
    message
        .split('{')
        .skip(1)
        .map(|rest| rest.split_once('}').and_then(|(braced, _)| slot(braced)).unwrap_or("{"))
        .collect()
}

/// `name`, or `name|FORM=wording|…|wording`. The last is for the form `other`, and must show the value.
fn slot(braced: &str) -> Option<&str> {
    let mut parts = braced.split('|');
    let (name, last) = (parts.next()?, parts.next_back());
    let is_special = |form: &str| form != "other" && lines::FORMS.contains(&form);
    let has_form = |part: &str| part.split_once('=').is_some_and(|(form, _)| is_special(form));
    (parts.all(has_form) && last.is_none_or(|last| last.contains('#') && !last.contains('='))).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODEL: &str = "hello = Hello, {name}\nmoves.one = {count} move\nmoves.other = {count} moves";

    #[test]
    fn a_file_as_an_editor_saves_it_is_packed_in_the_model_s_order() {
        let source = "\u{feff}# Polski\r\nmoves.other={count} ruchów \r\n\r\nmoves.one = ruch\r\n  hello = {name} = hej\r\n";
        assert_eq!(pack(source, MODEL).unwrap(), "{name} = hej\none ruch\t{count} ruchów");
    }

    #[test]
    fn each_fault_is_named() {
        for (source, why) in [
            ("hello", "line 1 is not"),
            ("hello =", "line 1 is not"),
            ("\nhullo = {name}", "line 2: en.txt has no key `hullo`"),
            ("hello = {name}\nhello.other = {name}", "line 2: `hello` is given twice"),
            ("hello = {nom}", r#"line 1: the slots must be ["name"]"#),
            ("hello = {name} {", r#"line 1: the slots must be ["name"]"#),
            ("hello = {name|single=a|#}", r#"line 1: the slots must be ["name"]"#),
            ("hello = {name|one=a|b}", r#"line 1: the slots must be ["name"]"#),
            ("hello = {name|other=a|#}", r#"line 1: the slots must be ["name"]"#),
            ("hello = {name|one=a}", r#"line 1: the slots must be ["name"]"#),
            ("hello = {name}\nmoves = moves", r#"line 2: the slots must be ["count"]"#),
            ("hello = {name}\nmoves.one = {count}", "`moves` is missing"),
        ] {
            let said = pack(source, MODEL).unwrap_err().to_string();
            assert!(said.starts_with(why), "{source}: {said}");
        }
    }
}
