//! A message's number, from its key. `build.rs` writes the tables.

include!(concat!(env!("OUT_DIR"), "/keys.rs"));

/// For the compiler to work out, so that a key that is not in the catalogue stops the build.
pub const fn number_of(key: &str) -> usize {
    find(key).expect("no en.txt in assets/words has this key")
}

pub const fn find(key: &str) -> Option<usize> {
    let mut table = NUMBERS;
    while !table.is_empty() {
        let (before, rest) = table.split_at(table.len() / 2);
        match compare(key.as_bytes(), rest[0].0.as_bytes()) {
            0 => return Some(rest[0].1),
            ..0 => table = before,
            1.. => table = rest.split_at(1).1,
        }
    }
    None
}

/// `Ord` cannot be used in a constant.
const fn compare(left: &[u8], right: &[u8]) -> isize {
    match (left, right) {
        ([first, left @ ..], [second, right @ ..]) if *first == *second => compare(left, right),
        ([first, ..], [second, ..]) => *first as isize - *second as isize,
        _ => left.len() as isize - right.len() as isize,
    }
}

/// For a key that is made from a game's or an option's id.
pub fn worked_out(key: &str) -> Option<usize> {
    WORKED_OUT.split(' ').position(|known| known == key)
}
