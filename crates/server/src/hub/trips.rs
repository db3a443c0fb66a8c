//! A room's way round: read, drafted, committed, and told.

use std::collections::{HashMap, HashSet};

use noughts_game::live::Code;
use tokio::time::Instant;

use super::Hub;
use super::draft::Draft;
use crate::metrics;
use crate::store::{Roster, Row};

impl Hub {
    pub(super) fn advance_due_rooms(&mut self) {
        while !self.due.is_empty() {
            for code in std::mem::take(&mut self.due) {
                match self.rooms.get_mut(&code) {
                    Some(room) if room.is_stale => {
                        room.begin_read();
                        self.reads.push(code);
                    }
                    _ => self.draft(code),
                }
            }
        }
    }

    pub(super) fn start_batches(&mut self) {
        self.reads.start_if_due(self.round_trip, |codes| {
            let (store, codes) = (self.store.clone(), codes.to_vec());
            async move { store.load(&codes).await }
        });
        self.commits.start_if_due(self.round_trip, |drafts| {
            let store = self.store.clone();
            let writes = drafts.iter().filter_map(|(_, draft)| draft.write()).collect();
            async move {
                let started_at = Instant::now();
                store.save(writes).await.inspect(|_| metrics::count_commit(started_at.elapsed()))
            }
        });
    }

    pub(super) fn finish_read(&mut self, codes: Vec<Code>, read: anyhow::Result<(Vec<Row>, Roster)>) {
        let (rows, roster) = match read {
            Ok(read) => read,
            Err(why) => return self.fail(codes, &why),
        };
        self.roster = roster;
        let mut rows: HashMap<Code, Row> = rows.into_iter().map(|row| (row.code, row)).collect();
        for code in codes {
            let Some(room) = self.rooms.get_mut(&code) else { continue };
            room.finish_read(code, rows.remove(&code), &self.limits);
            // Even if it is stale again, or a stream of visitors would keep its players from moving.
            self.draft(code);
        }
    }

    fn draft(&mut self, code: Code) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        let now = self.shared.clock.now();
        room.admit(&mut self.guesses, &self.limits, now);
        let draft = room.draft(self.store.server(), &self.roster, &self.limits, now);
        if draft.next.is_some() { self.commits.push((code, draft)) } else { self.accept(code, draft) }
    }

    pub(super) fn finish_commit(&mut self, drafts: Vec<(Code, Draft)>, saved: anyhow::Result<Vec<Code>>) {
        let saved: HashSet<Code> = match saved {
            Ok(saved) => saved.into_iter().collect(),
            Err(why) => return self.fail(drafts.into_iter().map(|(code, _)| code).collect(), &why),
        };
        self.shared.health.note_commit();
        for (code, draft) in drafts {
            if saved.contains(&code) {
                self.accept(code, draft);
            } else {
                // Another server wrote first, so the same requests are put to its version.
                self.touch(code, |room| room.discard(&draft));
            }
        }
    }

    fn accept(&mut self, code: Code, mut draft: Draft) {
        let Some(room) = self.rooms.get_mut(&code) else { return };
        // Only the server whose commit won gets here, so several send one notification. No move waits for a full queue.
        draft.effects.notices.drain(..).for_each(|notice| drop(self.notices.try_send(notice)));
        room.accept(draft);
        let is_finished = room.is_deserted() && !room.has_work;
        let wake_at = room.next_event().filter(|_| !is_finished);
        let was_waking_at = std::mem::replace(&mut room.wake_at, wake_at);
        if was_waking_at != wake_at {
            was_waking_at.map(|time| self.timers.remove(&(time, code)));
            self.timers.extend(wake_at.map(|time| (time, code)));
        }
        if is_finished {
            self.rooms.remove(&code);
        } else if room.has_work {
            self.due.insert(code);
        }
    }

    fn fail(&mut self, codes: Vec<Code>, why: &anyhow::Error) {
        self.shared.health.fail(why);
        for code in codes {
            let Some(room) = self.rooms.get_mut(&code) else { continue };
            room.fail();
            if room.was_ever_read() {
                self.failed.insert(code);
            } else {
                self.rooms.remove(&code);
            }
        }
    }
}
