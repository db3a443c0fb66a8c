//! The server's copies, in memory. The real server's tests are in its own crate.

use std::collections::BTreeMap;

use noughts_progress::copy::{Answer, Changes, Cursor, Request};
use noughts_progress::{Fact, Key};

#[derive(Default)]
pub struct Server {
    /// Each fact is kept with the number of its latest change.
    copies: Vec<BTreeMap<Key, (u32, Fact)>>,
    changes: u32,
    /// How many devices have joined by a link.
    pub joined: u32,
}

impl Server {
    /// Requests and answers go through their text, as they do on the wire.
    pub fn exchange(&mut self, cookie: &mut Option<u32>, request: &Request) -> Answer {
        let Some(Request::Exchange(cursor, facts)) = Request::parse(request.path(), &request.text()) else {
            panic!("{request:?}")
        };
        if cookie.is_none() && !facts.is_empty() {
            self.copies.push(BTreeMap::new());
            *cookie = Some(self.copies.len() as u32);
        }
        let Some(number) = *cookie else { return Answer::Changes(Changes::default()) };
        let copy = &mut self.copies[number as usize - 1];
        for fact in facts {
            let known = copy.get(&fact.key()).map(|known| known.1.clone());
            let merged = known.clone().map_or(fact.clone(), |known| known.merged(fact));
            if Some(&merged) != known.as_ref() {
                self.changes += 1;
                copy.insert(merged.key(), (self.changes, merged));
            }
        }
        let since = if cursor.copy == number { cursor.since } else { 0 };
        let lines = copy.values().filter(|known| known.0 > since).map(|known| known.1.to_string()).collect();
        let changes = Changes {
            cursor: Cursor { copy: number, since: self.changes },
            has_more: false,
            devices: 1 + self.joined,
            lines,
        };
        Answer::parse(&Answer::Changes(changes).text()).unwrap()
    }
}
