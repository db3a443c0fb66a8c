//! Moves the code of screens that a game does not need out of the page's wasm, into a file that loads on need.
//!
//! Their drawing and each of their reducers begin with a call to [`MARKER`]. Those functions move, with every
//! function that only they can reach. `src/ui/deferred.rs` sees to it that none is called before the file has loaded.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;

use wasmparser::{ElementItems, ExternalKind, Operator, Parser, Payload, TypeRef};

use crate::binaryen;
use crate::files::read;

const MARKER: &str = "deferred_code";
/// A module with nothing in it, for when all the code stays in the page.
const EMPTY_MODULE: &[u8] = b"\0asm\x01\0\0\0";

/// Functions are numbered as in the file, imports first.
#[derive(Default)]
struct CallGraph {
    imports: u32,
    /// What each function after the imports calls.
    calls: Vec<BTreeSet<u32>>,
    /// Functions that are exported or called through a table, so that their callers are unknown.
    exposed: BTreeSet<u32>,
    marker: Option<u32>,
}

/// Leaves the deferred code of `page` in `more`. A debug build is not worth the time, and keeps all its code.
pub fn split(page: &Path, more: &Path, is_release: bool) -> io::Result<()> {
    std::fs::write(more, EMPTY_MODULE)?;
    if !is_release {
        return Ok(());
    }
    let graph = CallGraph::of(&read(page)?).map_err(io::Error::other)?;
    // Binaryen names the functions of a file without names by their number after the imports.
    let names: Vec<String> =
        graph.deferred().iter().map(|function| (function - graph.imports).to_string()).collect();
    let names = names.join(",");
    let flags = ["--no-placeholders", "--split-funcs", &names, "-o1"].map(AsRef::as_ref);
    let outputs = [page.as_os_str(), "-o2".as_ref(), more.as_os_str()];
    binaryen::run("wasm-split", page, &[&flags[..], &outputs].concat())
}

impl CallGraph {
    fn of(wasm: &[u8]) -> wasmparser::Result<Self> {
        let mut graph = Self::default();
        for payload in Parser::new(0).parse_all(wasm) {
            match payload? {
                Payload::ImportSection(section) => {
                    for import in section.into_imports() {
                        graph.imports += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                    }
                }
                Payload::ExportSection(section) => {
                    for export in
                        section.into_iter().flatten().filter(|export| export.kind == ExternalKind::Func)
                    {
                        graph.exposed.insert(export.index);
                        graph.marker = graph.marker.or((export.name == MARKER).then_some(export.index));
                    }
                }
                Payload::ElementSection(section) => {
                    for element in section {
                        if let ElementItems::Functions(functions) = element?.items {
                            graph.exposed.extend(functions.into_iter().flatten());
                        }
                    }
                }
                Payload::CodeSectionEntry(body) => {
                    let callee = |operator| match operator {
                        Operator::Call { function_index } => Some(function_index),
                        _ => None,
                    };
                    graph.calls.push(
                        body.get_operators_reader()?.into_iter().flatten().filter_map(callee).collect(),
                    );
                }
                _ => {}
            }
        }
        Ok(graph)
    }

    /// The marked functions, and those that cannot be reached without passing through one.
    fn deferred(&self) -> Vec<u32> {
        let calls = |function: u32| self.calls.get(function.checked_sub(self.imports)? as usize);
        let is_marked = |function| {
            calls(function).zip(self.marker).is_some_and(|(calls, marker)| calls.contains(&marker))
        };
        let (mut kept, mut unvisited) = (BTreeSet::new(), Vec::from_iter(self.exposed.iter().copied()));
        while let Some(function) = unvisited.pop() {
            if !is_marked(function) && kept.insert(function) {
                unvisited.extend(calls(function).into_iter().flatten());
            }
        }
        (self.imports..self.imports + self.calls.len() as u32)
            .filter(|function| !kept.contains(function))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_marked_functions_alone_reach_is_deferred() {
        // 0 is an import and 1 the marker. 2 starts the page, 3 is marked, and they share 4. Only 3 reaches 5 and 6.
        let calls: [&[u32]; 7] = [&[], &[3, 4], &[1, 4, 5, 7], &[0], &[6], &[5], &[]];
        let graph = CallGraph {
            imports: 1,
            calls: calls.map(|callees| callees.iter().copied().collect()).into(),
            exposed: [1, 2, 7].into(),
            marker: Some(1),
        };
        assert_eq!(graph.deferred(), [3, 5, 6]);
    }
}
