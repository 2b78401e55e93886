//! What the rules look at. Each family adds the views that only it needs.

use std::rc::Rc;

use crate::model::{Contents, Object, World};
use crate::run::Run;
use crate::schedule::Cron;
use crate::validate::Validation;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Findings<'a> {
    pub world: &'a World,
    pub validation: &'a Validation,
    pub runs: &'a [Run],
    /// Runs of the templates that no other run reaches. Only their facts count.
    pub trials: &'a [Run],
    pub scope: Scope<'a>,
}

/// What the rules report on, besides the faults and the facts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope<'a> {
    Facts,
    /// Its rules learn of other objects only by asking the catalog, so that it is known what they depend on.
    Resource {
        subject: &'a Rc<Object>,
        cron: Option<&'a Cron<'a>>,
    },
    /// The text of the files, and how their objects go together. With the objects that any resource has looked up.
    Files(&'a [&'a Rc<Object>]),
}

impl<'a> Findings<'a> {
    pub(super) fn subject(&self) -> Option<&'a Rc<Object>> {
        if let Scope::Resource { subject, .. } = self.scope { Some(subject) } else { None }
    }

    pub(super) fn contents(&self) -> Option<&'a Contents> {
        matches!(self.scope, Scope::Files(_)).then_some(&self.world.catalog)
    }

    /// The Argo resources to report on. Those that a selected one references have no turn of their own.
    pub(super) fn objects(&self) -> impl Iterator<Item = &'a Rc<Object>> {
        let (context, subject) = (&self.world.context, self.subject());
        let referenced = self.validation.referenced.iter().filter(move |object| {
            let is_another = subject.is_some_and(|subject| !Rc::ptr_eq(subject, object));
            context.selected.is_some() && is_another && context.checks(object.yaml.span.file)
        });
        subject.into_iter().chain(referenced)
    }
}
