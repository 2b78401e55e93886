//! `setOwnerReference`, for which the controller rewrites a `resource` template's manifest.

use super::{Builder, PodFault};
use crate::limits::work;
use crate::model::{EmbeddedFault, from_embedded, sorted};
use crate::value::{Layer, Text, yaml_text_as_go};

impl Builder<'_> {
    pub(super) fn add_owner_to_manifest(&mut self) -> Result<(), PodFault> {
        let resource = &self.template["resource"];
        let text = &resource["manifest"];
        if !resource["setOwnerReference"].is_true() || !text.is_set() {
            return Ok(());
        }
        let rewritten = if text.has_holes() {
            // An unknown could change the manifest's very shape, and certainly its line breaks.
            Text::unknown("the manifest with its owner reference")
        } else {
            let mut manifest = from_embedded(text, Layer::Template, &self.request.world.sources)
                .map_err(PodFault::UnreadableManifest)?;
            self.request.evaluator.spend(manifest.weight().saturating_mul(work::PARSING));
            if !manifest["kind"].is_set() {
                return Err(PodFault::UnreadableManifest(EmbeddedFault {
                    span: text.place(),
                    reason: "it has no `kind`".to_owned(),
                }));
            }
            manifest
                .member_mut("metadata")
                .append("ownerReferences", self.request.common.owner_references.items().to_vec());
            yaml_text_as_go(&sorted(&manifest)).into()
        };
        let manifest = text.with_value(rewritten);
        self.template.member_mut("resource").set("manifest", manifest);
        Ok(())
    }
}
