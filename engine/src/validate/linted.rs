//! Which documents `argo lint` reads. It passes over the others in silence, unless that leaves it nothing.

use crate::diagnostic::Refuser;
use crate::model::{Object, Setting, World};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Linted {
    reads_any: bool,
    has_nothing: bool,
}

impl Linted {
    pub(crate) fn of(world: &World) -> Self {
        let reads_any = world.catalog.has_linted;
        Self { reads_any, has_nothing: !reads_any && !world.catalog.has_triggers }
    }

    /// A Workflow in a Sensor's trigger counts as something to check.
    pub(crate) fn has_nothing(&self) -> bool {
        self.has_nothing
    }

    /// The first thing that validates `object`.
    pub(crate) fn first_refuser(&self, object: &Object) -> Refuser {
        match object.setting {
            _ if !self.reads_any || object.is_linted() => Refuser::Lint,
            Setting::Trigger | Setting::ListItem => Refuser::Controller,
            Setting::Document | Setting::Kindless => Refuser::Server,
        }
    }
}
