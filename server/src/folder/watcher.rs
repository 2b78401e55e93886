//! Notices changes on disk.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use foresail_folder::Checkout;
use notify::RecursiveMode::{NonRecursive, Recursive};
use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::Served;
use super::state::State;

/// A save or a checkout is many events. The folder is read once they pause, or have gone on for long.
const PAUSE: Duration = Duration::from_millis(40);
const LONGEST_BURST: Duration = Duration::from_millis(500);

/// How often an idle thread looks whether the server is still there.
const IDLE: Duration = Duration::from_secs(5);

/// On Linux each folder takes one of a limited number of watches, and ignored trees can be huge.
const WATCHES_EACH_FOLDER: bool = cfg!(target_os = "linux");

type Places = BTreeSet<(PathBuf, RecursiveMode)>;

pub(super) fn follow(served: &Arc<Served>) -> Result<()> {
    let (sender, changes) = mpsc::channel();
    let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
        if event.as_ref().ok().is_none_or(may_matter) {
            _ = sender.send(());
        }
    });
    let mut follower = Follower { watcher: watcher.context("cannot watch the folder")?, places: Places::new() };
    follower.catch_up(served);
    let served = Arc::downgrade(served);
    std::thread::Builder::new().name("folder".to_owned()).spawn(move || follower.run(&served, &changes))?;
    Ok(())
}

struct Follower {
    watcher: RecommendedWatcher,
    places: Places,
}

impl Follower {
    fn run(mut self, served: &Weak<Served>, changes: &Receiver<()>) {
        loop {
            let news = changes.recv_timeout(IDLE);
            let Some(served) = served.upgrade().filter(|_| news != Err(RecvTimeoutError::Disconnected)) else { return };
            if news.is_ok() {
                let start = Instant::now();
                while start.elapsed() < LONGEST_BURST && changes.recv_timeout(PAUSE).is_ok() {}
                self.catch_up(&served);
            }
        }
    }

    /// Watches before it reads, so that nothing falls between the two, and goes on until it meets no new folder.
    ///
    /// A folder that cannot be watched or read is no reason to stop. It may be just going, and a request that
    /// has waited in vain reads everything again.
    fn catch_up(&mut self, served: &Served) {
        let mut places = served.with_state(|state| places_of(state));
        loop {
            for (gone, _) in self.places.difference(&places) {
                _ = self.watcher.unwatch(gone);
            }
            // A folder that was deleted and made again has lost its watch.
            for (folder, mode) in places.iter().filter(|place| WATCHES_EACH_FOLDER || !self.places.contains(place)) {
                _ = self.watcher.watch(folder, *mode);
            }
            self.places = places;
            places = served.with_state(|state| {
                _ = state.refresh();
                places_of(state)
            });
            if places == self.places {
                return;
            }
        }
    }
}

fn places_of(state: &State) -> Places {
    let mut places = Places::new();
    if WATCHES_EACH_FOLDER {
        let folders = foresail_folder::folders(state.root()).into_iter().chain(state.context_folders());
        places.extend(folders.map(|folder| (folder, NonRecursive)));
    } else {
        places.insert((state.root().to_owned(), Recursive));
    }
    if let Some(Checkout { top, git_folders, .. }) = state.checkout() {
        // The folders above may hold a `.gitignore`.
        let above = state.root().ancestors().skip(1).take_while(|above| above.starts_with(top));
        places.extend(above.map(Path::to_owned).chain(git_folders.clone()).map(|folder| (folder, NonRecursive)));
        let kept_by_git =
            git_folders.iter().flat_map(|git| ["refs/heads", "reftable", "info"].map(|part| git.join(part)));
        places.extend(kept_by_git.filter(|folder| folder.is_dir()).map(|folder| (folder, Recursive)));
    }
    places
}

/// Reading is an event too, and a log that grows is a stream of them.
fn may_matter(event: &Event) -> bool {
    let is_foreign = |path: &PathBuf| {
        path.extension().is_some()
            && !path.file_name().is_some_and(|name| foresail_folder::is_manifest_name(&name.to_string_lossy()))
    };
    match event.kind {
        EventKind::Access(_) => false,
        EventKind::Modify(ModifyKind::Data(_)) => !event.paths.iter().all(is_foreign),
        _ => true,
    }
}
