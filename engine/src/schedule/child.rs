//! The Workflow that a fire creates.

use chrono::{DateTime, SecondsFormat, Utc};

use super::Cron;
use crate::model::names::argo_key;
use crate::value::Node;

const LABELS_OF_A_CHILD: [&str; 4] =
    ["controller-instanceid", "creator", "creator-email", "creator-preferred-username"];

impl Cron<'_> {
    /// The labels and annotations of the Workflow of one fire.
    pub(crate) fn child_metadata(&self, fire: DateTime<Utc>) -> Node {
        let (own, given) = (&self.object.node["metadata"], &self.spec()["workflowMetadata"]);
        let inherited = LABELS_OF_A_CHILD.map(argo_key).map(|key| (key.clone(), own["labels"][&key].clone()));
        let mut labels = Node::map(inherited).with(&argo_key("cron-workflow"), self.object.label());
        labels.overlay(&given["labels"]);
        let mut annotations =
            Node::map([(argo_key("scheduled-time"), fire.to_rfc3339_opts(SecondsFormat::Secs, true).into())]);
        annotations.overlay(&given["annotations"]);
        Node::map([("labels", labels), ("annotations", annotations), ("finalizers", given["finalizers"].clone())])
    }
}
