//! Follows one Workflow for as long as it is in view.

use foresail_client::{Error, Event, Kind, Watch};
use foresail_protocol::ObjectKey;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use serde_json::Value;

use crate::cluster::Cluster;
use crate::task::put;

const FIRST_PAUSE_MS: u32 = 500;
const LONGEST_PAUSE_MS: u32 = 5_000;

#[derive(Clone, Copy, Default)]
pub(super) struct Feed {
    /// The Workflow as JSON. Empty until it has come.
    pub(super) json: RwSignal<String>,
    /// Why that may be out of date. Empty while it is not.
    pub(super) trouble: RwSignal<String>,
}

impl Feed {
    pub(super) async fn follow(self, cluster: Cluster, workflow: ObjectKey) {
        let mut pause = FIRST_PAUSE_MS;
        loop {
            let reason = match self.listen(cluster, &workflow).await {
                Ok(()) => {
                    pause = FIRST_PAUSE_MS;
                    "The connection has ended.".to_owned()
                }
                Err(Error::NotFound(_)) => return self.trouble.set("It has been deleted from the cluster.".to_owned()),
                Err(error) => cluster.advice(&error),
            };
            put(self.trouble, format!("Reconnecting, so this may be out of date. {reason}"));
            TimeoutFuture::new(pause).await;
            pause = LONGEST_PAUSE_MS.min(pause * 2);
        }
    }

    /// Until the stream ends.
    async fn listen(self, cluster: Cluster, ObjectKey { namespace, name, .. }: &ObjectKey) -> Result<(), Error> {
        // The stream says nothing of a run that only the archive has.
        self.show(&cluster.argo().get(Kind::Workflow, namespace, name).await?);
        let (stream, mut watch) = (cluster.open_watch(namespace, name).await?, Watch::default());
        while let Some(bytes) = stream.next().await {
            for event in watch.read(&bytes) {
                match event {
                    Event::Changed(workflow) => self.show(&workflow),
                    Event::Deleted => return Err(Error::NotFound(name.clone())),
                }
            }
        }
        Ok(())
    }

    fn show(self, workflow: &Value) {
        put(self.json, workflow.to_string());
        put(self.trouble, String::new());
    }
}
