//! What the page knows of the cluster.

use foresail_client::{Connection, Endpoint, Error, Kind};
use foresail_protocol::Subject;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use crate::server::{self, ARGO};

#[derive(Clone, Copy)]
pub(crate) struct Cluster {
    pub(crate) connection: LocalResource<Connection>,
    version: LocalResource<Option<Result<String, Error>>>,
    /// The previewed CronWorkflow as it is stored.
    live: RwSignal<Option<Value>>,
    changed: Trigger,
}

impl Cluster {
    pub(crate) fn connect() -> Self {
        let connection = server::connection();
        let version = LocalResource::new(move || {
            let is_connected = connection.get().is_some_and(|connection| connection.endpoint().is_some());
            async move {
                if is_connected { Some(ARGO.version().await.map(|argo| without_build(&argo.version))) } else { None }
            }
        });
        Self { connection, version, live: RwSignal::new(None), changed: Trigger::new() }
    }

    /// Keeps `live` the stored copy of `subject`, for as long as that is a CronWorkflow.
    pub(super) fn follow(self, subject: Memo<Option<Subject>>) {
        Effect::new(move || {
            self.changed.track();
            let wanted =
                subject.get().filter(|subject| subject.kind == Kind::CronWorkflow.name() && self.endpoint().is_some());
            spawn_local(async move {
                let stored = match &wanted {
                    Some(cron) => ARGO.get(Kind::CronWorkflow, &cron.namespace, &cron.name).await.ok(),
                    None => None,
                };
                // An answer may come after a later one.
                if (wanted.is_none() || wanted == subject.get_untracked()) && *self.live.read_untracked() != stored {
                    self.live.set(stored);
                }
            });
        });
    }

    /// Reads the stored object again.
    pub(crate) fn refresh(self) {
        self.changed.notify();
    }

    pub(crate) fn endpoint(self) -> Option<Endpoint> {
        self.connection.get()?.endpoint().cloned()
    }

    /// The server's version, or why it does not answer. `None` until it has, and when offline.
    pub(crate) fn version(self) -> Option<Result<String, Error>> {
        self.version.get().flatten()
    }

    pub(crate) fn namespace(self) -> String {
        self.endpoint().and_then(|endpoint| endpoint.namespace).unwrap_or_else(|| "default".to_owned())
    }

    pub(crate) fn live(self) -> Option<Value> {
        self.live.get()
    }
}

/// `v4.0.4+a1b2c3` is `v4.0.4`.
fn without_build(version: &str) -> String {
    version.split('+').next().unwrap_or(version).to_owned()
}
