//! Where an artifact is stored.

use crate::value::Node;

struct Store {
    field: &'static str,
    /// The member that names the object. It is a whole URL where it is `url`.
    key: Option<&'static str>,
    /// What makes the location complete without a repository.
    required: &'static [&'static str],
    /// Paths of the members that select a Secret.
    secrets: &'static [&'static str],
}

/// In the order in which Argo looks for them.
const STORES: [Store; 10] = [
    Store {
        field: "artifactory",
        key: Some("url"),
        required: &["url", "usernameSecret"],
        secrets: &["usernameSecret", "passwordSecret"],
    },
    Store {
        field: "azure",
        key: Some("blob"),
        required: &["endpoint", "container", "blob"],
        secrets: &["accountKeySecret"],
    },
    Store {
        field: "git",
        key: None,
        required: &["repo"],
        secrets: &["usernameSecret", "passwordSecret", "sshPrivateKeySecret"],
    },
    Store { field: "gcs", key: Some("key"), required: &["bucket", "key"], secrets: &["serviceAccountKeySecret"] },
    Store {
        field: "hdfs",
        key: Some("path"),
        required: &["addresses"],
        secrets: &["krbCCacheSecret", "krbKeytabSecret"],
    },
    Store {
        field: "http",
        key: Some("url"),
        required: &["url"],
        secrets: &[
            "auth.basicAuth.usernameSecret",
            "auth.basicAuth.passwordSecret",
            "auth.clientCert.clientCertSecret",
            "auth.clientCert.clientKeySecret",
            "auth.oauth2.clientIDSecret",
            "auth.oauth2.clientSecretSecret",
            "auth.oauth2.tokenURLSecret",
        ],
    },
    Store {
        field: "oss",
        key: Some("key"),
        required: &["bucket", "endpoint", "key"],
        secrets: &["accessKeySecret", "secretKeySecret"],
    },
    Store { field: "raw", key: None, required: &[], secrets: &[] },
    Store {
        field: "s3",
        key: Some("key"),
        required: &["endpoint", "bucket", "key"],
        secrets: &["accessKeySecret", "secretKeySecret", "sessionTokenSecret", SERVER_SIDE_KEY, "caSecret"],
    },
    Store { field: "plugin", key: Some("key"), required: &["name", "configuration", "key"], secrets: &[] },
];

const SERVER_SIDE_KEY: &str = "encryptionOptions.serverSideCustomerKeySecret";

/// A view of an artifact, or of a template's `archiveLocation`.
#[derive(Clone, Copy, Debug)]
pub struct Location<'a>(pub &'a Node);

impl<'a> Location<'a> {
    /// Such as `s3`.
    pub fn store(self) -> Option<&'static str> {
        self.parts().map(|(store, _)| store.field)
    }

    pub fn is_complete(self) -> bool {
        self.parts().is_some_and(|(store, body)| store.required.iter().all(|member| body[member].is_set()))
    }

    pub(crate) fn is_complete_or_keyed(self) -> bool {
        self.is_complete() || self.key().is_some()
    }

    pub fn key(self) -> Option<&'a str> {
        let (store, body) = self.parts()?;
        let member = store.key?;
        let text = body[member].str();
        Some(if member == "url" { split_url(text).1 } else { text }).filter(|key| !key.is_empty())
    }

    /// The artifact with another key. `None` for a store that has no keys.
    pub(crate) fn with_key(self, key: &str) -> Option<Node> {
        let (store, body) = self.parts()?;
        let member = store.key?;
        let text = match (member, split_url(body[member].str())) {
            ("url", (origin, _, query)) => format!("{origin}{key}{query}"),
            _ => key.to_owned(),
        };
        Some(self.0.clone().with(store.field, body.clone().with(member, body[member].with_value(text))))
    }

    /// The selectors of the credentials that the executor needs.
    pub fn secrets(self) -> impl Iterator<Item = &'a Node> {
        self.parts().into_iter().flat_map(|(store, body)| {
            let encrypts = body["encryptionOptions"]["enableEncryption"].is_true();
            let paths = store.secrets.iter().filter(move |path| encrypts || **path != SERVER_SIDE_KEY);
            let selectors = paths.map(move |path| path.split('.').fold(body, |node, member| &node[member]));
            selectors.filter(|selector| selector["name"].is_set() && selector["key"].is_set())
        })
    }

    /// The part for each store that is named, as they are written. Argo uses only one.
    pub(crate) fn stores(self) -> impl Iterator<Item = &'a Node> {
        let named = self.0.members().iter().filter(|(key, _)| STORES.iter().any(|store| store.field == &**key));
        named.map(|(_, part)| part)
    }

    fn parts(self) -> Option<(&'static Store, &'a Node)> {
        STORES.iter().find_map(|store| Some((store, self.0.get(store.field)?)))
    }
}

/// What precedes the path, the path, and what follows it.
fn split_url(url: &str) -> (&str, &str, &str) {
    let (address, query) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
    let path = address.split_once("://").map_or(address, |(_, rest)| rest.trim_start_matches(|c| c != '/'));
    (&address[..address.len() - path.len()], path, query)
}
