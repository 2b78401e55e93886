//! Which documents `argo lint` reads. It passes over the others in silence, unless that leaves it nothing.

use std::collections::HashSet;

use crate::diagnostic::Refuser;
use crate::model::{Kind, Object, Setting, World};
use crate::source::Span;

#[derive(Debug, Default)]
pub(crate) struct Linted {
    /// The roots of the documents that it reads.
    roots: HashSet<Span>,
    has_triggers: bool,
}

impl Linted {
    pub(super) fn of(world: &World) -> Self {
        let sound = world.catalog.documents.iter().filter(|document| document.faults.is_empty());
        let argo = sound.filter_map(|document| document.root.as_ref());
        let argo = argo.filter(|root| root["kind"].as_str().and_then(Kind::named).is_some_and(Kind::is_argo));
        let has_triggers = world.catalog.objects.iter().any(|object| object.setting == Setting::Trigger);
        Self { roots: argo.map(|root| root.span).collect(), has_triggers }
    }

    /// A Workflow in a Sensor's trigger counts as something to check.
    pub(crate) fn has_nothing(&self) -> bool {
        self.roots.is_empty() && !self.has_triggers
    }

    /// The first thing that validates `object`.
    pub(crate) fn first_refuser(&self, object: &Object) -> Refuser {
        match object.setting {
            _ if self.roots.is_empty() || self.roots.contains(&object.yaml.span) => Refuser::Lint,
            Setting::Trigger | Setting::ListItem => Refuser::Controller,
            Setting::Document | Setting::Kindless => Refuser::Server,
        }
    }
}
