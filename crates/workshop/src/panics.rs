//! Takes the wording of panics out of a release's wasm, for which stable Rust has no switch. A panic still traps, and
//! the page still says that it has stopped. A debug build keeps its messages.

use std::ops::Range;

use wasmparser::{DataKind, FunctionBody, Operator, Parser, Payload};

const UNREACHABLE: u8 = 0x00;
/// A `core::panic::Location` is four words: its file's address, that name's length, a line and a column.
const LOCATION: usize = 16;

/// Every byte stays where it was. An optimiser can then drop all that led only to a message.
pub fn silenced(wasm: &[u8]) -> wasmparser::Result<Vec<u8>> {
    let mut silent = wasm.to_vec();
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::CodeSectionEntry(body) => {
                last_calls(&body)?.into_iter().for_each(|call| silent[call].fill(UNREACHABLE))
            }
            Payload::DataSection(section) => {
                for segment in section {
                    let segment = segment?;
                    let DataKind::Active { offset_expr, .. } = segment.kind else { continue };
                    let Operator::I32Const { value } = offset_expr.get_operators_reader().read()? else {
                        continue;
                    };
                    let start = segment.data.as_ptr().addr() - wasm.as_ptr().addr();
                    for part in locations(segment.data, value as usize) {
                        silent[start..][part].fill(0);
                    }
                }
            }
            _ => {}
        }
    }
    Ok(silent)
}

/// Calls with a trap straight after them. They never return, so they may as well be traps themselves.
fn last_calls(body: &FunctionBody<'_>) -> wasmparser::Result<Vec<Range<usize>>> {
    let operators: Vec<_> =
        body.get_operators_reader()?.into_iter_with_offsets().collect::<Result<_, _>>()?;
    let last_call = |pair: &[(Operator<'_>, _)]| match *pair {
        [(Operator::Call { .. }, start), (Operator::Unreachable, end)] => Some(start as usize..end as usize),
        _ => None,
    };
    Ok(operators.windows(2).filter_map(last_call).collect())
}

/// The places in the source that panics would name, and their files' names, in data that is loaded at `address`.
fn locations(data: &[u8], address: usize) -> Vec<Range<usize>> {
    let word = |at: usize| Some(u32::from_le_bytes(*data.get(at..)?.first_chunk()?) as usize);
    let location = |at: usize| {
        let start = word(at)?.checked_sub(address)?;
        let name = start..start + word(at + 4)?;
        let is_source_file = data.get(name.start..=name.end)?.ends_with(b".rs\0");
        (is_source_file && at + LOCATION <= data.len()).then_some([at..at + LOCATION, name])
    };
    (0..data.len()).step_by(4).filter_map(location).flatten().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_call_that_never_returns_becomes_a_trap() {
        let module = |body: &[u8]| [b"\0asm\x01\0\0\0\x03\x02\x01\0\x0a\x09\x01\x07\0", body].concat();
        let (calls, traps) = (b"\x10\x01\x10\x02\x00\x0b", b"\x10\x01\x00\x00\x00\x0b");
        assert_eq!(silenced(&module(calls)).unwrap(), module(traps));
    }

    #[test]
    fn a_location_is_told_from_other_text() {
        let words = |words: [u32; 4]| words.map(u32::to_le_bytes).concat();
        let data = [b"a.rs\0abc".to_vec(), words([105, 3, 0, 0]), words([100, 4, 7, 1])].concat();
        assert_eq!(locations(&data, 100), [24..40, 0..4]);
    }
}
