//! The cluster's objects that bear on what is in view. The engine names them, and they are read when it does.

use std::sync::Arc;

use foresail_protocol::{Known, ObjectKey, Seen};
use futures_util::future::join_all;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

use super::reading::{self, Reading};
use super::{Cluster, TYPING_MS};
use crate::task::restarting;

#[derive(Clone, Copy)]
pub(crate) struct Objects {
    cluster: Cluster,
    /// Those that are wanted and can be asked for. A key without a name stands for all of its kind.
    wanted: Memo<Vec<ObjectKey>>,
    entries: RwSignal<Vec<Entry>>,
    /// Each object as this page first read it.
    first_seen: StoredValue<Vec<(ObjectKey, Seen)>>,
}

#[derive(Clone)]
struct Entry {
    key: ObjectKey,
    reading: Reading,
    round: u32,
}

impl Objects {
    pub(crate) fn follow(cluster: Cluster, sought: impl Fn() -> Vec<ObjectKey> + Send + Sync + 'static) -> Self {
        let wanted = Memo::new(move |_| {
            cluster.endpoint().map(|endpoint| reading::wanted(cluster, &endpoint, sought())).unwrap_or_default()
        });
        let objects = Self { cluster, wanted, entries: RwSignal::default(), first_seen: StoredValue::default() };
        restarting(move || {
            let round = cluster.round.get();
            wanted.track();
            objects.read(untrack(|| objects.unread()), round)
        });
        objects
    }

    pub(crate) fn known(self) -> Vec<Known> {
        let mut known = vec![Known::Context(self.cluster.context_file.read().as_str().into())];
        for Entry { key, reading, .. } in self.entries.get() {
            match reading {
                Reading::Found(json) if key.name.is_empty() => {
                    known.extend([Known::Objects(json), Known::AllOf(key.kind)]);
                }
                Reading::Found(json) => known.push(Known::Objects(json)),
                Reading::Absent => known.push(Known::Absent(key)),
                Reading::NotKnown(_) => {}
            }
        }
        known
    }

    /// What has become of each object that is wanted.
    pub(crate) fn readings(self) -> Vec<(ObjectKey, Reading)> {
        let wanted = self.entries.get().into_iter().filter(|entry| self.wanted.read().contains(&entry.key));
        wanted.map(|entry| (entry.key, entry.reading)).collect()
    }

    pub(crate) fn json(self, key: &ObjectKey) -> Option<Arc<str>> {
        let entries = self.entries.read();
        let Reading::Found(json) = &entries.iter().find(|entry| entry.key == *key)?.reading else { return None };
        Some(json.clone())
    }

    pub(crate) fn first_seen(self, key: &ObjectKey) -> Option<Seen> {
        self.first_seen.read_value().iter().find(|(other, _)| other == key).map(|(_, seen)| seen.clone())
    }

    fn note_seen(self, key: &ObjectKey, object: Option<Arc<str>>) {
        self.first_seen.write_value().push((key.clone(), Seen { object, manifest: None }));
    }

    pub(crate) fn is_reading(self) -> bool {
        !self.unread().is_empty()
    }

    fn unread(self) -> Vec<ObjectKey> {
        let (entries, round) = (self.entries.read(), self.cluster.round.get());
        let is_read = |key: &ObjectKey| entries.iter().any(|entry| entry.key == *key && entry.round == round);
        self.wanted.get().into_iter().filter(|key| !is_read(key)).collect()
    }

    async fn read(self, keys: Vec<ObjectKey>, round: u32) {
        if keys.is_empty() {
            return;
        }
        // A name that is new in this round may be half typed.
        if self.entries.read_untracked().iter().any(|entry| entry.round == round) {
            TimeoutFuture::new(TYPING_MS).await;
        }
        let readings = join_all(keys.iter().map(|key| reading::read(self.cluster, key))).await;
        let mut entries = self.entries.write();
        entries.retain(|entry| entry.round == round);
        for (key, reading) in keys.into_iter().zip(readings) {
            match (&reading, self.first_seen(&key)) {
                (Reading::Found(json), None) => self.note_seen(&key, Some(json.clone())),
                (Reading::Absent, None) => self.note_seen(&key, None),
                _ => {}
            }
            entries.push(Entry { key, reading, round });
        }
    }
}
