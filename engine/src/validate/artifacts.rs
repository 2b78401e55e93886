//! Artifacts' paths and locations.

use super::checker::{Checker, known};
use super::template::is_leaf;
use super::{Expected, FaultKind, Part};
use crate::go;
use crate::model::{Template, TemplateKind};
use crate::value::Node;

impl Checker<'_> {
    pub(super) fn check_input_artifacts(&mut self, template: Template, kind: TemplateKind) {
        self.check_names(template.input_artifacts(), Part::Artifact);
        for artifact in template.input_artifacts() {
            self.check_path(artifact, Part::InputArtifact, kind);
            if artifact["from"].is_set() {
                self.refuse_key(&artifact["from"], FaultKind::Forbidden("from", Part::InputArtifact));
            }
            self.check_location(artifact);
        }
    }

    pub(super) fn check_path(&mut self, artifact: &Node, part: Part, kind: TemplateKind) {
        if !is_leaf(kind) {
            self.forbid(artifact, "path", kind);
        } else if self.require(artifact, part, &["path"]) && known(&artifact["path"]).is_some_and(escapes) {
            self.refuse(&artifact["path"], FaultKind::Invalid(Expected::PathInsideItsFolder));
        }
    }

    pub(super) fn check_location(&mut self, artifact: &Node) {
        if let Some(git) = artifact["git"].if_set() {
            self.require(git, Part::Store, &["repo"]);
        }
        let Some(hdfs) = artifact["hdfs"].if_set() else { return };
        let kerberos: &[&[&str]] = if hdfs["krbKeytabSecret"].is_set() {
            &[&["krbServicePrincipalName"], &["krbConfigConfigMap"], &["krbUsername"], &["krbRealm"]]
        } else if hdfs["krbCCacheSecret"].is_set() {
            &[&["krbServicePrincipalName"], &["krbConfigConfigMap"]]
        } else {
            &[&["hdfsUser", "krbCCacheSecret", "krbKeytabSecret"]]
        };
        let always: [&[&str]; 2] = [&["addresses"], &["path"]];
        if always.iter().chain(kerberos).all(|fields| self.require(hdfs, Part::Store, fields))
            && known(&hdfs["path"]).is_some_and(|path| !path.starts_with('/'))
        {
            self.refuse(&hdfs["path"], FaultKind::Invalid(Expected::AbsolutePath));
        }
    }
}

/// Whether a path leaves the folder before its first `..`. At the end of a path, any two characters count as `..`.
/// Argo cuts those as two bytes, and so always refuses wider ones.
fn escapes(path: &str) -> bool {
    let before_last_two = || path.char_indices().nth_back(2).filter(|(_, c)| *c == '/').map(|(at, _)| at);
    let Some(end) = path.find("/../").or_else(before_last_two) else { return false };
    let (folder, is_cut_apart) = (&path[..end], !path.contains("/../") && !path[end..].is_ascii());
    let cleaned = go::path::clean(path);
    let inside = cleaned.strip_prefix(folder).and_then(|rest| rest.strip_prefix('/'));
    is_cut_apart || !folder.is_empty() && inside.is_none_or(str::is_empty)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn paths_are_judged_as_argo_does() {
        assert_eq!(["/a/../b", "/a/..", "./go", "/tmp/数据", "/éa"].map(escapes), [true; 5]);
        assert_eq!(["../x", "/../x", "/a/b/../b/x", "/src/go", "é/é"].map(escapes), [false; 5]);
    }
}
