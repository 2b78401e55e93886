//! Follows one Workflow for as long as it is in view.

use foresail_client::{Error, Event, Kind, Watch};
use foresail_protocol::ObjectKey;
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;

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
    pub(super) async fn follow(self, cluster: Cluster, ObjectKey { namespace, name, .. }: ObjectKey) {
        let mut pause = FIRST_PAUSE_MS;
        loop {
            let reason = match cluster.open_watch(&namespace, &name).await {
                Ok(stream) => {
                    let mut watch = Watch::default();
                    while let Some(bytes) = stream.next().await {
                        for event in watch.read(&bytes) {
                            match event {
                                Event::Changed(workflow) => {
                                    pause = FIRST_PAUSE_MS;
                                    self.show(workflow.to_string(), "");
                                }
                                Event::Deleted => {
                                    return self.trouble.set("It has been deleted from the cluster.".to_owned());
                                }
                            }
                        }
                    }
                    "The connection has ended.".to_owned()
                }
                // Only what the cluster holds can be watched, and the archive may have it still.
                Err(Error::NotFound(_)) => {
                    return match cluster.argo().get(Kind::Workflow, &namespace, &name).await {
                        Ok(archived) => {
                            self.show(archived.to_string(), "It is in the archive, and no longer in the cluster.");
                        }
                        Err(_) => self.trouble.set("It has been deleted from the cluster.".to_owned()),
                    };
                }
                Err(error) => cluster.advice(&error),
            };
            put(self.trouble, format!("Reconnecting, so this may be out of date. {reason}"));
            TimeoutFuture::new(pause).await;
            pause = LONGEST_PAUSE_MS.min(pause * 2);
        }
    }

    fn show(self, json: String, trouble: &str) {
        put(self.json, json);
        put(self.trouble, trouble.to_owned());
    }
}
