//! What a piece of work has learnt of the other objects, and so when it must be done again.

use std::rc::Rc;

use super::catalog::Question;
use super::{Key, Object, World};
use crate::source::FileId;

#[derive(Debug)]
pub(crate) struct Dependencies {
    viewpoint: FileId,
    answers: Vec<(Question, Vec<Rc<Object>>)>,
}

impl Dependencies {
    /// A view of `world` from `subject` that notes all that it is asked.
    pub(crate) fn watch(world: &World, subject: &Object) -> World {
        let mut watched = world.clone();
        watched.catalog.asked = Some(Rc::default());
        watched.seen_from(subject)
    }

    /// All that `watched` has been asked by the work on `subject`.
    pub(crate) fn of(watched: &World, subject: &Object) -> Self {
        let catalog = &watched.catalog;
        let asked = catalog.asked.iter().flat_map(|asked| asked.take());
        let answered = |question| {
            let answer = catalog.answer(&question).into_iter().cloned().collect();
            (question, answer)
        };
        Self { viewpoint: subject.yaml.span.file, answers: asked.map(answered).collect() }
    }

    /// Whether `world` gives the very same objects. An object is read anew whenever its file changes.
    pub(crate) fn hold_in(&self, world: &World) -> bool {
        let mut catalog = world.catalog.clone();
        catalog.viewpoint = Some(self.viewpoint);
        self.answers.iter().all(|(question, before)| {
            catalog.answer(question).into_iter().map(Rc::as_ptr).eq(before.iter().map(Rc::as_ptr))
        })
    }

    /// The names that were asked for, found or not.
    pub(crate) fn sought(&self) -> impl Iterator<Item = &Key> {
        self.answers
            .iter()
            .filter_map(|(question, _)| if let Question::Find(key) = question { Some(key) } else { None })
    }

    /// The objects that were asked for by name.
    pub(crate) fn found(&self) -> impl Iterator<Item = &Rc<Object>> {
        let by_name =
            self.answers.iter().filter(|(it, _)| matches!(it, Question::Find(_) | Question::ControllerConfig));
        by_name.flat_map(|(_, objects)| objects)
    }
}
