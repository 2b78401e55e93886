//! The folder that is shared with the page: its route, and what keeps it up to date.

mod head;
mod state;
mod watcher;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use axum::Json;
use axum::extract::{self, Query};
use axum::http::StatusCode;
use axum::routing::{MethodRouter, get};
use foresail_folder::{Project, SETTINGS_FILE};
use foresail_protocol::{Folder, Save, Saved};
use serde::Deserialize;
use tokio::sync::watch;
use tokio::time::timeout;

use self::state::State;
use crate::refusal::Refused;

/// Shorter than the half minute after which some browsers give up on a silent request.
pub(crate) const LONGEST_WAIT: Duration = if cfg!(test) { Duration::from_secs(5) } else { Duration::from_secs(25) };

pub(crate) struct Served {
    state: Mutex<State>,
    revision: watch::Sender<u64>,
}

#[derive(Deserialize)]
struct Question {
    since: Option<u64>,
}

pub(crate) fn route(served: Option<Arc<Served>>) -> MethodRouter {
    match served {
        Some(served) => get(answer).put(save).with_state(served),
        None => get(Json(None::<Folder>)).put(Refused::new(StatusCode::NOT_FOUND, "No folder is served.")),
    }
}

/// Says so if the commands would read `folder` with a `foresail.yaml` from above it, which the page never gets.
pub(crate) fn unused_settings(folder: &Path) -> Option<String> {
    let root = Project::root_above(folder).filter(|_| folder.is_dir() && !folder.join(SETTINGS_FILE).exists())?;
    Some(format!("{} applies only when {} itself is served", root.join(SETTINGS_FILE).display(), root.display()))
}

impl Served {
    /// Reads the folder, and follows it from then on.
    pub(crate) fn open(folder: &Path, environment: Option<&str>) -> Result<Arc<Self>> {
        let state = State::open(folder, environment)?;
        let served = Arc::new(Self { revision: watch::Sender::new(state.revision()), state: Mutex::new(state) });
        watcher::follow(&served)?;
        Ok(served)
    }

    /// Wakes those who wait, if `work` leads to another revision.
    fn with_state<T>(&self, work: impl FnOnce(&mut State) -> T) -> T {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let result = work(&mut state);
        self.revision.send_if_modified(|revision| std::mem::replace(revision, state.revision()) != state.revision());
        result
    }

    /// The disk and git must not hold up the thread that serves.
    async fn aside<T: Send + 'static>(
        self: Arc<Self>,
        work: impl FnOnce(&mut State) -> Result<T> + Send + 'static,
        failure: StatusCode,
    ) -> Result<Json<T>, Refused> {
        let done =
            tokio::task::spawn_blocking(move || self.with_state(work)).await.unwrap_or_else(|error| Err(error.into()));
        done.map(Json).map_err(|error| Refused::new(failure, format!("{error:#}")))
    }
}

async fn answer(
    extract::State(served): extract::State<Arc<Served>>,
    Query(Question { since }): Query<Question>,
) -> Result<Json<Folder>, Refused> {
    let mut revisions = served.revision.subscribe();
    let is_later = timeout(LONGEST_WAIT, revisions.wait_for(|revision| Some(*revision) != since)).await.is_ok();
    let look = move |state: &mut State| {
        // Some file systems, such as those of a network, report no changes.
        if since.is_none() || !is_later {
            state.refresh()?;
        }
        Ok(state.since(since))
    };
    served.aside(look, StatusCode::INTERNAL_SERVER_ERROR).await
}

async fn save(
    extract::State(served): extract::State<Arc<Served>>,
    Json(save): Json<Save>,
) -> Result<Json<Saved>, Refused> {
    served.aside(move |state| state.save(&save), StatusCode::UNPROCESSABLE_ENTITY).await
}
