//! Which documents `argo lint` reads. It passes over the others in silence, unless that leaves it nothing.

use std::collections::HashSet;

use crate::diagnostic::Refuser;
use crate::model::{Kind, Object, Setting, World};
use crate::source::{Document, Span};

/// The roots of the documents that it reads.
#[derive(Debug, Default)]
pub(crate) struct Linted(HashSet<Span>);

impl Linted {
    pub(super) fn of(world: &World) -> Self {
        let sound = world.catalog.documents.iter().filter(|document| document.faults.is_empty());
        let argo = sound.filter_map(|document: &Document| document.root.as_ref());
        let argo = argo.filter(|root| root["kind"].as_str().and_then(Kind::named).is_some_and(Kind::is_argo));
        Self(argo.map(|root| root.span).collect())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first thing that validates `object`.
    pub(crate) fn first_refuser(&self, object: &Object) -> Refuser {
        match object.setting {
            _ if self.is_empty() || self.0.contains(&object.yaml.span) => Refuser::Lint,
            Setting::Trigger | Setting::ListItem => Refuser::Controller,
            Setting::Document | Setting::Kindless => Refuser::Server,
        }
    }
}
