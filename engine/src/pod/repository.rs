//! Which artifact repository a workflow uses.

use crate::bind::NotVisible;
use crate::go::path;
use crate::model::names::{ARTIFACT_REPOSITORIES, argo_key};
use crate::model::{EmbeddedFault, Kind, Lookup, Object, Type, World, decode, from_embedded};
use crate::value::{Layer, Node};

const DEFAULT_KEY: &str = "{{workflow.name}}/{{pod.name}}";

/// Each store, the member that holds its pattern for keys, and the member that the key goes to.
const KEY_PATTERNS: [(&str, &str, &str); 7] = [
    ("artifactory", "keyFormat", "url"),
    ("azure", "blobNameFormat", "blob"),
    ("gcs", "keyFormat", "key"),
    ("hdfs", "pathFormat", "path"),
    ("oss", "keyFormat", "key"),
    ("plugin", "keyFormat", "key"),
    ("s3", "keyFormat", "key"),
];

#[derive(Clone, Debug)]
pub(crate) enum Repository {
    /// As a template's `archiveLocation`. It names no store where none is configured.
    Known(Node),
    Unknown,
}

#[derive(Clone, Debug)]
pub enum RepositoryFault {
    /// The `artifactRepositoryRef` that leads nowhere.
    Absent(Node),
    Unreadable(EmbeddedFault),
}

impl Repository {
    /// The reference, or else the namespace's default, or else the controller's.
    pub(crate) fn resolve(
        world: &World,
        namespace: &str,
        reference: &Node,
        unseen: &mut Vec<NotVisible>,
    ) -> Result<Self, RepositoryFault> {
        let name =
            reference["configMap"].if_set().cloned().unwrap_or_else(|| reference.with_value(ARTIFACT_REPOSITORIES));
        let shared = world.config.namespace.as_deref().filter(|_| reference.is_set());
        let mut all_seen = true;
        for namespace in [namespace].into_iter().chain(shared) {
            match world.catalog.find(Kind::ConfigMap, namespace, name.str()) {
                Lookup::Found(map) => {
                    if let Some(text) = entry(map, &reference["key"]) {
                        let read =
                            from_embedded(text, Layer::Cluster, &world.sources).map_err(RepositoryFault::Unreadable)?;
                        return Ok(Self::of(&decode(&read, Type::ARTIFACT_REPOSITORY, world.context.version).0));
                    }
                }
                Lookup::Absent => {}
                Lookup::NotVisible => all_seen = false,
            }
        }
        match (reference.is_set(), all_seen && !reference.has_holes()) {
            (true, true) => Err(RepositoryFault::Absent(reference.clone())),
            (true, false) => {
                unseen.push(NotVisible { kind: Kind::ConfigMap, name });
                Ok(Self::Unknown)
            }
            (false, _) if world.config.is_assumed => Ok(Self::Unknown),
            (false, _) => Ok(Self::of(&world.config.settings["artifactRepository"])),
        }
    }

    pub(super) fn location(&self) -> &Node {
        if let Self::Known(location) = self { location } else { Node::NULL }
    }

    fn of(repository: &Node) -> Self {
        let store = KEY_PATTERNS.iter().find_map(|&(store, pattern, key)| {
            let mut body = repository.get(store)?.clone();
            let prefix = body.remove("keyPrefix").unwrap_or_default();
            let mut text = body.remove(pattern).unwrap_or_else(|| path::join(&[prefix.str(), DEFAULT_KEY]).into());
            if let Some(url) = body.remove("repoURL") {
                text = text.with_value(format!("{}/{}", url.str().strip_suffix('/').unwrap_or(url.str()), text.str()));
            }
            Some((store, body.with(key, text)))
        });
        Self::Known(Node::map([("archiveLogs", repository["archiveLogs"].clone())].into_iter().chain(store)))
    }
}

fn entry<'a>(map: &'a Object, key: &Node) -> Option<&'a Node> {
    let default = &map.node["metadata"]["annotations"][&argo_key("default-artifact-repository")];
    map.node["data"].get(key.if_set().unwrap_or(default).str())
}
