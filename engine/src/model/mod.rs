//! Argo's resources: their fields, how they decode and merge, and which are in reach.

mod artifact;
mod assumptions;
mod catalog;
mod config;
mod context;
mod decode;
mod fields;
mod foreign;
mod merge;
pub mod names;
mod object;
mod overrides;
mod sensor;
mod template;
mod tree;
mod version;

pub use artifact::Location;
pub use assumptions::{Assumption, Assumptions, Ending};
pub use catalog::{Catalog, Lookup};
pub use config::ControllerConfig;
pub use context::{Completeness, Context};
pub use decode::{FieldFault, FieldFaultKind, decode, sorted, without_emptied};
pub use fields::{Field, Shape, Struct, Type};
pub(crate) use foreign::ARGO_KINDS;
pub use foreign::is_for_argo;
pub use merge::{MergeFault, merge};
pub use object::{Kind, Object, Setting};
pub use overrides::Overrides;
pub use template::{Call, Template, TemplateKind};
pub use tree::{EmbeddedFault, from_embedded, from_yaml};
pub use version::{Difference, UnsupportedVersion, Version};

use std::rc::Rc;

use crate::source::Sources;

/// All that the later stages may look at.
#[derive(Debug)]
pub struct World {
    pub sources: Sources,
    pub context: Context,
    pub catalog: Catalog,
    pub config: ControllerConfig,
}

impl World {
    pub fn new(sources: Sources, context: Context) -> Self {
        let catalog = Catalog::read(&sources, &context);
        let config = ControllerConfig::read(&catalog, &sources, context.version);
        Self { sources, context, catalog, config }
    }

    /// Argo's resources among the edited objects, or the one that is selected.
    pub fn subjects(&self) -> impl Iterator<Item = &Rc<Object>> {
        let is_selected =
            |object: &Object| self.context.selected.as_ref().is_none_or(|id| id.eq_ignore_ascii_case(&object.id()));
        self.catalog.objects.iter().filter(move |object| object.kind.is_argo() && is_selected(object))
    }

    pub fn has(&self, difference: Difference) -> bool {
        self.context.version.has(difference)
    }
}
