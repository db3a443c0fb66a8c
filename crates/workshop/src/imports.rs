//! wasm-bindgen gives each import a long name with a hash, which stands in the wasm and in its script and does not
//! compress. Numbers padded to the same length compress to almost nothing, and move no other byte. Binaryen's own
//! pass renames the exports too, and reports its names in a form that changes between versions.

use std::io;

use wasmparser::{Parser, Payload};

/// Gives the wasm and its minified script with their imports numbered.
pub fn numbered(wasm: &[u8], script: &str) -> io::Result<(Vec<u8>, String)> {
    let (mut renamed, mut script) = (wasm.to_vec(), script.to_owned());
    for payload in Parser::new(0).parse_all(wasm) {
        let Payload::ImportSection(section) = payload.map_err(io::Error::other)? else { continue };
        for (number, import) in section.into_imports().enumerate() {
            let name = import.map_err(io::Error::other)?.name;
            let (key, padded) = (format!("{name}:"), format!("{number:_>width$}", width = name.len()));
            if !script.contains(&key) {
                return Err(io::Error::other(format!("the script does not supply {name}")));
            }
            script = script.replace(&key, &format!("{padded}:"));
            let start = name.as_ptr().addr() - wasm.as_ptr().addr();
            renamed[start..start + name.len()].copy_from_slice(padded.as_bytes());
        }
    }
    Ok((renamed, script))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A module that imports two functions from `m`.
    fn importing(first: &str, second: &str) -> Vec<u8> {
        format!("\0asm\x01\0\0\0\x02\x13\x02\x01m\x03{first}\0\0\x01m\x05{second}\0\0").into_bytes()
    }

    #[test]
    fn imports_get_the_same_numbers_in_both_files() {
        let wasm = importing("get", "get_a");
        assert_eq!(
            numbered(&wasm, "{get_a:a,get:b}").unwrap(),
            (importing("__0", "____1"), "{____1:a,__0:b}".into())
        );
        assert_eq!(numbered(&wasm, "{get:b}").unwrap_err().to_string(), "the script does not supply get_a");
    }
}
