//! A store in memory, for tests and the fuzzer.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use super::Store;

/// Clones share their contents, as two tabs do.
#[derive(Clone, Default)]
pub struct MemoryStore {
    pub entries: Rc<RefCell<BTreeMap<String, String>>>,
    /// The most entries that fit, if it can fill up. At 0 it refuses every write.
    pub room: Rc<Cell<Option<usize>>>,
}

impl Store for MemoryStore {
    fn get(&self, key: &str) -> Option<String> {
        self.entries.borrow().get(key).cloned()
    }

    fn set(&self, key: &str, value: Option<&str>) -> bool {
        let mut entries = self.entries.borrow_mut();
        let others = entries.len() - usize::from(entries.contains_key(key));
        match value {
            None => _ = entries.remove(key),
            Some(_) if self.room.get().is_some_and(|room| others >= room) => return false,
            Some(value) => _ = entries.insert(key.to_owned(), value.to_owned()),
        }
        true
    }

    fn keys(&self) -> Vec<String> {
        self.entries.borrow().keys().cloned().collect()
    }
}
