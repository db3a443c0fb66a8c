//! Takes out of the page's files what a browser does not need.

use std::io;

use wasm_encoder::reencode::{Reencode, RoundtripReencoder};
use wasm_encoder::{ImportSection, Module, RawSection};
use wasmparser::{Parser, Payload};

/// Drops indents, and comments that have their lines to themselves.
pub(super) fn without_comments(source: &str) -> String {
    let mut in_block = false;
    let is_code = |line: &&str| {
        let is_block = in_block || line.starts_with("/*");
        in_block = is_block && !line.contains("*/");
        !(is_block || line.is_empty() || line.starts_with("//"))
    };
    source.lines().map(str::trim).filter(is_code).flat_map(|line| [line, "\n"]).collect()
}

/// wasm-bindgen gives each import a long name with a hash, which stands in both files and does not compress.
/// This numbers them instead, in the wasm and in the script that supplies them, and saves about 5 kB.
pub(super) fn number_imports(wasm: &[u8], script: &str) -> io::Result<(Vec<u8>, String)> {
    let (mut module, mut script) = (Module::new(), without_comments(script));
    for payload in Parser::new(0).parse_all(wasm) {
        let payload = payload.map_err(io::Error::other)?;
        if let Payload::ImportSection(section) = payload {
            let mut renamed = ImportSection::new();
            for import in section.into_imports() {
                let import = import.map_err(io::Error::other)?;
                let (key, number) = (format!("\n{}:", import.name), renamed.len().to_string());
                if !script.contains(&key) {
                    return Err(io::Error::other(format!("the script does not supply {}", import.name)));
                }
                script = script.replace(&key, &format!("\n{number}:"));
                let kind = RoundtripReencoder.entity_type(import.ty).map_err(io::Error::other)?;
                renamed.import(import.module, &number, kind);
            }
            module.section(&renamed);
        } else if let Some((id, range)) = payload.as_section() {
            module.section(&RawSection { id, data: &wasm[range.start as usize..range.end as usize] });
        }
    }
    Ok((module.finish(), script))
}

#[cfg(test)]
mod tests {
    use wasm_encoder::EntityType;

    use super::*;

    fn importing(names: [&str; 2]) -> Vec<u8> {
        let mut imports = ImportSection::new();
        for name in names {
            imports.import("glue", name, EntityType::Function(0));
        }
        let mut module = Module::new();
        module.section(&imports).section(&RawSection { id: 12, data: &[0] });
        module.finish()
    }

    #[test]
    fn only_comments_are_dropped() {
        assert_eq!(
            without_comments("/**\n * why\n */\n  * { a: b; }\n// why\n\n/* why */\nc\n"),
            "* { a: b; }\nc\n"
        );
    }

    #[test]
    fn imports_get_the_same_numbers_in_both_files() {
        let wasm = importing(["get", "get_all"]);
        let renamed = number_imports(&wasm, "{\n  get_all: a,\n  get: b,\n}").unwrap();
        assert_eq!(renamed, (importing(["0", "1"]), "{\n1: a,\n0: b,\n}\n".into()));
        let missing = number_imports(&wasm, "{\n  get: b,\n}").unwrap_err();
        assert_eq!(missing.to_string(), "the script does not supply get_all");
    }
}
