//! Argo's resources: their fields, how they decode and merge, and which are in reach.

mod artifact;
mod assumptions;
mod catalog;
mod config;
mod contents;
mod context;
mod decode;
mod dependencies;
mod fields;
mod foreign;
mod from_template;
mod merge;
pub mod names;
mod object;
mod overrides;
mod paths;
mod reading;
mod sensor;
mod spelling;
mod template;
mod tree;
mod version;

pub use artifact::Location;
pub use assumptions::{Assumption, Assumptions, Ending};
pub use catalog::{Catalog, Lookup};
pub use config::{CONTROLLER_CONFIG_MAP, ControllerConfig};
pub use contents::{Contents, Key};
pub use context::{Completeness, Context};
pub use decode::{FieldFault, FieldFaultKind, decode};
pub(crate) use decode::{sorted, without_emptied};
pub(crate) use dependencies::Dependencies;
pub use fields::{Field, Shape, Struct, Type};
pub use foreign::{Foreign, is_for_argo};
pub(crate) use foreign::{action_at_fault, misspelt_kind};
pub(crate) use from_template::template_label;
pub use merge::{MergeFault, merge};
pub use object::{Kind, Object, Setting};
pub use overrides::Overrides;
pub(crate) use paths::distance;
pub(crate) use reading::{Reading, objects_in};
pub use spelling::nearest;
pub use template::{Call, Template, TemplateKind};
pub use tree::EmbeddedFault;
pub(crate) use tree::from_embedded;
pub use version::{Difference, UnsupportedVersion, Version};

use std::rc::Rc;

use crate::source::{Sources, read_documents};

/// All that the later stages may look at. A clone shares the files and their objects.
#[derive(Clone, Debug)]
pub struct World {
    pub sources: Sources,
    pub context: Context,
    pub catalog: Catalog,
    pub config: ControllerConfig,
}

impl World {
    pub fn new(sources: Sources, context: Context) -> Self {
        let readings: Vec<_> =
            sources.files().iter().map(|file| Rc::new(Reading::of(file, &context, &mut read_documents))).collect();
        Self::from_readings(sources, &readings, context)
    }

    pub(crate) fn from_readings(sources: Sources, readings: &[Rc<Reading>], context: Context) -> Self {
        let catalog = Catalog::new(Contents::new(&sources, readings, &context));
        let config = ControllerConfig::read(&catalog, &sources, context.version);
        Self { sources, context, catalog, config }
    }

    /// The world in which, of two objects with one name, the one nearer to `subject` is found.
    pub fn seen_from(&self, subject: &Object) -> Self {
        let mut world = self.clone();
        world.catalog.viewpoint = Some(subject.yaml.span.file);
        if !world.config.is_from(world.catalog.controller_config()) {
            world.config = ControllerConfig::read(&world.catalog, &world.sources, world.context.version);
        }
        world
    }

    /// Argo's resources among the edited objects, or the one that is selected.
    pub fn subjects(&self) -> impl Iterator<Item = &Rc<Object>> {
        self.catalog.objects.iter().filter(|object| object.kind.is_argo() && self.context.selects(object))
    }

    pub(crate) fn has_several_subjects(&self) -> bool {
        self.subjects().nth(1).is_some()
    }

    pub fn has(&self, difference: Difference) -> bool {
        self.context.version.has(difference)
    }
}
